"""The simulated player's head and hand, worked by the keyboard and mouse."""

from typing import TYPE_CHECKING

from arsses.render.window import Controls
from arsses.view.hud import Panel, Text

if TYPE_CHECKING:
    from arsses.sim.playground import Playground

KEYS = Panel(
    "bottom-left",
    (Text("Right click or F: flip a card\nHold G: slide   C: cover\nW A S D Q E: move\nI J K L: look", 0.026),),
)
_STANDING_KEYS = Panel("bottom-right", (Text("J L: turn    I K: look\nW A S D: move", 0.026),))
_STANDING_HASTE = 3.0
_METRES_A_SECOND, _PIXELS_A_SECOND = 0.3, 450.0
_LONGEST_STEP_SECONDS = 0.1


class Steering:
    def __init__(self, playground: "Playground", standing: bool = False) -> None:
        self.keys, self._haste = (_STANDING_KEYS, _STANDING_HASTE) if standing else (KEYS, 1.0)
        self._playground = playground
        self._time = playground.time

    def steer(self, controls: Controls) -> None:
        self._steer_head(controls.held)
        self._steer_hand(controls)

    def _steer_head(self, held: frozenset[str]) -> None:
        seconds = min(self._playground.time - self._time, _LONGEST_STEP_SECONDS)
        self._time = self._playground.time

        def along(speed: float, *pairs: str) -> list[float]:
            return [
                self._haste * speed * seconds * ((more in held) - (less in held)) for less, more in map(tuple, pairs)
            ]

        if any(step := along(_METRES_A_SECOND, "ad", "sw", "qe")):
            self._playground.move(*step)
        if any(turn := along(_PIXELS_A_SECOND, "jl", "ik")):
            self._playground.look(*turn)

    def _steer_hand(self, controls: Controls) -> None:
        hand, pointer = self._playground, controls.mouse
        if "g" not in controls.held:
            hand.release()
        if pointer is None:
            return
        if "right" in controls.clicks or "f" in controls.pressed:
            hand.flip(pointer)
        elif "c" in controls.pressed:
            hand.cover(pointer)
        elif "g" in controls.pressed:
            hand.grab(pointer)
        else:
            hand.drag(pointer)
