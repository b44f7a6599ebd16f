"""The floor, walls and furniture that a survey's sparse points support. Where in doubt, nothing is proposed."""

import logging
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from arsses.codes.anchors import Anchor
from arsses.geometry.pose import Floats
from arsses.room.room import Proposals
from arsses.vision.surfaces import fitting
from arsses.vision.surfaces.floor import lowest_floor
from arsses.vision.surfaces.furniture import find_furniture
from arsses.vision.surfaces.outline import enclose
from arsses.vision.surfaces.walls import find_walls

_FARTHEST_M = 12.0  # from the walk; depth is too rough beyond it
_log = logging.getLogger(__name__)


def find_floor(points: ArrayLike, camera_positions: ArrayLike) -> tuple[Floats, float] | None:
    """The floor's upward unit normal and its offset, so that `points @ normal - offset` are heights above it.

    z must be within 8 degrees of up.
    """
    cloud, walk = _usable(points, camera_positions)
    return lowest_floor(cloud, walk) if len(cloud) and _has_open3d() else None


def propose(points: ArrayLike, camera_positions: ArrayLike, anchors: Sequence[Anchor] = ()) -> Proposals:
    """Everything is in the floor's frame, and the camera's positions are in the order walked."""
    cloud, walk = _usable(points, camera_positions)
    if not len(walk) or not _has_open3d():
        return Proposals()
    walls = find_walls(cloud, walk[:, :2], anchors)
    outline = enclose(walls, walk[:, :2])
    seen = tuple(wall.stretch() for wall in walls)
    return Proposals(outline, seen, find_furniture(cloud, walk[:, :2], walls, outline))


def _usable(points: ArrayLike, camera_positions: ArrayLike) -> tuple[Floats, Floats]:
    cloud, walk = (np.asarray(rows, float).reshape(-1, 3) for rows in (points, camera_positions))
    walk = walk[np.isfinite(walk).all(axis=1)]
    if not len(walk):
        return cloud[:0], walk
    near = ((cloud > walk.min(axis=0) - _FARTHEST_M) & (cloud < walk.max(axis=0) + _FARTHEST_M)).all(axis=1)
    return cloud[near], walk[:: len(walk) // 1000 + 1]


def _has_open3d() -> bool:
    try:
        fitting.library()
    except (ImportError, OSError) as error:
        _log.warning("Open3D did not load (%s), so no surfaces are proposed: draw the room in the editor.", error)
        return False
    return True
