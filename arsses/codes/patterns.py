"""Module patterns: square arrays, True where the ink is, row 0 at the symbol's top, without the quiet zone."""

import numpy as np
from numpy.typing import NDArray

from arsses.codes.payload import Payload

Pattern = NDArray[np.bool_]
QUIET_MODULES = 4  # the white margin that a printed code needs


def printed_pattern(payload: Payload) -> Pattern:
    """The symbol that ARsses prints for a payload. Printed cards depend on this never changing."""
    import segno

    return np.array(segno.make_qr(payload.text, version=1, error="H", mask=2).matrix, bool)
