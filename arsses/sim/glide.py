"""Smooth change over time. Everything that moves is a function of time, so any row's instant can be asked for."""

from bisect import bisect_right

import numpy as np
from numpy.typing import ArrayLike

from arsses.geometry.pose import Floats

PEAK_RATE = 1.875  # of `ease`


def ease(share: float) -> float:
    """The minimum-jerk curve that people's reaches follow, from 0 to 1."""
    share = min(max(share, 0.0), 1.0)
    return share**3 * (10 + share * (6 * share - 15))


class Glide:
    """Numbers that change by eased steps, which may overlap."""

    def __init__(self, initial: ArrayLike) -> None:
        self._ends: list[float] = []
        self._steps: list[tuple[float, Floats]] = []  # seconds and change, in the order that they end
        self._totals = [np.array(initial, float)]
        self._longest = 0.0

    @property
    def final(self) -> Floats:
        return self._totals[-1]

    def add(self, start: float, seconds: float, change: ArrayLike) -> None:
        index = bisect_right(self._ends, start + seconds)
        step = np.asarray(change, float)
        self._ends.insert(index, start + seconds)
        self._steps.insert(index, (seconds, step))
        self._totals[index + 1 :] = [total + step for total in self._totals[index:]]
        self._longest = max(self._longest, seconds)

    def __call__(self, time: float) -> Floats:
        done = bisect_right(self._ends, time)
        value = self._totals[done]
        for index in range(done, bisect_right(self._ends, time + self._longest)):
            seconds, change = self._steps[index]
            value = value + change * ease(1 - (self._ends[index] - time) / seconds)
        return value
