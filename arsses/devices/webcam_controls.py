"""Holding a webcam's focus still and its exposure short, for only as long as it is ours."""

import sys
from typing import NamedTuple, Protocol

import cv2

from arsses.signals.frames import Frame

SETTLE_S = 1.5  # for the camera to find its own focus and gain before they are held
PATIENCE_S = 0.4  # a new exposure takes some frames to show, and a passing hand is not nightfall
DARK, BRIGHT = 55, 200  # mean grey levels


class Controls(Protocol):
    def get(self, control: int, /) -> float: ...

    def set(self, control: int, value: float, /) -> bool: ...


class Dialect(NamedTuple):
    """One system's numbers for the exposure controls."""

    automatic: int
    manual: int
    exposures: tuple[int, ...]  # shortest first


V4L2 = Dialect(automatic=3, manual=1, exposures=(100, 200))  # tenths of a millisecond
DIRECTSHOW = Dialect(automatic=1, manual=0, exposures=(-7, -6))  # powers of two of a second


class Steadier:
    """Tries each short exposure in turn, and hands exposure back to the camera if none suits the light."""

    def __init__(self, controls: Controls, dialect: Dialect = DIRECTSHOW if sys.platform == "win32" else V4L2) -> None:
        self.too_dark = False  # for a short exposure
        self._controls, self._dialect = controls, dialect
        self._found: dict[int, float] = {}
        self._untried = list(dialect.exposures)
        self._settled = self._manual = False
        self._good_at = 0.0

    def see(self, frame: Frame) -> None:
        if not self._settled:
            if frame.time >= SETTLE_S:
                self._take_over(frame.time)
        elif self._manual:
            brightness = frame.grey[::16, ::16].mean()
            if DARK <= brightness <= BRIGHT:
                self._good_at = frame.time
            elif frame.time - self._good_at > PATIENCE_S:
                self._adjust(frame.time, dark=bool(brightness < DARK))

    def restore(self) -> None:
        """Put back what was found. An exposure can be set only in manual mode, so the mode goes last."""
        if cv2.CAP_PROP_EXPOSURE in self._found:
            self._controls.set(cv2.CAP_PROP_AUTO_EXPOSURE, self._dialect.manual)
        for control, value in reversed(self._found.items()):
            self._controls.set(control, value)

    def _take_over(self, time: float) -> None:
        self._settled, self._good_at = True, time
        if self._controls.get(cv2.CAP_PROP_AUTOFOCUS) > 0:
            self._change(cv2.CAP_PROP_AUTOFOCUS, 0, found=1)
        mode = self._controls.get(cv2.CAP_PROP_AUTO_EXPOSURE)
        exposure = self._controls.get(cv2.CAP_PROP_EXPOSURE)
        # A driver that cannot report its mode gives -1; cameras start in automatic.
        if self._change(
            cv2.CAP_PROP_AUTO_EXPOSURE, self._dialect.manual, mode if mode >= 0 else self._dialect.automatic
        ):
            self._manual = self._change(cv2.CAP_PROP_EXPOSURE, self._untried.pop(0), exposure)
            if not self._manual:
                self._hand_back()

    def _change(self, control: int, value: float, found: float) -> bool:
        if accepted := self._controls.set(control, value):
            self._found[control] = found
        return accepted

    def _adjust(self, time: float, dark: bool) -> None:
        self._good_at = time
        if dark and self._untried:
            self._controls.set(cv2.CAP_PROP_EXPOSURE, self._untried.pop(0))
        else:
            self.too_dark = dark  # in bright light the camera picks a short exposure by itself
            self._hand_back()

    def _hand_back(self) -> None:
        self._manual = False
        self._controls.set(cv2.CAP_PROP_AUTO_EXPOSURE, self._dialect.automatic)
