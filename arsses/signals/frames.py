"""What cameras and motion sensors deliver."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from arsses.geometry.pose import Vec3

Pixels = NDArray[np.uint8]


class ImuSample(NamedTuple):
    time: float
    gyro: Vec3  # rad/s
    accel: Vec3  # m/s², gravity included


@dataclass(frozen=True)
class Frame:
    """One upright picture. Tracking needs only the grey, so colour is made when first asked for."""

    time: float  # seconds on the source's own clock, always rising
    grey: Pixels  # height x width, contiguous
    colourise: Callable[[], Pixels]
    imu: tuple[ImuSample, ...] = ()  # since the previous frame, in camera axes, on the same clock
    after_a_break: bool = False  # its camera was lost, and this is the first since it came back

    @cached_property
    def rgb(self) -> Pixels:
        return self.colourise()

    @property
    def size(self) -> tuple[int, int]:
        return self.grey.shape[1], self.grey.shape[0]

    def mirrored(self) -> "Frame":
        return replace(self, grey=self.grey[:, ::-1].copy(), colourise=lambda: self.rgb[:, ::-1].copy())

    @classmethod
    def from_rgb(cls, time: float, rgb: Pixels, imu: tuple[ImuSample, ...] = ()) -> "Frame":
        import cv2

        return cls(time, np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), np.uint8), lambda: rgb, imu)


class FrameSource(Protocol):
    """A camera, real or simulated, or a recording of one."""

    @property
    def live(self) -> bool:
        """Whether frames come in real time, so that a slow reader skips to the newest."""

    def __iter__(self) -> Iterator[Frame]: ...

    def close(self) -> None: ...
