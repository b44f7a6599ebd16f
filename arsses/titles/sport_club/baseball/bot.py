"""A ballplayer who takes whichever position the view shows."""

import math

from arsses.engine.body import apart
from arsses.engine.bots import Move, Senses
from arsses.room.room import Point
from arsses.titles.sport_club.amateur import TRIGGER, Amateur
from arsses.titles.sport_club.baseball.park import ZONE_HALF_M, meant_pitch
from arsses.titles.sport_club.baseball.scene import MITT, NEXT_BASE, ZONE
from arsses.titles.sport_club.stage import AIM
from arsses.titles.sport_club.strokes import Stroke, scatter
from arsses.view.scene import Line, Node


class BaseballBot(Amateur):
    home: Point | None = None

    def play(self, senses: Senses, nodes: dict[str, Node], lines: dict[str, Line]) -> list[Move]:
        self.home = self.home or senses.place
        if NEXT_BASE in nodes:
            x, y, _ = nodes[NEXT_BASE].pose.position
            return [Move(go=(x, y), pace=0.6 + 1.6 * self.skill, aim=(x, y, 0.9))]
        if apart(senses.place, self.home) > 0.05 and senses.phase != "delivered":
            return [Move(go=self.home, pace=2.0)]
        self.face(senses, nodes["park"].pose.position, 0.95)
        if AIM in lines:
            return self.deliver(senses, meant_pitch(self.random(), self.skill))
        if (ring := self.fresh_ring(nodes)) is None:
            return [Move(seconds=0.25)]
        if "held" in nodes and nodes["held"].model == MITT:
            wait = ring.clip_start + 0.14 * scatter(self.random, self.skill) - senses.time
            return [Move(seconds=max(wait, 0.0)), Move(taps=TRIGGER)]
        low, _, high = lines[ZONE].points[:3]
        off = math.dist(ring.pose.position, [(a + b) / 2 for a, b in zip(low, high, strict=True)])
        if off + 0.15 * scatter(self.random, self.skill) > 1.1 * ZONE_HALF_M:
            return []
        return self.meet(senses, Stroke(ring.clip_start, 6 + 3 * self.skill))
