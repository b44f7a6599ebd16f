"""Square crops as a narrow pinhole camera would see them, so that what is off to one side is not stretched."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import ORIGIN, Floats, Pose, Vec3
from arsses.signals.frames import Pixels

SIDE_PX = 256
_GRID = 16  # the lens is smooth, so it is worked out on a grid this coarse


@dataclass(frozen=True)
class Crop:
    towards: Vec3  # its centre, in the camera's frame
    spread: float  # the tangent of half its angle

    def rays(self, places: Floats) -> Floats:
        """Camera-frame rays, one unit deep along the crop's axis, through places (..., 2) from 0 to 1 across it."""
        flat = np.concatenate([(2 * places - 1) * self.spread, np.ones_like(places[..., :1])], axis=-1)
        return flat @ Pose.looking(ORIGIN, self.towards, (0.0, -1.0, 0.0)).matrix()[:3, :3].T

    def cut(self, rgb: Pixels, camera: Camera) -> Pixels:
        steps = (np.arange(-1, _GRID + 1) + 0.5) / _GRID  # with a margin, which resizing would otherwise clamp
        pixels = np.nan_to_num(camera.project(self.rays(np.stack(np.meshgrid(steps, steps), -1))), nan=-1e4)
        margin = SIDE_PX // _GRID
        dense = cv2.resize(pixels.astype(np.float32), (SIDE_PX + 2 * margin,) * 2)[margin:-margin, margin:-margin]
        return np.asarray(cv2.remap(rgb, dense[..., 0], dense[..., 1], cv2.INTER_LINEAR), np.uint8)
