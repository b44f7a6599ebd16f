"""What makes a room sound. Each check raises a `UserError` that says what to do."""

import shapely

from arsses.errors import UserError
from arsses.room.room import FARTHEST_M, Object, Point, Polygon, Room, Zone

MOST_CORNERS = 500  # of the outline, Objects and zones together; and as many again for proposals
MOST_SPAWNS = 32
MOST_ANCHORS = 500
LONGEST_NAME = 40
TALLEST_M = 10.0
SMALLEST_OUTLINE_M2, SMALLEST_SHAPE_M2 = 0.25, 0.0025
_EDGE_M = 0.01  # a point drawn on the outline counts as inside it


def spelt(point: Point) -> str:
    return f"({round(point[0], 2) + 0:g}, {round(point[1], 2) + 0:g})"


def check_point(point: Point) -> None:
    if not all(abs(value) <= FARTHEST_M for value in point):
        raise UserError(f"{spelt(point)} is not within {FARTHEST_M:g} m of the origin: give coordinates in metres.")


def check_shapes(room: Room) -> None:
    """Check each thing by itself, which is all that the queries rely on."""
    found = room.proposals
    _check_counts(room)
    for point in room.places():
        check_point(point)
    for outline in filter(None, (room.outline, found.outline)):
        check_outline(outline)
    shapes: list[Object | Zone] = [*room.objects, *room.zones, *found.objects]
    for shape in shapes:
        if not (shape.name.strip() and shape.name.isprintable() and len(shape.name) <= LONGEST_NAME):
            raise UserError(f"{shape.name[:50]!r} cannot be a name: use 1 to {LONGEST_NAME} printable characters.")
        _check_polygon(shape.perimeter, _called(shape), SMALLEST_SHAPE_M2)
    for thing in room.objects + found.objects:
        if thing.height is not None and not 0 < thing.height <= TALLEST_M:
            raise UserError(
                f"{_called(thing)} cannot be {thing.height:g} m tall: give a height above 0 and up to "
                f"{TALLEST_M:g} m, or none for a column."
            )


def check_outline(corners: Polygon) -> None:
    _check_polygon(corners, "The outline", SMALLEST_OUTLINE_M2)


def misplacements(room: Room) -> list[str]:
    """What lies where it should not. The base may be on an Object, as a laptop is on a table."""
    problems = []
    shapes: list[Object | Zone] = [*room.objects, *room.zones]
    spots = [(f"The spawn point at {spelt(spawn)}", spawn) for spawn in room.spawns]
    if room.outline:
        outline = shapely.Polygon(room.outline)
        # Furniture stands against walls, so a shape may straddle the outline.
        outside = [_called(shape) for shape in shapes if not (outline & shapely.Polygon(shape.perimeter)).area]
        base = [(f"The base at {spelt(room.base)}", room.base)] if room.base else []
        outside += [name for name, spot in base + spots if outline.distance(shapely.Point(spot)) > _EDGE_M]
        problems += [f"{name} would be outside the outline: put it inside, or widen the outline." for name in outside]
    for thing in room.objects:
        area = shapely.Polygon(thing.perimeter)
        covered = [name for name, spot in spots if shapely.contains_xy(area, *spot)]
        problems += [f"{name} would be within Object {thing.name!r}: move it onto free floor." for name in covered]
    return problems


def _called(shape: Object | Zone) -> str:
    return f"{type(shape).__name__} {shape.name!r}"


def _check_counts(room: Room) -> None:
    found = room.proposals
    shapes: list[Object | Zone] = [*room.objects, *room.zones]
    drawn = len(room.outline) + sum(len(shape.perimeter) for shape in shapes)
    proposed = len(found.outline) + len(found.walls) + sum(len(thing.perimeter) for thing in found.objects)
    for count, most, what in (
        (max(drawn, proposed), MOST_CORNERS, "corners"),
        (len(room.spawns), MOST_SPAWNS, "spawn points"),
        (len(room.anchors), MOST_ANCHORS, "anchors"),
    ):
        if count > most:
            raise UserError(f"A room holds {most} {what} at most, not {count}: remove some.")
    names = [shape.name for shape in shapes]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UserError(f"The name {twice[0][:50]!r} is taken: choose another, or remove what has it.")


def _check_polygon(corners: Polygon, called: str, smallest_m2: float) -> None:
    if (count := len(set(corners))) < 3:
        raise UserError(f"{called} has {count} corner{'s' * (count != 1)} and needs at least 3: add more.")
    area = shapely.Polygon(corners)
    if area.convex_hull.area >= smallest_m2 and not area.is_valid:
        x, y = map(float, shapely.is_valid_reason(area).rstrip("]").split("[")[1].split())  # "Self-intersection[1 1]"
        raise UserError(
            f"{called} crosses itself at {spelt((x, y))}: give the corners in the order that you would walk round."
        )
    if area.area < smallest_m2 or not area.is_valid:
        raise UserError(f"{called} encloses less than {smallest_m2:g} square metres: spread its corners out.")
