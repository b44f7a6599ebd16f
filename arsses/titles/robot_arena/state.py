"""All that a match of Robot Arena remembers."""

from msgspec import field

from arsses.engine.party.game import Party
from arsses.engine.staging import Flourishes
from arsses.signals.inputs import Seat
from arsses.titles.robot_arena.field import Field
from arsses.titles.robot_arena.robots import Bolt, Robot


class Arena(Party):
    layout: Field | None = None
    robots: dict[Seat, Robot] = field(default_factory=dict)
    hp: dict[Seat, int] = field(default_factory=dict)
    facing: dict[Seat, float] = field(default_factory=dict)  # as last seen
    enemies: list[Robot] = field(default_factory=list)
    wrecks: list[Robot] = field(default_factory=list)
    bolts: list[Bolt] = field(default_factory=list)
    made: int = 100  # the latest id, clear of the seats
    wave: int = 0
    possession: list[dict[Seat, int]] = field(default_factory=list)  # ticks, by Zone
    rings: dict[Seat, int] = field(default_factory=dict)  # the index in its lane of each robot's next
    flourishes: Flourishes = field(default_factory=Flourishes)

    def holder(self, zone: int) -> Seat | None:
        """Nobody, while the lead is shared."""
        ticks = self.possession[zone]
        leaders = [seat for seat in ticks if ticks[seat] == max(ticks.values())]
        return leaders[0] if len(leaders) == 1 else None
