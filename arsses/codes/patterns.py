"""Module patterns: square arrays, True where the ink is, row 0 at the symbol's top, without the quiet zone."""

from contextlib import suppress
from itertools import product

import numpy as np
from numpy.typing import NDArray

from arsses.codes.payload import Payload, parse

Pattern = NDArray[np.bool_]
QUIET_MODULES = 4  # the white margin that a printed code needs
LARGEST_GUESSED_VERSION = 4  # finer codes blur to plain grey as soon as they cannot be read


def printed_pattern(payload: Payload) -> Pattern:
    """The symbol that ARsses prints for a payload. Printed cards depend on this never changing."""
    import segno

    return np.array(segno.make_qr(payload.text, version=1, error="H", mask=2).matrix, bool)


def possible_patterns(text: str) -> list[Pattern]:
    """Every symbol that an ordinary encoder might have made of a text that has not been read yet."""
    import segno

    if payload := parse(text):
        return [printed_pattern(payload)]
    patterns = {}
    for mode, level in product((None, "byte"), "LMQH"):
        with suppress(segno.DataOverflowError):
            for mask in range(8):
                symbol = segno.make_qr(text, error=level, mode=mode, mask=mask, boost_error=False)
                if int(symbol.version) > LARGEST_GUESSED_VERSION:
                    break
                pattern = np.array(symbol.matrix, bool)
                patterns[pattern.tobytes()] = pattern
    return list(patterns.values())
