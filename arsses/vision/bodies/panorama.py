"""A fixed camera's picture, levelled: columns are bearings and rows are slopes.

Whatever the lens and however the camera leans, someone standing is then upright, and only their size varies.
"""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats, Pose, Singles
from arsses.room.room import Object
from arsses.signals.frames import Pixels
from arsses.vision.bodies.backdrop import UNSEEN

FARTHEST_M = 18.0  # where a person is some twenty pixels tall
_PIXELS = 70_000
_STEEPEST = 1.5  # slope
_OWN_PERCH_M = 0.5  # what the camera stands on or in hides nothing


class Panorama:
    """`camera` is that of the small pictures that it will be given."""

    def __init__(self, camera: Camera, world_from_camera: Pose) -> None:
        self.eye, turn = world_from_camera.position, world_from_camera.matrix()[:3, :3]
        grid = np.meshgrid(np.linspace(0, camera.width - 1, 17), np.linspace(0, camera.height - 1, 17))
        rays, ahead = camera.rays(np.stack(grid, -1)).reshape(-1, 3) @ turn.T, math.atan2(turn[1, 2], turn[0, 2])
        aside = np.angle((rays[:, 0] + 1j * rays[:, 1]) * np.exp(-1j * ahead))
        slopes = (rays[:, 2] / np.hypot(rays[:, 0], rays[:, 1])).clip(-_STEEPEST, _STEEPEST)
        left, top = float(np.nanmax(aside)), float(np.nanmax(slopes))
        across, down = left - float(np.nanmin(aside)), max(top - float(np.nanmin(slopes)), 0.1)
        scale = min(math.sqrt(_PIXELS / (across * down)), 1.2 * camera.fx)
        self.bearings = ahead + left - np.arange(int(across * scale)) / scale
        self.slopes = top - np.arange(int(down * scale)) / scale
        self.layout = np.array([*self.eye, ahead, left, top, scale])  # as the kernels take it
        level = np.cos(self.bearings), np.sin(self.bearings), self.slopes[:, None]
        sources = camera.project(np.stack(np.broadcast_arrays(*level), -1) @ turn)
        self._sources = np.nan_to_num(sources, nan=-9.0).astype(np.float32)

    def colours(self, rgb: Pixels) -> Pixels:
        return np.asarray(cv2.remap(rgb, self._sources, None, cv2.INTER_LINEAR), np.uint8)

    def kinds(self, kinds: Pixels) -> Pixels:
        return np.asarray(cv2.remap(kinds, self._sources, None, cv2.INTER_NEAREST, borderValue=UNSEEN), np.uint8)

    def reaches(self, objects: Iterable[Object]) -> Singles:
        """How far along the floor each pixel sees before an Object is in the way."""
        reach = np.full((len(self.slopes), len(self.bearings)), np.inf, np.float32)
        for thing in objects:
            corners = np.subtract(thing.perimeter, self.eye[:2]) @ (1, 1j)
            starts = corners[:, None] * np.exp(-1j * self.bearings)  # each column looks along the real axis
            for start, end in zip(starts, np.roll(starts, 1, axis=0), strict=True):
                metres = start.real - start.imag * (end - start).real / ((end - start).imag + 1e-12)
                met = (start.imag * end.imag <= 0) & (metres > _OWN_PERCH_M)
                low = self.eye[2] + self.slopes[:, None] * metres <= (thing.height or math.inf)
                np.minimum(reach, metres, out=reach, where=met & low)
        return reach

    def places(self) -> Floats:
        """Places (n, 2) all over the floor in view, about a quarter of a body apart as the camera sees them."""
        rings = []
        for metres in np.geomspace(1.0, FARTHEST_M, 64):
            bearings = self.bearings[:: max(int(0.12 / metres * self.layout[6]), 1)]
            rings.append(self.eye[:2] + metres * np.column_stack([np.cos(bearings), np.sin(bearings)]))
        return np.concatenate(rings)
