"""All that a match of From Inside remembers."""

from msgspec import field

from arsses.engine.game import Game
from arsses.engine.records import Ledger
from arsses.engine.staging import Flourishes
from arsses.geometry.pose import Vec3
from arsses.signals.inputs import Seat
from arsses.titles.from_inside.aggracar import Dart, Invader
from arsses.titles.from_inside.content import BOSS, HP, STAGES
from arsses.titles.from_inside.gress import Gress
from arsses.titles.from_inside.screen import Screen

HERO: Seat = 0
CLEARED = "stages cleared"


class Campaign(Game):
    screen: Screen | None = None
    gress: Gress = field(default_factory=Gress)
    chosen: int | None = None  # the stage to begin at, if not the farthest reached
    hp: int = HP
    score: int = 0
    waiting: list[str] = field(default_factory=list)
    told_at: float = 0.0  # when the story began
    next_at: float = 0.0
    invaders: list[Invader] = field(default_factory=list)
    darts: list[Dart] = field(default_factory=list)
    made: int = 0
    met: list[str] = field(default_factory=list)
    hurt_at: float = -9.0
    shot: tuple[float, Vec3, Vec3] | None = None  # the latest: when, from and to
    ledger: Ledger = field(default_factory=Ledger)
    flourishes: Flourishes = field(default_factory=Flourishes)

    @property
    def farthest(self) -> int:
        return min(max(int(self.ledger.values.get(CLEARED, 0)), 0), len(STAGES) - 1)

    @property
    def first_stage(self) -> int:
        return self.farthest if self.chosen is None else self.chosen

    def shields(self, invader: Invader) -> bool:
        if invader.act == "emerge":  # the rift's light clings to it
            return True
        if invader.sort == BOSS:
            return bool(self.gress.left)
        return invader.sort == "Bulwark" and invader.act not in ("windup", "attack")
