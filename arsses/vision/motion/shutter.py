"""The rolling shutter: each row sees the world at its own moment.

`optics` is a `Camera.lens` followed by the picture's size and the readout time across and down it (a portrait
video is read across). `motion` is the camera's spin, velocity and angular acceleration, all in its own axes.
A point is homogeneous, (x, y, z, nearness), so that very distant ones need no special case.
"""

import math
from dataclasses import replace

import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.lens import CX, CY, FX, FY, K1, K2, project, unproject
from arsses.geometry.pose import Floats, Vec3
from arsses.jit import kernel
from arsses.vision.small import add, cross, dot, place_of, triple, unturned

WIDTH, HEIGHT, READOUT_X, READOUT_Y = range(12, 16)
TYPICAL_READOUT = 0.02


def optics_of(camera: Camera) -> Floats:
    typical = TYPICAL_READOUT if camera.width >= camera.height else 0.0
    readout = typical if camera.readout is None else camera.readout
    return np.array([*camera.lens, camera.width, camera.height, 0.0, readout])


def camera_with(camera: Camera, optics: Floats) -> Camera:
    fx, fy, cx, cy, k1, k2, readout = optics[[FX, FY, CX, CY, K1, K2, READOUT_Y]].tolist()
    return replace(camera, fx=fx, fy=fy, cx=cx, cy=cy, radial=(k1, k2, *camera.radial[2:]), readout=readout)


@kernel
def delay_of(optics: Floats, u: float, v: float) -> float:
    """How long after the picture's middle a pixel was exposed."""
    return float(optics[READOUT_X] * (u / optics[WIDTH] - 0.5) + optics[READOUT_Y] * (v / optics[HEIGHT] - 0.5))


@kernel
def later(motion: Floats, delay: float, point: Vec3, nearness: float) -> Vec3:
    """A point in the camera's frame `delay` later."""
    turn = add(add((0.0, 0.0, 0.0), triple(motion, 0), -delay), triple(motion, 6), -delay * delay / 2)
    point = add(point, triple(motion, 3), -delay * nearness)
    once = cross(turn, point)
    return add(add(point, once, 1.0), cross(turn, once), 0.5)


@kernel
def flow_of(motion: Floats, point: Vec3, nearness: float) -> Vec3:
    """How fast a point moves in the camera's frame."""
    return add(cross(point, triple(motion, 0)), triple(motion, 3), -nearness)


@kernel
def in_camera(world_from_camera: Floats, point: Floats) -> Vec3:
    return unturned(world_from_camera, add(triple(point, 0), place_of(world_from_camera), -point[3]))


@kernel
def unrolled(optics: Floats, trace: Floats) -> tuple[float, float]:
    """Where a point was at the middle of the picture's time. A trace is its pixel, its speed and its acceleration."""
    delay = delay_of(optics, trace[0, 0], trace[0, 1])
    half = delay * delay / 2
    return trace[0, 0] - trace[1, 0] * delay + trace[2, 0] * half, trace[0, 1] - trace[1, 1] * delay + trace[
        2, 1
    ] * half


@kernel
def project_with_slopes(optics: Floats, point: Vec3) -> tuple[float, float, Vec3, Vec3]:
    """u, v and their gradients."""
    x, y, z = point
    u, v = project(optics, x, y, z)
    step = 1e-6 * (abs(x) + abs(y) + abs(z))
    ux, vx = project(optics, x + step, y, z)
    uy, vy = project(optics, x, y + step, z)
    uz, vz = project(optics, x, y, z + step)
    along_u = ((ux - u) / step, (uy - u) / step, (uz - u) / step)
    return u, v, along_u, ((vx - v) / step, (vy - v) / step, (vz - v) / step)


@kernel
def speeds_of(optics: Floats, motion: Floats, pixels: Floats, nearness: Floats) -> Floats:
    """How fast the camera's motion should carry some pixels."""
    speeds = np.zeros_like(pixels)
    for n in range(len(pixels)):
        ray = unproject(optics, pixels[n, 0], pixels[n, 1])
        u, _, du, dv = project_with_slopes(optics, ray)
        moving = flow_of(motion, ray, nearness[n])
        if math.isfinite(u + du[0] + du[1]):
            speeds[n, 0], speeds[n, 1] = dot(du, moving), dot(dv, moving)
    return speeds


@kernel
def exposed_at(optics: Floats, motion: Floats, point: Vec3, nearness: float) -> tuple[float, float]:
    """The pixel on which a point in the camera's frame falls; NaN if it is far out of the picture."""
    u, v = project(optics, point[0], point[1], point[2])
    if not (abs(u / optics[WIDTH] - 0.5) < 1 and abs(v / optics[HEIGHT] - 0.5) < 1):
        return math.nan, math.nan
    for _ in range(2):
        x, y, z = later(motion, delay_of(optics, u, v), point, nearness)
        u, v = project(optics, x, y, z)
    return u, v


@kernel
def expose(optics: Floats, world_from_camera: Floats, motion: Floats, points: Floats) -> Floats:
    pixels = np.empty((len(points), 2))
    for i in range(len(points)):
        pixels[i, 0], pixels[i, 1] = exposed_at(optics, motion, in_camera(world_from_camera, points[i]), points[i, 3])
    return pixels
