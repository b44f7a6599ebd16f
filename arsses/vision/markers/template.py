"""What a code should look like: its modules under a Gaussian blur, and how that picture can vary.

The symbol spans -1 to 1 in both directions, x to its right and y down it.
"""

import math

import numpy as np

from arsses.geometry.pose import Floats, Singles
from arsses.jit import kernel

MARGIN_MODULES = 1.5  # of the quiet zone, which fixes the outer edge
# The planes of a basis: eight ways a homography can change, then the ways the look can.
INK, PAPER, GAMMA, BLUR_X, BLUR_Y, BLUR_XY, LIGHT_X, LIGHT_Y, PLANES = range(8, 17)


@kernel
def sample_places(modules: int, count: int) -> Floats:
    reach = 1 + 2 * MARGIN_MODULES / modules
    places = np.empty(count)
    for i in range(count):
        places[i] = reach * ((2 * i + 1) / count - 1)
    return places


@kernel
def coverage(modules: int, places: Floats, variance: float) -> Singles:
    """How much each module shows at each place, with the first and second derivatives: 3 x modules x places."""
    sigma = math.sqrt(variance)
    cover = np.zeros((3, modules, len(places)), np.float32)
    for edge in range(modules + 1):
        for i in range(len(places)):
            z = (places[i] - (2 * edge / modules - 1)) / sigma
            step, slope, curve = (1.0 if z > 0 else 0.0), 0.0, 0.0
            if abs(z) < 3.6:
                step = 0.5 + 0.5 * math.erf(z * 0.7071067811865476)
                slope = 0.3989422804014327 * math.exp(-z * z / 2) / sigma
                curve = -z * slope / sigma
            for order, value in enumerate((step, slope, curve)):
                if edge < modules:
                    cover[order, edge, i] += value
                if edge > 0:
                    cover[order, edge - 1, i] -= value
    return cover


@kernel
def _smear(plane: Singles, across: float, down: float) -> None:
    """Average a plane along a line of so many samples, with nothing beyond its edges."""
    height, width = plane.shape
    sharp, taps = plane.copy(), int(max(abs(across), abs(down))) + 2
    plane[:] = 0
    for tap in range(taps):
        x, y = ((tap + 0.5) / taps - 0.5) * across, ((tap + 0.5) / taps - 0.5) * down
        for dy in range(math.floor(y), math.floor(y) + 2):
            for dx in range(math.floor(x), math.floor(x) + 2):
                share = np.float32((1 - abs(x - dx)) * (1 - abs(y - dy)) / taps)
                first, count = max(-dx, 0), max(width - abs(dx), 0)
                for j in range(max(-dy, 0), min(height - dy, height)):
                    out, source = plane[j, first:], sharp[j + dy, first + dx :]
                    for i in range(count):
                        out[i] += share * source[i]


@kernel
def build_basis(ink: Singles, xs: Floats, ys: Floats, variance_x: float, variance_y: float, streak: Floats) -> Singles:
    """PLANES pictures, each flattened, whose weighted sum can match the code as filmed while it moved by `streak`."""
    modules, width = len(ink), len(xs)
    across, down = coverage(modules, xs, variance_x), coverage(modules, ys, variance_y)
    rows = np.zeros((3, modules, width), np.float32)
    for row in range(modules):
        for column in range(modules):
            amount = ink[row, column]
            if amount:
                for order in range(3):
                    for i in range(width):
                        rows[order, row, i] += amount * across[order, column, i]
    basis = np.zeros((PLANES, len(ys), width), np.float32)
    for j in range(len(ys)):
        for row in range(modules):
            if down[0, row, j] > 0:
                for plane, x_order, y_order in (
                    (INK, 0, 0), (0, 1, 0), (1, 0, 1), (BLUR_X, 2, 0), (BLUR_Y, 0, 2), (BLUR_XY, 1, 1),
                ):  # fmt: skip
                    share = down[y_order, row, j]
                    for i in range(width):
                        basis[plane, j, i] += share * rows[x_order, row, i]
    if streak[0] or streak[1]:
        for plane in (INK, 0, 1, BLUR_X, BLUR_Y, BLUR_XY):
            _smear(basis[plane], streak[0] / (xs[1] - xs[0]), streak[1] / (ys[1] - ys[0]))
    for j in range(len(ys)):
        y = ys[j]
        for i in range(width):
            x, dark, dx, dy = xs[i], basis[INK, j, i], basis[0, j, i], basis[1, j, i]
            basis[2, j, i], basis[3, j, i], basis[4, j, i], basis[5, j, i] = dx * x, dx * y, dy * x, dy * y
            basis[6, j, i], basis[7, j, i] = -(dx * x + dy * y) * x, -(dx * x + dy * y) * y
            basis[PAPER, j, i], basis[GAMMA, j, i] = 1, dark * (1 - dark)
            basis[LIGHT_X, j, i], basis[LIGHT_Y, j, i] = (1 - dark) * x, (1 - dark) * y
    return basis.reshape(PLANES, -1)


@kernel
def in_data_area(modules: int, x: float, y: float) -> bool:
    """Whether a place is clear of the finder patterns and the outer edge, which all codes share."""
    finder, edge = 1 - 16 / modules, 1 - 1 / modules
    by_a_finder = (x < -finder and abs(y) > finder) or (x > finder and y < -finder)
    return abs(x) < edge and abs(y) < edge and not by_a_finder
