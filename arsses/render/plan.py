"""A room seen from above, to scale, with a grid whose numbers are the coordinates that the editor takes."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from PIL import Image, ImageDraw

from arsses.geometry.pose import Floats
from arsses.render.glyphs import font
from arsses.room import drawing
from arsses.room.anchors import anchor_centre, anchor_name
from arsses.room.room import Point, Polygon, Proposals, Room, circle
from arsses.view.scene import WHITE, Colour

_FINE = 2  # drawn this much too large and then reduced, for smooth edges
_LONGER_PX, _LEAST_PX = 1150, 760  # the grid's sides
_LEFT_PX, _TOP_PX, _RIGHT_PX, _BOTTOM_PX = 80, 120, 50, 110
_PAPER: Colour = (0.063, 0.075, 0.11, 1.0)
_QUIET: Colour = (0.58, 0.63, 0.72, 1.0)


def _ink(colour: Colour, opacity: float = 1.0) -> tuple[int, ...]:
    return tuple(round(255 * channel) for channel in (*colour[:3], opacity))


class _Sheet:
    """Places are in metres; widths and sizes are in pixels."""

    def __init__(self, places: Sequence[Point]) -> None:
        low, high = np.min(places, axis=0), np.max(places, axis=0)
        span = high - low + max(0.16 * (high - low).max(), 1.3)
        self.scale = _LONGER_PX / float(span.max())
        span = np.maximum(span, (_LEAST_PX / self.scale, 0))
        self.low, self.high = (low + high - span) / 2, (low + high + span) / 2
        self.width, self.height = span * self.scale + (_LEFT_PX + _RIGHT_PX, _TOP_PX + _BOTTOM_PX)
        self.image = Image.new("RGB", (round(self.width) * _FINE, round(self.height) * _FINE), _ink(_PAPER)[:3])
        self._pen = ImageDraw.Draw(self.image, "RGBA")
        self._taken: list[shapely.Polygon] = []

    def pixel(self, place: Point | Floats) -> Point:
        return _LEFT_PX + (place[0] - self.low[0]) * self.scale, _TOP_PX + (self.high[1] - place[1]) * self.scale

    def _fine(self, places: Sequence[Point]) -> list[Point]:
        return [(x * _FINE, y * _FINE) for x, y in map(self.pixel, places)]

    def line(self, places: Sequence[Point], colour: Colour, width: float, opacity: float = 1.0) -> None:
        self._pen.line(self._fine(places), _ink(colour, opacity), round(width * _FINE), "curve")

    def shape(self, corners: Polygon, colour: Colour, fill: float, width: float) -> None:
        self._pen.polygon(self._fine(corners), _ink(colour, fill))
        self.line(corners + corners[:2], colour, width)

    def dashes(self, corners: Polygon, colour: Colour) -> None:
        for start, end in pairwise(corners + corners[:1]):
            steps = np.linspace(start, end, 2 * math.ceil(math.dist(start, end) * self.scale / 16))
            for dash in steps.reshape(-1, 2, 2):
                self.line(list(dash), colour, 2)

    def hatch(self, corners: Polygon, colour: Colour) -> None:
        area = shapely.Polygon(corners)
        left, bottom, right, top = area.bounds
        for x in np.arange(left - (top - bottom), right, 12 / self.scale):
            for part in shapely.get_parts(area & shapely.LineString([(x, bottom), (x + top - bottom, top)])):
                self.line(list(part.coords), colour, 1.5, 0.55)

    def marker(self, place: Point, colour: Colour, radius: float, corners: int = 24) -> None:
        self.shape(circle(place, radius / self.scale, corners), colour, 1.0, 1)
        self._taken.append(shapely.Point(self.pixel(place)).buffer(radius))

    def write(self, pixel: Point, text: str, colour: Colour, size: int, anchor: str = "mm") -> float:
        """Returns the text's width."""
        letters, place = font(size * _FINE), (pixel[0] * _FINE, pixel[1] * _FINE)
        self._pen.text(
            place, text, _ink(colour), letters, anchor, 0, "center", stroke_width=3, stroke_fill=_ink(_PAPER, 0.8)
        )
        return letters.getlength(text) / _FINE

    def label(self, place: Point, text: str, colour: Colour, size: int = 20) -> None:
        """Write as near a place as the page's edges, the markers and earlier labels allow."""
        box = self._pen.textbbox((0, 0), text, font(size), "mm", 0)
        (x, y), wide, tall = self.pixel(place), (box[2] - box[0]) / 2 + 4, (box[3] - box[1]) / 2 + 4
        shifts = [(0, 0), (0, tall + 14), (0, -tall - 14), (wide + 14, 0), (-wide - 14, 0), (0, 3 * tall + 14)]
        middles = [(min(max(x + right, wide), self.width - wide), y + down) for right, down in shifts]
        boxes = [shapely.box(x - wide, y - tall, x + wide, y + tall) for x, y in middles]
        best = int(np.argmin([sum((box & taken).area for taken in self._taken) for box in boxes]))
        self._taken.append(boxes[best])
        self.write(middles[best], text, colour, size)


def draw_plan(room: Room) -> Image.Image:
    sheet = _Sheet(room.places() + list(circle(room.base, drawing.BASE_RANGE_M) if room.base else ()))
    step = _grid(sheet)
    _shapes(sheet, room)
    _labels(sheet, room)
    _margins(sheet, room, step)
    return sheet.image.reduce(_FINE)


