"""Soft shadows and ambient occlusion, ray-cast once when a room is built."""

import math
from dataclasses import dataclass

import numpy as np

from arsses.geometry.pose import Floats
from arsses.jit import kernel

AMBIENT = np.array([0.5, 0.48, 0.46])
_OCCLUSION_REACH_M = 0.45
_GOLDEN_ANGLE = 2.399963


@dataclass(frozen=True)
class Lighting:
    lamps: Floats  # rows of x, y, z, radius, half-strength distance, red, green, blue; the first gives the glare
    boxes: Floats  # rows of lowest corner, highest corner
    balls: Floats  # rows of centre, radius

    def on(self, points: Floats, normal: Floats, rays: int) -> Floats:
        """The linear RGB light on points (n, 3) of one plane."""
        level = float(points[0] @ normal) + 1e-4
        tops = np.maximum(self.boxes[:, :3] * normal, self.boxes[:, 3:] * normal).sum(1)
        across = np.cross(normal, (0.36, 0.48, 0.8))
        across /= np.linalg.norm(across)
        axes = np.array([across, np.cross(normal, across), normal])
        return _gather(points + 1e-3 * normal, axes, self.lamps, self.boxes[tops > level], self.balls, AMBIENT, rays)


@kernel
def _within(point: Floats, far: Floats, margin: float, boxes: Floats, kept: Floats) -> int:
    """Copy to `kept` the boxes near the span from `point` to `far`, and count them."""
    count = 0
    for i in range(len(boxes)):
        near = True
        for k in range(3):
            near &= boxes[i, k] < max(point[k], far[k]) + margin and boxes[i, k + 3] > min(point[k], far[k]) - margin
        if near:
            for k in range(6):
                kept[count, k] = boxes[i, k]
            count += 1
    return count


@kernel
def _free_share(point: Floats, ray: Floats, boxes: Floats, count: int, balls: Floats) -> float:
    """How much of the ray's length is travelled before it hits something."""
    free = 1.0
    for i in range(count):
        enter, leave = 0.0, free
        for k in range(3):
            low, high = (boxes[i, k] - point[k]) / ray[k], (boxes[i, k + 3] - point[k]) / ray[k]
            enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
        if enter < leave:
            free = enter
    length2 = ray[0] ** 2 + ray[1] ** 2 + ray[2] ** 2
    for i in range(len(balls)):
        x, y, z = balls[i, 0] - point[0], balls[i, 1] - point[1], balls[i, 2] - point[2]
        along = (x * ray[0] + y * ray[1] + z * ray[2]) / length2
        if along > 0 and x * x + y * y + z * z - along * along * length2 < balls[i, 3] ** 2:
            free = min(free, along)
    return free


@kernel
def _gather(
    points: Floats, axes: Floats, lamps: Floats, boxes: Floats, balls: Floats, ambient: Floats, rays: int
) -> Floats:
    light, kept, ray = np.zeros((len(points), 3)), np.empty_like(boxes), np.empty(3)
    disc = np.empty((16, rays, 3))  # sixteen spins of a sunflower of samples, each lifted onto the hemisphere
    for spin in range(16):
        for j in range(rays):
            radius2, angle = (j + (spin * 0.618 + 0.5) % 1) / rays, j * _GOLDEN_ANGLE + spin * math.pi * 7 / 8
            disc[spin, j, 0] = math.sqrt(radius2) * math.cos(angle)
            disc[spin, j, 1] = math.sqrt(radius2) * math.sin(angle)
            disc[spin, j, 2] = math.sqrt(1 - radius2)
    for i in range(len(points)):
        point, spin = points[i], (i * 40503 >> 7) % 16
        count, openness = _within(point, point, _OCCLUSION_REACH_M, boxes, kept), 0.0
        for j in range(rays):
            for k in range(3):
                ray[k] = disc[spin, j, 0] * axes[0, k] + disc[spin, j, 1] * axes[1, k] + disc[spin, j, 2] * axes[2, k]
                ray[k] *= _OCCLUSION_REACH_M
            openness += (0.25 + 0.75 * _free_share(point, ray, kept, count, balls)) / rays
        for k in range(3):
            light[i, k] = ambient[k] * openness
        for lamp in lamps:
            x, y, z = lamp[0] - point[0], lamp[1] - point[1], lamp[2] - point[2]
            distance2 = x * x + y * y + z * z
            facing = (x * axes[2, 0] + y * axes[2, 1] + z * axes[2, 2]) / math.sqrt(distance2)
            if facing <= 0:
                continue
            count, lit = _within(point, lamp, lamp[3], boxes, kept), 0.0
            for j in range(rays):
                ray[0], ray[1] = x + lamp[3] * disc[spin, j, 0], y + lamp[3] * disc[spin, j, 1]
                ray[2] = z + lamp[3] * (disc[spin, j, 2] - 0.67)
                lit += (_free_share(point, ray, kept, count, balls) >= 1) / rays
            for k in range(3):
                light[i, k] += lamp[5 + k] * lit * facing / (1 + distance2 / lamp[4] ** 2)
    return light
