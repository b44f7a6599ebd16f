"""Draws a scene as an ideal pinhole camera sees it at one instant."""

import math
from typing import Any, NamedTuple

import cv2
import moderngl
import numpy as np

from arsses.folders import bundled
from arsses.geometry.pose import Floats
from arsses.render.context import headless_context
from arsses.signals.frames import Pixels
from arsses.sim import solids
from arsses.sim.builder import HEADROOM
from arsses.sim.lighting import AMBIENT
from arsses.sim.rooms import Room
from arsses.sim.sheets import Face
from arsses.sim.textures import SKY

NEAR_M = 0.06  # a picture's fourth channel is 255 * sqrt(NEAR_M / depth)
_FAR_M = 150.0
_BY_COVERAGE = 0x88F9, 0x88FA  # GL_SRC1_COLOR and its complement
_LINEAR = np.rint(255 * np.linspace(0, 1, 256) ** 2.2).astype(np.uint8)
PAPER_STEPS = 10
_PAPER_UV = np.stack(np.meshgrid(*[np.linspace(0, 1, PAPER_STEPS + 1)] * 2), axis=-1).reshape(-1, 2)
PAPER_GRID = (_PAPER_UV - 0.5) * (1, -1)  # in shares of a sheet's size


class Paper(NamedTuple):
    face: Face
    mirrored: bool  # the back is laid on the front's grid from right to left
    vertices: Floats  # where PAPER_GRID is in the world
    light: Floats


class Snapshot(NamedTuple):
    """All that moves, at one instant."""

    papers: list[Paper]
    limbs: list[solids.Capsule]
    shadows: Floats  # rows of vertices, as shaders/sim/shadow.vert reads them


