"""The range and an arrow's flight. The archer stands at the origin and shoots along +y."""

import math

from msgspec import Struct

from arsses.geometry.pose import Vec3
from arsses.titles.sport_club.flight import Flight

FACE_M, HEIGHT_M = 0.6, 1.3  # the target's radius, and the height of its middle
FULL_DRAW_M_S = 36.0
_GRAVITY, _WIND_PULL = 9.8, 1.3  # the second is m/s² for each m/s of wind
_SIGHTED_M = 5.0  # at full draw the arrow meets the sight here
_ENDS = ((5.0, 0.0, 0.0), (8.0, 2.0, 0.0), (11.0, 4.0, 0.0), (8.0, 2.0, 0.9), (11.0, 4.0, 1.2))  # distance, wind, sway


class End(Struct, frozen=True):
    """Three arrows each, at one target."""

    distance: float = 5.0
    wind: float = 0.0  # m/s, to the right
    sway: float = 0.0  # how far the target slides each way

    @classmethod
    def numbered(cls, number: int, chance: float) -> "End":
        distance, wind, sway = _ENDS[min(number, len(_ENDS) - 1)]
        return cls(distance, round(wind * math.copysign(0.5 + abs(chance - 0.5), chance - 0.5), 1), sway)

    def target(self, time: float) -> Vec3:
        return self.sway * math.sin(0.7 * time), self.distance, HEIGHT_M

    def loose(self, time: float, origin: Vec3, sight: Vec3, draw: float) -> Flight:
        """An arrow shot with the sight on a point of the target's plane."""
        seconds = (self.distance - origin[1]) / (FULL_DRAW_M_S * (0.4 + 0.6 * draw))
        u, v, w = ((to - start) / seconds for start, to in zip(origin, sight, strict=True))
        lift = _GRAVITY * _SIGHTED_M / FULL_DRAW_M_S / 2
        return Flight(time, origin, (u, v, w + lift), (self.wind * _WIND_PULL, 0.0, -_GRAVITY))

    def allowance(self) -> tuple[float, float]:
        """How far right of and above the gold to aim at full draw."""
        gold = (0.0, self.distance, HEIGHT_M)
        arrow = self.loose(0.0, (0.0, 0.0, HEIGHT_M), gold, 1.0)
        x, _, z = arrow.at(arrow.reaches(self.distance))
        return -x, HEIGHT_M - z


def ring_of(right: float, up: float) -> int:
    return max(10 - int(math.hypot(right, up) / FACE_M * 10), 0)


def wobble_m(distance: float) -> float:
    """A beginner's error at the target."""
    return 0.1 + 0.016 * distance
