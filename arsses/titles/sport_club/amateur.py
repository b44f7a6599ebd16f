"""What the sports' bots share. Each reads its view and swings, with errors that shrink as its skill grows."""

import random

from msgspec.structs import replace

from arsses.engine.body import along, bearing
from arsses.engine.bots import Move, Senses
from arsses.geometry.pose import Vec3
from arsses.titles.sport_club.stage import STAND, TIMING
from arsses.titles.sport_club.strokes import Stroke, forward_for, fumbled
from arsses.view.scene import Line, Node

TRIGGER = frozenset({"trigger"})


class Amateur:
    def __init__(self, seat: int, seed: int, skill: float) -> None:
        self.random, self.skill = random.Random(seed * 8 + seat).random, skill
        self.heading = 0.0
        self._gaze: Vec3 | None = None
        self._plan: list[Move] = []
        self._met = -1.0

    def play(self, senses: Senses, nodes: dict[str, Node], lines: dict[str, Line]) -> list[Move]:
        """The next few moves, or none to wait."""
        raise NotImplementedError

    def act(self, senses: Senses) -> Move:
        if not self._plan:
            nodes, lines = {node.id: node for node in senses.view.nodes}, {line.id: line for line in senses.view.lines}
            moves = self._gather(senses, nodes) if senses.phase == "gather" else self.play(senses, nodes, lines)
            self._plan = moves or [Move(seconds=0.3)]
        move = self._plan.pop(0)
        return replace(move, aim=move.aim or self._gaze)

    def wait_for_turn(self, senses: Senses) -> list[Move]:
        return [Move(taps=TRIGGER if senses.phase == "handover" else frozenset(), seconds=0.5)]

    def look(self, at: Vec3) -> None:
        self._gaze = at

    def face(self, senses: Senses, towards: Vec3, height: float) -> None:
        """Play in that direction, looking at something of this height 4 m away."""
        self.heading = bearing(senses.place, towards)
        self.look((*along(senses.place, self.heading, 4.0), height))

    def fresh_ring(self, nodes: dict[str, Node]) -> Node | None:
        """The timing ring, the first time that it is seen."""
        ring = nodes.get(TIMING)
        if ring is None or ring.clip_start == self._met:
            return None
        self._met = ring.clip_start
        return ring

    def meet(self, senses: Senses, meant: Stroke) -> list[Move]:
        made = fumbled(meant, self.random, self.skill)
        wait = Move(seconds=max(made.time - senses.time - 0.02, 0.0))
        return [wait, Move(gestures=(made.gesture(self.heading),), seconds=0.3)]

    def deliver(self, senses: Senses, meant: Stroke) -> list[Move]:
        forward = forward_for(bearing(senses.place, self._gaze), self.heading) if self._gaze else self.heading
        swing = fumbled(meant, self.random, self.skill).gesture(forward)
        return [Move(seconds=0.6), Move(holds=TRIGGER), Move(gestures=(swing,), seconds=0.5)]

    def _gather(self, senses: Senses, nodes: dict[str, Node]) -> list[Move]:
        if STAND in nodes and senses.time < 2:  # a stand-in behind a real camera never arrives
            return [Move(go=nodes[STAND].pose.position[:2])]
        return [Move(taps=TRIGGER)] if senses.time > 1 else []
