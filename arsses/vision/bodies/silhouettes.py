"""How well a person standing at some place would explain a panorama, given everyone else.

Each pixel that a figure would cover gains if it has changed and has a colour that the figure wears there. One of
another colour, or that looks like the empty room, loses. A pixel behind an Object or a nearer figure counts for
nothing, so someone half hidden is placed by what shows.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arsses.geometry.pose import Floats, Singles
from arsses.jit import kernel
from arsses.signals.frames import Pixels
from arsses.vision.bodies.backdrop import CHANGED, EMPTY, SHADED, UNSEEN

HEAD, CHEST, LEGS = range(PARTS := 3)
LEVELS = 12  # of red, green and blue, in even steps of their square roots
SHADES = LEVELS**3
COAT_M = 0.12  # by which clothes and elbows may stick out of a figure without being someone else
# Half a body's width at each twentieth of its height, in heights, halfway between its front and side views.
_HALF_WIDTHS = np.array([*[0.07] * 6, 0.075, 0.08, 0.085, 0.095, *[0.108] * 5, 0.105, 0.08, 0.045, 0.055, 0.04])
_TOES_M = 0.08  # nearer to the camera than the body's middle
_NEAREST_M = 0.5


class Picture(NamedTuple):
    """One panorama."""

    layout: Floats
    kinds: Pixels
    shades: NDArray[np.uint16]
    reaches: Singles


class Figures(NamedTuple):
    stands: Floats  # rows of x, y and height
    palettes: Singles  # for each figure and part, how well each shade suits it


@kernel
def shades_of(colours: Pixels, tint: Floats) -> NDArray[np.uint16]:
    """With the camera's own tint divided out."""
    levels = np.minimum(np.sqrt(np.outer(1 / tint, np.arange(256) / 256)) * LEVELS, LEVELS - 1).astype(np.uint16)
    shades = np.empty(colours.shape[:2], np.uint16)
    for row, column in np.ndindex(shades.shape):
        red, green, blue = colours[row, column]
        shades[row, column] = (levels[0, red] * LEVELS + levels[1, green]) * LEVELS + levels[2, blue]
    return shades


@kernel
def _frame(layout: Floats, x: float, y: float, height: float) -> tuple[float, float, float, float]:
    """A figure's distance, column, and top and bottom rows."""
    east, north, scale = x - layout[0], y - layout[1], layout[6]
    metres = max(math.hypot(east, north), _NEAREST_M)
    aside = (math.atan2(north, east) - layout[3] + math.pi) % math.tau - math.pi
    top, bottom = layout[5] - (height - layout[2]) / metres, layout[5] + layout[2] / (metres - _TOES_M)
    return metres, (layout[4] - aside) * scale, top * scale, bottom * scale


@kernel
def _span(column: float, top: float, bottom: float, row: float) -> tuple[float, float, int]:
    """Where a figure begins and ends in a row, and which part of it that is."""
    share = min(max((bottom - row) / (bottom - top), 0.0), 0.999)
    half = _HALF_WIDTHS[int(20 * share)] * (bottom - top)
    return column - half, column + half, HEAD if share > 0.84 else CHEST if share > 0.5 else LEGS


@kernel
def _gain(kind: int, match: float) -> float:
    return 2.0 * match - 0.6 if kind == CHANGED else 1.2 * match - 0.5 if kind == SHADED else 0.6 * match - 0.9


@kernel
def paint(
    picture: Picture, figures: Figures, left_out: int, first: int, last: int, margin_m: float
) -> tuple[Singles, Singles]:
    """For each pixel of these columns, the distance of the nearest figure on it, and that figure's gain there."""
    rows = picture.kinds.shape[0]
    nearest, gains = np.full((rows, last - first), np.inf, np.float32), np.zeros((rows, last - first), np.float32)
    for index, figure in enumerate(figures.stands):
        metres, middle, top, bottom = _frame(picture.layout, figure[0], figure[1], figure[2])
        margin = margin_m / metres * picture.layout[6]
        for row in range(max(int(top - margin + 0.5), 0), min(int(bottom + margin + 1), rows) * (index != left_out)):
            left, right, part = _span(middle, top, bottom, row)
            for column in range(max(int(left - margin + 0.5), first), min(int(right + margin + 1.5), last)):
                if metres < min(nearest[row, column - first], picture.reaches[row, column]):
                    nearest[row, column - first] = metres
                    match = figures.palettes[index, part, picture.shades[row, column]]
                    gains[row, column - first] = _gain(picture.kinds[row, column], match)
    return nearest, gains


