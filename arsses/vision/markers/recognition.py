"""Tell which expected code a patch of picture is, when it is too small or blurred to decode."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from arsses.codes.patterns import possible_patterns
from arsses.geometry.pose import Floats, Singles
from arsses.vision.markers.alignment import Alignment, align, side_px
from arsses.vision.markers.template import coverage
from arsses.vision.markers.warp import SQUARE, homography_of, rectify
from arsses.vision.pyramid import LEVELS, Pyramid

SURE_FIT = 0.85
CLEAR_LEAD = 2.0  # the runner-up must leave this many times as much unexplained
_GRID = np.linspace(-0.95, 0.95, 20)
_MARGINED, _AROUND = np.linspace(-1.2, 1.2, 17), np.linspace(-2.25, 2.25, 31)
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


def _rectified(pyramid: Pyramid, quad: Floats, grid: Floats) -> Singles:
    level = min(int(np.log2(max(side_px(quad) / 20, 1))), LEVELS - 1)
    return rectify(pyramid[level], 0.5**level, homography_of(quad), np.zeros((3, 3, 2)), grid, grid).reshape(
        len(grid), -1
    )


def outline_of(inks: Sequence[Singles]) -> Singles:
    """How patterns look on average from afar, white margin included."""
    covers = {size: coverage(size, _MARGINED, 0.1**2)[0] for size in {len(ink) for ink in inks}}
    return np.asarray(-np.mean([covers[len(ink)].T @ ink @ covers[len(ink)] for ink in inks], axis=0), np.float32)


@lru_cache(maxsize=256)
def unread_outline(text: str) -> Singles:
    return outline_of(_thumbnails(text)[0])


def nearby(pyramid: Pyramid, outline: Singles, quad: Floats) -> Floats | None:
    """Slide a quadrilateral by up to half its side, to where the picture looks most like the outline."""
    seen = _rectified(pyramid, quad, _AROUND)
    _, best, _, (column, row) = cv2.minMaxLoc(cv2.matchTemplate(seen, outline, cv2.TM_CCOEFF_NORMED))
    shift = _AROUND[[column, row]] - _MARGINED[0]
    moved = np.column_stack([SQUARE + shift, np.ones(4)]) @ homography_of(quad).T
    return moved[:, :2] / moved[:, 2:] if best > 0.6 else None


def is_sure(found: Alignment) -> bool:
    """The fewer pixels a code has, the more easily something else passes for it."""
    needed = np.interp(side_px(found.corners), (11, 14.5), (0.96, 0.88))
    sides = np.roll(found.corners, -1, axis=0) - found.corners
    taper = np.abs(sides[0] + sides[2]).max() / side_px(found.corners)  # far things show no perspective
    return bool(found.match > needed and found.fit > SURE_FIT and (taper < 0.12 or side_px(found.corners) > 40))


def recognise(pyramid: Pyramid, lens: Floats, quad: Floats, texts: Sequence[str], smear: Floats) -> Recognition | None:
    """The clear winner among `texts` for a clockwise quadrilateral that starts at any corner."""
    seen = _rectified(pyramid, quad, _GRID)
    darkness = (seen.mean() - seen) / (np.linalg.norm(seen - seen.mean()) + 1e-6)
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
        if score > 0.45 and (found := align(pyramid, lens, ink, np.roll(quad, -turn, axis=0), smear, rough=True)):
            results.append(Recognition(text, ink, found))
    results.sort(key=lambda result: -result.found.match)
    if not results or not is_sure(results[0].found):
        return None
    best = results[0]
    rivals = (other.found.match for other in results[1:] if other.text != best.text)
    return best if all(1 - match > CLEAR_LEAD * (1 - best.found.match) for match in rivals) else None
