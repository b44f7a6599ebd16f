"""Draws a player who has no real body."""

import math

from arsses.engine.body import apart
from arsses.engine.plan import SEAT_COLOURS
from arsses.geometry.pose import UP, Pose, Vec3, rotate, turn_about
from arsses.room.room import Point
from arsses.signals.inputs import Seat
from arsses.view.scene import Node

ANDROID = "android"
_EYE_SHARE = 0.9  # of the model's height
_GONE_M, _SOLID_M = 0.6, 1.2


def heading(head: Pose) -> float:
    """The way that a head faces, in radians from +x towards +y."""
    x, y, _ = rotate(head.rotation, (0.0, 0.0, 1.0))
    return math.atan2(y, x)


def android(seat: Seat, head: Pose, velocity: Point, eye: Vec3 | None = None) -> Node:
    """It fades as it nears the `eye`, so that it never blinds someone who is running."""
    (x, y, z), speed = head.position, math.hypot(*velocity)
    opacity = min(max((apart(eye, (x, y)) - _GONE_M) / (_SOLID_M - _GONE_M), 0.0), 1.0) if eye else 1.0
    return Node(
        f"body:{seat}",
        ANDROID,
        pose=Pose((x, y, 0.0), turn_about(UP, heading(head) + math.pi / 2)),
        scale=z / _EYE_SHARE,
        velocity=(*velocity, 0.0),
        clip="move" if speed > 0.3 else "idle",
        tint=(*SEAT_COLOURS[seat][:3], opacity),
    )
