"""A room as things to draw: all of it for Level Control, and what every title needs beneath its own view."""

from functools import lru_cache

import shapely
from msgspec.structs import replace

from arsses.geometry.pose import Vec3
from arsses.room.anchors import anchor_centre, anchor_name
from arsses.room.room import COLUMN_TOP_M, Object, Point, Polygon, Room, circle
from arsses.view.scene import Colour, Label, Line, Prism
from arsses.view.view import View

BOUNDARY: Colour = (0.25, 0.8, 1.0, 1.0)
OBJECT: Colour = (1.0, 0.62, 0.22, 1.0)
ZONE: Colour = (0.72, 0.55, 1.0, 1.0)
BASE: Colour = (1.0, 0.85, 0.25, 1.0)
SPAWN: Colour = (0.35, 0.92, 0.55, 1.0)
ANCHOR: Colour = (1.0, 0.42, 0.62, 1.0)
PROPOSED: Colour = (0.82, 0.86, 0.92, 1.0)

BASE_RANGE_M = 0.6
SPAWN_RADIUS_M = 0.2
WARNING_M = 1.0  # walls and furniture begin to show at this distance, and show fully at half of it
_OCCLUDER_SUNK_M = 0.02  # so that a height measured a little high does not swallow what stands on the top
_LETTERS_M = 0.08


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], opacity


def object_caption(thing: Object) -> str:
    return thing.name if thing.height is None else f"{thing.name}\n{thing.height:.2f} m"


def middle(corners: Polygon) -> Point:
    """Somewhere for a label, which is within the shape even if that is an L."""
    area = shapely.Polygon(corners)
    place = area.centroid if area.contains(area.centroid) else area.point_on_surface()
    return place.x, place.y


def loop(name: str, corners: Polygon, colour: Colour, height: float = 0.0, width: float = 0.015) -> Line:
    return Line(name, tuple((x, y, height) for x, y in corners + corners[:1]), width=width, colour=colour)


def label(name: str, text: str, place: Point, height: float, colour: Colour) -> Label:
    return Label(name, text, position=(*place, height), height=_LETTERS_M, colour=colour)


@lru_cache(maxsize=4)
def level_control(room: Room) -> View:
    """The whole room, labelled, to be checked against the camera's picture."""
    prisms, lines, labels = [], [], []
    if room.outline:
        prisms.append(Prism("room:outline", room.outline, top=COLUMN_TOP_M, colour=faded(BOUNDARY, 0.3)))
        lines.append(loop("room:outline", room.outline, BOUNDARY, width=0.03))
    for kind, things, colour in (("object", room.objects, OBJECT), ("proposal", room.proposals.objects, PROPOSED)):
        for thing in things:
            name, top = f"room:{kind}:{thing.name}", thing.drawn_height
            prisms.append(Prism(name, thing.perimeter, top=top, colour=faded(colour, 0.5)))
            lines += [loop(f"{name}:foot", thing.perimeter, colour), loop(f"{name}:top", thing.perimeter, colour, top)]
            text = object_caption(thing) if kind == "object" else f"{thing.name}?"
            labels.append(label(name, text, middle(thing.perimeter), min(top + 0.12, 1.4), colour))
    marks = [(f"zone:{zone.name}", zone.name, zone.perimeter, ZONE) for zone in room.zones]
    marks += [("base", "Base", circle(room.base, BASE_RANGE_M), BASE)] if room.base else []
    for number, spawn in enumerate(room.spawns, 1):
        marks.append((f"spawn:{number}", f"Spawn {number}", circle(spawn, SPAWN_RADIUS_M), SPAWN))
    for name, text, corners, colour in marks:
        prisms.append(Prism(f"room:{name}", corners, "zone", colour=colour))
        labels.append(label(f"room:{name}", text, middle(corners), 0.25, colour))
    for anchor in room.anchors:
        name, (x, y, z) = f"room:anchor:{anchor.text}", anchor_centre(anchor)
        lines.append(Line(name, anchor.corners + anchor.corners[:1], colour=ANCHOR))
        labels.append(label(name, anchor_name(anchor), (x, y), z + 0.7 * anchor.size, ANCHOR))
    if room.proposals.outline:
        lines.append(loop("room:proposal:outline", room.proposals.outline, PROPOSED))
    for number, wall in enumerate(room.proposals.walls):
        lines.append(Line(f"room:wall:{number}", ((*wall.start, 0.0), (*wall.end, 0.0)), width=0.04, colour=PROPOSED))
    return View(prisms=tuple(prisms), lines=tuple(lines), labels=tuple(labels))


def with_room(view: View, room: Room, head: Vec3 | None) -> View:
    """A title's view, hidden by Objects and with a warning of whatever the head is near.

    With no head, as for a fixed camera or a game at a table, there are no warnings.
    """
    prisms = []
    distances = room.space.object_distances(head) if head else [WARNING_M] * len(room.objects)
    for thing, distance in zip(room.objects, distances, strict=True):
        name, top = thing.name, thing.drawn_height
        within_it = head and distance < 0 and head[2] < top  # from there, an occluder would hide everything
        if not (within_it or view.over_furniture):
            prisms.append(Prism(f"room:occluder:{name}", thing.perimeter, "occluder", top=top - _OCCLUDER_SUNK_M))
        if distance < WARNING_M:  # measured along the floor, since shins meet a low table while the head is far above
            colour = faded(OBJECT, min(2 * (1 - distance / WARNING_M), 1.0))
            prisms.append(Prism(f"room:near:{name}", thing.perimeter, top=top, colour=colour))
            prisms.append(Prism(f"room:near-top:{name}", thing.perimeter, "zone", bottom=top, colour=colour))
    if head and (distance := room.space.boundary_distance(head)) < WARNING_M:
        # The patch that shows widens as the head nears it. From outside, all of it shows the way back.
        within = 2 * WARNING_M - distance if distance >= 0 else None
        prisms.append(Prism("room:boundary", room.outline, top=COLUMN_TOP_M, colour=BOUNDARY, within=within))
    return replace(view, prisms=(*prisms, *view.prisms))
