"""A picture at halving sizes. Pixel x of the picture lies at x / 2**level."""

import cv2
import numpy as np

from arsses.jit import kernel
from arsses.signals.frames import Pixels

LEVELS = 6
Pyramid = tuple[Pixels, ...]


def build_pyramid(grey: Pixels) -> Pyramid:
    levels = [np.require(grey, np.uint8, ["C", "W"])]
    for _ in range(LEVELS - 1):
        levels.append(np.asarray(cv2.pyrDown(levels[-1]), np.uint8))
    return tuple(levels)


@kernel
def sample(image: Pixels, x: float, y: float) -> float:
    """The brightness between pixels, or -1 outside the picture."""
    if not (0 <= x < image.shape[1] - 1 and 0 <= y < image.shape[0] - 1):
        return -1.0
    column, row, one = np.uint64(x), np.uint64(y), np.uint64(1)  # unsigned, so no negative index is checked for
    across, down = x - float(column), y - float(row)
    upper = float(image[row, column]) * (1 - across) + float(image[row, column + one]) * across
    lower = float(image[row + one, column]) * (1 - across) + float(image[row + one, column + one]) * across
    return upper + (lower - upper) * down
