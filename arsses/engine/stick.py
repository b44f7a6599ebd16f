"""The stick, for a title in which it drives something."""

import math

from arsses.engine.body import apart, bearing
from arsses.engine.setup import Button
from arsses.room.room import Point
from arsses.signals.inputs import PlayerInput

STICK = Button("stick", "Move")
_DEAD_ZONE = 0.15


def lean(player: PlayerInput) -> Point:
    """Right and up, no longer than 1: from either Joy-Con's stick, or else the arrow keys."""
    held = player.buttons
    keys = float(("right" in held) - ("left" in held)), float(("up" in held) - ("down" in held))
    for x, y in (player.stick, player.second_stick, keys):
        if (length := math.hypot(x, y)) > _DEAD_ZONE:
            return x / max(length, 1.0), y / max(length, 1.0)
    return 0.0, 0.0


def along_the_floor(stick: Point, yaw: float) -> Point:
    """Up is away from someone who faces `yaw`."""
    cos, sin = math.cos(yaw), math.sin(yaw)
    return stick[1] * cos + stick[0] * sin, stick[1] * sin - stick[0] * cos


def towards(start: Point, goal: Point, yaw: float, ease: float) -> Point:
    """How someone who faces `yaw` leans the stick to drive from `start` to `goal`, slowing within `ease` of it."""
    turn, length = bearing(start, goal) - yaw, min(apart(start, goal) / ease, 1.0)
    return -length * math.sin(turn), length * math.cos(turn)
