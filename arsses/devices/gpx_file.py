"""Reads a GPX file as the fixes that a phone would have given along it."""

import math
from datetime import UTC
from pathlib import Path

import gpxpy
import gpxpy.gpx

from arsses.errors import UserError
from arsses.town.pace import Fix
from arsses.town.town import Position

MOST_BYTES, MOST_FIXES = 8 << 20, 100_000
_FIX_S, _WALK_M_S, _BREAK_S = 4.0, 1.4, 300.0


def read_gpx(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path} cannot be read ({error.strerror}): give a GPX file.") from None


def parse_walk(content: bytes, name: str, origin: Position | None = None) -> list[Fix]:
    """Seconds from its start, and metres from `origin` or else from its start. Without times it is walked."""
    if len(content) > MOST_BYTES:
        raise UserError(f"{name} is over {MOST_BYTES >> 20} MB: give one walk.")
    try:
        gpx = gpxpy.parse(content.decode("utf-8-sig", "replace"))  # only its numbers are used
    except (ValueError, gpxpy.gpx.GPXException) as error:
        raise UserError(f"{name} cannot be read ({str(error).splitlines()[0]}): give a GPX file.") from None
    points = [*gpx.walk(only_points=True)] or [point for route in gpx.routes for point in route.points]
    if not points or not all(abs(point.latitude) <= 90 and abs(point.longitude) <= 180 for point in points):
        raise UserError(f"{name} holds no track or route on Earth: give a GPX file of a walk.")
    origin = origin or Position(points[0].latitude, points[0].longitude)
    places = [origin.place_of(Position(point.latitude, point.longitude)) for point in points]
    fixes = [Fix(0.0, places[0])]
    for before, point, (x, y) in zip(points, points[1:], places[1:], strict=False):
        began, (from_x, from_y), _ = fixes[-1]
        seconds = _seconds_between(before, point) or math.dist((from_x, from_y), (x, y)) / _WALK_M_S
        count = math.ceil(seconds / _FIX_S) if seconds < _BREAK_S else 1  # the recorder was off
        for share in ((step + 1) / count for step in range(count)):
            fixes.append(Fix(began + share * seconds, (from_x + share * (x - from_x), from_y + share * (y - from_y))))
        if len(fixes) > MOST_FIXES:
            raise UserError(f"{name} lasts for days: give one walk.")
    return fixes


def _seconds_between(*points: gpxpy.gpx.GPXTrackPoint | gpxpy.gpx.GPXRoutePoint) -> float:
    """0 unless both have a time. One with no zone is in UTC, as the format says."""
    times = [point.time.replace(tzinfo=point.time.tzinfo or UTC) for point in points if point.time]
    return (max(times) - min(times)).total_seconds() if times else 0.0
