"""One controller's orientation and gestures."""

import math
from collections import deque
from typing import NamedTuple

from arsses.geometry.pose import Quat
from arsses.signals.controller import ButtonEdge, ControllerState
from arsses.signals.frames import ImuSample
from arsses.signals.inputs import Gesture
from arsses.world.motion.feet import Jumps, Lifts, Steps
from arsses.world.motion.hands import Grip, Thrusts
from arsses.world.motion.kinematics import Kinematics
from arsses.world.motion.orientation import Orientation
from arsses.world.motion.swings import Swings

_ABSURD = 1e4  # no sensor reads this, in rad/s or m/s²


class Moment(NamedTuple):
    time: float
    rotation: Quat  # world from controller; gestures' directions are in the same world
    gestures: tuple[Gesture, ...]  # recognised at this sample; their own times are a little earlier


class MotionTracker:
    def __init__(self, left_handed: bool = False, lifts: bool = False) -> None:
        """`lifts` is for a controller that may be on an ankle: a raised hand feels the same."""
        self._left_handed, self._reads_lifts = left_handed, lifts
        self._orientation = Orientation()
        self._trigger_edges: deque[ButtonEdge] = deque(maxlen=64)
        self._trigger = False
        self._forget()

    @property
    def resting(self) -> bool:
        return self._orientation.resting

    def follow(self, state: ControllerState) -> list[Moment]:
        """A moment for each sample. Throws and releases are judged at the sample when the trigger moved."""
        self._trigger_edges += (edge for edge in state.edges if edge.button == "trigger")
        moments = []
        for sample in state.samples:
            if math.isfinite(sample.time) and all(abs(value) < _ABSURD for value in sample.gyro + sample.accel):
                while self._trigger_edges and self._trigger_edges[0].time <= sample.time:
                    self._trigger = self._trigger_edges.popleft().down
                moments.append(self._update(sample, state.has_gyro))
        if not state.connected:
            self._trigger_edges.clear()
            self._trigger, self._grip = False, Grip()
        return moments

    def _forget(self) -> None:
        self._now = Kinematics()
        self._swings, self._thrusts, self._grip = Swings(self._left_handed), Thrusts(), Grip()
        self._steps, self._jumps, self._lifts = Steps(), Jumps(), Lifts()

    def _update(self, sample: ImuSample, has_gyro: bool) -> Moment:
        rotation = self._orientation.update(sample, has_gyro)
        if self._orientation.restarted:
            self._forget()
        now = self._now
        now.update(sample, rotation, self._orientation.rate, self._orientation.step_s)
        found = [*self._steps.update(now), self._jumps.update(now)]
        if has_gyro and self._reads_lifts:
            found.append(self._lifts.update(now))
        if has_gyro:
            walking = self._steps.walking
            found += [self._swings.update(now, walking), self._thrusts.update(now, walking)]
            found.append(self._grip.update(now, self._trigger))
        return Moment(sample.time, rotation, tuple(filter(None, found)))
