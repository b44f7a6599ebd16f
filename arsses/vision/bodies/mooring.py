"""Where a fixed camera stands: settled from a tracker's poses, and moved only when the camera is."""

import math
from collections import deque

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose

_STEADY_S = 1.0  # for which the tracker must agree with itself
_CHECK_EVERY_S, _CHECK_S = 8.0, 0.4
_SAME_M, _SAME_RAD = 0.05, math.radians(0.4)


class Mooring:
    def __init__(self) -> None:
        self.berth: tuple[Camera, Pose] | None = None
        self._poses: deque[tuple[float, Pose]] = deque(maxlen=200)  # that agree with each other
        self._checked = -math.inf

    def wants_tracking(self, time: float, suspicious: bool) -> bool:
        """Once it has settled, a few frames now and then are enough to notice a bump."""
        return suspicious or time - self._checked > _CHECK_EVERY_S

    def see(self, time: float, camera: Camera, pose: Pose | None) -> bool:
        """Whether the berth has just changed."""
        if pose is None or (self._poses and not _same(self._poses[0][1], pose)):
            self._poses.clear()
        if pose is None:
            return False
        self._poses.append((time, pose))
        steady_s = time - self._poses[0][0]
        if self.berth and _same(self.berth[1], pose, 2) and self.berth[0].width == camera.width:
            if steady_s >= _CHECK_S:
                self._checked = time
                self._poses.clear()
            return False
        self._checked = -math.inf
        if steady_s >= _STEADY_S:
            self.berth = camera, pose
        return steady_s >= _STEADY_S


def _same(one: Pose, other: Pose, slack: float = 1.0) -> bool:
    return math.dist(one.position, other.position) < slack * _SAME_M and one.angle_to(other) < slack * _SAME_RAD
