"""Gestures that carry the hand along: thrust, throw, and draw and release."""

import math

from arsses.signals.inputs import Gesture
from arsses.world.motion.kinematics import Kinematics, dot, unit

_THRUST_M_S, _THRUST_M_S2 = 1.0, 8.0
_STRAIGHT_RAD_S = 3.0  # a hand that turns faster is swinging
_THROW_M_S = 1.0
_PULL_M_S, _DRAW_M = 0.1, 0.1


class Thrusts:
    """A hard push the way the controller points, reported as it stops gaining speed."""

    def __init__(self) -> None:
        self._push = self._turn = 0.0
        self._spent = False

    def update(self, now: Kinematics, walking: bool) -> Gesture | None:
        speed, push = dot(now.velocity, now.pointing), dot(now.accel, now.pointing)
        if speed < 0.2:
            self._push, self._turn, self._spent = 0.0, 0.0, False
        self._push, self._turn = max(self._push, push), max(self._turn, math.hypot(*now.turning))
        if self._spent or push > 0 or speed < _THRUST_M_S * (2 if walking else 1) or self._push < _THRUST_M_S2:
            return None
        self._spent = True
        if self._turn > _STRAIGHT_RAD_S or speed < 0.8 * math.hypot(*now.velocity):
            return None
        return Gesture("thrust", now.time, speed, unit(now.velocity), twist=now.rate[0])


class Grip:
    """While the trigger is held the hand holds something: a ball to throw, or a string to draw and release."""

    def __init__(self) -> None:
        self._held = False
        self._pulled_m = self._drawn_m = 0.0

    def update(self, now: Kinematics, held: bool) -> Gesture | None:
        was_held, self._held = self._held, held
        if held:
            return self._pull(now)
        if not was_held:
            return None
        pulled_m, self._pulled_m, self._drawn_m = self._pulled_m, 0.0, 0.0
        speed = math.hypot(*now.velocity)
        if pulled_m >= _DRAW_M:
            return Gesture("release", now.time, direction=now.pointing, reach=pulled_m)
        if speed >= _THROW_M_S:
            return Gesture("throw", now.time, speed, unit(now.velocity), twist=now.rate[0])
        return None

    def _pull(self, now: Kinematics) -> Gesture | None:
        backwards = -dot(now.velocity, now.pointing)
        if backwards < -_THROW_M_S or math.hypot(*now.turning) > _STRAIGHT_RAD_S:  # it was the wind-up of a throw
            self._pulled_m = self._drawn_m = 0.0
        elif backwards > max(_PULL_M_S, 0.7 * math.hypot(*now.velocity)):
            self._pulled_m += backwards * now.step_s
        elif self._pulled_m >= self._drawn_m + _DRAW_M:
            self._drawn_m = self._pulled_m
            return Gesture("draw", now.time, direction=now.pointing, reach=self._drawn_m)
        return None
