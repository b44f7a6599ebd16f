"""A computer runner, who does what the screen says and now and then mistimes it."""

import math
import random
from itertools import pairwise

from arsses.engine.body import EYE_M, along, apart, bearing
from arsses.engine.bots import Move, Senses
from arsses.engine.party.hud import GREEN
from arsses.titles.jump_zone.obstacles import AIR_S, APPROACH_M, KINDS, PACE_M_S
from arsses.view.hud import Text

_DUCKED_M, _GAZE_M = 1.15, 0.7


class Athlete:
    def __init__(self, seed: int, skill: float) -> None:
        self._random, self._skill = random.Random(seed), skill
        self._planned: list[Move] = []

    def act(self, senses: Senses) -> Move:
        if any(cue.rumble == "hurt" for cue in senses.cues):
            self._planned = []
        self._planned = self._planned or self._plan(senses)
        return self._planned.pop(0)

    def _plan(self, senses: Senses) -> list[Move]:
        if senses.phase == "duck":
            return [Move(height=_DUCKED_M, seconds=0.6), Move(seconds=0.6)]
        if senses.phase == "leap":
            return [Move(gestures=("jump",), seconds=AIR_S + 0.1)]
        view = senses.view
        nodes = {node.id: node for node in view.nodes}
        way = next((line for line in view.lines if line.id == "way"), None)
        if way is None:
            mark = nodes["mark"].pose.position if "mark" in nodes else None
            gaze = mark and (*along(senses.place, bearing(senses.place, mark), 2 * _GAZE_M), 0.0)
            return [Move(go=mark and mark[:2], aim=gaze, seconds=0.2)]
        ahead = (*along(way.points[-1], bearing(way.points[0], way.points[-1]), _GAZE_M), 0.3)
        if abs(math.remainder(bearing(senses.place, ahead) - senses.yaw, math.tau)) > 0.3:
            return [Move(aim=ahead, seconds=0.1)]
        if apart(senses.place, way.points[0]) > 0.03:
            return [Move(go=way.points[0][:2], aim=ahead, seconds=0.15)]
        words = (row.text for panel in view.hud for row in panel.rows if isinstance(row, Text))
        technique = next(KINDS[word].technique for word in words if word in KINDS)
        if way.colour != GREEN:
            return [Move(gestures=("step",) * (technique == "march"), aim=ahead, seconds=0.25)]
        sure = self._random.random() > 0.06 * (1 - self._skill)
        end = way.points[-1][:2]
        settle = Move(go=end, pace=PACE_M_S, aim=ahead, seconds=0.3)  # until a camera has seen it arrive
        if technique in ("jump", "lift") and sure:
            run_up = APPROACH_M / PACE_M_S + 0.12 - AIR_S / 2
            return [
                Move(go=end, pace=PACE_M_S, aim=ahead, seconds=run_up),
                Move(gestures=("jump",), go=end, pace=PACE_M_S, aim=ahead, seconds=0.75),
                settle,
            ]
        height = _DUCKED_M if technique == "duck" and sure else EYE_M
        strides = (
            Move(go=to[:2], pace=PACE_M_S, aim=ahead, height=height, seconds=apart(at, to) / PACE_M_S + 0.08)
            for at, to in pairwise(way.points)
        )
        return [*strides, settle]
