"""Turns the timer byte into sample times on the host's clock."""

from dataclasses import dataclass

from arsses.signals.controller import LONGEST_GAP_S

TICK_S = 0.005
SLOTS = 3
_AHEAD_S = 0.15  # a timer this far ahead of the arrivals has jumped
_CREEP, _CREEP_LATE_S = 0.002, 0.00002  # how much of a report's lateness is put down to the clocks drifting apart
_SKEW_GAIN, _MOST_SKEW = 0.005, 0.15
_MOST_SLEW = 0.2


@dataclass
class Timeline:
    """Radio delay only ever adds, so the clock follows early arrivals promptly and late ones slowly."""

    tick_s: float = TICK_S
    samples: int = 0  # that the controller took while we were in step with it
    lost: int = 0  # of those, the ones that never arrived
    _timer: int | None = None
    _time: float | None = None
    _arrived: float | None = None
    _skew: float = 0.0
    _measured_s: float = 0.0
    _measured_ticks: float = 0.0

    def interrupt(self) -> None:
        """The next timer value need not follow from the last."""
        self._timer = None

    def advance(self, timer: int, arrived: float | None) -> tuple[list[float], bool]:
        """The times of the samples since the previous report, and whether they follow on from that report's."""
        previous, self._timer = self._timer, timer
        if previous is None or self._time is None:
            return self._restart(arrived), False
        step = (timer - previous) % 256
        self._measure(step, arrived)
        span = step * self.tick_s * (1 + self._skew)
        late = 0.0 if arrived is None else arrived - self._time - span
        if span > LONGEST_GAP_S or not -_AHEAD_S < late < LONGEST_GAP_S:
            return self._restart(self._time + span if arrived is None else arrived), False
        span *= 1 + self._correction(late, span)
        start, self._time = self._time, self._time + span
        self.samples += step
        self.lost += max(0, step - SLOTS)
        return [start + span * (index + 1) / step for index in range(step)], True

    def _correction(self, late: float, span: float) -> float:
        """As a share of the span. Whatever persists is learnt as skew, since real timers are up to 1% off."""
        share = min(late, _CREEP_LATE_S + _CREEP * late) / span if span else 0.0
        if self.samples > 200:  # at first it is only the phase that is wrong
            self._skew = max(-_MOST_SKEW, min(_MOST_SKEW, self._skew + _SKEW_GAIN * max(share, -0.03)))
        return max(-_MOST_SLEW, min(_MOST_SLEW, share))

    def _restart(self, newest: float | None) -> list[float]:
        before = self._time
        if newest is None:
            newest = (SLOTS - 1) * self.tick_s if before is None else before + SLOTS * self.tick_s
        times = [newest - age * self.tick_s for age in reversed(range(SLOTS))]
        times = [time for time in times if before is None or time > before + self.tick_s / 2]
        self._time = times[-1] if times else before
        return times

    def _measure(self, step: int, arrived: float | None) -> None:
        """A clone's timer may count something other than 5 ms."""
        before, self._arrived = self._arrived, arrived
        if before is None or arrived is None or not 0 <= arrived - before < LONGEST_GAP_S or step > 32:
            return
        self._measured_s = 0.999 * self._measured_s + arrived - before
        self._measured_ticks = 0.999 * self._measured_ticks + step
        if self._measured_s > 1 and self._measured_ticks > 10:
            measured = self._measured_s / self._measured_ticks
            odd = abs(measured / TICK_S - 1) > _MOST_SKEW
            self.tick_s, self._skew = (measured, 0.0) if odd else (TICK_S, self._skew)
