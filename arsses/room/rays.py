"""Rays against upright prisms. Plain floats: with so few edges, a call into numpy or GEOS costs more than the sums."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely

from arsses.geometry.pose import UP, Vec3
from arsses.room.room import Object, Point, Polygon

_SKIN_M = 1e-9  # a ray that starts on a surface does not hit it


class Hit(NamedTuple):
    distance: float
    point: Vec3
    normal: Vec3  # a unit vector, facing the ray
    object: Object | None  # none for a wall or the floor


class Solid(NamedTuple):
    corners: Polygon
    area: shapely.Polygon
    top: float
    centre: Point  # of a circle that holds every corner
    radius: float
    object: Object | None

    @classmethod
    def of(cls, corners: Polygon, thing: Object | None) -> "Solid":
        area = shapely.Polygon(corners)
        shapely.prepare(area)
        centre = area.centroid.x, area.centroid.y
        top = math.inf if thing is None or thing.height is None else thing.height
        return cls(corners, area, top, centre, max(math.dist(centre, corner) for corner in corners), thing)


def first_hit(solids: Iterable[Solid], origin: Vec3, direction: Vec3, reach: float) -> Hit | None:
    if not (length := math.hypot(*direction)):
        return None
    x, y, z = origin
    dx, dy, dz = unit = direction[0] / length, direction[1] / length, direction[2] / length
    nearest: tuple[Vec3, Object | None] | None = None
    if dz < 0 and _SKIN_M < -z / dz <= reach:
        reach, nearest = -z / dz, (UP, None)
    for solid in solids:
        if abs((solid.centre[0] - x) * dy - (solid.centre[1] - y) * dx) <= solid.radius:
            for distance, normal in _crossings(solid, origin, unit, reach):
                if distance <= reach:
                    reach, nearest = distance, (normal, solid.object)
    return Hit(reach, (x + dx * reach, y + dy * reach, z + dz * reach), *nearest) if nearest else None


def _crossings(solid: Solid, origin: Vec3, unit: Vec3, reach: float) -> Iterator[tuple[float, Vec3]]:
    (x, y, z), (dx, dy, dz) = origin, unit
    ax, ay = solid.corners[-1]
    side_a = (ax - x) * dy - (ay - y) * dx
    for bx, by in solid.corners:
        side_b = (bx - x) * dy - (by - y) * dx
        if (side_a > 0) != (side_b > 0):  # each corner's side is worked out once, so no ray slips between two edges
            distance = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / (side_a - side_b)
            if _SKIN_M < distance <= reach and z + dz * distance <= solid.top:
                scale = math.copysign(1 / math.hypot(bx - ax, by - ay), side_a - side_b)
                yield distance, ((by - ay) * -scale, (bx - ax) * scale, 0.0)
        ax, ay, side_a = bx, by, side_b
    if dz and solid.top < math.inf:
        distance = (solid.top - z) / dz
        if _SKIN_M < distance <= reach and shapely.intersects_xy(solid.area, x + dx * distance, y + dy * distance):
            yield distance, (0.0, 0.0, -math.copysign(1.0, dz))
