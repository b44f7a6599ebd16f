"""Text, boxes and meters as quads: the rows of numbers that box.vert and glyph.vert draw. No OpenGL.

A row is the rectangle (left, top, right, bottom), its texels in the glyph atlas, its colour, and two for its shape:
a box's corner radius or -1 for a glyph, then the texels by which a glyph is thickened.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from arsses.render.gltf import Singles
from arsses.render.glyphs import atlas
from arsses.view.scene import Colour

COLUMNS = 14
LINE_HEIGHT = 1.2  # ems
MOST_CHARACTERS = 1000  # in one text
INK = (0.03, 0.04, 0.08)

_RECT, _COLOUR, _RADIUS, _THICKENING = slice(0, 4), slice(8, 12), 12, 13
_BASELINE = 0.92
_OUTLINE_TEXELS = 4.5


class Block(NamedTuple):
    """Quads within a rectangle whose top left is the origin."""

    width: float
    height: float
    quads: Singles

    def at(self, left: float, top: float, scale: float = 1.0) -> Singles:
        quads = self.quads.copy()
        quads[:, _RECT] = quads[:, _RECT] * scale + np.array((left, top, left, top), np.float32)
        quads[:, _RADIUS] *= scale
        return quads


def joined(quads: Iterable[Singles]) -> Singles:
    return np.concatenate([np.zeros((0, COLUMNS), np.float32), *quads])


def boxes_and_glyphs(quads: Singles) -> tuple[Singles, Singles]:
    is_glyph = quads[:, _RADIUS] < 0
    return quads[~is_glyph], quads[is_glyph]


def box(left: float, top: float, right: float, bottom: float, radius: float, colour: Colour) -> Singles:
    return np.array([[left, top, right, bottom, 0, 0, 0, 0, *colour, radius, 0]], np.float32)


def meter(value: float, width: float, height: float, colour: Colour) -> Block:
    rim, opacity = 0.16 * height, colour[3]
    inner = height - 2 * rim
    right = rim + (width - 2 * rim) * min(max(value, 0.0), 1.0)
    quads = [
        box(0, 0, width, height, height / 2, (*INK, 0.85 * opacity)),
        box(rim, rim, width - rim, height - rim, inner / 2, (1.0, 1.0, 1.0, 0.16 * opacity)),
    ]
    if right > rim:
        quads.append(box(rim, rim, right, height - rim, inner / 2, colour))
    if right > rim + inner:
        gloss = rim + 0.35 * inner, rim + 0.12 * inner, right - 0.35 * inner, rim + 0.38 * inner
        quads.append(box(*gloss, inner, (1.0, 1.0, 1.0, 0.3 * opacity)))
    return Block(width, height, joined(quads))


def text(words: str, size: float, colour: Colour, widest: float, align: float, outlined: bool) -> Block:
    """Text of em `size`, wrapped to `widest`. `align` is 0 for flush left, 0.5 for centred and 1 for flush right."""
    size = max(size, 1e-6)
    shaped = _shaped(words[:MOST_CHARACTERS], round(widest / size, 2), align)
    quads = shaped.at(0, 0, size)
    quads[:, _COLOUR] = colour
    if outlined:  # every outline goes under every letter
        outline = quads.copy()
        outline[:, _COLOUR], outline[:, _THICKENING] = (*INK, 0.92 * colour[3] ** 2), _OUTLINE_TEXELS
        quads = np.concatenate([outline, quads])
    return Block(shaped.width * size, shaped.height * size, quads)


def column(blocks: list[Block], gap: float, align: float) -> Block:
    width = max((block.width for block in blocks), default=0.0)
    quads, top = [], 0.0
    for block in blocks:
        quads.append(block.at((width - block.width) * align, top))
        top += block.height + gap
    return Block(width, max(top - gap, 0.0), joined(quads))


@lru_cache(maxsize=512)
def _shaped(words: str, widest: float, align: float) -> Block:
    paragraphs = unicodedata.normalize("NFC", words).splitlines()
    lines = [line for paragraph in paragraphs for line in _balanced(paragraph, widest)]
    width = max(map(_width, lines), default=0.0)
    rows = []
    for number, line in enumerate(lines):
        x, y = (width - _width(line)) * align, number * LINE_HEIGHT + _BASELINE
        for character in line:
            advance, (left, top, right, bottom), texels = atlas().glyph(character)
            if character != " ":
                rows.append((x + left, y + top, x + right, y + bottom, *texels, 1, 1, 1, 1, -1, 0))
            x += advance
    return Block(width, len(lines) * LINE_HEIGHT, np.array(rows, np.float32).reshape(-1, COLUMNS))


def _balanced(paragraph: str, widest: float) -> list[str]:
    """Wrapped to lines of about one length, so that the last is no stray word."""
    lines = list(_wrapped(paragraph, widest))
    if len(lines) > 1:
        even = max(_width(paragraph) / len(lines) + 1.5, *map(_width, paragraph.split()))
        evened = list(_wrapped(paragraph, min(even + 1e-6, widest)))
        return evened if len(evened) == len(lines) else lines
    return lines


def _wrapped(paragraph: str, widest: float) -> Iterator[str]:
    """Break at spaces, and within a word only if it is longer than a line."""
    line, width = "", 0.0
    for character in paragraph.replace("\t", " "):
        if line and character != " " and width + _width(character) > widest:
            full, space, rest = line.rpartition(" ")
            yield full.rstrip() if space else rest
            line = rest if space else ""
            width = _width(line)
        line, width = line + character, width + _width(character)
    yield line.rstrip()


def _width(line: str) -> float:
    return sum(atlas().glyph(character).advance for character in line)
