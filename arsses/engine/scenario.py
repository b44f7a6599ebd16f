"""Tells a match as a story, through the real input path, so that a rule's test reads like the rule."""

import math
from collections.abc import Callable, Mapping, Sequence
from copy import copy, deepcopy
from typing import Generic, cast

from msgspec import structs

from arsses.engine.body import EYE_M, WALK, Body, apart, starting_bodies
from arsses.engine.bots import Move
from arsses.engine.driver import Driver
from arsses.engine.game import Outcome
from arsses.engine.match import Match
from arsses.engine.setup import Entrant
from arsses.engine.state import G
from arsses.engine.table import VirtualTable, seated_head
from arsses.engine.tick import TICK_RATE
from arsses.geometry.pose import Vec3
from arsses.room.room import Point, Room
from arsses.signals.inputs import Gesture, Inputs, Located, PlayerInput, Pull, Reply, Request, Seat, Sighted
from arsses.view.hud import Text
from arsses.view.view import Cue, View

_CHEST_M = 1.2
_BESIDE_M = 0.9  # within Range, with no bodily contact


class Scenario(Generic[G]):
    """Every action but `walk` takes one tick. Seat 0 acts unless another is named."""

    def __init__(
        self,
        title: type[G],
        mode: str | None = None,
        players: int | None = None,
        seed: int = 0,
        answer: Callable[[Request], Reply] | None = None,
        *,
        room: Room | None = None,
        lobby: Sequence[Entrant] = (),
        options: Mapping[str, float] | None = None,
    ) -> None:
        self.match = Match.start(title, mode, players, seed, room=room, lobby=lobby, options=options)
        setup = self.match.state.setup
        self.bodies: list[Body] = (
            starting_bodies(setup.room, setup.base, len(setup.lobby)) if "room" in title.needs else []
        )
        self._doubts: dict[Seat, float] = {}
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

    def hold(self, *buttons: str, seat: Seat = 0) -> None:
        """Hold these buttons down, and let go of any others."""
        self._change_player(seat, buttons=frozenset(buttons))

    def push(self, stick: tuple[float, float], seat: Seat = 0) -> None:
        self._change_player(seat, stick=stick)

    def stand(self, seat: Seat, at: Point, height: float = EYE_M) -> None:
        """Be somewhere at once."""
        self.bodies[seat].place, self.bodies[seat].height = at, height
        self._step()

    def walk(self, seat: Seat, to: Seat | Point, pace: float = WALK) -> None:
        """Go round the Objects to a place, or to beside another player."""
        body = self.bodies[seat]
        goal, near = (self.bodies[to].place, _BESIDE_M) if isinstance(to, int) else (to, 0.0)
        body.head_for(goal, self.match.room, pace)
        self.wait_until(lambda: not body.route or apart(body.place, goal) <= near, within=600)
        body.route = []

    def aim(self, seat: Seat, at: Seat | Vec3) -> None:
        """Look and point at a place, or at where another player's chest is now."""
        self._point(seat, at)
        self._step()

    def shoot(self, seat: Seat, at: Seat | Vec3 | None = None, late: float = 0.0) -> None:
        """Pull the trigger; with `late`, news of a pull made that many seconds ago arrives now."""
        if at is not None:
            self._point(seat, at)
        self._change_player(seat, pulls=(Pull((self._steps + 1) / TICK_RATE - late),))
        self._players[seat] = structs.replace(self._players[seat], pulls=())

    def swing(self, seat: Seat, at: Seat | Vec3 | None = None, speed: float = 6.0, sense: str = "forehand") -> None:
        """A level stroke, which passes through where the wand points. `gesture` makes any other."""
        if at is not None:
            self._point(seat, at)
        across = self.bodies[seat].yaw + (math.pi / 2 if sense == "forehand" else -math.pi / 2)
        self.gesture(Gesture("swing", 0.0, speed, (math.cos(across), math.sin(across), 0.0), sense), seat)

    def sight(self, seat: Seat, sighted: Sighted | None) -> None:
        """Hold another player's code under the sight, or none."""
        self._change_player(seat, sighted=sighted)

    def doubt(self, seat: Seat, metres: float) -> None:
        self._doubts[seat] = metres
        self._step()

    def leave(self, seat: Seat) -> None:
        self._change_player(seat, left=True, connected=False)

    def gesture(self, name: str | Gesture, seat: Seat = 0) -> None:
        self._step({seat: Move(gestures=(name,))})

    def unplug(self, seat: Seat = 0) -> None:
        self._change_player(seat, connected=False)

    def plug_in(self, seat: Seat = 0) -> None:
        self._change_player(seat, connected=True)

    def lose_tracking(self, seat: Seat = 0) -> None:
        """Neither head nor wand has a known place."""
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
        twin = copy(self)
        twin.match = cast(Match[G], Match.resume(self.match.snapshot(), lambda _: title))
        twin.table, twin._players, twin._doubts = deepcopy(self.table), dict(self._players), dict(self._doubts)
        twin.bodies = deepcopy(self.bodies)
        twin._driver = Driver(twin.match, self._answer)
        return twin

    def _point(self, seat: Seat, at: Seat | Vec3) -> None:
        self.bodies[seat].target = (*self.bodies[at].place, _CHEST_M) if isinstance(at, int) else at
        self.bodies[seat].turn(math.inf)

    def _change_player(self, seat: Seat, **fields: object) -> None:
        self._players[seat] = structs.replace(self._players[seat], **fields)
        self._step()

    def _change_card(self, card: str, **fields: bool) -> None:
        self.table.change(card, **fields)
        self._step()

    def _step(self, moves: dict[Seat, Move] | None = None) -> None:
        self._steps += 1
        time = self._steps / TICK_RATE
        players = dict(self._players)
        for seat, body in enumerate(self.bodies):
            body.move(1 / TICK_RATE)
            if players[seat].head:
                head, wand = body.located(time, self._doubts.get(seat, 0.0))
                players[seat] = structs.replace(players[seat], head=head, wand=wand)
        moved = {seat: move.added_to(players[seat], time) for seat, move in (moves or {}).items()}
        self._driver.advance(time, Inputs(players | moved, self.table.cards_at(time)))
