"""What a simulated Joy-Con's sensors feel: functions from seconds to gyro and accelerometer, in its own axes."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from arsses.geometry.pose import ORIGIN, Pose, Vec3, compose, conjugate, rotate
from arsses.signals.controller import GRAVITY

Motion = Callable[[float], tuple[Vec3, Vec3]]  # rad/s, and m/s² with gravity


def resting(_: float) -> tuple[Vec3, Vec3]:
    """Face up on a table."""
    return ORIGIN, (0.0, 0.0, GRAVITY)


def recorded(times: ArrayLike, gyro: ArrayLike, accel: ArrayLike) -> Motion:
    """Interpolates a recording, and holds its ends."""
    seconds = np.asarray(times, np.float64)
    rows = np.hstack([np.asarray(gyro, np.float64), np.asarray(accel, np.float64)])

    def motion(time: float) -> tuple[Vec3, Vec3]:
        after = min(max(int(seconds.searchsorted(time)), 1), len(seconds) - 1)
        share = min(max((time - seconds[after - 1]) / max(seconds[after] - seconds[after - 1], 1e-9), 0), 1)
        gx, gy, gz, ax, ay, az = (rows[after - 1] + share * (rows[after] - rows[after - 1])).tolist()
        return (gx, gy, gz), (ax, ay, az)

    return motion


def carried(world_from_joycon: Callable[[float], Pose]) -> Motion:
    """Differentiates a smooth path."""
    step_s = 0.002

    def motion(time: float) -> tuple[Vec3, Vec3]:
        before, now, after = (world_from_joycon(time + offset) for offset in (-step_s, 0, step_s))
        x, y, z, w = compose(conjugate(before.rotation), after.rotation)
        scale = math.copysign(1 / step_s, w)
        ax, ay, az = (np.add(before.position, after.position) - np.multiply(2, now.position)).tolist()
        felt = (ax / step_s**2, ay / step_s**2, az / step_s**2 + GRAVITY)
        return (x * scale, y * scale, z * scale), rotate(conjugate(now.rotation), felt)

    return motion
