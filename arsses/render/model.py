"""Models ready to draw: their triangles, their size, and their pose at any moment of a clip. No OpenGL."""

import itertools
import math
import struct
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from arsses import folders
from arsses.errors import UserError
from arsses.geometry.pose import Floats, Pose
from arsses.render.gltf import GltfFile, Singles
from arsses.render.meshes import Batch, batches_of, posed
from arsses.render.rig import Rig, Track

MOST_PARTS = 256  # the palette's size in model.vert
_ROWS_PER_SECOND = 60
_MOST_ROWS = 1200


class Stance(NamedTuple):
    palette: Singles  # model_from_part, as parts x 3 x 4
    bulk: Singles  # the lowest and highest x, y and z of most of its volume, for its shadow

    def towards(self, other: "Stance", share: float) -> "Stance":
        return Stance(
            self.palette + (other.palette - self.palette) * share, self.bulk + (other.bulk - self.bulk) * share
        )


class _Clip(NamedTuple):
    seconds: float
    stances: list[Stance]


class Model:
    def __init__(self, file: GltfFile) -> None:
        self._rig = Rig(file)
        self.batches = batches_of(file, self._rig)
        uses = {use for batch in self.batches for use in (batch.finish.colour_texture, batch.finish.emission_texture)}
        self.textures = {use: file.texture(use) for use in uses if use}
        palette = self._rig.palettes([], np.zeros(1))[0]
        frozen = len(palette) > MOST_PARTS
        points = np.concatenate([_settle(batch, palette, frozen) for batch in self.batches])
        self.bounds: Floats = np.array([points.min(axis=0), points.max(axis=0)], float)  # at rest, in scene axes
        self.reach = float(np.linalg.norm(points, axis=1).max())  # from its origin, in any stance given so far
        self._rest = Stance(np.eye(3, 4, dtype=np.float32)[None] if frozen else palette, self.bounds.astype(np.float32))
        self.clips = () if frozen else tuple(self._rig.animations)
        self._baked: dict[str, _Clip] = {}
        if self.clips:
            self._corners = _part_corners(self.batches)

    def standing(self, size: float) -> tuple[Pose, float]:
        """The node pose and scale that stand this model on its mount's origin, `size` along its longest side."""
        low, high = self.bounds
        scale = size / max(float((high - low).max()), 1e-9)
        x, y, _ = (-scale * (low + high) / 2).tolist()
        return Pose((x, y, -scale * float(low[2]))), scale

    def stance(self, clip: str, seconds: float, once: bool = False) -> Stance:
        """The pose `seconds` into a clip. An unknown clip is the first, or the rest pose where there is none."""
        if not self.clips:
            return self._rest
        name = clip if clip in self.clips else self.clips[0]
        if name not in self._baked:
            self._baked[name] = self._bake(self._rig.animations[name])
        length, stances = self._baked[name]
        share = min(max(seconds / length, 0.0), 1.0) if once else seconds / length % 1.0
        place = share * (len(stances) - 1)
        row = min(int(place), len(stances) - 2)
        return stances[row].towards(stances[row + 1], place - row)

    def _bake(self, tracks: list[Track]) -> _Clip:
        seconds = max(1e-3, *(float(track.times[-1]) for track in tracks))
        rows = min(math.ceil(seconds * _ROWS_PER_SECOND) + 1, _MOST_ROWS)
        palettes = self._rig.palettes(tracks, np.linspace(0.0, seconds, rows))
        used, corners = self._corners
        points = palettes[:, used] @ corners
        self.reach = max(self.reach, float(np.linalg.norm(points, axis=2).max()))
        volumes = np.prod(np.ptp(corners[:, :3], axis=2), axis=1) + 1e-20
        weights = volumes / volumes.sum()
        middle = weights @ points.mean(axis=3)
        spread = np.sqrt(weights @ np.square(points - middle[:, None, :, None]).mean(axis=3))
        boxes = np.stack([middle - spread, middle + spread], axis=1)
        boxes[:, 0, 2] = points[:, :, 2].min(axis=(1, 2))
        return _Clip(seconds, list(map(Stance, palettes, boxes)))


@cache
def load_model(name: str) -> Model:
    """A bundled model by its bare name, or a .glb or .gltf file by its path."""
    bundled = folders.bundled("models", f"{name}.glb")
    path = bundled if name.isidentifier() and bundled.is_file() else Path(name)
    try:
        with np.errstate(over="raise", invalid="raise"):
            return Model(GltfFile(path))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        cause = " ".join(str(error).split())
    except (LookupError, ArithmeticError, struct.error):
        cause = "it is damaged"
    raise UserError(f"Cannot load the model {name} ({cause}): give an uncompressed glTF 2.0 file, .glb or .gltf.")


def _settle(batch: Batch, palette: Singles, frozen: bool) -> Singles:
    """Rewind mirrored triangles and, if `frozen`, fix the vertices at rest. Gives their places at rest."""
    vertices, triangles = batch.vertices, batch.triangles
    matrices = posed(vertices, palette)
    points: Singles = np.einsum("vrc,vc->vr", matrices[..., :3], vertices["position"]) + matrices[..., 3]
    mirrored = (np.linalg.det(palette[..., :3]) < 0)[vertices["parts"][triangles[:, 0], 0].astype(int)]
    triangles[mirrored] = triangles[mirrored, ::-1]
    if frozen:
        vertices["position"], vertices["parts"] = points, 0
        vertices["normal"] = np.einsum("vrc,vc->vr", matrices[..., :3], vertices["normal"])
    return points


def _part_corners(batches: list[Batch]) -> tuple[list[int], Singles]:
    """The parts that carry vertices, and the corners of a box round each one's, as parts x 4 x 8."""
    vertices = np.concatenate([batch.vertices for batch in batches])
    owners = vertices["parts"][np.arange(len(vertices)), vertices["weights"].argmax(axis=1)].astype(int)
    used = np.flatnonzero(np.bincount(owners)).tolist()
    corners = []
    for part in used:
        points = vertices["position"][owners == part]
        corners.append(list(itertools.product(*zip(points.min(axis=0), points.max(axis=0), strict=True), [1.0])))
    return used, np.array(corners, np.float32).mT
