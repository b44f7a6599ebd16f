"""What a title is: serialisable state, phases that change it, and a view of it for each viewer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from msgspec import Struct

from arsses.codes.printables import FoldCard
from arsses.engine.bots import Bot
from arsses.engine.tick import Tick
from arsses.signals.inputs import Inputs, Seat
from arsses.view.view import View

Need = Literal["cards", "head"]


class Outcome(Struct, frozen=True):
    reason: str  # shown to the players as the headline of the results
    winners: tuple[Seat, ...] = ()


Rule = Callable[[Any, Tick], Outcome | None]
R = TypeVar("R", bound=Rule)


class Phase(NamedTuple):
    rule: Rule
    seconds: float | None
    next: str  # the phase written after this one


def phase(seconds: float | None = None) -> Callable[[R], R]:
    """Declare a method as a phase. It runs every tick until its time is up or it calls `tick.go`."""

    def declare(rule: R) -> R:
        rule.__dict__["phase_seconds"] = seconds
        return rule

    return declare


@dataclass(frozen=True)
class Viewer:
    """Who is looking, and when."""

    seat: Seat | None  # None is a spectator, who may know only what everyone does
    time: float
    phase: str
    phase_start: float
    inputs: Inputs
    outcome: Outcome | None


class Game(Struct):
    """The base of every title. Its fields are the saved state; its class attributes describe it."""

    name: ClassVar[str]
    summary: ClassVar[str]
    players: ClassVar[tuple[int, int]]  # fewest and most
    modes: ClassVar[tuple[str, ...]]  # the first is the default
    version: ClassVar[int] = 1  # raise it when older snapshots and journals no longer fit the rules
    needs: ClassVar[tuple[Need, ...]] = ()
    models: ClassVar[tuple[str, ...]] = ()  # every model its views name, to load before play
    printables: ClassVar[tuple[FoldCard, ...]] = ()
    keeps_best_scores: ClassVar[bool] = False

    def view(self, viewer: Viewer) -> View:
        """What this viewer may know. It must not change the state. The engine adds time, cues and its menus."""
        raise NotImplementedError

    def score_of(self, seat: Seat) -> int:
        raise NotImplementedError

    @classmethod
    def bot(cls, seat: Seat, seed: int, skill: float = 0.5) -> Bot:
        """A computer player, from a beginner at skill 0 to an expert at 1."""
        raise NotImplementedError


@cache
def phases_of(title: type[Game]) -> dict[str, Phase]:
    """A title's phases in the order written. The last leads back to the first."""
    members = {name: member for base in reversed(title.__mro__) for name, member in vars(base).items()}
    names = [name for name, member in members.items() if hasattr(member, "phase_seconds")]
    return {
        name: Phase(members[name], members[name].phase_seconds, following)
        for name, following in zip(names, names[1:] + names[:1], strict=True)
    }
