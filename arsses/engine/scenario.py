"""Tells a match as a story, through the real input path, so that a rule's test reads like the rule."""

from collections.abc import Callable
from copy import deepcopy
from typing import Generic, cast

from msgspec import structs

from arsses.engine.bots import Move
from arsses.engine.driver import Driver
from arsses.engine.game import Outcome
from arsses.engine.match import Match
from arsses.engine.state import G
from arsses.engine.table import VirtualTable, seated_head
from arsses.engine.tick import TICK_RATE
from arsses.signals.inputs import Inputs, Located, PlayerInput, Reply, Request, Seat
from arsses.view.hud import Text
from arsses.view.view import Cue, View


class Scenario(Generic[G]):
    """Every action takes one tick. Seat 0 acts unless another is named."""

    def __init__(
        self,
        title: type[G],
        mode: str | None = None,
        players: int | None = None,
        seed: int = 0,
        answer: Callable[[Request], Reply] | None = None,
    ) -> None:
        self.match = Match.start(title, mode, players, seed)
        self.table = VirtualTable()
        self._players = {seat: PlayerInput(head=Located(seated_head(seat), 0.0)) for seat in self.match.state.seats}
        self._answer = answer
        self._driver = Driver(self.match, answer)
        self._steps = 0

    @property
    def game(self) -> G:
        return self.match.game

    @property
    def phase(self) -> str:
        return self.match.state.phase

    @property
    def outcome(self) -> Outcome | None:
        return self.match.outcome

    def view(self, seat: Seat | None = 0) -> View:
        return self.match.peek(seat)

    def words(self, seat: Seat | None = 0) -> str:
        """All that is written on a viewer's screen."""
        view = self.view(seat)
        rows = [row.text for panel in view.hud for row in panel.rows if isinstance(row, Text)]
        return "\n".join(rows + [label.text for label in view.labels])

    def cues(self, seat: Seat | None = 0) -> list[Cue]:
        """What a viewer has heard and felt since this was last asked."""
        return list(self.match.view(seat).cues)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * TICK_RATE)):
            self._step()

    def wait_until(self, condition: Callable[[], object], within: float = 60.0) -> None:
        for _ in range(round(within * TICK_RATE)):
            if condition():
                return
            self._step()
        raise AssertionError(f"Still waiting after {within} s, in phase {self.phase}")

    def press(self, button: str = "trigger", seat: Seat = 0) -> None:
        self._step({seat: Move(taps=frozenset({button}))})

    def gesture(self, name: str, seat: Seat = 0) -> None:
        self._step({seat: Move(gestures=(name,))})

    def unplug(self, seat: Seat = 0) -> None:
        self._change_player(seat, connected=False)

    def plug_in(self, seat: Seat = 0) -> None:
        self._change_player(seat, connected=True)

    def lose_tracking(self, seat: Seat = 0) -> None:
        self._change_player(seat, head=None)

    def regain_tracking(self, seat: Seat = 0) -> None:
        self._change_player(seat, head=Located(seated_head(seat), 0.0))

    def lay(self, *cards: str, face_up: bool = True) -> None:
        for card in cards:
            self.table.lay(card, face_up)
        self._step()

    def flip(self, card: str) -> None:
        self._change_card(card, face_up=not self.table.cards[card].face_up, seen=True, resting=True)

    def lift(self, card: str) -> None:
        self._change_card(card, resting=False)

    def cover(self, card: str) -> None:
        self._change_card(card, seen=False)

    def leave_alone(self, card: str) -> None:
        """Put the card down and take the hand away."""
        self._change_card(card, seen=True, resting=True)

    def take_away(self, card: str) -> None:
        del self.table.cards[card]
        self._step()

    def saved_and_reloaded(self) -> "Scenario[G]":
        title = type(self.game)
        twin = Scenario(title, answer=self._answer)
        twin.match = cast(Match[G], Match.resume(self.match.snapshot(), lambda _: title))
        twin.table, twin._players, twin._steps = deepcopy(self.table), dict(self._players), self._steps
        twin._driver = Driver(twin.match, self._answer)
        return twin

    def _change_player(self, seat: Seat, **fields: object) -> None:
        self._players[seat] = structs.replace(self._players[seat], **fields)
        self._step()

    def _change_card(self, card: str, **fields: bool) -> None:
        self.table.change(card, **fields)
        self._step()

    def _step(self, moves: dict[Seat, Move] | None = None) -> None:
        self._steps += 1
        time = self._steps / TICK_RATE
        moved = {seat: move.added_to(self._players[seat], time) for seat, move in (moves or {}).items()}
        self._driver.advance(time, Inputs(self._players | moved, self.table.cards_at(time)))
