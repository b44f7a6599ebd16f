"""From gestures to strokes. A wand's place is too rough to meet a ball, so timing, speed, path and twist decide."""

import math
from collections.abc import Callable

from msgspec import Struct

from arsses.engine.body import direction_of
from arsses.engine.tick import Tick
from arsses.signals.inputs import Gesture, Seat
from arsses.titles.sport_club.flight import clamp

_SOFTEST_M_S, _HARDEST_M_S = 2.0, 10.0
_TIP_PER_HAND = 1.6  # a throw reports the hand's speed, and a swing that of a tip beyond it
_IDLE_TWIST_RAD_S, _FULL_TWIST_RAD_S = 1.5, 10.0
_DRIFT_RAD = math.radians(12)
_SURE_M_S = 7.5  # no backswing is this fast
_SETTLE_S = 0.14  # for the stroke that follows a backswing to be reported
_REPORT_S = 0.09  # by when a swing has been reported
_STALE_S = 0.6
_WINGS = {"forehand": 1, "backhand": -1}


class Stroke(Struct, frozen=True):
    time: float = 0.0
    speed: float = 6.0  # m/s
    across: float = 0.0  # the share of its path that goes to the right
    rise: float = 0.0  # and upwards
    twist: float = 0.0  # rad/s, clockwise
    wing: int = 0  # 1 for a forehand, -1 for a backhand
    ahead: float = 1.0  # the share of its path that goes forwards

    @classmethod
    def of(cls, gesture: Gesture, forward: float) -> "Stroke":
        (x, y, z), cos, sin = gesture.direction, math.cos(forward), math.sin(forward)
        speed = gesture.speed * (1.0 if gesture.name == "swing" else _TIP_PER_HAND)
        return cls(
            gesture.time, speed, x * sin - y * cos, z, gesture.twist, _WINGS.get(gesture.sense, 0), x * cos + y * sin
        )

    def gesture(self, forward: float) -> Gesture:
        """The swing that makes this stroke."""
        cos, sin = math.cos(forward), math.sin(forward)
        ahead = math.sqrt(max(1 - self.across**2 - self.rise**2, 0.0))
        direction = (ahead * cos + self.across * sin, ahead * sin - self.across * cos, self.rise)
        sense = {1: "forehand", -1: "backhand", 0: "underarm"}[self.wing]
        return Gesture("swing", self.time, self.speed, direction, sense, self.twist)

    @property
    def power(self) -> float:
        return clamp((self.speed - _SOFTEST_M_S) / (_HARDEST_M_S - _SOFTEST_M_S), 0.02, 1.0)

    @property
    def spin(self) -> float:
        """From -1 to 1, clockwise. The little twist that any arm has counts for nothing."""
        share = (abs(self.twist) - _IDLE_TWIST_RAD_S) / (_FULL_TWIST_RAD_S - _IDLE_TWIST_RAD_S)
        return math.copysign(clamp(share, 0.0), self.twist)


def speed_for(power: float) -> float:
    return _SOFTEST_M_S + power * (_HARDEST_M_S - _SOFTEST_M_S)


def scatter(random: Callable[[], float], skill: float) -> float:
    """A bell-shaped error, whose deviation falls from 1 for a beginner to 0.15 for an expert."""
    return (random() + random() + random() - 1.5) * 2 * (1 - 0.85 * skill)


def fumbled(meant: Stroke, random: Callable[[], float], skill: float) -> Stroke:
    """What a computer player's arm makes of its intention."""
    late, harder, across, rise, twist = (scatter(random, skill) for _ in range(5))
    return Stroke(
        meant.time + 0.14 * late,
        max(meant.speed * (1 + 0.16 * harder), _SOFTEST_M_S),
        clamp(meant.across + 0.22 * across, -0.7, 0.7),
        clamp(meant.rise + 0.2 * rise, -0.7, 0.7),
        meant.twist + 2.5 * twist,
        meant.wing,
    )


def forward_for(pointed: float, heading: float) -> float:
    """Someone who points about the right way means that way, which cancels the drift of a gyro."""
    return pointed if abs(math.remainder(pointed - heading, math.tau)) < _DRIFT_RAD else heading


class Timing(Struct):
    """A ball that can be struck within `window` seconds of `due`. The fastest swing in that time counts."""

    due: float = 0.0
    window: float = 0.0
    best: Stroke | None = None

    def offer(self, stroke: Stroke) -> None:
        if abs(stroke.time - self.due) <= self.window and (not self.best or stroke.speed > self.best.speed):
            self.best = stroke

    def watch(self, tick: Tick, seat: Seat, forward: float) -> None:
        for gesture in tick.gestures(seat, "swing"):
            self.offer(Stroke.of(gesture, forward))

    def struck(self, time: float) -> Stroke | None:
        if self.best is None:
            return None
        wait = 0.0 if self.best.speed >= _SURE_M_S else _SETTLE_S
        return self.best if time >= max(self.due, self.best.time + wait) else None

    def missed(self, time: float) -> bool:
        return self.best is None and time > self.due + self.window + _REPORT_S

    def lateness(self, stroke: Stroke) -> float:
        """From -1, as early as can be, to 1."""
        return (stroke.time - self.due) / self.window

    def shown(self, time: float) -> float:
        """The ball's own clock, which stops on the strings while a swing is being judged."""
        return min(time, self.due) if self.best and self.best.time <= time else time


class Delivery(Struct):
    """Hold the trigger, swing and let go. Swings with the trigger up are practice."""

    forward: float | None = None  # while the trigger is held
    held_at: float = 0.0
    best: Stroke | None = None

    def take(self, tick: Tick, seat: Seat, heading: float, on_impact: bool = False) -> Stroke | None:
        """With `on_impact`, a swing that clearly goes forwards does not wait for the trigger."""
        player = tick.player(seat)
        if tick.pressed(seat, "trigger"):
            x, y, _ = direction_of(player.wand.pose) if player.wand else (math.cos(heading), math.sin(heading), 0.0)
            self.forward, self.held_at, self.best = forward_for(math.atan2(y, x), heading), tick.time, None
        if self.forward is None:
            return None
        if "trigger" in player.buttons:
            self.held_at = tick.time
        if self.best and tick.time - self.best.time > _STALE_S:
            self.best = None
        for gesture in player.gestures:
            stroke = Stroke.of(gesture, self.forward)
            if gesture.name not in ("swing", "throw") or stroke.ahead < -0.25:
                continue
            if gesture.name == "throw" and not (on_impact and self.best):
                self.best, self.held_at = stroke, -_STALE_S
                break
            if not self.best or stroke.speed > self.best.speed:
                self.best = stroke
        best = self.best
        hit = on_impact and best and best.ahead > 0.5 and tick.time - best.time > _SETTLE_S
        if not hit and tick.time - self.held_at <= _REPORT_S:
            return None
        self.forward = self.best = None
        return best
