"""What a player's map shows. Of other players it holds only the names on their Stations."""

import math

from msgspec import Struct

from arsses.titles.ghastly.kinds import KINDS
from arsses.titles.ghastly.world.things import REACH_M, Sort, Thing, quest_of
from arsses.titles.ghastly.world.visit import PRIZES, Visit
from arsses.town.town import Place

_BEARINGS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


class Pin(Struct):
    id: str
    sort: Sort
    place: Place
    title: str
    words: str
    verb: str  # what can be done with it now, if anything
    ghastly: str = ""  # whose portrait it wears
    spent: bool = False
    mine: bool = False


class Outlook(Struct):
    name: str
    tokens: int
    serial: int
    boothable: dict[str, int]
    team: list[str]
    quests: list[tuple[str, int, int, int]]  # words, steps done, steps needed and reward
    stations: int
    pins: list[Pin]
    hint: str


def outlook(visit: Visit, place: Place | None) -> Outlook:
    """With no place, as when play is paused, the map is bare."""
    profile, things = visit.profile, visit.things(place) if place else []
    quests = [(each.words, len(each.steps(visit.now.time)), each.goal, each.reward) for each in profile.quests]
    held = sum(station.holder == visit.player for station in visit.realm.stations.values())
    pins, hint = ([_pin(visit, thing, place) for thing in things], _hint(things, place)) if place else ([], "")
    return Outlook(
        profile.name, profile.tokens, profile.serial, profile.boothable, profile.team, quests, held, pins, hint
    )


def _pin(visit: Visit, thing: Thing, place: Place) -> Pin:
    near, obstacle = math.dist(place, thing.place) <= REACH_M, visit.obstacle(thing)
    station, balloon = visit.realm.stations.get(thing.id), visit.realm.balloons.get(thing.id)
    ghastly = station.guard.name if station else thing.ghastly
    match thing.sort:
        case "wild" if near:
            title, words, verb = ghastly, KINDS[ghastly].lore, "Capture"
        case "wild":
            title, words, verb, ghastly = "Something stirs", "Walk closer to see what it is.", "", ""
        case "spot":
            title, words, verb = "Spot", "A chest of Tokens. It opens as you walk up to it.", ""
        case "spirit":
            quest, ghastly = quest_of(thing, visit.now), ""
            title, words, verb = "Spirit", f"“{quest.words}, and {quest.reward} Tokens are yours.”", "Accept"
        case "great":
            title, words, verb = ghastly, f"A Great Spirit. {KINDS[ghastly].lore}", "Challenge"
        case "station":
            held = f" at level {station.guard.level}, for {station.holder_name}" if station else ""
            title, words, verb = "Station", f"Guarded by {ghastly}{held}. It pays every 4 hours.", "Battle"
        case "shop":
            title, words, verb = "Shop", "“Come in, my dear. Tokens are no use in a pocket.”", "Browse"
        case colour:
            prize = balloon.stake // 4 if balloon else PRIZES[colour]
            title, words, verb = f"{colour.title()} Balloon", f"Worth {prize} Tokens.", "Shoot"
    mine = visit.player in (station and station.holder, balloon and balloon.owner)
    title, words = " · ".join(filter(None, (title, thing.name))), f"{words} {obstacle}".strip()
    return Pin(
        thing.id, thing.sort, thing.place, title, words, verb * (near and not obstacle), ghastly, bool(obstacle), mine
    )


def _hint(things: list[Thing], place: Place) -> str:
    wild = min((t for t in things if t.sort == "wild"), key=lambda t: math.dist(place, t.place), default=None)
    if wild is None:
        return ""
    if (metres := math.dist(place, wild.place)) <= REACH_M:
        return f"A wild {wild.ghastly} is here!"
    angle = math.atan2(wild.place[1] - place[1], wild.place[0] - place[0])
    return f"Something stirs {round(metres, -1):.0f} m to the {_BEARINGS[round(8 * angle / math.tau) % 8]}"
