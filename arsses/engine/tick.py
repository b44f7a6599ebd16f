"""All that rules may read and do in one step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from arsses.engine.dice import Dice
from arsses.signals.inputs import Gesture, Inputs, PlayerInput, Request, Seat
from arsses.view.view import Cue

TICK_RATE = 60
_ABSENT = PlayerInput(connected=False)


def player_in(inputs: Inputs, seat: Seat) -> PlayerInput:
    return inputs.players.get(seat, _ABSENT)


def presses(before: Inputs, now: Inputs, seat: Seat) -> frozenset[str]:
    """The buttons that went down between two inputs."""
    player = player_in(now, seat)
    return (player.buttons - player_in(before, seat).buttons) | player.taps


@dataclass
class Effects:
    """What a step sends out of the match."""

    cues: list[tuple[Cue, tuple[Seat, ...] | None]] = field(default_factory=list)  # None: for everyone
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
    next_phase: str | None = None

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

    def cue(self, cue: Cue, to: Iterable[Seat] | None = None) -> None:
        """Have a cue heard or felt by some seats alone, or by everyone, spectators included."""
        self.effects.cues.append((cue, None if to is None else tuple(to)))

    def request(self, request: Request) -> None:
        """Ask the host for something. The answer comes in a later tick's `inputs.replies`."""
        self.effects.requests.append(request)

    def go(self, phase: Callable[["Tick"], object]) -> None:
        """Start this phase on the next tick."""
        self.next_phase = phase.__name__
