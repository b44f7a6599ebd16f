"""Laying a grid of modules over a code that may be curved or creased, without knowing what it says.

A code's edges all fall on the lines between modules, so the phase of the edges in a small patch shows how far the grid
is off there, up to a whole module. A Kalman filter over a mesh of nodes starts from a few known points and always
measures next where it is surest, which keeps its count of whole modules.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from arsses.jit import kernel
from arsses.vision.reading.pyramid import Level, brightness, level_for
from arsses.vision.reading.quads import UNIT_SQUARE, Grey, Matrix, Points

Stiffness = tuple[tuple[float, float], ...]

# How a surface may depart from the first guess: the height and width of each kind of bump, in symbol sides.
FLAT: Stiffness = ((0.1, 1.5),)
BENT: Stiffness = ((0.06, 0.6), (0.008, 0.18))

_INSET = 2.0  # modules from the symbol's edge to the outermost nodes
_MOST_NODES = 16  # along a side
_PATCH = 28  # samples along a patch's side, at four a module
_WINDOW = np.hanning(_PATCH + 2)[1:-1].copy()


class Lattice(NamedTuple):
    size: int  # modules along a side
    level: Level
    level_from_symbol: Matrix  # a homography
    offsets: Matrix  # 2 x nodes x nodes, in modules, added before the homography

    def corners(self) -> Points:
        """In the picture, where (0, 0) is the centre of the first pixel."""
        placed = [_place(self.size, self.level_from_symbol, self.offsets, u, v) for u, v in UNIT_SQUARE * self.size]
        return np.asarray(np.array(placed) / self.level.scale - 0.5, float)

    def samples(self) -> Matrix:
        """The brightness of each module."""
        samples = np.empty((self.size, self.size))
        _sample(self.level.grey, self.size, self.level_from_symbol, self.offsets, 0.5, 0.5, 1.0, samples)
        return samples


def flat_lattice(levels: list[Level], size: int, in_symbol: Points, in_picture: Points) -> Lattice | None:
    """The plane that best fits some known points."""
    level = level_for(levels, math.sqrt(in_picture.var(axis=0).sum() / in_symbol.var(axis=0).sum()))
    homography, _ = cv2.findHomography(in_symbol, in_picture * level.scale)
    if homography is None or ((UNIT_SQUARE * size) @ homography[2, :2] + homography[2, 2]).min() < 0.1:
        return None
    return Lattice(size, level, np.asarray(homography, float), np.zeros((2, 2, 2)))


def fitted(plane: Lattice, in_symbol: Points, in_picture: Points, stiffness: Stiffness) -> Lattice:
    """Bend a flat lattice through the known points, and from there onto the picture's edges."""
    size, side = plane.size, min(plane.size // 4 + 1, _MOST_NODES)
    line = np.linspace(_INSET, size - _INSET, side)
    points = np.vstack([in_symbol, np.column_stack([np.tile(line, side), np.repeat(line, side)])]) / size
    squares = (points[:, None, 0] - points[:, 0]) ** 2 + (points[:, None, 1] - points[:, 1]) ** 2
    prior = np.sum([(height * size) ** 2 * np.exp(squares / (-2 * width**2)) for height, width in stiffness], axis=0)
    known = len(in_symbol)
    gain = np.linalg.solve(prior[:known, :known] + 0.15**2 * np.eye(known), prior[:known, known:]).T
    seen = cv2.perspectiveTransform(in_picture[None] * plane.level.scale, np.linalg.inv(plane.level_from_symbol))[0]
    offsets = np.ascontiguousarray((gain @ (seen - in_symbol)).T).reshape(2, side, side)
    covariance = prior[known:, known:] - gain @ prior[:known, known:]
    _grow(plane.level.grey, size, plane.level_from_symbol, offsets, np.array([covariance, covariance]))
    return plane._replace(offsets=offsets)


@kernel
def _grow(grey: Grey, size: int, homography: Matrix, offsets: Matrix, covariance: Matrix) -> None:
    side = offsets.shape[1]
    count, spacing = side * side, (size - 2 * _INSET) / (side - 1)
    done = np.zeros(count, np.bool_)
    patch, shared = np.empty((_PATCH, _PATCH)), np.empty(count)
    for _ in range(count):
        node, least = 0, np.inf
        for i in range(count):
            if not done[i] and covariance[0, i, i] + covariance[1, i, i] < least:
                node, least = i, covariance[0, i, i] + covariance[1, i, i]
        done[node] = True
        left = _INSET + node % side * spacing - (_PATCH - 1) / 8
        top = _INSET + node // side * spacing - (_PATCH - 1) / 8
        _sample(grey, size, homography, offsets, left, top, 0.25, patch)
        for axis in range(2):
            shift, clarity = _edge_phase(patch, axis, size, left, top)
            doubt = covariance[axis, node, node] + (0.025 / (clarity + 1e-3)) ** 2
            for i in range(count):
                shared[i] = covariance[axis, node, i]
            for i in range(count):
                gain = shared[i] / doubt
                offsets[axis, i // side, i % side] += gain * shift
                for j in range(count):
                    covariance[axis, i, j] -= gain * shared[j]


@kernel
def _edge_phase(patch: Matrix, axis: int, size: int, left: float, top: float) -> tuple[float, float]:
    """How many modules past the grid's lines a patch's edges lie along one axis, and how well they agree (0 to 1)."""
    start, beside = (left, top) if axis == 0 else (top, left)
    cos = sin = total = 0.0
    for i in range(1, _PATCH - 1):
        at = start + i / 4
        if not -0.5 < at < size + 0.5:
            continue
        energy = 0.0
        for j in range(_PATCH):
            if 0 < beside + j / 4 < size:
                step = patch[j, i + 1] - patch[j, i - 1] if axis == 0 else patch[i + 1, j] - patch[i - 1, j]
                energy += _WINDOW[j] * step * step
        energy *= _WINDOW[i]
        cos, sin = cos + energy * math.cos(2 * math.pi * at), sin + energy * math.sin(2 * math.pi * at)
        total += energy
    return math.atan2(sin, cos) / (2 * math.pi), math.hypot(cos, sin) / (total + 1)


@kernel
def _sample(
    grey: Grey, size: int, homography: Matrix, offsets: Matrix, left: float, top: float, step: float, out: Matrix
) -> None:
    for row in range(out.shape[0]):
        for column in range(out.shape[1]):
            x, y = _place(size, homography, offsets, left + column * step, top + row * step)
            out[row, column] = brightness(grey, x, y)


@kernel
def _place(size: int, homography: Matrix, offsets: Matrix, u: float, v: float) -> tuple[float, float]:
    cells = offsets.shape[1] - 1
    across, down = (u - _INSET) * cells / (size - 2 * _INSET), (v - _INSET) * cells / (size - 2 * _INSET)
    j, i = min(max(int(across), 0), cells - 1), min(max(int(down), 0), cells - 1)
    across, down = across - j, down - i
    a, b, c, d = (1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down
    u += a * offsets[0, i, j] + b * offsets[0, i, j + 1] + c * offsets[0, i + 1, j] + d * offsets[0, i + 1, j + 1]
    v += a * offsets[1, i, j] + b * offsets[1, i, j + 1] + c * offsets[1, i + 1, j] + d * offsets[1, i + 1, j + 1]
    h = homography
    depth = h[2, 0] * u + h[2, 1] * v + h[2, 2]
    return (h[0, 0] * u + h[0, 1] * v + h[0, 2]) / depth, (h[1, 0] * u + h[1, 1] * v + h[1, 2]) / depth
