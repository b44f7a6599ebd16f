"""Joins the uneven frames of a camera to the match's fixed tick."""

import math
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Generic

from msgspec import structs

from arsses.engine.journal import Journal
from arsses.engine.match import Match
from arsses.engine.state import G
from arsses.engine.tick import TICK_RATE, player_in, presses
from arsses.signals.inputs import Gesture, Inputs, Located, PlayerInput, Pull, Reply, Request, Seat, Thought

MOST_CATCH_UP = TICK_RATE // 4  # ticks; the rest of a longer stall is not played, since nobody could see it


class Driver(Generic[G]):
    """Each press, gesture and reply reaches exactly one tick, however many or few ticks a frame spans.

    A live host gives a `thinker`, such as a process pool, for the title's slow work. With none, or one that has died,
    it is done at once.
    """

    def __init__(
        self,
        match: Match[G],
        answer: Callable[[Request], Reply] | None = None,
        journal: Journal | None = None,
        thinker: Executor | None = None,
    ) -> None:
        self.match = match
        self._answer = answer
        self.journal = journal
        self._played_to: float | None = None  # on the source's clock
        self._latest = match.state.inputs
        self._taps: dict[Seat, frozenset[str]] = {}
        self._gestures: dict[Seat, tuple[Gesture, ...]] = {}
        self._pulls: dict[Seat, tuple[Pull, ...]] = {}
        self._replies: list[Reply] = []
        self._thinker = thinker
        self._thoughts: dict[int, Future[bytes] | None] = {}  # by ticket; None once answered

    def advance(self, time: float, inputs: Inputs) -> None:
        """Play up to `time`. It and the times within `inputs` are on any one clock, such as the camera's."""
        self._gather(inputs)
        try:
            self._think()
        except BrokenExecutor:
            self._thinker, self._thoughts = None, {}
        due = self._ticks_due(time)
        if not due:
            return
        if due > 1:
            # What this frame shows was not yet known during the ticks that lead up to it.
            unchanged = _without_events(self.match.state.inputs)
            for _ in range(due - 1):
                self._step(unchanged)
        self._step(self._deliver(inputs, self.match.time + 1 / TICK_RATE - time))

    def _think(self) -> None:
        think, waiting = type(self.match.game).think, self.match.state.thinking.values()
        for work in waiting:
            if work.answer is None and work.ticket not in self._thoughts:
                if self._thinker:
                    self._thoughts[work.ticket] = self._thinker.submit(think, work.question)
                else:
                    self._replies.append(Thought(work.ticket, think(work.question)))
        self._thoughts = {work.ticket: self._thoughts.get(work.ticket) for work in waiting}
        for ticket, future in self._thoughts.items():
            if future and future.done():
                self._replies.append(Thought(ticket, future.result()))
                self._thoughts[ticket] = None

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
            self._pulls[seat] = self._pulls.get(seat, ()) + player.pulls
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
                second_wand=player.second_wand and shifted(player.second_wand),
                taps=self._taps[seat],
                pulls=tuple(
                    Pull(pull.time + shift, pull.wand and shifted(pull.wand), pull.sighted)
                    for pull in self._pulls[seat]
                ),
                gestures=tuple(structs.replace(made, time=made.time + shift) for made in self._gestures[seat]),
            )

        delivered = Inputs(
            {seat: seated(seat, player_in(inputs, seat)) for seat in sorted(self._taps)},
            {text: structs.replace(card, place=shifted(card.place)) for text, card in sorted(inputs.cards.items())},
            tuple(self._replies),
        )
        self._taps, self._gestures, self._pulls, self._replies = {}, {}, {}, []
        return delivered

    def _step(self, inputs: Inputs) -> None:
        requests = self.match.step(inputs)
        if self.journal is not None:
            self.journal.record(inputs)
        if self._answer:
            self._replies += map(self._answer, requests)


def _without_events(inputs: Inputs) -> Inputs:
    players = {
        seat: structs.replace(player, taps=frozenset(), gestures=(), pulls=())
        if player.taps or player.gestures or player.pulls
        else player
        for seat, player in inputs.players.items()
    }
    return Inputs(players, inputs.cards)
