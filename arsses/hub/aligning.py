"""Finds how the webcam is turned on see-through glasses, from three sightings of a printed code."""

import math

import numpy as np

from arsses.geometry.pose import Floats, Pose, Vec3
from arsses.hub.headsets import Headset
from arsses.signals.tracking import Tracking
from arsses.view.hud import Panel, Text
from arsses.view.scene import Line, Mount
from arsses.view.view import Cue, View

GLASSES: Mount = "glasses"
CROSSES: tuple[Vec3, ...] = ((0.0, 0.0, 1.0), (-0.22, 0.03, 1.0), (0.22, 0.03, 1.0))  # directions from between the eyes
_WORST_MISS_RAD = math.radians(2.5)
_NEAREST_CODE_M = 0.3
_ARMS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_GREEN, _AMBER = (0.4, 1.0, 0.6, 1.0), (1.0, 0.75, 0.3, 1.0)


class Aligning:
    """The player lays each cross on a code and presses. Its view hangs from `GLASSES`."""

    def __init__(self, headset: Headset) -> None:
        self._headset = headset
        self._sightings: list[Vec3] = []  # the code's centre, in the camera's frame
        self._remark = ""
        self.over = False

    def step(self, tracking: Tracking, pressed: frozenset[str]) -> View:
        code, sound = self._code_in_sight(tracking), ""
        if pressed & {"b", "pause"}:
            self.over, sound = True, "back"
        elif code and pressed & {"trigger", "a"}:
            self._sightings.append(code)
            sound = self._finish() if len(self._sightings) == len(CROSSES) else "confirm"
        advice = "Lay the cross on the middle of a printed code, and press the trigger" if code else "Look at a code"
        title = Text(self._remark or f"Align the eyes: {len(self._sightings) + 1} of {len(CROSSES)}", 0.06)
        hud = Panel("top", (title, Text(advice, 0.05))), Panel("bottom", (Text("B or Escape: not now"),))
        return View(hud=hud, lines=self._cross(code), cues=(Cue(sound, rumble="tap"),) if sound else ())

    @property
    def _direction(self) -> Floats:
        return _unit(np.array(CROSSES[len(self._sightings)]))

    def _code_in_sight(self, tracking: Tracking) -> Vec3 | None:
        """Of several, the one nearest the cross as things stand."""
        if tracking.world_from_camera is None:
            return None
        camera_from_world, glasses_from_camera = tracking.world_from_camera.inverse(), self._headset.glasses_from_camera
        poses = [marker.world_from_marker for marker in tracking.markers if marker.seen]
        codes = [camera_from_world.apply(pose.position) for pose in poses if pose]
        return max(
            (code for code in codes if math.hypot(*code) > _NEAREST_CODE_M),
            key=lambda code: float(_unit(np.array(glasses_from_camera.apply(code))) @ self._direction),
            default=None,
        )

    def _cross(self, code: Vec3 | None) -> tuple[Line, ...]:
        """At the code's own distance, so that both eyes see it there."""
        distance = math.hypot(*code) if code else 1.0
        x, y, z = (self._direction * distance).tolist()
        ends = [tuple((x + a * r * distance, y + b * r * distance, z) for r in (0.006, 0.045)) for a, b in _ARMS]
        colour = _GREEN if code else _AMBER
        return tuple(Line(f"cross {i}", arm, GLASSES, 0.003 * distance, colour) for i, arm in enumerate(ends))

    def _finish(self) -> str:
        turn, miss = fit_turn(self._sightings, self._headset.glasses_from_camera.position)
        self._sightings = []
        self.over = miss <= _WORST_MISS_RAD
        self._remark = "" if self.over else "Those did not agree: once more"
        if self.over:
            self._headset.align(turn.rotation)
        return "chime" if self.over else "miss"


def fit_turn(codes: list[Vec3], camera_at: Vec3) -> tuple[Pose, float]:
    """The turn `glasses_from_camera` that puts each code behind its cross, and the worst miss in radians."""
    seen, rays, offset = np.array(codes), _unit(np.array(CROSSES)), np.array(camera_at)
    along = rays @ offset
    depths = along + np.sqrt(np.maximum(along**2 - offset @ offset + (seen**2).sum(axis=1), 0))
    seen, wanted = _unit(seen), _unit(rays * depths[:, None] - offset)
    left, _, right = np.linalg.svd(wanted.T @ seen)
    rotation = left @ np.diag((1, 1, np.linalg.det(left @ right))) @ right
    miss = np.linalg.norm(seen @ rotation.T - wanted, axis=1).max()
    return Pose.from_matrix(np.column_stack([rotation, np.zeros(3)])), float(miss)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
