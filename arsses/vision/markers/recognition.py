"""Tell which expected code a patch of picture is, when it is too small or blurred to decode."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from arsses.codes.patterns import possible_patterns
from arsses.geometry.pose import Floats
from arsses.vision.markers.alignment import Alignment, align, side_px
from arsses.vision.markers.template import coverage
from arsses.vision.markers.warp import homography_of, rectify
from arsses.vision.pyramid import LEVELS, Pyramid
from arsses.vision.regression import Singles

SURE_MATCH, SURE_FIT = 0.88, 0.85
CLEAR_LEAD = 2.0  # the runner-up must leave this many times as much unexplained
_GRID = np.linspace(-0.95, 0.95, 20)
_TRIED = 3


class Recognition(NamedTuple):
    text: str
    ink: Singles
    found: Alignment


@lru_cache(maxsize=256)
def _thumbnails(text: str) -> tuple[list[Singles], Singles]:
    """A text's possible patterns, and each one blurred on the grid, with zero mean and unit length."""
    inks = [pattern.astype(np.float32) for pattern in possible_patterns(text)]
    covers = {len(ink): coverage(len(ink), _GRID, 0.08**2)[0] for ink in inks[::8]}
    blurred = np.array([covers[len(ink)].T @ ink @ covers[len(ink)] for ink in inks], np.float32).reshape(
        -1, _GRID.size**2
    )
    blurred -= blurred.mean(axis=1, keepdims=True)
    return inks, blurred / np.linalg.norm(blurred, axis=1, keepdims=True)


def recognise(pyramid: Pyramid, lens: Floats, quad: Floats, texts: Sequence[str], smear: Floats) -> Recognition | None:
    """The clear winner among `texts` for a clockwise quadrilateral that starts at any corner."""
    level = min(int(np.log2(max(side_px(quad) / 20, 1))), LEVELS - 1)
    seen = rectify(pyramid[level], 0.5**level, homography_of(quad), np.zeros((3, 3, 2)), _GRID, _GRID)
    darkness = (seen.mean() - seen).reshape(_GRID.size, -1) / (np.linalg.norm(seen - seen.mean()) + 1e-6)
    turns = np.array([np.rot90(darkness, turn).ravel() for turn in range(4)])
    ranked = []
    for text in texts:
        inks, thumbnails = _thumbnails(text)
        scores = thumbnails @ turns.T
        for flat in np.argsort(-scores, axis=None)[:_TRIED].tolist():
            ranked.append((float(scores.flat[flat]), text, inks[flat // 4], flat % 4))
    ranked.sort(key=lambda entry: -entry[0])
    results = []
    for score, text, ink, turn in ranked[:_TRIED]:
        if score > 0.4 and (found := align(pyramid, lens, ink, np.roll(quad, -turn, axis=0), smear, rough=True)):
            results.append(Recognition(text, ink, found))
    results.sort(key=lambda result: -result.found.match)
    if not results or results[0].found.match < SURE_MATCH or results[0].found.fit < SURE_FIT:
        return None
    best = results[0]
    rivals = (other.found.match for other in results[1:] if other.text != best.text)
    return best if all(1 - match > CLEAR_LEAD * (1 - best.found.match) for match in rivals) else None
