"""A wand from a controller with motion sensors: a Joy-Con, or a phone."""

import bisect
import math
from collections import deque

from msgspec import structs

from arsses.geometry.pose import ORIGIN, Floats, Pose, Quat, Vec3, compose, rotate
from arsses.signals.controller import ControllerState
from arsses.signals.inputs import Gesture, Located, PlayerInput, Pull
from arsses.signals.tracking import Tracking
from arsses.world.motion.kinematics import dot, mix, unit
from arsses.world.motion.tracker import Moment, MotionTracker
from arsses.world.wand.arm import AHEAD, Arm, Stance, bearing_of, faced_by
from arsses.world.wand.grip import GripShape
from arsses.world.wand.heading import Heading
from arsses.world.wand.sight import Sighting, moved

RECENTRE = frozenset({"home", "capture"})
_GAZE_RAD, _NEAREST_TARGET_M = math.radians(20), 0.8  # a code is aimed at if it is looked at, and not too close
_UNSEEN_M, _SEEN_M = 0.15, 0.04  # doubt
_FORGET_S = 2.0  # after which a sighting says little more about the arm than its habit does
_DEPTH_SHARE = 0.15  # of each sighting's distance, which is poor for a hand round a controller
_HABIT_SHARE = 0.02  # of each sighting
_STRANGER_M = 0.3  # a hand farther than this from where the arm could put it is another hand
_STEEPEST = 0.9  # a wand that points more nearly up or down has no bearing to speak of
_LEVEL = 0.6  # nor does one that hangs or is shouldered say where the player looks
_NEW_AIM_RAD, _GLANCE_S, _AT_REST_RAD_S = 0.2, 1.5, 0.15
_SLOW_RAD_S = 1.5  # beyond this, a small error in the camera's clock is a large one in the angle


