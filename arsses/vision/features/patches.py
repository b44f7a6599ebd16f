"""Find a feature again by aligning the patch cut when it was first seen, so that it never drifts."""

import math

import numpy as np
from numpy.typing import NDArray

from arsses.geometry.pose import Floats, Singles
from arsses.jit import kernel
from arsses.signals.frames import Pixels
from arsses.vision.pyramid import LEVELS, Pyramid, sample
from arsses.vision.regression import normal_matrix, regress
from arsses.vision.small import factorise, substitute

SIDE = 12
STORED = SIDE + 2  # a border, for gradients
SCALES = 3  # each patch is cut from this many pyramid levels
# The planes of a patch's basis: its look, the slant of its surface, and its place.
BRIGHTNESS, SHADE_X, SHADE_Y, CONTRAST, BLUR_X, BLUR_Y, BLUR_XY, SLANT_X, SLANT_Y, SHIFT_X, SHIFT_Y, PLANES = range(12)
MIDDLE = (SIDE - 1) / 2
GAMMA = 2.2
GOOD_MATCH = 0.8
EDGE = 10.0  # the ratio of variances past which a patch is an edge rather than a corner
_YS, _XS = (np.indices((SIDE, SIDE), np.float32).reshape(2, -1) - np.float32(MIDDLE)).copy()


