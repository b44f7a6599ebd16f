"""Where HUD panels and labels go on a picture, in pixels. No OpenGL."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from arsses.geometry.pose import Pose
from arsses.render import quads
from arsses.render.eye import Eye
from arsses.render.gltf import Singles
from arsses.render.quads import Block
from arsses.view.hud import Corner, Drawing, Meter, Panel, Text
from arsses.view.scene import WHITE, Colour, Label, Mount

# Lengths are shares of the picture's shorter side.
_MARGIN, _GAP, _PADDING, _ROUNDING = 0.022, 0.012, 0.016, 0.018
_METER_HEIGHT, _WIDEST_PANEL, _WIDEST_CORNER, _LARGEST_LABEL = 0.028, 1.4, 0.66, 0.12
SMALLEST_TEXT = 0.036  # 13 points on a small phone
SMALLEST_IN_A_HEADSET = 0.046  # 1.8 degrees, and some 20 of a Cardboard screen's pixels

# How far across and down each place is, in the order that they claim their room.
_PLACES: dict[Corner, tuple[float, float]] = {
    "top-left": (0, 0),
    "top-right": (1, 0),
    "bottom-left": (0, 1),
    "bottom-right": (1, 1),
    "top": (0.5, 0),
    "bottom": (0.5, 1),
    "left": (0, 0.5),
    "right": (1, 0.5),
    "centre": (0.5, 0.5),
}


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def moved(self, down: float, across: float = 0.0) -> "Rect":
        return Rect(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def overlap(self, other: "Rect") -> tuple[float, float]:
        """How far two rectangles reach into each other, across and down. They meet only if both are positive."""
        across = min(self.right, other.right) - max(self.left, other.left)
        return across, min(self.bottom, other.bottom) - max(self.top, other.top)


class Layout(NamedTuple):
    rects: list[Rect]
    quads: Singles


class HudArea(NamedTuple):
    """The part of a picture that the HUD keeps to."""

    rect: Rect
    smallest_text: float = SMALLEST_TEXT
    controls: tuple[Rect, ...] = ()  # drawn over the picture by someone else


@lru_cache(maxsize=16)
def lay_out_hud(hud: tuple[Panel, ...], area: HudArea) -> Layout:
    """Panels slide clear of one another and of the controls; if they still do not fit, the whole HUD shrinks."""
    left, top, right, bottom = area.rect
    unit = float(min(right - left, bottom - top))
    for _ in range(16):
        placed = _place_panels(hud, area, unit)
        if all(rect.top >= top and rect.bottom <= bottom for rect, _ in placed):
            break
        unit *= 0.88
    return Layout([rect for rect, _ in placed], quads.joined(block.at(rect.left, rect.top) for rect, block in placed))


def lay_out_labels(labels: Sequence[Label], mounts: Mapping[Mount, Pose], eye: Eye, smallest: float) -> Layout:
    """Each label is centred on its place, kept inside the picture, and nudged off those listed before it."""
    camera = eye.camera
    unit = min(camera.width, camera.height)
    shown = [label for label in labels if label.mount in mounts and label.colour[3] > 0]
    points = [eye.eye_from_world.apply(mounts[label.mount].apply(label.position)) for label in shown]
    rects: list[Rect] = []
    placed = []
    for label, point, (x, y) in zip(shown, points, camera.project(points).tolist() if points else (), strict=True):
        if not (0 <= x <= camera.width and 0 <= y <= camera.height):
            continue
        size = label.height * camera.fy / math.hypot(*point) / quads.LINE_HEIGHT
        size = min(max(size, smallest * unit), _LARGEST_LABEL * unit)
        block = _label(label.text, label.meter, label.colour)
        size = min(size, camera.width / (block.width + 0.5))
        wide, tall = block.width * size, block.height * size
        left = min(max(x + 0.5 - wide / 2, size / 4), camera.width - wide - size / 4)
        rect = _nudged(Rect(left, y + 0.5 - tall / 2, left + wide, y + 0.5 + tall / 2), rects, size)
        rects.append(rect.moved(max(-rect.top, 0) + min(camera.height - rect.bottom, 0)))
        placed.append(block.at(left, rects[-1].top, size))
    return Layout(rects, quads.joined(placed))


def _nudged(rect: Rect, others: list[Rect], size: float) -> Rect:
    for other in others:
        across, down = rect.overlap(other)
        if across > 0 and down > 0:
            above = rect.top + rect.bottom <= other.top + other.bottom
            # Easing in with the overlap keeps a label from jumping as the camera moves.
            rect = rect.moved(
                (other.top - rect.bottom if above else other.bottom - rect.top) * min(2 * across / size, 1)
            )
    return rect


@lru_cache(maxsize=128)
def _label(words: str, value: float | None, colour: Colour) -> Block:
    """In ems."""
    blocks = [quads.text(words, 1.0, colour, widest=14.0, align=0.5, outlined=True)] if words else []
    if value is not None:
        blocks.append(quads.meter(value, 3.8, 0.55, colour))
    return quads.column(blocks, gap=0.05, align=0.5)


def _place_panels(hud: tuple[Panel, ...], area: HudArea, unit: float) -> list[tuple[Rect, Block]]:
    margin, gap = _MARGIN * unit, _GAP * unit
    inner = Rect(area.rect.left + margin, area.rect.top + margin, area.rect.right - margin, area.rect.bottom - margin)
    placed: list[tuple[Rect, Block]] = []
    bands: dict[float, list[Rect]] = {0: [], 0.5: [], 1: []}
    for control in area.controls:
        bands[control.top + control.bottom > inner.top + inner.bottom].append(control)
    for corner, (across, down) in _PLACES.items():
        panels = [panel for panel in hud if panel.corner == corner and panel.rows]
        if across == 0.5:
            first, last = _span(bands[down], inner, margin)
            widest = int(min(last - first, _WIDEST_PANEL * unit))
        else:
            first, last = inner.left, inner.right
            widest = int(min((last - first - margin) / 2, _WIDEST_CORNER * unit))
        blocks = [_panel(panel, unit, widest, across, area.smallest_text) for panel in panels]
        stack = sum(block.height + gap for block in blocks) - gap
        edge = inner.bottom if down == 1 else inner.top + (inner.bottom - inner.top - stack) * down
        for panel, block in zip(panels, blocks, strict=True):
            is_sight = corner == "centre" and not panel.backdrop  # which stays on the lens's axis
            left = inner.left + (inner.right - inner.left - block.width) * across
            left = round(left if is_sight else max(min(left, last - block.width), first))
            top = round(edge - block.height if down == 1 else edge)
            rect = Rect(left, top, left + block.width, top + block.height)
            if not is_sight:
                rect = _cleared(rect, corner, [other for other, _ in placed], area, gap)
            placed.append((rect, block))
            bands[down].append(rect)
            edge = rect.top - gap if down == 1 else rect.bottom + gap
    return placed


def _cleared(rect: Rect, corner: Corner, panels: list[Rect], area: HudArea, gap: float) -> Rect:
    """Slid away from its edge, past whatever is there. On a wide screen it goes beside the controls at the bottom."""
    (across, down), (left, top, right, bottom) = _PLACES[corner], area.rect
    for control in area.controls if right - left > bottom - top and across != 0.5 else ():
        if control.top + control.bottom > top + bottom and min(rect.overlap(control)) > 0:
            rect = rect.moved(0, control.left - gap - rect.right if across else control.right + gap - rect.left)
    while blocker := next((other for other in (*area.controls, *panels) if min(rect.overlap(other)) > 0), None):
        rect = rect.moved(blocker.top - gap - rect.bottom if down == 1 else blocker.bottom + gap - rect.top)
    return rect


def _span(beside: list[Rect], inner: Rect, gap: float) -> tuple[float, float]:
    """Where a panel in the middle may lie: between its neighbours, if they leave room, or else anywhere across."""
    middle = inner.left + inner.right
    left = max((rect.right + gap for rect in beside if rect.left + rect.right < middle), default=inner.left)
    right = min((rect.left - gap for rect in beside if rect.left + rect.right > middle), default=inner.right)
    return (left, right) if right - left > 0.36 * (inner.right - inner.left) else (inner.left, inner.right)


@lru_cache(maxsize=128)
def _panel(panel: Panel, unit: float, widest: int, align: float, smallest: float) -> Block:
    padding = _PADDING * unit * panel.backdrop
    rows = [_row(row, unit, widest - 3 * padding, align, not panel.backdrop, smallest) for row in panel.rows]
    content = quads.column(rows, 0.006 * unit, align)
    width, height = content.width + 3 * padding, content.height + 2 * padding
    backdrop = [quads.box(0, 0, width, height, _ROUNDING * unit, (*quads.INK, 0.8))] * panel.backdrop
    return Block(width, height, quads.joined([*backdrop, content.at(1.5 * padding, padding)]))


def _drawing(drawing: Drawing, unit: float) -> Block:
    parts = []
    for mark in drawing.marks:
        x, y = (drawing.width / 2 + mark.x) * unit, (drawing.height / 2 + mark.y) * unit
        across, down = mark.width * unit / 2, mark.height * unit / 2
        parts.append(
            quads.box(x - across, y - down, x + across, y + down, min(across, down) * mark.rounding, mark.colour)
        )
        if mark.text:
            words = quads.text(mark.text, 1.2 * down, (*quads.INK, 1.0), drawing.width * unit, 0.5, outlined=False)
            parts.append(words.at(x - words.width / 2, y - words.height / 2))
    return Block(drawing.width * unit, drawing.height * unit, quads.joined(parts))


def _row(
    row: Text | Meter | Drawing, unit: float, widest: float, align: float, outlined: bool, smallest: float
) -> Block:
    if isinstance(row, Drawing):
        return _drawing(row, unit)
    if isinstance(row, Text):
        return quads.text(row.text, max(row.size, smallest) * unit, row.colour, widest, align, outlined)
    blocks = [quads.text(row.text, smallest * unit, WHITE, widest, align, outlined)] if row.text else []
    blocks.append(quads.meter(row.value, min(row.width * unit, widest), _METER_HEIGHT * unit, row.colour))
    return quads.column(blocks, 0.002 * unit, align)
