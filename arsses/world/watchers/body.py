"""One person on the floor, as the watchers know them: a Kalman filter of place and velocity, and their looks.

The filter also holds how far the dead reckoning of their controller has drifted, and how fast. While they are in sight
that is learnt; while they are hidden, the controller then tells where they went.
"""

import math
from collections import deque

import numpy as np

from arsses.geometry.pose import Floats
from arsses.room.room import Point
from arsses.world.watchers.looks import Looks

USUAL_HEIGHT_M = 1.68
_AGILITY = 5.0  # (m/s)² of change in velocity, a second
_DRIFT = 0.05  # the same, of a controller's dead reckoning
_HAND_M, _STILL_M_S = 0.13, 0.04  # how far a hand strays from its body, and a body that stands sways, over a second
_LOST_M = 1.5  # the doubt at which a hidden body is given up
_COAST_S = 0.8  # in which the velocity of someone unseen fades
_WALKING_M_S = 0.5
_BY_HEIGHT_M = 0.3  # the doubt in a distance that rests on known height alone
_TILT_RAD, _CHECKED_S = 0.007, 5.0  # by which a camera may be off; and for which a second one's word rules that out
_GLANCE_S, _LOOKS_S = 0.4, 8.0
ALIKE = 0.45  # the least likeness of one person's clothes, from front to back and camera to camera
_PROOF_S = 0.35  # of being seen, before a blob counts as a person


