"""The samples behind a view's cues."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from arsses.art.sounds import NAMES, synthesise
from arsses.view.view import Cue

HEADROOM = 0.7  # so that a few sounds at once do not clip


def sounds_of(cues: Iterable[Cue]) -> list[str]:
    """Each known sound once: twice at the same moment would only be louder."""
    return sorted({cue.sound for cue in cues}.intersection(NAMES))


@cache
def samples(name: str) -> NDArray[np.float32]:
    return synthesise(name) * np.float32(HEADROOM)
