"""Vertices for prisms and lines, cut into pieces small enough to bend with the lens. No OpenGL."""

import math
from functools import lru_cache
from itertools import pairwise

import mapbox_earcut
import numpy as np

from arsses.geometry.pose import Floats, Vec3
from arsses.render.gltf import Singles

Outline = tuple[tuple[float, float], ...]

_PIECE = 0.25  # metres
_FEWEST_PIECES, _MOST_PIECES = 4, 40


@lru_cache(maxsize=256)
def sides(outline: Outline, bottom: float, top: float) -> Singles:
    """Triangles of (x, y, z, distance round the outline, height above the bottom)."""
    if len(outline) < 2:
        return np.zeros((0, 5), np.float32)
    rim = np.concatenate(
        [_cut(start, end)[:-1] for start, end in pairwise(outline + outline[:1])] + [np.array(outline[:1])]
    )
    along = np.cumsum(np.linalg.norm(np.diff(rim, axis=0, prepend=rim[:1]), axis=1))
    heights = _cut((bottom,), (top,))
    grid = np.empty((len(heights), len(rim), 5), np.float32)
    grid[..., :2], grid[..., 2], grid[..., 3], grid[..., 4] = rim, heights, along, heights - bottom
    low, high = grid[:-1], grid[1:]
    corners = low[:, :-1], low[:, 1:], high[:, 1:], low[:, :-1], high[:, 1:], high[:, :-1]
    return np.stack(corners, axis=2).reshape(-1, 5)


@lru_cache(maxsize=256)
def cap(outline: Outline, height: float) -> Singles:
    """The filled outline, as triangles laid out like those of `sides`."""
    if len(outline) < 3:
        return np.zeros((0, 5), np.float32)
    points = np.array(outline, float)
    triangles = points[mapbox_earcut.triangulate_float64(points, np.array([len(points)], np.uint32))].reshape(-1, 3, 2)
    # Every triangle is halved equally often, so neighbours share their vertices and leave no cracks.
    halvings = math.ceil(math.log2(_pieces(float(np.ptp(points, axis=0).max()))))
    while halvings and len(triangles) < 600:
        six = np.concatenate([triangles, (triangles + np.roll(triangles, -1, axis=1)) / 2], axis=1)
        triangles, halvings = six[:, [0, 3, 5, 3, 1, 4, 5, 4, 2, 3, 4, 5]].reshape(-1, 3, 2), halvings - 1
    vertices = np.zeros((len(triangles) * 3, 5), np.float32)
    vertices[:, :2], vertices[:, 2] = triangles.reshape(-1, 2), height
    return vertices


@lru_cache(maxsize=256)
def solid(outline: Outline, bottom: float, top: float) -> Singles:
    return np.concatenate([sides(outline, bottom, top), cap(outline, bottom), cap(outline, top)])


@lru_cache(maxsize=256)
def ribbon(points: tuple[Vec3, ...]) -> Singles:
    """A triangle strip of (x, y, z, and the unit direction of travel), with each place given once for each edge."""
    rows: list[tuple[float, ...]] = []
    for (x, y, z), end in pairwise(points):
        if length := math.dist((x, y, z), end):
            pieces, (dx, dy, dz) = _pieces(length), (end[0] - x, end[1] - y, end[2] - z)
            way, shares = (dx / length, dy / length, dz / length), (n / pieces for n in range(pieces + 1))
            rows += [(x + share * dx, y + share * dy, z + share * dz, *way) for share in shares]
    return np.array(rows, np.float32).reshape(-1, 6).repeat(2, axis=0)


def _pieces(length: float) -> int:
    return min(max(math.ceil(length / _PIECE), _FEWEST_PIECES), _MOST_PIECES)


def _cut(start: tuple[float, ...], end: tuple[float, ...]) -> Floats:
    return np.linspace(start, end, _pieces(math.dist(start, end)) + 1)
