"""Reads an OpenStreetMap extract, and judges from its tags where people may safely stand."""

import math
import tempfile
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
         "historic", "access", "military", "aeroway", "power")  # fmt: skip
_PATHS, _RIDDEN = {"footway", "path", "pedestrian"}, {"cycleway", "bridleway"}
_QUIET = {"residential", "living_street"}
_ROADS_M = {"motorway": 30.0, "trunk": 20.0, "primary": 10.0, "secondary": 8.0, "tertiary": 6.0, "unclassified": 4.0,
            "road": 6.0, "busway": 6.0, "bus_guideway": 8.0, "raceway": 20.0}  # fmt: skip
_RAILS_M = {"rail": 15.0, "narrow_gauge": 10.0, "light_rail": 8.0, "subway": 15.0, "tram": 4.0, "funicular": 8.0,
            "preserved": 10.0}  # fmt: skip
_MARKED_M = {"school": 40.0, "kindergarten": 30.0, "childcare": 30.0, "playground": 15.0}  # when mapped as a point
_QUIET_SPEEDS = {"", "walk", "5", "10", "15", "20", "25", "30", "40", *(f"{mph} mph" for mph in (5, 10, 15, 20, 25))}
_PRIVATE = {"private", "no", "customers", "permit", "military", "delivery"}
_PUBLIC = {"yes", "designated", "permissive", "public", "official"}
_RISKS = ("bridge", "ford", "tidal", "ice_road", "sac_scale", "via_ferrata_scale", "motorroad")
_CLOSED = {
    "amenity": {"school", "kindergarten", "childcare", "hospital", "prison", "grave_yard", "parking", "fuel"},
    "landuse": {"military", "railway", "industrial", "construction", "quarry", "landfill", "cemetery", "education",
                "farmyard", "port", "brownfield"},
    "leisure": {"playground", "golf_course", "swimming_pool"},
    "power": {"substation", "plant"},
    "aeroway": {"aerodrome"},
    "railway": {"platform"},
    "access": _PRIVATE,
}  # fmt: skip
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
    if not path.is_file() or path.suffix.lower() not in (".pbf", ".osm"):
        raise UserError(f"{path} is not an extract: give a .osm.pbf or .osm file.")
    if path.stat().st_size > MOST_BYTES:
        raise UserError(f"{path} is over {MOST_BYTES >> 30} GB: give an extract of one town or county.")
    survey = _Survey(part)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            is_xml = path.suffix.lower() == ".osm"
            survey.read(osmium.io.File(_sorted(path, Path(scratch) / "sorted.pbf") if is_xml else path, "pbf"))
        return plan_town(survey.origin or Position(0.0, 0.0), survey.features, survey.landmarks, survey.known)
    except (RuntimeError, ValueError) as error:
        raise UserError(f"{path} cannot be read ({str(error).splitlines()[0]}): download it again.") from None


def _sorted(xml: Path, pbf: Path) -> Path:
    """Editors and Overpass write things in any order, and a way that comes before its nodes would be lost."""
    things, header = osmium.MergeInputReader(), osmium.FileProcessor(osmium.io.File(xml, "osm")).header
    things.add_buffer(xml.read_bytes(), "osm")
    with osmium.SimpleWriter(pbf, header=header) as writer:
        things.apply(writer)
    return pbf


class _Survey:
    def __init__(self, part: Part | None) -> None:
        self.origin = part.centre if part else None
        self.features: list[Feature] = []
        self.landmarks: list[Landmark] = []
        self._part = part
        half = 500 * part.side_km if part else math.inf
        self.known: tuple[Place, Place] = (-half, -half), (half, half)  # paths run on beyond it, among unknown hazards

    def read(self, file: osmium.io.File) -> None:
        things = osmium.FileProcessor(file).with_areas().with_filter(osmium.filter.KeyFilter(*_KEYS))
        for thing in things:
            if isinstance(thing, osmium.osm.Node):
                self.add_node(thing)
            elif isinstance(thing, osmium.osm.Way):
                self.add_way(thing)
            elif isinstance(thing, osmium.osm.Area):
                self.add_area(thing)
        box = things.header.box()
        if box.valid() and box.top_right.lon - box.bottom_left.lon < 90:  # a wider one has no shape on a town's plane
            low, high = zip(self.known, self._places([box.bottom_left, box.top_right]), strict=True)
            (west, south), (east, north) = map(max, *low), map(min, *high)
            self.known = (west, south), (east, north)

    def add_node(self, node: osmium.osm.Node) -> None:
        tags = dict(node.tags)
        if not node.location.valid():
            return
        if margin := _MARKED_M.get(tags.get("amenity", tags.get("leisure", ""))):
            x, y = self._places([node])[0]
            self._add(Feature("closed", [[(x - 1, y - 1), (x + 1, y - 1), (x + 1, y + 1), (x - 1, y + 1)]], margin))
        elif "name" in tags and ("historic" in tags or _has(tags, _SIGHTS)):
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
    if tags.get("tunnel", "no") != "no" or tags.get("indoor", "no") != "no":
        return None
    if margin := _RAILS_M.get(tags.get("railway", "")):
        return "rail", margin, False
    if tags.get("waterway") in ("river", "canal", "stream") or tags.get("natural") == "coastline":
        return "stream", 8.0, False
    if tags.get("natural") == "cliff":
        return "cliff", 10.0, False
    highway = tags.get("highway", "").removesuffix("_link")
    if highway in _ROADS_M or (highway in _QUIET and tags.get("maxspeed", "") not in _QUIET_SPEEDS):
        return "road", _ROADS_M.get(highway, 6.0), False
    if highway in _PATHS | _RIDDEN | _QUIET:
        return "street" if highway in _QUIET else "path", None, _walkable(tags)
    return ("path", None, False) if highway in ("service", "steps", "track") else None


def _walkable(tags: Tags) -> bool:
    """A way for riders is for walkers only where it says so."""
    access = tags.get("foot", "no" if tags["highway"] in _RIDDEN else tags.get("access", "yes"))
    crossing = {"crossing", "traffic_island"} & {tags.get(key) for key in ("footway", "cycleway", "path")}
    risky = crossing or tags.get("man_made") == "pier" or any(tags.get(key, "no") != "no" for key in _RISKS)
    return access in _PUBLIC and not risky and not tags.get("layer", "").startswith("-")


def _area(tags: Tags) -> tuple[Ink, float | None] | None:
    if tags.get("building", "no") != "no":
        return "building", 10.0 if _MARKED_M.keys() & {tags["building"], tags.get("amenity")} else 0.5
    if _has(tags, _WATER):
        return "water", 4.0
    if "military" in tags or (_has(tags, _CLOSED) and "highway" not in tags):
        return "closed", 3.0
    return ("green", None) if _has(tags, _GREEN) else None
