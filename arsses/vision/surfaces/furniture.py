"""Finds table tops and other furniture among the points that are neither floor nor wall."""

from collections import Counter

import numpy as np
import shapely
from scipy.spatial import KDTree

from arsses.geometry.pose import Floats
from arsses.room.room import Object, Polygon
from arsses.vision.surfaces.fitting import ON_SURFACE_M, clusters, fit_plane, stands_out, thinned
from arsses.vision.surfaces.walls import DEEPEST_FURNITURE_M, Face, rounded, trail

_LOWEST_M, _HIGHEST_M = 0.15, 2.1
_HANGING_M = 1.0  # what begins above this does not stand on the floor
_OFF_WALL_M = 0.13
_FROM_WALK_M = 3.0  # how far to look, where there is no outline
_FEWEST_POINTS = 10
_MOST_OBJECTS, _MOST_CORNERS = 20, 16


def find_furniture(points: Floats, walk: Floats, walls: list[Face], outline: Polygon) -> tuple[Object, ...]:
    bounds = shapely.Polygon(outline) if outline else trail(walk).convex_hull.buffer(_FROM_WALK_M)
    points = thinned(points[(points[:, 2] > _LOWEST_M) & (points[:, 2] < _HIGHEST_M)], 0.04)
    reach = float(np.clip(3.0 / max(len(points), 1) ** (1 / 3), 0.18, 0.4))  # sparser maps need a longer one
    points = points[shapely.contains_xy(bounds.buffer(-_OFF_WALL_M), points[:, :2])]
    for wall in walls:
        points = points[shapely.distance(shapely.LineString(wall.ends), shapely.points(points[:, :2])) > _OFF_WALL_M]
    found, counts = [], Counter[str]()
    for group in sorted(clusters(points, reach, 6), key=len, reverse=True)[:_MOST_OBJECTS]:
        piece = points[group]
        if len(piece) < _FEWEST_POINTS or np.percentile(piece[:, 2], 5) > _HANGING_M:
            continue
        top = _level_top(piece)
        if perimeter := _perimeter(_core(piece, reach), walls, bounds, walk):
            kind = "Furniture" if top is None else "Table"
            counts[kind] += 1
            height = float(np.percentile(piece[:, 2], 97)) if top is None else top
            found.append(Object(f"{kind} {counts[kind]}", perimeter, round(height, 2)))
    return tuple(found)


def _core(piece: Floats, reach: float) -> Floats:
    """Seen from above, and without the strays that a cluster picks up round its edge."""
    gaps = KDTree(piece).query(piece, 4)[0][:, -1]
    return np.asarray(piece[gaps <= min(1.8 * float(np.median(gaps)), 2 * reach), :2])


def _level_top(piece: Floats) -> float | None:
    """The height of a level plane that tops the piece, give or take what stands on it."""
    upper = piece[piece[:, 2] > np.percentile(piece[:, 2], 80) - 0.15]
    if len(upper) < _FEWEST_POINTS:
        return None
    normal, offset = fit_plane(upper)
    distances = piece @ normal - offset
    if abs(normal[2]) < 0.99 or not stands_out(distances, _FEWEST_POINTS):
        return None
    return float(np.median(piece[np.abs(distances) < ON_SURFACE_M, 2]))


def _perimeter(places: Floats, walls: list[Face], bounds: shapely.Polygon, walk: Floats) -> Polygon:
    for wall in walls:  # only the front of what stands against a wall is ever seen
        depths = wall.depths(places)
        if depths.min() > 0 and np.percentile(depths, 90) < DEEPEST_FURNITURE_M and len(wall.beside(places, 2.0)):
            places = np.vstack([places, places - np.outer(depths, wall.normal)])
            break
    hull = shapely.concave_hull(shapely.multipoints(places), 0.6)
    box = hull.oriented_envelope
    shape = (box if hull.area > 0.55 * box.area else hull.simplify(0.08)) & bounds
    if not isinstance(shape, shapely.Polygon) or shape.buffer(-0.08).is_empty:
        return ()
    if shape.buffer(-0.15).intersects(trail(walk)):  # someone who has since moved, or two things taken for one
        return ()
    corners = rounded(shapely.get_coordinates(shape.exterior.simplify(0.02))[:-1])
    return corners if len(corners) <= _MOST_CORNERS and shapely.Polygon(corners).is_valid else ()
