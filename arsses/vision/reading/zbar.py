"""A second opinion from zbar, where the system has it."""

import importlib
from functools import cache
from types import ModuleType

import cv2
import numpy as np

from arsses.codes.patterns import Pattern
from arsses.vision.reading.quads import Grey, Points, rectified, runs_clockwise
from arsses.vision.reading.symbol import FORMAT_WORDS, SIZES, Reading, is_transposed, landmarks

_SURE_OF_CORNERS = 0.85  # shares of the landmarks that a sampled grid must show
_SURE_OF_PATTERN = 0.98


def read_with_zbar(grey: Grey) -> list[Reading]:
    """ASCII codes only: zbar guesses at encodings, and turns UTF-8 into other characters."""
    pyzbar = _library()
    readings = []
    for found in pyzbar.decode(grey, [pyzbar.ZBarSymbol.QRCODE]) if pyzbar else []:
        if not found.data.isascii() or len(found.polygon) != 4:
            continue
        match, corners, pattern = _upright(grey, np.array(found.polygon) - 0.5)
        if match >= _SURE_OF_CORNERS:
            reading = Reading(found.data.decode(), corners, pattern if match >= _SURE_OF_PATTERN else None, False)
            readings.append(reading.transposed() if is_transposed(pattern, FORMAT_WORDS) else reading)
    return readings


@cache
def _library() -> ModuleType | None:
    try:
        return importlib.import_module("pyzbar.pyzbar")
    except (ImportError, OSError):
        return None


def _upright(grey: Grey, outline: Points) -> tuple[float, Points, Pattern]:
    """pyzbar gives only an outline: find the size and first corner that show the landmarks best."""
    outline = outline if runs_clockwise(outline) else outline[::-1]
    options = []
    for size in (size for size in SIZES if size * size <= cv2.contourArea(outline.astype(np.float32))):
        samples, _ = rectified(grey, outline, size, 0)
        ink, marks = samples < samples.mean(), landmarks(size)
        for turn in range(4):
            pattern = np.rot90(ink, turn).copy()
            match = float(np.mean((pattern == (marks > 0))[marks != 0]))
            options.append((match, np.roll(outline, -turn, axis=0), pattern))
    return max(options, key=lambda option: option[0], default=(0.0, outline, np.zeros((0, 0), bool)))
