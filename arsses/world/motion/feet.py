"""Steps, jumps and leg lifts, wherever on the body the controller is carried."""

import math
import statistics
from collections import deque

from arsses.geometry.pose import UP
from arsses.signals.controller import GRAVITY
from arsses.signals.inputs import Gesture
from arsses.world.motion.kinematics import Kinematics, eased

_BOUNCE_M_S2 = 0.25
_STROKE_RAD_S, _STROKE_S = 10.0, 0.5  # a rally has a rhythm too, but not even a walker's ankle turns this fast
_QUICKEST_S, _SLOWEST_S = 0.25, 1.0
_SWAY_STAGES, _SWAY_S = 2, 0.15  # high-pass filters, and their time constant
_PROOF_STEPS = 4  # in rhythm, before any of them counts
_FILTER_LAG_S = 0.15
_FALLING_M_S2, _FALLING_S, _TAKE_OFF_M_S = 0.4 * GRAVITY, 0.08, 1.0
_LIFT_M, _RISING_M_S = 0.22, 0.15  # a walker's ankle rises about 0.12 m


class _LowPass:
    """Second order, for uneven time steps."""

    def __init__(self, hz: float, damping: float) -> None:
        self._rad_s, self._damping = math.tau * hz, damping
        self._value, self._slope = 0.0, 0.0

    def update(self, target: float, step_s: float) -> float:
        parts = math.ceil(step_s / 0.011)
        for _ in range(parts):
            turn = self._rad_s * step_s / parts
            self._slope += turn * (target - self._value - 2 * self._damping * self._slope)
            self._value += turn * self._slope
        return self._value


class Steps:
    """Each step is one bounce of the body, once heel strikes and the sway of each stride are filtered away."""

    def __init__(self) -> None:
        self._means = [GRAVITY] + [0.0] * (_SWAY_STAGES - 1)
        self._smooth = (_LowPass(2.2, 0.92), _LowPass(2.2, 0.38))
        self._crest, self._crest_time = 0.0, 0.0
        self._last = self._stroke = -math.inf
        self._intervals: deque[float] = deque(maxlen=7)
        self._unproven: list[float] = []
        self.walking = False

    def update(self, now: Kinematics) -> list[Gesture]:
        bounce = now.force
        for index, mean in enumerate(self._means):
            self._means[index] = eased(mean, bounce, now.step_s, _SWAY_S)
            bounce -= self._means[index]
        for stage in self._smooth:
            bounce = stage.update(bounce, now.step_s)
        if math.hypot(*now.rate) > _STROKE_RAD_S:
            self._stroke = now.time
        if now.time - self._last > self._patience_s() or now.time - self._stroke < _STROKE_S:
            self._interrupt()
        if bounce > max(self._crest, _BOUNCE_M_S2):
            self._crest, self._crest_time = bounce, now.time
        elif self._crest and bounce < 0:
            self._crest = 0.0
            return [Gesture("step", time - _FILTER_LAG_S) for time in self._count(self._crest_time)]
        return []

    def _interrupt(self) -> None:
        self.walking, self._last = False, -math.inf
        self._intervals.clear()
        self._unproven.clear()

    def _patience_s(self) -> float:
        return 1.7 if self.walking else _SLOWEST_S + 0.4

    def _count(self, time: float) -> list[float]:
        interval = time - self._last
        usual = statistics.median(self._intervals) if self._intervals else interval
        if interval < max(_QUICKEST_S, 0.55 * usual if self.walking else 0):
            return []
        if not self.walking and (interval > _SLOWEST_S or not 0.6 < interval / usual < 1.6):
            self._interrupt()
        else:
            self._intervals.append(interval)
        self._last = time
        if self.walking:
            # In a pocket, the far leg's step can be too faint to see.
            return [time - interval / 2, time] if 1.7 < interval / usual < 2.4 else [time]
        self._unproven.append(time)
        self.walking = len(self._unproven) >= _PROOF_STEPS
        return list(self._unproven) if self.walking else []


class Jumps:
    """Free fall that begins on the way up."""

    def __init__(self) -> None:
        self._force = GRAVITY
        self._take_off: Gesture | None = None
        self._falling = False

    def update(self, now: Kinematics) -> Gesture | None:
        self._force = eased(self._force, now.force, now.step_s, 0.015)
        was_falling, self._falling = self._falling, self._force < _FALLING_M_S2
        if not self._falling:
            self._take_off = None
        elif not was_falling and (rising := now.velocity[2]) > _TAKE_OFF_M_S:
            self._take_off = Gesture("jump", now.time, rising, UP, reach=rising**2 / (2 * GRAVITY))
        elif self._take_off and now.time - self._take_off.time >= _FALLING_S:
            jump, self._take_off = self._take_off, None
            return jump
        return None


class Lifts:
    """One unbroken rise, higher than a stride's."""

    def __init__(self) -> None:
        self._risen_m = 0.0

    def update(self, now: Kinematics) -> Gesture | None:
        before, rising = self._risen_m, now.velocity[2]
        self._risen_m = before + rising * now.step_s if rising > _RISING_M_S else 0.0
        return Gesture("lift", now.time, rising, UP, reach=self._risen_m) if before < _LIFT_M <= self._risen_m else None
