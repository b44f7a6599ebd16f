"""The Specters, the spells and the verses of the Rite."""

import math
from typing import NamedTuple

from arsses.signals.inputs import second
from arsses.view.scene import Colour

MOST_HP = MOST_MP = 100
MP_A_SECOND, MP_A_KILL, HP_A_CANDLE = 1.5, 5, 15
CIRCLE_M, SMALLEST_CIRCLE_M, ELBOW_ROOM_M = 2.0, 0.5, 0.8
RISE_M, HOVER_M, STRIKE_M = 2.7, 2.0, 1.05  # from the Knight: where they appear, keep off, and attack
NUCLEUS_M = 0.1  # radius


class Kind(NamedTuple):
    name: str
    model: str
    colour: Colour
    lesson: str = ""  # shown when the first one comes
    size: float = 0.62
    lives: int = 1
    speed: float = 0.5  # m/s
    windup: float = 1.7  # seconds
    damage: int = 10
    points: int = 100
    circles: bool = False  # to behind the Knight, before it closes in
    bolts: int = 0  # hurled from afar, before it closes in
    blinks: int = 0  # to one side, as it comes within reach
    guarded: bool = False  # its nucleus lies behind a slit
    brood: int = 0  # spawn let out when it dies


KINDS = {
    "wisp": Kind("Wisp", "specter_wisp", (0.45, 0.9, 1, 1), "Let it come close, then slash through its golden nucleus"),
    "stalker": Kind("Stalker", "specter_stalker", (0.4, 1, 0.6, 1), "It slinks behind you. Turn to keep it in sight",
                    speed=1.1, damage=15, points=150, circles=True),
    "banshee": Kind("Banshee", "specter_banshee", (1, 0.5, 0.85, 1), "Cut down her screams, and she will come to you",
                    size=0.7, points=200, bolts=2),
    "warden": Kind("Warden", "specter_warden", (0.65, 0.75, 1, 1), "Slash along the slit in its guard",
                   size=0.72, lives=2, speed=0.35, windup=2.4, damage=20, points=300, guarded=True),
    "phantom": Kind("Phantom", "specter_phantom", (0.75, 0.55, 1, 1), "It vanishes twice. Save your stroke",
                    speed=0.8, windup=1.3, damage=15, points=250, blinks=2),
    "brood": Kind("Brood", "specter_brood", (1, 0.65, 0.35, 1), "Three more are waiting inside it",
                  size=0.75, speed=0.35, windup=2.0, damage=15, points=150, brood=3),
    "king": Kind("The Hollow King", "specter_king", (1, 0.3, 0.42, 1), "Cut his bolts, then strike along the slit",
                 size=0.92, lives=6, speed=0.7, windup=2.2, damage=25, points=2000, bolts=2, guarded=True),
    "spawn": Kind("Spawn", "specter_wisp", (1, 0.7, 0.4, 1), size=0.36, speed=0.6, damage=5, points=50),
    "bolt": Kind("Bolt", "orb", (1, 0.35, 0.75, 1), size=0.17, speed=0.8, damage=10, points=25),
}  # fmt: skip


class Spell(NamedTuple):
    name: str
    sign: str
    keys: tuple[str, str]  # the button in that place on a left Joy-Con and on a right one
    cost: int
    seconds: float
    effect: str
    colour: Colour

    @property
    def buttons(self) -> tuple[str, ...]:
        return (*self.keys, *map(second, self.keys))


HALT = Spell("Halt", "↑", ("up", "x"), 30, 4.0, "They stand still", (0.55, 0.9, 1, 1))
WARD = Spell("Ward", "←", ("left", "y"), 25, 6.0, "No blow can land", (0.55, 1, 0.7, 1))
SUNBLADE = Spell("Sunblade", "→", ("right", "a"), 35, 7.0, "A long blade that no guard stops", (1, 0.8, 0.3, 1))
MEND = Spell("Mend", "↓", ("down", "b"), 45, 1.0, "Your wounds close", (1, 0.6, 0.7, 1))
SPELLS = (HALT, WARD, SUNBLADE, MEND)
MENDED_HP = 35


class Verse(NamedTuple):
    name: str
    foes: tuple[str, ...]  # in the order that they come
    at_once: int


_WAKING = Verse("The Waking", ("wisp", "wisp", "wisp", "stalker", "wisp"), 1)
_WAILING = Verse("The Wailing", ("banshee", "wisp", "stalker", "wisp", "banshee", "stalker"), 2)
_WATCH = Verse("The Watch", ("warden", "wisp", "phantom", "stalker", "warden", "phantom", "banshee"), 2)
_SWARM = Verse("The Swarm", ("brood", "phantom", "banshee", "warden", "stalker", "brood", "wisp", "stalker"), 3)
_CROWN = Verse("The Crown", ("king",), 3)
_RITE = (_WAKING, _WAILING, _WATCH, _SWARM, _CROWN)
_SHORT = (Verse("The Waking", ("wisp", "stalker", "banshee"), 1), Verse("The Watch", ("warden", "phantom", "brood"), 2))


class Mode(NamedTuple):
    verses: tuple[Verse, ...]
    pace: float = 1.0
    spread: float = math.pi  # radians to either side of where the Knight first faced


MODES = {
    "rite": Mode(_RITE),
    "quick": Mode((*_SHORT, _CROWN)),
    "seated": Mode(_RITE, 0.9, math.radians(50)),
    "easy": Mode(_RITE, 0.7),
    "hard": Mode(_RITE, 1.45),
}
