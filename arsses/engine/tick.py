"""All that rules may read and do in one step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from msgspec import Struct

from arsses.engine.dice import Dice
from arsses.engine.setup import Option, Setup
from arsses.room.room import Point, Room
from arsses.signals.inputs import Gesture, Inputs, PlayerInput, Pull, Request, Seat
from arsses.view.view import Cue

TICK_RATE = 60
_ABSENT = PlayerInput(connected=False)


def player_in(inputs: Inputs, seat: Seat) -> PlayerInput:
    return inputs.players.get(seat, _ABSENT)


def presses(before: Inputs, now: Inputs, seat: Seat) -> frozenset[str]:
    """The buttons that went down between two inputs."""
    player = player_in(now, seat)
    down = (player.buttons - player_in(before, seat).buttons) | player.taps if player.buttons else player.taps
    return down | {"trigger"} if player.pulls else down


class Thinking(Struct):
    """Slow work that the rules asked for. It is part of the state, so a resumed match asks again."""

    ticket: int
    question: bytes
    answer: bytes | None = None


@dataclass
class Effects:
    """What a step sends out of the match."""

    cues: list[tuple[Cue, tuple[Seat | None, ...] | None]] = field(default_factory=list)  # None: for everyone
    requests: list[Request] = field(default_factory=list)


@dataclass
class Tick:
    time: float  # match seconds, which stand still during a pause
    mode: str
    seats: tuple[Seat, ...]
    dice: Dice
    inputs: Inputs
    previous: Inputs
    entering: bool  # this is the phase's first tick
    time_is_up: bool  # this is its last
    effects: Effects
    setup: Setup
    thinking: dict[str, Thinking]
    phase: str
    time_left: float | None  # after this tick, in a phase that has a length
    next_phase: str | None = None

    @property
    def room(self) -> Room:
        return self.setup.room

    def option(self, option: Option) -> float:
        return option(self.setup)

    def place(self, seat: Seat) -> Point | None:
        """Where a player stands, if that is known."""
        head = self.player(seat).head
        return head.pose.position[:2] if head else None

    def pulls(self, seat: Seat) -> list[Pull]:
        """The trigger's presses that arrived on this tick, each with its own time and what it pointed at then."""
        if not self.pressed(seat, "trigger"):
            return []
        player = self.player(seat)
        return [
            Pull(min(pull.time, self.time), pull.wand or player.wand, pull.sighted or player.sighted)
            for pull in player.pulls or (Pull(self.time),)
        ]

    def think(self, topic: str, question: Callable[[], bytes]) -> bytes | None:
        """Have the title's `think` answer a question, off the frame loop. Call it each tick until it does."""
        if topic not in self.thinking:
            ticket = round(self.time * TICK_RATE) * 256 + len(self.thinking)
            self.thinking[topic] = Thinking(ticket, question())
        return None if self.thinking[topic].answer is None else self.thinking.pop(topic).answer

    def player(self, seat: Seat) -> PlayerInput:
        return player_in(self.inputs, seat)

    def pressed(self, seat: Seat, button: str) -> bool:
        """Whether the button went down on this very tick."""
        return button in presses(self.previous, self.inputs, seat)

    def gestures(self, seat: Seat, name: str) -> list[Gesture]:
        return [gesture for gesture in self.player(seat).gestures if gesture.name == name]

    def reached(self, moment: float) -> bool:
        """Whether this is the first tick at or after a moment."""
        return (round(self.time * TICK_RATE) - 1) / TICK_RATE < moment <= self.time

    def every(self, seconds: float) -> bool:
        """True on one tick in each such stretch."""
        return round(self.time * TICK_RATE) % round(seconds * TICK_RATE) == 0

    def cue(self, cue: Cue, to: Iterable[Seat | None] | None = None) -> None:
        """Have a cue heard or felt by everyone, or by some alone. Seat None is the spectators and the hub's voice."""
        self.effects.cues.append((cue, None if to is None else tuple(to)))

    def request(self, request: Request) -> None:
        """Ask the host for something. The answer comes in a later tick's `inputs.replies`."""
        self.effects.requests.append(request)

    def go(self, phase: Callable[["Tick"], object]) -> None:
        """Start this phase on the next tick."""
        self.next_phase = phase.__name__
