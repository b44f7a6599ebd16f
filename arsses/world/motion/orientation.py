"""Which way a controller is turned, from its gyro and accelerometer."""

import math

import numpy as np
from vqf import VQF

from arsses.geometry.pose import ORIGIN, UNTURNED, UP, Quat, Vec3, compose, conjugate, turn_about
from arsses.signals.controller import GRAVITY, LONGEST_GAP_S
from arsses.signals.frames import ImuSample

_FILTER_S = 0.005
_CLIPPED_RAD_S = math.radians(1950)  # gyros in controllers and phones stop at about 2,000 °/s
_TRUSTING_TAU_S, _DOUBTING_TAU_S, _QUICK_TAU_S = 3.0, 0.7, 0.2  # how slowly gravity corrects the tilt
_DOUBT_S = 3.0
_TABLE_S, _TABLE_M_S2, _TABLE_RAD_S = 1.0, 0.2, math.radians(1)
_LEARNABLE_RAD_S, _WORST_BIAS_RAD_S = math.radians(1.5), math.radians(8)
_CALM_S, _CALM_M_S2, _CALM_RAD_S = 0.25, 1.0, 1.0


class _TableBias:
    """An uncalibrated gyro can be off by more than the filter will learn. No hand is as steady as a table."""

    def __init__(self) -> None:
        self.offset = np.zeros(3)
        self._steady: list[ImuSample] = []

    def update(self, sample: ImuSample) -> bool:
        """Whether the offset has just changed."""
        first = self._steady[0] if self._steady else sample
        if math.dist(sample.gyro, first.gyro) > _TABLE_RAD_S or math.dist(sample.accel, first.accel) > _TABLE_M_S2:
            self._steady = []
        self._steady.append(sample)
        if abs(sample.time - self._steady[0].time) < _TABLE_S:
            return False
        mean, self._steady = np.mean([each.gyro for each in self._steady], axis=0), []
        if max(abs(mean - self.offset)) < _LEARNABLE_RAD_S or max(abs(mean)) > _WORST_BIAS_RAD_S:
            return False
        self.offset = mean
        return True


class Orientation:
    """World from controller, z up. The heading is arbitrary, and drifts slowly."""

    def __init__(self) -> None:
        self.rotation: Quat = UNTURNED
        self.rate: Vec3 = ORIGIN  # the gyro less its bias
        self.step_s = 0.0  # that the latest sample covered
        self.restarted = False  # the latest sample came first, or after a break
        self._filter = VQF(_FILTER_S)
        self._table = _TableBias()
        self._heading: Quat = UNTURNED
        self._time = -math.inf
        self._period_s, self._periods = _FILTER_S, 0
        self._doubt_until = -math.inf
        self._tau_s = _TRUSTING_TAU_S
        self._calm_s: float | None = None  # since the restart, while all of that time has been calm

    @property
    def resting(self) -> bool:
        """It has lain still long enough for the gyro's bias to be read directly."""
        return bool(self._filter.getRestDetected())

    def update(self, sample: ImuSample, has_gyro: bool = True) -> Quat:
        previous, self._time = self._time, sample.time
        self.restarted = not 0 <= sample.time - previous <= LONGEST_GAP_S
        if self.restarted:
            self._restart()
        else:
            self.step_s = self._steadied(sample.time - previous)
        self._choose_trust(sample, has_gyro)
        updates = max(1, round(self.step_s / _FILTER_S))
        if has_gyro and self._table.update(sample):
            self._filter.setBiasEstimate(np.zeros(3))
        bias = self._filter.getBiasEstimate()[0]
        rate = np.array(sample.gyro) - bias - self._table.offset if has_gyro else np.zeros(3)
        # The filter's own step is fixed, so the rate is scaled to turn it by the same angle.
        gyro, accel = bias + rate * (self.step_s / updates / _FILTER_S), np.array(sample.accel, np.float64)
        for _ in range(updates):
            self._filter.update(gyro, accel)
        w, x, y, z = self._filter.getQuat6D().tolist()
        if self.restarted and math.isfinite(previous):
            _, _, about_z, scalar = compose(self.rotation, conjugate((x, y, z, w)))
            self._heading = turn_about(UP, 2 * math.atan2(about_z, scalar))
        about_x, about_y, about_z = rate.tolist()
        self.rotation, self.rate = compose(self._heading, (x, y, z, w)), (about_x, about_y, about_z)
        return self.rotation

    def _steadied(self, step_s: float) -> float:
        """Sensors tick more evenly than their timestamps, whose jitter would be integrated into the angle."""
        if self._periods and abs(step_s - self._period_s) > self._period_s / 2:
            self._periods -= 1  # if this keeps up, the rate itself has changed
            return step_s
        self._periods = min(self._periods + 1, 200)
        self._period_s += (step_s - self._period_s) / self._periods
        return self._period_s

    def _restart(self) -> None:
        """The tilt is found afresh; the bias and heading are kept."""
        bias, sigma = self._filter.getBiasEstimate()
        self._filter.resetState()
        self._filter.setBiasEstimate(bias, sigma)
        self.step_s, self._calm_s, self._doubt_until = 0.0, 0.0, -math.inf

    def _starts_calmly(self, sample: ImuSample) -> bool:
        """The filter begins with a plain average as long as its time constant, which an early swing would tilt."""
        calm = abs(math.hypot(*sample.accel) - GRAVITY) < _CALM_M_S2 and math.hypot(*sample.gyro) < _CALM_RAD_S
        ongoing = self._calm_s is not None and self._calm_s < _CALM_S
        self._calm_s = (self._calm_s or 0.0) + self.step_s if calm and ongoing else None
        return self._calm_s is not None

    def _settle_gravity(self) -> None:
        """A low-pass filter keeps its slope when it is slowed, which would carry a hand's tremor on for seconds."""
        state, coefficients = self._filter.state, self._filter.coeffs
        if np.isfinite(state["accLpState"]).all():  # or it is still taking its first average
            b, a = np.array(coefficients["accLpB"]), np.array(coefficients["accLpA"])
            steady = np.concatenate([VQF.filterInitialState(level, b, a) for level in state["lastAccLp"]])
            self._filter.state = {**state, "accLpState": steady}

    def _choose_trust(self, sample: ImuSample, has_gyro: bool) -> None:
        """A clipped gyro loses part of a turn: level out quickly, and do not mistake the error for bias.

        A clipped accelerometer needs nothing. The filter averages over seconds, where it is nearer than no reading.
        """
        if max(map(abs, sample.gyro)) > _CLIPPED_RAD_S:
            self._doubt_until = sample.time + _DOUBT_S
        tau_s = _DOUBTING_TAU_S if sample.time < self._doubt_until else _TRUSTING_TAU_S
        tau_s = _QUICK_TAU_S if self._starts_calmly(sample) or not has_gyro else tau_s
        if tau_s != self._tau_s:
            self._tau_s = tau_s
            self._filter.setTauAcc(tau_s)
            self._settle_gravity()
            bias, sigma = self._filter.getBiasEstimate()
            self._filter.setMotionBiasEstEnabled(tau_s == _TRUSTING_TAU_S)
            self._filter.setBiasEstimate(bias, sigma)
