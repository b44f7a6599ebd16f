"""The font, as signed distances in one atlas: crisp at any size, and outlined by moving a threshold. No OpenGL."""

from functools import cache
from typing import NamedTuple

import cv2
import font_source_sans_pro
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from arsses.signals.frames import Pixels

ATLAS_SIDE = 2048
_EM = 56  # texels
_SPREAD = 8  # texels from an edge at which the distance saturates; glyph.vert knows it too
_OVERSAMPLING = 3
_SHELF = 96


class Glyph(NamedTuple):
    advance: float  # in ems, as is the box
    box: tuple[float, float, float, float]  # left, top, right and bottom, from the pen on the baseline
    texels: tuple[float, float, float, float]


class Atlas:
    """Glyphs are added on first use. Once it is full, new ones show as a question mark."""

    def __init__(self) -> None:
        self.pixels: Pixels = np.zeros((ATLAS_SIDE, ATLAS_SIDE), np.uint8)
        self.pen = (0, 0)  # where the next glyph goes; it moves whenever the pixels change
        self._font = font(_EM * _OVERSAMPLING)
        self._glyphs: dict[str, Glyph] = {}
        self.glyph("?")

    @property
    def used(self) -> Pixels:
        return self.pixels[: self.pen[1] + _SHELF]

    def glyph(self, character: str) -> Glyph:
        if character not in self._glyphs:
            self._glyphs[character] = self._add(character)
        return self._glyphs[character]

    def _add(self, character: str) -> Glyph:
        left, top, right, bottom = (round(side / _OVERSAMPLING) for side in self._font.getbbox(character, anchor="ls"))
        left, top = left - _SPREAD, top - _SPREAD
        width, height = right + _SPREAD - left, min(bottom + _SPREAD - top, _SHELF - 1)
        x, y = self.pen if self.pen[0] + width <= ATLAS_SIDE else (0, self.pen[1] + _SHELF)
        if y + _SHELF > ATLAS_SIDE:
            return self._glyphs["?"]
        ink = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))
        ImageDraw.Draw(ink).text((-left * _OVERSAMPLING, -top * _OVERSAMPLING), character, 255, self._font, "ls")
        self.pixels[y : y + height, x : x + width] = _distances(np.asarray(ink))
        self.pen = x + width + 1, y
        box = left / _EM, top / _EM, (left + width) / _EM, (top + height) / _EM
        return Glyph(self._font.getlength(character) / (_EM * _OVERSAMPLING), box, (x, y, x + width, y + height))


def font(em_pixels: int) -> ImageFont.FreeTypeFont:
    path = font_source_sans_pro.font_files_ttf["SourceSansProBold"]
    return ImageFont.truetype(path, em_pixels, layout_engine=ImageFont.Layout.BASIC)


@cache
def atlas() -> Atlas:
    return Atlas()


def _distances(ink: Pixels) -> Pixels:
    """Mid-grey on the glyph's edge and brighter inside, at the atlas's resolution."""
    inside = (ink > 127).view(np.uint8)
    inward, outward = (np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 5), 1e3) for mask in (inside, 1 - inside))
    signed = inward - outward + (0.5 - inside)
    texels = cv2.resize(signed, None, fx=1 / _OVERSAMPLING, fy=1 / _OVERSAMPLING, interpolation=cv2.INTER_AREA)
    return np.asarray(np.clip(128 + texels * (127.5 / (_SPREAD * _OVERSAMPLING)), 0, 255), np.uint8)
