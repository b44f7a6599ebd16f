"""Turns the wand's motion into slashes: the whole surface that the blade swept, however fast it went."""

import math
from itertools import pairwise

from msgspec import Struct

from arsses.engine.body import direction_of
from arsses.geometry.pose import Pose, Vec3, compose, turn_about
from arsses.signals.inputs import Gesture, Located, PlayerInput

BLADE_M, SUNBLADE_M = 0.95, 1.9
_SLOWEST_M_S = 1.8  # at the tip; anything slower is a touch
_LONGEST_GAP_S = 0.25
_FASTEST_RAD_S = 60.0  # beyond any wrist: the wand was recentred
_STEP_M = 0.04
_HALF_ARC_RAD = 0.4  # of a swing known only as a gesture
_SAME_STROKE_S = 0.3
_MOST_GRACE_M = 0.2


class Slash(Struct, frozen=True):
    start: Pose
    end: Pose
    length: float
    grace: float  # metres by which it may miss, for the wand's doubt
    time: float

    def tips(self, steps: int) -> list[Vec3]:
        return [self.start.towards(self.end, step / steps).apply((self.length, 0, 0)) for step in range(steps + 1)]

    @property
    def steepness(self) -> float:
        """0 for a level stroke, 1 for an upright one."""
        first, last = self.tips(1)
        return abs(last[2] - first[2]) / max(math.dist(first, last), 1e-9)

    def cuts(self, centre: Vec3, radius: float) -> bool:
        if math.dist(centre, self.end.position) > self.length + 1:
            return False
        steps = math.ceil(sum(math.dist(*pair) for pair in pairwise(self.tips(2))) / _STEP_M) or 1
        for step in range(steps + 1):
            along, left, up = self.start.towards(self.end, step / steps).inverse().apply(centre)
            if math.hypot(along - min(max(along, 0), self.length), left, up) <= radius + self.grace:
                return True
        return False


class Blade(Struct):
    wand: Located | None = None
    head: Pose | None = None
    swept_at: float = -1.0
    trail: list[Slash] = []  # the latest, to draw

    def follow(self, player: PlayerInput, time: float, length: float) -> Slash | None:
        wand, before, head_before = player.wand, self.wand, self.head
        self.trail = [slash for slash in self.trail if time - slash.time < _SAME_STROKE_S]
        if wand is None or player.head is None:
            self.wand = None
            return None
        ends = None
        if before is None or wand.pose != before.pose or wand.time - before.time > _LONGEST_GAP_S / 4:
            self.wand, self.head = wand, player.head.pose
            if before and head_before and _is_stroke(before, wand, player.head.pose @ head_before.inverse()):
                ends, self.swept_at = (before.pose, wand.pose), time
        swing = next((made for made in player.gestures if made.name == "swing"), None)
        if swing and time - self.swept_at > _SAME_STROKE_S:
            ends = _arc(wand.pose, swing)
        if ends is None:
            return None
        self.trail.append(Slash(*ends, length, min(2 * wand.doubt, _MOST_GRACE_M), time))
        return self.trail[-1]


def _is_stroke(before: Located, now: Located, head_motion: Pose) -> bool:
    """The tip must move fast both in the room and past the head: turning round with the sword out is no slash."""
    seconds = now.time - before.time
    if not 1e-3 < seconds <= _LONGEST_GAP_S or before.pose.angle_to(now.pose) > _FASTEST_RAD_S * seconds:
        return False
    was, tip = (wand.pose.apply((BLADE_M, 0, 0)) for wand in (before, now))
    return min(math.dist(was, tip), math.dist(head_motion.apply(was), tip)) >= _SLOWEST_M_S * seconds


def _arc(wand: Pose, swing: Gesture) -> tuple[Pose, Pose]:
    """A stroke through where the wand points. One of unknown direction is level."""
    (x, y, z), (a, b, c) = direction_of(wand), swing.direction
    axis = (y * c - z * b, z * a - x * c, x * b - y * a)
    axis = axis if math.hypot(*axis) > 1e-3 else (0.0, 0.0, 1.0)
    start, end = (compose(turn_about(axis, side * _HALF_ARC_RAD), wand.rotation) for side in (-1, 1))
    return Pose(wand.position, start), Pose(wand.position, end)
