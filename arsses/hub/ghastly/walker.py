"""A bot plays the map along a recorded walk, through the same league and matches as a phone."""

import math
from collections.abc import Iterator, Sequence

import msgspec

from arsses.devices.gpx_file import parse_walk
from arsses.engine.match import Match
from arsses.engine.simulation import simulate
from arsses.errors import UserError
from arsses.hub.ghastly.league import TOO_FAST, Act, League
from arsses.room.room import Room
from arsses.titles.ghastly.rules import Ghastly
from arsses.titles.ghastly.world.outlook import Outlook, Pin
from arsses.titles.ghastly.world.things import Moment
from arsses.titles.ghastly.world.visit import Encounter
from arsses.town.pace import Fix
from arsses.town.town import Town

_SKILL = 0.8
_NEAR_M, _STARTS_TRIED = 60, 24


def laid_on(town: Town, gpx: bytes, name: str) -> tuple[list[Fix], list[str]]:
    """The walk where it was recorded, or else moved onto the map, with a line that says so."""
    fixes = parse_walk(gpx, name, town.origin)
    if town.real and any(any(town.haunts_near(fix.place, _NEAR_M)) for fix in fixes):
        return fixes, []
    return _shifted_onto(town, parse_walk(gpx, name)), ["The walk was recorded elsewhere, so it is moved onto the map."]


def _shifted_onto(town: Town, fixes: Sequence[Fix]) -> list[Fix]:
    """So that it passes as many haunts as a quick search can find."""
    sample = fixes[:: max(len(fixes) // 100, 1)]

    def moved(part: Sequence[Fix], centre: Fix) -> list[Fix]:
        east, north = town.centre[0] - centre.place[0], town.centre[1] - centre.place[1]
        return [fix._replace(place=(fix.place[0] + east, fix.place[1] + north)) for fix in part]

    def passed(centre: Fix) -> int:
        return len({haunt for fix in moved(sample, centre) for haunt in town.haunts_near(fix.place, _NEAR_M)})

    return moved(fixes, max(sample[:: math.ceil(len(sample) / _STARTS_TRIED)], key=passed))


def wanted(look: Outlook, tried: set[str]) -> Pin | None:
    """What a keen player with a young team would stop for."""
    fresh = (pin for pin in look.pins if pin.verb and pin.id not in tried and "only one Ghastly" not in pin.words)
    return next((pin for pin in fresh if pin.sort not in ("shop", "great")), None)


def walk(league: League, player: int, fixes: Sequence[Fix], start: Moment) -> Iterator[tuple[float, str]]:
    """Each piece of news, with its seconds into the walk. The league's clock becomes the walk's."""
    tried, now, paused = set[str](), start, False
    league.clock = lambda: now
    for fix in fixes:
        now = start._replace(time=start.time + fix.time)
        league.locate(player, fix.place)
        if league.too_fast(player) and not paused:
            yield fix.time, TOO_FAST
        paused, look = league.too_fast(player), league.look(player)
        if pin := wanted(look, tried):
            tried.add(pin.id)
            try:
                if encounter := league.act(player, Act(look.serial, "meet", pin.id)):
                    league.settle(player, encounter, played(encounter, len(tried)))
            except UserError as refusal:
                yield fix.time, str(refusal)
        yield from ((fix.time, line) for line in league.news.pop(player, ()))


def played(encounter: Encounter, seed: int) -> bool:
    match = Match.start(Ghastly, encounter.mode, seed=seed, room=Room(), brief=msgspec.json.encode(encounter.brief))
    return 0 in simulate(match, seed, skill=_SKILL).winners
