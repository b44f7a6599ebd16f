"""Carries a player's place on, step by step, while no camera sees them."""

import math

from arsses.world.watchers.body import USUAL_HEIGHT_M, Body
from arsses.world.watchers.carried import CALM_M_S2

_WALKING_M_S = 0.6
_LEARNT = 0.1  # of each step
_STRAY = 0.2  # of a stride, added to the doubt however steadily the controller is carried
_SHUFFLE_S = 0.4  # effort above calm, times this, is the speed at which doubt grows between steps
_HOPELESS_M = 6.0


class Reckoning:
    def __init__(self) -> None:
        self.place: complex | None = None
        self.doubt, self.height = 0.0, USUAL_HEIGHT_M
        self._stride_m = 0.7
        self._carriage = 0j  # the turn from the controller's facing to the way walked; its length is how steady that is
        self._seen_at = self._stepped = self._time = -math.inf

    def sight(self, body: Body, doubt: float, now: float) -> None:
        self.place, self.doubt, self.height = complex(*body.place_at(now)), doubt, body.height
        self._seen_at = self._time = now

    def learn(self, body: Body, steps: list[float], facing: complex) -> None:
        for time in steps:
            interval_s, self._stepped = time - self._stepped, time
            if body.speed > _WALKING_M_S and 0 < interval_s < 1:
                self._stride_m += _LEARNT * (body.speed * interval_s - self._stride_m)
                self._carriage += _LEARNT * (body.velocity / body.speed / facing - self._carriage)

    def carry_on(self, steps: list[float], facing: complex, effort: float, now: float) -> None:
        """A controller that lies still has neither steps nor effort, and keeps its place."""
        step_s, self._time, steadiness = now - self._time, now, abs(self._carriage)
        if self.place is None:
            return
        for time in steps:
            self._stepped = time
            if time > self._seen_at:
                self.place += self._stride_m * facing * self._carriage
                self.doubt += self._stride_m * (_STRAY + 1 - steadiness)
        # Steps are only counted once four have come, so the first ones must be allowed for.
        self.doubt += (
            min(max(effort - CALM_M_S2, 0.0) * _SHUFFLE_S, 1.0) * step_s * (1 if now - self._stepped > 1 else 0.2)
        )
        if self.doubt > _HOPELESS_M:
            self.place = None
