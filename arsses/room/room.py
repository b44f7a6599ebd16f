"""A room, in the world frame: metres, z up, the floor at z = 0."""

import math
from typing import TYPE_CHECKING

from msgspec import Struct

from arsses.codes.anchors import Anchor
from arsses.errors import UserError

if TYPE_CHECKING:
    from arsses.room.space import Space

Point = tuple[float, float]
Polygon = tuple[Point, ...]  # the corners of a simple polygon in order, without the first repeated

QUICK_SIDE_M = 3.0
FARTHEST_M = 500.0  # from the origin, along either axis
COLUMN_TOP_M = 2.4  # how tall columns and walls are drawn; to the rules they have no top


class Object(Struct, frozen=True):
    """Something solid that stands on the floor."""

    name: str
    perimeter: Polygon
    height: float | None = None  # none for a column, which nothing passes over

    @property
    def drawn_height(self) -> float:
        return COLUMN_TOP_M if self.height is None else self.height


class Zone(Struct, frozen=True):
    name: str
    perimeter: Polygon


class Wall(Struct, frozen=True):
    """A stretch of wall that the survey saw."""

    start: Point
    end: Point


class Proposals(Struct, frozen=True):
    """What the survey found. None of it counts in play until it is accepted in the editor."""

    outline: Polygon = ()
    walls: tuple[Wall, ...] = ()
    objects: tuple[Object, ...] = ()


class Room(Struct, frozen=True, cache_hash=True):
    anchors: tuple[Anchor, ...] = ()
    outline: Polygon = ()  # empty until drawn; until then the room has no boundary
    objects: tuple[Object, ...] = ()
    base: Point | None = None
    zones: tuple[Zone, ...] = ()
    spawns: tuple[Point, ...] = ()
    proposals: Proposals = Proposals()

    @property
    def space(self) -> "Space":
        """The room's queries. Shapely loads on first use, and equal rooms share their prepared shapes."""
        from arsses.room.space import space_of

        return space_of(self)

    def places(self) -> list[Point]:
        """Every point that the room holds, seen from above."""
        found = self.proposals
        shapes: list[Object | Zone] = [*self.objects, *self.zones, *found.objects]
        return [
            *self.outline,
            *found.outline,
            *self.spawns,
            *([self.base] if self.base else []),
            *(corner for shape in shapes for corner in shape.perimeter),
            *(end for wall in found.walls for end in (wall.start, wall.end)),
            *(corner[:2] for anchor in self.anchors for corner in anchor.corners),
        ]


def square(side: float) -> Polygon:
    half = side / 2
    return (-half, -half), (half, -half), (half, half), (-half, half)


def circle(centre: Point, radius: float, corners: int = 32) -> Polygon:
    angles = (math.tau * step / corners for step in range(corners))
    return tuple((centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles)


def quick_room(text: str, size: float, side: float = QUICK_SIDE_M) -> Room:
    """One anchor face up on the floor, its top towards +y, in the middle of a square. It marks the base too."""
    if not text.strip():
        raise UserError("The anchor has no text: give what its QR code says.")
    if not 0.01 <= size <= 2:
        raise UserError(f"An anchor cannot be {size:g} m wide: give its side in metres, from 0.01 to 2.")
    if not 1 <= side <= 100:
        raise UserError(f"The square cannot be {side:g} m wide: give its side in metres, from 1 to 100.")
    half = size / 2
    corners = (-half, half, 0.0), (half, half, 0.0), (half, -half, 0.0), (-half, -half, 0.0)
    return Room(anchors=(Anchor(text, size, corners),), outline=square(side), base=(0.0, 0.0))
