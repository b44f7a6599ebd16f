"""A computer Knight, who turns to the most pressing nucleus and slashes it."""

import math
import random

from arsses.engine.body import apart, bearing
from arsses.engine.bots import Move, Senses
from arsses.geometry.pose import UP, rotate
from arsses.signals.inputs import Gesture
from arsses.titles.specters.content import HALT, MEND, STRIKE_M
from arsses.view.hud import Meter
from arsses.view.view import View


class Squire:
    def __init__(self, seed: int, skill: float) -> None:
        self._random, self._skill = random.Random(seed), skill

    def act(self, senses: Senses) -> Move:
        if senses.phase == "gather":
            return Move(taps=frozenset({"trigger"} if senses.time > 1 else ()), seconds=0.5)
        nodes = {node.id: node for node in senses.view.nodes}
        nuclei = [node for node in nodes.values() if node.model == "nucleus"]
        if not nuclei:
            return Move(seconds=0.3)
        target = min(nuclei, key=lambda node: apart(senses.eye, node.pose.position) + node.tint[1])  # redder is sooner
        place, angle = target.pose.position, bearing(senses.eye, target.pose.position)
        taps, seconds = self._spell(senses.view, len(nuclei)), 0.75 - 0.5 * self._skill
        if abs(math.remainder(angle - senses.yaw, math.tau)) > 0.25 or apart(senses.eye, place) > STRIKE_M + 0.1:
            return Move(taps, aim=place, seconds=seconds)
        guard = nodes.get(target.id.replace("nucleus", "guard"))
        upright = bool(guard and rotate(guard.pose.rotation, UP)[2] > 0.5)
        if self._random.random() > 0.55 + 0.45 * self._skill:
            return Move(taps, aim=place, seconds=seconds)  # a moment's dither
        direction = (0.0, 0.0, -1.0) if upright else (-math.sin(angle), math.cos(angle), 0.0)
        return Move(taps, (Gesture("swing", 0.0, 6.0, direction),), aim=place, seconds=seconds + 0.2)

    def _spell(self, view: View, foes: int) -> frozenset[str]:
        meters = [row for panel in view.hud if panel.corner == "top-left" for row in panel.rows]
        hp, mp = (100 * row.value for row in meters if isinstance(row, Meter))
        spell = MEND if hp < 50 else HALT if foes >= 3 else None
        return frozenset(spell.keys[:1] if spell and mp >= spell.cost else ())
