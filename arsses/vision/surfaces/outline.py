"""Closes walls into an outline, where they and the walk allow only one."""

import numpy as np
import shapely
from shapely.ops import polygonize

from arsses.geometry.pose import Floats
from arsses.room.room import Polygon
from arsses.vision.surfaces.walls import Face, rounded, trail

_FAR_M = 100.0
_BODY_M = 0.3  # the floor is surely free this far round where someone walked
_BEYOND_EVIDENCE_M = 4.0  # a corner this far from any wall or footstep is a guess


def enclose(walls: list[Face], walk: Floats) -> Polygon:
    """Every wall is drawn on to cut the floor into cells; the room is the cells that lie behind no wall."""
    if len(walls) < 3:
        return ()
    lines = [(wall.ends.mean(axis=0), wall.along) for wall in walls] + _open_side(walls, walk)
    cuts = shapely.union_all([shapely.LineString(on + np.outer((-_FAR_M, _FAR_M), along)) for on, along in lines])
    backs = shapely.MultiLineString([shapely.LineString(_back(wall)) for wall in walls])
    evidence = shapely.union_all([trail(walk), backs])
    cells = [
        cell
        for cell in polygonize(cuts)
        if not cell.intersects(backs)
        and shapely.dwithin(evidence, shapely.points(cell.exterior.coords), _BEYOND_EVIDENCE_M).all()
    ]
    for area in shapely.get_parts(shapely.union_all(cells)):
        if shapely.contains_xy(area, walk).mean() > 0.98 and not area.interiors and area.area > 2:
            corners = rounded(shapely.get_coordinates(area.exterior.simplify(0.05))[:-1])
            return corners if shapely.Polygon(corners).is_valid else ()
    return ()


def _back(wall: Face) -> Floats:
    """A line just behind the wall, stopping short of its ends, which may overshoot a corner."""
    middle, length = wall.ends.mean(axis=0), float(np.ptp(wall.span))
    return np.asarray(middle - 0.02 * wall.normal + (wall.ends - middle) * max(0.3, 1 - 1.2 / length))


def _open_side(walls: list[Face], walk: Floats) -> list[tuple[Floats, Floats]]:
    """If just one side has no wall, as when it is bare, a line along the edge of the walk stands in for it."""
    main = max(walls, key=lambda wall: wall.weight)
    bare = [
        inward
        for inward in (main.normal, main.along, -main.normal, -main.along)
        if not any(wall.normal @ inward > 0.7 and wall.depths(walk).min() > 0 for wall in walls)
    ]
    if len(bare) != 1:
        return []
    return [(walk[(walk @ bare[0]).argmin()] - _BODY_M * bare[0], np.array((-bare[0][1], bare[0][0])))]
