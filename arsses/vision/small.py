"""Kernels for the small matrices that tracking handles by the thousand."""

import math

import numpy as np

from arsses.geometry.pose import Floats, Vec3
from arsses.jit import kernel


@kernel
def factorise(matrix: Floats) -> None:
    """Turn the lower triangle of a positive definite matrix into its Cholesky factor, in place."""
    for i in range(len(matrix)):
        for j in range(i + 1):
            total = matrix[i, j]
            for k in range(j):
                total -= matrix[i, k] * matrix[j, k]
            matrix[i, j] = math.sqrt(max(total, 1e-12)) if i == j else total / matrix[j, j]


@kernel
def substitute(factor: Floats, vector: Floats) -> None:
    """Solve the factorised system for `vector`, in place."""
    size = len(factor)
    for i in range(size):
        total = vector[i]
        for k in range(i):
            total -= factor[i, k] * vector[k]
        vector[i] = total / factor[i, i]
    for i in range(size - 1, -1, -1):
        total = vector[i]
        for k in range(i + 1, size):
            total -= factor[k, i] * vector[k]
        vector[i] = total / factor[i, i]


@kernel
def product(left: Floats, right: Floats) -> Floats:
    result = np.zeros((left.shape[0], right.shape[1]))
    for i in range(left.shape[0]):
        for k in range(left.shape[1]):
            for j in range(right.shape[1]):
                result[i, j] += left[i, k] * right[k, j]
    return result


@kernel
def cross(a: Vec3, b: Vec3) -> Vec3:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def add(a: Vec3, b: Vec3, times: float) -> Vec3:
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


@kernel
def triple(values: Floats, start: int) -> Vec3:
    return values[start], values[start + 1], values[start + 2]


@kernel
def place_of(pose: Floats) -> Vec3:
    return pose[0, 3], pose[1, 3], pose[2, 3]


@kernel
def turned(pose: Floats, v: Vec3) -> Vec3:
    return (
        pose[0, 0] * v[0] + pose[0, 1] * v[1] + pose[0, 2] * v[2],
        pose[1, 0] * v[0] + pose[1, 1] * v[1] + pose[1, 2] * v[2],
        pose[2, 0] * v[0] + pose[2, 1] * v[1] + pose[2, 2] * v[2],
    )


@kernel
def unturned(pose: Floats, v: Vec3) -> Vec3:
    return (
        pose[0, 0] * v[0] + pose[1, 0] * v[1] + pose[2, 0] * v[2],
        pose[0, 1] * v[0] + pose[1, 1] * v[1] + pose[2, 1] * v[2],
        pose[0, 2] * v[0] + pose[1, 2] * v[1] + pose[2, 2] * v[2],
    )


@kernel
def nudged(pose: Floats, step: Floats) -> Floats:
    """A 4x4 pose turned by step[:3] about its own axes, and moved by step[3:6] along the world's."""
    turn = triple(step, 0)
    angle = math.sqrt(dot(turn, turn)) + 1e-30
    sine, versine = math.sin(angle) / angle, 2 * (math.sin(angle / 2) / angle) ** 2
    result = pose.copy()
    for row in range(3):
        axis = (pose[row, 0], pose[row, 1], pose[row, 2])
        once = cross(axis, turn)
        result[row, 0], result[row, 1], result[row, 2] = add(add(axis, once, sine), cross(once, turn), versine)
        result[row, 3] += step[3 + row]
    # Corrections are chained through transposes, which would triple any rounding in the axes each time.
    first, second = triple(result[0], 0), triple(result[1], 0)
    third = cross(first, second)
    for row, axis in enumerate((first, cross(third, first), third)):
        result[row, 0], result[row, 1], result[row, 2] = add((0.0, 0.0, 0.0), axis, 1 / math.sqrt(dot(axis, axis)))
    return result


@kernel
def difference(start: Floats, end: Floats) -> Floats:
    """The step that `nudged` needs to take one pose to another."""
    relative = np.zeros((3, 3))
    for i in range(3):
        relative[0, i], relative[1, i], relative[2, i] = unturned(start, (end[0, i], end[1, i], end[2, i]))
    axis = (relative[2, 1] - relative[1, 2], relative[0, 2] - relative[2, 0], relative[1, 0] - relative[0, 1])
    length = math.sqrt(dot(axis, axis)) + 1e-30
    scale = math.atan2(length, relative[0, 0] + relative[1, 1] + relative[2, 2] - 1) / length
    step = np.empty(6)
    for i in range(3):
        step[i], step[3 + i] = axis[i] * scale, end[i, 3] - start[i, 3]
    return step


@kernel
def whitener(xx: float, xy: float, yy: float) -> Vec3:
    """(a, b, c) that turn an error (x, y) with this covariance into (a x, b x + c y) with unit covariance."""
    a = 1 / math.sqrt(xx)
    c = 1 / math.sqrt(max(yy - xy * xy / xx, 1e-12))
    return a, -c * xy / xx, c


def inverse(pose: Floats) -> Floats:
    result = np.eye(4)
    result[:3, :3] = pose[:3, :3].T
    result[:3, 3] = -pose[:3, 3] @ pose[:3, :3]
    return result


def transformed(pose: Floats, points: Floats) -> Floats:
    return points @ pose[:3, :3].T + pose[:3, 3]


def skew(vector: Floats) -> Floats:
    x, y, z = vector
    return np.array([[0.0, -z, y], [z, 0.0, -x], [-y, x, 0.0]])


def length(vector: Floats) -> float:
    return math.sqrt(vector @ vector)
