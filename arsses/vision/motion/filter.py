"""A Kalman filter on the camera's motion. It predicts each frame, with the IMU if there is one.

The solver does the update, on the first twelve states; the rest follow through their covariance.
"""

import math

import numpy as np

from arsses.geometry.pose import Floats
from arsses.vision.motion.inertial import Inertial, Integral
from arsses.vision.motion.solver import Belief, Solution, motion_of
from arsses.vision.small import length, nudged, skew

TURN, PLACE, SPIN, VELOCITY, GYRO_BIAS, ACCEL_BIAS, GRAVITY = (slice(i, i + 3) for i in range(0, 21, 3))
DELAY, STATES = 21, 22
G = 9.81
_EYE = np.eye(3)


class MotionFilter:
    def __init__(self) -> None:
        self.inertial = Inertial()
        self.time = 0.0
        self.pose = np.eye(4)
        self.metric = True  # whether the map's unit is the metre, so that the accelerometer can be used
        self.gyro_turn: Floats | None = None  # the last prediction's turn as a pose, if the gyro gave it
        self._state = np.zeros(STATES)  # the turn and place stay zero: they live in `pose`
        self._spin_change = np.zeros(3)
        self._gravity_known = False
        self._covariance = np.diag(np.array([*[1.0] * 12, *[0.02] * 3, *[0.15] * 3, *[1.0] * 3, 0.03]) ** 2)

    @property
    def rates(self) -> Floats:
        return np.concatenate([self._state[6:12], self._spin_change])

    @property
    def motion(self) -> Floats:
        return motion_of(self.pose, self.rates)

    @property
    def delay(self) -> float:
        """What to add to a frame's time to get the IMU's."""
        return float(self._state[DELAY])

    @property
    def gravity(self) -> Floats | None:
        return self._state[GRAVITY] if self._gravity_known else None

    def doubt(self, states: slice) -> float:
        return math.sqrt(max(self._covariance[states, states].trace(), 0))

    def spin_at(self, time: float) -> Floats | None:
        integral = self._integral(time, time)
        return None if integral is None else integral.last[:3]

    def restart(self, time: float, found: Solution) -> None:
        """Begin again from a pose found afresh, keeping what is known of the IMU."""
        self.time, self.pose, self.gyro_turn = time, found.pose, None
        self._state[SPIN], self._state[VELOCITY] = found.motion[:3], found.pose[:3, :3] @ found.motion[3:6]
        self._spin_change, self._gravity_known = np.zeros(3), False
        self._covariance[:12] = self._covariance[:, :12] = 0
        self._covariance[:12, :12] = np.diag(np.repeat([0.002, 0.005, 1.0, 0.7], 3) ** 2)

    def predict(self, time: float) -> Belief:
        seconds, spin = time - self.time, self._state[SPIN].copy()
        integral = self._integral(self.time, time)
        change, noise = np.eye(STATES), np.zeros((STATES, STATES))
        change[PLACE, VELOCITY] = _EYE * seconds
        shift = self._state[VELOCITY] * seconds
        push = 0.6 + 2 * min(length(self._state[VELOCITY]), 1.0)
        if integral is None:
            turn = nudged(np.eye(4), np.array([*(spin * seconds), 0, 0, 0]))
            change[TURN, TURN], change[TURN, SPIN] = turn[:3, :3].T, _EYE * seconds
            _wander(noise, TURN, SPIN, _jerkiness(spin), seconds)
            self._spin_change *= 0.5
        else:
            turn = integral.change
            self._follow_gyro(integral, seconds, change, noise)
            if self.metric:
                shift += self._follow_accelerometer(integral, seconds, change, noise)
                push = 0.3
        _wander(noise, PLACE, VELOCITY, push, seconds)
        pose = self.pose.copy()
        pose[:3, :3], pose[:3, 3] = pose[:3, :3] @ turn[:3, :3], pose[:3, 3] + shift
        self.time, self.pose, self._seconds = time, pose, seconds
        self.gyro_turn = None if integral is None else turn
        self._covariance = change @ self._covariance @ change.T + noise
        self._belief = Belief(pose, self.rates, np.linalg.inv(self._covariance[:12, :12]))
        return self._belief

    def update(self, solution: Solution) -> None:
        """Take the solver's answer to the last prediction."""
        gain = self._covariance[:, :12] @ self._belief.information
        learnt = self._covariance[:12, :12] - np.linalg.inv(solution.information)
        covariance = self._covariance - gain @ learnt @ gain.T
        self._covariance = (covariance + covariance.T) / 2
        self._state[6:] += gain[6:] @ solution.step
        self._state[DELAY] = min(max(self.delay, -0.25), 0.25)
        self.pose = solution.pose
        if self.gyro_turn is None:
            self._spin_change = 0.7 * solution.step[SPIN] / self._seconds
        elif self._gravity_known:
            self._state[GRAVITY] *= G / length(self._state[GRAVITY])

    def shift(self, new_from_old: Floats) -> None:
        """Follow a correction of the map."""
        self.pose = new_from_old @ self.pose
        self._state[VELOCITY] = new_from_old[:3, :3] @ self._state[VELOCITY]

    def _integral(self, start: float, end: float) -> Integral | None:
        return self.inertial.between(start + self.delay, end + self.delay, self._state[12:18])

    def _follow_gyro(self, integral: Integral, seconds: float, change: Floats, noise: Floats) -> None:
        before, spin = integral.first[:3], integral.last[:3]
        self._state[SPIN], self._spin_change = spin, (spin - before) / seconds
        change[TURN, TURN], change[TURN, GYRO_BIAS] = integral.change[:3, :3].T, -_EYE * seconds
        change[TURN, DELAY] = spin - integral.change[:3, :3].T @ before
        change[SPIN, SPIN], change[SPIN, GYRO_BIAS], change[SPIN, DELAY] = 0, -_EYE, self._spin_change
        # Timestamps jitter, and a gyro's scale is a little off: both err along the turn.
        noise[TURN, TURN] = (
            _EYE * (1e-6 * seconds + (0.004 * seconds) ** 2 * (spin @ spin)) + np.outer(spin, spin) * 1e-3**2
        )
        noise[SPIN, SPIN] = _EYE * (0.02**2 + 0.02**2 * (spin @ spin))
        unseen = _jerkiness(spin) * integral.unsampled  # how far the spin may have changed since the last sample
        noise[TURN, TURN] += _EYE * (unseen * seconds) ** 2
        noise[SPIN, SPIN] += _EYE * unseen**2
        noise[GYRO_BIAS, GYRO_BIAS] = _EYE * 1e-8 * seconds
        noise[DELAY, DELAY] = 1e-7 * seconds

    def _follow_accelerometer(self, integral: Integral, seconds: float, change: Floats, noise: Floats) -> Floats:
        """Update the velocity, and return how far the acceleration moved the camera."""
        axes = self.pose[:3, :3]
        if not self._gravity_known:
            self._gravity_known = True
            self._state[GRAVITY] = -G * axes @ integral.velocity / max(length(integral.velocity), 1e-9)
            self._covariance[GRAVITY] = self._covariance[:, GRAVITY] = 0
            self._covariance[GRAVITY, GRAVITY] = _EYE * 1.5**2
        for states, sensed, span in (
            (PLACE, integral.change[:3, 3], seconds**2 / 2),
            (VELOCITY, integral.velocity, seconds),
        ):
            change[states, TURN] = -axes @ skew(sensed)
            change[states, ACCEL_BIAS], change[states, GRAVITY] = -axes * span, _EYE * span
        noise[ACCEL_BIAS, ACCEL_BIAS] = _EYE * 1e-5 * seconds
        noise[GRAVITY, GRAVITY] = _EYE * 1e-4 * seconds
        self._state[VELOCITY] += axes @ integral.velocity + self._state[GRAVITY] * seconds
        return np.asarray(axes @ integral.change[:3, 3] + self._state[GRAVITY] * seconds**2 / 2)


def _jerkiness(spin: Floats) -> float:
    """The angular acceleration to expect: hands and heads jerk more when they are already turning."""
    return 4 + 8 * min(length(spin), 1.5)


def _wander(noise: Floats, value: slice, rate: slice, acceleration: float, seconds: float) -> None:
    """Add white acceleration whose mean over a thirtieth of a second has this standard deviation."""
    density = _EYE * acceleration**2 / 30
    noise[value, value] += density * seconds**3 / 3
    noise[value, rate] += density * seconds**2 / 2
    noise[rate, value] += density * seconds**2 / 2
    noise[rate, rate] += density * seconds
