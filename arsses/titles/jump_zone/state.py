"""All that a match of Jump Zone remembers."""

from msgspec import field

from arsses.engine.game import Game
from arsses.engine.records import Ledger
from arsses.engine.setup import Option, Setup
from arsses.engine.staging import Flourishes
from arsses.titles.jump_zone.levels import Leg, Station, room_code
from arsses.titles.jump_zone.obstacles import STEPS_A_GATE
from arsses.titles.jump_zone.runner import Runner

LEVELS = {"course": 8, "quick": 3}
COURSE = Option("course", "Course number", 1, 1, 99)
LIVES = Option("lives", "Lives", 5, 1, 10)


class Run(Game):
    runner: Runner = field(default_factory=Runner)
    heights: list[float] = field(default_factory=list)  # of the eyes, while they are being measured
    level: int = 0
    legs: list[Leg] = field(default_factory=list)
    leg: int = 0
    passed: int = 0  # of this leg's stations
    armed: bool = False  # the runner has stood at this leg's start, so its obstacles are live
    struck: tuple[float, str] | None = None  # when, and by what; news of a jump may yet undo it
    along: float | None = None  # this leg, on the tick before
    fell_at: float = -9.0
    lives: int = 0
    score: int = 0
    coins: int = 0
    ticks: int = 0  # of this level, less what clocks gave back
    new_best: bool = False
    ledger: Ledger = field(default_factory=Ledger)
    flourishes: Flourishes = field(default_factory=Flourishes)

    def record_name(self, setup: Setup) -> str:
        how = "buttons" if self.runner.by_buttons else "body"
        return f"{room_code(setup.room):08x} course {COURSE(setup):g} level {self.level} {how}"

    @property
    def ahead(self) -> Station | None:
        return next(iter(self.legs[self.leg].stations[self.passed :]), None)


def is_open(station: Station) -> bool:
    return station.steps >= STEPS_A_GATE
