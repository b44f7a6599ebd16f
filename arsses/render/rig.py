"""A glTF file's node tree and animations, as tables of matrices: one matrix a part, one row a moment."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arsses.geometry.pose import Floats
from arsses.render.gltf import Animation, GltfFile, Singles

# glTF has y up and faces +z; the scene has z up and faces -y.
SCENE_FROM_GLTF = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])

_CHANNEL_WIDTHS = {"translation": 3, "rotation": 4, "scale": 3}


class Track(NamedTuple):
    node: int
    path: str
    interpolation: str
    times: Singles
    keys: Singles  # times x (value, or in-tangent, value and out-tangent) x components

    def at(self, times: Floats) -> Floats:
        values = self.keys[:, self.keys.shape[1] // 2]
        place = np.interp(times, self.times, np.arange(len(self.times)))
        before = place.astype(int)
        after = np.minimum(before + 1, len(values) - 1)
        share = (place - before)[:, None]
        first, second = values[before], values[after]
        if self.interpolation == "STEP":
            blended = first.astype(float)
        elif self.interpolation == "CUBICSPLINE":
            span = (self.times[after] - self.times[before])[:, None]
            bend = (1 - share) * self.keys[before, 2] - share * self.keys[after, 0]
            blended = first + (second - first) * share**2 * (3 - 2 * share) + span * share * (1 - share) * bend
        elif self.path == "rotation":
            cosine = (first * second).sum(axis=1, keepdims=True)
            angle = np.arccos(np.minimum(np.abs(cosine), 1)) + 1e-6
            blended = first * np.sin((1 - share) * angle) + second * np.copysign(np.sin(share * angle), cosine)
            blended /= np.sin(angle)
        else:
            blended = first + (second - first) * share
        return np.asarray(blended, float)


class Rig:
    """The nodes of the file's scene, and the parts that vertices follow."""

    def __init__(self, file: GltfFile) -> None:
        document = file.document
        self._nodes = document.nodes
        children = {child for node in document.nodes for child in node.children}
        orphans = [index for index in range(len(document.nodes)) if index not in children]
        self.parents: dict[int, int | None] = {}  # every parent comes before its children
        roots = document.scenes[document.scene].nodes if document.scenes else orphans
        waiting: list[tuple[int, int | None]] = [(root, None) for root in roots]
        for index, parent in waiting:
            if index in self.parents:
                raise ValueError("a node has two parents")
            self.parents[index] = parent
            waiting += [(child, index) for child in document.nodes[index].children]
        self.parts: list[tuple[int, Floats]] = []  # a node, and node_from_vertex
        self.animations = {
            animation.name or str(number): tracks
            for number, animation in enumerate(document.animations)
            if (tracks := self._tracks(file, animation))
        }

    def palettes(self, tracks: Sequence[Track], times: Floats) -> Singles:
        """`model_from_part` as times x parts x 3 x 4."""
        rows = {index: row for row, index in enumerate(self.parents)}
        channels = {
            path: np.array([getattr(self._nodes[index], path) for index in rows], float)[:, None].repeat(len(times), 1)
            for path in _CHANNEL_WIDTHS
        }
        for track in tracks:
            channels[track.path][rows[track.node]] = track.at(times)
        matrices = _matrices(**channels)
        for index, parent in self.parents.items():
            fixed = self._nodes[index].matrix
            parent_from_node = matrices[rows[index]] if fixed is None else np.reshape(fixed, (4, 4)).T
            matrices[rows[index]] = (SCENE_FROM_GLTF if parent is None else matrices[rows[parent]]) @ parent_from_node
        parts = [matrices[rows[index], :, :3] @ node_from_vertex for index, node_from_vertex in self.parts]
        return np.stack(parts, axis=1).astype(np.float32)

    def _tracks(self, file: GltfFile, animation: Animation) -> list[Track]:
        tracks = []
        for channel in animation.channels:
            node, path, curve = channel.target.node, channel.target.path, animation.samplers[channel.sampler]
            if node in self.parents and path in _CHANNEL_WIDTHS:
                times = file.floats(curve.input)[:, 0]
                shape = len(times), 3 if curve.interpolation == "CUBICSPLINE" else 1, _CHANNEL_WIDTHS[path]
                if len(times):
                    tracks.append(
                        Track(node, path, curve.interpolation, times, file.floats(curve.output).reshape(shape))
                    )
        return tracks


def _matrices(translation: Floats, rotation: Floats, scale: Floats) -> Floats:
    unit = rotation / np.maximum(np.linalg.norm(rotation, axis=-1, keepdims=True), 1e-12)
    axis, w = unit[..., :3], unit[..., 3:, None]
    skew = np.cross(np.eye(3), axis[..., None, :])
    matrices = np.zeros((*translation.shape[:-1], 4, 4))
    matrices[..., :3, :3] = (np.eye(3) + 2 * (w * skew + skew @ skew)) * scale[..., None, :]
    matrices[..., :3, 3] = translation
    matrices[..., 3, 3] = 1
    return matrices
