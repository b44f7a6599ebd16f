"""What a title is: serialisable state, phases that change it, and a view of it for each viewer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from msgspec import Struct

from arsses.codes.printables import Printable
from arsses.engine.bots import Actor, Bot, Seated, Tapper
from arsses.engine.plan import Plan
from arsses.engine.setup import Button, Option, Setup
from arsses.engine.tick import Tick
from arsses.errors import UserError
from arsses.room.room import Object
from arsses.signals.inputs import Inputs, Seat
from arsses.view.view import Broadcast, View

# "head": a tracked camera to look through. "room": players stand in a room, and bots have bodies. "wand": a hand that
# points or swings. "place": someone or something must say where each player is; a watcher will do.
Need = Literal["cards", "head", "room", "wand", "place"]
Duration = float | Callable[[Setup], float | None] | None  # an Option is such a function


class Outcome(Struct, frozen=True):
    reason: str  # shown to the players as the headline of the results
    winners: tuple[Seat, ...] = ()


Rule = Callable[[Any, Tick], Outcome | None]
R = TypeVar("R", bound=Rule)


class Phase(NamedTuple):
    rule: Rule
    seconds: Duration
    next: str  # the phase written after this one

    def seconds_in(self, setup: Setup) -> float | None:
        return self.seconds(setup) if callable(self.seconds) else self.seconds


def phase(seconds: Duration = None) -> Callable[[R], R]:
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
    mode: str
    seats: tuple[Seat, ...]
    setup: Setup
    time_left: float | None  # in a phase that has a length


class JoyConUse(NamedTuple):
    """What a title wants of a seat's Joy-Con just now."""

    dark: bool = False  # its player light is off
    infrared: bool = False  # its trigger takes an infrared picture, and a bib in that arrives as `sighted`


class Game(Struct):
    """The base of every title. Its fields are the saved state; its class attributes describe it."""

    name: ClassVar[str]
    summary: ClassVar[str]
    players: ClassVar[tuple[int, int]]  # fewest and most
    modes: ClassVar[tuple[str, ...]]  # the first is the default
    version: ClassVar[int] = 1  # raise it when older snapshots and journals no longer fit the rules
    needs: ClassVar[tuple[Need, ...]] = ()
    models: ClassVar[tuple[str, ...]] = ()  # every model its views name, to load before play
    poster: ClassVar[View | None] = None  # posed on a stage 3 m across; by default its models line up there
    printables: ClassVar[tuple[Printable, ...]] = ()
    keeps_best_scores: ClassVar[bool] = False
    rules: ClassVar[tuple[str, ...]] = ()  # a few sentences, to show in a gallery and read aloud
    equipment: ClassVar[str] = ""  # the least that makes it playable
    options: ClassVar[tuple[Option, ...]] = ()
    buttons: ClassVar[tuple[Button, ...]] = (Button("trigger", "Trigger"),)
    confirm: ClassVar[Button] = Button("a", "Confirm")  # unseen by cameras: "that shot hit me", or "I am there"
    teams: ClassVar[tuple[str, ...]] = ()  # their names, if the lobby divides the players
    turn_based: ClassVar[bool] = False  # one dropped controller pauses everyone
    blink_s: ClassVar[float] = 0.5  # for which tracking may be lost before the match pauses
    runs: ClassVar[bool] = False  # players run, which nobody should in a video-passthrough headset

    def before_phase(self, tick: Tick) -> Outcome | None:
        """Rules that hold in every phase, run before the phase's own."""
        return None

    def cover(self) -> tuple[Object, ...]:
        """Virtual Objects, which stop shots and which bots neither see nor walk through. Change them rarely."""
        return ()

    def plan(self, viewer: Viewer) -> Plan:
        """What a console may draw from above. By default, nothing."""
        return Plan()

    @classmethod
    def caption(cls) -> str:
        return cls.name.replace("-", " ").title().replace(" And ", " & ")

    @classmethod
    def needs_tracking(cls) -> bool:
        """Whether it cannot do without knowing where people are. Others fall back on the players' word."""
        return "room" in cls.needs and ("head" in cls.needs or "place" in cls.needs)

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        """Those that this seat's phone draws just now, captioned with what they would do. By default, all."""
        return self.buttons

    def joycon(self, viewer: Viewer) -> JoyConUse:
        """By default it shows the seat's number, and its camera is off."""
        return JoyConUse()

    @staticmethod
    def think(question: bytes) -> bytes:
        """The slow work behind `tick.think`. It may run in another process, so it knows only the question."""
        raise NotImplementedError

    def view(self, viewer: Viewer) -> View:
        """What this viewer may know. It must not change the state. The engine adds time, cues and its menus."""
        raise NotImplementedError

    def broadcast(self, viewer: Viewer) -> Broadcast | None:
        """A second view, for a TV that everyone can see. By default there is none."""
        return None

    @classmethod
    def brief_of(cls, decks: Sequence[tuple[str, str]]) -> bytes:
        """The `setup.brief` for players' own decks, which are given as each file's name and text."""
        raise UserError(f"{cls.name} has no decks to change: leave out --deck.")

    @classmethod
    def paper(cls, mode: str | None = None, brief: bytes = b"") -> tuple[Printable, ...]:
        """What to print for one mode, or for all of them."""
        return cls.printables

    def score_of(self, seat: Seat) -> int:
        raise NotImplementedError

    @classmethod
    def bot(cls, seat: Seat, seed: int, skill: float = 0.5) -> Bot:
        """A computer player with only a view and buttons, from a beginner at skill 0 to an expert at 1."""
        return Tapper()

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        """The same with a body, for a title that needs the "room"."""
        return Seated(cls.bot(seat, seed, skill))


@cache
def phases_of(title: type[Game]) -> dict[str, Phase]:
    """A title's phases in the order written. The last leads back to the first."""
    members = {name: member for base in reversed(title.__mro__) for name, member in vars(base).items()}
    names = [name for name, member in members.items() if hasattr(member, "phase_seconds")]
    return {
        name: Phase(members[name], members[name].phase_seconds, following)
        for name, following in zip(names, names[1:] + names[:1], strict=True)
    }
