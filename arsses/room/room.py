"""A room, in the world frame: metres, z up, the floor at z = 0."""

from msgspec import Struct

from arsses.codes.anchors import Anchor

Point = tuple[float, float]
Polygon = tuple[Point, ...]  # the corners of a simple polygon in order, without the first repeated

QUICK_SIDE_M = 3.0


class Object(Struct, frozen=True):
    """Something solid that stands on the floor."""

    name: str
    perimeter: Polygon
    height: float | None = None  # none for a column, which nothing passes over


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


class Room(Struct, frozen=True):
    anchors: tuple[Anchor, ...] = ()
    outline: Polygon = ()  # empty until drawn; until then the room has no boundary
    objects: tuple[Object, ...] = ()
    base: Point | None = None
    zones: tuple[Zone, ...] = ()
    spawns: tuple[Point, ...] = ()
    proposals: Proposals = Proposals()


def square(side: float) -> Polygon:
    half = side / 2
    return (-half, -half), (half, -half), (half, half), (-half, half)


def quick_room(text: str, size: float, side: float = QUICK_SIDE_M) -> Room:
    """One anchor face up on the floor, its top towards +y, in the middle of a square. It marks the base too."""
    half = size / 2
    corners = (-half, half, 0.0), (half, half, 0.0), (half, -half, 0.0), (-half, -half, 0.0)
    return Room(anchors=(Anchor(text, size, corners),), outline=square(side), base=(0.0, 0.0))