class Body:
    def __init__(self, number: int, time: float, place: Point) -> None:
        self.number, self.time, self.height = number, time, USUAL_HEIGHT_M
        self.state = np.array([*place, *[0.0] * 6])  # place, velocity, drift, and its velocity
        self.covariance = np.diag([0.25, 0.25, 1.5, 1.5, *[0.0] * 4]) ** 2
        self._guide: tuple[object, float] = None, -math.inf  # whose drift that is, and when it was last felt
        self.born = self.seen_at = self.moved_at = time
        self._ranged_at = time  # when its feet, or a second camera, last gave its distance
        self._seen_by: dict[int, float] = {}  # each camera, and when
        self.slip_m = 0.0  # how far a lone camera's tilt may put it off. Being steady, that does not blur its movements
        self.missing_s = 0.0  # for which it should have been in view, and was not
        self.doubled_s = 0.0  # for which it has stood where an older body does
        self.looks = Looks()
        self.glance = Looks()  # of the last moment, in case it has strayed to someone else
        self.unlike_s = 0.0  # for which it has stood on someone in other clothes
        self.trail: deque[tuple[float, complex]] = deque(maxlen=128)
        self.bib: tuple[float, int] | None = None  # when one was last read on it, and its number
        self.strayed_at = -math.inf  # when it last showed another bib, or its own was seen on someone else

    @property
    def place(self) -> Point:
        return float(self.state[0]), float(self.state[1])

    @property
    def velocity(self) -> complex:
        return complex(*self.state[2:4])

    @property
    def speed(self) -> float:
        return abs(self.velocity)

    @property
    def doubt(self) -> float:
        unranged_m = _BY_HEIGHT_M * min(max(self.time - self._ranged_at - 0.5, 0.0), 1.0)
        return math.sqrt(self.covariance[0, 0] + self.covariance[1, 1] + unranged_m**2)

    @property
    def guided(self) -> bool:
        return self.time - self._guide[1] < 0.3

    @property
    def known_at(self) -> float:
        """When it was last seen, or while hidden was still placed by its controller."""
        return self.time if self.guided and self.doubt < _LOST_M else self.seen_at

    @property
    def proven(self) -> bool:
        return self.seen_at - self.born >= _PROOF_S

    @property
    def mistaken(self) -> bool:
        """It has been where nobody is, or where someone else is, rather than merely hidden."""
        return max(self.missing_s, self.doubled_s, self.unlike_s) > _GLANCE_S / 2

    def place_at(self, time: float) -> Point:
        ahead_s = min(time - self.time, 0.25)
        return float(self.state[0] + self.state[2] * ahead_s), float(self.state[1] + self.state[3] * ahead_s)

    def was_at(self, time: float) -> complex | None:
        if not self.trail or time < self.trail[0][0]:
            return None
        times, places = zip(*self.trail, strict=True)
        return complex(np.interp(time, times, places))

    def see(self, watcher: int, eye: Floats, footed: bool) -> None:
        self.seen_at = max(self.seen_at, self.time)
        by_another = max((time for one, time in self._seen_by.items() if one != watcher), default=-math.inf)
        if footed or by_another > self._seen_by.get(watcher, -math.inf):
            self._ranged_at = self.time
        self._seen_by[watcher] = self.time
        slip_m = _TILT_RAD * math.dist(self.place, eye[:2]) ** 2 / max(eye[2], 0.1)
        self.slip_m = min(slip_m, _BY_HEIGHT_M) * (footed and self.time - by_another > _CHECKED_S)

    def wear(self, seen: Looks, step_s: float) -> None:
        """Other clothes are someone else's, and are not learnt."""
        self.glance.blend(seen, step_s / _GLANCE_S)
        if (likeness := self.looks.likeness(seen)) is None or likeness > ALIKE:
            self.looks.blend(seen, step_s / min(max(self.time - self.born, _GLANCE_S), _LOOKS_S))

    def advance(self, time: float) -> None:
        """Cameras' pictures may arrive a little out of order, so time may also step back."""
        step_s, self.time = time - self.time, time
        self.moved_at = time if self.speed > _WALKING_M_S else self.moved_at
        step = np.kron(np.eye(2), np.eye(4) + step_s * np.eye(4, k=2))
        if time - self.seen_at > 0.25 and not self.guided:
            step[2:4] *= math.exp(-abs(step_s) / _COAST_S)
        noise = abs(step_s) * np.kron([[step_s**2 / 3, step_s / 2], [step_s / 2, 1]], np.eye(2))
        self.state = step @ self.state
        self.covariance = step @ self.covariance @ step.T + np.kron(np.diag([_AGILITY, _DRIFT]), noise)

    def feel(self, guide: object, reckoned: complex | None, still: bool) -> None:
        """Where its player's controller, by its own sums, is now; and whether that says that they stand still."""
        if reckoned is None and not still:
            return
        known, step_s = self.guided and self._guide[0] is guide, min(max(self.time - self._guide[1], 1e-3), 0.2)
        self._guide = guide, self.time
        if reckoned is None or not known:
            self.covariance[4:], self.covariance[:, 4:] = 0, 0
            self.covariance[4:, 4:] = 1e6 * np.eye(4)
        if reckoned is not None:
            rows = np.eye(2, 8) + np.eye(2, 8, 4)
            self._observe(rows, (reckoned.real, reckoned.imag) - rows @ self.state, _HAND_M / math.sqrt(step_s))
        if still:
            self._observe(np.eye(2, 8, 2), -self.state[2:4], _STILL_M_S / math.sqrt(step_s))

    def settle(self, place: Floats, spread: Floats, drawn: bool) -> None:
        """Take a better mean and covariance of the place. The velocity follows from how the two vary together.

        It does not if the body was only pushed from where nobody is, rather than `drawn` to someone: it would flee.
        """
        gain = self.covariance[:, :2] @ np.linalg.inv(self.covariance[:2, :2])
        self.state = self.state + (gain if drawn else np.eye(8, 2)) @ (place - self.state[:2])
        self.covariance = self.covariance + gain @ (spread - self.covariance[:2, :2]) @ gain.T

    def measure(self, surprise: Floats, doubt: float) -> None:
        self._observe(np.eye(2, 8), surprise, doubt)

    def _observe(self, rows: Floats, surprise: Floats, doubt: float) -> None:
        shared = self.covariance @ rows.T
        gain = shared @ np.linalg.inv(rows @ shared + doubt**2 * np.eye(2))
        self.state, self.covariance = self.state + gain @ surprise, self.covariance - gain @ shared.T
        self.covariance = (self.covariance + self.covariance.T) / 2
