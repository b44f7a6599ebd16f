"""Follow a code by aligning its whole module pattern to the picture.

Each Gauss-Newton step is a linear regression of the rectified picture on the template's basis, so that lighting,
gamma and blur are fitted along with the homography and cannot bias it.
"""

import math
from typing import NamedTuple

import numpy as np

from arsses.geometry.pose import Floats, Singles
from arsses.jit import kernel, summing_kernel
from arsses.vision.markers.template import BLUR_X, BLUR_Y, INK, PLANES, build_basis, in_data_area, sample_places
from arsses.vision.markers.warp import SQUARE, bend_of, homography_of, pixels_of, rectify, stretch_at
from arsses.vision.pyramid import LEVELS, Pyramid
from arsses.vision.regression import correlation, normal_matrix, regress
from arsses.vision.small import factorise, product, substitute

GAUSS = 1 / math.sqrt(3)  # this far towards the corners, a fitted homography's errors are nearly independent
TYPICAL_SOFTNESS = 0.5  # the variance of a lens's blur, in square pixels
STEPS = 8
LONG_STREAK = 2.0  # pixels of motion blur, past which it no longer looks Gaussian


class Alignment(NamedTuple):
    corners: Floats
    points: Floats  # pixels of the four points GAUSS of the way to the corners
    covariances: Floats  # theirs, as xx, xy, yy
    match: float  # correlation with the pattern over its data area: whether this is the code
    fit: float  # share of the picture's variance explained: whether all of it shows
    softness: float  # the blur other than by motion, as a start for the next frame


@summing_kernel
def _explained(seen: Singles, left: Singles, weights: Singles) -> tuple[float, float]:
    """The share of the picture's variance that the fit explains, and the weighted variance that it leaves."""
    count = total = squares = error = weighted = 0.0
    for n in range(len(seen)):
        value, miss, shows = float(seen[n]), float(left[n] * left[n]), 1.0 if seen[n] >= 0 else 0.0
        count, total, squares = count + shows, total + shows * value, squares + shows * value * value
        error, weighted = error + shows * miss, weighted + weights[n] * miss
    return 1 - error / (squares - total**2 / count), weighted / count


@kernel
def _moved(homography: Floats, step: Floats) -> Floats:
    change = np.empty((3, 3))
    change[0, 0], change[0, 1], change[0, 2] = 1 - step[2], -step[3], -step[0]
    change[1, 0], change[1, 1], change[1, 2] = -step[4], 1 - step[5], -step[1]
    change[2, 0], change[2, 1], change[2, 2] = -step[6], -step[7], 1
    return product(homography, change)


