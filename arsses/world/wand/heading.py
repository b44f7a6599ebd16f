"""The turn about the vertical from a controller's own world to the room, which drifts with its gyro's bias.

A Kalman filter holds the turn, its drift and the player's habit of aiming to one side of where they look. It learns
from aims at a known place, from the hand in the picture, and, when it has nothing better, from that habit.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from arsses.geometry.pose import UP, Quat, turn_about

_DRIFT_RAD_S, _LEFT_OVER_RAD_S = math.radians(0.2), math.radians(0.02)  # before and after the gyro has lain still
_WANDER = np.diag(np.radians([0.05, 0.004, 0.02])) ** 2  # of the turn, the drift and the habit, in a second
_HABIT_RAD, _GLANCE_RAD = 0.1, 0.17  # how habits vary between players, and aims about one player's habit
_ELSEWHERE_RAD = 0.7  # an aim this far from the gaze has nothing to do with it
_AIM_RAD, _GUESS_RAD = math.radians(1), 0.25


class Heading:
    def __init__(self) -> None:
        self._state = np.zeros(3)
        self._covariance = np.diag([_GUESS_RAD, _DRIFT_RAD_S, _HABIT_RAD]) ** 2
        self._time: float | None = None

    @property
    def turn(self) -> Quat:
        return turn_about(UP, self.turn_rad)

    @property
    def turn_rad(self) -> float:
        return float(self._state[0])

    @property
    def doubt_rad(self) -> float:
        return math.sqrt(self._covariance[0, 0])

    def advance(self, time: float, resting: bool) -> None:
        """A gyro at rest shows its own bias, which is then no longer in the drift."""
        step_s, self._time = 0.0 if self._time is None else min(max(time - self._time, 0.0), 1.0), time
        if resting:
            self._set(1, 0.0, _LEFT_OVER_RAD_S)
        step = np.eye(3)
        step[0, 1] = step_s
        self._state, self._covariance = step @ self._state, step @ self._covariance @ step.T + _WANDER * step_s

    def guess(self, by_rad: float) -> None:
        """Turn it, with little faith in the result."""
        self._set(0, self._state[0] + by_rad, _GUESS_RAD)

    def aim(self, by_rad: float) -> None:
        """Turn it exactly. If that is no more than drift could explain, the drift is learnt too."""
        wanted = self._state[0] + by_rad
        if abs(by_rad) < 3 * math.sqrt(self._covariance[0, 0] + _AIM_RAD**2):
            self.correct(by_rad, 2 * _AIM_RAD)
        self._set(0, wanted, _AIM_RAD)

    def correct(self, by_rad: float, doubt_rad: float) -> None:
        self._update((1, 0, 0), by_rad, doubt_rad)

    def glance(self, aside_rad: float) -> None:
        """The wand has come to rest, pointing this far to the left of the gaze."""
        if abs(surprise := self._state[2] - aside_rad) < _ELSEWHERE_RAD:
            self._update((1, 0, -1), min(max(surprise, -2 * _GLANCE_RAD), 2 * _GLANCE_RAD), _GLANCE_RAD)

    def _update(self, measured: ArrayLike, surprise: float, doubt: float) -> None:
        shared = self._covariance @ np.asarray(measured)
        gain = shared / (shared @ np.asarray(measured) + doubt**2)
        self._state, self._covariance = self._state + gain * surprise, self._covariance - np.outer(gain, shared)

    def _set(self, index: int, value: float, doubt: float) -> None:
        self._covariance[index] = self._covariance[:, index] = 0.0
        self._state[index], self._covariance[index, index] = value, doubt**2
