"""Reads bibs on crops of people's chests and backs."""

from dataclasses import replace

import numpy as np

from arsses.codes.payload import BIBS, Kind, Payload, parse
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats
from arsses.signals.frames import Pixels
from arsses.vision.markers.finder import find_codes
from arsses.vision.pyramid import build_pyramid

_SMALLEST_PX = 32


class BibReader:
    """It must decode one bib from close by to learn the batch. After that it tells all eight from afar."""

    def __init__(self) -> None:
        self.batch = ""

    def read(self, grey: Pixels, camera: Camera, outline: Floats) -> list[tuple[int, Floats]]:
        """The number and corners of each bib in the box round these pixels."""
        size = np.array([camera.width, camera.height])
        (left, top), (right, bottom) = (np.clip(edge, 0, size).astype(int) for edge in (outline.min(0), outline.max(0)))
        if min(right - left, bottom - top) < _SMALLEST_PX:
            return []
        lens = replace(camera, cx=camera.cx - left, cy=camera.cy - top).lens
        found, expected = [], [Payload(Kind.BIB, number + 1, self.batch).text for number in range(BIBS) if self.batch]
        for find in find_codes(build_pyramid(grey[top:bottom, left:right]), lens, [], expected, 1).finds:
            if (payload := parse(find.text)) and payload.kind is Kind.BIB and 1 <= payload.number <= BIBS:
                self.batch = payload.batch
                found.append((payload.number, find.corners + np.array([left, top])))
        return found