def _grid(sheet: _Sheet) -> float:
    step = next(step for step in (0.5, 1, 2, 5, 10, 20, 50, 100, 200) if step * sheet.scale >= 70)
    (left, bottom), (right, top) = sheet.low, sheet.high
    for x in np.arange(math.ceil(left / step), right / step) * step:
        sheet.line([(x, bottom), (x, top)], _QUIET, 1, 0.16 if x else 0.45)
        sheet.write((sheet.pixel((x, bottom))[0], sheet.height - _BOTTOM_PX + 16), f"{x:g}", _QUIET, 17)
    for y in np.arange(math.ceil(bottom / step), top / step) * step:
        sheet.line([(left, y), (right, y)], _QUIET, 1, 0.16 if y else 0.45)
        sheet.write((_LEFT_PX - 10, sheet.pixel((left, y))[1]), f"{y:g}", _QUIET, 17, "rm")
    return step


def _shapes(sheet: _Sheet, room: Room) -> None:
    found = room.proposals
    for wall in found.walls:
        sheet.line([wall.start, wall.end], drawing.PROPOSED, 9, 0.35)
    if room.outline:
        sheet.shape(room.outline, drawing.BOUNDARY, 0.1, 5)
    for zone in room.zones:
        sheet.shape(zone.perimeter, drawing.ZONE, 0.18, 2)
    if room.base:
        sheet.shape(circle(room.base, drawing.BASE_RANGE_M, 64), drawing.BASE, 0.12, 1.5)
    for thing in room.objects:
        sheet.shape(thing.perimeter, drawing.OBJECT, 0.25, 3)
        if thing.height is None:
            sheet.hatch(thing.perimeter, drawing.OBJECT)
    for corners in (found.outline, *(thing.perimeter for thing in found.objects)):
        sheet.dashes(corners, drawing.PROPOSED)
    if room.base:
        sheet.marker(room.base, drawing.BASE, 12)
    for spawn in room.spawns:
        sheet.marker(spawn, drawing.SPAWN, 9)
    for anchor in room.anchors:
        sheet.marker(anchor_centre(anchor)[:2], drawing.ANCHOR, 9, corners=4)


def _labels(sheet: _Sheet, room: Room) -> None:
    if room.base:
        sheet.label(room.base, "Base", drawing.BASE)
    for number, spawn in enumerate(room.spawns, 1):
        sheet.label(spawn, f"Spawn {number}", drawing.SPAWN, 18)
    for anchor in room.anchors:
        sheet.label(anchor_centre(anchor)[:2], anchor_name(anchor), drawing.ANCHOR, 18)
    for thing in room.objects:
        sheet.label(drawing.middle(thing.perimeter), drawing.object_caption(thing), WHITE)
    for thing in room.proposals.objects:
        sheet.label(drawing.middle(thing.perimeter), drawing.object_caption(thing), _QUIET, 18)
    for zone in room.zones:
        sheet.label(drawing.middle(zone.perimeter), zone.name, drawing.ZONE, 22)
    if outline := room.outline or room.proposals.outline:
        corners = np.array(outline if shapely.LinearRing(outline).is_ccw else outline[::-1])
        for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
            if (length := math.dist(start, end)) * sheet.scale > 80:
                x, y = (start + end) / 2 + (end - start)[::-1] / length * (44, -24) / sheet.scale
                sheet.label((x, y), f"{length:.2f} m", drawing.BOUNDARY if room.outline else _QUIET, 19)


def _margins(sheet: _Sheet, room: Room, step: float) -> None:
    facts = "Outline proposed, not yet accepted" if room.proposals.outline else "No outline yet"
    if room.outline:
        facts = f"{shapely.Polygon(room.outline).area:.1f} m², of which {room.space.free_area:.1f} m² is free floor"
    sheet.write((_LEFT_PX, 46), "Room plan", WHITE, 38, "lm")
    sheet.write((_LEFT_PX, 86), f"{facts} · x to the right, y up, in metres", _QUIET, 19, "lm")
    right, y = sheet.high[0], sheet.high[1] + 58 / sheet.scale
    tick = y + 8 / sheet.scale
    sheet.line([(right - step, tick), (right - step, y), (right, y), (right, tick)], WHITE, 2)
    sheet.write(sheet.pixel((right - step / 2, y + 18 / sheet.scale)), f"{step:g} m", WHITE, 19)
    across = float(_LEFT_PX)
    for name, colour, present in (
        ("Outline", drawing.BOUNDARY, room.outline),
        ("Object", drawing.OBJECT, room.objects),
        ("Zone", drawing.ZONE, room.zones),
        ("Base", drawing.BASE, room.base),
        ("Spawn", drawing.SPAWN, room.spawns),
        ("Anchor", drawing.ANCHOR, room.anchors),
        ("Proposed", drawing.PROPOSED, room.proposals != Proposals()),
    ):
        if present:
            sheet.marker(tuple(sheet.low + np.array((across + 7 - _LEFT_PX, -66)) / sheet.scale), colour, 7)
            across += 46 + sheet.write((across + 22, sheet.height - _BOTTOM_PX + 66), name, _QUIET, 19, "lm")
