"""A webcam, through OpenCV."""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np

from arsses.devices.live import CaptureClock, Frames, LiveSource
from arsses.devices.webcam_controls import Controls, Steadier
from arsses.errors import UserError
from arsses.signals.frames import Frame, Pixels

FAILING_S = 2.0  # of failed reads, before a camera counts as gone
_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
_MJPG = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
# Uncompressed 720p is too much for USB 2. V4L2 wants the format before the size, and DirectShow after it.
_REQUESTS = (_MJPG, (cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720), (cv2.CAP_PROP_FPS, 30), _MJPG)


class Capture(Controls, Protocol):
    """The part of cv2.VideoCapture that is used."""

    def isOpened(self) -> bool: ...

    def read(self) -> tuple[bool, Any]: ...

    def release(self) -> None: ...


def _system_capture(number: int) -> Capture:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    return cv2.VideoCapture(number, _BACKENDS.get(sys.platform, cv2.CAP_ANY))


class Webcam(LiveSource):
    def __init__(self, number: int, open_capture: Callable[[int], Capture] = _system_capture) -> None:
        self._number, self._open_capture = number, open_capture
        silence = f"Camera {number} stopped sending pictures: plug it in again."
        # First on this thread, since macOS asks for permission only from the main one.
        super().__init__(self._open(), silence, reopen=self._open)

    @property
    def advice(self) -> str:
        return "The light is low, so movement will blur: turn on more lights." if self._steadier.too_dark else ""

    def _open(self) -> Frames:
        self._capture = self._open_capture(self._number)
        if not self._capture.isOpened():
            self._capture.release()
            raise UserError(why_not_open(self._number, sys.platform, Path(f"/dev/video{self._number}")))
        self._steadier = Steadier(self._capture)
        return self._frames()

    def _frames(self) -> Frames:
        try:
            for control, value in _REQUESTS:
                self._capture.set(control, value)
            clock = CaptureClock()
            bgr = self._picture()
            if bgr is None:
                raise UserError(f"Camera {self._number} is busy: close the other program that is using it.")
            while bgr is not None:
                captured = clock.time(time.monotonic(), self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
                frame = Frame(captured, _as(cv2.COLOR_BGR2GRAY, bgr), partial(_as, cv2.COLOR_BGR2RGB, bgr))
                self._steadier.see(frame)
                yield frame
                bgr = self._picture()
        finally:
            self._steadier.restore()
            self._capture.release()

    def _picture(self) -> Pixels | None:
        """The next picture, passing over the odd damaged one."""
        deadline = time.monotonic() + FAILING_S
        while True:
            try:
                read, bgr = self._capture.read()
            except cv2.error:
                read = False
            if read:
                return np.asarray(bgr, np.uint8)
            if time.monotonic() > deadline:
                return None
            time.sleep(0.02)


def _as(conversion: int, bgr: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(bgr, conversion), np.uint8)


def why_not_open(number: int, platform: str, device: Path) -> str:
    """The line for a camera that did not open. Only Linux lets the causes be told apart, by its `device` file."""
    if platform != "linux":
        settings = "System Settings > Privacy & Security" if platform == "darwin" else "Settings > Privacy & security"
        return (
            f"Camera {number} is missing, busy or not permitted: plug it in, close other programs that use it, "
            f"and allow this terminal in {settings} > Camera."
        )
    if not device.exists():
        return f"There is no camera {number}: plug one in, try another number, or give a video or a stream address."
    if not os.access(device, os.R_OK | os.W_OK):
        return f"Camera {number} may not be used by you: run `sudo usermod -aG video $USER`, then log in again."
    return f"Camera {number} is busy or gives no pictures: close other programs that use it, or try another number."
