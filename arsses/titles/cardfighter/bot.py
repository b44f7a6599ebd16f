"""A computer player that watches the rings close and follows the arrows, with a person's reflexes."""

from dataclasses import dataclass
from random import Random

from arsses.engine.bots import Move, TurnCard
from arsses.signals.inputs import Seat
from arsses.titles.cardfighter.hud import START
from arsses.titles.cardfighter.scene import TARGET_RING
from arsses.view.hud import Text
from arsses.view.view import View

_TRIGGER = frozenset({"trigger"})
_LAG = 0.03  # people press a little after the beat
_READING_SECONDS, _REACTION_SECONDS = 1.0, 0.3
_HAND_SECONDS = 1.1  # between one card and the next
_RETRY_SECONDS = 3.0  # before trying again a card that did not turn
_TURNS = {"turn-down": False, "turn-up": True}


@dataclass
class _Ring:
    seen_at: float
    diameter: float
    error: float
    press_at: float | None = None  # once it has been seen to move


class Duellist:
    def __init__(self, seat: Seat, seed: int, skill: float) -> None:
        self._random = Random(f"{seed}/{seat}")
        self._spread = 0.015 + 0.18 * (1 - skill)  # seconds, one standard deviation
        self._lapses = 0.04 * (1 - skill)  # the share of blows that it misjudges badly
        self._rings: dict[str, _Ring] = {}
        self._answered: set[str] = set()
        self._chores: dict[TurnCard, float] = {}  # when each may be started
        self._hand_free_at = 0.0
        self._invited_at: float | None = None

    def play(self, view: View) -> Move:
        presses = self._counters(view) | self._starts(view)
        return Move(_TRIGGER if presses else frozenset(), acts=self._turns(view))

    def _starts(self, view: View) -> bool:
        if not any(isinstance(row, Text) and row.text == START for panel in view.hud for row in panel.rows):
            self._invited_at = None
        elif self._invited_at is None:
            self._invited_at = view.time
        return self._invited_at is not None and view.time >= self._invited_at + _READING_SECONDS

    def _counters(self, view: View) -> bool:
        diameters = {node.id: node.scale for node in view.nodes if node.id.startswith("blow:")}
        self._answered &= diameters.keys()
        self._rings = {
            name: self._rings.get(name) or _Ring(view.time, diameter, self._error())
            for name, diameter in diameters.items()
            if name not in self._answered
        }
        for name, ring in self._rings.items():
            if ring.press_at is None and (closed := ring.diameter - diameters[name]) > 0:
                closing_seconds = (view.time - ring.seen_at) * (ring.diameter - TARGET_RING) / closed
                ring.press_at = ring.seen_at + closing_seconds + ring.error
            if ring.press_at is not None and view.time >= ring.press_at:
                self._answered.add(name)
                return True
        return False

    def _error(self) -> float:
        return self._random.gauss(_LAG, 0.35 if self._random.random() < self._lapses else self._spread)

    def _turns(self, view: View) -> tuple[TurnCard, ...]:
        marks = (node.id.partition(":") for node in view.nodes)
        asked = [TurnCard(card, _TURNS[name]) for name, _, card in marks if name in _TURNS]
        self._chores = {chore: self._chores.get(chore, view.time + _REACTION_SECONDS) for chore in asked}
        chore = min(self._chores, key=self._chores.__getitem__, default=None)
        if chore is None or view.time < max(self._chores[chore], self._hand_free_at):
            return ()
        self._hand_free_at, self._chores[chore] = view.time + _HAND_SECONDS, view.time + _RETRY_SECONDS
        return (chore,)
