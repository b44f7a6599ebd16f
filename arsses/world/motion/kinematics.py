"""The quantities that every gesture is read from, worked out once a sample."""

import math
from dataclasses import dataclass

from arsses.geometry.pose import ORIGIN, Quat, Vec3, rotate
from arsses.signals.controller import GRAVITY
from arsses.signals.frames import ImuSample

_FORGET_S = 1.5  # integrated velocity is good only for the length of a gesture
_STILL_S, _STILL_M_S2, _STILL_RAD_S = 0.15, 0.6, 0.6
_SETTLE_S = 3.0  # for the tilt to be found without a still moment


@dataclass(slots=True)
class Kinematics:
    """Of one unbroken stretch of samples. Vectors are in the world unless they say otherwise."""

    time: float = 0.0
    step_s: float = 0.0
    rate: Vec3 = ORIGIN  # in the controller's axes
    force: float = GRAVITY  # the accelerometer's magnitude, which needs no orientation
    pointing: Vec3 = (1.0, 0.0, 0.0)
    turning: Vec3 = ORIGIN  # the part of the rate that moves the tip: all but the wrist's twist
    accel: Vec3 = ORIGIN  # without gravity
    velocity: Vec3 = ORIGIN  # zero until gravity's direction is known
    _stopped: float = -math.inf
    _still_s: float = 0.0
    _unsettled_s: float = _SETTLE_S

    def update(self, sample: ImuSample, rotation: Quat, rate: Vec3, step_s: float) -> None:
        self.time, self.step_s, self.rate = sample.time, step_s, rate
        self.force = math.hypot(*sample.accel)
        self.pointing = rotate(rotation, (1.0, 0.0, 0.0))
        self.turning = rotate(rotation, (0.0, rate[1], rate[2]))
        x, y, z = rotate(rotation, sample.accel)
        self.accel = (x, y, z - GRAVITY)
        calm = math.hypot(*self.accel) < _STILL_M_S2 and math.hypot(*rate) < _STILL_RAD_S
        self._still_s = self._still_s + step_s if calm else 0.0
        self._unsettled_s -= step_s
        if self._still_s > _STILL_S:
            self.velocity, self._unsettled_s, self._stopped = ORIGIN, 0.0, self.time
        elif self._unsettled_s <= 0:
            kept = 1.0 if self.time - self._stopped < _FORGET_S else 1 - step_s / _FORGET_S
            self.velocity = mix(self.velocity, kept, self.accel, step_s)


# On single vectors these are many times quicker than numpy.
def mix(a: Vec3, a_weight: float, b: Vec3, b_weight: float) -> Vec3:
    return (a[0] * a_weight + b[0] * b_weight, a[1] * a_weight + b[1] * b_weight, a[2] * a_weight + b[2] * b_weight)


def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec3, b: Vec3) -> Vec3:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(vector: Vec3) -> Vec3:
    length = math.hypot(*vector) or 1.0
    return (vector[0] / length, vector[1] / length, vector[2] / length)


def eased(value: float, target: float, step_s: float, tau_s: float) -> float:
    """One step of a first-order low-pass filter. A stretch's first sample, which has no step, sets it."""
    return value + (target - value) * step_s / (step_s + tau_s) if step_s else target
