"""A room as a glTF model, in metres, with a named node for each thing. glTF's (x, y, z) is the room's (x, z, -y)."""

import mapbox_earcut
import numpy as np
import shapely

from arsses.art.gltf import glb_bytes
from arsses.art.rig import Model
from arsses.art.shapes import Floats, Paint, Shape
from arsses.errors import UserError
from arsses.geometry.pose import ORIGIN
from arsses.room import drawing
from arsses.room.anchors import anchor_normal
from arsses.room.room import COLUMN_TOP_M, Polygon, Room, circle
from arsses.view.scene import Colour

_FLOOR, _WALLS = "#d9d2c3", "#eef0f2"
_LAYER_M = 0.002  # flat marks lie this far above one another, so that they do not flicker


def room_glb(room: Room) -> bytes:
    model = Model()

    def add(name: str, paint: Paint, triangles: Floats) -> None:
        y_up = triangles[..., [0, 2, 1]] * (1, 1, -1)
        model.part(name, "root", ORIGIN, Shape(y_up, (paint,) * len(y_up)))

    if room.outline:
        add("floor", _FLOOR, _cap(room.outline, 0.0))
        add(
            "walls", _WALLS, _sides(room.outline, COLUMN_TOP_M)[:, ::-1]
        )  # facing in, so the near ones are seen through
    for thing in room.objects:
        corners, top = thing.perimeter, thing.drawn_height
        faces = [_sides(corners, top), _cap(corners, top), _cap(corners, 0.0)[:, ::-1]]
        add(f"object {thing.name}", _paint(drawing.OBJECT), np.concatenate(faces))
    for zone in room.zones:
        add(f"zone {zone.name}", _paint(drawing.ZONE), _cap(zone.perimeter, _LAYER_M))
    if room.base:
        add("base", _paint(drawing.BASE), _cap(circle(room.base, drawing.BASE_RANGE_M), 2 * _LAYER_M))
    for number, spawn in enumerate(room.spawns, 1):
        add(f"spawn {number}", _paint(drawing.SPAWN), _cap(circle(spawn, drawing.SPAWN_RADIUS_M), 3 * _LAYER_M))
    for anchor in room.anchors:
        face = np.array(anchor.corners)[[[0, 2, 1], [0, 3, 2]]]
        add(f"anchor {anchor.text}", _paint(drawing.ANCHOR), face + 4 * _LAYER_M * anchor_normal(anchor))
    if len(model.parts) == 1:
        raise UserError("The room holds only proposals: take them up first, with `arsses room accept`.")
    return glb_bytes(model)


def _paint(colour: Colour) -> Paint:
    return "#" + bytes(round(255 * channel) for channel in colour[:3]).hex()


def _raised(places: Floats, height: float) -> Floats:
    return np.insert(places, 2, height, axis=-1)


def _cap(corners: Polygon, height: float) -> Floats:
    """Triangles that face up."""
    places = np.array(corners, float)
    order = mapbox_earcut.triangulate_float64(places, np.array([len(places)], np.uint32))
    triangles = places[order].reshape(-1, 3, 2)
    clockwise = np.linalg.det(triangles[:, 1:] - triangles[:, :1]) < 0
    triangles[clockwise] = triangles[clockwise, ::-1]
    return _raised(triangles, height)


def _sides(corners: Polygon, top: float) -> Floats:
    """Triangles that face out."""
    start = np.array(corners if shapely.LinearRing(corners).is_ccw else corners[::-1], float)
    end = np.roll(start, -1, axis=0)
    quads = np.stack([_raised(start, 0), _raised(end, 0), _raised(end, top), _raised(start, top)], axis=1)
    return quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)
