"""Computer players. A bot reads its seat's view and does only what a person could."""

from typing import Protocol

from msgspec import Struct, structs

from arsses.signals.inputs import Gesture, PlayerInput
from arsses.view.view import View


class TurnCard(Struct, frozen=True):
    """Turn a real card over. Whoever hosts the bot does it, unless the card lies that way or is being turned."""

    card: str  # the text of its front code
    face_up: bool


Act = TurnCard


class Move(Struct, frozen=True):
    taps: frozenset[str] = frozenset()
    gestures: tuple[str, ...] = ()
    acts: tuple[Act, ...] = ()  # on the real world

    def added_to(self, player: PlayerInput, time: float) -> PlayerInput:
        """The seat's input with this move's buttons and gestures, made at `time` on the source's clock."""
        gestures = tuple(Gesture(name, time) for name in self.gestures)
        return structs.replace(player, taps=player.taps | self.taps, gestures=player.gestures + gestures)


class Bot(Protocol):
    def play(self, view: View) -> Move:
        """Called once a frame, at any frame rate."""
