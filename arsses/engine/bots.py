"""Computer players. A bot reads its seat's view and does only what a person could."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from msgspec import Struct, structs

from arsses.engine.body import EYE_M, WALK, apart, bearing
from arsses.engine.deeds import Deed, Hands
from arsses.engine.setup import Setup
from arsses.geometry.pose import Pose, Vec3
from arsses.room.room import Point, Room
from arsses.signals.inputs import Gesture, Inputs, PlayerInput, Seat
from arsses.view.view import Cue, View

_HALF_SIGHT = math.radians(100)  # to either side
_EARSHOT_M = 2.0  # someone this near is noticed from any side


class TurnCard(Struct, frozen=True):
    """Turn a real card over. Whoever hosts the bot does it, unless the card lies that way or is being turned."""

    card: str  # the text of its front code
    face_up: bool


Act = TurnCard


class Move(Struct, frozen=True):
    """Taps, gestures and acts happen once. The rest is for a body, which keeps to it for `seconds`."""

    taps: frozenset[str] = frozenset()
    gestures: tuple[str | Gesture, ...] = ()  # a Gesture's own time is replaced
    acts: tuple[Act, ...] = ()  # on the real world
    go: Point | None = None  # round Objects; with none it stands still
    pace: float = WALK  # m/s
    aim: Vec3 | None = None  # what to look and point at; with none, the way that it goes
    shoot: bool = False  # pull the trigger once, when the wand has come round to `aim`
    height: float = EYE_M  # of the eyes: lower is a duck
    holds: frozenset[str] = frozenset()
    stick: tuple[float, float] = (0.0, 0.0)
    seconds: float = 0.25  # until the next decision; 0 is the next frame
    deeds: tuple[Deed, ...] = ()  # among bots on foot, done once

    def added_to(self, player: PlayerInput, time: float) -> PlayerInput:
        """The seat's input with this move's buttons and gestures, made at `time` on the source's clock."""
        gestures = tuple(
            Gesture(made, time) if isinstance(made, str) else structs.replace(made, time=time) for made in self.gestures
        )
        return structs.replace(player, taps=player.taps | self.taps, gestures=player.gestures + gestures)


class Bot(Protocol):
    def play(self, view: View) -> Move:
        """Called once a frame, at any frame rate."""


@dataclass
class Senses:
    """All that a person in this seat would know. `view` and `seen` cost nothing until they are read."""

    seat: Seat
    time: float  # match seconds
    mode: str
    phase: str
    setup: Setup
    room: Room  # with the title's virtual cover among its Objects
    eye: Vec3
    yaw: float  # radians from +x towards +y
    cues: tuple[Cue, ...]  # since the previous decision
    _look: Callable[[], View]
    _inputs: Inputs
    hands: Hands

    @property
    def place(self) -> Point:
        return self.eye[0], self.eye[1]

    @cached_property
    def view(self) -> View:
        return self._look()

    @cached_property
    def seen(self) -> dict[Seat, Vec3]:
        """The heads of the other players who are in plain sight, nearest first."""
        players = self._inputs.players.items()
        heads = [(seat, each.head.pose.position) for seat, each in players if each.head and not each.left]
        heads.sort(key=lambda entry: apart(self.eye, entry[1]))
        return {seat: head for seat, head in heads if seat != self.seat and self.sees(head)}

    def head_of(self, seat: Seat) -> Pose | None:
        """Which way someone faces, if they are in plain sight."""
        head = self._inputs.players[seat].head if seat in self.seen else None
        return head.pose if head else None

    def sees(self, point: Vec3) -> bool:
        behind = abs(math.remainder(bearing(self.eye, point) - self.yaw, math.tau)) > _HALF_SIGHT
        return not (behind and apart(self.eye, point) > _EARSHOT_M) and self.room.space.sees(self.eye, point)


class Actor(Protocol):
    """A bot with a body."""

    def act(self, senses: Senses) -> Move:
        """Called when its previous move has run its time."""


@dataclass
class Seated:
    """A bot as an actor who stays where it is."""

    bot: Bot

    def act(self, senses: Senses) -> Move:
        return structs.replace(self.bot.play(senses.view), seconds=0.0)


class Tapper:
    """Pulls the trigger once a second, which is all that a bot can do for a body that someone else moves."""

    def __init__(self) -> None:
        self._second = 0

    def play(self, view: View) -> Move:
        previous, self._second = self._second, int(view.time)
        return Move(taps=frozenset({"trigger"} if self._second != previous else ()))
