"""The count, the bases and the innings. Side 0 bats first."""

from msgspec import Struct, field

MOST_RUNS = 5  # in a half-inning, after which the sides change
_MOST_EXTRA_INNINGS = 2


class Tally(Struct):
    length: int = 9
    half: int = 0
    balls: int = 0
    strikes: int = 0
    outs: int = 0
    runners: list[int] = []  # the bases that are taken, from 1 to 3
    runs: list[int] = field(default_factory=lambda: [0, 0])
    half_runs: int = 0
    at_bats: list[int] = field(default_factory=lambda: [0, 0])  # finished, which moves each batting order on

    @property
    def batting(self) -> int:
        return self.half % 2

    @property
    def inning(self) -> int:
        return self.half // 2 + 1

    @property
    def half_over(self) -> bool:
        return self.outs >= 3 or self.half_runs >= MOST_RUNS

    @property
    def over(self) -> bool:
        if self.inning < self.length:
            return False
        if self.runs[1] > self.runs[0]:
            return bool(self.batting) or self.half_over
        decided = self.runs[0] != self.runs[1] or self.inning >= self.length + _MOST_EXTRA_INNINGS
        return bool(self.batting) and self.half_over and decided

    def change_sides(self) -> None:
        self.half, self.outs, self.runners, self.half_runs = self.half + 1, 0, [], 0

    def ball(self) -> str:
        self.balls += 1
        if self.balls < 4:
            return f"Ball {self.balls}"
        free = next(base for base in range(1, 5) if base not in self.runners)  # only those behind it are forced on
        self._settle([*self.runners, free])
        self._next_batter()
        return "Walk"

    def strike(self) -> str:
        self.strikes += 1
        return f"Strike {self.strikes}" if self.strikes < 3 else self.out("Strike out!")

    def foul(self) -> str:
        self.strikes = min(self.strikes + 1, 2)
        return "Foul"

    def out(self, call: str) -> str:
        self.outs += 1
        self._next_batter()
        return call

    def hit(self, bases: int) -> str:
        self._settle([base + bases for base in (0, *self.runners)])
        self._next_batter()
        return ("Single", "Double", "Triple!", "Home run!")[bases - 1]

    def passed_ball(self) -> None:
        self._settle([base + 1 for base in self.runners])

    def _settle(self, bases: list[int]) -> None:
        self.runners = sorted(base for base in bases if base < 4)
        scored = len(bases) - len(self.runners)
        self.runs[self.batting] += scored
        self.half_runs += scored

    def _next_batter(self) -> None:
        self.balls = self.strikes = 0
        self.at_bats[self.batting] += 1
