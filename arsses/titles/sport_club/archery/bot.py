"""An archer who reads the streamer and leads the target."""

import math

from arsses.engine.body import along, apart, bearing
from arsses.engine.bots import Move, Senses
from arsses.titles.sport_club.amateur import TRIGGER, Amateur
from arsses.titles.sport_club.archery.range import FULL_DRAW_M_S, End, wobble_m
from arsses.titles.sport_club.archery.scene import SIGHT, TARGET, WIND, WIND_SOCK_S
from arsses.titles.sport_club.strokes import scatter
from arsses.view.scene import Line, Node

_AIM_S = 0.25
_BOW_BELOW_EYE_M = 0.16  # the sight is taken from the eye, and a body points from its hand


class ArcheryBot(Amateur):
    drawn = False

    def play(self, senses: Senses, nodes: dict[str, Node], lines: dict[str, Line]) -> list[Move]:
        target = nodes[TARGET]
        if not self.drawn:
            self.look(target.pose.position)
            self.drawn = SIGHT in lines
            return [Move(holds=TRIGGER, seconds=1.0)] if self.drawn else self.wait_for_turn(senses)
        self.drawn = False
        (pole_x, pole_y, _), (tip_x, tip_y, _) = lines[WIND].points
        rightwards = bearing(senses.place, (pole_x, pole_y)) - math.pi / 2
        wind = ((tip_x - pole_x) * math.cos(rightwards) + (tip_y - pole_y) * math.sin(rightwards)) / WIND_SOCK_S
        distance = apart(senses.place, target.pose.position)
        right, up = (
            allowed + wobble_m(distance) * scatter(self.random, self.skill)
            for allowed in End(distance, wind).allowance()
        )
        lead = _AIM_S + distance / FULL_DRAW_M_S
        x, y, z = (place + speed * lead for place, speed in zip(target.pose.position, target.velocity, strict=True))
        self.look((*along((x, y), rightwards, right), z + up - _BOW_BELOW_EYE_M))
        return [Move(holds=TRIGGER, seconds=_AIM_S), Move(seconds=1.0)]
