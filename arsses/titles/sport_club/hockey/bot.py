"""A hockey player who chases the puck and shoots away from the goalkeeper, or keeps goal."""

import math

from arsses.engine.body import along, apart, bearing
from arsses.engine.bots import Move, Senses
from arsses.titles.sport_club.amateur import Amateur
from arsses.titles.sport_club.stage import GOLD
from arsses.titles.sport_club.strokes import Stroke, fumbled, scatter
from arsses.view.scene import Line, Node


class HockeyBot(Amateur):
    def play(self, senses: Senses, nodes: dict[str, Node], lines: dict[str, Line]) -> list[Move]:
        puck, blade, own, theirs = (nodes[name].pose.position for name in ("puck", "blade", "goal:own", "goal:theirs"))
        seconds, up_ice = 0.5 - 0.35 * self.skill, bearing(own, theirs)
        x, y = (
            puck[axis] + 0.2 * nodes["puck"].velocity[axis] + 0.2 * scatter(self.random, self.skill) for axis in (0, 1)
        )
        if not any(label.id == "target" for label in senses.view.labels):
            lunge = (Stroke().gesture(up_ice),) if apart(puck, blade) < 1.2 and self.random() < self.skill else ()
            return [Move(gestures=lunge, go=along(own, up_ice, -0.2), aim=(x, y, 0.0), seconds=seconds)]
        holding, forward = nodes["blade"].tint == GOLD, bearing(blade, theirs)
        if holding:
            x, y = along(theirs, up_ice, -1.0)
        swings = apart(blade, theirs) < 1.9 if holding else apart(blade, puck) < 0.45 - 0.12 * self.skill
        keeper = next(node.pose.position for name, node in nodes.items() if name.startswith("keeper:True"))
        meant = Stroke(speed=4 + 5 * self.skill, across=math.copysign(0.4, math.sin(bearing(blade, keeper) - forward)))
        gestures = (fumbled(meant, self.random, self.skill).gesture(forward),) if swings else ()
        return [Move(gestures=gestures, go=along((x, y), up_ice, -1.6), pace=2.0, aim=(x, y, 0.0), seconds=seconds)]
