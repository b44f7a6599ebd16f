"""A picture at halving sizes. Pixel x of the picture lies at x / 2**level."""

import cv2
import numpy as np

from arsses.geometry.pose import Singles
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
def sample(image: Pixels, us: Singles, vs: Singles, out: Singles) -> int:
    """Fill `out` with the brightness between pixels, or -1 outside the picture. Returns how many were outside."""
    height, width = image.shape
    right, bottom, outside = np.float32(width - 1), np.float32(height - 1), 0
    for n in range(len(out)):
        u, v = us[n], vs[n]
        if not (0 <= u < right and 0 <= v < bottom):
            out[n], outside = -1, outside + 1
            continue
        column, row, one = np.uint32(u), np.uint32(v), np.uint32(1)  # unsigned, so no negative index is checked for
        across, down = u - np.float32(column), v - np.float32(row)
        a, b = np.float32(image[row, column]), np.float32(image[row, column + one])
        c, d = np.float32(image[row + one, column]), np.float32(image[row + one, column + one])
        upper, lower = a + (b - a) * across, c + (d - c) * across
        out[n] = upper + (lower - upper) * down
    return outside
