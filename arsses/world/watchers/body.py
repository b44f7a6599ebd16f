"""One person on the floor, as the watchers know them: a Kalman filter of place and velocity, and their looks."""

import math
from collections import deque

import numpy as np

from arsses.geometry.pose import Floats
from arsses.room.room import Point

USUAL_HEIGHT_M = 1.68
_AGILITY = 5.0  # (m/s)² of change in velocity, a second
_COAST_S = 0.8  # in which the velocity of someone unseen fades
_WALKING_M_S = 0.5
_BY_HEIGHT_M = 0.3  # the doubt in a distance that rests on known height alone
_GLANCE_S, _COLOURS_S = 0.4, 3.0
_PROOF_S = 0.35  # of being seen, before a blob counts as a person


def blended(known: Floats | None, seen: Floats, share: float) -> Floats:
    """Either may have NaNs, and then the other counts alone."""
    return seen if known is None else np.where(np.isnan(known), seen, known + share * np.nan_to_num(seen - known))


class Body:
    def __init__(self, number: int, time: float, place: Point) -> None:
        self.number, self.time, self.height = number, time, USUAL_HEIGHT_M
        self.state = np.array([*place, 0.0, 0.0])
        self.covariance = np.diag([0.25, 0.25, 1.5, 1.5]) ** 2
        self.born = self.seen_at = self.moved_at = time
        self.ranged_at, self.seen_by = time, -1  # when its feet, or a second camera, last gave its distance
        self.missing_s = 0.0  # for which it should have been in view, and was not
        self.doubled_s = 0.0  # for which it has stood where an older body does
        self.colours: dict[int, Floats] = {}  # of head, chest and legs, by camera; NaN until seen
        self.glances: dict[int, Floats] = {}  # the same, of the last moment, in case it has strayed to someone else
        self.trail: deque[tuple[float, complex]] = deque(maxlen=128)
        self.bib: tuple[float, int] | None = None  # when one was last read on it, and its number
        self.strayed_at = -math.inf  # when it last showed another bib, or its own was seen on someone else

    @property
    def place(self) -> Point:
        return float(self.state[0]), float(self.state[1])

    @property
    def speed(self) -> float:
        return math.hypot(*self.state[2:])

    @property
    def doubt(self) -> float:
        unranged_m = _BY_HEIGHT_M * min(max(self.time - self.ranged_at - 0.5, 0.0), 1.0)
        return math.sqrt(self.covariance[0, 0] + self.covariance[1, 1] + unranged_m**2)

    @property
    def proven(self) -> bool:
        return self.seen_at - self.born >= _PROOF_S

    @property
    def mistaken(self) -> bool:
        """It has been where nobody is, or where someone else is, rather than merely hidden."""
        return max(self.missing_s, self.doubled_s) > _GLANCE_S / 2

    def place_at(self, time: float) -> Point:
        ahead_s = min(time - self.time, 0.25)
        return float(self.state[0] + self.state[2] * ahead_s), float(self.state[1] + self.state[3] * ahead_s)

    def was_at(self, time: float) -> complex | None:
        if not self.trail or time < self.trail[0][0]:
            return None
        times, places = zip(*self.trail, strict=True)
        return complex(np.interp(time, times, places))

    def wear(self, watcher: int, colours: Floats, step_s: float) -> None:
        memory_s = min(max(self.time - self.born, _GLANCE_S), _COLOURS_S)
        self.colours[watcher] = blended(self.colours.get(watcher), colours, step_s / memory_s)
        self.glances[watcher] = blended(self.glances.get(watcher), colours, step_s / _GLANCE_S)

    def advance(self, time: float) -> None:
        """Cameras' pictures may arrive a little out of order, so time may also step back."""
        step_s, self.time = time - self.time, time
        self.moved_at = time if self.speed > _WALKING_M_S else self.moved_at
        step = np.eye(4) + step_s * np.eye(4, k=2)
        if time - self.seen_at > 0.25:
            step[2:] *= math.exp(-abs(step_s) / _COAST_S)
        noise = _AGILITY * abs(step_s) * np.kron([[step_s**2 / 3, step_s / 2], [step_s / 2, 1]], np.eye(2))
        self.state, self.covariance = step @ self.state, step @ self.covariance @ step.T + noise

    def settle(self, place: Floats, spread: Floats) -> None:
        """Take a better mean and covariance of the place. The velocity follows from how the two vary together."""
        gain = self.covariance[:, :2] @ np.linalg.inv(self.covariance[:2, :2])
        self.state = self.state + gain @ (place - self.state[:2])
        self.covariance = self.covariance + gain @ (spread - self.covariance[:2, :2]) @ gain.T

    def measure(self, surprise: Floats, doubt: float) -> None:
        before = self.covariance[:2, :2]
        gain = before @ np.linalg.inv(before + doubt**2 * np.eye(2))
        self.settle(self.state[:2] + gain @ surprise, before - gain @ before)
