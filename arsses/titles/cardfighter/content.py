"""Who fights, how they attack, and the waves and modes they come in. Times are seconds at pace 1."""

from typing import Literal, NamedTuple

from msgspec import Struct

from arsses.codes.printables import FoldCard
from arsses.titles.cardfighter.cards import CARDS
from arsses.view.scene import Colour

Style = Literal["strike", "flame", "feint", "stomps"]
STOMPS = 3  # even beats that lead up to a blow of that style


class Blow(Struct, frozen=True, array_like=True):
    """A ring appears at `shows` and closes at `lands`, the moment to counter. A feint's ring never closes."""

    shows: float
    lands: float
    style: Style = "strike"

    @property
    def beats(self) -> list[float]:
        """When it is heard coming."""
        count = STOMPS if self.style == "stomps" else 1
        return [self.shows + (self.lands - self.shows) * beat / count for beat in range(count)]


class Fighter(NamedTuple):
    card: FoldCard
    height: float  # metres
    colour: Colour
    call: str  # the sound of each blow coming
    attacks: tuple[tuple[Blow, ...], ...]  # the first is how it opens; after that, any of them
    hint: str
    damage: int = 1


_BRAMBLE, _CINDER, _GLOOM, _BOULDER, _VOLT, _FROST, _SOVEREIGN = CARDS

FIGHTERS = {
    "bramble": Fighter(
        _BRAMBLE, 0.095, (0.55, 0.95, 0.3, 1.0), "warn",
        ((Blow(0.1, 1.5),), (Blow(0.1, 1.15),)),
        "Tap or press SPACE as the ring closes",
    ),
    "cinder": Fighter(
        _CINDER, 0.085, (1.0, 0.5, 0.12, 1.0), "swing",
        ((Blow(0.7, 1.7, "flame"),), (Blow(0.6, 1.5, "flame"), Blow(1.5, 2.4, "flame"))),
        "Press as the flame arrives",
    ),
    "gloom": Fighter(
        _GLOOM, 0.1, (0.75, 0.45, 1.0, 1.0), "chime",
        (
            (Blow(0.1, 1.2, "feint"), Blow(1.1, 2.0)),
            (Blow(0.1, 1.1, "feint"), Blow(0.9, 1.9, "feint"), Blow(1.8, 2.6)),
            (Blow(0.1, 1.1),),
        ),
        "Let the false ring go",
    ),
    "boulder": Fighter(
        _BOULDER, 0.11, (1.0, 0.78, 0.45, 1.0), "countdown",
        ((Blow(0.1, 2.2, "stomps"),), (Blow(0.1, 2.8, "stomps"),)),
        "Three stomps. Press on four",
        damage=2,
    ),
    "volt": Fighter(
        _VOLT, 0.09, (1.0, 0.95, 0.2, 1.0), "select",
        ((Blow(0.1, 1.05), Blow(0.55, 1.5)),),
        "Two rings: press twice",
    ),
    "frost": Fighter(
        _FROST, 0.1, (0.45, 0.85, 1.0, 1.0), "confirm",
        ((Blow(0.1, 1.4), Blow(0.75, 2.05), Blow(1.4, 2.7)),),
        "Three beats: press on each",
    ),
    "sovereign-claws": Fighter(
        _SOVEREIGN, 0.125, (1.0, 0.3, 0.3, 1.0), "warn",
        ((Blow(0.1, 1.3), Blow(0.7, 1.9)), (Blow(0.1, 2.2, "stomps"), Blow(1.7, 2.9))),
        "Counter every claw",
        damage=2,
    ),
    "sovereign-fire": Fighter(
        _SOVEREIGN, 0.13, (1.0, 0.5, 0.12, 1.0), "swing",
        (
            (Blow(0.6, 1.5, "flame"), Blow(1.2, 2.1, "flame"), Blow(1.8, 2.7, "flame")),
            (Blow(0.6, 1.5, "flame"), Blow(1.6, 2.5, "flame"), Blow(2.1, 3.0, "flame")),
        ),
        "Counter every flame",
        damage=2,
    ),
    "sovereign-fury": Fighter(
        _SOVEREIGN, 0.14, (1.0, 0.3, 0.7, 1.0), "warn",
        (
            (Blow(0.1, 1.1, "feint"), Blow(0.9, 1.8), Blow(1.7, 2.6, "flame")),
            (Blow(0.6, 1.5, "flame"), Blow(1.5, 2.5, "feint"), Blow(2.3, 3.2), Blow(2.8, 3.7)),
        ),
        "It feints, claws and burns",
        damage=2,
    ),
}  # fmt: skip

BOSS_NUMBER = _SOVEREIGN.number
MINIONS = {fighter.card.number: name for name, fighter in FIGHTERS.items() if fighter.card.number != BOSS_NUMBER}
SLEEPING_BOSS = "sovereign-claws"


class Wave(NamedTuple):
    name: str
    motto: str
    pace: float = 1.0
    stun_seconds: float = 4.0
    guard: int = 1  # attacks to counter before a fighter is stunned
    relentless: bool = False  # the others attack while one is stunned
    boss: str = ""  # the fighter who comes alone


class Mode(NamedTuple):
    waves: tuple[Wave, ...]
    health: int = 8
    pace: float = 1.0
    leeway: float = 0.15  # how early or late a counter may be


_FIRST = Wave("Wave 1", "Counter. Stun. Flip.")
_CLAWS = Wave("Sovereign", "The dragon wakes", boss="sovereign-claws")
_FURY = Wave("Sovereign", "The last seal", boss="sovereign-fury")
_CAMPAIGN = (
    _FIRST,
    Wave("Wave 2", "Faster now", pace=1.12, stun_seconds=3.5),
    Wave("Wave 3", "They no longer take turns", pace=1.12, stun_seconds=3.5, relentless=True),
    Wave("Wave 4", "Armoured: counter twice", pace=1.25, stun_seconds=3.0, guard=2, relentless=True),
    _CLAWS._replace(pace=1.1, stun_seconds=3.0, guard=2),
    Wave("Sovereign", "It breaks the seal", pace=1.15, stun_seconds=3.0, guard=2, boss="sovereign-fire"),
    _FURY._replace(pace=1.2, stun_seconds=3.0, guard=2),
)

MODES = {
    "campaign": Mode(_CAMPAIGN),
    "quick": Mode((_FIRST, _CLAWS, _FURY), health=6),
    "easy": Mode(_CAMPAIGN, health=12, pace=0.85, leeway=0.22),
    "hard": Mode(_CAMPAIGN, health=5, pace=1.12, leeway=0.11),
}
