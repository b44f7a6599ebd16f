"""The parts of a glTF 2.0 file that are drawn, and the arrays and pictures that they point to."""

import base64
import io
import struct
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import unquote

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray
from PIL import Image

from arsses.geometry.pose import ORIGIN, UNTURNED, Quat, Vec3
from arsses.signals.frames import Pixels

MOST_BYTES = 256 * 2**20
MOST_ELEMENTS = 3_000_000
LARGEST_TEXTURE = 2048

Index = Annotated[int, Meta(ge=0)]
Singles = NDArray[np.float32]

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_COMPRESSIONS = ("draco", "meshopt", "basisu")


class _Part(Struct, rename="camel"):
    pass


class _Resource(_Part):
    uri: str | None = None
    buffer_view: Index | None = None


class _BufferView(_Part):
    buffer: Index
    byte_length: Index
    byte_offset: Index = 0
    byte_stride: Index = 0


class _Span(_Part):
    buffer_view: Index | None = None
    byte_offset: Index = 0
    component_type: int = 0


class _Sparse(_Part):
    count: Index
    indices: _Span
    values: _Span


class _Accessor(_Span):
    count: Annotated[int, Meta(ge=0, le=MOST_ELEMENTS)] = 0
    type: str = "SCALAR"
    normalized: bool = False
    sparse: _Sparse | None = None


class TextureUse(Struct, rename="camel", frozen=True):
    index: Index
    tex_coord: Index = 0


class _Texture(_Part):
    source: Index | None = None
    sampler: Index | None = None


class Sampler(_Part):
    mag_filter: int = 9729
    wrap_s: int = 10497
    wrap_t: int = 10497


class _Surface(_Part):
    base_color_factor: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    base_color_texture: TextureUse | None = None


class Material(_Part):
    pbr_metallic_roughness: _Surface = msgspec.field(default_factory=_Surface)
    emissive_factor: Vec3 = ORIGIN
    emissive_texture: TextureUse | None = None
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    alpha_cutoff: float = 0.5
    double_sided: bool = False
    extensions: dict[str, Any] = {}


class Primitive(_Part):
    attributes: dict[str, Index]
    indices: Index | None = None
    material: Index | None = None
    mode: int = 4


class _Mesh(_Part):
    primitives: list[Primitive]


class Node(_Part):
    children: list[Index] = []
    mesh: Index | None = None
    skin: Index | None = None
    matrix: Annotated[list[float], Meta(min_length=16, max_length=16)] | None = None
    translation: Vec3 = ORIGIN
    rotation: Quat = UNTURNED
    scale: Vec3 = (1.0, 1.0, 1.0)


class _Skin(_Part):
    joints: list[Index]
    inverse_bind_matrices: Index | None = None


class _Target(_Part):
    path: str
    node: Index | None = None


class _Channel(_Part):
    sampler: Index
    target: _Target


class _Curve(_Part):
    input: Index
    output: Index
    interpolation: Literal["LINEAR", "STEP", "CUBICSPLINE"] = "LINEAR"


class Animation(_Part):
    channels: list[_Channel]
    samplers: list[_Curve]
    name: str = ""


class _Scene(_Part):
    nodes: list[Index] = []


class _Asset(_Part):
    version: str


class Document(_Part):
    asset: _Asset
    scene: Index = 0
    scenes: list[_Scene] = []
    nodes: list[Node] = []
    meshes: list[_Mesh] = []
    skins: list[_Skin] = []
    animations: list[Animation] = []
    materials: list[Material] = []
    textures: list[_Texture] = []
    samplers: list[Sampler] = []
    images: list[_Resource] = []
    accessors: list[_Accessor] = []
    buffer_views: list[_BufferView] = []
    buffers: list[_Resource] = []
    extensions_required: list[str] = []


class GltfFile:
    """An open .glb or .gltf file. A flaw raises OSError, ValueError, LookupError or struct.error."""

    def __init__(self, path: Path) -> None:
        self._folder = path.parent
        text, packed = _chunks(_read(path))
        self.document = msgspec.json.decode(text, type=Document)
        if not self.document.asset.version.startswith("2."):
            raise ValueError(f"it is glTF {self.document.asset.version}")
        for extension in self.document.extensions_required:
            if any(word in extension for word in _COMPRESSIONS):
                raise ValueError(f"it is compressed with {extension}")
        self._buffers = [self._fetch(buffer.uri) if buffer.uri else packed for buffer in self.document.buffers]

    def floats(self, index: int) -> Singles:
        """An accessor's elements as rows, with normalised integers scaled to their unit range."""
        stored = self._elements(index)
        if self.document.accessors[index].normalized:
            stored = np.maximum(stored / np.iinfo(stored.dtype).max, -1)
        if not np.isfinite(stored).all():
            raise ValueError("it holds numbers that are not finite")
        return stored.astype(np.float32)

    def integers(self, index: int) -> NDArray[np.int64]:
        return self._elements(index).astype(np.int64)

    def texture(self, use: TextureUse) -> tuple[Pixels, Sampler]:
        """A texture's RGBA pixels, and how to sample them."""
        texture = self.document.textures[use.index]
        if texture.source is None:
            raise ValueError("a texture is neither PNG nor JPEG")
        source = self.document.images[texture.source]
        encoded = self._fetch(source.uri or "") if source.buffer_view is None else self._view(source.buffer_view)
        image = Image.open(io.BytesIO(encoded), formats=("PNG", "JPEG", "WEBP")).convert("RGBA")
        image.thumbnail((LARGEST_TEXTURE, LARGEST_TEXTURE))
        return np.asarray(image), Sampler() if texture.sampler is None else self.document.samplers[texture.sampler]

    def _elements(self, index: int) -> NDArray[Any]:
        accessor = self.document.accessors[index]
        width = _WIDTHS[accessor.type]
        elements = self._array(accessor, accessor.component_type, accessor.count, width)
        if sparse := accessor.sparse:
            changed = self._array(sparse.indices, sparse.indices.component_type, sparse.count, 1)[:, 0]
            elements = elements.copy()
            elements[changed] = self._array(sparse.values, accessor.component_type, sparse.count, width)
        return elements

    def _array(self, span: _Span, component: int, count: int, width: int) -> NDArray[Any]:
        dtype = np.dtype(_COMPONENTS[component])
        if span.buffer_view is None:
            return np.zeros((count, width), dtype)
        stride = self.document.buffer_views[span.buffer_view].byte_stride or width * dtype.itemsize
        data = self._view(span.buffer_view)
        if span.byte_offset + (count - 1) * stride + width * dtype.itemsize > len(data):
            raise ValueError("its data is cut short")
        return np.ndarray((count, width), dtype, data, span.byte_offset, (stride, dtype.itemsize))

    def _view(self, index: int) -> memoryview:
        view = self.document.buffer_views[index]
        return memoryview(self._buffers[view.buffer])[view.byte_offset : view.byte_offset + view.byte_length]

    def _fetch(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        return _read(self._folder / unquote(uri))


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path.name} is over {MOST_BYTES >> 20} MB")
    return path.read_bytes()


def _chunks(data: bytes) -> tuple[bytes, bytes]:
    """The JSON, and the binary chunk that follows it in a .glb."""
    if not data.startswith(b"glTF"):
        return data, b""
    (length,) = struct.unpack_from("<I", data, 12)
    return data[20 : 20 + length], data[28 + length :]
