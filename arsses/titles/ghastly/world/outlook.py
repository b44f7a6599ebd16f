"""What a player's map shows. It names no other player, since a name on a Station would say where they have been."""

import math

from msgspec import Struct

from arsses.titles.ghastly.kinds import KINDS
from arsses.titles.ghastly.world.records import HOUR
from arsses.titles.ghastly.world.things import REACH_M, SPELL_S, Sort, Thing, quest_of
from arsses.titles.ghastly.world.visit import PRIZES, Encounter, Visit
from arsses.town.town import Place

_BEARINGS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


class Pin(Struct):
    id: str
    sort: Sort
    place: Place
    title: str
    landmark: str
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
    guards: list[str]  # of the Stations held
    balloons: list[tuple[str, int]]  # the name and stake of each that the player hid
    pins: list[Pin]
    hint: str


class Billing(Struct):
    """What a player reads before raising the phone for a match."""

    title: str
    words: str
    ghastly: str = ""


def outlook(visit: Visit, place: Place | None) -> Outlook:
    """With no place, as when play is paused, the map is bare."""
    profile, things = visit.profile, visit.things(place) if place else []
    quests = [(each.words, len(each.steps(visit.now.time)), each.goal, each.reward) for each in profile.quests]
    guards = [station.guard.name for station in visit.stations.values()]
    balloons = [(name, balloon.stake) for name, balloon in visit.balloons.items()]
    pins, hint = ([_pin(visit, thing, place) for thing in things], _hint(things, place)) if place else ([], "")
    if visit.ahead_s > SPELL_S:
        hint = f"The hub's clock was set back, so nothing new appears for {visit.ahead_s / HOUR:,.1f} hours. {hint}"
    team = profile.boothable, profile.team
    return Outlook(profile.name, profile.tokens, profile.serial, *team, quests, guards, balloons, pins, hint)


def billing(encounter: Encounter) -> Billing:
    brief, thing = encounter.brief, encounter.thing
    if encounter.mode == "battle":
        words = "Tilt the phone down to lay the board. Then choose with the arrows, and tap a lit cell or OK."
        leader = brief.teams[1][0].name if thing else brief.teams[0][0].name
        return Billing(brief.rival if thing else "Friendly battle", words, leader)
    words = "Turn with the arrow until you see it. Put the ring on each golden point, and tap to fire."
    if encounter.mode == "balloon":
        return Billing(f"{brief.quarry.title()} Balloon", words)
    return Billing(brief.quarry, words, brief.quarry)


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
            title, words, verb = ghastly, f"A Great Spirit: come at level 5 or more. {KINDS[ghastly].lore}", "Challenge"
        case "station":
            held = f" at level {station.guard.level}, for a Boothkaros" if station else ""
            title, words, verb = "Station", f"Guarded by {ghastly}{held}. It pays its holder every 4 hours.", "Battle"
        case "shop":
            title, words, verb = "Shop", "“Come in, my dear. Tokens are no use in a pocket.”", "Browse"
        case colour:
            prize = balloon.stake // 4 if balloon else PRIZES[colour]
            title, words, verb = f"{colour.title()} Balloon", f"Worth {prize} Tokens.", "Shoot"
    mine = visit.player in (station and station.holder, balloon and balloon.owner)
    words, verb = f"{words} {obstacle}".strip(), verb * (near and not obstacle)
    return Pin(thing.id, thing.sort, thing.place, title, thing.name, words, verb, ghastly, bool(obstacle), mine)


def _hint(things: list[Thing], place: Place) -> str:
    wild = min((t for t in things if t.sort == "wild"), key=lambda t: math.dist(place, t.place), default=None)
    if wild is None:
        return "All is quiet here. Walk on."
    if (metres := math.dist(place, wild.place)) <= REACH_M:
        return f"A wild {wild.ghastly} is here! Tap it."
    angle = math.atan2(wild.place[1] - place[1], wild.place[0] - place[0])
    return f"Something stirs {round(metres, -1):.0f} m to the {_BEARINGS[round(8 * angle / math.tau) % 8]}"
