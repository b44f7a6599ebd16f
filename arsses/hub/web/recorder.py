"""Stands in for a moderngl context, and writes down the draw calls for a page to make in WebGL2.

So the phone draws with the very painters, shaders and meshes that the hub's own window uses. What lasts (programs,
meshes and textures) becomes an asset that the page fetches once; what changes travels with the scene, as blobs.
"""

import gzip
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import moderngl
import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from arsses.geometry.pose import Vec3

Blob = int  # names a run of float32 by its content
Asset = str  # names a file under /assets/ by its content

_UNIFORM = re.compile(r"^uniform (?:\w+ )+(\w+)", re.MULTILINE)
_KEPT_VERSIONS = 8  # of a texture that has changed, which scenes on their way to a page still name
_DEPTH_TEST, _CULL, _WRITE_DEPTH, _WRITE_COLOUR = 1, 2, 4, 8


class Drift(Struct, frozen=True, omit_defaults=True):
    """How a draw changes after its scene was made, for a page that draws more often than scenes come."""

    carried: bool = False  # it turns with the phone
    velocity: Vec3 | None = None  # in the eye's frame
    ageing: float = 0.0  # of a burst, in lifetimes a second
    palette: Blob | None = None  # the stance a moment later


class Draw(Struct, omit_defaults=True):
    array: Asset  # a `Binding`
    mode: int
    state: int
    count: int = 0  # of vertices, unless it has indices
    numbers: dict[str, Any] = {}  # uniforms, each given only when it changes within the scene
    blobs: dict[str, Blob] = {}  # more of them
    vertices: Blob | None = None
    repeat: int = 1  # times that each row of the vertices is to be given
    palette: Blob | None = None
    textures: list[tuple[int, Asset]] = []  # by unit: each one's number, and its present pixels
    drift: Drift | None = None


class Binding(Struct):
    program: Asset  # the two sources
    attributes: list[tuple[str, int]]  # each one's name and width, interleaved
    vertices: Asset | None
    indices: Asset | None


class _Member:
    def __init__(self) -> None:
        self.value: object = None

    def write(self, value: bytes) -> None:
        self.value = value


@dataclass(eq=False)
class _Program:
    asset: Asset
    members: dict[str, _Member]

    def __iter__(self) -> Iterator[str]:
        return iter(self.members)

    def __getitem__(self, name: str) -> _Member:
        return self.members[name]


@dataclass
class _Buffer:
    recorder: "Recorder"
    asset: Asset | None
    rows: NDArray[np.float32] | None = None

    def orphan(self, size: int = -1) -> None:
        self.rows = None

    def write(self, rows: NDArray[np.float32]) -> None:
        self.rows = rows

    def bind_to_uniform_block(self, binding: int) -> None:
        self.recorder.palette = self.rows


@dataclass
class _Texture:
    recorder: "Recorder"
    number: int
    size: tuple[int, int]
    components: int
    pixels: bytes  # from the top row; those not given are black
    mipmaps: bool = False
    filter: tuple[int, int] = (moderngl.LINEAR, moderngl.LINEAR)
    repeat_x: bool = True
    repeat_y: bool = True
    asset: Asset | None = None
    earlier: list[Asset] = field(default_factory=list)

    def write(self, rows: NDArray[np.uint8], viewport: tuple[int, int, int, int]) -> None:
        if self.asset:
            self.earlier = [*(asset for asset in self.earlier if asset != self.asset), self.asset]
        if len(self.earlier) > _KEPT_VERSIONS:
            self.recorder.assets.pop(self.earlier.pop(0), None)
        self.pixels, self.asset = rows.tobytes(), None

    def build_mipmaps(self) -> None:
        self.mipmaps = True

    def use(self, unit: int = 0) -> None:
        if self.asset is None:
            head = np.array([*self.size, self.components, self.mipmaps, *self.filter, self.repeat_x, self.repeat_y])
            self.asset = self.recorder.keep(head.astype("<u4").tobytes() + self.pixels)
        self.recorder.textures[unit] = self.number, self.asset


@dataclass
class _Array:
    recorder: "Recorder"
    asset: Asset
    program: _Program
    buffer: _Buffer | None

    def render(self, mode: int = moderngl.TRIANGLES, vertices: int = 0) -> None:
        rows = self.buffer.rows if self.buffer else None
        self.recorder.note(self.asset, self.program, mode, vertices, rows)


