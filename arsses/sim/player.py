"""A player seen from their own eyes: a head that looks about, and an arm that points, open or round a Joy-Con.

Each reach ends at a place of its own on the way to the target, with a roll of its own, and the elbow goes where
it must. None of this is the arm model that the wand is fused with.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from arsses.geometry.pose import ORIGIN, UP, Floats, Pose, Vec3, compose, turn_about
from arsses.sim import paths
from arsses.sim.figures import SKIN
from arsses.sim.glide import Glide
from arsses.sim.joycon.motions import Motion, carried
from arsses.sim.solids import Capsule
from arsses.sim.textures import INKS, Colour

AIMING_S = 4.0  # for which the first target is aimed at, to set the heading
_UPPER_ARM_M, _FOREARM_M = 0.31, 0.27
# Drift, sway and tremor of the arm's six numbers: no hand is still enough to show a gyro its bias.
_UNSTEADY = np.outer((1, 0.4, 0.04), (0.006, 0.003, 0.003, 0.008, 0.008, 0.012))
_NAIL: Colour = (232, 190, 178)
_PLASTIC: Colour = (235, 70, 70)
# A right hand from the middle of its palm: x towards the fingers, y to the thumb's side, z out of its back.
_WRIST = np.array([-0.068, 0.0, 0.0])
_KNUCKLES = np.array([(0.022, 0.028, 0), (0.024, 0.007, 0.003), (0.017, -0.013, 0), (0.006, -0.032, -0.004)])
_BONES_M = np.array([(0.04, 0.024, 0.02), (0.045, 0.027, 0.021), (0.041, 0.026, 0.021), (0.032, 0.019, 0.019)])
_RADII_M = (0.0095, 0.0097, 0.009, 0.008)


@dataclass(frozen=True)
class Shape:
    splay: tuple[float, ...]  # radians for each finger
    curl: tuple[tuple[float, float, float], ...]  # at each finger's three joints
    thumb: tuple[Vec3, Vec3, Vec3, Vec3]
    wand_from_hand: Pose
    holds: bool = False


_SPREAD = ((-0.046, 0.024, -0.008), (-0.022, 0.052, -0.014), (0.002, 0.07, -0.018), (0.022, 0.086, -0.018))
_TUCKED = ((-0.046, 0.024, -0.01), (-0.016, 0.044, -0.024), (0.014, 0.046, -0.034), (0.04, 0.042, -0.04))
_RAISED = Pose(ORIGIN, turn_about((0, -1, 0), 0.7))
OPEN = Shape((0.16, 0.0, -0.15, -0.36), ((0.1, 0.15, 0.1),) * 4, _SPREAD, _RAISED)
PINCHING = Shape(
    OPEN.splay,
    ((0.6, 0.8, 0.4), *OPEN.curl[1:]),
    (*_TUCKED[:2], (0.018, 0.046, -0.05), (0.046, 0.038, -0.066)),
    _RAISED,
)
GRIPPING = Shape(
    (0.1, 0.0, -0.05, -0.1),
    ((0.35, 0.9, 0.6), (0.9, 1.3, 0.7), (1.05, 1.35, 0.7), (1.2, 1.3, 0.7)),
    _TUCKED,
    Pose(ORIGIN, compose(turn_about((0, 1, 0), 0.45), turn_about((1, 0, 0), 1.25))),
    holds=True,
)


class Player:
    """Stands at `eye` and aims at `target`, then reaches, turns and slashes for `seconds`."""

    def __init__(
        self, eye: Vec3, target: Vec3, shape: Shape, seconds: float, seed: int = 0, left_handed: bool = False
    ) -> None:
        self.shape = shape
        self._rng, self._side = np.random.default_rng([seed, 20]), -1.0 if left_handed else 1.0
        self._size = self._rng.normal(1, 0.04)
        self._eye, self._habit_rad = np.array(eye), self._rng.normal(0, 0.1)  # of aiming to one side of the gaze
        self._sway_rad_s = math.tau * np.array([[0.3], [1.3], [8.0]]) * self._rng.uniform(0.7, 1.3, (3, 6))
        self._phases = self._rng.uniform(0, math.tau, (3, 6))
        bearing, pitch = paths.gaze_at(eye, target)[3:]
        self._gaze, self._body = Glide([*eye, bearing, pitch - 0.12]), Glide([bearing])
        hand = self._hand_for(bearing, pitch, 0.5, 0.1, 0.17)
        # The hand's place round the eye (bearing, distance, height), then the wand's bearing, pitch and roll.
        aim, rise = paths.gaze_at(self._around(hand).tolist(), target)[3:]
        self._arm = Glide([*hand, bearing + math.remainder(aim - bearing, math.tau), rise, 0.0])
        self.head = paths.head(self._gaze, seed, unrest=0.7)
        self.wand = lru_cache(maxsize=16)(self._wand)
        time = AIMING_S
        while time < seconds:
            time += self._move(time)

    def joycon(self) -> Motion:
        """What a calibrated Joy-Con feels: noise, a bias that wanders as it warms, and errors of scale."""
        exact, rng = carried(self._wand), np.random.default_rng(self._rng.integers(1 << 30))
        bias, warming, scale = rng.normal(0, 0.004, 3), rng.normal(0, 0.002, 3), rng.normal(1, 0.005, 3)
        offset = rng.normal(0, 0.05, 3)

        def motion(time: float) -> tuple[Vec3, Vec3]:
            gyro, accel = exact(time)
            gx, gy, gz = (scale * gyro + bias + warming * math.tanh(time / 200) + rng.normal(0, 0.003, 3)).tolist()
            ax, ay, az = (accel + offset + rng.normal(0, 0.03, 3)).tolist()
            return (gx, gy, gz), (ax, ay, az)

        return motion

    def capsules(self, time: float) -> list[Capsule]:
        mirror, wand = np.diag([1.0, self._side, 1.0]), self.wand(time).matrix()
        turn = wand[:3, :3] @ mirror @ self.shape.wand_from_hand.matrix()[:3, :3] * self._size
        parts = [
            part._replace(start=turn @ part.start + wand[:3, 3], end=turn @ part.end + wand[:3, 3])
            for part in _hand(self.shape)
        ]
        wrist = turn @ _WRIST + wand[:3, 3]
        bearing = self._body(time)[0]
        outwards = self._side * np.array([math.sin(bearing), -math.cos(bearing), 0.0])
        shoulder = self._eye + 0.2 * outwards - (0.09 * math.cos(bearing), 0.09 * math.sin(bearing), 0.23)
        elbow = _elbow(shoulder, wrist, 0.4 * outwards - UP)
        cuff = wrist + 0.4 * (elbow - wrist)
        return [
            *parts,
            Capsule(wrist, cuff, 0.022, 0.03, SKIN),
            Capsule(cuff, elbow, 0.034, 0.042, INKS[3], 0.25),
            Capsule(elbow, shoulder, 0.042, 0.048, INKS[3], 0.25),
        ]

    def _wand(self, time: float) -> Pose:
        """The truth, for scoring: the middle of the palm, turned as the Joy-Con is."""
        state = self._arm(time)
        state = state + (_UNSTEADY * np.sin(self._sway_rad_s * time + self._phases)).sum(axis=0)
        bearing, pitch, roll = state[3:].tolist()
        turn = compose(compose(turn_about(UP, bearing), turn_about((0, -1, 0), pitch)), turn_about((1, 0, 0), roll))
        x, y, z = self._around(state[:3]).tolist()
        return Pose((x, y, z), turn)

    def _around(self, hand: Floats) -> Floats:
        around: Floats = self._eye + np.array([hand[1] * math.cos(hand[0]), hand[1] * math.sin(hand[0]), hand[2]])
        return around

    def _hand_for(self, bearing: float, pitch: float, reach_m: float, aside_m: float, below_m: float) -> Floats:
        across = bearing - self._side * aside_m / reach_m
        return np.array([across, reach_m * math.cos(pitch), reach_m * math.sin(pitch) - below_m])

    def _move(self, time: float) -> float:
        """One look and reach, or a slash. Returns how long it takes, with its rest."""
        rng = self._rng
        slash = rng.random() < 0.25
        facing = self._gaze.final[3] + rng.normal(0, 0.55)
        pitch, seconds = rng.uniform(-0.35, 0.15), rng.uniform(0.6, 1.0)
        self._gaze.add(time, 0.8, np.array([*self._eye, facing, pitch - 0.12]) - self._gaze.final)
        self._body.add(time + 0.15, 1.2, facing + rng.normal(0, 0.15) - self._body.final)
        lowered = rng.random() < 0.3
        reach, below = (
            (rng.uniform(0.25, 0.4), rng.uniform(0.3, 0.5)) if lowered else rng.uniform((0.36, 0.1), (0.52, 0.22))
        )
        hand = self._hand_for(facing, pitch, reach, rng.uniform(0.02, 0.2), below)
        aim = (facing + rng.normal(self._habit_rad, 0.15), pitch + rng.normal(0.1, 0.15), rng.normal(0, 0.25))
        self._arm.add(time + 0.1, seconds, np.array([*hand, *aim]) - self._arm.final)
        if slash:
            stroke = self._side * np.array([0.9, 0, 0, 1.5, 0, 0.5]) + (0, 0, -0.15, 0, -0.5, 0)
            for start, lasting, share in ((1.2, 0.5, -0.5), (1.7, 0.3, 1.0), (2.1, 0.6, -0.5)):
                self._arm.add(time + start, lasting, share * stroke)
        return float(rng.uniform(1.6, 2.8) + 1.4 * slash)


def _elbow(shoulder: Floats, wrist: Floats, towards: Floats) -> Floats:
    span = float(np.linalg.norm(wrist - shoulder))
    line = (wrist - shoulder) / span
    along = (span**2 + _UPPER_ARM_M**2 - _FOREARM_M**2) / (2 * span)
    out = towards - line * (towards @ line)
    elbow: Floats = shoulder + along * line + math.sqrt(max(_UPPER_ARM_M**2 - along**2, 0)) * out / np.linalg.norm(out)
    return elbow


@lru_cache(maxsize=8)
def _hand(shape: Shape) -> list[Capsule]:
    parts = []
    for knuckle, bones, radius, splay, curl in zip(_KNUCKLES, _BONES_M, _RADII_M, shape.splay, shape.curl, strict=True):
        parts.append(Capsule(_WRIST + knuckle * (0.3, 0.5, 0), knuckle, 0.017, 0.0125, SKIN))
        bends = np.cumsum(curl)[:, None]
        flat = np.array([math.cos(splay), math.sin(splay), 0.0])
        joints = np.vstack(
            [knuckle, knuckle + np.cumsum(bones[:, None] * (np.cos(bends) * flat - np.sin(bends) * UP), 0)]
        )
        parts += _finger(joints, radius, np.sin(bends[2]) * flat + np.cos(bends[2]) * UP)
    thumb = np.array(shape.thumb)
    parts += _finger(thumb, 0.012, np.array([-0.2, 0.75, 0.6]))
    parts += [
        Capsule(_WRIST + np.array([0, 0.006, 0]), thumb[0], 0.02, 0.018, SKIN),
        Capsule(thumb[1], _KNUCKLES[0] * 0.3, 0.012, 0.012, SKIN),
    ]
    if shape.holds:
        for depth in (-0.022, -0.032, -0.042):
            parts.append(
                Capsule(np.array([-0.02, -0.02, depth]), np.array([0.06, 0.03, depth]), 0.008, 0.008, _PLASTIC)
            )
    return parts


def _finger(joints: Floats, radius: float, back: Floats) -> list[Capsule]:
    radii = radius * np.array([1.15, 1.0, 0.9, 0.8])
    bones = [Capsule(joints[i], joints[i + 1], radii[i], radii[i + 1], SKIN) for i in range(3)]
    lifted = joints[2:] + 0.3 * radius * back
    return [*bones, Capsule(0.35 * lifted[0] + 0.65 * lifted[1], lifted[1], 0.6 * radius, 0.58 * radius, _NAIL)]
