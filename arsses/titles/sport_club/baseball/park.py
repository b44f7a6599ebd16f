"""Pitches and batted balls. Home plate is at the origin, and the mound is along +y."""

import math
from itertools import pairwise

from msgspec import Struct

from arsses.engine.body import along, apart
from arsses.geometry.pose import Vec3
from arsses.room.room import Point, Room
from arsses.titles.sport_club.flight import Flight, clamp, nearest_pass
from arsses.titles.sport_club.strokes import Stroke
from arsses.titles.sport_club.venue import Stand

MOUND_M, FENCE_M = 6.0, 22.0
ZONE_HEIGHT_M, ZONE_HALF_M = 1.1, 0.24
BASES: tuple[Point, ...] = ((5.0, 5.0), (0.0, 10.0), (-5.0, 5.0))
FIELDERS: tuple[Point, ...] = (
    (4.4, 7.0),
    (2.2, 10.2),
    (-2.2, 10.2),
    (-4.4, 7.0),
    (8.5, 14.5),
    (0.0, 17.5),
    (-8.5, 14.5),
)
KINDS = ("Fastball", "Curveball", "Screwball", "Change-up")
_BREAKS: tuple[Vec3, ...] = ((0.0, 0.0, -2.0), (2.5, 0.0, -4.5), (-2.5, 0.0, -3.0), (0.0, 0.0, -4.0))
_SLOWER = (1.0, 1.2, 1.15, 1.5)
_BASE_CLEARANCE_M = 0.45


class Pitch(Struct, frozen=True):
    flight: Flight = Flight()
    due: float = 0.0
    kind: int = 0
    window: float = 0.0  # seconds either side of `due` in which it can be hit

    @property
    def wide_m(self) -> float:
        """How far outside the strike zone it crosses the plate."""
        x, _, z = self.flight.at(self.due)
        return max(abs(x) - ZONE_HALF_M, abs(z - ZONE_HEIGHT_M) - ZONE_HALF_M, 0.0)


class Hit(Struct, frozen=True):
    flight: Flight
    bases: int  # none for an out or a foul
    call: str = ""
    fielder: int | None = None  # who goes for it


def pitched(time: float, stroke: Stroke, chosen: int) -> Pitch:
    """A twist of the wrist makes a breaking ball, whatever grip was chosen."""
    kind = chosen if abs(stroke.spin) < 0.35 else 1 if stroke.spin > 0 else 2
    seconds = (1.15 - 0.5 * stroke.power) * _SLOWER[kind]
    # An overarm throw, an underarm one and a drag of the mouse rise very differently, so rise counts for little.
    target = (-clamp(0.9 * stroke.across, -0.6, 0.6), 0.0, ZONE_HEIGHT_M + 0.2 * stroke.rise)
    flight = Flight.between(time, (-0.25, MOUND_M, 1.45), target, seconds, _BREAKS[kind])
    return Pitch(flight, time + seconds, kind, 0.26 - 0.13 * stroke.power - 0.03 * (kind in (1, 2)))


def meant_pitch(choice: float, skill: float) -> Stroke:
    """A computer pitcher's plan. `choice` is random, from 0 to 1."""
    twist = (0.0, 8.0, -8.0, 0.0)[int(choice * 4)] * (skill > 0.3)
    return Stroke(
        speed=(2.5 + 8 * skill) * (0.6 if choice > 0.9 else 1.0),
        across=0.18 if choice * 8 % 2 > 1 else -0.18,
        twist=twist,
    )


def batted(time: float, pitch: Pitch, stroke: Stroke, lateness: float, hand: int, fielding: float) -> Hit:
    """Early pulls the ball and late pushes it. An upward swing lifts it, and bad timing tops it.

    `fielding` is the fielders' skill, from 0 to 1.
    """
    fielder_m_s, glove_m = 1.4 + 1.1 * fielding, 0.7 + 0.4 * fielding
    origin = pitch.flight.at(pitch.due)
    clean = clamp(1 - 0.75 * abs(lateness) - 2 * pitch.wide_m - 0.4 * abs(origin[0]), 0.1)
    angle = math.radians(70) * hand * lateness + 0.8 * origin[0]
    lift = clamp(clean - 0.35 + 0.4 * stroke.rise, 0.0)
    distance = FENCE_M * 1.25 * clean * (0.5 + 0.5 * stroke.power) * min(0.55 + lift, 1.0)
    spot, seconds = along((0.0, 0.0), math.pi / 2 - angle, distance), 0.7 + 2.2 * lift
    flight = Flight.between(time, origin, (*spot, 0.0), seconds, (0.0, 0.0, -7.0))
    if abs(angle) > math.pi / 4:
        return Hit(flight, 0, "Foul")
    if distance > FENCE_M:
        return Hit(flight, 4)
    fielder = min(range(len(FIELDERS)), key=lambda number: apart(FIELDERS[number], spot))
    if lift < 0.25:
        through = along((0.0, 0.0), math.pi / 2 - angle, 12.0)
        stopped = distance < 5 or any(nearest_pass((0.0, 0.0), through, place) < glove_m for place in FIELDERS[:4])
        return Hit(flight, 0, "Ground out", fielder) if stopped else Hit(flight, 1, "", fielder)
    if apart(FIELDERS[fielder], spot) < fielder_m_s * seconds:
        return Hit(flight, 0, "Caught!", fielder)
    return Hit(flight, 1 + (distance > 15) + (distance > 20.5), "", fielder)


def diamond(room: Room, stand: Stand) -> list[Point]:
    """First, second, third and home on the real floor, or nothing if there is no room to run them."""
    for half in (1.4, 1.0):
        bases = [stand.venue().point((x, y, 0.0))[:2] for x, y in ((half, half), (0, 2 * half), (-half, half), (0, 0))]
        way = [
            (start[0] + (end[0] - start[0]) * step / 4, start[1] + (end[1] - start[1]) * step / 4)
            for start, end in pairwise([stand.place, *bases])
            for step in range(4)
        ]
        if room.outline and all(room.space.clearance(place) >= _BASE_CLEARANCE_M for place in way):
            return bases
    return []
