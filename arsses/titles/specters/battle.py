"""All that a match of Specters remembers."""

from typing import NamedTuple

from msgspec import field

from arsses.engine.game import Game
from arsses.geometry.pose import Vec3
from arsses.room.room import Point
from arsses.titles.specters.blade import Blade
from arsses.titles.specters.content import CIRCLE_M, MOST_HP, MOST_MP, Spell
from arsses.titles.specters.haunting import Foe, Knight
from arsses.view.scene import Colour

MOST_MULTIPLIER = 5


class Spark(NamedTuple):
    """Something that just happened somewhere, to be shown for a moment."""

    time: float
    place: Vec3
    colour: Colour
    words: str = ""
    grand: bool = False


class Notice(NamedTuple):
    headline: str
    detail: str
    until: float


class Battle(Game):
    knight: Knight | None = None
    blade: Blade | None = None
    centre: Point = (0.0, 0.0)
    radius: float = CIRCLE_M
    front: float = 0.0  # the way that the Knight faced at the start
    outside: bool = False
    hp: int = MOST_HP
    mp: float = MOST_MP
    score: int = 0
    streak: int = 0  # nuclei since the last wound
    candles: int = 0  # lit; the next verse's index
    waiting: list[str] = field(default_factory=list)
    next_at: float = 0.0
    foes: list[Foe] = field(default_factory=list)
    summoned: int = 0
    met: list[str] = field(default_factory=list)
    spells: dict[str, float] = field(default_factory=dict)  # when each wears off
    sparks: list[Spark] = field(default_factory=list)
    notice: Notice | None = None
    hurt_at: float = -9.0

    @property
    def multiplier(self) -> int:
        return min(1 + self.streak // 4, MOST_MULTIPLIER)

    def under(self, spell: Spell, time: float) -> bool:
        return time < self.spells.get(spell.name, 0.0)
