"""Recent IMU samples, and what they add up to between two moments."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arsses.geometry.pose import Floats
from arsses.jit import kernel
from arsses.signals.frames import ImuSample
from arsses.vision.small import nudged, triple, turned

KEPT_SECONDS = 1.0
LONGEST_GAP = 0.06  # past this, holding the last sample is worse than having no IMU


class Integral(NamedTuple):
    """In the camera's axes at the start, gravity not yet removed."""

    change: Floats  # the 4x4 pose reached from rest
    velocity: Floats
    first: Floats  # spin and acceleration at the start
    last: Floats  # and at the end
    unsampled: float  # seconds at the end for which samples have yet to arrive


@kernel
def _reading(samples: Floats, time: float, bias: Floats) -> Floats:
    after = len(samples) - 1
    while after > 1 and samples[after - 1, 0] > time:
        after -= 1
    share = min(max((time - samples[after - 1, 0]) / (samples[after, 0] - samples[after - 1, 0]), 0.0), 1.0)
    reading = np.empty(6)
    for i in range(6):
        reading[i] = samples[after - 1, 1 + i] * (1 - share) + samples[after, 1 + i] * share - bias[i]
    return reading


@kernel
def _integrate(samples: Floats, start: float, end: float, bias: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    change, velocity, step = np.zeros((4, 4)), np.zeros(3), np.zeros(6)
    for i in range(4):
        change[i, i] = 1
    slices = int((end - start) / 0.004) + 1
    seconds = (end - start) / slices
    for index in range(slices):
        reading = _reading(samples, start + (index + 0.5) * seconds, bias)
        for i, push in enumerate(turned(change, triple(reading, 3))):
            step[i], step[3 + i] = reading[i] * seconds, (velocity[i] + push * seconds / 2) * seconds
            velocity[i] += push * seconds
        change = nudged(change, step)
    return change, velocity, _reading(samples, start, bias), _reading(samples, end, bias)


class Inertial:
    def __init__(self) -> None:
        self._samples = np.empty((0, 7))

    def extend(self, samples: Sequence[ImuSample]) -> None:
        if samples:
            rows = np.vstack([self._samples, [(time, *gyro, *accel) for time, gyro, accel in samples]])
            rising = np.diff(np.maximum.accumulate(rows[:, 0]), prepend=-np.inf) > 0
            self._samples = rows[rising & (rows[:, 0] > rows[-1, 0] - KEPT_SECONDS)]

    def between(self, start: float, end: float, bias: Floats) -> Integral | None:
        """None unless the samples cover the span. `bias` is the gyro's, then the accelerometer's."""
        times = self._samples[:, 0]
        if len(times) < 2:
            return None
        if np.diff([start, *times[(times > start) & (times < end)].tolist(), end]).max() > LONGEST_GAP:
            return None
        if not times[0] - LONGEST_GAP < start <= end < times[-1] + LONGEST_GAP:
            return None
        return Integral(*_integrate(self._samples, start, end, bias), max(end - times[-1], 0.0))
