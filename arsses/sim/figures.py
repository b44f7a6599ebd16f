"""Arms that handle paper and people who walk about, made of capsules."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from arsses.geometry.pose import Floats, Pose, turn_about
from arsses.sim.glide import ease
from arsses.sim.rooms import upright
from arsses.sim.solids import Capsule
from arsses.sim.textures import INKS, Colour

SKIN: Colour = (214, 164, 136)
REACH_S = 0.25
# Joints of a right hand in metres: x to its right, y forward, z up, from the point that it acts on.
# Each row is a finger's knuckle, middle joint and tip; the thumb comes first.
_FLAT = np.array(
    [
        [(-0.028, -0.055, 0.018), (-0.054, -0.022, 0.015), (-0.062, 0.006, 0.013)],
        [(-0.028, 0.012, 0.02), (-0.031, 0.054, 0.018), (-0.032, 0.088, 0.013)],
        [(-0.009, 0.016, 0.021), (-0.01, 0.062, 0.019), (-0.01, 0.098, 0.013)],
        [(0.01, 0.013, 0.02), (0.011, 0.056, 0.018), (0.012, 0.09, 0.013)],
        [(0.028, 0.005, 0.018), (0.032, 0.039, 0.016), (0.035, 0.065, 0.013)],
    ]
)
_PINCHED = np.array(
    [
        [(-0.004, -0.098, 0.034), (-0.018, -0.052, 0.018), (-0.008, -0.014, 0.007)],
        [(0.006, -0.056, 0.06), (0.005, -0.016, 0.044), (0.003, 0.0, 0.01)],
        [(0.025, -0.054, 0.06), (0.025, -0.014, 0.044), (0.021, -0.008, 0.012)],
        [(0.042, -0.06, 0.055), (0.044, -0.025, 0.038), (0.038, -0.034, 0.014)],
        [(0.057, -0.07, 0.047), (0.06, -0.044, 0.033), (0.053, -0.054, 0.014)],
    ]
)
_FINGER_RADII = (0.0115, 0.0095, 0.0097, 0.0092, 0.0082)


class Figure(Protocol):
    def capsules(self, time: float) -> list[Capsule]: ...


@dataclass
class Arm:
    """Reaches in from below a shoulder, follows a target from `start` to `end`, and withdraws."""

    shoulder: Floats
    target: Callable[[float], Floats]
    start: float
    end: float
    pinching: bool = False
    roll: Callable[[float], float] = lambda time: 0.0

    def capsules(self, time: float) -> list[Capsule]:
        reach = ease((time - self.start) / REACH_S + 1) * ease((self.end - time) / REACH_S + 1)
        if reach == 0:
            return []
        target = self.target(time)
        rest = np.array([self.shoulder[0], self.shoulder[1] + 0.05, target[2] + 0.05])
        point, way = rest + (target - rest) * reach, target - self.shoulder
        heading = Pose(tuple(point), turn_about((0, 0, 1), math.atan2(-way[0], way[1])))
        world_from_hand = (heading @ Pose(rotation=turn_about((0, 1, 0), self.roll(time)))).matrix()
        grip = reach * self.pinching
        joints = _FLAT + (_PINCHED - _FLAT) * grip
        heel = joints[1:, 0] * (0.55, 0.3, 0.8) + (0.015 * grip, -0.066 - 0.04 * grip, 0.006)
        joints, heel = (part @ world_from_hand[:3, :3].T + point for part in (joints, heel))
        parts = [Capsule(low, high, 0.017, 0.0125, SKIN) for low, high in zip(heel, joints[1:, 0], strict=True)]
        parts.append(Capsule(heel[0], joints[0, 0], 0.018, 0.016, SKIN))
        for (knuckle, middle, tip), radius in zip(joints, _FINGER_RADII, strict=True):
            parts += [
                Capsule(knuckle, middle, radius * 1.15, radius, SKIN),
                Capsule(middle, tip, radius, radius * 0.82, SKIN),
            ]
        wrist = heel.mean(0) + np.array([0, 0, 0.003])
        forearm = np.array(heading.matrix()[:3, :3] @ (0.02, -0.25, 0.04))
        cuff, elbow = wrist + 0.45 * forearm, wrist + forearm
        return [
            *parts,
            Capsule(wrist, cuff, 0.025, 0.031, SKIN),
            Capsule(cuff, elbow, 0.034, 0.041, INKS[3], 0.25),
            Capsule(elbow, self.shoulder - (1 - reach) * np.array([0, 0.3, 0.1]), 0.041, 0.045, INKS[3], 0.25),
        ]


@dataclass(frozen=True)
class Person:
    route: Callable[[float], Floats]  # x and y on the floor
    shirt: Colour = INKS[0]
    height: float = 1.72
    bearing: float = 0.0  # the way they face while standing
    trousers: Colour = INKS[3]
    facing: Callable[[float], float] | None = None  # by default, the way they go
    right_hand: Callable[[float], Floats] | None = None  # in the world; by default it swings at their side
    gait: Callable[[float], float] = lambda time: time * math.tau * 0.9  # one turn for every two steps

    def _stance(self, time: float) -> tuple[Pose, float]:
        """Their frame (on the floor, y up, z forward) and their speed."""
        x, y = self.route(time)
        east, north = (self.route(time + 0.25) - self.route(time - 0.25)) / 0.5
        bearing = math.atan2(north + 0.02 * math.sin(self.bearing), east + 0.02 * math.cos(self.bearing))
        return upright((x, y, 0.0), self.facing(time) if self.facing else bearing), math.hypot(east, north)

    def back(self, time: float) -> Pose:
        """The place of a sheet worn between the shoulders."""
        return self._stance(time)[0] @ Pose((0.0, 0.7 * self.height, -0.135), turn_about((0, 1, 0), math.pi))

    def capsules(self, time: float) -> list[Capsule]:
        stance, speed = self._stance(time)
        stride = min(speed, 1.3) * 0.13 * math.sin(self.gait(time))

        def joint(x: float, y: float, z: float = 0.0) -> Floats:
            return np.array(stance.apply((x * self.height, y * self.height, z * self.height)))

        parts = [
            Capsule(joint(0, 0.82), joint(0, 0.9), 0.05, 0.048, SKIN),
            Capsule(joint(0, 0.91, 0.008), joint(0, 0.94, 0.004), 0.078, 0.088, SKIN),
            Capsule(joint(0, 0.93, -0.012), joint(0, 0.947, -0.004), 0.084, 0.092, (64, 46, 36), 0.3),
        ]
        for side in (-1, 1):
            swing = side * stride
            knee, ankle = joint(0.055 * side, 0.28, 0.6 * swing + 0.01), joint(0.055 * side, 0.04, swing)
            elbow, wrist = joint(0.135 * side, 0.63, -0.35 * swing), joint(0.135 * side, 0.49, 0.03 - 0.7 * swing)
            if self.right_hand and side < 0:
                wrist = self.right_hand(time)
                elbow = (joint(0.15 * side, 0.74) + wrist) / 2
            parts += [
                Capsule(joint(0.03 * side, 0.56), joint(0.042 * side, 0.77), 0.11, 0.115, self.shirt, 0.6),
                Capsule(joint(0.05 * side, 0.51), knee, 0.088, 0.06, self.trousers, 0.2),
                Capsule(knee, ankle, 0.06, 0.042, self.trousers, 0.2),
                Capsule(ankle - (0, 0, 0.025), joint(0.055 * side, 0.02, swing + 0.08), 0.044, 0.035, INKS[7]),
                Capsule(joint(0.112 * side, 0.795), elbow, 0.055, 0.043, self.shirt, 0.6),
                Capsule(elbow, wrist, 0.038, 0.03, SKIN),
            ]
        return parts
