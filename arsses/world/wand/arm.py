"""Where a hand probably is, given the head and the way that the hand points."""

import math
from dataclasses import dataclass

from arsses.geometry.pose import UP, Pose, Quat, Vec3, compose, rotate, turn_about
from arsses.world.motion.kinematics import mix, unit

AHEAD: Vec3 = (1.0, 0.0, 0.0)
_NECK_FROM_CAMERA: Vec3 = (0.0, 0.1, -0.13)  # the point that the head turns about, in the camera's axes
_SHOULDER_OUT_M, _SHOULDER_DOWN_M = 0.18, 0.14  # from that point
_UPPER_ARM_M, _FOREARM_M = 0.3, 0.33  # the forearm runs to the middle of the grip
_NECK_RAD, _FOLLOW_S = 0.7, 1.5  # how far the head turns before the shoulders must, and how soon they do anyway
_FACING_M = 0.9


@dataclass(frozen=True)
class Stance:
    left_handed: bool = False
    facing: bool = False  # the camera stands still and faces the player, as a laptop's does

    def head(self, world_from_camera: Pose) -> Pose:
        if not self.facing:
            return world_from_camera
        return Pose.looking(world_from_camera.apply((0.0, -0.1, _FACING_M)), world_from_camera.position)


def bearing_of(direction: Vec3) -> float:
    return math.atan2(direction[1], direction[0])


def pointing_along(direction: Vec3) -> Quat:
    """A wand that points that way with its buttons up."""
    rise = math.atan2(direction[2], math.hypot(direction[0], direction[1]))
    return compose(turn_about(UP, bearing_of(direction)), turn_about((0.0, -1.0, 0.0), rise))


def faced_by(head: Pose) -> float:
    """The head's bearing, read from ear to ear so that it holds when looking straight down."""
    return bearing_of(rotate(head.rotation, (1.0, 0.0, 0.0))) + math.pi / 2


class Arm:
    def __init__(self, left_handed: bool) -> None:
        self.world_from_shoulder = Pose()  # x forward, y left, z up
        self._inwards = -1.0 if left_handed else 1.0
        self._bearing, self._gaze = 0.0, AHEAD
        self._time = -math.inf

    def follow(self, time: float, head: Pose) -> None:
        turned = math.remainder(faced_by(head) - self._bearing, math.tau)
        turned *= math.exp(-max(time - self._time, 0.0) / _FOLLOW_S)
        self._bearing, self._time = faced_by(head) - min(max(turned, -_NECK_RAD), _NECK_RAD), time
        self._gaze = rotate(head.rotation, (0.0, 0.0, 1.0))
        neck = Pose(head.apply(_NECK_FROM_CAMERA), turn_about(UP, self._bearing))
        self.world_from_shoulder = neck @ Pose((0.0, -_SHOULDER_OUT_M * self._inwards, -_SHOULDER_DOWN_M))

    def reach(self, pointing: Vec3) -> Vec3:
        """The hand in the shoulder's frame. Players keep it near their line of sight, and the wrist does the rest."""
        aim = rotate(turn_about(UP, -self._bearing), mix(pointing, 0.5, self._gaze, 0.5))
        forearm = unit(mix(aim, 1.0, (0.0, 0.2 * self._inwards, 0.5), 1.0))
        upper_arm = unit(mix(aim, 1.0, (0.0, 0.0, -0.5), 1.0))
        return mix(upper_arm, _UPPER_ARM_M, forearm, _FOREARM_M)
