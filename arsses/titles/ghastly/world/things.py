"""What lies on the map. Place and time decide it, so everyone finds the same and none of it needs saving."""

import hashlib
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from arsses.engine.dice import Dice
from arsses.titles.ghastly.kinds import COMMON, GREAT, KINDS, RARE, of_tier
from arsses.titles.ghastly.world.records import HOUR, Quest, Realm
from arsses.town.town import Haunt, Place, Town

Sort = Literal["spot", "spirit", "great", "station", "shop", "wild", "blue", "red", "yellow"]

REACH_M, SIGHT_M, SENSE_M = 40, 300, 120
SPELL_S = HOUR // 2  # for which a wild Ghastly or a Blue Balloon stays
_WILD, _WILD_WITH_INCENSE, _BLUE, _RARE = 0.22, 0.5, 0.1, 0.2  # shares of haunts, and then of Ghastlys
_SORTS: dict[str, Sort] = {"o": "spot", "Q": "spirit", "G": "great", "T": "station", "$": "shop", "R": "red"}
_SITES = "oQ.T.o$.o.Q.GoT.o.$Q.oTR"  # by a haunt's site number; a dot is left empty


class Thing(Struct, frozen=True):
    id: str
    sort: Sort
    place: Place
    name: str = ""  # of the landmark beside it
    ghastly: str = ""


class Moment(NamedTuple):
    time: float
    zone_s: int = 0  # ahead of Greenwich

    @property
    def day(self) -> int:
        return int((self.time + self.zone_s) // (24 * HOUR))

    @property
    def spell(self) -> int:
        return int((self.time + self.zone_s) // SPELL_S)

    @property
    def hours(self) -> str:
        return "day" if 6 <= (self.time + self.zone_s) / HOUR % 24 < 18 else "night"


def digest(*words: object) -> str:
    return hashlib.blake2b(repr(words).encode(), digest_size=8).hexdigest()


def luck(*words: object) -> Dice:
    return Dice.seeded(int(digest(*words), 16))


def wild_kind(habitat: str, moment: Moment, dice: Dice) -> str:
    tier = RARE if dice.random() < _RARE else COMMON
    about = [kind for kind in of_tier(tier) if kind.hours in ("any", moment.hours)]
    return dice.choice([kind for kind in about if kind.habitat == habitat] or about).name


def quest_of(spirit: Thing, moment: Moment) -> Quest:
    """Today's. A hunt is for a Ghastly that lives round about."""
    dice = luck("quest", spirit.id, moment.day)
    hunt, balloons = Quest("fight", spirit.ghastly, 5, 80), Quest("balloons", "", 5, 80)
    return dice.choice((hunt, hunt, balloons, balloons, Quest("lone", dice.choice(of_tier(GREAT)).name, 1, 250)))


def open_haunts(town: Town, realm: Realm, place: Place, metres: float) -> list[Haunt]:
    return [haunt for haunt in town.haunts_near(place, metres) if not _blocked(town, realm, haunt.place)]


def is_open(town: Town, realm: Realm, place: Place, sort: Sort | None = None) -> bool:
    """Whether a saved place is still a haunt, and a site of that sort: a new map or a block may have ended it."""
    return any(sort in (None, _sort_of(haunt)) for haunt in open_haunts(town, realm, place, 0.0))


def things_near(
    town: Town, realm: Realm, place: Place, moment: Moment, incense: bool = False, player: int | None = None
) -> Iterator[Thing]:
    """Wild Ghastlys are only sensed nearby, and Balloons that others hid only seen within reach."""
    for haunt in open_haunts(town, realm, place, SIGHT_M):
        thing = _site(haunt, moment) or _passing(haunt, moment, incense)
        seen = thing and math.dist(place, haunt.place) <= {"wild": SENSE_M, "red": REACH_M}.get(thing.sort, SIGHT_M)
        if thing and seen and thing.id not in realm.popped:
            yield thing
    for name, balloon in realm.balloons.items():
        seen_m = SIGHT_M if balloon.owner == player else REACH_M
        if math.dist(place, balloon.place) <= seen_m and is_open(town, realm, balloon.place):
            yield Thing(name, "yellow", balloon.place)


def _blocked(town: Town, realm: Realm, place: Place) -> bool:
    return any(math.dist(place, town.origin.place_of(centre)) <= radius for centre, radius in realm.blocked)


def _sort_of(haunt: Haunt) -> Sort | None:
    return None if haunt.site is None else _SORTS.get(_SITES[haunt.site])


def _site(haunt: Haunt, moment: Moment) -> Thing | None:
    """Great Spirits visit each other's lairs, so that a town with no water still meets them all."""
    if not (sort := _sort_of(haunt)):
        return None
    tier = {"great": GREAT, "station": COMMON, "spirit": COMMON}.get(sort)
    natives = [kind.name for kind in KINDS.values() if kind.tier == tier and kind.habitat == haunt.habitat]
    if tier == GREAT:
        ghastly = luck(haunt.place, moment.day).choice(natives * 2 + [kind.name for kind in of_tier(GREAT)])
    else:
        ghastly = luck(haunt.place).choice(natives) if tier else ""
    return Thing(digest(haunt.place), sort, haunt.place, haunt.name, ghastly)


def _passing(haunt: Haunt, moment: Moment, incense: bool) -> Thing | None:
    name = digest(haunt.place, moment.spell)
    dice = Dice.seeded(int(name, 16))
    draw = dice.random()
    if draw < _BLUE:
        return Thing(name, "blue", haunt.place)
    if draw < _BLUE + (_WILD_WITH_INCENSE if incense else _WILD):
        return Thing(name, "wild", haunt.place, ghastly=wild_kind(haunt.habitat, moment, dice))
    return None
