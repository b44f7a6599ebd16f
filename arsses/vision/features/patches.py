"""Find a feature again by aligning the patch cut when it was first seen, so that it never drifts."""

import math

import numpy as np

from arsses.geometry.pose import Floats
from arsses.jit import kernel
from arsses.signals.frames import Pixels
from arsses.vision.pyramid import LEVELS, Pyramid, sample
from arsses.vision.regression import Singles, correlation, normal_matrix, regress
from arsses.vision.small import factorise, substitute

SIDE = 12
STORED = SIDE + 2  # a border, for gradients
SCALES = 3  # each patch is cut from this many pyramid levels
PLANES = 8  # brightness, contrast, four of stretch and shear, two of place
MIDDLE = (SIDE - 1) / 2
GOOD_MATCH = 0.75


@kernel
def cut_patches(pyramid: Pyramid, finest: int, pixels: Floats) -> Pixels:
    patches = np.empty((len(pixels), SCALES, STORED, STORED), np.uint8)
    for n in range(len(pixels)):
        for scale in range(SCALES):
            image, shrink = pyramid[finest + scale], 0.5 ** (finest + scale)
            for j in range(STORED):
                y = min(max(pixels[n, 1] * shrink + j - 1 - MIDDLE, 0), image.shape[0] - 1.001)
                for i in range(STORED):
                    x = min(max(pixels[n, 0] * shrink + i - 1 - MIDDLE, 0), image.shape[1] - 1.001)
                    patches[n, scale, j, i] = sample(image, x, y) + 0.5
    return patches


@kernel
def _fill_basis(patch: Pixels, basis: Singles) -> None:
    middle = float(patch[STORED // 2, STORED // 2])
    for j in range(SIDE):
        for i in range(SIDE):
            dx = (float(patch[j + 1, i + 2]) - float(patch[j + 1, i])) / 2
            dy = (float(patch[j + 2, i + 1]) - float(patch[j, i + 1])) / 2
            n, x, y = j * SIDE + i, i - MIDDLE, j - MIDDLE
            basis[0, n], basis[1, n] = 1, float(patch[j + 1, i + 1]) - middle
            basis[2, n], basis[3, n], basis[4, n], basis[5, n] = dx * x, dx * y, dy * x, dy * y
            basis[6, n], basis[7, n] = dx, dy


@kernel
def _align(
    pyramid: Pyramid, patch: Pixels, span: float, warp: Floats, basis: Singles, steps: int, out: Floats
) -> float:
    """Refine `warp` (2x3, from the patch's pixels times `span` to the picture's). Returns the correlation."""
    zoom = math.sqrt(abs(warp[0, 0] * warp[1, 1] - warp[0, 1] * warp[1, 0]))
    level = min(max(int(math.log2(span * zoom + 1e-9) + 0.5), 0), LEVELS - 1)
    image, shrink = pyramid[level], 0.5**level
    _fill_basis(patch, basis)
    seen, weights = np.empty(SIDE * SIDE, np.float32), np.ones(SIDE * SIDE, np.float32)
    factor = normal_matrix(basis, weights)
    for plane in range(2, PLANES):  # the geometry's guess counts for something, most where the patch is plain
        factor[plane, plane] += 3000.0 if plane < 6 else 4.0
    factorise(factor)
    for _ in range(steps):
        a, b, c, d = warp[0, 0] * span, warp[0, 1] * span, warp[1, 0] * span, warp[1, 1] * span
        for j in range(SIDE):
            for i in range(SIDE):
                x, y = i - MIDDLE, j - MIDDLE
                value = sample(image, (warp[0, 2] + a * x + b * y) * shrink, (warp[1, 2] + c * x + d * y) * shrink)
                if value < 0:
                    return 0.0
                seen[j * SIDE + i] = value
        amounts, left = regress(basis, factor, weights, seen)
        gain = max(amounts[1], 0.5)
        dx, dy = amounts[6] / gain, amounts[7] / gain
        for row in range(2):
            p, q = warp[row, 0], warp[row, 1]
            warp[row, 2] -= (p * dx + q * dy) * span
            warp[row, 0] -= (p * amounts[2] + q * amounts[4]) / gain * 0.8
            warp[row, 1] -= (p * amounts[3] + q * amounts[5]) / gain * 0.8
        if dx * dx + dy * dy < 0.05**2:
            break
    noise = 0.5
    for n in range(len(left)):
        noise += left[n] ** 2 / len(left)
    for axis in range(2):
        amounts[:] = 0
        amounts[6 + axis] = 6 * noise * (span * zoom / gain) ** 2  # neighbouring pixels err together
        substitute(factor, amounts)
        out[1 + axis] = amounts[7]
        if axis == 0:
            out[0] = amounts[6]
    out[0], out[2] = out[0] + (0.04 * span) ** 2, out[2] + (0.04 * span) ** 2
    if dx * dx + dy * dy > 0.4**2 or not 0.25 < gain < 4:
        return 0.0
    return correlation(basis[1], seen, weights)


@kernel
def match_patches(
    pyramid: Pyramid, spans: Floats, patches: Pixels, warps: Floats, doubts: Floats
) -> tuple[Floats, Floats]:
    """Each feature's pixel (NaN if not found) and covariance, from a guess that is `doubts` pixels off.

    `spans` is the size of each finest patch's pixel. The scale that pins a feature best is the one that counts:
    a coarse one, where the picture is blurred or faint.
    """
    pixels, covariances = np.full((len(patches), 2), np.nan), np.ones((len(patches), 3))
    basis, covariance = np.empty((PLANES, SIDE * SIDE), np.float32), np.empty(3)
    for n in range(len(patches)):
        good, best = warps[n].copy(), np.inf
        for scale in range(SCALES - 1 if doubts[n] > 2 * spans[n] else SCALES - 2, -1, -1):
            warp = good.copy()
            match = _align(pyramid, patches[n, scale], spans[n] * 2**scale, warp, basis, 5, covariance)
            if match > GOOD_MATCH:
                good = warp
                spread = (covariance[0] * covariance[2] - covariance[1] ** 2) * 2**scale
                if spread < best:
                    best, pixels[n, 0], pixels[n, 1] = spread, warp[0, 2], warp[1, 2]
                    covariances[n, 0], covariances[n, 1], covariances[n, 2] = (
                        covariance[0],
                        covariance[1],
                        covariance[2],
                    )
    return pixels, covariances
