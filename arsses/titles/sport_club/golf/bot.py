"""A golfer who trusts the caddie's line and the mark on the power bar."""

from arsses.engine.body import bearing
from arsses.engine.bots import Move, Senses
from arsses.titles.sport_club.amateur import Amateur
from arsses.titles.sport_club.golf.scene import BAR
from arsses.titles.sport_club.stage import AIM
from arsses.titles.sport_club.strokes import Stroke, speed_for
from arsses.view.hud import Drawing
from arsses.view.scene import Line, Node


class GolfBot(Amateur):
    def play(self, senses: Senses, nodes: dict[str, Node], lines: dict[str, Line]) -> list[Move]:
        if AIM not in lines:
            return self.wait_for_turn(senses)
        ball, mark = lines[AIM].points
        self.heading = bearing(ball, mark)
        self.look((0.6 * ball[0] + 0.4 * mark[0], 0.6 * ball[1] + 0.4 * mark[1], 0.0))
        bar = next(row for panel in senses.view.hud for row in panel.rows if isinstance(row, Drawing))
        return self.deliver(senses, Stroke(speed=speed_for(bar.marks[-1].x / BAR + 0.5)))
