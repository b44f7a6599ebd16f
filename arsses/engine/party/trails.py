"""Where everyone was a moment ago, so that news which arrives late is judged as things then stood."""

from typing import NamedTuple

from msgspec import Struct

from arsses.engine.tick import Tick
from arsses.signals.inputs import Seat

LATEST_S = 0.5  # news older than this is judged as if it were this old
MOST_DOUBT_M = 0.6  # anyone placed worse than this counts as out of every camera's sight
_KEPT_S, _SPACING_S = 1.5, 0.03


class Fix(NamedTuple):
    """A head's place at one time."""

    x: float
    y: float
    z: float
    doubt: float
    time: float

    @property
    def place(self) -> tuple[float, float]:
        return self.x, self.y


class Trails(Struct):
    fixes: dict[Seat, list[Fix]] = {}  # oldest first; none for someone out of sight

    def follow(self, tick: Tick) -> None:
        for seat in tick.seats:
            head = tick.player(seat).head
            if head is None or head.doubt > MOST_DOUBT_M:
                self.fixes.pop(seat, None)
                continue
            trail, fix = self.fixes.setdefault(seat, []), Fix(*head.pose.position, head.doubt, head.time)
            while trail and trail[-1].time >= fix.time:  # the same measurement, or the clock stood still in a pause
                trail.pop()
            if len(trail) > 1 and trail[-1].time - trail[-2].time < _SPACING_S:
                trail.pop()
            trail.append(fix)
            if trail[0].time < fix.time - _KEPT_S:
                del trail[0]

    def now(self, seat: Seat) -> Fix | None:
        return self.fixes[seat][-1] if seat in self.fixes else None

    def latest(self) -> list[tuple[Seat, Fix]]:
        return [(seat, trail[-1]) for seat, trail in self.fixes.items()]

    def at(self, seat: Seat, time: float) -> Fix | None:
        later = self.now(seat)
        if later is None or time >= later.time:
            return later
        for earlier in reversed(self.fixes[seat]):
            if earlier.time <= time:
                share = (time - earlier.time) / (later.time - earlier.time)
                return Fix(*(a + (b - a) * share for a, b in zip(earlier, later, strict=True)))
            later = earlier
        return later

    def velocity(self, seat: Seat) -> tuple[float, float]:
        """Over the last fifth of a second."""
        now = self.now(seat)
        then = now and self.at(seat, now.time - 0.2)
        if not now or not then or then.time >= now.time:
            return 0.0, 0.0
        return (now.x - then.x) / (now.time - then.time), (now.y - then.y) / (now.time - then.time)
