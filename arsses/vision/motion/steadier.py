"""Hide the map's corrections. The camera's own motion passes straight through, so this adds no lag."""

import numpy as np

from arsses.geometry.pose import Floats
from arsses.vision.small import difference, inverse, length, nudged

RESTING_SPEED = 0.012  # metres a second at which a correction seeps in when nothing else moves
SETTLING_SECONDS = 0.15


class Steadier:
    def __init__(self) -> None:
        self.shown_from_world = np.eye(4)

    def absorb(self, new_from_old: Floats) -> None:
        self.shown_from_world = self.shown_from_world @ inverse(new_from_old)

    def ease(self, pose: Floats, motion: Floats, seconds: float) -> None:
        """Let some of what was absorbed show: more when the camera's own movement will mask it."""
        owed = difference(pose, self.shown_from_world @ pose)
        size = length(owed[:3]) + length(owed[3:]) + 1e-12
        allowed = (RESTING_SPEED + 0.5 * (length(motion[:3]) + length(motion[3:6])) + 4 * max(size - 0.03, 0)) * seconds
        share = min(1 - np.exp(-seconds / SETTLING_SECONDS), allowed / size)
        self.shown_from_world = nudged(pose, owed * (1 - share)) @ inverse(pose)