@kernel
def _covariances(homography: Floats, factor: Floats, noise: float, smear: Floats) -> Floats:
    """The fit knows its own noise, but not what compression, uneven blur and curled paper add."""
    result, noise = np.zeros((4, 3)), 6 * noise
    result[:, 0] = result[:, 2] = 0.02**2 + 0.007**2 * (smear[0] ** 2 + smear[1] ** 2)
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
    pyramid: Pyramid, level: int, lens: Floats, ink: Singles, corners: Floats, smear: Floats, softness: float, most: int
) -> tuple[Floats, Floats, Floats, float, float, float]:
    homography, bend, modules = homography_of(corners), bend_of(lens, corners), len(ink)
    ux, uy, vx, vy = stretch_at(homography, 0.0, 0.0)
    half_x, half_y, area = math.hypot(ux, vx), math.hypot(uy, vy), ux * vy - uy * vx
    scale = 0.5**level
    xs = sample_places(modules, max(12, min(most, int(2.4 * half_x * scale))))
    ys = sample_places(modules, max(12, min(most, int(2.4 * half_y * scale))))
    blur = softness + (4.0**level - 1) / 3 + 4.0**level / 6  # the lens's, the pyramid's, the sampling's
    streak, streak_px = np.zeros(2), math.hypot(smear[0], smear[1])
    streak_x, streak_y = (vy * smear[0] - uy * smear[1]) / area, (ux * smear[1] - vx * smear[0]) / area
    variance_x, variance_y = blur * (half_y / area) ** 2, blur * (half_x / area) ** 2
    if streak_px * scale > LONG_STREAK:
        streak[0], streak[1] = streak_x, streak_y
    else:
        variance_x, variance_y = variance_x + streak_x**2 / 12, variance_y + streak_y**2 / 12
    basis = build_basis(ink, xs, ys, variance_x, variance_y, streak)
    seen = rectify(pyramid[level], scale, homography, bend, xs, ys)
    weights, factor = np.ones_like(seen), np.zeros((PLANES, PLANES))
    guess_x, guess_y, wider_x, wider_y, stale, fit, noise = variance_x, variance_y, 1.0, 1.0, True, 0.0, 0.0
    for step in range(STEPS):
        outside = 0
        for n in range(len(seen)):
            outside += seen[n] < 0
            weights[n] *= seen[n] >= 0
        if outside > 0.25 * len(seen):
            return corners, corners, np.ones((4, 3)), 0.0, 0.0, softness
        if stale or outside:
            factor, stale = normal_matrix(basis, weights), False
            factorise(factor)
        amounts, left = regress(basis, factor, weights, seen)
        contrast = amounts[INK]
        if contrast > -4:
            return corners, corners, np.ones((4, 3)), 0.0, 0.0, softness
        fit, noise = _explained(seen, left, weights)
        noise /= contrast**2
        moved_px = 0.0
        for plane in range(PLANES):
            amounts[plane] /= contrast
            moved_px += amounts[plane] ** 2 * abs(area) if plane < 8 else 0.0
        moved_px = math.sqrt(moved_px) * scale
        homography = _moved(homography, amounts)
        wider_x, wider_y = 1 + 2 * amounts[BLUR_X] / variance_x, 1 + 2 * amounts[BLUR_Y] / variance_y
        refocus = moved_px < 0.5 and max(abs(wider_x - 1), abs(wider_y - 1)) > 0.3
        if step == STEPS - 1 or (moved_px < 0.08 and not refocus and (fit > 0.93 or step > 2)):
            break
        if refocus:
            variance_x, variance_y = variance_x * min(max(wider_x, 0.4), 3), variance_y * min(max(wider_y, 0.4), 3)
            basis, stale = build_basis(ink, xs, ys, variance_x, variance_y, streak), True
        elif fit < 0.93 and moved_px < 0.5:  # something covers part of it
            for n in range(len(seen)):
                weights[n] = 1 / (1 + (left[n] / (0.2 * contrast)) ** 4)
            stale = True
        seen = rectify(pyramid[level], scale, homography, bend, xs, ys)
    for j in range(len(ys)):
        for i in range(len(xs)):
            weights[j * len(xs) + i] = in_data_area(modules, xs[i], ys[j]) and seen[j * len(xs) + i] >= 0
    match = -correlation(basis[INK], seen, weights)
    softer = min((variance_x * wider_x - guess_x) / half_y**2, (variance_y * wider_y - guess_y) / half_x**2) * area**2
    softness = min(max(softness + softer / 2, 0.1), 4 + 0.5 * 4.0**level)
    found, points = _square(homography, bend, 1.0), _square(homography, bend, GAUSS)
    return found, points, _covariances(homography, factor, noise, smear), match, fit, softness


@kernel
def _square(homography: Floats, bend: Floats, reach: float) -> Floats:
    sides, pixels = np.empty(2), np.empty((4, 2))
    sides[0], sides[1] = -reach, reach
    us, vs = pixels_of(homography, bend, sides, sides)
    for corner, n in enumerate((0, 1, 3, 2)):
        pixels[corner, 0], pixels[corner, 1] = us[n], vs[n]
    return pixels


@kernel
def side_px(corners: Floats) -> float:
    """The side of a square with the same area; 0 unless the corners run clockwise round a convex shape."""
    total = 0.0
    for at in range(4):
        a, b, c = corners[at - 2], corners[at - 1], corners[at]
        turn = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
        if not turn > 0:
            return 0.0
        total += turn
    return math.sqrt(total / 4)


def align(
    pyramid: Pyramid,
    lens: Floats,
    ink: Singles,
    corners: Floats,
    smear: Floats,
    *,
    rough: bool,
    detail: float = 2.0,
    softness: float = TYPICAL_SOFTNESS,
) -> Alignment | None:
    """Refine `corners`. A `rough` guess may be two modules off, any other half a module.

    `smear` is the motion blur in pixels, and `detail` the most samples a module in each direction.
    """
    module_px = side_px(corners) / len(ink)
    if not module_px > 0.4:
        return None
    finest = max(0, math.ceil(math.log2(module_px / detail / 2)), math.floor(math.log2(1 + math.hypot(*smear) / 10)))
    coarsest = max(finest, round(math.log2(module_px * 1.2))) if rough else finest
    found = None
    for level in range(min(coarsest, LEVELS - 1), min(finest, LEVELS - 1) - 1, -1):
        most = int((len(ink) + 3) * (detail if level <= finest else 1.5))
        found = Alignment(*_align(pyramid, level, lens, ink, corners, smear, softness, most))
        corners = found.corners
        if not (found.match > 0.3 and side_px(corners) > 0.4 * len(ink)):
            return None
    return found
