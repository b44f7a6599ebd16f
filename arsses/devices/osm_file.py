"""Reads an OpenStreetMap extract, and judges from its tags where people may safely stand."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import osmium
import shapely

from arsses.errors import UserError
from arsses.town.planning import plan_town
from arsses.town.town import Feature, Ink, Landmark, Place, Position, Town

MOST_BYTES, WIDEST_KM = 1 << 30, 60
_MARGIN_M = 100  # read beyond the part asked for, so that hazards just outside it count
_KEYS = ("highway", "railway", "waterway", "building", "landuse", "leisure", "natural", "amenity", "tourism",
         "historic", "access", "military", "aeroway")  # fmt: skip
_PATHS = {"footway", "path", "pedestrian", "cycleway", "bridleway"}
_QUIET = {"residential", "living_street"}
_ROADS_M = {"motorway": 30.0, "trunk": 20.0, "primary": 10.0, "secondary": 8.0, "tertiary": 6.0, "unclassified": 4.0}
_RAILS_M = {"rail": 15.0, "narrow_gauge": 10.0, "light_rail": 8.0, "subway": 15.0, "tram": 4.0}
_QUIET_SPEEDS = {"", "walk", "5", "10", "15", "20", "25", "30", "40", *(f"{mph} mph" for mph in (5, 10, 15, 20, 25))}
_PRIVATE = {"private", "no", "customers", "permit", "military", "delivery"}
_CLOSED = {
    "amenity": {"school", "kindergarten", "childcare", "hospital", "prison", "grave_yard", "parking", "fuel"},
    "landuse": {"military", "railway", "industrial", "construction", "quarry", "landfill", "cemetery", "education"},
    "leisure": {"playground", "golf_course"},
    "aeroway": {"aerodrome"},
    "railway": {"platform"},
    "access": _PRIVATE,
}
_WATER = {"natural": {"water", "bay", "wetland"}, "landuse": {"reservoir", "basin"}, "waterway": {"riverbank", "dock"}}
_GREEN = {
    "leisure": {"park", "garden", "nature_reserve", "pitch"},
    "landuse": {"grass", "forest", "meadow", "recreation_ground", "village_green"},
    "natural": {"wood", "grassland", "heath", "scrub"},
}
_SIGHTS = {"tourism": {"artwork", "attraction", "museum", "viewpoint"}, "amenity": {"fountain", "library", "theatre"}}

Tags = dict[str, str]


class Part(NamedTuple):
    """A square of an extract."""

    centre: Position
    side_km: float


def read_town(path: Path, part: Part | None = None) -> Town:
    if not path.is_file() or not path.name.endswith((".pbf", ".osm")):
        raise UserError(f"{path} is not an extract: give a .osm.pbf or .osm file.")
    if path.stat().st_size > MOST_BYTES:
        raise UserError(f"{path} is over {MOST_BYTES >> 30} GB: give an extract of one town or county.")
    try:
        return plan_town(*read_features(path, part))
    except (RuntimeError, ValueError) as error:
        raise UserError(f"{path} cannot be read ({str(error).splitlines()[0]}): download it again.") from None


def read_features(path: Path, part: Part | None = None) -> tuple[Position, list[Feature], list[Landmark]]:
    survey = _Survey(part)
    for thing in osmium.FileProcessor(path).with_areas().with_filter(osmium.filter.KeyFilter(*_KEYS)):
        if isinstance(thing, osmium.osm.Node):
            survey.add_node(thing)
        elif isinstance(thing, osmium.osm.Way):
            survey.add_way(thing)
        elif isinstance(thing, osmium.osm.Area):
            survey.add_area(thing)
    return survey.origin or Position(0.0, 0.0), survey.features, survey.landmarks


class _Survey:
    def __init__(self, part: Part | None) -> None:
        self.origin = part.centre if part else None
        self.features: list[Feature] = []
        self.landmarks: list[Landmark] = []
        self._part = part

    def add_node(self, node: osmium.osm.Node) -> None:
        tags = dict(node.tags)
        if "name" in tags and ("historic" in tags or _has(tags, _SIGHTS)) and node.location.valid():
            self.landmarks.append(Landmark(tags["name"][:60], self._places([node])[0]))

    def add_way(self, way: osmium.osm.Way) -> None:
        """An extract is clipped, so a way may have gaps. An area with gaps is taken as all that its nodes enclose."""
        tags = dict(way.tags)
        if line := _line(tags):
            for run in _unbroken(way.nodes):
                self._add(Feature(line[0], [self._places(run)], *line[1:]))
        if way.is_closed() and (area := _area(tags)):
            known = [node for node in way.nodes if node.location.valid()]
            if 3 <= len(known) < len(way.nodes):
                hull = shapely.MultiPoint(self._places(known)).convex_hull.buffer(0.1, quad_segs=1)
                self._add(Feature(area[0], [shapely.get_coordinates(hull).tolist()], area[1]))

    def add_area(self, area: osmium.osm.Area) -> None:
        if kind := _area(dict(area.tags)):
            for outer in area.outer_rings():
                self._add(Feature(kind[0], [self._places(ring) for ring in (outer, *area.inner_rings(outer))], kind[1]))

    def _places(self, nodes: Iterable[Any]) -> list[Place]:
        positions = [Position(node.lat, node.lon) for node in nodes]
        # Rounded, so that a fresh extract of the same town puts everything where it was.
        self.origin = self.origin or Position(round(positions[0].latitude, 1), round(positions[0].longitude, 1))
        return list(map(self.origin.place_of, positions))

    def _add(self, feature: Feature) -> None:
        xs, ys = zip(*feature.rings[0], strict=True)
        nearest = max(min(xs), -max(xs), min(ys), -max(ys))
        if self._part is None and nearest > 1000 * WIDEST_KM:
            raise UserError(f"The extract is over {WIDEST_KM} km across: choose a part with --around LAT,LON.")
        if nearest <= (500 * self._part.side_km + _MARGIN_M * (not feature.walkable) if self._part else math.inf):
            self.features.append(feature)


def _unbroken(nodes: Iterable[Any]) -> Iterator[list[Any]]:
    runs: list[list[Any]] = [[]]
    for node in nodes:
        if node.location.valid():
            runs[-1].append(node)
        else:
            runs.append([])
    return (run for run in runs if len(run) > 1)


def _has(tags: Tags, wanted: dict[str, set[str]]) -> bool:
    return any(tags.get(key) in values for key, values in wanted.items())


def _line(tags: Tags) -> tuple[Ink, float | None, bool] | None:
    """Its ink, how far to keep off it, and whether to stand on it."""
    if tags.get("tunnel", "no") != "no" or tags.get("indoor", "no") != "no" or tags.get("layer", "").startswith("-"):
        return None
    if margin := _RAILS_M.get(tags.get("railway", "")):
        return "rail", margin, False
    if tags.get("waterway") in ("river", "canal", "stream") or tags.get("natural") == "coastline":
        return "stream", 8.0, False
    highway = tags.get("highway", "").removesuffix("_link")
    if highway in _ROADS_M or (highway in _QUIET and tags.get("maxspeed", "") not in _QUIET_SPEEDS):
        return "road", _ROADS_M.get(highway, 6.0), False
    allowed = tags.get("foot", tags.get("access")) not in {*_PRIVATE, "use_sidepath"}
    risky = "crossing" in (tags.get("footway"), tags.get("cycleway"), tags.get("path")) or "sac_scale" in tags
    walkable = allowed and not risky and tags.get("bridge", "no") == "no"
    if highway in _PATHS or highway in _QUIET:
        return "path" if highway in _PATHS else "street", None, walkable
    return ("path", None, False) if highway in ("service", "steps", "track") else None


def _area(tags: Tags) -> tuple[Ink, float | None] | None:
    if tags.get("building", "no") != "no":
        return "building", 10.0 if _has(tags, {"building": {"school", "kindergarten"}}) else 0.5
    if _has(tags, _WATER):
        return "water", 4.0
    if "military" in tags or (_has(tags, _CLOSED) and "highway" not in tags):
        return "closed", 3.0
    return ("green", None) if _has(tags, _GREEN) else None
