"""The room's frame: z up, the floor at 0, the axes along the walls, and the origin in the middle of the walk."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arsses.codes.anchors import Anchor
from arsses.geometry.pose import Floats
from arsses.room.room import Wall
from arsses.vision.small import inverse, transformed
from arsses.vision.surfaces import find_floor, propose
from arsses.vision.surfaces.fitting import ON_SURFACE_M, fit_plane
from arsses.vision.survey.gravity import LEANING, first_clues, level_with, refined
from arsses.vision.survey.walk import Walk

FLOOR_DOUBT, WALL_DOUBT = 0.006, 0.01  # radians
UNDERFOOT_M = 1.1  # an anchor lying flat this far below the camera is on the floor, not on a table
_FEWEST_ON_A_WALL, _LEAST_RISE_M = 40, 0.25


class Levelled(NamedTuple):
    room_from_world: Floats
    floor_seen: bool


def level(walk: Walk, anchors_in: Callable[[Floats], Sequence[Anchor]], eye_height: float) -> Levelled:
    """`anchors_in` gives the anchors in a frame. `eye_height` is the camera's, for when the floor was not seen."""
    cameras, points, anchors = walk.cameras(), walk.points(), walk.anchor_poses()
    places = cameras[:, :3, 3]
    up, clues = first_clues(cameras, walk.forces(), anchors)
    up = refined(up, clues)
    eye = np.median(places, axis=0)
    rough = _frame(up, eye)
    if floor := find_floor(transformed(rough, points), transformed(rough, places)):
        normal = floor[0] @ rough[:3, :3]
        underfoot: Floats | None = eye + normal * floor[1]
        clues = np.vstack([clues, level_with(normal) / FLOOR_DOUBT])
        up = refined(up, clues)
    else:
        underfoot = _floor_anchor(anchors, up, eye)
    origin = eye - eye_height * up if underfoot is None else underfoot
    rough = _frame(up, origin)
    walls = propose(transformed(rough, points), transformed(rough, places), anchors_in(rough)).walls
    normals = [normal @ rough[:3, :3] / WALL_DOUBT for normal in _wall_normals(walls, transformed(rough, points))]
    frame = _frame(refined(up, np.vstack([clues, *normals])), origin, _along(walls, rough, cameras[0]))
    walked = transformed(frame, places)[:, :2]
    frame[:2, 3] -= (walked.min(axis=0) + walked.max(axis=0)) / 2
    return Levelled(frame, underfoot is not None)


def _frame(up: Floats, origin: Floats, along: Floats | None = None) -> Floats:
    """frame_from_world, with x as near `along` as is level."""
    y = level_with(up)[1] if along is None else np.cross(up, along)
    y = y / np.linalg.norm(y)
    world_from_frame = np.eye(4)
    world_from_frame[:3] = np.column_stack([np.cross(y, up), y, up, origin])
    return inverse(world_from_frame)


def _floor_anchor(anchors: Floats, up: Floats, eye: Floats) -> Floats | None:
    flat = anchors[anchors[:, :3, 2] @ up > np.cos(LEANING), :3, 3]
    low = flat[(eye - flat) @ up > UNDERFOOT_M]
    return np.asarray(low[np.argmin(low @ up)]) if len(low) else None


def _wall_normals(walls: Sequence[Wall], points: Floats) -> Iterator[Floats]:
    """Of the walls with points enough, high and low, to show how they lean."""
    for wall in walls:
        along = np.subtract(wall.end, wall.start)
        aside = (points[:, :2] - wall.start) @ (along[1], -along[0]) / np.linalg.norm(along)
        near = points[(abs(aside) < ON_SURFACE_M) & (points[:, 2] > 0.15)]
        if len(near) >= _FEWEST_ON_A_WALL and near[:, 2].std() > _LEAST_RISE_M:
            yield fit_plane(near)[0]


def _along(walls: Sequence[Wall], walls_from_world: Floats, world_from_camera: Floats) -> Floats:
    """The direction along or across the walls that is nearest the first picture's right, in the world."""
    axes = walls_from_world[:3, :3]
    right = complex(*(axes @ world_from_camera[:3, 0])[:2])
    runs = np.array([complex(*wall.end) - complex(*wall.start) for wall in walls])
    # Raising to the fourth power makes directions that differ by right angles the same.
    bearing = np.angle(right) + np.angle(((runs / right) ** 4 / abs(runs) ** 2).sum()) / 4
    return np.asarray(np.array([np.cos(bearing), np.sin(bearing), 0.0]) @ axes)
