"""The lens equations, as kernels. `Camera.lens` packs their parameters."""

import math

import numpy as np

from arsses.geometry.pose import Floats
from arsses.jit import kernel

FX, FY, CX, CY, FISHEYE, K1, K2, K3, K4, P1, P2, REACH = range(12)


@kernel
def project(lens: Floats, x: float, y: float, z: float) -> tuple[float, float]:
    """The pixel of a point in the camera's frame; NaN where the lens cannot see."""
    if lens[FISHEYE]:
        off_axis = math.sqrt(x * x + y * y) + 1e-15
        angle = math.atan2(off_axis, z)
        x, y = x * angle / off_axis, y * angle / off_axis
    elif z > 0:
        x, y = x / z, y / z
    else:
        return math.nan, math.nan
    r2 = x * x + y * y
    if r2 > lens[REACH]:
        return math.nan, math.nan
    radial = 1 + r2 * (lens[K1] + r2 * (lens[K2] + r2 * (lens[K3] + r2 * lens[K4])))
    bent_x = x * radial + 2 * lens[P1] * x * y + lens[P2] * (r2 + 2 * x * x)
    bent_y = y * radial + 2 * lens[P2] * x * y + lens[P1] * (r2 + 2 * y * y)
    return lens[FX] * bent_x + lens[CX], lens[FY] * bent_y + lens[CY]


@kernel
def unproject(lens: Floats, u: float, v: float) -> tuple[float, float, float]:
    """The unit ray through a pixel."""
    bent_x, bent_y = (u - lens[CX]) / lens[FX], (v - lens[CY]) / lens[FY]
    x = y = radius = 0.0
    for _ in range(12):
        r2 = x * x + y * y
        x, y = (
            bent_x - 2 * lens[P1] * x * y - lens[P2] * (r2 + 2 * x * x),
            bent_y - 2 * lens[P2] * x * y - lens[P1] * (r2 + 2 * y * y),
        )
        wanted = math.sqrt(x * x + y * y) + 1e-15
        radial = 1 + r2 * (lens[K1] + r2 * (lens[K2] + r2 * (lens[K3] + r2 * lens[K4])))
        slope = 1 + r2 * (3 * lens[K1] + r2 * (5 * lens[K2] + r2 * (7 * lens[K3] + r2 * 9 * lens[K4])))
        step = (wanted - radius * radial) / max(slope, 0.05)
        radius = min(radius + step, math.sqrt(lens[REACH]))
        x, y = x * radius / wanted, y * radius / wanted
        if abs(step) < 1e-10:
            break
    if lens[FISHEYE]:
        scale = math.sin(radius) / radius
        return x * scale, y * scale, math.cos(radius)
    scale = 1 / math.sqrt(1 + radius * radius)
    return x * scale, y * scale, scale


@kernel
def project_all(lens: Floats, points: Floats) -> Floats:
    pixels = np.empty((len(points), 2))
    for i in range(len(points)):
        pixels[i, 0], pixels[i, 1] = project(lens, points[i, 0], points[i, 1], points[i, 2])
    return pixels


@kernel
def unproject_all(lens: Floats, pixels: Floats) -> Floats:
    rays = np.empty((len(pixels), 3))
    for i in range(len(pixels)):
        rays[i, 0], rays[i, 1], rays[i, 2] = unproject(lens, pixels[i, 0], pixels[i, 1])
    return rays
