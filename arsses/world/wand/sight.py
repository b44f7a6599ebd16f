"""Looks for one hand beside the frame loop, on a crop round where it should be."""

import itertools
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arsses.errors import UserError
from arsses.geometry.pose import Floats, Pose, Vec3
from arsses.signals.tracking import Tracking
from arsses.view.scene import Line
from arsses.vision.background import Background
from arsses.vision.landmarks.crops import Crop
from arsses.vision.landmarks.hands import FINGERS, MIDDLE_KNUCKLE, PALM, WRIST, HandFinder
from arsses.world.motion.kinematics import mix, unit

_FOLLOWING_S, _SEARCHING_S = 0.06, 0.19  # between looks: every second and every sixth frame at 30 a second
_LOST_S = 0.5
_HALF_CROP_M = 0.18
_NEAREST_M, _FARTHEST_M = 0.12, 2.0
_SWEEP = ((0.5, 0.6), (0.7, 0.6), (0.3, 0.6))  # shares of the picture, tried in turn when nothing says where to look


class Sighting(NamedTuple):
    time: float
    joints: Floats  # 21 x 3, in the world
    eye: Vec3  # where it was seen from: distances from here are much less sure than directions

    @property
    def palm(self) -> Vec3:
        x, y, z = self.joints[PALM].mean(axis=0).tolist()
        return (x, y, z)

    def steadied(self, expected: Vec3, share: float) -> Vec3:
        """The palm, in the direction that it was seen, a `share` of the way from the expected distance to its own."""
        ray = mix(self.palm, 1, self.eye, -1)
        return mix(self.eye, 1, unit(ray), share * math.hypot(*ray) + (1 - share) * math.dist(expected, self.eye))


class HandSight:
    def __init__(self, bundle: Path, live: bool) -> None:
        self.problem = ""  # for the player: why it has stopped looking
        self.looks = self.finds = 0
        self._finder, self._live = HandFinder(bundle), live
        self._background: Background[Sighting | None] = Background(live)
        self._looked = self._found = -math.inf
        self._sweep = itertools.cycle(_SWEEP)

    def take(self, time: float) -> Sighting | None:
        """What the last look found. On a recording it lands when the next look is due."""
        if not (self._live or self._due(time)):
            return None
        try:
            sighting = self._background.take()
        except UserError as error:
            self.problem = str(error)
            return None
        if sighting:
            self._found, self.finds = sighting.time, self.finds + 1
        return sighting

    def look(self, tracking: Tracking, expected: Vec3 | None) -> None:
        time, pose = tracking.frame.time, tracking.world_from_camera
        if pose is None or self.problem or self._background.busy or not self._due(time):
            return
        self._looked, self.looks = time, self.looks + 1
        crop, rgb = self._crop(tracking, expected and pose.inverse().apply(expected)), tracking.frame.rgb

        def find() -> Sighting | None:
            joints = self._finder.find(rgb, tracking.camera, crop)
            if joints is None or not _NEAREST_M < np.linalg.norm(joints[MIDDLE_KNUCKLE]) < _FARTHEST_M:
                return None
            return Sighting(time, moved(joints, pose), pose.position)

        self._background.start(find)

    def close(self) -> None:
        self._finder.close()

    def _due(self, time: float) -> bool:
        return time - self._looked >= (_FOLLOWING_S if self._looked - self._found < _LOST_S else _SEARCHING_S)

    def _crop(self, tracking: Tracking, expected: Vec3 | None) -> Crop:
        camera = tracking.camera
        size, widest = np.array([camera.width, camera.height]), 0.55 * camera.height / camera.fy
        following = tracking.frame.time - self._found < _LOST_S
        if expected is None or expected[2] < _NEAREST_M or not (following or self.looks % 2):
            pixel, spread = size * next(self._sweep), widest
        else:
            pixel = np.clip(np.nan_to_num(camera.project(expected)), 0.15 * size, 0.85 * size)
            spread = min(_HALF_CROP_M / math.hypot(*expected), widest)
        x, y, z = camera.rays(pixel).tolist()
        return Crop((x, y, z), spread)


def moved(joints: Floats, by: Pose) -> Floats:
    matrix = by.matrix()
    return joints @ matrix[:3, :3].T + matrix[:3, 3]


def occluders(joints: Floats) -> tuple[Line, ...]:
    """Unseen ribbons that cover the fingers, the palm and the wrist."""
    wrist = joints[WRIST]
    strips = [
        (np.vstack([wrist, joints[[*finger]], 1.3 * joints[finger[3]] - 0.3 * joints[finger[2]]]), 0.02)
        for finger in FINGERS
    ]
    strips += [(joints[[WRIST, finger[0]]], 0.03) for finger in FINGERS[1:]]
    strips.append((np.array([1.5 * wrist - 0.5 * joints[MIDDLE_KNUCKLE], joints[PALM].mean(axis=0)]), 0.05))
    return tuple(
        Line(f"hand:{index}", tuple(map(tuple, points.tolist())), width=width, occluder=True)
        for index, (points, width) in enumerate(strips)
    )
