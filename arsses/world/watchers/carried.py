"""A controller carried by someone with no camera: how it has moved, and which way it points in the room."""

import cmath
import math
from collections import deque

import numpy as np
from msgspec import structs

from arsses.geometry.history import PoseHistory
from arsses.geometry.pose import Pose, Quat, Vec3, compose, rotate
from arsses.room.room import Point
from arsses.signals.controller import GRAVITY, LONGEST_GAP_S, ControllerState
from arsses.signals.inputs import Gesture, Located
from arsses.world.motion.kinematics import eased
from arsses.world.motion.tracker import MotionTracker
from arsses.world.wand.arm import AHEAD, Arm, bearing_of
from arsses.world.wand.heading import Heading

SWERVE_S = 1.0  # long enough to even out an arm's swing, and short enough for integrated acceleration
_STEEPEST, _NEAREST_BASE_M = 0.9, 1.0
_ARM_DOUBT_M, _TYPICAL_SHOT_M = 0.08, 3.0
_REACH_M, _ASIDE_M = 0.3, 0.15  # from the body's middle to the hand, roughly
_KEPT_EVERY_S = 0.014
CALM_M_S2 = 0.5  # the most effort of someone who stands still


class Carried:
    """Times are the hub's. Places on the floor are complex numbers."""

    def __init__(self) -> None:
        self.heading, self.oriented = Heading(), False
        self.stepped_at = -math.inf
        self.effort = 0.0  # its recent acceleration, m/s²
        self._motion, self._rotations = MotionTracker(), PoseHistory()
        self._latest: tuple[float, Quat] | None = None
        self._trail: deque[tuple[float, complex]] = deque(maxlen=256)  # integrated twice, so only its bends mean much
        self._place = self._velocity = 0j
        self._course: deque[tuple[float, complex]] = deque(maxlen=32)  # the same, turned into the room as it goes
        self._room_place = self._room_velocity = 0j

    @property
    def lying(self) -> bool:
        """Put down, and so telling nothing of its player."""
        return self._motion.resting

    def follow(self, state: ControllerState, offset_s: float, now: float) -> tuple[Gesture, ...]:
        forces, gestures = {sample.time: sample.accel for sample in state.samples}, list[Gesture]()
        for moment in self._motion.follow(state):
            time = moment.time + offset_s
            step_s = time - self._latest[0] if self._latest else math.inf
            self._latest = time, moment.rotation
            if not -LONGEST_GAP_S < step_s < LONGEST_GAP_S:
                self._trail.clear()
                self._course.clear()
                step_s = 0.0
            x, y, z = rotate(moment.rotation, forces[moment.time])
            self._velocity += complex(x, y) * step_s
            self._place += self._velocity * step_s
            turn = cmath.exp(1j * self.heading.turn_rad)
            self._room_velocity += complex(x, y) * turn * step_s
            self._room_place += self._room_velocity * step_s
            self.effort = eased(self.effort, math.hypot(x, y, z - GRAVITY), abs(step_s), 0.3)
            if not self._trail or time - self._trail[-1][0] > _KEPT_EVERY_S:
                arm = _REACH_M * complex(*rotate(moment.rotation, AHEAD)[:2]) - _ASIDE_M * 1j * self.facing
                self._trail.append((time, self._place - arm))
                self._course.append((time, self._room_place - arm * turn))
                self._rotations.add(time, Pose(rotation=moment.rotation))
            gestures += moment.gestures
        self.stepped_at = now if any(made.name == "step" for made in gestures) else self.stepped_at
        self.heading.advance(now, self.lying)
        self.oriented &= state.connected
        return tuple(
            structs.replace(made, time=made.time + offset_s, direction=rotate(self.heading.turn, made.direction))
            for made in gestures
        )

    def swerve(self, time: float) -> complex | None:
        """How far its player is from where they would be had they kept their velocity, in the controller's world."""
        if not self._trail or not self._trail[0][0] + 2 * SWERVE_S <= time <= self._trail[-1][0] + 0.1:
            return None
        times, places = zip(*self._trail, strict=True)
        return complex(np.interp(time - SWERVE_S * np.arange(3), times, places) @ (1, -2, 1))

    def reckoned(self, time: float) -> complex | None:
        """Where its player is in the room, but for a drift that changes slowly."""
        if not self.oriented or len(self._course) < 2 or not self._course[0][0] <= time <= self._course[-1][0] + 0.1:
            return None
        times, places = zip(*self._course, strict=True)
        return complex(np.interp(time, times, places)) + self._room_velocity * max(time - times[-1], 0.0)

    def still(self, time: float) -> bool:
        return self.effort < CALM_M_S2 and time - self.stepped_at > 0.7

    @property
    def facing(self) -> complex:
        """In its own world. One that hangs at the side has its buttons to the front."""
        if self._latest is None:
            return 1
        ahead, up = rotate(self._latest[1], AHEAD), rotate(self._latest[1], (0.0, 0.0, 1.0))
        return cmath.exp(1j * cmath.phase(complex(*ahead[:2]) - ahead[2] * complex(*up[:2])))

    def head(self, eye: Vec3) -> Pose:
        return _facing(eye, cmath.phase(self.facing) + self.heading.turn_rad)

    def point_at(self, base: Point, eye: Vec3, time: float) -> bool:
        """Set the heading. It cannot be done from the base itself, or pointing straight down."""
        pointing = rotate(self._in_room(time), AHEAD)
        if self._latest is None or abs(pointing[2]) > _STEEPEST or math.dist(base, eye[:2]) < _NEAREST_BASE_M:
            return False
        way = (base[0] - eye[0], base[1] - eye[1], 0.0)
        hand = _hand(_facing(eye, bearing_of(way)), (way[0] / math.hypot(*way), way[1] / math.hypot(*way), pointing[2]))
        wanted = bearing_of((base[0] - hand[0], base[1] - hand[1], 0.0))
        self.heading.aim(math.remainder(wanted - bearing_of(pointing), math.tau))
        self.oriented = True
        return True

    def wand(self, head: Located, time: float) -> Located | None:
        """None until the heading is known. Its doubt includes how far that could put a shot off."""
        if not self.oriented:
            return None
        rotation = self._in_room(time)
        doubt = math.hypot(head.doubt, _ARM_DOUBT_M, self.heading.doubt_rad * _TYPICAL_SHOT_M)
        return Located(Pose(_hand(head.pose, rotate(rotation, AHEAD)), rotation), time, doubt)

    def _in_room(self, time: float) -> Quat:
        own = self._rotations.at(time) or Pose(rotation=self._latest[1] if self._latest else Pose().rotation)
        return compose(self.heading.turn, own.rotation)


def _facing(eye: Vec3, bearing: float) -> Pose:
    return Pose.looking(eye, (eye[0] + math.cos(bearing), eye[1] + math.sin(bearing), eye[2]))


def _hand(head: Pose, pointing: Vec3) -> Vec3:
    arm = Arm(left_handed=False)
    arm.follow(0.0, head)
    return arm.world_from_shoulder.apply(arm.reach(pointing))
