"""A Box's lock: shoot a circle, follow the line to the next, and so on to the last."""

import math

from msgspec import Struct

from arsses.engine.body import bearing, direction_of
from arsses.engine.dice import Dice
from arsses.geometry.pose import Pose, Vec3
from arsses.room.room import Point

NEAR_M = 2.2  # the lock appears, and its opener shows on every radar
CIRCLE_M, LINE_M = 0.14, 0.17  # how far off the pointer may be
_LONGEST_STEP = 0.45  # of a line, in one movement: a flick to the far end does not trace it
_MIDDLE_M = 1.15
_CORNERS = ((-0.42, -0.22), (0.42, -0.22), (0.3, 0.3), (-0.3, 0.3))


class Lock(Struct):
    """It stands upright over its Box, facing whoever came near. Places on it are to the right and up."""

    box: Point
    yaw: float  # the way that its opener looked at it
    circles: tuple[Point, ...]
    shot: int = 0  # circles
    traced: float = 1.0  # share of the line to the next circle

    @classmethod
    def facing(cls, box: Point, opener: Point, dice: Dice) -> "Lock":
        return cls(box, bearing(opener, box), tuple(dice.shuffled(_CORNERS)[:3]))

    @property
    def is_open(self) -> bool:
        return self.shot == len(self.circles)

    def in_room(self, spot: Point) -> Vec3:
        right, up = spot
        return self.box[0] + right * math.sin(self.yaw), self.box[1] - right * math.cos(self.yaw), _MIDDLE_M + up

    def on_line(self, share: float) -> Point:
        (x, y), (to_x, to_y) = self.circles[self.shot - 1], self.circles[self.shot]
        return x + (to_x - x) * min(share, 1.0), y + (to_y - y) * min(share, 1.0)

    def pointed_at(self, wand: Pose) -> Point | None:
        (x, y, z), (dx, dy, dz), cos, sin = wand.position, direction_of(wand), math.cos(self.yaw), math.sin(self.yaw)
        closing = dx * cos + dy * sin
        if abs(closing) < 1e-3 or (metres := ((self.box[0] - x) * cos + (self.box[1] - y) * sin) / closing) < 0:
            return None
        return (x + dx * metres - self.box[0]) * sin - (
            y + dy * metres - self.box[1]
        ) * cos, z + dz * metres - _MIDDLE_M

    def follow(self, wand: Pose) -> None:
        """Leaving the line sends the trace back to its start."""
        if self.traced >= 1:
            return
        spot = self.pointed_at(wand) or (math.inf, math.inf)
        shares = (self.traced + _LONGEST_STEP * step / 5 for step in range(-5, 6))
        off, share = min((math.dist(spot, self.on_line(max(share, 0))), share) for share in shares)
        if off > LINE_M:
            self.traced = 0.0
        else:
            self.traced = 1.0 if math.dist(spot, self.circles[self.shot]) <= CIRCLE_M else max(self.traced, share)

    def shoot(self, wand: Pose) -> bool:
        """Whether that broke the next circle."""
        spot = self.pointed_at(wand)
        if self.traced < 1 or spot is None or math.dist(spot, self.circles[self.shot]) > CIRCLE_M:
            return False
        self.shot, self.traced = self.shot + 1, 0.0
        return True
