"""Swings: peaks in how fast the tip sweeps round."""

import math
from dataclasses import dataclass

from arsses.geometry.pose import ORIGIN, Vec3
from arsses.signals.inputs import Gesture
from arsses.world.motion.kinematics import Kinematics, cross, dot, eased, mix, unit

TIP_RADIUS_M = 0.8  # from the elbow to the tip of a short blade
_GENTLE_RAD_S = 2.6
_HARD_RAD_S = 6.5  # a walker's arm or thigh does not turn this fast
_FLICK_RAD_S = 9.0  # nor does an idle wrist turn this fast
_CORNER_RAD_S = 4.5  # a walker turning round
_KNOCK_ARC_RAD = 0.15  # a knock is fast, but goes nowhere
_EFFORT_M_S2 = 2.6  # turning the controller on the spot does not carry the hand along
_LIMB_ARC_RAD = 0.85  # a walker's arm or thigh has swung less than this when it is fastest
_LEVEL_YAW = 0.35  # with less of its turn about the vertical, a swing is up or down rather than across
_SOONEST_S, _LATEST_S = 0.02, 0.07  # after its peak, a swing is reported once it has clearly slowed
_RECOVERY_S = 0.5  # after a swing, a much weaker one is the arm coming back


@dataclass(frozen=True, slots=True)
class _Peak:
    time: float
    rate: float
    direction: Vec3
    twist: float
    arc: float  # swept so far
    yaw: float  # the share of the turn that is anticlockwise from above, -1 to 1
    height: float  # of the tip, from -1 (pointing down) to 1


class Swings:
    def __init__(self, left_handed: bool) -> None:
        self._left_handed = left_handed
        self._rate = self._accel = self._effort = 0.0
        self._swept: Vec3 = ORIGIN
        self._peak: _Peak | None = None  # the highest not yet reported
        self._last: _Peak | None = None
        self._spent = 0.0  # the rate already reported for this stroke

    def update(self, now: Kinematics, walking: bool) -> Gesture | None:
        self._rate = eased(self._rate, math.hypot(*now.turning), now.step_s, 0.008)
        self._accel = eased(self._accel, math.hypot(*now.accel), now.step_s, 0.05)
        self._effort = max(self._accel, self._effort * (1 - now.step_s))
        if self._rate < max(1.0, 0.5 * self._spent) or dot(self._swept, now.turning) < 0:
            self._swept, self._spent = ORIGIN, 0.0
        self._swept = mix(self._swept, 1, now.turning, now.step_s)
        if self._rate > (1.01 * self._peak.rate if self._peak else max(_GENTLE_RAD_S, 1.25 * self._spent)):
            arc, yaw = math.hypot(*self._swept), unit(now.turning)[2]
            travel = unit(cross(now.turning, now.pointing))
            self._peak = _Peak(now.time, self._rate, travel, now.rate[0], arc, yaw, now.pointing[2])
        peak = self._peak
        if peak is None or now.time - peak.time < (_SOONEST_S if self._rate < 0.93 * peak.rate else _LATEST_S):
            return None
        self._peak = None
        if not self._meant(peak, walking):
            return None
        self._last, self._spent = peak, peak.rate
        # While the tip hangs low, most of a turn about the vertical is felt as twist.
        rolled = peak.twist * min(peak.height, 0.0)
        yaw = (peak.yaw * peak.rate + rolled) / math.hypot(peak.rate, rolled)
        sense = sense_of(yaw, peak.direction, peak.height, self._left_handed)
        return Gesture("swing", peak.time, peak.rate * TIP_RADIUS_M, peak.direction, sense, peak.twist)

    def _meant(self, peak: _Peak, walking: bool) -> bool:
        if self._last and peak.time - self._last.time < _RECOVERY_S and peak.rate < 0.8 * self._last.rate:
            return False
        if peak.arc < _KNOCK_ARC_RAD or (self._effort < _EFFORT_M_S2 and peak.rate < _FLICK_RAD_S):
            return False
        like_a_limb = peak.arc < _LIMB_ARC_RAD and (walking or abs(peak.yaw) < _LEVEL_YAW)
        like_a_corner = walking and peak.rate < _CORNER_RAD_S
        return peak.rate >= _HARD_RAD_S or not (like_a_limb or like_a_corner)


def sense_of(yaw: float, direction: Vec3, height: float, left_handed: bool) -> str:
    """`yaw` is the share of the turn that is anticlockwise from above, and `height` the tip's; both from -1 to 1."""
    if abs(yaw) >= _LEVEL_YAW:
        return "forehand" if (yaw > 0) != left_handed else "backhand"
    return "overhead" if direction[2] < height else "underarm"
