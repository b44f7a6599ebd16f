"""Builds a level: straight legs across the free floor, which may cross and double back, since one shows at a time."""

import math
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from arsses.engine.body import apart, bearing
from arsses.engine.dice import Dice
from arsses.engine.setup import Setup
from arsses.geometry.pose import Vec3
from arsses.room.room import Point, Room
from arsses.titles.jump_zone.obstacles import APPROACH_M, KINDS, Hitbox, Obstacle, opening

CLEAR_M = 0.4  # from every step of the way to the nearest wall or furniture
HARDEST_LEVEL = 8
_SHORTEST_M, _LONGEST_M = 2 * APPROACH_M + 0.1, 3.8
_PROBE_M, _RUN_UP_M = 0.1, 0.7

Prize = Literal["coin", "heart", "clock"]


class Station(Struct):
    along: float
    obstacle: Obstacle
    offset: float  # seconds added to its clock
    steps: int = 0  # taken to open a Gate


class Pickup(Struct):
    prize: Prize
    along: float
    height: float  # a share of the player's
    leap: bool = False  # only a jump reaches it


class Leg(Struct):
    start: Point
    end: Point
    checkpoint: bool = False  # at its start
    stations: list[Station] = []
    pickups: list[Pickup] = []

    @property
    def yaw(self) -> float:
        return bearing(self.start, self.end)

    def local(self, place: Point | Vec3) -> Point:
        """Along it, and across to the left."""
        turn, far = bearing(self.start, place) - self.yaw, apart(self.start, place)
        return far * math.cos(turn), far * math.sin(turn)

    def at(self, along: float, across: float = 0.0, height: float = 0.0) -> Vec3:
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return self.start[0] + along * cos - across * sin, self.start[1] + along * sin + across * cos, height

    def track(self, station: Station) -> list[Vec3]:
        return [self.at(station.along + along, across, 0.01) for along, across in station.obstacle.track()]


def room_code(room: Room) -> int:
    """The same room has the same levels, so that times can be compared."""
    shapes = room.outline, *(thing.perimeter for thing in room.objects)
    return zlib.crc32(" ".join(f"{axis:.2f}" for shape in shapes for corner in shape for axis in corner).encode())


def build(setup: Setup, hitbox: Hitbox, course: int, level: int) -> list[Leg]:
    """No legs, if the room is too small."""
    room, dice = setup.room, Dice.seeded(room_code(setup.room) * 10_000 + course * 100 + level)
    start = next(
        (spot for spot in sorted(_spots(room), key=lambda at: apart(at, setup.base)) if _ends(room, spot)), None
    )
    hardness, legs = min((level - 1) / (HARDEST_LEVEL - 1), 1.0), list[Leg]()
    known = [sort for sort, kind in KINDS.items() if kind.level <= level]
    deck = [sort for sort in known if KINDS[sort].level == level]  # what is new comes first
    while start and sum(len(leg.stations) for leg in legs) < 3 + 2 * level:
        ends = _ends(room, start)
        onward = [end for end in ends if not legs or apart(end, legs[-1].start) > 0.8]
        leg = Leg(start, dice.choice(onward or ends), checkpoint=len(legs) % 2 == 0)
        length = apart(leg.start, leg.end)
        count = max(int(length / (_SHORTEST_M + _RUN_UP_M * (1 - hardness))), 1)
        for index in range(count):
            deck += dice.shuffled(known) if len(deck) < 2 else []
            along = (index + 1) * length / count - _SHORTEST_M / 2  # as late as can be, to be seen coming
            leg.stations.append(_station(room, leg, along, deck, hardness, hitbox, dice))
        leg.pickups = _pickups(leg, dice)
        legs.append(leg)
        start = leg.end
    return legs


def is_clear(room: Room, track: Sequence[Point | Vec3]) -> bool:
    """Each probe vouches for as much of the way as it has clearance to spare."""
    for start, end in pairwise(track):
        length, along = apart(start, end), 0.0
        while along < length + _PROBE_M:
            share = min(along / length, 1.0)
            spare = room.space.clearance([a + (b - a) * share for a, b in zip(start, end, strict=True)]) - CLEAR_M
            if spare < 0.005:
                return False
            along += min(max(spare, _PROBE_M / 2), length)
    return True


@lru_cache(maxsize=4)
def _spots(room: Room) -> list[Point]:
    return room.space.free_spots(48, CLEAR_M + 0.02)


@lru_cache(maxsize=256)
def _ends(room: Room, start: Point) -> list[Point]:
    spots = (spot for spot in _spots(room) if _SHORTEST_M <= apart(start, spot) <= _LONGEST_M)
    return [spot for spot in spots if is_clear(room, sorted([start, spot]))]


def _station(
    room: Room, leg: Leg, along: float, deck: list[str], hardness: float, hitbox: Hitbox, dice: Dice
) -> Station:
    """The next in the deck that is proved passable here."""
    sides = dice.shuffled((1, -1))
    for sort in (*deck, "Hurdle"):
        for side in sides:
            obstacle = Obstacle(sort, hardness, side)
            station = Station(along, obstacle, obstacle.period * dice.random())
            if opening(obstacle, hitbox) and (sort != "Cactus" or is_clear(room, leg.track(station))):
                deck[:] = [other for other in deck if other != sort]
                return station
    raise AssertionError("anyone can pass a Hurdle")


def _pickups(leg: Leg, dice: Dice) -> list[Pickup]:
    pickups = []
    for station in leg.stations:
        luck = dice.random()
        prize: Prize = "heart" if luck < 0.06 else "clock" if luck < 0.2 else "coin"
        pickups.append(Pickup(prize, station.along + APPROACH_M - 0.05, 0.55))
        if station.obstacle.kind.technique in ("jump", "lift"):
            pickups.append(Pickup("coin", station.along, 0.75, leap=True))
    return pickups
