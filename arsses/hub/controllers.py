"""Whatever presses the buttons: a keyboard, bots or a recording."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol

from arsses.devices.recording import Playback
from arsses.engine.bots import Act
from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.render.window import Controls
from arsses.signals.inputs import PlayerInput, Seat
from arsses.signals.tracking import Tracking

if TYPE_CHECKING:
    from arsses.sim.playground import Playground

BUTTON_OF_KEY = {
    "space": "trigger",
    "return": "a",
    "enter": "a",
    "backspace": "b",
    "escape": "pause",
    "p": "pause",
    "up": "up",
    "down": "down",
    "left": "left",
    "right": "right",
}


class Controller(Protocol):
    def read(self, tracking: Tracking, controls: Controls) -> dict[Seat, PlayerInput]:
        """The input of the seats that it works, as of this frame. Called once a frame."""


class Keyboard:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def read(self, tracking: Tracking, controls: Controls) -> dict[Seat, PlayerInput]:
        held, taps = _buttons(controls.held, controls.buttons), _buttons(controls.pressed, controls.clicks)
        return {self._seat: PlayerInput(buttons=held, taps=taps)}


def _buttons(keys: Iterable[str], mouse: Iterable[str]) -> frozenset[str]:
    clicked = {"trigger"} if "left" in mouse else set()
    return frozenset(BUTTON_OF_KEY[key] for key in keys if key in BUTTON_OF_KEY) | clicked


class Bots:
    """They can turn the simulator's paper, but not a real table's."""

    def __init__(
        self, match: Match[Game], seats: Iterable[Seat], seed: int, skill: float, playground: "Playground | None"
    ) -> None:
        self._match, self._playground = match, playground
        self._bots = {seat: match.game.bot(seat, seed, skill) for seat in seats}

    def read(self, tracking: Tracking, controls: Controls) -> dict[Seat, PlayerInput]:
        players = {}
        for seat, bot in self._bots.items():
            move = bot.play(self._match.peek(seat))
            players[seat] = move.added_to(PlayerInput(), tracking.frame.time)
            for act in move.acts:
                self._carry_out(act)
        return players

    def _carry_out(self, act: Act) -> None:
        if playground := self._playground:
            for sheet in playground.scene.sheets:
                if act.card in sheet.texts and sheet.face_up != act.face_up:
                    playground.flip(act.card)


class Recorded:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback

    def read(self, tracking: Tracking, controls: Controls) -> dict[Seat, PlayerInput]:
        return self._playback.players_at(tracking.frame.time)
