"""The four codes drawn at a TV's corners. Lengths are in heights of its picture, from the middle: x right and y up."""

import numpy as np

from arsses.codes.patterns import QUIET_MODULES, Pattern

TV = "TV"  # its name among the cards, with the picture's height for a size
ASPECT = 16 / 9
PATCH = 0.27  # a code with its margin
_MODULES = 21
SIDE = PATCH * _MODULES / (_MODULES + 2 * QUIET_MODULES)
CENTRES = {
    f"AR1TV{number}": (right * (ASPECT - PATCH) / 2, up * (1 - PATCH) / 2)
    for number, (right, up) in enumerate(((-1, 1), (1, 1), (1, -1), (-1, -1)), start=1)
}


def patch_of(text: str) -> Pattern:
    import segno

    return np.pad(np.array(segno.make_qr(text, version=1, error="H", mask=2).matrix, bool), QUIET_MODULES)