@dataclass
class _Target:
    depth_mask: bool = True
    color_mask: tuple[bool, ...] = (True,)

    def use(self) -> None:
        """The masks are read at each draw."""


@dataclass
class Recording:
    draws: list[Draw] = field(default_factory=list)
    blobs: dict[Blob, bytes] = field(default_factory=dict)
    uniforms: dict[tuple[_Program, str], object] = field(default_factory=dict)

    def blob(self, content: bytes) -> Blob:
        key = hash(content) % (1 << 44)
        self.blobs[key] = content
        return key


class Recorder:
    def __init__(self) -> None:
        self.assets: dict[Asset, bytes] = {}  # gzipped
        self.streams: list[Asset] = []  # the arrays that hold no mesh, which any scene may use
        self.recording = Recording()
        self.drift: Drift | None = None  # of the draws that follow
        self.repeat = 1
        self.palette: NDArray[np.float32] | None = None
        self.textures: dict[int, tuple[int, Asset]] = {}
        self.fbo = _Target()
        self.blend_func: object = None  # always premultiplied, and a page has no alpha to mark
        self._enabled = self._texture_count = 0

    def keep(self, content: bytes) -> Asset:
        asset = hashlib.blake2b(content, digest_size=8).hexdigest()
        self.assets[asset] = gzip.compress(content, 1)
        return asset

    def note(self, array: Asset, program: _Program, mode: int, count: int, rows: NDArray[np.float32] | None) -> None:
        recording = self.recording
        state = _DEPTH_TEST * bool(self._enabled & moderngl.DEPTH_TEST) | _CULL * bool(
            self._enabled & moderngl.CULL_FACE
        )
        state |= _WRITE_DEPTH * self.fbo.depth_mask | _WRITE_COLOUR * self.fbo.color_mask[0]
        draw = Draw(array, mode, state, count, repeat=self.repeat, drift=self.drift)
        for name, member in program.members.items():
            if member.value is not None and recording.uniforms.get((program, name)) != member.value:
                recording.uniforms[program, name] = member.value
                if isinstance(member.value, bytes):
                    draw.blobs[name] = recording.blob(member.value)
                else:
                    draw.numbers[name] = _short(member.value)
        if rows is not None:
            draw.vertices = recording.blob(rows[:: self.repeat].tobytes())
        if "eye_from_model" in program.members and self.palette is not None:
            draw.palette = recording.blob(self.palette.astype(np.float32).tobytes())
        if not program.members.keys().isdisjoint(("atlas", "colour_texture")):
            draw.textures = [self.textures[unit] for unit in sorted(self.textures)][: 1 + bool(draw.palette)]
        recording.draws.append(draw)

    # What follows is as much of moderngl.Context as the painters use.

    def enable_only(self, flags: int) -> None:
        self._enabled = flags

    def program(self, vertex: str, fragment: str) -> _Program:
        sources = [source.replace("330 core", "300 es", 1) for source in (vertex, fragment)]
        names = _UNIFORM.findall(vertex + fragment)
        return _Program(self.keep(msgspec.json.encode(sources)), {name: _Member() for name in names})

    def buffer(self, data: bytes | None = None, reserve: int = 0, dynamic: bool = False) -> _Buffer:
        return _Buffer(self, None if data is None else self.keep(data))

    def texture(self, size: tuple[int, int], components: int, data: bytes = b"") -> _Texture:
        self._texture_count += 1
        return _Texture(self, self._texture_count, size, components, data)

    def vertex_array(
        self,
        program: _Program,
        content: list[tuple[Any, ...]],
        indices: _Buffer | None = None,
        skip_errors: bool = True,
    ) -> _Array:
        buffer, layout, *names = content[0] if content else (None, "")
        attributes = [(name, int(width[:-1])) for name, width in zip(names, layout.split(), strict=True)]
        binding = Binding(program.asset, attributes, buffer and buffer.asset, indices.asset if indices else None)
        asset = self.keep(msgspec.json.encode(binding))
        self.streams += [] if binding.vertices else [asset]
        return _Array(self, asset, program, buffer)


def _short(value: Any) -> Any:
    """With no more digits than can be seen."""
    if isinstance(value, tuple):
        return [_short(part) for part in value]
    return float(f"{value:.5g}") if isinstance(value, float) else value
