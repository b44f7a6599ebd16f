"""The questions that rules ask of a room. Reach them through `room.space`.

A place may have two coordinates or three: only rays and sight lines look at its height.
"""

import math
import random
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from arsses.geometry.pose import Floats, Vec3
from arsses.room.paths import Roadmap
from arsses.room.rays import Hit, Solid, first_hit
from arsses.room.room import FARTHEST_M, QUICK_SIDE_M, Point, Room, square

Place = Sequence[float]

BODY_RADIUS_M = 0.25
_POOL = 600  # free spots kept for each clearance
_TRIES = 16  # each spot is the loneliest of this many: enough to spread them, too few to line them along the walls


class Circle(NamedTuple):
    centre: Point
    radius: float


class _Region:
    """An area with a signed distance: positive inside it."""

    def __init__(self, area: BaseGeometry) -> None:
        self.area, self._edge = area, area.boundary
        shapely.prepare(area)

    def holds(self, place: Place) -> bool:
        return bool(shapely.intersects_xy(self.area, place[0], place[1]))

    def depth(self, place: Place) -> float:
        if self.area.is_empty:
            return -math.inf
        distance = float(shapely.distance(self._edge, shapely.points((place[0], place[1]))))
        return distance if self.holds(place) else -distance


class Space:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._outline = _Region(shapely.Polygon(room.outline or square(4 * FARTHEST_M)))
        self._each_object = [_Region(shapely.Polygon(thing.perimeter)) for thing in room.objects]
        self._objects = _Region(shapely.union_all([shapely.Polygon(), *(each.area for each in self._each_object)]))
        self._floor = _Region(self._outline.area - self._objects.area)
        self._zones = {zone.name: _Region(shapely.Polygon(zone.perimeter)) for zone in room.zones}
        self._solids = [Solid.of(thing.perimeter, thing) for thing in room.objects]
        self._solids += [Solid.of(room.outline, None)] if room.outline else []
        self._pool = lru_cache(maxsize=16)(self._scatter)
        self._roadmap = lru_cache(maxsize=8)(lambda radius: Roadmap(self._floor.area, radius))

    def inside(self, place: Place) -> bool:
        """Within the outline, Objects included. A room with no outline has no outside."""
        return self._outline.holds(place)

    def is_free(self, place: Place) -> bool:
        """Within the outline and off every Object."""
        return self._floor.holds(place)

    def zones_at(self, place: Place) -> list[str]:
        return [name for name, zone in self._zones.items() if zone.holds(place)]

    def boundary_distance(self, place: Place) -> float:
        """To the outline: negative outside it, and infinite if there is none."""
        return self._outline.depth(place) if self._room.outline else math.inf

    def object_distance(self, place: Place) -> float:
        """To the nearest Object: negative within one, and infinite if there are none."""
        return -self._objects.depth(place)

    def object_distances(self, place: Place) -> list[float]:
        """To each of the room's Objects, in their order."""
        return [-each.depth(place) for each in self._each_object]

    def clearance(self, place: Place) -> float:
        """To the nearest obstacle, be it the outline or an Object: negative off the free floor."""
        return self._floor.depth(place) if self._room.outline else self.object_distance(place)

    def free_radius(self, place: Place, most: float = math.inf) -> float:
        """The radius of the largest free circle round a place."""
        return min(max(self.clearance(place), 0.0), most)

    @cached_property
    def widest_circle(self) -> Circle | None:
        """The largest free circle anywhere, to a centimetre."""
        middles = [polylabel(part, 0.01) for part in shapely.get_parts(self._known_floor) if part.area]
        circles = [Circle((middle.x, middle.y), self._known_floor.boundary.distance(middle)) for middle in middles]
        return max(circles, key=lambda circle: circle.radius, default=None)

    @property
    def free_area(self) -> float:
        return self._known_floor.area

    def first_hit(self, origin: Vec3, direction: Vec3, reach: float = math.inf) -> Hit | None:
        """Where a ray first meets a wall, an Object or the floor."""
        return first_hit(self._solids, origin, direction, reach)

    def sees(self, eye: Vec3, target: Vec3) -> bool:
        """Whether nothing lies between two points. One that rests on a surface can be seen."""
        direction = target[0] - eye[0], target[1] - eye[1], target[2] - eye[2]
        return self.first_hit(eye, direction, math.hypot(*direction) - 1e-6) is None

    def free_spots(
        self, count: int, clearance: float = 0.5, seed: int = 0, *, away_from: Sequence[Place] = (), apart: float = 0.0
    ) -> list[Point]:
        """Well spread places, `clearance` from any obstacle and `apart` from each other and from `away_from`.

        There are fewer than `count` when no more fit.
        """
        pool, dice = self._pool(clearance), random.Random(seed)
        gaps = np.full(len(pool), math.inf)
        for place in away_from:
            gaps = np.minimum(gaps, np.hypot(*(pool - place[:2]).T))
        spots: list[Point] = []
        while len(spots) < count and len(allowed := np.flatnonzero(gaps > apart)):
            tried = allowed[dice.choices(range(len(allowed)), k=_TRIES)]
            x, y = pool[tried[gaps[tried].argmax()]].tolist()
            spots.append((x, y))
            gaps = np.minimum(gaps, np.hypot(*(pool - (x, y)).T))
        return spots

    def path(self, start: Place, goal: Place, radius: float = BODY_RADIUS_M) -> list[Point] | None:
        """The corners of the shortest walk for a round body, from `start` on; None if there is no way through.

        A start too near an obstacle first steps clear of it. For such a goal, the walk ends as near as the body fits.
        """
        return self._roadmap(radius).path((start[0], start[1]), (goal[0], goal[1]))

    @cached_property
    def _known_floor(self) -> BaseGeometry:
        """Where people may be sent. With no outline, that is the quick start's square round the base."""
        if self._room.outline:
            return self._floor.area
        return shapely.Polygon(np.add(square(QUICK_SIDE_M), self._room.base or (0, 0))) - self._objects.area

    def _scatter(self, clearance: float) -> Floats:
        roomy = self._known_floor.buffer(-clearance)
        if roomy.is_empty:
            return np.zeros((0, 2))
        dice, found = np.random.default_rng(0), []
        for part in shapely.get_parts(roomy):  # part by part, so that no nook is missed
            share = math.ceil(_POOL * part.area / roomy.area)
            tries = min(math.ceil(share * part.envelope.area / part.area), 100 * _POOL)
            places = dice.uniform(part.bounds[:2], part.bounds[2:], (tries, 2))
            found += [places[shapely.contains_xy(part, places)], shapely.get_coordinates(part.point_on_surface())]
        pool = np.concatenate(found)
        pool = pool[shapely.contains_xy(self._known_floor, pool)]
        # A buffer's arcs are chords, which cut slightly into the clearance.
        return np.asarray(pool[shapely.distance(self._known_floor.boundary, shapely.points(pool)) >= clearance])


@lru_cache(maxsize=8)
def space_of(room: Room) -> Space:
    return Space(room)
