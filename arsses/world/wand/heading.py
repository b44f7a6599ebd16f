"""The turn about the vertical from a controller's own world to the room, which drifts with its gyro.

A hand keeps its shape round a controller. That shape is learnt just after the heading is set; from then on, the turn
that lays it over the hand in the picture measures the drift.
"""

import math

import numpy as np

from arsses.geometry.pose import UP, Floats, Pose, Quat, compose, turn_about
from arsses.world.wand.sight import Sighting, moved

_STEADY = [0, 1, 2, 5, 6, 9, 10, 11, 13, 14, 15, 17, 18, 19]  # joints that the buttons and the trigger do not move
_LEARNING, _LEAST_LEARNT = 150, 15  # sightings
_DEPTH_TRUST = 0.05  # against a direction's
_JOINT_M = 0.03  # a joint's error, swollen because neighbouring joints and looks err together
_RATE_RAD_S = math.radians(0.1)  # the drift to be expected
_WANDER = np.diag([math.radians(0.04), math.radians(0.003)]) ** 2  # of the angle and its rate, in a second
_MISFIT_M = 0.02


class Heading:
    def __init__(self) -> None:
        self._state = np.zeros(2)  # radians, and their rate
        self._covariance = np.diag([0.0, _RATE_RAD_S**2])
        self._time: float | None = None
        self._shape, self._learnt, self._misfits = np.zeros((len(_STEADY), 3)), 0, 0

    @property
    def turn(self) -> Quat:
        return turn_about(UP, float(self._state[0]))

    def recentre(self, by_rad: float) -> None:
        self._state[0] += by_rad
        self._covariance = np.diag([0.0, self._covariance[1, 1]])
        self._learnt = 0

    def advance(self, time: float) -> None:
        step_s, self._time = 0.0 if self._time is None else min(max(time - self._time, 0.0), 1.0), time
        step = np.array([[1.0, step_s], [0.0, 1.0]])
        self._state, self._covariance = step @ self._state, step @ self._covariance @ step.T + _WANDER * step_s

    def see(self, sighting: Sighting, rotation: Quat) -> None:
        """`rotation` is the controller's, in its own world, when the hand was seen."""
        room_from_wand = Pose(rotation=compose(self.turn, rotation))
        seen = sighting.joints[_STEADY] - sighting.joints[_STEADY].mean(axis=0)
        if self._learnt >= _LEAST_LEARNT:
            ray = np.subtract(sighting.palm, sighting.eye)
            fits = self._correct(seen, moved(self._shape, room_from_wand), ray / np.linalg.norm(ray))
            self._misfits = 0 if fits else self._misfits + 1
            if self._misfits > _LEAST_LEARNT:  # the grip has changed
                self._learnt = self._misfits = 0
            if not fits:
                return
        if self._learnt < _LEARNING:
            self._learnt += 1
            self._shape += (moved(seen, room_from_wand.inverse()) - self._shape) / self._learnt

    def _correct(self, seen: Floats, expected: Floats, ray: Floats) -> bool:
        weigh = np.eye(3) - (1 - _DEPTH_TRUST) * np.outer(ray, ray)
        seen, expected, turning = seen @ weigh, expected @ weigh, np.cross(UP, expected) @ weigh
        causes = np.column_stack([turning.ravel(), expected.ravel()])  # a turn, and a misjudged distance
        fit = np.linalg.lstsq(causes, (seen - expected).ravel())[0]
        if np.linalg.norm((seen - expected).ravel() - causes @ fit) > _MISFIT_M * math.sqrt(len(seen)):
            return False
        gain = self._covariance[0] / (self._covariance[0, 0] + _JOINT_M**2 / max(np.sum(turning**2), 1e-9))
        self._state += gain * min(max(fit[0], -0.2), 0.2)
        self._covariance = self._covariance - np.outer(gain, self._covariance[0])
        return True
