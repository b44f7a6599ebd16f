"""Follow a code by aligning its whole module pattern to the picture.

Each Gauss-Newton step is a linear regression of the rectified picture on the template's basis, so that lighting,
gamma and blur are fitted along with the homography and cannot bias it.
"""

import math
from typing import NamedTuple

import numpy as np

from arsses.geometry.pose import Floats
from arsses.jit import kernel
from arsses.vision.markers.template import BLUR_X, BLUR_Y, INK, PLANES, build_basis, in_data_area, sample_places
from arsses.vision.markers.warp import SQUARE, bend_of, homography_of, pixel_of, rectify, stretch_at
from arsses.vision.pyramid import LEVELS, Pyramid
from arsses.vision.regression import Singles, correlation, normal_matrix, regress
from arsses.vision.small import factorise, product, substitute

GAUSS = 1 / math.sqrt(3)  # this far towards the corners, a fitted homography's errors are nearly independent
LENS_BLUR_PX = 0.7


class Alignment(NamedTuple):
    corners: Floats
    points: Floats  # pixels of the four points GAUSS of the way to the corners
    covariances: Floats  # theirs, as xx, xy, yy
    match: float  # correlation with the pattern over its data area: whether this is the code
    fit: float  # share of the picture's variance explained: whether all of it shows


@kernel
def _moved(homography: Floats, step: Floats) -> Floats:
    change = np.empty((3, 3))
    change[0, 0], change[0, 1], change[0, 2] = 1 - step[2], -step[3], -step[0]
    change[1, 0], change[1, 1], change[1, 2] = -step[4], 1 - step[5], -step[1]
    change[2, 0], change[2, 1], change[2, 2] = -step[6], -step[7], 1
    return product(homography, change)


@kernel
def _covariances(homography: Floats, factor: Floats, noise: float) -> Floats:
    result = np.zeros((4, 3))
    for corner in range(4):
        x, y = SQUARE[corner][0] * GAUSS, SQUARE[corner][1] * GAUSS
        ux, uy, vx, vy = stretch_at(homography, x, y)
        rows = np.zeros((2, PLANES))
        for row, (dx, dy) in enumerate(((ux, uy), (vx, vy))):
            far = -(dx * x + dy * y)
            for plane, value in enumerate((dx, dy, dx * x, dx * y, dy * x, dy * y, far * x, far * y)):
                rows[row, plane] = value
        solved = rows.copy()
        substitute(factor, solved[0])
        substitute(factor, solved[1])
        for plane in range(8):
            result[corner, 0] += noise * rows[0, plane] * solved[0, plane]
            result[corner, 1] += noise * rows[0, plane] * solved[1, plane]
            result[corner, 2] += noise * rows[1, plane] * solved[1, plane]
    return result


