"""The computer's players in a match, whether they fill every seat or only the empty ones."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec import structs

from arsses.engine.body import Body, starting_bodies
from arsses.engine.bots import Act, Actor, Move, Senses
from arsses.engine.deeds import Hands
from arsses.engine.match import Match
from arsses.engine.table import seated_head
from arsses.room.room import Point
from arsses.signals.inputs import Located, PlayerInput, Seat

_LONGEST_FRAME_S = 0.25
_LONGEST_AIM_S = 0.6  # a half turn takes less


@dataclass
class _Member:
    actor: Actor
    body: Body | None  # none at a table
    move: Move
    due: float = 0.0  # when it next decides
    pulling: bool = False  # waiting for the wand to come round


class Crowd:
    """Call `play` once a frame, and give the driver its answer among the real players' input."""

    def __init__(
        self,
        match: Match[Any],
        seats: Iterable[Seat],
        seed: int = 0,
        skill: float = 0.5,
        watched: Callable[[Point], bool] | None = None,
    ) -> None:
        """If only some places are `watched` by cameras, the rules are not told where bots are elsewhere."""
        self._match, self._watched = match, watched
        self._truth: dict[Seat, PlayerInput] = {}  # as the bots' own eyes would have it
        setup, count = match.state.setup, len(match.state.seats)
        bodies = starting_bodies(setup.room, setup.base, count) if "room" in match.game.needs else []
        self._members = {
            seat: _Member(match.game.actor(seat, seed, skill), bodies[seat] if bodies else None, Move())
            for seat in seats
        }
        self._heads = {seat: seated_head(seat) for seat in self._members}
        for seat, member in self._members.items():
            before = match.state.inputs.players.get(seat)
            if member.body and before and before.head:  # a resumed match, or a seat taken over
                member.body.place = before.head.pose.position[:2]
        self.bodies = {seat: member.body for seat, member in self._members.items() if member.body}
        self._hands = Hands(self.bodies, watched or (lambda _: True))
        self._time: float | None = None
        self.acts: list[Act] = []  # of the latest frame, for a host that can carry them out

    def play(self, time: float) -> dict[Seat, PlayerInput]:
        """The members' input at `time`, on the clock that the driver is given."""
        seconds = 0.0 if self._time is None else min(max(time - self._time, 0.0), _LONGEST_FRAME_S)
        self._time, self.acts = time, []
        players = {seat: self._play(seat, member, time, seconds) for seat, member in self._members.items()}
        if self._watched:
            self._truth = dict(players)
            for seat, player in self._truth.items():
                if player.head and not self._watched(player.head.pose.position[:2]):
                    players[seat] = structs.replace(player, head=None, wand=None)
        return players

    def _play(self, seat: Seat, member: _Member, time: float, seconds: float) -> PlayerInput:
        body, match = member.body, self._match
        if body is None:
            return self._decide(seat, member).added_to(PlayerInput(head=Located(self._heads[seat], time)), time)
        overdue = match.time - member.due
        decides = not match.paused and overdue >= (_LONGEST_AIM_S if member.pulling else -1e-6)
        decides = decides and not self._hands.is_stopped(seat, match.time)
        if decides:
            move = self._decide(seat, member)
            self._hands.do(seat, move.deeds, match.time)
            body.head_for(move.go, match.room, move.pace)
            body.target, body.height, member.pulling = move.aim, move.height, move.shoot
        if not match.paused:
            body.move(seconds)
        taps = self._hands.taps_on(seat)
        if member.pulling and body.on_target:
            member.pulling, taps = False, taps | {"trigger"}
            if body.target:
                self._hands.call_shot(seat, body.target, match.game.confirm.name)
        head, wand = body.located(time)
        player = PlayerInput(head, wand, member.move.holds, member.move.stick, taps=taps, virtual=True)
        return member.move.added_to(player, time) if decides else player

    def _decide(self, seat: Seat, member: _Member) -> Move:
        match, body = self._match, member.body
        state = match.state
        eye, yaw = (body.eye, body.yaw) if body else (self._heads[seat].position, math.nan)
        inputs = (
            structs.replace(state.inputs, players=state.inputs.players | self._truth) if self._truth else state.inputs
        )
        senses = Senses(
            seat, state.time, state.mode, state.phase, state.setup, match.room, eye, yaw, match.overheard(seat),
            partial(match.peek, seat), inputs, self._hands,
        )  # fmt: skip
        member.move = member.actor.act(senses)
        member.due = state.time + member.move.seconds
        self.acts += member.move.acts
        return member.move
