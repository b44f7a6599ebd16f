"""Procedural surfaces. A painter fills a `Canvas`, whose row 0 is the top, with 8-bit RGB."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from arsses.signals.frames import Pixels

Colour = tuple[int, int, int]
Field = NDArray[np.float32]

INKS: tuple[Colour, ...] = (
    (196, 84, 58), (226, 172, 72), (52, 104, 120), (36, 52, 82), (108, 140, 104),
    (232, 220, 196), (140, 62, 70), (54, 50, 50), (214, 140, 112), (128, 164, 180),
)  # fmt: skip


@dataclass(frozen=True)
class Canvas:
    width: int
    height: int
    per_metre: float
    rng: np.random.Generator

    def noise(self, across_m: float, down_m: float | None = None) -> Field:
        """Smooth noise of about unit deviation, with blobs of the given size."""
        columns = min(self.width, int(self.width / (across_m * self.per_metre)) + 2)
        rows = min(self.height, int(self.height / ((down_m or across_m) * self.per_metre)) + 2)
        coarse = self.rng.standard_normal((rows, columns), np.float32)
        return np.asarray(cv2.resize(coarse, (self.width, self.height), interpolation=cv2.INTER_CUBIC), np.float32)

    def filled(self, colour: Colour) -> Pixels:
        return np.tile(np.full((1, self.width, 3), colour, np.uint8), (self.height, 1, 1))

    def pixels(self, metres: float) -> int:
        return max(1, round(metres * self.per_metre))

    def part(self, width: int, height: int) -> "Canvas":
        return Canvas(width, height, self.per_metre, self.rng)


Painter = Callable[[Canvas], Pixels]


def any_ink(rng: np.random.Generator) -> Colour:
    return INKS[rng.integers(len(INKS))]


def scaled(colour: Colour, factor: float) -> Colour:
    red, green, blue = (min(255, round(channel * factor)) for channel in colour)
    return red, green, blue


def _ramp(tone: Field, dark: Colour, light: Colour) -> Pixels:
    """Colour a field whose values run from -1 to 1."""
    levels = cv2.addWeighted(tone, 127.0, tone, 0.0, 128.0, dtype=cv2.CV_8U)
    table = np.linspace(dark, light, 256).astype(np.uint8)
    return np.asarray(cv2.merge([cv2.LUT(levels, table[:, channel].copy()) for channel in range(3)]), np.uint8)


def plain(colour: Colour, mottle: float = 0.012, grain_m: float = 0.012) -> Painter:
    """Paint or plaster; with more mottle, cloth."""

    def paint(canvas: Canvas) -> Pixels:
        tone = 0.25 * canvas.noise(grain_m) + 0.12 * canvas.noise(0.3)
        return _ramp(tone, scaled(colour, 1 - 4 * mottle), scaled(colour, 1 + 4 * mottle))

    return paint


def _board(canvas: Canvas) -> Field:
    """A plank sawn from a log: its face cuts the growth rings at a wandering depth."""
    rng = canvas.rng
    across = (np.arange(canvas.height, dtype=np.float32)[:, None] - rng.uniform(0, canvas.height)) / canvas.per_metre
    along = np.arange(canvas.width, dtype=np.float32) / canvas.per_metre
    depth = 0.035 + rng.uniform(-0.025, 0.025) * (along - rng.uniform(0, 1)) + 0.004 * canvas.noise(0.4, 0.1)
    rings = np.sqrt(across * across + depth * depth) * rng.uniform(130, 200) + 0.09 * canvas.noise(0.05, 0.005)
    season = rings - np.floor(rings)
    late_wood = season * season * season * np.minimum(1, 5 * (1 - season))
    fibres = 0.08 * canvas.noise(0.25, 0.006) + 0.07 * canvas.noise(0.02, 0.001) + 0.08 * canvas.noise(0.5, 0.05)
    return np.asarray(fibres - 0.75 * late_wood + rng.uniform(0.0, 0.32), np.float32)


def wood(colour: Colour, plank_m: float = 0.17, length_m: float = math.inf) -> Painter:
    def paint(canvas: Canvas) -> Pixels:
        if canvas.height > canvas.width:
            return np.ascontiguousarray(paint(canvas.part(canvas.height, canvas.width)).swapaxes(0, 1))
        tone = np.empty((canvas.height, canvas.width), np.float32)
        for top in range(0, canvas.height, canvas.pixels(plank_m)):
            row = tone[top : top + canvas.pixels(plank_m)]
            row[:] = _board(canvas.part(canvas.width, len(row)))
            row[: canvas.pixels(0.0012)] -= 0.55
            if math.isfinite(length_m):
                for joint in range(canvas.rng.integers(canvas.pixels(length_m)), canvas.width, canvas.pixels(length_m)):
                    row[:, joint : joint + canvas.pixels(length_m)] += canvas.rng.uniform(-0.2, 0.2)
                    row[:, joint] -= 0.6
        red, green, blue = colour
        return _ramp(tone, (int(red * 0.62), int(green * 0.52), int(blue * 0.44)), scaled(colour, 1.27))

    return paint


def rug(canvas: Canvas) -> Pixels:
    """Bands of woven diamonds inside a border."""
    rng, picture, step = canvas.rng, canvas.filled(scaled(any_ink(canvas.rng), 0.8)), canvas.pixels(0.2)
    for y in range(step, canvas.height - step // 2, step):
        inks = any_ink(rng), any_ink(rng)
        for x in range(step, canvas.width - step // 2, step):
            for ink, share in zip(inks, (0.45, 0.22), strict=True):
                diamond = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)]) * step * share * rng.uniform(0.75, 1.1, (4, 1))
                cv2.fillConvexPoly(picture, (diamond + np.array([x, y])).astype(np.int32), ink, cv2.LINE_AA)
    for inset, ink in ((0, INKS[5]), (step // 4, any_ink(rng))):
        cv2.rectangle(picture, (inset, inset), (canvas.width - inset, canvas.height - inset), ink, step // 5 + 1)
    return np.asarray(cv2.multiply(picture, plain((200, 200, 200), 0.06)(canvas), scale=1 / 215), np.uint8)


def poster(edition: int, framed: bool = True) -> Painter:
    """An abstract print. The same edition is the same picture, wherever it hangs."""

    def paint(canvas: Canvas) -> Pixels:
        rng, picture = np.random.default_rng(edition), canvas.filled(INKS[5])
        size = np.array([canvas.width, canvas.height])
        for reach in np.geomspace(0.45, 0.03, 46) * size.min():
            centre, ink = rng.random(2) * size, any_ink(rng)
            if rng.random() < 0.35:
                start = 90 * int(rng.integers(4))
                radii = (int(reach * 0.7),) * 2
                cv2.ellipse(picture, centre.astype(int).tolist(), radii, 0, start, start + 270, ink, -1, cv2.LINE_AA)
            else:
                corners = centre + rng.uniform(-reach, reach, (rng.integers(3, 5), 2))
                cv2.fillConvexPoly(picture, cv2.convexHull(corners.astype(np.int32)), ink, cv2.LINE_AA)
        for ink, width_m in (((240, 236, 226), 0.1), ((48, 40, 36), 0.035)) if framed else ():
            cv2.rectangle(picture, (0, 0), (size - 1).tolist(), ink, canvas.pixels(width_m))
        return picture

    return paint


def books(canvas: Canvas) -> Pixels:
    """A row of spines in the shade of a shelf."""
    rng, picture, left = canvas.rng, canvas.filled((46, 36, 30)), 0
    while left < canvas.width:
        right, top = left + canvas.pixels(rng.uniform(0.018, 0.05)), int(canvas.height * rng.uniform(0.1, 0.42))
        if rng.random() < 0.9:
            picture[top:, left : right - 1] = scaled(any_ink(rng), rng.uniform(0.8, 1.1))
            for y in rng.integers(top, canvas.height, 3):
                picture[y : y + canvas.pixels(rng.uniform(0.004, 0.03)), left + 1 : right - 2] = any_ink(rng)
        left = right
    return picture


def panelled(base: Painter, columns: int, rows: int) -> Painter:
    """Doors or drawers, each with a knob."""

    def paint(canvas: Canvas) -> Pixels:
        picture, gap = base(canvas), canvas.pixels(0.025)
        width, height = canvas.width // columns, canvas.height // rows
        for x in range(0, width * columns, width):
            for y in range(0, height * rows, height):
                cv2.rectangle(picture, (x + gap, y + gap), (x + width - gap, y + height - gap), (84, 68, 56), 1)
                cv2.circle(picture, (x + width // 2, y + height // 3), gap // 2 + 1, (50, 44, 40), -1, cv2.LINE_AA)
        return picture

    return paint


def grass(canvas: Canvas) -> Pixels:
    tone = 0.2 * canvas.noise(0.012)
    for size_m, strength in ((0.04, 0.16), (0.15, 0.11), (0.6, 0.08), (2.5, 0.08)):
        tone += strength * canvas.noise(size_m)
    picture = _ramp(tone, (38, 70, 28), (150, 176, 84))
    for spot in canvas.rng.random((2500, 2)) * (canvas.width, canvas.height):
        fallen = (226, 224, 200) if canvas.rng.random() < 0.4 else (150, 116, 58)
        cv2.circle(picture, spot.astype(int).tolist(), round(0.014 * canvas.per_metre), fallen, -1, cv2.LINE_AA)
    return picture


def skyline(canvas: Canvas) -> Pixels:
    """Trees under a sky, filling the lowest quarter."""
    height = np.linspace(1, 0, canvas.height, dtype=np.float32)[:, None]
    metres = canvas.height / canvas.per_metre
    sky = _ramp(0.8 - 1.8 * height + 0.3 * (1 - height) * canvas.noise(metres / 4, metres / 14), SKY, (240, 244, 248))
    leaves = 0.25 * canvas.noise(metres / 130) + 0.3 * canvas.noise(metres / 25)
    crowns = 0.2 + 0.04 * canvas.noise(metres / 7, 9 * metres) + 0.03 * leaves
    return np.where((height < crowns)[..., None], _ramp(leaves, (30, 52, 34), (104, 134, 78)), sky)


SKY: Colour = (140, 180, 230)


def window(canvas: Canvas) -> Pixels:
    picture, bar = skyline(canvas), canvas.pixels(0.04)
    for right, bottom in ((canvas.width, canvas.height), (canvas.width // 2, canvas.height), (canvas.width, bar * 9)):
        cv2.rectangle(picture, (0, 0), (right, bottom), (196, 192, 184), bar)
    return picture
