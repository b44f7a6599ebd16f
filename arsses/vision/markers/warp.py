"""From a symbol's own square to the picture: a homography, and the little that the lens bends it."""

import math

import numpy as np

from arsses.geometry.lens import project, unproject
from arsses.geometry.pose import Floats, Singles, Vec3
from arsses.jit import kernel
from arsses.signals.frames import Pixels
from arsses.vision.pyramid import sample
from arsses.vision.small import add, cross, dot, turned

SQUARE = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))


@kernel
def _square_to(first: Vec3, second: Vec3, third: Vec3, fourth: Vec3) -> Floats:
    """The 3x3 map that takes the corners of SQUARE to four homogeneous points."""
    volume = dot(first, cross(second, fourth))
    a = -dot(third, cross(second, fourth)) / volume
    b = dot(first, cross(third, fourth)) / volume
    d = dot(first, cross(second, third)) / volume
    matrix = np.empty((3, 3))
    for i in range(3):
        matrix[i, 0] = b * second[i] - a * first[i]
        matrix[i, 1] = d * fourth[i] - a * first[i]
        matrix[i, 2] = b * second[i] + d * fourth[i]
    return matrix


@kernel
def homography_of(corners: Floats) -> Floats:
    return _square_to(
        (corners[0, 0], corners[0, 1], 1.0),
        (corners[1, 0], corners[1, 1], 1.0),
        (corners[2, 0], corners[2, 1], 1.0),
        (corners[3, 0], corners[3, 1], 1.0),
    )


@kernel
def bend_of(lens: Floats, corners: Floats) -> Floats:
    """How far the lens moves the points of a 3x3 grid off the corners' homography, in pixels."""
    flat = homography_of(corners)
    true = _square_to(
        unproject(lens, corners[0, 0], corners[0, 1]),
        unproject(lens, corners[1, 0], corners[1, 1]),
        unproject(lens, corners[2, 0], corners[2, 1]),
        unproject(lens, corners[3, 0], corners[3, 1]),
    )
    bend = np.zeros((3, 3, 2))
    for j in range(3):
        for i in range(3):
            x, y, z = turned(true, (i - 1.0, j - 1.0, 1.0))
            u, v = project(lens, x, y, z)
            x, y, z = turned(flat, (i - 1.0, j - 1.0, 1.0))
            if math.isfinite(u):
                bend[j, i, 0], bend[j, i, 1] = u - x / z, v - y / z
    return bend


@kernel
def _parabola(x: float) -> Vec3:
    return x * (x - 1) / 2, 1 - x * x, x * (x + 1) / 2


@kernel
def _row_bend(bend: Floats, y: float) -> tuple[Vec3, Vec3]:
    us = vs = (0.0, 0.0, 0.0)
    for j, share in enumerate(_parabola(y)):
        us = add(us, (bend[j, 0, 0], bend[j, 1, 0], bend[j, 2, 0]), share)
        vs = add(vs, (bend[j, 0, 1], bend[j, 1, 1], bend[j, 2, 1]), share)
    return us, vs


@kernel
def pixels_of(homography: Floats, bend: Floats, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """u and v for a grid of the symbol's square, flattened."""
    us, vs = np.empty((len(ys), len(xs))), np.empty((len(ys), len(xs)))
    across = (homography[0, 0], homography[1, 0], homography[2, 0])
    for j in range(len(ys)):
        middle, (bend_u, bend_v) = turned(homography, (0.0, ys[j], 1.0)), _row_bend(bend, ys[j])
        for i in range(len(xs)):
            (u, v, w), shares = add(middle, across, xs[i]), _parabola(xs[i])
            us[j, i], vs[j, i] = u / w + dot(bend_u, shares), v / w + dot(bend_v, shares)
    return us.reshape(-1), vs.reshape(-1)


@kernel
def stretch_at(homography: Floats, x: float, y: float) -> tuple[float, float, float, float]:
    """du/dx, du/dy, dv/dx, dv/dy."""
    u, v, w = turned(homography, (x, y, 1.0))
    return (
        (homography[0, 0] - u / w * homography[2, 0]) / w,
        (homography[0, 1] - u / w * homography[2, 1]) / w,
        (homography[1, 0] - v / w * homography[2, 0]) / w,
        (homography[1, 1] - v / w * homography[2, 1]) / w,
    )


@kernel
def rectify(image: Pixels, scale: float, homography: Floats, bend: Floats, xs: Floats, ys: Floats) -> Singles:
    """The picture's brightness on a grid of the symbol's square, flattened; -1 outside the picture."""
    us, vs = pixels_of(homography, bend, xs, ys)
    grid = np.empty((3, len(us)), np.float32)
    for n in range(len(us)):
        grid[0, n], grid[1, n] = us[n] * scale, vs[n] * scale
    sample(image, grid[0], grid[1], grid[2])
    return grid[2, :]
