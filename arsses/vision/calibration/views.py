"""Choosing which sightings of the chessboard to keep, and measuring how much of the picture they cover."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from arsses.geometry.pose import Floats
from arsses.signals.frames import Frame
from arsses.vision.calibration.chessboard import Chessboard, find_corners

CELLS = (8, 6)  # across and down
ENOUGH_VIEWS, MOST_VIEWS = 15, 50
# How far the corners must move between views, as a share of the picture's longer side.
PHOTOGRAPHS_APART, FRAMES_APART = 0.005, 0.04


class Sighting(NamedTuple):
    time: float
    corners: Floats
    speed: float  # longer sides of the picture a second; a moving sheet is blurred, and sheared by a rolling shutter


def covered_cells(size: tuple[int, int], views: Iterable[Floats]) -> NDArray[np.bool_]:
    """Which cells (down x across) have had a corner in them, or the middle of a square."""
    covered = np.zeros(CELLS[::-1], np.bool_)
    for corners in views:
        for places in (corners, (corners[1:, 1:] + corners[:-1, :-1]) / 2):
            across, down = np.clip(places.reshape(-1, 2) / size * CELLS, 0, np.subtract(CELLS, 1)).astype(int).T
            covered[down, across] = True
    return covered


def is_new(corners: Floats, views: Iterable[Floats], apart_px: float) -> bool:
    # A chessboard may be read from either end.
    readings = np.stack([corners, corners[::-1, ::-1]])
    return all(np.linalg.norm(readings - view, axis=3).mean(axis=(1, 2)).min() > apart_px for view in views)


def spread_out(views: Sequence[Floats], apart_px: float) -> list[int]:
    """The indices of at most MOST_VIEWS views that differ from one another, preferring the earlier."""
    chosen: list[int] = []
    for index, corners in enumerate(views):
        if is_new(corners, (views[other] for other in chosen), apart_px):
            chosen.append(index)
    return chosen if len(chosen) <= MOST_VIEWS else spread_out(views, apart_px * 1.3)


def sight(frame: Frame, previous: Frame | None, board: Chessboard) -> Sighting | None:
    corners = find_corners(frame.grey, board, thorough=False)
    if corners is None:
        return None
    if previous is None:
        return Sighting(frame.time, corners, np.inf)
    now = corners.reshape(-1, 2).astype(np.float32)
    before, _, _ = cv2.calcOpticalFlowPyrLK(frame.grey, previous.grey, now, now.copy())
    moved_px = float(np.linalg.norm(before - now, axis=1).mean())
    return Sighting(frame.time, corners, moved_px / max(frame.size) / (frame.time - previous.time))


def steadiest(sightings: Iterable[Sighting], size: tuple[int, int]) -> list[Sighting]:
    """Different views from a film, taken from its slower half where there are enough."""
    slowest = sorted(sightings, key=lambda sighting: sighting.speed)
    chosen = spread_out([sighting.corners for sighting in slowest], FRAMES_APART * max(size))
    return [slowest[index] for rank, index in enumerate(chosen) if rank < ENOUGH_VIEWS or index < len(slowest) / 2]
