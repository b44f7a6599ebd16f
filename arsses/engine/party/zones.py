"""Virtual Zones: circles on the floor that a title places, moves and multiplies."""

import math

from msgspec import Struct, structs

from arsses.engine.dice import Dice
from arsses.engine.party.trails import Fix
from arsses.engine.plan import Area
from arsses.engine.tick import TICK_RATE
from arsses.room.room import Point, Room, circle
from arsses.view.scene import WHITE, Colour


class VirtualZone(Struct, frozen=True):
    centre: Point
    radius: float
    velocity: Point = (0.0, 0.0)

    def holds(self, fix: Fix | None) -> bool:
        """Whether someone is surely inside."""
        return fix is not None and math.dist(fix.place, self.centre) + fix.doubt <= self.radius

    def moved(self, room: Room) -> "VirtualZone":
        """One tick later. It rebounds from the boundary and from Objects."""
        (x, y), (across, up) = self.centre, self.velocity
        for velocity in (across, up), (-across, up), (across, -up), (-across, -up):
            centre = x + velocity[0] / TICK_RATE, y + velocity[1] / TICK_RATE
            if room.space.is_free(centre):
                return VirtualZone(centre, self.radius, velocity)
        return self

    def multiplied(self, count: int, speed: float, dice: Dice) -> list["VirtualZone"]:
        """Copies that drift apart from here."""
        first = dice.random() * math.tau
        angles = (first + math.tau * index / count for index in range(count))
        return [structs.replace(self, velocity=(speed * math.cos(angle), speed * math.sin(angle))) for angle in angles]

    def area(self, label: str = "", colour: Colour = WHITE) -> Area:
        return Area(circle(self.centre, self.radius), label, colour)
