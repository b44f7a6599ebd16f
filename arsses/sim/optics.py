"""Turns pinhole pictures into what a lens and a rolling shutter put on the sensor.

Rasterising is the dear part, so one picture is drawn with its depth and then warped: each pixel looks along its own
ray from where the camera is at its own row's time. Warps at several instants of the exposure give motion blur.
"""

import math
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats, Pose
from arsses.jit import kernel
from arsses.signals.frames import Pixels
from arsses.sim.raster import NEAR_M, Rasteriser
from arsses.sim.rig import Rig
from arsses.sim.scene import Scene
from arsses.sim.snapshots import Snapshots

_WIDEST_PANE = math.radians(52)  # from its axis; a wider lens is drawn in several panes
_SQUARES = np.arange(256, dtype=np.float32) ** 2


@dataclass(frozen=True)
class Quality:
    supersample: float
    fine: bool  # blend in linear light, between mip levels, and through the lens's blur
    warp_step_px: int  # the warp is exact on a grid of this pitch
    blur_step_px: float  # between the copies that make motion blur
    most_copies: int
    most_drawings: int  # in one exposure, to blur things that move by themselves


QUICK = Quality(1.0, False, 8, 5.0, 3, 1)
FAITHFUL = Quality(1.5, True, 4, 1.5, 16, 3)


