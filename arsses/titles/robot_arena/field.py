"""Lays out platforms, Zones and the mirrored course on whatever floor there is."""

import math
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from arsses.engine.body import EYE_M, apart
from arsses.engine.dice import Dice
from arsses.engine.setup import Setup
from arsses.geometry.pose import Vec3
from arsses.room.room import Point, Room

PAD_M = 0.27  # a platform's radius
STOREY_M = 0.3  # from one platform to the next, which one jump clears
ZONE_M, RING_M, SAW_M = 0.3, 0.2, 0.11
ROBOT_M = 0.12
SMALLEST_M = 0.7  # the radius of free floor without which there is no game
_FARTHEST_M = 3.5  # from the middle: a robot beyond it is hard to see
_WIDEST_COURSE_M, _INNER_M, _LANES_APART_M, _STRIDE_M = 3.0, 0.45, 0.65, 0.62
_FEWEST_RINGS = 15
_COURSE = (0, 0, 1, 2, 0, 0, 0, 1, 1)  # storeys, over and over


class Saw(Struct, frozen=True):
    """It slides to and fro across a lane."""

    centre: Point
    reach: Point
    period: float

    def at(self, time: float) -> Vec3:
        share = math.sin(math.tau * time / self.period)
        return self.centre[0] + share * self.reach[0], self.centre[1] + share * self.reach[1], 0.0


class Field(Struct, frozen=True):
    middle: Point = (0.0, 0.0)
    spots: tuple[Point, ...] = ()  # on the floor, each within a robot's reach of the middle
    pads: tuple[Vec3, ...] = ()
    zones: tuple[Vec3, ...] = ()
    lanes: tuple[tuple[Vec3, ...], ...] = ()  # each from its start, through its rings, to the goal
    saws: tuple[Saw, ...] = ()


def lay_out(setup: Setup, dice: Dice) -> Field | None:
    """None if the room is too small."""
    space, widest = setup.room.space, setup.room.space.widest_circle
    if widest is None or widest.radius < SMALLEST_M:
        return None
    # Ruling: a base on a shelf or against a wall has no floor round it, so the middle of the floor stands in.
    middle = setup.base if space.clearance(setup.base) >= min(widest.radius - 0.05, 1.2) else widest.centre
    found = space.free_spots(96, PAD_M + 0.05, int(dice.random() * 2**32))
    near = [spot for spot in found if apart(spot, middle) <= _FARTHEST_M][:24]
    spots = (*(spot for spot in near if space.path(middle, spot, ROBOT_M)), middle)
    if setup.mode == "run":
        return _course(middle, spots, min(space.clearance(middle) - PAD_M, _WIDEST_COURSE_M), dice)
    pads = _platforms(setup.room, spots, dice)
    return Field(middle, spots, pads, _zones(spots, pads) if setup.mode == "zone" else ())


def _spread(places: list[Vec3], gap: float, most: int) -> tuple[Vec3, ...]:
    kept: list[Vec3] = []
    for place in places:
        if len(kept) < most and all(apart(place, other) >= gap for other in kept):
            kept.append(place)
    return tuple(kept)


def _platforms(room: Room, spots: tuple[Point, ...], dice: Dice) -> tuple[Vec3, ...]:
    """Flights of up to three, each a hop from the one below."""
    pads: list[Vec3] = []
    for x, y, _ in _spread([(*spot, 0.0) for spot in spots], 1.3, min(1 + int(room.space.free_area / 4), 5)):
        angle = math.tau * dice.random()
        for storey in (1, 2, 3):
            if room.space.clearance((x, y)) < PAD_M or any(apart((x, y), pad) < 2 * PAD_M for pad in pads):
                break
            pads.append((x, y, storey * STOREY_M))
            angle += 2 * dice.random() - 1
            x, y = x + _STRIDE_M * math.cos(angle), y + _STRIDE_M * math.sin(angle)
    return tuple(pads)


def _zones(spots: tuple[Point, ...], pads: tuple[Vec3, ...]) -> tuple[Vec3, ...]:
    """An odd number where that fits, some of them on platforms."""
    low = [pad for pad in pads if pad[2] <= 2 * STOREY_M]
    floor = [(*spot, 0.0) for spot in spots]
    options = [_spread([*low[1::3], *floor], gap, most) for gap, most in ((1.8, 5), (1.0, 3), (2 * ZONE_M, 3))]
    return next((zones for zones in options if len(zones) in (3, 5)), options[-1])


def _course(middle: Point, spots: tuple[Point, ...], radius: float, dice: Dice) -> Field:
    """Two spirals, each the other's image through the middle."""
    inner = min(_INNER_M, radius)
    sweep = math.pi * max((radius - inner) / _LANES_APART_M, 0.7)
    first, hand, turned = math.tau * dice.random(), dice.choice((-1, 1)), 0.0
    lane: list[Vec3] = []
    while turned <= sweep:
        far, angle = radius + (inner - radius) * turned / sweep, first + hand * turned
        lane.append((far * math.cos(angle), far * math.sin(angle), STOREY_M * _COURSE[len(lane) % len(_COURSE)]))
        turned += _STRIDE_M / far
    level = [(a, b) for a, b in pairwise(lane[1:]) if not a[2] + b[2]]
    saws = [(a, b, 1.6 + dice.random()) for a, b in level[::2]]
    pads = [place for place in lane if place[2]]
    lap = lane[-2::-1] + lane[1:]
    while lap and len(lane) < _FEWEST_RINGS:  # a short one is run in, out and in again
        lane += lap

    def placed(x: float, y: float, side: int) -> Point:
        return middle[0] + side * x, middle[1] + side * y

    return Field(
        middle,
        spots,
        tuple((*placed(x, y, side), z) for side in (1, -1) for x, y, z in pads),
        lanes=tuple((*((*placed(x, y, side), z) for x, y, z in lane), (*middle, 0.0)) for side in (1, -1)),
        saws=tuple(
            Saw(
                placed((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, side),
                (0.25 * side * (a[1] - b[1]), 0.25 * side * (b[0] - a[0])),
                period,
            )
            for side in (1, -1)
            for a, b, period in saws
        ),
    )


def solid_top(room: Room, place: Point) -> float:
    """The height of whatever is real there: 0 for the floor, and infinite for a column or beyond the outline."""
    return 0.0 if room.space.is_free(place) else _top(room, (round(place[0], 2), round(place[1], 2)))


@lru_cache(maxsize=4096)
def _top(room: Room, place: Point) -> float:
    if room.space.boundary_distance(place) < 0.01:
        return math.inf
    under = (thing for thing, gap in zip(room.objects, room.space.object_distances(place), strict=True) if gap < 0.01)
    return max((math.inf if thing.height is None else thing.height for thing in under), default=0.0)


def awkwardness(room: Room, place: Point, robot: Vec3) -> float:
    """Of driving a robot from here. It is best in plain sight, and neither underfoot nor far off."""
    return abs(apart(place, robot) - 2) + 10 * (not room.space.sees((*place, EYE_M), (*robot[:2], robot[2] + 0.2)))


def way_round(room: Room, start: Vec3, goal: Vec3) -> Point:
    """Where to head next so as to reach a goal, by going round whatever is in the way."""
    height = max(start[2], goal[2]) + 0.05
    if room.space.sees((*start[:2], height), (*goal[:2], height)):
        return goal[:2]
    corners = room.space.path(start, goal, ROBOT_M + 0.02) or []
    return next((corner for corner in corners if apart(corner, start) > 0.15), goal[:2])
