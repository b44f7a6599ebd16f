"""Finds out from their turns whether a motion sensor is strapped to the camera, and at what angle."""

from collections import deque

import numpy as np

from arsses.geometry.pose import Floats, Pose, compose, conjugate, rotate
from arsses.signals.frames import ImuSample
from arsses.signals.tracking import Tracking

_STRIDE_S = 0.15
_STRIDES, _FEWEST = 60, 20
_LAGS_S = np.arange(-0.06, 0.121, 0.004)  # by which the pictures' timestamps may be late
_TURNED_RAD = 0.02  # in a stride; less says nothing
_SECOND_AXIS = 0.2  # of the turning about the first: a player who turns round with a wand has only one
_MISMATCH, _SLIPPED = 0.15, 0.4  # shares of the turning left unexplained


class Strap:
    def __init__(self) -> None:
        self.camera_from_sensor: Pose | None = None
        self._lag_s = 0.0
        self._samples: deque[ImuSample] = deque(maxlen=400)  # on the camera's clock
        self._given_to = -np.inf
        self._marks: deque[tuple[float, Pose]] = deque(maxlen=3)
        self._strides: deque[tuple[Floats, Floats]] = deque(maxlen=_STRIDES)  # the camera's; the sensor's at each lag

    def feel(self, samples: tuple[ImuSample, ...], ahead_s: float) -> None:
        self._samples += (sample._replace(time=sample.time - ahead_s) for sample in samples)

    def take(self) -> tuple[ImuSample, ...]:
        """The new samples as `Frame.imu` wants them; none until the sensor is known to be on the camera."""
        if self.camera_from_sensor is None or not self._samples:
            return ()
        turn, since, self._given_to = self.camera_from_sensor.rotation, self._given_to, self._samples[-1].time
        return tuple(
            ImuSample(time + self._lag_s, rotate(turn, gyro), rotate(turn, accel))
            for time, gyro, accel in self._samples
            if time > since
        )

    def see(self, tracking: Tracking) -> None:
        time, pose = tracking.frame.time, tracking.world_from_camera
        if pose is None:
            self._marks.clear()
        elif not self._marks or time - self._marks[-1][0] >= _STRIDE_S:
            self._marks.append((time, pose))
            if len(self._marks) == 3 and self._measure(*self._marks[0], *self._marks[1]):  # its samples are all in
                self._fit()

    def _measure(self, start: float, before: Pose, end: float, after: Pose) -> bool:
        *axis, scalar = compose(conjugate(before.rotation), after.rotation)
        turned = np.copysign(2, scalar) * np.array(axis)
        if np.linalg.norm(turned) < _TURNED_RAD or not self._samples or self._samples[-1].time < end:
            return False
        rows = np.array([(time, *gyro) for time, gyro, _ in self._samples])
        times, steps = rows[:, 0], np.diff(rows[:, 0], prepend=rows[0, 0])
        angles = np.cumsum(rows[:, 1:] * steps[:, None], axis=0).T
        felt = [np.interp(end - _LAGS_S, times, each) - np.interp(start - _LAGS_S, times, each) for each in angles]
        self._strides.append((turned, np.transpose(felt)))
        return len(self._strides) >= _FEWEST

    def _fit(self) -> None:
        seen, felt = (np.array(column) for column in zip(*self._strides, strict=True))
        left, strengths, right = np.linalg.svd(np.einsum("si,slj->lij", seen, felt))
        left[:, :, 2] *= np.linalg.det(left @ right)[:, None]
        turns = left @ right
        misfits = np.linalg.norm(np.einsum("lij,slj->sli", turns, felt) - seen[:, None], axis=(0, 2))
        best = int(misfits.argmin())
        mismatch = misfits[best] / np.linalg.norm(seen)
        if mismatch > _SLIPPED:
            self.camera_from_sensor = None
        elif mismatch < _MISMATCH and strengths[best, 1] > _SECOND_AXIS**2 * strengths[best, 0]:
            self.camera_from_sensor = Pose.from_matrix(np.column_stack([turns[best], np.zeros(3)]))
            self._lag_s = float(_LAGS_S[best])
