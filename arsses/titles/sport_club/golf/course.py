"""Holes: made up from dice, or laid between a room's spawn points. Distances are the course's own metres."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from arsses.engine.body import along, apart, bearing
from arsses.engine.dice import Dice
from arsses.room.room import Object, Point, Polygon, Room, Zone
from arsses.titles.sport_club.flight import nearest_pass

Lie = Literal["fairway", "rough", "sand", "water", "green", "out"]
CUP_M, GREEN_M, ROUGH_M = 0.22, 11.0, 26.0  # radii, and the rough's width
ROOM_SCALE = 5.0  # course metres to one of the room's
_SPACING_M = 14.0
_PARS = (3, 4, 4, 3, 5, 4, 3, 4, 5)
_LENGTHS_M = {3: 105.0, 4: 250.0, 5: 390.0}


class Hazard(Struct, frozen=True):
    kind: Lie
    centre: Point
    radius: float


class Hole(Struct, frozen=True):
    spine: tuple[Point, ...] = ((0.0, 0.0), (0.0, 1.0))  # from the tee to the cup
    par: int = 3
    width: float = 0.0  # of the fairway, either side of the spine
    hazards: tuple[Hazard, ...] = ()
    slope: Point = (0.0, 0.0)  # the green's pull, m/s²
    wind: Point = (0.0, 0.0)  # m/s
    indoors: bool = False

    @property
    def cup(self) -> Point:
        return self.spine[-1]

    def lie(self, place: Point, room: Room) -> Lie:
        if self.indoors:
            zones = enlarged(room).space.zones_at(place) if room.zones else []
            return "water" if any("water" in name.lower() for name in zones) else "sand" if zones else "green"
        if apart(place, self.cup) <= GREEN_M:
            return "green"
        for hazard in self.hazards:
            if apart(place, hazard.centre) <= hazard.radius:
                return hazard.kind
        off = min(apart(place, point) for point in self.spine)
        return "fairway" if off <= self.width else "rough" if off <= self.width + ROUGH_M else "out"


def generated(number: int, dice: Dice) -> Hole:
    """Later holes are longer, narrower, more bent, windier and better guarded. Hazards keep off the spine."""
    hard, par = min(number / 8, 1.0), _PARS[number % len(_PARS)]
    steps = round(_LENGTHS_M[par] * (1 + 0.2 * hard) / _SPACING_M)
    bend, spine = dice.choice((-1, 1)) * (0.2 + 0.7 * hard) * (par > 3), [(0.0, 0.0)]
    for step in range(steps):
        spine.append(along(spine[-1], math.pi / 2 + bend * (step / steps) ** 2, _SPACING_M))
    width, hazards = 22 - 9 * hard, []
    for count in range(1 + round(5 * hard)):
        kind: Lie = "water" if count % 2 else "sand"
        beside = steps if count in (0, 4) else int(steps * (0.45 + 0.45 * dice.random()))
        radius = (13.0 if kind == "water" else 7.0) * (0.8 + 0.4 * dice.random())
        side = bearing(spine[beside - 1], spine[beside]) + dice.choice((-1, 1)) * math.pi / 2
        centre = along(spine[beside], side, radius + (GREEN_M + 1 if beside >= steps - 1 else 0.55 * width))
        if all(nearest_pass(start, end, centre) > radius + 3 for start, end in pairwise(spine)):
            hazards.append(Hazard(kind, centre, radius))
    slope = along((0.0, 0.0), dice.random() * math.tau, 0.08 + 0.3 * hard)
    wind = along((0.0, 0.0), dice.random() * math.tau, 1 + 6 * hard)
    return Hole(tuple(spine), par, width, tuple(hazards), slope, wind)


@lru_cache(maxsize=4)
def enlarged(room: Room) -> Room:
    """The room in course metres."""

    def grown(corners: Polygon) -> Polygon:
        return tuple((x * ROOM_SCALE, y * ROOM_SCALE) for x, y in corners)

    return Room(
        outline=grown(room.outline),
        objects=tuple(Object(thing.name, grown(thing.perimeter)) for thing in room.objects),
        base=grown((room.base,))[0] if room.base else None,
        zones=tuple(Zone(zone.name, grown(zone.perimeter)) for zone in room.zones),
        spawns=grown(room.spawns),
    )


def way_round(room: Room, start: Point, cup: Point) -> list[Point] | None:
    """The corners of a ball's shortest way past the Objects."""
    return enlarged(room).space.path(start, cup, 0.5)


def indoor(number: int, room: Room, dice: Dice) -> Hole:
    """From each spawn point to the next. Without two that a ball can pass between, the places are chosen here."""
    course = enlarged(room)
    for places in (course.spawns, course.space.free_spots(6, 1.5, int(dice.random() * 1000))):
        pairs = [pair for pair in pairwise(places) if apart(*pair) > 4 * CUP_M]
        ways = [way for pair in pairs if (way := way_round(room, *pair)) and apart(way[-1], pair[1]) < CUP_M]
        if ways:
            way = ways[number % len(ways)]
            length = sum(apart(*leg) for leg in pairwise(way))
            return Hole(tuple(way), 2 + (len(way) > 2) + (length > 20), indoors=True)
    widest = course.space.widest_circle
    centre, radius = widest or ((0.0, 0.0), 5.0)
    return Hole((along(centre, 0.0, -radius / 2), along(centre, 0.0, radius / 2)), 2, indoors=True)
