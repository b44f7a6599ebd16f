"""From a map's features to a town: finds the safe places along public paths, and cuts the drawing into tiles."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from arsses.errors import UserError
from arsses.town.town import AREAS, TILE_M, Feature, Habitat, Haunt, Landmark, Place, Position, Tile, Town, tile_of

SITE_KINDS = 24
HAUNT_M, NEIGHBOURHOOD_M = 40, 80  # the squares that get at most one haunt, and one site
_STRIDE_M, _APART_M, _BY_LANDMARK_M, _BY_WATER_M, _BY_PARK_M = 10, 22, 30, 50, 3
_BLEED_M, _DETAIL_M = 12, 0.4  # the first is more than half the widest line, so that tiles show no seams

Array = NDArray[Any]


def plan_town(
    origin: Position,
    features: Sequence[Feature],
    landmarks: Sequence[Landmark],
    known: tuple[Place, Place],
    real: bool = True,
) -> Town:
    """Haunts lie between the corners of `known`, the ground whose hazards are all among the features."""
    shapes = np.array([_geometry(feature) for feature in features], object)
    haunts = _haunts(features, shapes, landmarks, known) if any(feature.walkable for feature in features) else []
    if not haunts:
        raise UserError("The map has no safe public paths: import an extract of a place where people walk.")
    tiles: dict[tuple[int, int], Tile] = defaultdict(Tile)
    for haunt in haunts:
        tiles[tile_of(haunt.place)].haunts.append(haunt)
    for feature, shape in zip(features, shapely.simplify(shapes, _DETAIL_M), strict=True):
        _draw(feature, shape, tiles)
    middle = np.median([haunt.place for haunt in haunts], axis=0).tolist()
    return Town(origin, dict(tiles), min((haunt.place for haunt in haunts), key=lambda p: math.dist(p, middle)), real)


def _geometry(feature: Feature) -> shapely.Geometry:
    if feature.ink not in AREAS:
        return shapely.LineString(feature.rings[0])
    polygon = shapely.Polygon(feature.rings[0], feature.rings[1:])
    return polygon if polygon.is_valid else polygon.convex_hull


def _near(points: Array, shapes: Array, metres: float | Array) -> Array:
    """Which points lie within reach of any of the shapes."""
    found = np.zeros(len(points), bool)
    if len(shapes):
        found[shapely.STRtree(points).query(shapes, "dwithin", metres)[1]] = True
    return found


def _haunts(
    features: Sequence[Feature], shapes: Array, landmarks: Sequence[Landmark], known: tuple[Place, Place]
) -> list[Haunt]:
    inks, margins = np.array([f.ink for f in features]), np.array([f.keep_off_m for f in features], float)
    walkable, barred = np.array([f.walkable for f in features]), ~np.isnan(margins)
    places, ways = shapely.get_coordinates(shapely.segmentize(shapes[walkable], _STRIDE_M), return_index=True)
    places = places.round(1)
    safe = ~_near(np.asarray(shapely.points(places)), shapes[barred], margins[barred])
    safe &= ((known[0] <= places) & (places <= known[1])).all(axis=1)
    places, in_street = places[safe], (inks[walkable][ways] == "street")[safe]
    points = np.asarray(shapely.points(places))
    names, gaps = np.full(len(points), "", object), np.full(len(points), np.inf)
    if landmarks and len(points):
        tree = shapely.STRtree(shapely.points([each.place for each in landmarks]))
        (near, which), metres = tree.query_nearest(points, _BY_LANDMARK_M, return_distance=True, all_matches=False)
        names[near], gaps[near] = [landmarks[index].name for index in which], metres
    habitats: list[Habitat] = np.select(
        [
            _near(points, shapes[np.isin(inks, ("water", "stream"))], _BY_WATER_M),
            _near(points, shapes[inks == "green"], _BY_PARK_M),
            np.isfinite(gaps),
        ],
        ["water", "park", "landmark"],
        "street",
    ).tolist()
    # Footpaths before streets, then whatever is by a landmark, then whatever is central and so far from the next.
    off_centre = np.abs(places % NEIGHBOURHOOD_M - NEIGHBOURHOOD_M / 2).sum(axis=1)
    haunts: dict[tuple[int, int], Haunt] = {}
    has_path: dict[tuple[int, int], bool] = {}
    for index in np.lexsort((off_centre, gaps, in_street)).tolist():
        x, y = places[index].tolist()
        square, (across, up) = (int(x // HAUNT_M), int(y // HAUNT_M)), (int(v // NEIGHBOURHOOD_M) for v in (x, y))
        if square in haunts or (in_street[index] and has_path.get((across, up))):
            continue
        beside = (haunts.get((square[0] + dx, square[1] + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        if all(math.dist(other.place, (x, y)) >= _APART_M for other in beside if other):
            site = None if (across, up) in has_path else (across + 5 * up) % SITE_KINDS
            has_path.setdefault((across, up), not in_street[index])
            haunts[square] = Haunt((x, y), habitats[index], site, names[index] if site is not None else "")
    return list(haunts.values())


def _draw(feature: Feature, shape: shapely.Geometry, tiles: dict[tuple[int, int], Tile]) -> None:
    west, south, east, north = shapely.bounds(shape).tolist()
    first, last = tile_of((west - _BLEED_M, south - _BLEED_M)), tile_of((east + _BLEED_M, north + _BLEED_M))
    for across in range(first[0], last[0] + 1):
        for up in range(first[1], last[1] + 1):
            corner = np.array((across, up), float) * TILE_M
            frame = *(corner - _BLEED_M), *(corner + TILE_M + _BLEED_M)
            for part in [shape] if first == last else shapely.get_parts(shapely.clip_by_rect(shape, *frame)):
                rings = shapely.get_rings(part) if feature.ink in AREAS else [part]
                points = [np.rint((shapely.get_coordinates(ring) - corner) * 10).astype(int).ravel() for ring in rings]
                if points:
                    tiles[across, up].shapes.append((feature.ink, [each.tolist() for each in points]))
