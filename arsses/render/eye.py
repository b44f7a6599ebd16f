"""A point of view, and its lens as lens.glsl takes it."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose

_MARGIN = 1.15  # how far past the picture's corners the true lens is followed
_WIDEST_FISHEYE = 2.4  # radians off the axis


class Eye(NamedTuple):
    """One picture of the scene. A headset has two."""

    camera: Camera
    eye_from_world: Pose


@lru_cache(maxsize=16)
def packed_lens(camera: Camera) -> bytes:
    """The `lens` uniform. Row 0 of the target is the picture's top, so nothing is flipped on the way in or out."""
    angle = widest_angle(camera)
    # Moving the centre of projection back lets a fisheye see past 90 degrees and still be clipped by a plane.
    shift = max(0.0, -math.cos(angle + 0.2)) if camera.fisheye else 0.0
    across, down = 2 / camera.width, 2 / camera.height
    rows = [
        (camera.fx * across, camera.fy * down, (camera.cx + 0.5) * across - 1, (camera.cy + 0.5) * down - 1),
        camera.radial,
        (*camera.tangential, camera.fisheye, 1 / camera.fy),
        (math.sin(angle), math.cos(angle), shift, 0.0),
    ]
    return np.array(rows, np.float32).tobytes()


@lru_cache(maxsize=16)
def widest_angle(camera: Camera) -> float:
    """The angle off the axis of a ray just past the picture's corners, or the lens's reach if that is less."""
    corner = math.hypot(
        max(camera.cx, camera.width - camera.cx) / camera.fx, max(camera.cy, camera.height - camera.cy) / camera.fy
    )
    radii = np.linspace(0.0, math.sqrt(camera.reach), 64)
    bent = radii * np.polyval((*camera.radial[::-1], 1.0), radii**2)
    radius = max(float(np.interp(corner * _MARGIN, bent, radii)), 1e-3)
    return min(radius, _WIDEST_FISHEYE) if camera.fisheye else math.atan(radius)
