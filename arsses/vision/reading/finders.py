"""Finding the nested squares at a code's corners, each with its own size, slant and polarity."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from arsses.jit import kernel
from arsses.vision.reading.pyramid import Level, brightness
from arsses.vision.reading.quads import Grey, Matrix, Points

_MOST_FINDERS = 3000  # pairing them takes time by the square
_LEAST_LIKENESS = 0.65
_WIDEST_MODULE_PX = 7.0  # wider ones are left to the next level
_THRESHOLD_WINDOW_PX = 21
_LEAST_CONTRAST = 3  # grey levels from the local mean


class Finders(NamedTuple):
    centres: Points
    axes: Matrix  # each 2x2, right-handed: its columns are one module along each side
    likeness: Matrix  # correlation with an ideal finder; negative for light on dark


def find_finders(levels: list[Level]) -> Finders:
    """Every finder in a picture, once, best first."""
    found = []
    for grey, scale in levels:
        mean = np.asarray(cv2.blur(grey, (_THRESHOLD_WINDOW_PX, _THRESHOLD_WINDOW_PX)), np.uint8)
        dark = np.asarray(cv2.compare(grey, mean, cv2.CMP_LT), np.uint8)
        rows = np.array(_search(grey, mean, dark, 2 if scale > 1 else 1)).reshape(-1, 7)
        rows[:, :6] /= scale
        found.append(rows)
    rows = np.concatenate(found)
    rows = rows[np.argsort(-abs(rows[:, 6]))]
    rows = rows[_distinct(rows)]
    frames = rows[:, :6].reshape(-1, 2, 3)
    return Finders(frames[:, :, 2], frames[:, :, :2], rows[:, 6])


def _linear_model() -> tuple[Points, Matrix, Matrix]:
    """Where to sample a finder, the ideal samples, and the matrix from samples to gain and a small affine error."""
    u, v = (axis.ravel() for axis in np.meshgrid(*[np.arange(-3.5, 3.6, 0.5)] * 2))

    def ideal(u: Points, v: Points) -> Points:
        return np.cos(np.pi * np.maximum(np.maximum(abs(u), abs(v)), 1))

    du, dv = (ideal(u + 0.1, v) - ideal(u - 0.1, v)) / 0.2, (ideal(u, v + 0.1) - ideal(u, v - 0.1)) / 0.2
    shape = ideal(u, v) - ideal(u, v).mean()
    lighting = [np.ones_like(u), u, v, u * u + v * v]
    terms = np.array([du * u, du * v, du, dv * u, dv * v, dv, shape, *lighting])
    return np.column_stack([u, v]), shape / np.linalg.norm(shape), np.linalg.pinv(terms.T)[:7].copy()


_SPOTS, _IDEAL, _ERROR_FROM_SAMPLES = _linear_model()


@kernel
def _search(grey: Grey, mean: Grey, dark: Grey, row_step: int) -> list[float]:
    """Seven numbers a finder: its 2x3 frame and its likeness. Rows are searched for runs of about 1:3:1."""
    height, width = grey.shape
    found = [0.0][:0]
    edges = np.empty(width, np.int64)
    tried = np.zeros((height // 2 + 2, width // 2 + 2), np.bool_)
    for y in range(3, height - 3, row_step):
        count, row = 0, dark[y]
        for x in range(1, width):
            edges[count] = x
            count += row[x] != row[x - 1]
        for i in range(count - 3):
            before, core, after = edges[i + 1] - edges[i], edges[i + 2] - edges[i + 1], edges[i + 3] - edges[i + 2]
            if core < 3 or core > 4 * _WIDEST_MODULE_PX or not _is_ringed(core, before, after):
                continue
            x = (edges[i + 1] + edges[i + 2]) // 2
            if abs(np.int64(grey[y, x]) - np.int64(mean[y, x])) < _LEAST_CONTRAST:
                continue
            tall, shift = _chord(dark, x, y, 0, 1)
            middle = y + int(np.rint(shift))
            if tall == 0 or tried[middle // 2, x // 2]:
                continue
            tried[middle // 2, x // 2] = True
            falling, rising = _chord(dark, x, middle, 1, 1)[0], _chord(dark, x, middle, 1, -1)[0]
            if falling == 0 or rising == 0:
                continue
            wide = (core + (before + after) / 2) / 4
            best = _best_fit(grey, (edges[i + 1] + edges[i + 2]) / 2, y + shift + 0.5, wide, tall, falling, rising)
            if abs(best[6]) > _LEAST_LIKENESS:
                for value in best:
                    found.append(value)
    return found


@kernel
def _is_ringed(core: int, before: int, after: int) -> bool:
    """Loose, since blur and ink spread move every edge."""
    return max(before, after) <= 0.8 * core and abs(before - after) <= 1 + 0.25 * core and before + after > 0.2 * core


@kernel
def _chord(dark: Grey, x: int, y: int, dx: int, dy: int) -> tuple[float, float]:
    """Steps a module along one line through a core (0 if the core has no ring), and steps to the core's middle."""
    ahead, ring_ahead = _two_runs(dark, x, y, dx, dy)
    behind, ring_behind = _two_runs(dark, x, y, -dx, -dy)
    core = ahead + behind - 1
    if ring_ahead == 0 or ring_behind == 0 or not _is_ringed(core, ring_behind, ring_ahead):
        return 0.0, 0.0
    return (core + (ring_ahead + ring_behind) / 2) / 4, (ahead - behind) / 2


