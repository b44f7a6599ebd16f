"""The simulated camera, as a frame source."""

import itertools
import math
import time
from collections.abc import Iterator

import cv2
import numpy as np

from arsses.signals.frames import Frame, Pixels
from arsses.sim.optics import QUICK, Optics, Quality
from arsses.sim.rig import Imu, Rig
from arsses.sim.scene import Scene
from arsses.sim.sensor import Sensor

FPS = 30


class SimSource:
    """Films a scene at 30 frames a second: in real time if `live`, otherwise as fast as it is read.

    It draws on the thread that reads it, which must be the one that made it.
    """

    def __init__(
        self, scene: Scene, rig: Rig, seconds: float = math.inf, quality: Quality = QUICK, live: bool = False
    ) -> None:
        self.live = live
        self.time = 0.0  # of the latest frame
        self._rig, self._seconds = rig, seconds
        self._optics, self._sensor, self._imu = Optics(scene, rig, quality), Sensor(rig), Imu(rig)
        self._closed = False

    def frame(self, timestamp: float) -> Frame:
        self.time, exposed = timestamp, self._rig.exposed_at(timestamp)
        picture = self._sensor.develop(self._optics.expose(exposed), exposed)

        def converted(conversion: int) -> Pixels:
            return np.asarray(cv2.cvtColor(picture, conversion), np.uint8)

        grey = converted(cv2.COLOR_RGBA2GRAY)
        return Frame(timestamp, grey, lambda: converted(cv2.COLOR_RGBA2RGB), self._imu.until(timestamp))

    def __iter__(self) -> Iterator[Frame]:
        for number in _frames_due() if self.live else itertools.count():
            if self._closed or number >= self._seconds * FPS - 1e-6:
                return
            yield self.frame(number / FPS)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._optics.close()


def _frames_due() -> Iterator[int]:
    """Frame numbers in real time, skipping those that the reader was too slow for."""
    yield 0  # the clock starts after the first frame, which loads everything
    start, number = time.monotonic(), 0
    while True:
        elapsed = time.monotonic() - start
        number = max(number + 1, int(elapsed * FPS))
        time.sleep(max(number / FPS - elapsed, 0))
        yield number
