"""Where the picture of Gress hangs in the room: on the TV, or else on a wall."""

import math
from itertools import product

from msgspec import Struct

from arsses.codes.tv import ASPECT
from arsses.engine.staging import standing
from arsses.geometry.pose import UP, Pose, Vec3, rotate
from arsses.room.room import Point, Room
from arsses.signals.inputs import CardInput

_VIRTUAL_HEIGHT_M, _MIDDLE_M = 0.9, 1.35
_ROOMY_M, _NEAREST_M, _FARTHEST_M, _PROUD_M = 1.8, 0.9, 3.6, 0.06


class Screen(Struct, frozen=True):
    centre: Vec3
    yaw: float  # the way that it faces
    height: float
    real: bool = False

    @classmethod
    def of(cls, tv: CardInput) -> "Screen":
        x, y, _ = rotate(tv.place.pose.rotation, UP)
        return cls(tv.place.pose.position, math.atan2(y, x), tv.size, real=True)

    @property
    def unit(self) -> float:
        return self.height / 9

    @property
    def pose(self) -> Pose:
        """x is to the picture's right, z to its top, and y into it."""
        return standing(self.centre, self.yaw)

    def at(self, place: Point, out_m: float = 0.0) -> Vec3:
        (x, y, z), right, cos, sin = self.centre, place[0] * self.unit, math.cos(self.yaw), math.sin(self.yaw)
        return x - right * sin + out_m * cos, y + right * cos + out_m * sin, z + place[1] * self.unit


def on_a_wall(room: Room, eye: Vec3, yaw: float) -> Screen:
    """On the clear stretch of wall that takes the least turning to; failing that, standing in the air."""
    eye = eye[0], eye[1], _MIDDLE_M
    angles = [yaw + turn * math.tau / 24 for turn in sorted(range(-12, 12), key=abs)]
    for nearest, angle in product((_ROOMY_M, _NEAREST_M), angles):
        hit = room.space.first_hit(eye, (math.cos(angle), math.sin(angle), 0.0), _FARTHEST_M)
        if hit is None or hit.object or hit.distance < nearest:
            continue
        (x, y, z), (nx, ny, _) = hit.point, hit.normal
        height = min(_VIRTUAL_HEIGHT_M, 0.55 * hit.distance)
        screen = Screen((x + _PROUD_M * nx, y + _PROUD_M * ny, z), math.atan2(ny, nx), height)
        corners = (screen.at((side * 4.5 * ASPECT, -4.0)) for side in (-1, 0, 1))
        if -nx * math.cos(angle) - ny * math.sin(angle) > 0.85 and all(room.space.sees(eye, at) for at in corners):
            return screen

    def reach(angle: float) -> float:
        hit = room.space.first_hit(eye, (math.cos(angle), math.sin(angle), 0.0), _ROOMY_M + _PROUD_M)
        return max(hit.distance - _PROUD_M, 0.3) if hit else _ROOMY_M

    angle = max(angles, key=reach)
    centre = eye[0] + reach(angle) * math.cos(angle), eye[1] + reach(angle) * math.sin(angle), _MIDDLE_M
    return Screen(centre, angle + math.pi, reach(angle) / 2)
