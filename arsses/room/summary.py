"""A room in words."""

import shapely

from arsses.room.checks import spelt
from arsses.room.room import Object, Polygon, Room


def summary(room: Room) -> list[str]:
    found = room.proposals
    rows = [("Anchors", ", ".join(repr(anchor.text) for anchor in room.anchors) or "none")]
    rows += [("Outline", _shape(room.outline) if room.outline else "none yet")]
    rows += [("Object", _object(thing)) for thing in room.objects]
    rows += [("Zone", f"{zone.name}: {_shape(zone.perimeter)}") for zone in room.zones]
    rows += [("Base", spelt(room.base) if room.base else "none yet")]
    rows += [(f"Spawn {number}", spelt(spawn)) for number, spawn in enumerate(room.spawns, 1)]
    rows += [("Proposed", f"outline: {_shape(found.outline)}")] if found.outline else []
    rows += [("Proposed", _object(thing)) for thing in found.objects]
    rows += [("Wall seen", f"{spelt(wall.start)} to {spelt(wall.end)}") for wall in found.walls]
    return [f"{heading:<11}{text}" for heading, text in rows]


def _shape(corners: Polygon) -> str:
    area = shapely.Polygon(corners)
    return f"{len(corners)} corners round {spelt((area.centroid.x, area.centroid.y))}, {area.area:.2f} square metres"


def _object(thing: Object) -> str:
    height = "a column" if thing.height is None else f"{thing.height:.2f} m tall"
    return f"{thing.name}: {_shape(thing.perimeter)}, {height}"
