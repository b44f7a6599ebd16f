"""Joins the uneven frames of a camera to the match's fixed tick."""

import math
from collections.abc import Callable
from typing import Generic

from msgspec import structs

from arsses.engine.journal import Journal
from arsses.engine.match import Match
from arsses.engine.state import G
from arsses.engine.tick import TICK_RATE, player_in, presses
from arsses.signals.inputs import Gesture, Inputs, Located, PlayerInput, Reply, Request, Seat

MOST_CATCH_UP = TICK_RATE // 4  # ticks; the rest of a longer stall is not played, since nobody could see it


class Driver(Generic[G]):
    """Each press, gesture and reply reaches exactly one tick, however many or few ticks a frame spans."""

    def __init__(
        self, match: Match[G], answer: Callable[[Request], Reply] | None = None, journal: Journal | None = None
    ) -> None:
        self.match = match
        self._answer = answer
        self._journal = journal
        self._played_to: float | None = None  # on the source's clock
        self._latest = match.state.inputs
        self._taps: dict[Seat, frozenset[str]] = {}
        self._gestures: dict[Seat, tuple[Gesture, ...]] = {}
        self._replies: list[Reply] = []

    def advance(self, time: float, inputs: Inputs) -> None:
        """Play up to `time`. It and the times within `inputs` are on any one clock, such as the camera's."""
        self._gather(inputs)
        due = self._ticks_due(time)
        if not due:
            return
        if due > 1:
            # What this frame shows was not yet known during the ticks that lead up to it.
            unchanged = _without_events(self.match.state.inputs)
            for _ in range(due - 1):
                self._step(unchanged)
        self._step(self._deliver(inputs, self.match.time + 1 / TICK_RATE - time))

    def _ticks_due(self, time: float) -> int:
        if self._played_to is None or time < self._played_to - 1 / TICK_RATE:  # the first frame, or a new clock
            self._played_to = time
            return 1
        # Rounding, not flooring: a 60 Hz camera's jitter then never gives no tick and then two.
        due = max(0, math.floor((time - self._played_to) * TICK_RATE + 0.5))
        self._played_to += due / TICK_RATE
        return min(due, MOST_CATCH_UP)

    def _gather(self, inputs: Inputs) -> None:
        for seat, player in inputs.players.items():
            self._taps[seat] = self._taps.get(seat, frozenset()) | presses(self._latest, inputs, seat)
            self._gestures[seat] = self._gestures.get(seat, ()) + player.gestures
        self._replies += inputs.replies
        self._latest = inputs

    def _deliver(self, inputs: Inputs, shift: float) -> Inputs:
        """The frame with everything gathered since the last tick, and its times moved onto the match's clock."""

        def shifted(located: Located) -> Located:
            return Located(located.pose, located.time + shift, located.doubt)

        def seated(seat: Seat, player: PlayerInput) -> PlayerInput:
            return structs.replace(
                player,
                head=player.head and shifted(player.head),
                wand=player.wand and shifted(player.wand),
                taps=self._taps[seat],
                gestures=tuple(structs.replace(made, time=made.time + shift) for made in self._gestures[seat]),
            )

        delivered = Inputs(
            {seat: seated(seat, player_in(inputs, seat)) for seat in sorted(self._taps)},
            {text: structs.replace(card, place=shifted(card.place)) for text, card in sorted(inputs.cards.items())},
            tuple(self._replies),
        )
        self._taps, self._gestures, self._replies = {}, {}, []
        return delivered

    def _step(self, inputs: Inputs) -> None:
        requests = self.match.step(inputs)
        if self._journal:
            self._journal.record(inputs)
        if self._answer:
            self._replies += map(self._answer, requests)


def _without_events(inputs: Inputs) -> Inputs:
    players = {seat: structs.replace(player, taps=frozenset(), gestures=()) for seat, player in inputs.players.items()}
    return Inputs(players, inputs.cards)
