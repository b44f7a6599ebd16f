import base64
import json
import struct

import numpy as np
import pytest

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.render.context import headless_context
from arsses.render.renderer import Renderer
from arsses.signals.frames import Frame

CAMERA = Camera.typical(320, 240)
FRONT = Pose.looking((0.0, -3.0, 0.0), (0.0, 0.0, 0.0))


@pytest.fixture(scope="session")
def context():
    return headless_context()


@pytest.fixture
def draw(context):
    """Draw a view over a plain picture, by default from 3 m in front of the origin, and return signed pixels."""
    renderer = Renderer(context, multisample=False)

    def run(view, *, camera=CAMERA, pose=FRONT, mounts=None, time=0.0, grey=0):
        frame = Frame.from_rgb(0.0, np.full((camera.height, camera.width, 3), grey, np.uint8))
        renderer.draw(view, frame, camera, pose, mounts or {}, time)
        return renderer.read().astype(int)

    return run


@pytest.fixture
def centre_of():
    """The brightness-weighted centre of a picture, as x and y."""

    def run(pixels):
        weights = pixels.sum(axis=2)
        assert weights.any(), "nothing was drawn"
        return np.array([np.average(axis, weights=weights) for axis in np.indices(weights.shape)[::-1]])

    return run


class Gltf:
    """A glTF file under construction. It starts as a unit square that faces +z, with no normals."""

    def __init__(self, folder):
        self.folder, self.binary = folder, b""
        self.json = {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": [], "nodes": [{"mesh": 0}]}
        self.corners = np.array([[-0.5, -0.5, 0], [0.5, -0.5, 0], [0.5, 0.5, 0], [-0.5, 0.5, 0]], "f4")
        self.attributes = {"POSITION": self.accessor(self.corners)}
        self.material = {}
        indices = self.accessor(np.array([[0], [1], [2], [0], [2], [3]], "u2"))
        self.primitive = {"attributes": self.attributes, "indices": indices, "material": 0}
        self.json |= {"meshes": [{"primitives": [self.primitive]}], "materials": [self.material]}

    def view(self, data, **more):
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data), **more})
        self.binary += data + bytes(-len(data) % 4)
        return len(self.json["bufferViews"]) - 1

    def accessor(self, rows, **more):
        rows = rows if isinstance(rows, np.ndarray) else np.array(rows, "f4")
        component = {"uint8": 5121, "uint16": 5123, "float32": 5126}[rows.dtype.name]
        kind = {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}")
        entry = {"bufferView": self.view(rows.tobytes()), "componentType": component, "count": len(rows), "type": kind}
        self.json["accessors"].append(entry | more)
        return len(self.json["accessors"]) - 1

    def animate(self, name, path, values, node=0, interpolation="LINEAR"):
        """Add a clip that lasts a second."""
        curve = {"input": self.accessor([[0], [1]]), "output": self.accessor(values), "interpolation": interpolation}
        channel = {"sampler": 0, "target": {"node": node, "path": path}}
        self.json.setdefault("animations", []).append({"name": name, "samplers": [curve], "channels": [channel]})

    def save(self, packing="glb"):
        buffer = {"byteLength": len(self.binary)}
        if packing == "beside":
            (self.folder / "the data.bin").write_bytes(self.binary)
            buffer["uri"] = "the%20data.bin"
        elif packing == "inline":
            buffer["uri"] = "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
        data = json.dumps(self.json | {"buffers": [buffer]}).encode()
        if packing == "glb":
            data += b" " * (-len(data) % 4)
            data = struct.pack("<I4s", len(data), b"JSON") + data + struct.pack("<I4s", len(self.binary), b"BIN")
            data = struct.pack("<4sII", b"glTF", 2, 12 + len(data) + len(self.binary)) + data + self.binary
        path = self.folder / f"model{len(list(self.folder.iterdir()))}.{'glb' if packing == 'glb' else 'gltf'}"
        path.write_bytes(data)
        return str(path)


@pytest.fixture
def gltf(tmp_path):
    return Gltf(tmp_path)


@pytest.fixture
def square(gltf):
    return gltf.save()
