"""Choose features: the strongest corners, spread over the whole picture."""

import cv2
import numpy as np

from arsses.geometry.pose import Floats, Indices
from arsses.jit import kernel
from arsses.vision.features.patches import STORED
from arsses.vision.pyramid import Pyramid

WIDE_CELLS, NARROW_CELLS = 12, 36  # along the picture's longer side
FAINTEST = 6e-6  # corner strength of about one grey level a pixel, below which there is only noise


def finest_level(width: int, height: int) -> int:
    """The pyramid level that features live on: the first that is under 1000 pixels long."""
    return min(sum(max(width, height) >= 1000 * 2**level for level in range(4)), 3)


@kernel
def spread(pixels: Floats, taken: Floats, side: float, most: int) -> Indices:
    """Pick from `pixels`, which are best first: one for each empty wide cell, then for each empty narrow one."""
    picked, count = np.empty(max(most, 0), np.int64), 0
    used = np.zeros(len(pixels), np.bool_)
    for cells in (WIDE_CELLS, NARROW_CELLS):
        full, scale = np.zeros((cells + 1, cells + 1), np.bool_), cells / side
        for i in range(len(taken)):
            full[int(taken[i, 1] * scale), int(taken[i, 0] * scale)] = True
        for i in range(count):
            full[int(pixels[picked[i], 1] * scale), int(pixels[picked[i], 0] * scale)] = True
        for i in range(len(pixels)):
            row, column = int(pixels[i, 1] * scale), int(pixels[i, 0] * scale)
            if count < most and not used[i] and not full[row, column]:
                full[row, column] = used[i] = True
                picked[count], count = i, count + 1
    return picked[:count]


def new_corners(pyramid: Pyramid, taken: Floats, avoid: list[Floats], most: int) -> Floats:
    """Up to `most` pixels, clear of those `taken` and of the quadrilaterals to `avoid`."""
    height, width = pyramid[0].shape
    level = finest_level(width, height) + 1
    strength = cv2.cornerMinEigenVal(pyramid[level], 3)
    strength[cv2.dilate(strength, np.ones((5, 5), np.uint8)) > strength] = 0
    for quad in avoid:
        cv2.fillConvexPoly(strength, np.rint(quad / 2**level).astype(np.int32), (0,))
    for x, y in np.rint(taken / 2**level).astype(int).tolist():
        strength[max(y - 3, 0) : y + 4, max(x - 3, 0) : x + 4] = 0
    edge = STORED // 2
    rows, columns = np.nonzero(strength[edge:-edge, edge:-edge] > FAINTEST)
    order = np.argsort(-strength[rows + edge, columns + edge], kind="stable")
    pixels = ((np.column_stack([columns, rows])[order] + edge) * 2**level).astype(np.float64)
    return np.asarray(pixels[spread(pixels, taken, float(max(width, height)), most)])
