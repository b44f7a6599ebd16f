"""What every QR symbol has in common, whatever it says."""

import numpy as np

from arsses.codes.patterns import Pattern

_LEVEL_BITS = {"L": 1, "M": 0, "Q": 3, "H": 2}
_FORMAT_MASK = 0x5412
# Where the format word's two copies lie, most significant bit first.
_FORMAT_ROWS = np.array([[8] * 8 + [7, 5, 4, 3, 2, 1, 0], [-1, -2, -3, -4, -5, -6, -7] + [8] * 8])
_FORMAT_COLUMNS = np.array([[0, 1, 2, 3, 4, 5, 7] + [8] * 8, [8] * 7 + [-8, -7, -6, -5, -4, -3, -2, -1]])


def format_word(level: str, mask: int) -> int:
    """The 15 bits that name a symbol's error level and data mask."""
    data = remainder = _LEVEL_BITS[level] << 3 | mask
    for _ in range(10):
        remainder = (remainder << 1) ^ ((remainder >> 9) * 0x537)
    return (data << 10 | remainder) ^ _FORMAT_MASK


def is_transposed(pattern: Pattern, words: list[int]) -> bool:
    """Whether a grid shows one of these format words better with rows and columns swapped, as a mirror leaves them."""
    bits = np.array(words)[:, None, None] >> np.arange(14, -1, -1) & 1

    def errors(grid: Pattern) -> list[int]:
        by_copy = np.sort((grid[_FORMAT_ROWS, _FORMAT_COLUMNS] != bits).sum(axis=2))
        return min(by_copy.tolist())  # type: ignore[no-any-return]

    return errors(pattern.T) < errors(pattern)
