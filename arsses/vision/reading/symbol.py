"""What every QR symbol has in common, and what reading one gives."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from arsses.codes.patterns import Pattern
from arsses.vision.reading.quads import Points

SIZES = range(21, 178, 4)  # modules along a side

_LEVEL_BITS = {"L": 1, "M": 0, "Q": 3, "H": 2}
_FORMAT_MASK = 0x5412
# Where the format word's two copies lie, most significant bit first.
_FORMAT_ROWS = np.array([[8] * 8 + [7, 5, 4, 3, 2, 1, 0], [-1, -2, -3, -4, -5, -6, -7] + [8] * 8])
_FORMAT_COLUMNS = np.array([[0, 1, 2, 3, 4, 5, 7] + [8] * 8, [8] * 7 + [-8, -7, -6, -5, -4, -3, -2, -1]])


@dataclass(frozen=True, eq=False)
class Reading:
    """One decoded symbol."""

    text: str
    corners: Points  # the symbol's own TL, TR, BR, BL; (0, 0) is the centre of the first pixel
    pattern: Pattern | None  # the modules as seen, before error correction, in the symbol's own orientation
    mirrored: bool  # if so, the corners run anticlockwise

    def transposed(self) -> "Reading":
        """The same sight taken the other way round, rows for columns."""
        pattern = None if self.pattern is None else self.pattern.T.copy()
        return Reading(self.text, self.corners[[0, 3, 2, 1]], pattern, not self.mirrored)


def format_word(level: str, mask: int) -> int:
    """The 15 bits that name a symbol's error level and data mask."""
    data = remainder = _LEVEL_BITS[level] << 3 | mask
    for _ in range(10):
        remainder = (remainder << 1) ^ ((remainder >> 9) * 0x537)
    return (data << 10 | remainder) ^ _FORMAT_MASK


FORMAT_WORDS = [format_word(level, mask) for level in _LEVEL_BITS for mask in range(8)]


def is_transposed(pattern: Pattern, words: list[int]) -> bool:
    """Whether a grid shows one of these format words better with rows and columns swapped, as a mirror leaves them."""
    bits = np.array(words)[:, None, None] >> np.arange(14, -1, -1) & 1

    def errors(grid: Pattern) -> list[int]:
        by_copy: list[list[int]] = np.sort((grid[_FORMAT_ROWS, _FORMAT_COLUMNS] != bits).sum(axis=2)).tolist()
        return min(by_copy)

    return errors(pattern.T) < errors(pattern)


@cache
def landmarks(size: int) -> NDArray[np.int8]:
    """The finders and timing lines: 1 for ink, -1 for paper, and 0 for the modules that depend on the symbol."""
    marks = np.zeros((size, size), np.int8)
    marks[6] = marks[:, 6] = 1 - 2 * (np.arange(size) % 2)
    ring = abs(np.mgrid[-3:5, -3:5]).max(axis=0)
    finder = np.where((ring == 2) | (ring == 4), -1, 1)
    marks[:8, :8], marks[:8, -8:], marks[-8:, :8] = finder, finder[:, ::-1], finder[::-1]
    return marks
