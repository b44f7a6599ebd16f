"""A run at a glance: evenly spread thumbnails on one picture."""

import math
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw

from arsses import folders
from arsses.render.glyphs import font
from arsses.render.output import check_writable, write_errors
from arsses.signals.frames import Pixels

_LONGER_SIDE, _GAP = 480, 6
_KEPT_PER_THUMBNAIL = 4  # at least, which keeps the spacing even to within a quarter


class ContactSheet:
    """Keeps every nth frame and doubles n as the run grows, so its memory is bounded."""

    def __init__(self, path: Path, columns: int = 4, rows: int = 3) -> None:
        check_writable(path, ".png", ".jpg")
        self.path = path
        self._columns, self._count = columns, columns * rows
        self._kept: list[tuple[float, Pixels]] = []
        self._stride, self._added = 1, 0

    def add(self, rgb: Pixels, time: float) -> None:
        if self._added % self._stride == 0:
            height, width = (self._kept[0][1] if self._kept else rgb).shape[:2]
            scale = min(_LONGER_SIDE / max(width, height), 1.0)
            size = math.ceil(width * scale), math.ceil(height * scale)
            self._kept.append((time, np.asarray(cv2.resize(rgb, size, interpolation=cv2.INTER_AREA), np.uint8)))
            if len(self._kept) > 2 * _KEPT_PER_THUMBNAIL * self._count:
                self._kept, self._stride = self._kept[::2], self._stride * 2
        self._added += 1

    def save(self) -> None:
        """Write the sheet, if there were any frames."""
        if self._kept:
            with write_errors(self.path), folders.replacing(self.path) as scratch:
                self._compose().save(scratch, quality=90, compress_level=3)

    def _compose(self) -> Image.Image:
        count = min(self._count, len(self._kept))
        start, first = self._kept[0]
        tall, wide = first.shape[0] + _GAP, first.shape[1] + _GAP
        size = min(count, self._columns) * wide + _GAP, math.ceil(count / self._columns) * tall + _GAP
        sheet = Image.new("RGB", size, (16, 18, 26))
        pen, letters = ImageDraw.Draw(sheet), font(18)
        for place, index in enumerate(np.linspace(0, len(self._kept) - 1, count).round().astype(int)):
            time, thumbnail = self._kept[index]
            left, top = place % self._columns * wide + _GAP, place // self._columns * tall + _GAP
            sheet.paste(Image.fromarray(thumbnail), (left, top))
            corner = left + wide - 2 * _GAP, top + tall - 2 * _GAP
            pen.text(corner, f"{time - start:.1f} s", "white", letters, "rs", stroke_width=2, stroke_fill="black")
        return sheet
