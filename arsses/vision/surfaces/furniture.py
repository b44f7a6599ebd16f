"""Finds table tops and other furniture among the points that are neither floor nor wall."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from arsses.geometry.pose import UP, Floats
from arsses.room.room import Object, Polygon
from arsses.vision.surfaces.fitting import ON_SURFACE_M, clusters, fit_plane, sharpest_slab, stands_out, thinned
from arsses.vision.surfaces.walls import DEEPEST_FURNITURE_M, Face, rounded, trail

_LOWEST_M, _HIGHEST_M = 0.15, 2.1
_HANGING_M = 1.0  # what begins above this does not stand on the floor
_TABLE_HEIGHTS_M = 0.3, 1.15
_OFF_WALL_M = 0.13
_FROM_WALK_M = 3.0  # how far to look, where there is no outline
_FEWEST_POINTS = 10
_MOST_OBJECTS, _MOST_CORNERS = 20, 16


class _Piece(NamedTuple):
    footprint: BaseGeometry
    height: float
    kind: str


def find_furniture(points: Floats, walk: Floats, walls: list[Face], outline: Polygon) -> tuple[Object, ...]:
    bounds = shapely.Polygon(outline) if outline else trail(walk).convex_hull.buffer(_FROM_WALK_M)
    points = thinned(points[(points[:, 2] > _LOWEST_M) & (points[:, 2] < _HIGHEST_M)], 0.04)
    reach = float(np.clip(3.0 / max(len(points), 1) ** (1 / 3), 0.18, 0.4))  # sparser maps need a longer one
    off_walls = np.full(len(points), np.inf)
    for wall in walls:
        off_walls = np.minimum(off_walls, shapely.distance(shapely.LineString(wall.ends), shapely.points(points)))
    within = shapely.contains_xy(bounds.buffer(-_OFF_WALL_M), points[:, :2]) & (off_walls > _OFF_WALL_M)
    tables = _lone_tables(points[within & (off_walls > DEEPEST_FURNITURE_M)], reach)
    found: list[Object] = []
    taken: BaseGeometry = shapely.Polygon()
    counts = Counter[str]()
    for footprint, height, kind in chain(tables, _clumps(points[within], reach, walls)):
        perimeter = _perimeter(footprint & bounds, walk)
        if perimeter and (footprint & taken).area < 0.3 * footprint.area and len(found) < _MOST_OBJECTS:
            counts[kind] += 1
            found.append(Object(f"{kind} {counts[kind]}", perimeter, round(height, 2)))
            taken = shapely.union_all([taken, footprint])
    return tuple(found)


def _lone_tables(points: Floats, reach: float) -> Iterator[_Piece]:
    """A bare top shows too few points to clump, but they are all at one height."""
    _, height = sharpest_slab(points, np.array([UP]), *_TABLE_HEIGHTS_M)
    level = points[np.abs(points[:, 2] - height) < ON_SURFACE_M]
    for group in clusters(level, 1.2, 5):
        footprint = shapely.MultiPoint(_core(level[group], reach)).oriented_envelope
        column = points[shapely.contains_xy(footprint.buffer(0.1), points[:, :2])]
        if (top := _level_top(column)) is not None:
            yield _Piece(footprint, top, "Table")


def _clumps(points: Floats, reach: float, walls: list[Face]) -> Iterator[_Piece]:
    for group in sorted(clusters(points, reach, 6), key=len, reverse=True):
        piece = points[group]
        if len(piece) >= _FEWEST_POINTS and np.percentile(piece[:, 2], 5) < _HANGING_M:
            footprint, top = _footprint(_core(piece, reach), walls), _level_top(piece)
            if top is None:
                yield _Piece(footprint, float(np.percentile(piece[:, 2], 97)), "Furniture")
            else:
                yield _Piece(footprint, top, "Table")


def _core(piece: Floats, reach: float) -> Floats:
    """Seen from above, and without the strays that a cluster picks up round its edge."""
    gaps = KDTree(piece).query(piece, 4)[0][:, -1]
    return np.asarray(piece[gaps <= max(1.8 * float(np.median(gaps)), reach), :2])


def _level_top(piece: Floats) -> float | None:
    """The height of a level plane that tops the piece, give or take what stands on it."""
    if len(piece) < _FEWEST_POINTS:
        return None
    upper = piece[piece[:, 2] > np.percentile(piece[:, 2], 80) - 0.15]
    if len(upper) < _FEWEST_POINTS:
        return None
    normal, offset = fit_plane(upper)
    distances = piece @ normal - offset
    if abs(normal[2]) < 0.99 or not stands_out(distances, _FEWEST_POINTS):
        return None
    return float(np.median(piece[np.abs(distances) < ON_SURFACE_M, 2]))


def _footprint(places: Floats, walls: list[Face]) -> BaseGeometry:
    for wall in walls:  # only the front of what stands against a wall is ever seen
        depths = wall.depths(places)
        if depths.min() > 0 and np.percentile(depths, 90) < DEEPEST_FURNITURE_M and len(wall.beside(places, 2.0)):
            places = np.vstack([places, places - np.outer(depths, wall.normal)])
            break
    try:
        hull = shapely.concave_hull(shapely.MultiPoint(places), 0.6)
    except shapely.errors.GEOSException:  # its triangulation can fail on the row of points along the wall
        hull = shapely.MultiPoint(places).convex_hull
    box = hull.oriented_envelope
    return hull.simplify(0.08) if box.area - hull.area > 1.0 else box  # a box would fill the nook of a corner sofa


def _perimeter(shape: BaseGeometry, walk: Floats) -> Polygon:
    """Empty unless the shape is believable."""
    if not isinstance(shape, shapely.Polygon) or shape.buffer(-0.08).is_empty:
        return ()
    if shape.buffer(-0.15).intersects(trail(walk)):  # someone who has since moved, or two things taken for one
        return ()
    corners = rounded(shapely.get_coordinates(shape.exterior.simplify(0.02))[:-1])
    return corners if len(corners) <= _MOST_CORNERS and shapely.Polygon(corners).is_valid else ()
