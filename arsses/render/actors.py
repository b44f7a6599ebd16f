"""Draws models and their contact shadows."""

import math
from typing import NamedTuple

import moderngl
import numpy as np

from arsses.geometry.pose import UP, Pose, Vec3, rotate
from arsses.render.eye import Eye, packed_lens, widest_angle
from arsses.render.gl import Shader, Stream, packed_pose, set_state
from arsses.render.gltf import Sampler, TextureUse
from arsses.render.meshes import VERTEX, Batch, Finish
from arsses.render.model import MOST_PARTS, Model
from arsses.render.stage import Actor, Staged
from arsses.signals.frames import Pixels

_NEAREST, _CLAMP = 9728, 33071
_SHADOW_VERTICES = 18  # the fan in shadow.vert


class _Mesh(NamedTuple):
    finish: Finish
    shader: Shader
    array: moderngl.VertexArray
    textures: tuple[moderngl.Texture, ...]


class Seen(NamedTuple):
    """An actor as one eye sees it."""

    distance: float
    actor: Actor
    eye_from_mount: Pose
    uniforms: dict[str, object]


class ActorPainter:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._shaders: dict[tuple[str, ...], Shader] = {}
        self._meshes: dict[Model, list[_Mesh]] = {}
        self._palette = context.buffer(reserve=MOST_PARTS * 48, dynamic=True)
        self._white = context.texture((1, 1), 4, b"\xff" * 4)
        self._shadow = Stream(context, "shadow")

    def see(self, staged: Staged, eye: Eye, light: Vec3, turn_rad: float = 0.0) -> list[Seen]:
        """The actors that could show, even if the eye turned by `turn_rad`, nearest first."""
        lens, widest = packed_lens(eye.camera), widest_angle(eye.camera) + turn_rad
        eye_from = {mount: eye.eye_from_world @ staged.mounts[mount] for mount in {a.node.mount for a in staged.actors}}
        seen = []
        for actor in staged.actors:
            node = actor.node
            eye_from_mount = eye_from[node.mount]
            if not _within(widest, eye_from_mount.apply(actor.mount_from_node.position), _reach_of(actor)):
                continue
            eye_from_node = eye_from_mount @ actor.mount_from_node
            uniforms = {
                "lens": lens,
                "light": light,
                "eye_from_model": packed_pose(eye_from_node, node.scale),
                "up": rotate(eye_from_mount.rotation, UP),
                "tint": node.tint,
                "glow": node.glow,
                "flash": node.flash,
            }
            seen.append(Seen(math.hypot(*eye_from_node.position), actor, eye_from_mount, uniforms))
        return sorted(seen, key=lambda one: one.distance)

    def draw_solid(self, seen: list[Seen]) -> None:
        for one in seen:
            if one.actor.node.tint[3] >= 1:
                self._draw(one, blended=False)

    def draw_translucent(self, seen: list[Seen]) -> None:
        for one in reversed(seen):
            if one.actor.node.tint[3] < 1:
                # Depth first, so that a ghost shows its nearest surface and not its insides.
                self._draw(one, blended=False, write_colour=False)
                self._draw(one, blended=False)
            self._draw(one, blended=True)

    def draw_shadows(self, seen: list[Seen]) -> None:
        set_state(self._context)
        for _, actor, eye_from_mount, uniforms in seen:
            if actor.node.shadow:
                centre, radius, darkness = _shadow_of(actor)
                eye_from_shadow = packed_pose(eye_from_mount @ Pose(centre), radius)
                self._shadow.set(lens=uniforms["lens"], eye_from_shadow=eye_from_shadow, darkness=darkness)
                self._shadow.generate(_SHADOW_VERTICES, moderngl.TRIANGLE_FAN)

    def _draw(self, seen: Seen, *, blended: bool, write_colour: bool = True) -> None:
        meshes = [mesh for mesh in self._uploaded(seen.actor.model) if mesh.finish.blended == blended]
        if meshes:
            self._palette.orphan()
            self._palette.write(seen.actor.stance.palette)
            self._palette.bind_to_uniform_block(0)
        for finish, shader, array, textures in meshes:
            cull = not finish.two_sided
            set_state(self._context, write_depth=not blended, write_colour=write_colour, cull=cull, hard_edged=True)
            shader.set(**seen.uniforms, cutoff=finish.cutoff, blended=float(blended), two_sided=float(not cull))
            for unit, texture in enumerate(textures):
                texture.use(unit)
            array.render()

    def _uploaded(self, model: Model) -> list[_Mesh]:
        if model not in self._meshes:
            textures = {use: self._texture(*picture) for use, picture in model.textures.items()}
            self._meshes[model] = [self._mesh(batch, textures) for batch in model.batches]
        return self._meshes[model]

    def _mesh(self, batch: Batch, textures: dict[TextureUse, moderngl.Texture]) -> _Mesh:
        finish = batch.finish
        uses = finish.colour_texture, finish.emission_texture
        textured = any(uses) or finish.cutoff > 0
        defines = ("SKINNED",) * finish.skinned + ("TEXTURED",) * textured
        if defines not in self._shaders:
            self._shaders[defines] = Shader(self._context, "model", defines)
            self._shaders[defines].set(emission_texture=1)
        shader = self._shaders[defines]
        names = VERTEX.names or ()
        layout = " ".join(f"{VERTEX[name].shape[0]}f" for name in names)
        content = [(self._context.buffer(batch.vertices.tobytes()), layout, *names)]
        indices = self._context.buffer(batch.triangles.astype(np.uint32).tobytes())
        array = self._context.vertex_array(shader.program, content, indices, skip_errors=True)
        return _Mesh(finish, shader, array, tuple(textures[use] if use else self._white for use in uses) * textured)

    def _texture(self, rgba: Pixels, sampler: Sampler) -> moderngl.Texture:
        texture = self._context.texture((rgba.shape[1], rgba.shape[0]), 4, rgba.tobytes())
        texture.build_mipmaps()
        texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, _NEAREST if sampler.mag_filter == _NEAREST else moderngl.LINEAR
        texture.repeat_x, texture.repeat_y = sampler.wrap_s != _CLAMP, sampler.wrap_t != _CLAMP
        return texture


def _reach_of(actor: Actor) -> float:
    """The radius round its origin that holds it and its shadow."""
    reach = actor.model.reach * actor.node.scale
    return 3 * reach + abs(actor.mount_from_node.position[2]) if actor.node.shadow else reach


def _within(angle: float, centre: Vec3, radius: float) -> bool:
    """Whether a sphere in the eye's frame comes within this angle of its axis."""
    x, y, z = centre
    distance = math.hypot(x, y, z)
    return distance <= radius or math.atan2(math.hypot(x, y), z) - math.asin(radius / distance) < angle


def _shadow_of(actor: Actor) -> tuple[Vec3, float, float]:
    """The shadow's centre on the mount's floor, its radius and its darkness. It spreads and pales with height."""
    (left, front, bottom), (right, back, top) = (actor.stance.bulk * actor.node.scale).tolist()
    x, y, z = actor.mount_from_node.apply(((left + right) / 2, (front + back) / 2, (bottom + top) / 2))
    radius = 0.5 * (right - left + back - front) + 1e-9
    lift = max(z - (top - bottom) / 2, 0.0) / radius
    return (x, y, 0.0), radius * (1 + 0.15 * min(lift, 4.0)), 0.62 * actor.node.tint[3] / (1 + 0.6 * lift)
