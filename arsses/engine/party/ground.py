"""Fits a rulebook's distances and Zones to the room that there is."""

import math
from functools import lru_cache

from arsses.engine.setup import rectangle
from arsses.room.room import QUICK_SIDE_M, Point, Room

_SAMPLES = 32


@lru_cache(maxsize=16)
def farthest(room: Room, place: Point, clearance: float = 0.3) -> Point:
    """The free spot that is farthest from a place."""
    spots = room.space.free_spots(_SAMPLES, clearance, away_from=[place])
    return max(spots, key=lambda spot: math.dist(spot, place), default=place)


def fitted(room: Room, place: Point, metres: float, share: float) -> float:
    """A distance from a place, or in a small room that share of the way to the farthest free spot."""
    return min(metres, share * math.dist(place, farthest(room, place))) if room.outline else metres


@lru_cache(maxsize=4)
def halves(room: Room, base: Point) -> tuple[Room, Room]:
    """The room's first two Zones, or else its two ends, each as a room of its own."""
    import shapely

    outlines = [zone.perimeter for zone in room.zones[:2]]
    if len(outlines) < 2:
        floor = shapely.Polygon(room.outline or rectangle(base, QUICK_SIDE_M, QUICK_SIDE_M))
        (left, near, right, far), x, y = floor.bounds, floor.centroid.x, floor.centroid.y
        wide = right - left >= far - near
        ends = (
            ((left, near, x, far), (x, near, right, far)) if wide else ((left, near, right, y), (left, y, right, far))
        )
        parts = (max(shapely.get_parts(floor & shapely.box(*end)), key=lambda part: part.area) for end in ends)
        outlines = [tuple(part.exterior.coords[:-1]) for part in parts]
    return Room(outline=outlines[0], objects=room.objects), Room(outline=outlines[1], objects=room.objects)


def middle(room: Room) -> Point:
    widest = room.space.widest_circle
    return widest.centre if widest else room.outline[0]
