"""Round things: props turned on a lathe, and the capsules that limbs are made of.

A mesh is an array of rings of vertices (rings, SIDES + 1, 12), each with position, normal, colour, and
two texture coordinates and a strength for the weave of cloth.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arsses.geometry.pose import Floats
from arsses.sim.textures import Colour

Mesh = NDArray[np.float32]
SIDES = 20
RINGS = 10
_ROUND = np.linspace(0, 2 * np.pi, SIDES + 1)
_LATITUDE = np.concatenate([np.linspace(-np.pi / 2, 0, RINGS // 2), np.linspace(0, np.pi / 2, RINGS // 2)])


class Capsule(NamedTuple):
    start: Floats
    end: Floats
    start_radius: float
    end_radius: float
    colour: Colour
    weave: float = 0.0  # the contrast of its cloth's pattern


def grid_triangles(grids: int, rows: int, columns: int) -> NDArray[np.int32]:
    """Vertex indices for that many grids laid end to end."""
    index = np.arange(grids * rows * columns, dtype=np.int32).reshape(grids, rows, columns)
    a, b, c, d = index[:, :-1, :-1], index[:, :-1, 1:], index[:, 1:, 1:], index[:, 1:, :-1]
    return np.stack([a, c, b, a, d, c], axis=-1).ravel()


def lathe(foot: ArrayLike, profile: Sequence[tuple[float, float]], colour: Colour) -> Mesh:
    """Spin up to RINGS (radius, height) points about the vertical, given from the outside's bottom upwards."""
    points = np.array(profile)
    slope = np.gradient(points, axis=0)
    padded = np.minimum(np.arange(RINGS), len(points) - 1)
    (radius, height), (outward, upward) = points[padded].T[..., None], slope[padded].T[..., None]
    mesh = np.zeros((1, RINGS, SIDES + 1, 12), np.float32)
    cos, sin = np.cos(_ROUND), np.sin(_ROUND)
    for channel, values in enumerate((radius * cos, radius * sin, height, upward * cos, upward * sin, -outward)):
        mesh[..., channel] = values
    mesh[..., :3] += np.asarray(foot)
    mesh[..., 6:9] = np.divide(colour, 255)
    return mesh


def capsule_meshes(capsules: Sequence[Capsule]) -> Mesh:
    start, end, start_radius, end_radius, colour, weave = (np.array(column) for column in zip(*capsules, strict=True))
    axis = end - start + (0, 0, 1e-6)
    length = np.linalg.norm(axis, axis=1, keepdims=True)
    axis /= length
    across = np.cross(axis, (0.8, 0.59, 0.11))
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    cos, sin = np.cos(_LATITUDE)[:, None], np.sin(_LATITUDE)[:, None]
    sphere = np.stack(np.broadcast_arrays(cos * np.cos(_ROUND), cos * np.sin(_ROUND), sin), axis=-1)
    normal = sphere @ np.stack([across, np.cross(axis, across), axis], axis=1)[:, None]
    upper = np.arange(RINGS) >= RINGS // 2
    radius = np.where(upper, end_radius[:, None], start_radius[:, None])
    mesh = np.empty((len(capsules), RINGS, SIDES + 1, 12), np.float32)
    mesh[..., :3] = np.where(upper[:, None], end[:, None], start[:, None])[:, :, None]
    mesh[..., :3] += normal * radius[..., None, None]
    mesh[..., 3:6] = normal
    mesh[..., 6:9] = colour[:, None, None] / 255
    mesh[..., 9] = _ROUND * start_radius[:, None, None]
    mesh[..., 10] = (upper * length + _LATITUDE * radius)[..., None]
    mesh[..., 11] = weave[:, None, None]
    return mesh
