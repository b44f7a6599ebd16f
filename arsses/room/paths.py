"""Shortest walks: a visibility graph over the corners that jut into the floor, once it is shrunk by a body's radius."""

from itertools import groupby

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from arsses.geometry.pose import Floats
from arsses.room.room import Point

_SLACK_M = 1e-6  # lets a walk run along an edge despite rounding


class Roadmap:
    def __init__(self, floor: BaseGeometry, radius: float) -> None:
        # Each corner is cut off square at the full radius: a round one would cost many nodes, and its chords cut in.
        self._roomy = floor.buffer(-radius, join_style="mitre", mitre_limit=1.0)
        self._floor, self._open = floor, self._roomy.buffer(_SLACK_M, join_style="mitre")
        shapely.prepare([self._open, self._roomy])
        self._before, self._corners, self._after = _jutting_corners(self._roomy)
        count = len(self._corners)
        wraps = np.array([self._wraps(corner) for corner in self._corners], bool).reshape(count, count)
        first, second = np.nonzero(np.triu(wraps & wraps.T, 1))
        self._lengths = np.where(np.eye(count), 0.0, np.inf)
        self._lengths[first, second] = self._lengths[second, first] = self._straight(*self._corners[[first, second]])
        self._next = np.tile(np.arange(count), (count, 1))
        for via in range(count):  # Floyd and Warshall's method
            through = self._lengths[:, via, None] + self._lengths[via]
            np.copyto(self._next, self._next[:, via, None], where=through < self._lengths)
            np.minimum(self._lengths, through, out=self._lengths)

    def path(self, start: Point, goal: Point) -> list[Point] | None:
        first, last = self._step_clear(start), self._step_clear(goal)
        if first is None or last is None:
            return None
        corners = [] if self._open.covers(shapely.linestrings([first, last])) else self._corners_between(first, last)
        return None if corners is None else [place for place, _ in groupby([start, first, *corners, last])]

    def _corners_between(self, first: Point, last: Point) -> list[Point] | None:
        (ways_in, lead_in), (ways_out, lead_out) = self._ways(first), self._ways(last)
        totals = lead_in[:, None] + self._lengths[np.ix_(ways_in, ways_out)] + lead_out
        if not np.isfinite(totals).any():
            return None
        way_in, way_out = divmod(int(totals.argmin()), len(ways_out))
        route, end = [ways_in[way_in]], ways_out[way_out]
        while route[-1] != end:
            route.append(self._next[route[-1], end])
        return [(x, y) for x, y in self._corners[route].tolist()]

    def _step_clear(self, place: Point) -> Point | None:
        """The nearest place where the body fits, unless that lies through a wall."""
        if shapely.intersects_xy(self._open, *place):
            return place
        if self._roomy.is_empty:
            return None
        step = shapely.shortest_line(shapely.Point(place), self._roomy)
        if shapely.contains_xy(self._floor, *place) and not self._floor.covers(step):
            return None
        x, y = step.coords[1]
        return x, y

    def _ways(self, place: Point) -> tuple[NDArray[np.intp], Floats]:
        """The corners that a shortest walk could make for, and how far off each is."""
        ways = np.flatnonzero(self._wraps(np.array(place)))
        return ways, self._straight(np.full((len(ways), 2), place), self._corners[ways])

    def _wraps(self, place: Floats) -> NDArray[np.bool_]:
        """Which corners a string pulled taut from a place could bend round: both their edges lie to one side of it."""
        line = self._corners - place
        return _cross(line, self._before - place) * _cross(line, self._after - place) >= -(_SLACK_M**2)

    def _straight(self, starts: Floats, ends: Floats) -> Floats:
        """The length of each straight walk, infinite where it is blocked."""
        clear = shapely.covers(self._open, shapely.linestrings(np.stack([starts, ends], axis=1)))
        return np.where(clear, np.hypot(*(ends - starts).T), np.inf)


def _cross(first: Floats, second: Floats) -> Floats:
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]


def _jutting_corners(area: BaseGeometry) -> Floats:
    """The corner before each reflex corner, the corner itself and the one after, as three arrays of places."""
    found = [np.zeros((3, 0, 2))]
    for ring in shapely.get_rings([orient(part) for part in shapely.get_parts(area) if part.area] or shapely.Polygon()):
        corners = shapely.get_coordinates(ring)[:-1]
        before, after = np.roll(corners, 1, axis=0), np.roll(corners, -1, axis=0)
        found.append(np.stack([before, corners, after])[:, _cross(corners - before, after - corners) < 0])
    return np.concatenate(found, axis=1)
