"""A hand keeps its shape round a controller, so the turn that lays that shape over the picture measures the drift."""

import math

import numpy as np

from arsses.geometry.pose import UP, Pose, Quat
from arsses.world.wand.sight import Sighting, moved

_STEADY = [0, 1, 2, 5, 6, 9, 10, 11, 13, 14, 15, 17, 18, 19]  # joints that the buttons and the trigger do not move
_LEARNING = 30  # sightings
_DEPTH_TRUST = 0.05  # against a direction's
_JOINT_M = 0.03  # a joint's error, swollen because neighbouring joints and looks err together
_MISFIT_M = 0.006
_REGRIPPED = 60  # misfits in a row


class GripShape:
    """It is learnt from the first sightings, so make a new one whenever the heading has just been set."""

    def __init__(self) -> None:
        self._shape = np.zeros((len(_STEADY), 3))  # in the wand's frame
        self._learnt = self._misfits = 0

    def see(self, sighting: Sighting, rotation: Quat) -> tuple[float, float] | None:
        """How far the wand, turned by `rotation` when the hand was seen, must turn left; and the doubt. In radians."""
        world_from_wand = Pose(rotation=rotation)
        seen = sighting.joints[_STEADY] - sighting.joints[_STEADY].mean(axis=0)
        if self._learnt < _LEARNING:
            self._learnt += 1
            self._shape += (moved(seen, world_from_wand.inverse()) - self._shape) / self._learnt
            return None
        ray = np.subtract(sighting.palm, sighting.eye)
        weigh = np.eye(3) - (1 - _DEPTH_TRUST) * np.outer(ray, ray) / (ray @ ray)
        expected = moved(self._shape, world_from_wand)
        turning, gap = (np.cross(UP, expected) @ weigh).ravel(), ((seen - expected) @ weigh).ravel()
        causes = np.column_stack([turning, (expected @ weigh).ravel()])  # a turn, and a misjudged distance
        fit = np.linalg.lstsq(causes, gap)[0]
        fits = np.linalg.norm(gap - causes @ fit) < _MISFIT_M * math.sqrt(len(seen))
        self._misfits = 0 if fits else self._misfits + 1
        if self._misfits > _REGRIPPED:
            self._learnt = self._misfits = 0
        return (float(fit[0]), _JOINT_M / max(float(np.linalg.norm(turning)), 1e-6)) if fits else None
