"""Fit a flattened picture as a weighted sum of basis pictures: the inner step of every alignment."""

import math

import numpy as np

from arsses.geometry.pose import Floats, Singles
from arsses.jit import kernel, summing_kernel
from arsses.vision.small import substitute


@summing_kernel
def _weighted_sum(rows: Singles, a: int, others: Singles, weights: Singles) -> float:
    total = np.float32(0)
    for n in range(len(weights)):
        total += rows[a, n] * others[n] * weights[n]
    return float(total)


@kernel
def normal_matrix(basis: Singles, weights: Singles) -> Floats:
    """Its lower triangle only."""
    matrix = np.zeros((len(basis), len(basis)))
    for a in range(len(basis)):
        plane = basis[a]
        for b in range(a + 1):
            matrix[a, b] = _weighted_sum(basis, b, plane, weights)
        matrix[a, a] = matrix[a, a] * 1.00001 + 1e-6  # above single precision's rounding
    return matrix


@kernel
def regress(basis: Singles, factor: Floats, weights: Singles, seen: Singles) -> tuple[Floats, Singles]:
    """How much of each basis picture is in `seen`, and what is left over. `factor` is the normal matrix's."""
    amounts = np.empty(len(basis))
    for a in range(len(basis)):
        amounts[a] = _weighted_sum(basis, a, seen, weights)
    substitute(factor, amounts)
    left = seen.copy()
    for a in range(len(basis)):
        amount = np.float32(amounts[a])
        for n in range(len(seen)):
            left[n] -= amount * basis[a, n]
    return amounts, left


@summing_kernel
def correlation(first: Singles, second: Singles, weights: Singles) -> float:
    count = a = b = aa = ab = bb = 1e-9
    for n in range(len(weights)):
        weight, x, y = float(weights[n]), float(first[n]), float(second[n])
        count, a, b = count + weight, a + weight * x, b + weight * y
        aa, ab, bb = aa + weight * x * x, ab + weight * x * y, bb + weight * y * y
    return (ab - a * b / count) / math.sqrt(max((aa - a * a / count) * (bb - b * b / count), 1e-6))
