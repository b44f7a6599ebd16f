"""A model as a binary glTF 2.0 file."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arsses.art.motion import Clip
from arsses.art.rig import Model
from arsses.art.shapes import Floats, Paint, Shape, glows, rotation, srgb
from arsses.geometry.pose import ORIGIN

Json = dict[str, Any]
KEYS_PER_SECOND = 24
_FLOAT, _UNSIGNED_SHORT, _VERTEX_BUFFER = 5126, 5123, 34962
_MATTE = {"metallicFactor": 0, "roughnessFactor": 0.9}


def _linear(paint: Paint) -> Floats:
    colour = srgb(paint)
    return np.where(colour <= 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4)


def _tidy(values: Floats) -> Floats:
    """Drop the last digits and the sign of zero, which differ from one machine to the next."""
    return np.round(values, 5) + 0.0


class _Writer:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.binary = bytearray()
        self.lists: dict[str, list[Json]] = {}
        self.offsets = {
            name: np.subtract(part.pivot, model.parts[part.parent].pivot if part.parent else ORIGIN)
            for name, part in model.parts.items()
        }

    def add(self, kind: str, entry: Json) -> int:
        """The entry's index in the document's list of that kind."""
        entries = self.lists.setdefault(kind, [])
        if entry not in entries:
            entries.append(entry)
        return entries.index(entry)

    def accessor(self, values: NDArray[Any], **view: int) -> int:
        """Store rows of floats, or of 16-bit fractions of one."""
        entry: Json = {"count": len(values), "type": "SCALAR" if values.shape[1] == 1 else f"VEC{values.shape[1]}"}
        if values.dtype == np.uint16:
            entry |= {"componentType": _UNSIGNED_SHORT, "normalized": True}
        else:
            values = _tidy(values).astype("<f4")
            entry |= {"componentType": _FLOAT, "min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
        span = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": values.nbytes}
        self.binary += values.tobytes()
        return self.add("accessors", entry | {"bufferView": self.add("bufferViews", span | view)})

    def mesh(self, shape: Shape) -> int:
        # glTF does not multiply emission by the vertex colour, so each glowing paint needs a material.
        materials = np.array([paint if glows(paint) else "matte" for paint in shape.paints])
        colours = np.round([np.append(_linear(paint), 1) * 65535 for paint in shape.paints]).astype(np.uint16)
        primitives = []
        for name in np.unique(materials).tolist():
            material: Json = {"name": name, "pbrMetallicRoughness": _MATTE}
            if glows(name):  # it reflects little, since light on top of emission would bleach it
                material["emissiveFactor"] = _tidy(_linear(name)).tolist()
                material["pbrMetallicRoughness"] = _MATTE | {"baseColorFactor": [0.2, 0.2, 0.2, 1]}
            chosen = materials == name
            attributes = {  # Without normals, glTF asks for flat shading.
                "POSITION": self.accessor(shape.triangles[chosen].reshape(-1, 3), target=_VERTEX_BUFFER),
                "COLOR_0": self.accessor(colours[chosen].repeat(3, axis=0), target=_VERTEX_BUFFER),
            }
            primitives.append({"attributes": attributes, "material": self.add("materials", material)})
        return self.add("meshes", {"primitives": primitives})

    def node(self, name: str) -> None:
        part = self.model.parts[name]
        node: Json = {"name": name, "translation": _tidy(self.offsets[name]).tolist()}
        if children := [i for i, other in enumerate(self.model.parts.values()) if other.parent == name]:
            node["children"] = children
        if part.shape.paints:
            node["mesh"] = self.mesh(part.shape.moved(*np.negative(part.pivot)))
        self.add("nodes", node)

    def animation(self, name: str, clip: Clip) -> None:
        times = np.linspace(0, clip.seconds, round(clip.seconds * KEYS_PER_SECOND) + 1)
        frames = [self.model.shifts(clip.at(time)) for time in times]
        clock = self.accessor(times[:, None])
        samplers: list[Json] = []
        channels = []
        for node, part in enumerate(self.model.parts):
            turns, moves, growth = np.split(np.array([frame[part] for frame in frames]), (3, 6), axis=1)
            for path, change, values in (
                ("rotation", turns, rotation(turns).as_quat()),
                ("translation", moves, moves + self.offsets[part]),
                ("scale", growth, 1 + growth.repeat(3, axis=1)),
            ):
                if _tidy(change).any():
                    channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
                    samplers.append({"input": clock, "output": self.accessor(values)})
        self.add("animations", {"name": name, "samplers": samplers, "channels": channels})


def glb_bytes(model: Model) -> bytes:
    writer = _Writer(model)
    for name in model.parts:
        writer.node(name)
    for name, clip in model.clips.items():
        writer.animation(name, clip)
    writer.add("buffers", {"byteLength": len(writer.binary)})
    document = {"asset": {"version": "2.0", "generator": "ARsses"}, "scene": 0, "scenes": [{"nodes": [0]}]}
    text = json.dumps(document | writer.lists, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(writer.binary), b"BIN")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(writer.binary)) + chunks + writer.binary