@kernel
def _total(sums: Singles, first: int, middle: float, top: float, bottom: float, every: int) -> float:
    """Of running sums (parts, rows, columns + 1) under a figure, whose edges may fall between pixels."""
    total, width = 0.0, sums.shape[2] - 1
    for row in range(max(int(top + 0.5), 0), min(int(bottom + 1.5), sums.shape[1]), every):
        left, right, part = _span(middle - first + 0.5, top, bottom, row)
        line, cover = sums[min(part, len(sums) - 1), row], min(row + 0.5, bottom) - max(row - 0.5, top)
        for edge, sign in ((left, -1.0), (right, 1.0)):
            at = min(max(edge, 0.0), width - 1e-3)
            total += sign * max(cover, 0.0) * (line[int(at)] + (at - int(at)) * (line[int(at) + 1] - line[int(at)]))
    return total * every


@kernel
def scores(picture: Picture, figures: Figures, index: int, guesses: Floats) -> Floats:
    """What one figure would gain at each guess of x, y and height, in square metres at its present distance."""
    figure, (rows, columns) = figures.stands[index], picture.kinds.shape
    metres = _frame(picture.layout, figure[0], figure[1], figure[2])[0]
    frames = [_frame(picture.layout, guess[0], guess[1], guess[2]) for guess in guesses]
    first = max(int(min([middle - 0.12 * (bottom - top) for _, middle, top, bottom in frames])), 0)
    last = min(int(max([middle + 0.12 * (bottom - top) for _, middle, top, bottom in frames])) + 2, columns)
    if last <= first:
        return np.zeros(len(guesses))
    nearest, taken = paint(picture, figures, index, first, last, 0.0)
    sums = np.zeros((3, rows, last - first + 1), np.float32)
    highest, lowest = min([frame[2] for frame in frames]), max([frame[3] for frame in frames])
    for row in range(max(int(highest), 0), min(int(lowest) + 2, rows)):
        for at, column in enumerate(range(first, last)):
            shows = picture.kinds[row, column] != UNSEEN and metres < min(
                nearest[row, at], picture.reaches[row, column]
            )
            for part in range(3):
                match = figures.palettes[index, part, picture.shades[row, column]]
                gain = _gain(picture.kinds[row, column], match) - taken[row, at] if shows else 0.0
                sums[part, row, at + 1] = sums[part, row, at] + gain
    area = (metres / picture.layout[6]) ** 2
    return np.array([_total(sums, first, middle, top, bottom, 1) * area for _, middle, top, bottom in frames])


@kernel
def showing(picture: Picture, figures: Figures, index: int, margin_m: float) -> tuple[Floats, Floats]:
    """For each part of a figure: the square metres in view, how many of them have changed, and how many of those no
    other figure could account for. Then, for each part, the number of changed pixels of each shade.
    """
    figure, (rows, columns) = figures.stands[index], picture.kinds.shape
    areas, counts = np.zeros((3, PARTS)), np.zeros((PARTS, SHADES))
    metres, middle, top, bottom = _frame(picture.layout, figure[0], figure[1], figure[2])
    first, last = max(int(middle - 0.12 * (bottom - top)), 0), min(int(middle + 0.12 * (bottom - top)) + 2, columns)
    if last <= first:
        return areas, counts
    nearest = paint(picture, figures, index, first, last, margin_m)[0]
    for row in range(max(int(top + 0.5), 0), min(int(bottom + 1), rows)):
        left, right, part = _span(middle, top, bottom, row)
        for column in range(max(int(left + 1), first), min(int(right + 1), last)):
            kind, other = picture.kinds[row, column], nearest[row, column - first]
            if kind != UNSEEN and metres < min(other, picture.reaches[row, column]):
                areas[0, part] += 1
                if kind != EMPTY:
                    areas[1, part] += 1
                    areas[2, part] += other == np.inf
                    counts[part, picture.shades[row, column]] += 1
    return areas * (metres / picture.layout[6]) ** 2, counts


@kernel
def openings(picture: Picture, figures: Figures, places: Floats, height: float) -> Floats:
    """What one more figure would gain at each place, in square metres, from the pixels that nobody accounts for."""
    rows, columns = picture.kinds.shape
    nearest, sums = paint(picture, figures, -1, 0, columns, COAT_M)[0], np.zeros((1, rows, columns + 1), np.float32)
    for row in range(rows):
        for column in range(columns):
            kind, gain = picture.kinds[row, column], 0.0
            if nearest[row, column] == np.inf:
                gain = 1.0 if kind == CHANGED else -0.7 if kind == EMPTY else 0.0
            if gain < 0 and picture.reaches[row, column] < np.inf:
                gain = -0.1  # they may be behind that Object
            sums[0, row, column + 1] = sums[0, row, column] + gain
    found = np.empty(len(places))
    for index, place in enumerate(places):
        metres, middle, top, bottom = _frame(picture.layout, place[0], place[1], height)
        every = 1 + int((bottom - top) / 24)
        found[index] = _total(sums, 0, middle, top, bottom, every) * (metres / picture.layout[6]) ** 2
    return found