@kernel
def _align(
    pyramid: Pyramid, level: int, lens: Floats, ink: Singles, corners: Floats, smear: Floats, most: int, steps: int
) -> tuple[Floats, Floats, Floats, float, float]:
    homography, bend, modules = homography_of(corners), bend_of(lens, corners), len(ink)
    ux, uy, vx, vy = stretch_at(homography, 0.0, 0.0)
    half_x, half_y, area = math.hypot(ux, vx), math.hypot(uy, vy), ux * vy - uy * vx
    scale = 0.5**level
    xs = sample_places(modules, max(12, min(most, int(2.4 * half_x * scale))))
    ys = sample_places(modules, max(12, min(most, int(2.4 * half_y * scale))))
    blur = LENS_BLUR_PX**2 + (4.0**level - 1) / 3 + 4.0**level / 6  # the lens's, the pyramid's, the sampling's
    variance_x = (blur * half_y**2 + (vy * smear[0] - uy * smear[1]) ** 2 / 12) / area**2
    variance_y = (blur * half_x**2 + (ux * smear[1] - vx * smear[0]) ** 2 / 12) / area**2
    basis = build_basis(ink, xs, ys, variance_x, variance_y)
    seen = rectify(pyramid[level], scale, homography, bend, xs, ys)
    weights, factor = np.ones_like(seen), np.zeros((PLANES, PLANES))
    stale, fit, noise = True, 0.0, 0.0
    for step in range(steps):
        inside = 0
        for n in range(len(seen)):
            inside += seen[n] >= 0
            if seen[n] < 0 and weights[n]:
                weights[n], stale = 0, True
        if inside < 0.75 * len(seen):
            return corners, corners, np.ones((4, 3)), 0.0, 0.0
        if stale:
            factor, stale = normal_matrix(basis, weights), False
            factorise(factor)
        amounts, left = regress(basis, factor, weights, seen)
        contrast = amounts[INK]
        if contrast > -4:
            return corners, corners, np.ones((4, 3)), 0.0, 0.0
        count = total = squares = error = weighted = 0.0
        for n in range(len(seen)):
            if seen[n] >= 0:
                count, total, squares = count + 1, total + seen[n], squares + seen[n] ** 2
                error, weighted = error + left[n] ** 2, weighted + weights[n] * left[n] ** 2
        fit, noise = 1 - error / (squares - total**2 / count), weighted / count / contrast**2
        moved_px = 0.0
        for plane in range(PLANES):
            amounts[plane] /= contrast
            moved_px += amounts[plane] ** 2 * abs(area) if plane < 8 else 0.0
        moved_px = math.sqrt(moved_px) * scale
        homography = _moved(homography, amounts)
        wider_x, wider_y = 1 + 2 * amounts[BLUR_X] / variance_x, 1 + 2 * amounts[BLUR_Y] / variance_y
        refocus = moved_px < 0.5 and max(abs(wider_x - 1), abs(wider_y - 1)) > 0.3
        if step == steps - 1 or (moved_px < 0.08 and not refocus and (fit > 0.93 or step > 2)):
            break
        if refocus:
            variance_x, variance_y = variance_x * min(max(wider_x, 0.4), 3), variance_y * min(max(wider_y, 0.4), 3)
            basis, stale = build_basis(ink, xs, ys, variance_x, variance_y), True
        elif fit < 0.93 and moved_px < 0.5:  # something covers part of it
            for n in range(len(seen)):
                weights[n] = 1 / (1 + (left[n] / (0.2 * contrast)) ** 4)
            stale = True
        seen = rectify(pyramid[level], scale, homography, bend, xs, ys)
    for n in range(len(seen)):
        weights[n] = seen[n] >= 0 and in_data_area(modules, xs[n % len(xs)], ys[n // len(xs)])
    found, points = np.empty((4, 2)), np.empty((4, 2))
    for corner, (x, y) in enumerate(SQUARE):
        found[corner, 0], found[corner, 1] = pixel_of(homography, bend, x, y)
        points[corner, 0], points[corner, 1] = pixel_of(homography, bend, x * GAUSS, y * GAUSS)
    return found, points, _covariances(homography, factor, noise), -correlation(basis[INK], seen, weights), fit


def side_px(corners: Floats) -> float:
    """The side of a square with the same area; 0 unless the corners run clockwise round a convex shape."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = corners.tolist()
    turns = (
        (bx - ax) * (cy - by) - (by - ay) * (cx - bx),
        (cx - bx) * (dy - cy) - (cy - by) * (dx - cx),
        (dx - cx) * (ay - dy) - (dy - cy) * (ax - dx),
        (ax - dx) * (by - ay) - (ay - dy) * (bx - ax),
    )
    return math.sqrt(sum(turns) / 4) if all(turn > 0 for turn in turns) else 0.0


def align(
    pyramid: Pyramid, lens: Floats, ink: Singles, corners: Floats, smear: Floats, *, rough: bool, detail: float = 2.0
) -> Alignment | None:
    """Refine `corners`. A `rough` guess may be two modules off, any other half a module.

    `smear` is the motion blur in pixels, and `detail` the most samples a module in each direction.
    """
    module_px = side_px(corners) / len(ink)
    if not module_px > 0.4:
        return None
    finest = max(0, math.ceil(math.log2(module_px / detail / 2)), math.floor(math.log2(1 + math.hypot(*smear) / 5)))
    coarsest = max(finest, round(math.log2(module_px * 1.2))) if rough else finest
    found = None
    for level in range(min(coarsest, LEVELS - 1), min(finest, LEVELS - 1) - 1, -1):
        most = int((len(ink) + 3) * (detail if level <= finest else 1.5))
        found = Alignment(*_align(pyramid, level, lens, ink, corners, smear, most, 8))
        corners = found.corners
        if not (found.match > 0.3 and side_px(corners) > 0.4 * len(ink)):
            return None
    return found
