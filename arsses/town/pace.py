"""Tells travel in a vehicle from a position that merely jumps about."""

import math
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from arsses.town.town import Place

VEHICLE_M_S = 15 / 3.6
_LEG_S, _LEGS, _STRAIGHTNESS, _FORGOTTEN_S = 8.0, 3, 0.6, 300.0


class Fix(NamedTuple):
    time: float
    place: Place
    accuracy_m: float = 0.0


class Pace:
    """Travel is three fast legs in a row that lead somewhere. A jump spoils one leg, or two that cancel out.

    It holds about half a minute of fixes, in memory only.
    """

    def __init__(self) -> None:
        self.too_fast = False
        self._stops: list[Fix] = []
        self._fixes: list[Fix] = []

    def note(self, fix: Fix) -> None:
        if self._fixes and fix.time - self._fixes[0].time >= _LEG_S:
            times, places, accuracies = zip(*self._fixes, strict=True)
            stop = Fix(median(times), (median(p[0] for p in places), median(p[1] for p in places)), median(accuracies))
            self._stops = [each for each in (*self._stops[-_LEGS:], stop) if fix.time - each.time < _FORGOTTEN_S]
            self._fixes = []
            self._judge()
        self._fixes.append(fix)

    def _judge(self) -> None:
        legs = [(math.dist(a.place, b.place), b.time - a.time, b.accuracy_m) for a, b in pairwise(self._stops)]
        if self.too_fast:  # a short halt does not end it
            self.too_fast = any(metres > VEHICLE_M_S * seconds for metres, seconds, _ in legs[-2:])
        elif len(legs) == _LEGS and all(metres - doubt > VEHICLE_M_S * seconds for metres, seconds, doubt in legs):
            progress = math.dist(self._stops[0].place, self._stops[-1].place)
            self.too_fast = progress > _STRAIGHTNESS * sum(metres for metres, _, _ in legs)
