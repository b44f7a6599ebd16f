"""Finds titles by name. A title's code is imported only when it is asked for."""

from importlib.metadata import EntryPoint, entry_points

from arsses.engine.game import Game
from arsses.errors import UserError

GROUP = "arsses.titles"  # the entry point group through which other packages add titles
_BUILT_IN = {
    "cardfighter": "arsses.titles.cardfighter.rules:Cardfighter",
    "ghastly": "arsses.titles.ghastly.rules:Ghastly",
    "monster-cards": "arsses.titles.monster_cards.rules:MonsterCards",
    "jump-zone": "arsses.titles.jump_zone.rules:JumpZone",
    "from-inside": "arsses.titles.from_inside.rules:FromInside",
    "robot-arena": "arsses.titles.robot_arena.rules:RobotArena",
    "specters": "arsses.titles.specters.rules:Specters",
    "super-lasercon": "arsses.titles.super_lasercon.rules:SuperLasercon",
    "spy-behind": "arsses.titles.spy_behind:SpyBehind",
    "lasercon": "arsses.titles.lasercon:Lasercon",
    "hunter-race": "arsses.titles.hunter_race:HunterRace",
    "winter-wolf": "arsses.titles.winter_wolf:WinterWolf",
    "black-list": "arsses.titles.black_list:BlackList",
    "high-tower": "arsses.titles.high_tower:HighTower",
    "hide-and-shoot": "arsses.titles.hide_and_shoot:HideAndShoot",
    "centipede": "arsses.titles.centipede:Centipede",
    "flrag": "arsses.titles.flrag:Flrag",
    "tennis": "arsses.titles.sport_club.tennis.rules:Tennis",
    "bowling": "arsses.titles.sport_club.bowling.rules:Bowling",
    "baseball": "arsses.titles.sport_club.baseball.rules:Baseball",
    "golf": "arsses.titles.sport_club.golf.rules:Golf",
    "hockey": "arsses.titles.sport_club.hockey.rules:Hockey",
    "archery": "arsses.titles.sport_club.archery.rules:Archery",
}


def find_title(name: str) -> type[Game]:
    wanted = name.lower()
    if wanted in _BUILT_IN:  # spares start-up a scan of every installed package
        return _load(EntryPoint(wanted, _BUILT_IN[wanted], GROUP))
    entries = _entries()
    if wanted not in entries:
        raise UserError(f"There is no title called {name!r}: choose from {', '.join(entries)}.")
    return _load(entries[wanted])


def all_titles() -> list[type[Game]]:
    return [_load(entry) for entry in _entries().values()]


def _entries() -> dict[str, EntryPoint]:
    built_in = {name: EntryPoint(name, target, GROUP) for name, target in _BUILT_IN.items()}
    added = {entry.name: entry for entry in entry_points(group=GROUP) if entry.name not in built_in}
    return built_in | dict(sorted(added.items()))


def _load(entry: EntryPoint) -> type[Game]:
    cure = "mend or uninstall the package that adds it"
    try:
        title = entry.load()
    except (ImportError, AttributeError) as error:
        raise UserError(f"The title {entry.name!r} cannot be loaded ({error}): {cure}.") from error
    if not (isinstance(title, type) and issubclass(title, Game) and title.name == entry.name):
        raise UserError(f"{entry.value} is not a Game named {entry.name!r}: {cure}.")
    return title
