"""Plays a recorded walk back for someone who sits and watches."""

import math
from collections import deque
from collections.abc import Iterator, Sequence

from arsses.town.pace import Fix
from arsses.town.town import Place

SPEED_UP = 3
_LONGEST_STEP_S, _SLOWEST_M_S = 4.0, 0.7


class Replay:
    """It skips the walker's rests, and the time for which nobody watched. What has been passed is forgotten."""

    def __init__(self, fixes: Sequence[Fix]) -> None:
        self._ahead = deque(fixes)
        self._asked, self._seconds = math.inf, 0.0

    @property
    def place(self) -> Place:
        return self._ahead[0].place

    @property
    def over(self) -> bool:
        return len(self._ahead) == 1

    def passed(self, now: float, halted: bool) -> Iterator[Fix]:
        """The fixes reached since it was last asked."""
        self._seconds += 0.0 if halted else min(SPEED_UP * max(now - self._asked, 0.0), 2 * _LONGEST_STEP_S)
        self._asked = now
        while not self.over:
            here, there = self._ahead[0], self._ahead[1]
            step_s = min(there.time - here.time, math.dist(here.place, there.place) / _SLOWEST_M_S, _LONGEST_STEP_S)
            if step_s > self._seconds:
                return
            self._seconds -= step_s
            self._ahead.popleft()
            yield there