class _Pane:
    """A part of the sensor narrow enough for one pinhole picture."""

    def __init__(self, rig: Rig, columns: tuple[int, int], rows: tuple[int, int], step: int) -> None:
        self.area = np.s_[rows[0] : rows[1], columns[0] : columns[1]]
        self._crop = np.s_[step : step + rows[1] - rows[0], step : step + columns[1] - columns[0]]
        self._step = step
        # Nodes lie where cv2.resize expects them, with one more all round.
        across, down = (
            np.arange(low - step, high + 2 * step - 1, step) + (step - 1) / 2 for low, high in (columns, rows)
        )
        self.rays = rig.camera.rays(np.stack(np.meshgrid(across, down), axis=-1))
        self.lags = rig.row_lag(down.astype(float))
        axis = rig.camera.rays([np.mean(columns), np.mean(rows)])
        self.camera_from_view = Pose.looking((0, 0, 0), tuple(axis), up=(0, -1, 0)).matrix()
        down_at, across_at = (np.linspace(0, count - 1, 7).astype(int) for count in self.rays.shape[:2])
        self.probe_rows, self.probes = down_at, self.rays[down_at][:, across_at]

    def probe(self, motion: Floats, depth_m: float) -> Floats:
        """Where a few rays meet the view's unit plane, were everything at one depth."""
        rows = motion[self.probe_rows]
        points = self.probes @ rows[:, :, :3].swapaxes(1, 2) + rows[:, None, :, 3] / depth_m
        return np.asarray(points[..., :2] / np.maximum(points[..., 2:], 0.2)).reshape(-1, 2)

    def warp(self, picture: Any, depths: Pixels, motion: Floats, window: Floats) -> Any:
        nodes = _sources(self.rays, motion, depths, window)
        sources = cv2.resize(nodes, None, fx=self._step, fy=self._step)[self._crop]
        return cv2.remap(picture, sources, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


@kernel
def _sources(rays: Floats, motion: Floats, depths: Pixels, window: Floats) -> NDArray[np.float32]:
    """The place in the pinhole picture that each ray sees, given each row's view-from-camera transform."""
    height, width = depths.shape[:2]
    across, down = width / (window[2] - window[0]), height / (window[3] - window[1])
    sources = np.empty((rays.shape[0], rays.shape[1], 2), np.float32)
    for row in range(rays.shape[0]):
        m = motion[row]
        for column in range(rays.shape[1]):
            a, b, c = rays[row, column, 0], rays[row, column, 1], rays[row, column, 2]
            z = max(m[2, 0] * a + m[2, 1] * b + m[2, 2] * c, 0.05)
            x, y = (m[0, 0] * a + m[0, 1] * b + m[0, 2] * c) / z, (m[1, 0] * a + m[1, 1] * b + m[1, 2] * c) / z
            u, v = (x - window[0]) * across, (y - window[1]) * down
            far_u, far_v = u, v
            for _ in range(2):
                root = depths[min(max(int(v), 0), height - 1), min(max(int(u), 0), width - 1), 3] / 255
                nearness = root * root / NEAR_M
                u = far_u + (m[0, 3] - x * m[2, 3]) * nearness * across
                v = far_v + (m[1, 3] - y * m[2, 3]) * nearness * down
            sources[row, column, 0], sources[row, column, 1] = u - 0.5, v - 0.5
    return sources


def _pane_counts(camera: Camera) -> tuple[int, int]:
    corners = camera.rays([(0, 0), (camera.width, 0), (0, camera.height), (camera.width, camera.height)])
    if corners[:, 2].min() > math.cos(_WIDEST_PANE):
        return 1, 1
    return math.ceil(camera.width / camera.fx), math.ceil(camera.height / camera.fy)


class Optics:
    def __init__(self, scene: Scene, rig: Rig, quality: Quality) -> None:
        self._rig, self._quality, self._snapshots = rig, quality, Snapshots(scene, rig)
        camera, (across, down) = rig.camera, _pane_counts(rig.camera)
        columns = pairwise(np.linspace(0, camera.width, across + 1).astype(int).tolist())
        rows = pairwise(np.linspace(0, camera.height, down + 1).astype(int).tolist())
        self._panes = [_Pane(rig, *area, quality.warp_step_px) for area in product(columns, rows)]
        size = round(camera.width * quality.supersample / across), round(camera.height * quality.supersample / down)
        self._rasteriser = Rasteriser(scene.room, size, quality.fine, rig.flaws.glare)

    def expose(self, time: float) -> Any:
        """The root of the light on the sensor, 0 to 255, in the first three of four channels."""
        if len(self._panes) == 1:
            return self._expose_pane(self._panes[0], time)
        camera = self._rig.camera
        image = np.empty((camera.height, camera.width, 4), np.float32)
        for pane in self._panes:
            image[pane.area] = self._expose_pane(pane, time)
        return image

    def _expose_pane(self, pane: _Pane, time: float) -> Any:
        quality, exposure_s = self._quality, self._rig.flaws.exposure_s
        drawings = quality.most_drawings if quality.most_drawings > 1 and self._snapshots.anything_moves(time) else 1
        copies = [
            copy
            for moment in time + _spread(drawings) * exposure_s
            for copy in self._copies(pane, moment, exposure_s / drawings)
        ]
        mean = copies[0]
        for count, copy in enumerate(copies[1:], start=2):
            cv2.addWeighted(mean, 1 - 1 / count, copy, 1 / count, 0, dst=mean)
        return cv2.sqrt(mean) if quality.fine else mean

    def _copies(self, pane: _Pane, time: float, exposure_s: float) -> list[Any]:
        """Warps of one drawing, evenly spread over an exposure."""
        quality, path = self._quality, self._rig.path
        world_from_view = path(time).matrix() @ pane.camera_from_view
        span = max(np.abs(pane.lags).max() + exposure_s / 2, 1e-4)
        before, now, after = (
            np.linalg.solve(world_from_view, path(time + lag).matrix())[:3] for lag in (-span, 0, span)
        )

        def motion(lag: float) -> Floats:
            share = ((pane.lags + lag) / span)[:, None, None]
            return np.asarray(now + share * (after - before) / 2 + share**2 * ((after + before) / 2 - now))

        first, last = motion(-exposure_s / 2), motion(exposure_s / 2)
        reach = np.concatenate([pane.probe(end, depth_m) for end in (first, last) for depth_m in (0.5, math.inf)])
        window = np.concatenate([reach.min(0), reach.max(0)])
        drawn = self._rasteriser.draw(self._snapshots.at(time), world_from_view, window)
        depth_m = NEAR_M / max(float(np.median(drawn[::40, ::40, 3])) / 255, 0.01) ** 2
        blur_px = (
            np.linalg.norm(pane.probe(last, depth_m) - pane.probe(first, depth_m), axis=1).mean() * self._rig.camera.fx
        )
        count = min(int(blur_px / quality.blur_step_px) + 1, quality.most_copies)
        picture = self._through_lens(drawn)
        return [pane.warp(picture, drawn, motion(lag), window) for lag in _spread(count) * exposure_s]

    def _through_lens(self, drawn: Pixels) -> Any:
        blur_px = self._rig.flaws.blur_px
        if not self._quality.fine:
            # Resampling alone blurs about as much as a sharp lens does.
            return drawn if blur_px <= 0.6 else cv2.GaussianBlur(drawn, (0, 0), math.sqrt(blur_px**2 - 0.3))
        spread = max(blur_px * self._quality.supersample, 0.1)
        return cv2.GaussianBlur(cv2.LUT(drawn, _SQUARES), (2 * math.ceil(2.4 * spread) + 1,) * 2, spread)

    def close(self) -> None:
        self._rasteriser.close()


def _spread(count: int) -> Floats:
    """The middles of `count` equal parts of the span from -0.5 to 0.5."""
    return (np.arange(count) + 0.5) / count - 0.5
