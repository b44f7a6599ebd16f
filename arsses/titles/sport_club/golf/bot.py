"""A golfer who trusts the caddie's line and the mark on the power bar."""

from arsses.engine.body import along, apart, bearing
from arsses.engine.bots import Move, Senses
from arsses.geometry.pose import Vec3
from arsses.titles.sport_club.amateur import Amateur
from arsses.titles.sport_club.golf.scene import BAR
from arsses.titles.sport_club.stage import AIM
from arsses.titles.sport_club.strokes import Stroke, speed_for
from arsses.view.hud import Drawing
from arsses.view.scene import Line, Node


class GolfBot(Amateur):
    _walked_to: Vec3 | None = None

    def play(self, senses: Senses, nodes: dict[str, Node], lines: dict[str, Line]) -> list[Move]:
        if AIM not in lines:
            return self.wait_for_turn(senses)
        ball, mark = lines[AIM].points
        self.heading = bearing(ball, mark)
        self.look((*along(ball, self.heading, min(0.4 * apart(ball, mark), 1.0)), 0.0))
        if senses.mode == "room" and ball != self._walked_to:
            self._walked_to, behind = ball, along(ball, self.heading, -1.5)
            return [Move(go=behind, pace=2.0, seconds=apart(senses.place, behind) / 2 + 0.5)]
        bar = next(row for panel in senses.view.hud for row in panel.rows if isinstance(row, Drawing))
        return self.deliver(senses, Stroke(speed=speed_for(bar.marks[-1].x / BAR + 0.5)))
