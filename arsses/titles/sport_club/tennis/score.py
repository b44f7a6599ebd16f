"""One set of tennis."""

from msgspec import Struct, field

_CALLS = ("0", "15", "30", "40")


class Score(Struct):
    """The set goes to whoever first has `length` games and a lead of two, or to a tie-break at `length` all."""

    length: int = 6
    games: list[int] = field(default_factory=lambda: [0, 0])
    points: list[int] = field(default_factory=lambda: [0, 0])

    @property
    def tie_break(self) -> bool:
        return self.games == [self.length, self.length]

    @property
    def over(self) -> bool:
        most, least = max(self.games), min(self.games)
        return most > self.length or (most == self.length and most - least >= 2)

    @property
    def server(self) -> int:
        return (sum(self.games) + ((sum(self.points) + 1) // 2 if self.tie_break else 0)) % 2

    @property
    def court(self) -> int:
        """1 when the serve is from the right, and -1 from the left."""
        return -1 if sum(self.points) % 2 else 1

    def award(self, side: int) -> bool:
        """Count a point. True if it won a game."""
        self.points[side] += 1
        won = self.points[side] >= max(7 if self.tie_break else 4, self.points[1 - side] + 2)
        if won:
            self.games[side] += 1
            self.points = [0, 0]
        return won

    def shown(self, side: int) -> str:
        mine, theirs = self.points[side], self.points[1 - side]
        if self.tie_break:
            return str(mine)
        return "Ad" if mine > max(theirs, 3) else _CALLS[min(mine, 3)]

    def called(self, names: list[str]) -> str:
        """As the umpire says it, the server first."""
        if not self.tie_break and min(self.points) >= 3:
            level = self.points[0] == self.points[1]
            return "Deuce" if level else f"Advantage {names[self.points.index(max(self.points))]}"
        return f"{self.shown(self.server)}-{self.shown(1 - self.server)}"
