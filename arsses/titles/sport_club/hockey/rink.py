"""A rink on the room's longest stretch of free floor. Side 0 shoots towards the venue's +y."""

import math
from functools import lru_cache
from typing import NamedTuple

from arsses.engine.body import along
from arsses.room.room import Point, Room
from arsses.titles.sport_club.flight import clamp
from arsses.titles.sport_club.venue import Venue

FACE_OFF_S = 1.8
_LONGEST_M, _WIDEST_M = 6.0, 3.6
_BEHIND_GOAL_M = 0.35


class Rink(NamedTuple):
    venue: Venue
    walls: Room  # the boards as its outline, and the room's Objects
    half_length: float  # to each goal line
    half_mouth: float

    def goal(self, side: int, across: float = 0.0, out: float = 0.0) -> Point:
        """A place in the goal that a side defends, or `out` in front of it."""
        return self.venue.point((across, (2 * side - 1) * (self.half_length - out), 0.0))[:2]

    def scorer(self, start: Point, end: Point) -> int | None:
        """The side for which a puck's move crossed a goal line between the posts."""
        (x0, y0), (x1, y1) = self.venue.local(start), self.venue.local(end)
        if not abs(y0) < self.half_length <= abs(y1):
            return None
        x = x0 + (x1 - x0) * (math.copysign(self.half_length, y1) - y0) / (y1 - y0)
        return int(y1 < 0) if abs(x) < self.half_mouth else None


@lru_cache(maxsize=4)
def rink_in(room: Room) -> Rink:
    import shapely

    middle, radius = room.space.widest_circle or ((0.0, 0.0), 1.5)

    def run(bearing: float) -> float:
        """Of a strip as wide as a goal."""
        starts = (along(middle, bearing + math.pi / 2, aside * min(0.6, radius / 2)) for aside in (-1, 0, 1))
        hits = (room.space.first_hit((*start, 0.02), (math.cos(bearing), math.sin(bearing), 0.0)) for start in starts)
        return min(_LONGEST_M / 2 if room.outline else 1.5, *(hit.distance if hit else math.inf for hit in hits))

    square_on = [math.pi / 2, 0.0]
    bearings = square_on + [math.pi * step / 12 for step in range(1, 12) if step != 6]
    axis = max(bearings, key=lambda way: round(run(way) + run(way + math.pi), 2) * (1.2 if way in square_on else 1))
    ahead, behind = run(axis), run(axis + math.pi)
    venue, half = Venue(along(middle, axis, (ahead - behind) / 2), axis - math.pi / 2), (ahead + behind) / 2
    x, cut = min(_WIDEST_M / 2, half), 0.2 * min(_WIDEST_M / 2, half)
    quarter = ((x, half - cut), (x - cut, half))
    right = [*((a, -b) for a, b in reversed(quarter)), *quarter]
    ice = shapely.Polygon([venue.point((*corner, 0.0))[:2] for corner in right + [(-a, -b) for a, b in right]])
    parts = shapely.get_parts(ice & shapely.Polygon(room.outline) if room.outline else ice)
    boards = min((part for part in parts if part.area), key=shapely.Point(venue.origin).distance)
    outline = tuple((a, b) for a, b in shapely.get_coordinates(boards.exterior)[:-1].tolist())
    return Rink(
        venue,
        Room(outline=outline, objects=room.objects),
        max(half - _BEHIND_GOAL_M, half / 2),
        clamp(0.22 * half, 0.4, 0.6),
    )
