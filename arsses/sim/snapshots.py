"""Freezes a scene's paper and figures for one exposure, each sheet at the time of the rows that it falls on."""

from functools import lru_cache

import numpy as np

from arsses.geometry.pose import Floats, Pose
from arsses.sim.furniture import TABLE_HALF, TABLE_HEIGHT
from arsses.sim.raster import PAPER_GRID, Paper, Snapshot
from arsses.sim.rig import Rig
from arsses.sim.scene import Scene
from arsses.sim.sheets import Sheet
from arsses.sim.solids import Capsule

_INSTANT_S = 0.002
_QUAD = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)])


class Snapshots:
    def __init__(self, scene: Scene, rig: Rig) -> None:
        self._scene, self._rig = scene, rig
        self._light = lru_cache(maxsize=256)(self._light_on)

    def at(self, time: float) -> Snapshot:
        world_from_camera = self._rig.path(time)
        papers = [self._paper(sheet, time, world_from_camera) for sheet in self._scene.sheets]
        limbs = self._limbs(time)
        casters = [*filter(None, map(_sheet_caster, papers)), *map(_limb_caster, limbs)]
        shadows = _shadows(np.array(casters), self._scene.room.lighting.lamps[0, :3]) if casters else np.empty(0)
        return Snapshot(papers, limbs, shadows)

    def anything_moves(self, time: float) -> bool:
        """Whether something other than the camera is moving in or near the picture."""
        moving = [sheet.pose(time).position for sheet in self._scene.sheets if _moves(sheet, time)]
        pairs = zip(self._limbs(time), self._limbs(time + _INSTANT_S), strict=False)
        moving += [tuple(now.end) for now, soon in pairs if np.abs(now.end - soon.end).max() > 1e-4]
        pixels = self._rig.pixels(np.reshape(moving, (-1, 3)), self._rig.path(time))
        return bool((np.abs(pixels / (self._rig.camera.width, self._rig.camera.height) - 0.5) < 0.6).all(1).any())

    def _limbs(self, time: float) -> list[Capsule]:
        return [capsule for figure in self._scene.figures for capsule in figure.capsules(time)]

    def _paper(self, sheet: Sheet, time: float, world_from_camera: Pose) -> Paper:
        grid = PAPER_GRID * sheet.front.size
        vertices = sheet.surface(grid, time)
        if _moves(sheet, time):
            for _ in range(2):
                rows = np.nan_to_num(self._rig.pixels(vertices, world_from_camera)[:, 1])
                lags = self._rig.row_lag(np.clip(rows, 0, self._rig.camera.height))
                middle = float(lags.mean())
                now, soon = (sheet.surface(grid, time + middle + step) for step in (0, _INSTANT_S))
                vertices = now + (soon - now) * (lags[:, None] - middle) / _INSTANT_S
                world_from_camera = self._rig.path(time + middle)
        side = sheet.side_towards(world_from_camera.position, time)
        return Paper(sheet.faces[side], bool(side), vertices, self._light(sheet.pose(time), side))

    def _light_on(self, world_from_sheet: Pose, side: int) -> Floats:
        matrix = world_from_sheet.matrix()
        return np.asarray(self._scene.room.lighting.on(matrix[None, :3, 3], matrix[:3, 2] * (-1) ** side, rays=64)[0])


def _moves(sheet: Sheet, time: float) -> bool:
    return sheet.pose(time - 0.01) != sheet.pose(time + 0.01)


# A caster is a rounded bar: its two ends, half its flat width, its radius, its shadow's strength and clearance.
Caster = tuple[float, ...]


def _sheet_caster(paper: Paper) -> Caster | None:
    side = int(np.sqrt(len(paper.vertices)))
    grid = paper.vertices.reshape(side, side, 3)
    top, bottom = grid[0].mean(0), grid[-1].mean(0)
    if abs(top[2] - bottom[2]) > 0.02:
        return None
    return (*top, *bottom, float(np.linalg.norm((grid[0, 0] - grid[0, -1])[:2])) / 2, 0.0, 0.3, 0.0002)


def _limb_caster(limb: Capsule) -> Caster:
    # Clear of the cards, so that the shadow falls on them too.
    return (*limb.start, *limb.end, 0.0, (limb.start_radius + limb.end_radius) / 2, 0.11, 0.004)


def _shadows(casters: Floats, lamp: Floats) -> Floats:
    """Soft patches on the table under casters that are over it, and on the floor under the rest."""
    ends = casters[:, :6].reshape(-1, 2, 3)
    flat, radius, strength, clearance = casters[:, 6:].T
    middle = ends.mean(1)
    over_table = (np.abs(middle[:, :2]) < TABLE_HALF).all(1) & (middle[:, 2] > TABLE_HEIGHT)
    ground = np.where(over_table, TABLE_HEIGHT, 0.008)
    height = np.maximum(ends[..., 2] - ground[:, None], 0)
    feet = ends[..., :2] + (ends[..., :2] - lamp[:2]) * (height / (lamp[2] - ground[:, None]))[..., None]
    along = feet[:, 1] - feet[:, 0] + (1e-6, 0)
    length = np.linalg.norm(along, axis=1)
    axes = np.stack([along, along[:, ::-1] * (-1, 1)], axis=1) / length[:, None, None]
    softness = 0.0015 + 0.2 * height.mean(1)
    half = np.column_stack([length / 2, flat]) + radius[:, None]
    places = feet.mean(1)[:, None] + (_QUAD * (half + softness[:, None])[:, None]) @ axes
    places[over_table] = np.clip(places[over_table], np.negative(TABLE_HALF), TABLE_HALF)
    vertices = np.empty((len(casters), 6, 10))
    vertices[..., :2], vertices[..., 2] = places, (ground + clearance)[:, None]
    vertices[..., 3:5] = (places - feet.mean(1)[:, None]) @ axes.swapaxes(1, 2)
    vertices[..., 5] = (strength * np.minimum(1, 1.5 * half.min(1) / softness))[:, None]
    vertices[..., 6:] = np.column_stack([half, radius, softness])[:, None]
    return vertices.reshape(-1, 10)
