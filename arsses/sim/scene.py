"""A room with paper and people in it, and what hands do to the paper."""

import math
from dataclasses import dataclass, field

import numpy as np

from arsses.geometry.pose import Floats, Pose, Vec3, turn_about
from arsses.sim.figures import REACH_S, Arm, Figure
from arsses.sim.furniture import TABLE_HALF, TABLE_HEIGHT
from arsses.sim.glide import ease
from arsses.sim.rooms import Room
from arsses.sim.sheets import Sheet

TURN_OVER_S = 0.45
SHOULDER = np.array([0.2, -TABLE_HALF[1] - 0.27, 0.93])  # of the player who sits at the table


def on_table(x: float, y: float, twist: float = 0.0) -> Pose:
    """The place of a sheet lying face up, from the table's centre. The player sits towards -y."""
    return Pose((x, y, TABLE_HEIGHT + 0.0005), turn_about((0, 0, 1), twist))


@dataclass
class Scene:
    room: Room
    sheets: list[Sheet] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)

    def flip(self, sheet: Sheet, time: float) -> None:
        """A hand sets out at `time`, lifts the sheet and lays it down turned over 0.7 s later."""
        start = time + REACH_S
        sheet.turn_over(start, TURN_OVER_S)
        arm = self.hold(sheet, time, TURN_OVER_S)
        arm.roll = lambda now: 0.7 * math.sin(math.pi * ease((now - start) / TURN_OVER_S))

    def drag(self, sheet: Sheet, time: float, by: Vec3, seconds: float = 0.6) -> None:
        sheet.move(time + REACH_S, by, seconds)
        self.hold(sheet, time, seconds)

    def hold(self, sheet: Sheet, time: float, seconds: float) -> Arm:
        """Pinch the sheet by its near edge, wherever it goes."""
        edge = np.array([[0.0, -sheet.front.size[1] / 2]])
        return self._reach(Arm(SHOULDER, lambda now: sheet.surface(edge, now)[0], time, time + seconds, pinching=True))

    def cover(self, sheet: Sheet, time: float, seconds: float = 1.5) -> None:
        """Lay a flat hand on the sheet."""
        self._reach(Arm(SHOULDER, lambda now: np.array(sheet.pose(now).position), time, time + seconds))

    def sweep(self, time: float, seconds: float = 2.5) -> None:
        """Pass an arm across the table and back, a little above it."""

        def hand(now: float) -> Floats:
            across = math.cos(2 * math.pi * min(max((now - time - REACH_S) / seconds, 0), 1))
            return np.array([0.28 * across, -0.03, TABLE_HEIGHT + 0.06])

        self._reach(Arm(SHOULDER, hand, time, time + seconds))

    def _reach(self, arm: Arm) -> Arm:
        """Delay an arm's work by the time it takes to get there."""
        arm.start += REACH_S
        arm.end += REACH_S
        self.figures.append(arm)
        return arm
