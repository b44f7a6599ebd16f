"""A title's own copy of its saved records."""

from msgspec import Struct

from arsses.engine.tick import Tick
from arsses.signals.inputs import KeepRecords, Records


class Ledger(Struct):
    values: dict[str, float] = {}
    problem: str = ""  # with the saves, to be shown
    answered: bool = False

    def follow(self, tick: Tick, title: str) -> None:
        """Call it on every tick. It asks until it is answered, since a reply that comes in a pause is lost."""
        for reply in tick.inputs.replies:
            if isinstance(reply, Records):
                self.values, self.problem, self.answered = self.values | reply.values, reply.problem, True
        if not self.answered and (tick.entering or tick.every(1.0)):
            tick.request(KeepRecords(title))

    def keep(self, tick: Tick, title: str, name: str, value: float, lowest: bool = False) -> bool:
        """Save a value if it beats the record of that name, and say whether it did."""
        if name in self.values and (value >= self.values[name] if lowest else value <= self.values[name]):
            return False
        self.values[name] = value
        tick.request(KeepRecords(title, {name: value}, lowest))
        return True
