"""A bowler's card."""

from msgspec import Struct

PINS = 10


class Card(Struct):
    length: int = 10
    frames: list[list[int]] = []  # the pins felled by each ball

    def record(self, pins: int) -> None:
        if self.frame_done:
            self.frames.append([])
        self.frames[-1].append(pins)

    @property
    def frame_done(self) -> bool:
        if not self.frames:
            return True
        balls = self.frames[-1]
        if len(self.frames) < self.length:
            return len(balls) == 2 or balls[0] == PINS
        return len(balls) == (3 if sum(balls[:2]) >= PINS else 2)

    @property
    def done(self) -> bool:
        return len(self.frames) == self.length and self.frame_done

    def totals(self) -> list[int]:
        """After each frame, with the bonuses bowled so far."""
        balls = [pins for frame in self.frames for pins in frame]
        totals, total, first = [], 0, 0
        for frame in self.frames:
            total += sum(balls[first : first + 3] if sum(frame[:2]) >= PINS else frame)
            first += len(frame)
            totals.append(total)
        return totals

    def marks(self, frame: int) -> list[str]:
        """X for a strike, / for a spare and - for a miss."""
        marks, first = [], None
        for pins in self.frames[frame]:
            cleared = pins + (first or 0) == PINS
            marks.append(("X" if first is None else "/") if cleared else str(pins or "-"))
            first = pins if first is None and not cleared else None
        return marks