class HeldWand:
    """Call `follow` once a frame, and `see` with any sighting of the hand."""

    def __init__(self, stance: Stance, lifts: bool = False) -> None:
        self.aimed = False  # the player has set the heading
        self._stance, self._arm, self._heading = stance, Arm(stance.left_handed), Heading()
        self._motion = MotionTracker(stance.left_handed, lifts)
        self._moments: deque[Moment] = deque(maxlen=300)  # on the camera's clock
        self._past: deque[tuple[float, Pose, Vec3]] = deque(maxlen=60)  # world_from_shoulder and the arm's own guess
        self._habit = self._offset = ORIGIN  # from that guess to the hand: usually, and when last seen
        self._seen_at, self._centred = -math.inf, False
        self._grip = GripShape()
        self._glanced, self._reached = (-math.inf, AHEAD), False
        self._joints: Floats | None = None  # in the wand's frame

    def follow(self, state: ControllerState, tracking: Tracking, ahead_s: float = 0.0) -> PlayerInput:
        """The wand as it was in this picture. The controller's clock is `ahead_s` ahead of the camera's."""
        time, moments = tracking.frame.time, self._motion.follow(state)
        self._moments += (moment._replace(time=moment.time - ahead_s) for moment in moments)
        self._heading.advance(time, self._motion.resting)
        self._centred &= state.connected
        wand = None
        if state.connected and self._moments and tracking.world_from_camera:
            head = self._stance.head(tracking.world_from_camera)
            self._arm.follow(time, head)
            self._centre(state, tracking, head, ahead_s)
            self._glance(time, head)
            self._past.append((time, self._arm.world_from_shoulder, self._arm.reach(self._pointing(time))))
            wand = self._located(time)
        gestures = tuple(self._in_room(gesture, ahead_s) for moment in moments for gesture in moment.gestures)
        pulled = [edge.time - ahead_s for edge in state.edges if edge.down and edge.button == "trigger"]
        pulls = tuple(Pull(time, wand and self._located(time)) for time in pulled)
        return PlayerInput(None, wand, state.buttons, state.stick, gestures, state.connected, state.taps, pulls)

    def see(self, sighting: Sighting) -> None:
        if not self._past:
            return
        time, world_from_shoulder, guess = min(self._past, key=lambda past: abs(past[0] - sighting.time))
        expected = world_from_shoulder.apply(mix(guess, 1, self._offset_at(time), 1))
        offset = mix(world_from_shoulder.inverse().apply(sighting.steadied(expected, _DEPTH_SHARE)), 1, guess, -1)
        if abs(time - sighting.time) > 0.05 or math.dist(offset, self._habit) > _STRANGER_M * (1 + self._stance.facing):
            return
        self._offset = mix(self._offset_at(time), 0.3, offset, 0.7)
        self._habit, self._seen_at = mix(self._habit, 1 - _HABIT_SHARE, offset, _HABIT_SHARE), time
        rotation = self._in_room_at(time)
        self._joints = moved(sighting.joints, self._located(time).pose.inverse())
        if self._rate(time, 0.05) < _SLOW_RAD_S and (drift := self._grip.see(sighting, rotation)):
            self._heading.correct(*drift)

    def joints(self, wand: Located, within_s: float) -> Floats | None:
        """The hand, carried along with the wand, if it was seen so lately."""
        fresh = wand.time - self._seen_at < within_s
        return moved(self._joints, wand.pose) if fresh and self._joints is not None else None

    def _centre(self, state: ControllerState, tracking: Tracking, head: Pose, ahead_s: float) -> None:
        """Until the player aims it, the wand is taken to start out pointing where they face."""
        pressed = [edge.time - ahead_s for edge in state.edges if edge.down and edge.button in RECENTRE]
        time = pressed[-1] if pressed else tracking.frame.time
        if (self._centred and not pressed) or abs((pointing := self._pointing(time))[2]) > _STEEPEST:
            return
        target = _target(tracking, head) if pressed and not self._stance.facing else None
        wanted = faced_by(head)
        if target:
            hand = self._hand(unit(mix(target, 1, head.position, -1)), time)
            wanted = bearing_of(mix(target, 1, hand, -1))
        turn = self._heading.aim if pressed else self._heading.guess
        turn(math.remainder(wanted - bearing_of(pointing), math.tau))
        self._centred, self.aimed, self._grip = True, bool(pressed), GripShape()

    def _glance(self, time: float, head: Pose) -> None:
        """Once for each new aim, so that neither a held aim nor a controller on the table drags the heading."""
        pointing, (then, before) = self._pointing(time), self._glanced
        self._reached |= math.dist(pointing, before) > _NEW_AIM_RAD
        if (
            self._reached
            and time - then > _GLANCE_S
            and abs(pointing[2]) < _LEVEL
            and self._rate(time, 0.3) < _AT_REST_RAD_S
        ):
            self._heading.glance(math.remainder(bearing_of(pointing) - faced_by(head), math.tau))
            self._glanced, self._reached = (time, self._pointing(time)), False

    def _located(self, time: float) -> Located:
        doubt = _UNSEEN_M + (_SEEN_M - _UNSEEN_M) * self._freshness(time)
        return Located(Pose(self._hand(self._pointing(time), time), self._in_room_at(time)), time, doubt)

    def _hand(self, pointing: Vec3, time: float) -> Vec3:
        return self._arm.world_from_shoulder.apply(mix(self._arm.reach(pointing), 1, self._offset_at(time), 1))

    def _rate(self, time: float, over_s: float) -> float:
        return Pose(rotation=self._rotation_at(time - over_s)).angle_to(Pose(rotation=self._rotation_at(time))) / over_s

    def _freshness(self, time: float) -> float:
        return math.exp(-max(time - self._seen_at, 0.0) / _FORGET_S)

    def _offset_at(self, time: float) -> Vec3:
        return mix(self._offset, self._freshness(time), self._habit, 1 - self._freshness(time))

    def _rotation_at(self, time: float) -> Quat:
        """In the controller's own world. Reports come in threes, so the newest may be carried on a little."""
        after = min(bisect.bisect(self._moments, time, key=lambda moment: moment.time), len(self._moments) - 1)
        first, second = self._moments[max(after - 1, 0)], self._moments[after]
        share = min(max((time - first.time) / max(second.time - first.time, 1e-3), 0.0), 5.0)
        return Pose(rotation=first.rotation).towards(Pose(rotation=second.rotation), share).rotation

    def _pointing(self, time: float) -> Vec3:
        return rotate(self._in_room_at(time), AHEAD)

    def _in_room_at(self, time: float) -> Quat:
        return compose(self._heading.turn, self._rotation_at(time))

    def _in_room(self, gesture: Gesture, ahead_s: float) -> Gesture:
        direction = rotate(self._heading.turn, gesture.direction)
        return structs.replace(gesture, time=gesture.time - ahead_s, direction=direction)


def _target(tracking: Tracking, head: Pose) -> Vec3 | None:
    """The code at rest that the player is looking at."""
    places = [code.world_from_marker.position for code in tracking.markers if code.world_from_marker and code.resting]
    gaze = rotate(head.rotation, (0.0, 0.0, 1.0))
    squareness = {
        place: dot(gaze, unit(mix(place, 1, head.position, -1)))
        for place in places
        if math.dist(place[:2], head.position[:2]) > _NEAREST_TARGET_M
    }
    best = max(squareness, key=squareness.__getitem__, default=None)
    return best if best and squareness[best] > math.cos(_GAZE_RAD) else None