@kernel
def _two_runs(dark: Grey, x: int, y: int, dx: int, dy: int) -> tuple[int, int]:
    colour, first = dark[y, x], 0
    for step in range(1, int(7 * _WIDEST_MODULE_PX)):
        x, y = x + dx, y + dy
        if not (0 <= x < dark.shape[1] and 0 <= y < dark.shape[0]):
            break
        if first == 0 and dark[y, x] != colour:
            first = step
        elif first > 0 and dark[y, x] == colour:
            return first, step - first
    return 0, 0


@kernel
def _best_fit(grey: Grey, x: float, y: float, wide: float, tall: float, falling: float, rising: float) -> Points:
    """Four chords give an ellipse, which fixes a finder's frame but for a turn: try a few."""
    slant = min(max((1 / falling**2 - 1 / rising**2) * wide * tall / 4, -0.8), 0.8)
    stretch = 1 / math.sqrt(1 - slant**2)
    best, samples = np.zeros(7), np.empty(len(_SPOTS))
    for turn in (0.0, math.pi / 6, -math.pi / 6):
        cos, sin = 0.93 * math.cos(turn), 0.93 * math.sin(turn)
        a, b, d = wide, -wide * slant * stretch, tall * stretch
        fit = np.array([a * cos + b * sin, b * cos - a * sin, x, d * sin, d * cos, y, 0.0])
        _align(grey, fit, samples)
        if abs(fit[6]) > abs(best[6]):
            best = fit
    return best


@kernel
def _align(grey: Grey, fit: Points, samples: Points) -> None:
    """Gauss-Newton on a frame, in place, giving up early on what looks nothing like a finder."""
    error = np.empty(7)
    for step in range(7):
        total = squares = along = 0.0
        for i in range(len(_SPOTS)):
            u, v = _SPOTS[i, 0], _SPOTS[i, 1]
            value = brightness(grey, fit[0] * u + fit[1] * v + fit[2], fit[3] * u + fit[4] * v + fit[5])
            samples[i] = value
            total, squares, along = total + value, squares + value * value, along + value * _IDEAL[i]
        fit[6] = along / math.sqrt(squares - total * total / len(_SPOTS) + 1)
        if step == 6 or abs(fit[6]) < min(0.15 + 0.15 * step, 0.55):
            return
        for term in range(7):
            total = 0.0
            for i in range(len(_SPOTS)):
                total += _ERROR_FROM_SAMPLES[term, i] * samples[i]
            error[term] = total
        for row in (0, 3):
            a, b = fit[row], fit[row + 1]
            for column in range(3):
                fit[row + column] -= (a * error[column] + b * error[3 + column]) / error[6]


@kernel
def _distinct(rows: Matrix) -> NDArray[np.int64]:
    """Which finders are not an earlier one seen again."""
    kept, count = np.empty(_MOST_FINDERS, np.int64), 0
    for i in range(len(rows)):
        area = rows[i, 0] * rows[i, 4] - rows[i, 1] * rows[i, 3]
        if area < 0.5 or count == _MOST_FINDERS:
            continue
        for j in kept[:count]:
            if (rows[i, 2] - rows[j, 2]) ** 2 + (rows[i, 5] - rows[j, 5]) ** 2 < 4 * area:
                break
        else:
            kept[count] = i
            count += 1
    return kept[:count]
