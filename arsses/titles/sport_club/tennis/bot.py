"""A tennis player who swings as the ring closes."""

from arsses.engine.bots import Move, Senses
from arsses.titles.sport_club.amateur import TRIGGER, Amateur
from arsses.titles.sport_club.strokes import Stroke
from arsses.titles.sport_club.tennis.shots import meant_drive
from arsses.view.scene import Line, Node


class TennisBot(Amateur):
    def play(self, senses: Senses, nodes: dict[str, Node], lines: dict[str, Line]) -> list[Move]:
        self.face(senses, nodes["court"].pose.position, 0.85)
        ring = self.fresh_ring(nodes)
        if ring is None:
            return [Move(taps=TRIGGER, seconds=0.3)] if senses.phase == "serve" else []
        if senses.phase == "toss":
            return self.meet(senses, Stroke(ring.clip_start, 5 + 3 * self.skill))
        wing = (
            1 if any(getattr(row, "text", "") == "Forehand" for panel in senses.view.hud for row in panel.rows) else -1
        )
        return self.meet(senses, meant_drive(ring.clip_start, wing, self.random(), self.skill))
