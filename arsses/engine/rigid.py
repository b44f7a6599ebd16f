"""Rigid bodies. This is the only module that knows rapier3d.

A tumble is worked out whole from its starting point, so a title keeps plain numbers and no physics world: they
snapshot and replay exactly. It takes tens of milliseconds, so ask for it through `tick.think`.
"""

import struct
from importlib.util import find_spec

from msgspec import Struct

from arsses.errors import UserError
from arsses.geometry.pose import ORIGIN, Pose, Vec3

_FRAME_RATE, _STEPS_A_FRAME = 40, 6
_POSE = struct.Struct("<7f")


class Solid(Struct, frozen=True):
    """A ball if it has a radius, or else the convex hull of its corners. One with no mass is fixed."""

    position: Vec3
    corners: tuple[Vec3, ...] = ()
    radius: float = 0.0
    mass: float = 0.0
    friction: float = 0.2
    bounce: float = 0.3
    velocity: Vec3 = ORIGIN
    spin: Vec3 = ORIGIN


class Tumble(Struct, frozen=True):
    """Where the solids that have mass went."""

    count: int
    frames: bytes

    def poses(self, seconds: float) -> list[Pose]:
        """In the order given. The first and last frames hold before and after."""
        last = len(self.frames) // (_POSE.size * self.count) - 1
        place = min(max(seconds * _FRAME_RATE, 0.0), last)
        frame = min(int(place), last - 1)
        return [
            self._pose(frame, body).towards(self._pose(frame + 1, body), place - frame) for body in range(self.count)
        ]

    def _pose(self, frame: int, body: int) -> Pose:
        values = _POSE.unpack_from(self.frames, (frame * self.count + body) * _POSE.size)
        return Pose(values[:3], values[3:])


def block(low: Vec3, high: Vec3, friction: float = 0.2, bounce: float = 0.3) -> Solid:
    """A fixed box between two corners."""
    corners = tuple((x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2]))
    return Solid(ORIGIN, corners, friction=friction, bounce=bounce)


def require_physics(title: str) -> None:
    if find_spec("rapier3d") is None:
        raise UserError(f"{title} needs rapier3d, which Intel Macs and ARM Linux lack: choose another title.")


def tumble(solids: list[Solid], seconds: float) -> Tumble:
    import rapier3d as rapier

    world = rapier.PhysicsWorld(gravity=(0.0, 0.0, -9.81))
    world.set_num_threads(1)
    world.integration_parameters.dt = 1 / (_FRAME_RATE * _STEPS_A_FRAME)
    moving = []
    for solid in solids:
        shape = rapier.Collider.ball(solid.radius) if solid.radius else rapier.Collider.convex_hull(solid.corners)
        shape = shape.friction(solid.friction).restitution(solid.bounce)
        if solid.mass:
            body = rapier.RigidBody.dynamic().translation(solid.position).linvel(solid.velocity).angvel(solid.spin)
            moving.append(world.add_body(body, [shape.mass(solid.mass)]))
        else:
            world.add_collider(shape.translation(solid.position))
    frames = bytearray()
    for _ in range(round(seconds * _FRAME_RATE) + 1):
        for handle in moving:
            found = world.rigid_bodies[handle]
            at, turn = found.translation, found.rotation
            frames += _POSE.pack(at.x, at.y, at.z, turn.i, turn.j, turn.k, turn.w)
        for _ in range(_STEPS_A_FRAME):
            world.step()
    return Tumble(len(moving), bytes(frames))
