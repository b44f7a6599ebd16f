"""The points of a room that the editor can take hold of."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import shapely
from msgspec.structs import replace

from arsses.room.edits import changed
from arsses.room.room import Point, Polygon, Room


class Handle(NamedTuple):
    point: Point
    field: str  # of the room
    corner: int = 0
    shape: int | None = None  # which Object or zone


def handles(room: Room) -> Iterator[Handle]:
    if room.base:
        yield Handle(room.base, "base")
    for field in ("spawns", "outline"):
        yield from (Handle(point, field, corner) for corner, point in enumerate(getattr(room, field)))
    for field in ("objects", "zones"):
        for index, shape in enumerate(getattr(room, field)):
            yield from (Handle(point, field, corner, index) for corner, point in enumerate(shape.perimeter))


def spliced(points: Polygon, index: int, new: Polygon) -> Polygon:
    return points[:index] + new + points[index + 1 :]


def with_points(room: Room, handle: Handle, points: Polygon) -> Room:
    """Put points in a handle's place: one moves it, none removes it, and itself and another adds a corner."""
    old = getattr(room, handle.field)
    if handle.field == "base":
        return changed(room, base=points[0] if points else None)
    if handle.shape is None:
        return changed(room, **{handle.field: spliced(old, handle.corner, points)})
    shapes = list(old)
    shapes[handle.shape] = replace(old[handle.shape], perimeter=spliced(perimeter(room, handle), handle.corner, points))
    return changed(room, **{handle.field: tuple(shapes)})


def perimeter(room: Room, handle: Handle) -> Polygon:
    """The shape that a handle is a corner of; empty for the base or a spawn point."""
    if handle.shape is not None:
        return (room.objects if handle.field == "objects" else room.zones)[handle.shape].perimeter
    return room.outline if handle.field == "outline" else ()


def edge_distance(room: Room, handle: Handle, point: Point) -> float:
    """From a point to the edge that leads on from a handle."""
    if not (corners := perimeter(room, handle)):
        return math.inf
    return shapely.LineString([handle.point, corners[(handle.corner + 1) % len(corners)]]).distance(
        shapely.Point(point)
    )
