"""Clubs, the caddie's advice, and what a stroke does to the ball."""

import math
from typing import NamedTuple

from msgspec import Struct

from arsses.engine.body import along, apart, bearing
from arsses.room.room import Point, Room
from arsses.titles.sport_club.flight import Flight, clamp
from arsses.titles.sport_club.golf.course import Hole, Lie, way_round
from arsses.titles.sport_club.strokes import Stroke


class Club(NamedTuple):
    name: str
    carry_m: float
    apex: float  # as a share of the carry
    run: float  # and how far it rolls on a fairway


CLUBS = (
    Club("Driver", 190.0, 0.13, 0.1),
    Club("Iron", 130.0, 0.2, 0.05),
    Club("Wedge", 70.0, 0.3, 0.02),
    Club("Chipper", 28.0, 0.25, 0.05),
    Club("Putter", 0.0, 0.0, 0.0),
)
PUTTER = len(CLUBS) - 1
DRAG: dict[Lie, float] = {"green": 3.0, "fairway": 9.0, "rough": 25.0, "sand": 40.0, "water": 40.0, "out": 25.0}  # m/s²
_CARRIES: dict[Lie, float] = {"rough": 0.8, "sand": 0.55}
_PATH_RAD = 0.35  # for a stroke wholly to one side
_PAST_CUP_M = 0.5
_DRIFT = 0.012  # the share of its carry that a ball drifts for each m/s of wind


class Plan(Struct):
    """How the player has lined up."""

    club: int = 0
    bearing: float = 0.0
    distance: float = 1.0  # to the caddie's mark
    lie: Lie = "fairway"

    @property
    def reach(self) -> float:
        """Of a full swing. A putter's suits the putt, since a very slow swing is hard to sense."""
        if self.club == PUTTER:
            return max(2.2 * self.distance, 5.0) * (1.0 if self.lie == "green" else 0.5)
        club = CLUBS[self.club]
        return club.carry_m * (1 + club.run) * _CARRIES.get(self.lie, 1.0)

    @property
    def power(self) -> float:
        """What reaches the mark on level ground in still air."""
        return clamp(self.distance / self.reach, 0.02, 1.0)


def advice(hole: Hole, place: Point, room: Room, allow_for_wind: bool) -> Plan:
    lie = hole.lie(place, room)
    if hole.indoors:
        way = way_round(room, place, hole.cup) or [place, hole.cup]
        mark = next((corner for corner in way[1:] if apart(place, corner) > 1.0), hole.cup)
        return Plan(
            PUTTER, bearing(place, mark), apart(place, mark) + _PAST_CUP_M * (1 if mark == hole.cup else 4), lie
        )
    if lie == "green":
        return Plan(PUTTER, bearing(place, hole.cup), apart(place, hole.cup) + _PAST_CUP_M, lie)
    longest = Plan(0, lie=lie).reach
    mark = next((point for point in reversed(hole.spine) if apart(place, point) <= longest), hole.cup)
    if allow_for_wind:
        mark = along(mark, bearing(hole.wind, (0.0, 0.0)), _DRIFT * math.hypot(*hole.wind) * apart(place, mark))
    plans = (Plan(club, bearing(place, mark), apart(place, mark), lie) for club in reversed(range(PUTTER)))
    return next(plan for plan in plans if plan.reach >= plan.distance or plan.club == 0)


def putt(plan: Plan, stroke: Stroke) -> Point:
    """The ball's velocity."""
    speed = math.sqrt(2 * DRAG["green" if plan.lie == "green" else "fairway"] * plan.reach * stroke.power)
    return along((0.0, 0.0), plan.bearing - _PATH_RAD * stroke.across, speed)


def loft(time: float, place: Point, plan: Plan, stroke: Stroke, wind: Point) -> tuple[Flight, Point]:
    """The flight, and the velocity with which the ball rolls on. A twist slices or hooks it."""
    club, aimed = CLUBS[plan.club], plan.bearing - _PATH_RAD * stroke.across
    carry = plan.reach * stroke.power / (1 + club.run)
    seconds = 0.9 + 0.11 * math.sqrt(carry)
    gravity = 8 * club.apex * carry / seconds**2
    straight = Flight.between(time, (*place, 0.0), (*along(place, aimed, carry), 0.0), seconds, (0.0, 0.0, -gravity))
    x, y = along((wind[0] * _DRIFT, wind[1] * _DRIFT), aimed - math.pi / 2, 0.14 * stroke.spin)
    bend = 2 * carry / seconds**2
    flight = Flight(time, straight.origin, straight.velocity, (x * bend, y * bend, -gravity))
    u, v, _ = flight.velocity_at(flight.lands)
    return flight, along((0.0, 0.0), math.atan2(v, u), math.sqrt(2 * DRAG["fairway"] * club.run * carry))
