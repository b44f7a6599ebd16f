"""A picture at several sizes, so that a code of any size has a level where its modules are a few pixels wide.

Here, as in `finders` and `lattice`, (0, 0) is the first pixel's outer corner, so a change of level is a plain scaling.
"""

from typing import NamedTuple

import cv2
import numpy as np

from arsses.jit import kernel
from arsses.vision.reading.quads import Grey

_MOST_PIXELS_TO_ENLARGE = 5_000_000  # larger photographs hold no detail as fine as one pixel
_SMALLEST_SIDE_PX = 40


class Level(NamedTuple):
    grey: Grey
    scale: float  # this level's pixels for each of the picture's


def pyramid(grey: Grey) -> list[Level]:
    """From the largest level down, each half the size of the last."""
    levels = [Level(np.array(grey, order="C"), 1.0)]
    while min(levels[-1].grey.shape) >= 2 * _SMALLEST_SIDE_PX:
        last = levels[-1]
        halved = cv2.resize(last.grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        levels.append(Level(np.asarray(halved, np.uint8), last.scale / 2))
    if grey.size <= _MOST_PIXELS_TO_ENLARGE:
        doubled = cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        levels.insert(0, Level(np.asarray(doubled, np.uint8), 2.0))
    return levels


def level_for(levels: list[Level], module_px: float) -> Level:
    """The smallest level that still shows such modules clearly, and so has the least noise and moiré."""
    return next((level for level in reversed(levels) if module_px * level.scale >= 3.5), levels[0])


@kernel
def brightness(grey: Grey, x: float, y: float) -> float:
    """Bilinear, with the edge pixels repeated outside the picture."""
    x = min(x - 0.5, grey.shape[1] - 1.001) if x > 0.5 else 0.0
    y = min(y - 0.5, grey.shape[0] - 1.001) if y > 0.5 else 0.0
    column, row = int(x), int(y)
    across, down = x - column, y - row
    top = grey[row, column] * (1 - across) + grey[row, column + 1] * across
    bottom = grey[row + 1, column] * (1 - across) + grey[row + 1, column + 1] * across
    return float(top * (1 - down) + bottom * down)
