"""Wands with no motion sensor: a pointer on the picture, and a bare hand."""

import math
from collections import deque

from arsses.geometry.pose import Floats, Pose, Vec3, rotate
from arsses.signals.inputs import Gesture, Located, PlayerInput
from arsses.signals.tracking import Tracking
from arsses.vision.landmarks.hands import INDEX_TIP, THUMB_TIP
from arsses.world.motion.kinematics import cross, mix, unit
from arsses.world.motion.swings import TIP_RADIUS_M, sense_of
from arsses.world.wand.arm import Arm, Stance, pointing_along
from arsses.world.wand.sight import Sighting

_POINTER_M = 0.45  # along its ray, so that it hits what is under it at any distance
_POINTER_GAIN, _HAND_GAIN = 2.0, 2.0  # a picture is narrow, and a swing must fit within it
_SWING_RAD_S = 3.0  # after the gain
_SPAN_S, _LONGEST_STEP_S = 0.05, 0.25
_PINCHED_M, _OPENED_M = 0.025, 0.045
_HANDLING_M = 0.15  # a hand this near a card is handling it
_HAND_KEPT_S, _HAND_DOUBT_M = 0.4, 0.04
_DEPTH_SHARE = 0.4  # of each sighting's distance, which is its noisy part
_PINCH = frozenset({"trigger"})


class Strokes:
    """Swings, from a direction sampled at a camera's rate. Each is reported once, just after it is fastest."""

    def __init__(self, left_handed: bool, gain: float) -> None:
        self._left_handed, self._gain = left_handed, gain
        self._trail: deque[tuple[float, Vec3]] = deque(maxlen=16)
        self._peak: Gesture | None = None
        self._spent = False

    def update(self, time: float, pointing: Vec3 | None) -> tuple[Gesture, ...]:
        """None ends the stroke."""
        swing = self._measure(time, pointing) if pointing else None
        if pointing:
            self._trail.append((time, pointing))
        else:
            self._trail.clear()
        peak = self._peak
        if swing and not self._spent and (peak is None or swing.speed > 1.05 * peak.speed):
            self._peak = swing
            return ()
        self._peak, self._spent = None, swing is not None
        return (peak,) if peak else ()

    def _measure(self, time: float, pointing: Vec3) -> Gesture | None:
        earlier = [each for each in self._trail if time - each[0] < _LONGEST_STEP_S]
        if not earlier:
            return None
        then, before = min(earlier, key=lambda each: abs(time - each[0] - _SPAN_S))
        rate = self._gain * math.dist(before, pointing) / max(time - then, _SPAN_S / 2)
        if rate < _SWING_RAD_S:
            return None
        travel = unit(mix(pointing, 1, before, -1))
        sense = sense_of(unit(cross(before, pointing))[2], travel, pointing[2], self._left_handed)
        return Gesture("swing", (time + then) / 2, rate * TIP_RADIUS_M, travel, sense)


class PointerWand:
    def __init__(self, stance: Stance) -> None:
        self._strokes = Strokes(stance.left_handed, _POINTER_GAIN)

    def follow(self, tracking: Tracking, pixel: tuple[float, float] | None, dragging: bool) -> PlayerInput:
        """With no pixel it points through the middle of the picture."""
        time, pose, camera = tracking.frame.time, tracking.world_from_camera, tracking.camera
        if pose is None:
            return PlayerInput(gestures=self._strokes.update(time, None))
        x, y, z = camera.rays(pixel or (camera.cx, camera.cy)).tolist()
        pointing = rotate(pose.rotation, (x, y, z))
        wand = Located(Pose(mix(pose.position, 1, pointing, _POINTER_M), pointing_along(pointing)), time)
        return PlayerInput(wand=wand, gestures=self._strokes.update(time, pointing if dragging and pixel else None))


class BareHand:
    """It points along the line from the shoulder through the palm, which a pinch does not disturb."""

    def __init__(self, stance: Stance) -> None:
        self._stance, self._arm = stance, Arm(stance.left_handed)
        self._strokes = Strokes(stance.left_handed, _HAND_GAIN)
        self._last: Sighting | None = None
        self._wand: Located | None = None
        self._opened = self._pinched = False

    def follow(self, tracking: Tracking, sighting: Sighting | None) -> PlayerInput:
        time, gestures, was_pinched = tracking.frame.time, tuple[Gesture, ...](), self._pinched
        if tracking.world_from_camera:
            self._arm.follow(time, self._stance.head(tracking.world_from_camera))
        if sighting:
            gestures = self._see(sighting, _handles_a_card(sighting, tracking))
        elif self._last and time - self._last.time > _HAND_KEPT_S:
            gestures = self._strokes.update(time, None)
            self._last = self._wand = None
            self._opened = self._pinched = False
        held = _PINCH if self._pinched else frozenset()
        return PlayerInput(wand=self._wand, buttons=held, gestures=gestures, taps=frozenset() if was_pinched else held)

    def joints(self, time: float, within_s: float) -> Floats | None:
        return self._last.joints if self._last and time - self._last.time < within_s else None

    def _see(self, sighting: Sighting, handling: bool) -> tuple[Gesture, ...]:
        palm = sighting.steadied(self._wand.pose.position, _DEPTH_SHARE) if self._wand else sighting.palm
        pointing = unit(mix(palm, 1, self._arm.world_from_shoulder.position, -1))
        self._last, self._wand = sighting, Located(Pose(palm, pointing_along(pointing)), sighting.time, _HAND_DOUBT_M)
        gap = math.dist(sighting.joints[THUMB_TIP], sighting.joints[INDEX_TIP])
        self._opened = not handling and (self._opened or gap > _OPENED_M)  # a fist that comes into sight is no pinch
        self._pinched = self._opened and gap < (_OPENED_M if self._pinched else _PINCHED_M)
        return self._strokes.update(sighting.time, None if handling else pointing)


def _handles_a_card(sighting: Sighting, tracking: Tracking) -> bool:
    places = (code.world_from_marker for code in tracking.markers)
    return any(place and math.dist(place.position, sighting.joints[INDEX_TIP]) < _HANDLING_M for place in places)
