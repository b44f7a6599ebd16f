"""Where something was, and where it will be by the time a picture of it is seen."""

import math
from collections import deque
from itertools import pairwise

from arsses.geometry.pose import ORIGIN, Pose, Vec3, turn_about

FURTHEST_S = 0.1  # a longer guess overshoots whenever the head turns back
STALE_S = 0.35
_BASELINE_S = 0.025  # over less, jitter passes for speed
_KEPT = 64


class PoseHistory:
    def __init__(self) -> None:
        self._poses: deque[tuple[float, Pose]] = deque(maxlen=_KEPT)
        self._gyro: Vec3 | None = None

    def add(self, time: float, pose: Pose | None, gyro: Vec3 | None = None) -> None:
        """A measurement, or None when lost. `gyro` is the rate of turn then, in rad/s about the thing's own axes."""
        if pose is None or (self._poses and not 0 < time - self._poses[-1][0] <= STALE_S):
            self._poses.clear()  # no speed is read across a gap
        if pose is not None:
            self._poses.append((time, pose))
        self._gyro = gyro

    def at(self, time: float) -> Pose | None:
        """Interpolated, or predicted a little way on. None when lost, stale, or earlier than all that is kept."""
        if not self._poses or not self._poses[0][0] <= time <= self._poses[-1][0] + STALE_S:
            return None
        if time >= self._poses[-1][0]:
            return self._predicted(min(time - self._poses[-1][0], FURTHEST_S))
        (start, before), (end, after) = next(pair for pair in pairwise(self._poses) if time < pair[1][0])
        return before.towards(after, (time - start) / (end - start))

    def _predicted(self, ahead_s: float) -> Pose:
        now, latest = self._poses[-1]
        earlier = next((entry for entry in reversed(self._poses) if now - entry[0] >= _BASELINE_S), None)
        carried = earlier[1].towards(latest, 1 + ahead_s / (now - earlier[0])) if earlier else latest
        if self._gyro is None:
            return carried
        rate = math.hypot(*self._gyro)
        turned = latest @ Pose(ORIGIN, turn_about(self._gyro, rate * ahead_s)) if rate else latest
        return Pose(carried.position, turned.rotation)
