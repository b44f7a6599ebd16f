"""Rigid transforms on plain tuples: hashable, serialisable, and quick one at a time.

A pose is named for both of its frames, so `world_from_camera @ camera_from_card` is `world_from_card`.
"""

from __future__ import annotations

import math

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Vec3 = tuple[float, float, float]
Quat = tuple[float, float, float, float]  # x, y, z, w
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Indices = NDArray[np.int64]

ORIGIN: Vec3 = (0.0, 0.0, 0.0)
UP: Vec3 = (0.0, 0.0, 1.0)
UNTURNED: Quat = (0.0, 0.0, 0.0, 1.0)


def turn_about(axis: Vec3, radians: float) -> Quat:
    scale = math.sin(radians / 2) / math.hypot(*axis)
    return (axis[0] * scale, axis[1] * scale, axis[2] * scale, math.cos(radians / 2))


def compose(first: Quat, second: Quat) -> Quat:
    ax, ay, az, aw = first
    bx, by, bz, bw = second
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def conjugate(rotation: Quat) -> Quat:
    return (-rotation[0], -rotation[1], -rotation[2], rotation[3])


def rotate(rotation: Quat, vector: Vec3) -> Vec3:
    (qx, qy, qz, qw), (x, y, z) = rotation, vector
    ax, ay, az = qw * x + qy * z - qz * y, qw * y - qx * z + qz * x, qw * z + qx * y - qy * x
    aw = qx * x + qy * y + qz * z
    return (
        aw * qx + ax * qw - ay * qz + az * qy,
        aw * qy + ax * qz + ay * qw - az * qx,
        aw * qz - ax * qy + ay * qx + az * qw,
    )


class Pose(Struct, frozen=True, array_like=True):
    position: Vec3 = ORIGIN
    rotation: Quat = UNTURNED

    def __matmul__(self, other: Pose) -> Pose:
        return Pose(self.apply(other.position), compose(self.rotation, other.rotation))

    def apply(self, point: Vec3) -> Vec3:
        x, y, z = rotate(self.rotation, point)
        return (x + self.position[0], y + self.position[1], z + self.position[2])

    def inverse(self) -> Pose:
        back = conjugate(self.rotation)
        x, y, z = rotate(back, self.position)
        return Pose((-x, -y, -z), back)

    def angle_to(self, other: Pose) -> float:
        """The turn between two poses, in radians."""
        x, y, z, w = compose(conjugate(self.rotation), other.rotation)
        return 2 * math.atan2(math.hypot(x, y, z), abs(w))

    def towards(self, other: Pose, share: float) -> Pose:
        """Move and turn a `share` of the way to `other`; a share above 1 carries on past it."""
        x, y, z, w = compose(conjugate(self.rotation), other.rotation)
        angle = math.copysign(self.angle_to(other), w)
        turn = turn_about((x, y, z), angle * share) if abs(angle) > 1e-12 else UNTURNED
        px, py, pz = (a + (b - a) * share for a, b in zip(self.position, other.position, strict=True))
        return Pose((px, py, pz), compose(self.rotation, turn))

    def matrix(self) -> Floats:
        x, y, z, w = self.rotation
        px, py, pz = self.position
        return np.array(
            [
                [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), px],
                [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), py],
                [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), pz],
                [0.0, 0.0, 0.0, 1.0],
            ]
        )

    @classmethod
    def from_matrix(cls, matrix: Floats) -> Pose:
        (xx, xy, xz, px), (yx, yy, yz, py), (zx, zy, zz, pz) = matrix[:3].tolist()
        # Each row is the quaternion times one of its own components; the largest is the best conditioned.
        rows = (
            (1 + xx - yy - zz, xy + yx, xz + zx, zy - yz),
            (xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx),
            (xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy),
            (zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz),
        )
        x, y, z, w = rows[max(range(4), key=lambda index: rows[index][index])]
        length = math.copysign(math.hypot(x, y, z, w), w)
        return cls((px, py, pz), (x / length, y / length, z / length, w / length))

    @classmethod
    def looking(cls, eye: Vec3, target: Vec3, up: Vec3 = UP) -> Pose:
        """`world_from_camera` of an upright camera at `eye` (x right, y down, z forward)."""
        forward = np.subtract(target, eye)
        right = np.cross(forward, up)
        axes = np.column_stack([right, np.cross(forward, right), forward])
        return cls.from_matrix(np.column_stack([axes / np.linalg.norm(axes, axis=0), eye]))