@kernel
def cut_patches(pyramid: Pyramid, finest: int, pixels: Floats) -> Pixels:
    patches, grid = (
        np.empty((len(pixels), SCALES, STORED * STORED), np.uint8),
        np.empty((3, STORED * STORED), np.float32),
    )
    for n in range(len(pixels)):
        for scale in range(SCALES):
            image, shrink = pyramid[finest + scale], 0.5 ** (finest + scale)
            for k in range(STORED * STORED):
                grid[0, k] = min(max(pixels[n, 0] * shrink + k % STORED - 1 - MIDDLE, 0), image.shape[1] - 1.01)
                grid[1, k] = min(max(pixels[n, 1] * shrink + k // STORED - 1 - MIDDLE, 0), image.shape[0] - 1.01)
            sample(image, grid[0], grid[1], grid[2])
            for k in range(STORED * STORED):
                patches[n, scale, k] = grid[2, k] + 0.5
    return patches


@kernel
def _fill_basis(patch: Pixels, along_x: float, along_y: float, basis: Singles) -> None:
    half, quarter, middle = np.float32(0.5), np.float32(0.25), np.float32(patch[STORED * (STORED + 1) // 2])
    around = np.empty((6, SIDE * SIDE), np.float32)
    for j in range(SIDE):
        for i in range(SIDE):
            n, at = np.uint64(j * SIDE + i), j * STORED + i
            around[0, n], around[1, n], around[2, n] = (
                patch[at + STORED],
                patch[at + STORED + 1],
                patch[at + STORED + 2],
            )
            around[3, n], around[4, n] = patch[at + 1], patch[at + 2 * STORED + 1]
            around[5, n] = (
                int(patch[at]) - int(patch[at + 2]) - int(patch[at + 2 * STORED]) + int(patch[at + 2 * STORED + 2])
            )
    for k in range(SIDE * SIDE):
        left, value, right, up, down = around[0, k], around[1, k], around[2, k], around[3, k], around[4, k]
        dx, dy = (right - left) * half, (down - up) * half
        glow = np.float32(GAMMA - 1) / (
            value + np.float32(10)
        )  # blur mixes light, not grey levels: bright things spread
        slide = dx * np.float32(along_x) + dy * np.float32(along_y)
        basis[CONTRAST, k], basis[SHIFT_X, k], basis[SHIFT_Y, k] = value - middle, dx, dy
        basis[BLUR_X, k] = left + right - value - value + glow * dx * dx
        basis[BLUR_Y, k] = up + down - value - value + glow * dy * dy
        basis[BLUR_XY, k] = around[5, k] * quarter + glow * dx * dy
        basis[SLANT_X, k], basis[SLANT_Y, k] = slide * _XS[k], slide * _YS[k]


@kernel
def _doubt_along_edges(covariance: Floats) -> None:
    """What seems to fix a patch along a plain edge is only the edge's own noise."""
    mean, half = (covariance[0] + covariance[2]) / 2, (covariance[0] - covariance[2]) / 2
    spread = math.hypot(half, covariance[1])
    longest, shortest = mean + spread, max(mean - spread, 1e-9)
    if longest > EDGE * shortest:
        extra = longest * (min(longest / shortest / EDGE, 10) ** 2 - 1) / (2 * spread)
        covariance[0], covariance[2] = covariance[0] + extra * (spread + half), covariance[2] + extra * (spread - half)
        covariance[1] *= 1 + extra


@kernel
def _align(pyramid: Pyramid, patch: Pixels, span: float, warp: Floats, basis: Singles, covariance: Floats) -> float:
    """Refine a `warp` (see `match_patches`) with one scale's patch, whose pixel is `span` wide. Returns the match."""
    area = warp[0, 0] * warp[1, 1] - warp[0, 1] * warp[1, 0]
    zoom = math.sqrt(abs(area))
    level = min(max(int(math.log2(span * zoom + 1e-9) + 0.5), 0), LEVELS - 1)
    image, shrink = pyramid[level], 0.5**level
    along_x = (warp[1, 1] * warp[0, 3] - warp[0, 1] * warp[1, 3]) / area
    along_y = (warp[0, 0] * warp[1, 3] - warp[1, 0] * warp[0, 3]) / area
    _fill_basis(patch, along_x, along_y, basis)
    grid, factor = np.empty((3, SIDE * SIDE), np.float32), normal_matrix(basis, basis[BRIGHTNESS])
    for plane in range(BLUR_X, PLANES):  # what is expected counts for something, most where the patch is plain
        factor[plane, plane] += 100.0 if plane < SLANT_X else 200.0 if plane < SHIFT_X else 1.0
    factorise(factor)
    for _ in range(5):
        for row in range(2):
            at, by_x, by_y = (
                np.float32(warp[row, 2] * shrink),
                np.float32(warp[row, 0] * span * shrink),
                np.float32(warp[row, 1] * span * shrink),
            )
            for n in range(SIDE * SIDE):
                grid[row, n] = at + by_x * _XS[n] + by_y * _YS[n]
        if sample(image, grid[0], grid[1], grid[2]):
            return 0.0
        amounts, left = regress(basis, factor, basis[BRIGHTNESS], grid[2])
        gain = max(amounts[CONTRAST], 0.5)
        dx, dy = amounts[SHIFT_X] / gain, amounts[SHIFT_Y] / gain
        for row in range(2):
            warp[row, 2] -= (warp[row, 0] * dx + warp[row, 1] * dy) * span
            warp[row, 0] -= warp[row, 3] * amounts[SLANT_X] / gain * 0.8
            warp[row, 1] -= warp[row, 3] * amounts[SLANT_Y] / gain * 0.8
        if dx * dx + dy * dy < 0.08**2:
            break
    if dx * dx + dy * dy > 0.4**2 or not 0.25 < amounts[CONTRAST] < 4:
        return 0.0
    noise = 0.5
    for n in range(len(left)):
        noise += left[n] ** 2 / len(left)
    for axis in range(2):
        amounts[:] = 0
        amounts[SHIFT_X + axis] = 14 * noise * (span * zoom / gain) ** 2  # neighbouring pixels err together
        substitute(factor, amounts)
        covariance[2 * axis] = amounts[SHIFT_X + axis] + (0.04 * span * zoom) ** 2
    covariance[1] = amounts[SHIFT_X]
    _doubt_along_edges(covariance)
    texture = (gain * factor[CONTRAST, CONTRAST]) ** 2 / len(left)  # its variance, less any even shading
    return math.sqrt(texture / (texture + noise))


@kernel
def match_patches(
    pyramid: Pyramid, spans: Floats, patches: Pixels, warps: Floats, scales: NDArray[np.int64]
) -> tuple[Floats, Floats, NDArray[np.int64]]:
    """Each feature's pixel (NaN if not found), its covariance, and the scale that gave it.

    A warp's four columns are how the patch's x and y lie in the picture, its place, and the parallax: how they
    would change if its surface were slanted by 45 degrees. `spans` is the width of each finest patch's pixel, and
    `scales` the coarsest and the finest scale to try. The one that pins a feature best is the one that counts: a
    coarse one, where the picture is blurred or faint.
    """
    pixels, covariances = np.full((len(patches), 2), np.nan), np.ones((len(patches), 3))
    chosen, covariance = np.zeros(len(patches), np.int64), np.empty(3)
    basis = np.ones((PLANES, SIDE * SIDE), np.float32)
    for k in range(SIDE * SIDE):
        basis[SHADE_X, k], basis[SHADE_Y, k] = _XS[k], _YS[k]
    for n in range(len(patches)):
        good, best = warps[n].copy(), np.inf
        for scale in range(scales[n, 0], scales[n, 1] - 1, -1):
            warp = good.copy()
            if _align(pyramid, patches[n, scale], spans[n] * 2**scale, warp, basis, covariance) > GOOD_MATCH:
                good = warp
                spread = (covariance[0] * covariance[2] - covariance[1] ** 2) * 2**scale
                if spread < best:
                    best, chosen[n], pixels[n, 0], pixels[n, 1] = spread, scale, warp[0, 2], warp[1, 2]
                    for k in range(3):
                        covariances[n, k] = covariance[k]
    return pixels, covariances, chosen