class Rasteriser:
    def __init__(self, room: Room, size: tuple[int, int], fine: bool, glare: float) -> None:
        self._room, self._size, self._fine = room, size, fine
        self._corners = np.array([panel.corners for panel in room.panels])
        self._normals = np.array([panel.normal for panel in room.panels])
        self._textures: dict[int | Face, moderngl.Texture] = {}
        self._context = headless_context()
        with self._context as context:
            self._target = context.framebuffer(context.renderbuffer(size), context.depth_renderbuffer(size))
            self._programs = {name: self._program(name) for name in ("panel", "solid", "paper", "shadow")}
            self._set(lamp=room.lighting.lamps[0, :3], ambient=AMBIENT, glare=glare)
            self._stream = context.buffer(reserve=4, dynamic=True)
            self._indices = context.buffer(reserve=4, dynamic=True)
            self._make_arrays()

    def _program(self, name: str) -> moderngl.Program:
        settings = f"#define NEAR {NEAR_M}\n#define HEADROOM {HEADROOM}\n#define FINE {int(self._fine)}\n"
        vertex, fragment = (
            f"#version 330 core\n{settings}{bundled('shaders', 'sim', f'{name}.{stage}').read_text('utf-8')}"
            for stage in ("vert", "frag")
        )
        return self._context.program(vertex_shader=vertex, fragment_shader=fragment)

    def _make_arrays(self) -> None:
        context, programs = self._context, self._programs
        corner_uv = np.broadcast_to([(0, 0), (1, 0), (0, 1), (1, 1)], (len(self._corners), 4, 2))
        quads = context.buffer(np.concatenate([self._corners, corner_uv], axis=2).astype("f4").tobytes())
        self._panels = context.vertex_array(programs["panel"], quads, "position", "uv")
        layout = ("position", "normal", "colour", "cloth")
        self._solids = context.vertex_array(programs["solid"], self._stream, *layout, index_buffer=self._indices)
        cells = context.buffer(solids.grid_triangles(1, PAPER_STEPS + 1, PAPER_STEPS + 1).tobytes())
        self._paper = context.vertex_array(programs["paper"], self._stream, "position", "uv", index_buffer=cells)
        self._shadows = context.vertex_array(programs["shadow"], self._stream, "position", "offset", "shape")

    def _set(self, **uniforms: Any) -> None:
        for program in self._programs.values():
            for name, value in uniforms.items():
                if isinstance(uniform := program.get(name, None), moderngl.Uniform):
                    uniform.write(np.asarray(value, "f4").T.tobytes())

    def draw(self, snapshot: Snapshot, world_from_view: Floats, window: Floats) -> Pixels:
        """The picture over `window` (left, top, right, bottom, at unit depth), with depth as a fourth channel."""
        clip_from_world = _clip_from_view(window) @ np.linalg.inv(world_from_view)
        eye, picture = world_from_view[:3, 3], np.empty((self._size[1], self._size[0], 4), np.uint8)
        with self._context as context:
            self._target.use()
            self._target.depth_mask = True
            self._target.clear(SKY[0] / 255, SKY[1] / 255, SKY[2] / 255, 0.0)
            self._set(clip_from_world=clip_from_world, eye=eye)
            context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
            self._draw_solids(snapshot.limbs, clip_from_world)
            context.enable_only(moderngl.DEPTH_TEST)
            self._draw_panels(eye, clip_from_world)
            context.enable(moderngl.BLEND)
            context.blend_func = _BY_COVERAGE
            for paper in snapshot.papers:
                if _in_view(paper.vertices[None], clip_from_world)[0]:
                    self._draw_paper(paper)
            self._draw_shadows(snapshot.shadows)
            self._target.read_into(picture, components=4)
        return picture

    def _draw_solids(self, limbs: list[solids.Capsule], clip_from_world: Floats) -> None:
        meshes = np.concatenate([self._room.props, solids.capsule_meshes(limbs)]) if limbs else self._room.props
        outline = meshes[:, ::2, :-1:5, :3]
        count, rings, around, _ = outline.shape
        meshes = meshes[_in_view(outline.reshape(count, rings * around, 3), clip_from_world, margin=1.1)]
        if len(meshes):
            indices = solids.grid_triangles(*meshes.shape[:3])
            _refill(self._stream, meshes)
            _refill(self._indices, indices)
            self._solids.render(vertices=len(indices))

    def _draw_paper(self, paper: Paper) -> None:
        if paper.face not in self._textures:
            # Halving a power of two is exact, so no mip level is shifted against the others.
            size = [min(2 ** math.ceil(math.log2(side)), 1024) for side in paper.face.picture.shape[1::-1]]
            picture = cv2.resize(cv2.LUT(paper.face.picture, _LINEAR), size, interpolation=cv2.INTER_AREA)
            self._textures[paper.face] = self._texture(np.asarray(picture, np.uint8))
        self._textures[paper.face].use()
        uv = np.abs((paper.mirrored, 0) - _PAPER_UV)
        _refill(self._stream, np.column_stack([paper.vertices, uv]))
        self._set(light=paper.light)
        self._paper.render()

    def _draw_panels(self, eye: Floats, clip_from_world: Floats) -> None:
        facing = ((eye - self._corners[:, 0]) * self._normals).sum(1) > 0
        # Panels come with the furniture before the walls, so the depth test spares most hidden pixels.
        for index in np.flatnonzero(facing & _in_view(self._corners, clip_from_world)).tolist():
            if index not in self._textures:
                self._textures[index] = self._texture(self._room.panels[index].picture)
            self._textures[index].use()
            self._panels.render(moderngl.TRIANGLE_STRIP, vertices=4, first=4 * index)

    def _draw_shadows(self, vertices: Floats) -> None:
        if len(vertices):
            self._context.blend_func = moderngl.ZERO, moderngl.SRC_COLOR
            self._target.depth_mask = False
            self._target.use()
            _refill(self._stream, vertices)
            self._shadows.render(vertices=len(vertices))

    def _texture(self, picture: Pixels) -> moderngl.Texture:
        height, width = picture.shape[:2]
        rgba = cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA)
        texture = self._context.texture((width, height), 4, rgba)
        texture.build_mipmaps()
        shrinking = moderngl.LINEAR_MIPMAP_LINEAR if self._fine else moderngl.LINEAR_MIPMAP_NEAREST
        texture.filter = shrinking, moderngl.LINEAR
        texture.repeat_x = texture.repeat_y = False
        return texture

    def close(self) -> None:
        self._context.release()


def _refill(buffer: moderngl.Buffer, values: Any) -> None:
    data = np.ascontiguousarray(values, "i4" if values.dtype.kind == "i" else "f4")
    buffer.orphan(data.nbytes)
    buffer.write(data)


def _clip_from_view(window: Floats) -> Floats:
    """Downwards in the picture is upwards in OpenGL, so that rows are read back top first."""
    left, top, right, bottom = window
    depth = (_FAR_M + NEAR_M) / (_FAR_M - NEAR_M)
    return np.array(
        [
            [2 / (right - left), 0, -(right + left) / (right - left), 0],
            [0, 2 / (bottom - top), -(bottom + top) / (bottom - top), 0],
            [0, 0, depth, -NEAR_M * (1 + depth)],
            [0, 0, 1, 0],
        ]
    )


def _in_view(outlines: Any, clip_from_world: Floats, margin: float = 1.0) -> Any:
    """For each outline (n, points, 3), whether it is not wholly beyond one side of the picture."""
    x, y, _, w = clip_from_world * np.array([[1], [1], [1], [margin]])
    sides = np.array([w + x, w - x, w + y, w - y])
    inside = sides[:, :3] @ outlines.reshape(-1, 3).T + sides[:, 3:] > 0
    return inside.reshape(4, *outlines.shape[:2]).any(2).all(0)
