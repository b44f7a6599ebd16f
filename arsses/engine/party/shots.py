"""Shoot: a ray from the wand, judged at the trigger's own time."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from arsses.engine.body import direction_of
from arsses.engine.game import Game
from arsses.engine.party.trails import LATEST_S, MOST_DOUBT_M, Fix, Trails
from arsses.engine.setup import Button
from arsses.engine.tick import Tick
from arsses.geometry.pose import Vec3
from arsses.room.room import Room
from arsses.signals.inputs import Pull, Seat

CONFIRM = Game.confirm
OWN_UP = Button(CONFIRM.name, "I'm hit")
CLAIM_S = 3.0
BODY_RADIUS_M = 0.25
_CROWN_M = 0.15  # above the eyes
_FARTHEST_M = 60.0


class Gun(NamedTuple):
    reload_s: float = 0.3
    cone: float = math.radians(1)  # to either side, before doubt widens it
    reach_m: float = _FARTHEST_M


class Shot(NamedTuple):
    shooter: Seat
    target: Seat | None  # none for a miss
    time: float
    start: Vec3 | None = None  # unknown for a shooter who is out of sight
    end: Vec3 | None = None


class Claim(Struct, frozen=True):
    """A shot that no camera could judge."""

    shooter: Seat
    targets: tuple[Seat, ...]
    time: float


def along(start: Vec3, direction: Vec3, metres: float) -> Vec3:
    return start[0] + direction[0] * metres, start[1] + direction[1] * metres, start[2] + direction[2] * metres


class Shooting(Struct):
    ready: dict[Seat, float] = {}  # when each gun may next fire
    claims: list[Claim] = []

    def fire(
        self, tick: Tick, trails: Trails, room: Room, shooter: Seat, pull: Pull, targets: list[Seat], gun: Gun
    ) -> Shot | None:
        """None while the gun reloads."""
        time = max(pull.time, tick.time - LATEST_S)
        if time < self.ready.get(shooter, -math.inf) - 1e-9:
            return None
        self.ready[shooter] = time + gun.reload_s
        sighted = pull.sighted.seat if pull.sighted and pull.sighted.seat in targets else None
        fixes = {seat: fix for seat in targets if (fix := trails.at(seat, time))}
        if pull.wand and pull.wand.doubt <= MOST_DOUBT_M:
            start, direction = pull.wand.pose.position, direction_of(pull.wand.pose)
            wall = room.space.first_hit(start, direction, gun.reach_m)
            clear_m, aim = wall.distance if wall else gun.reach_m, (start, direction)
            met = {seat: _meets(room, *aim, clear_m, fix, gun.cone, pull.wand.doubt) for seat, fix in fixes.items()}
            metres, target = min(((m, seat) for seat, m in met.items() if m < gun.reach_m), default=(clear_m, None))
            # A camera sees through virtual cover and past a gun's reach, so a sighted code must clear both.
            seen = fixes.get(sighted) if sighted is not None else None
            if target is None and (not seen or _in_the_open(tick.room, room, start, seen, gun.reach_m)):
                target = sighted
            shot = Shot(shooter, target, time, start, along(start, direction, metres))
        else:
            shot, fixes = Shot(shooter, sighted, time), {}
        if shot.target is None and (unseen := tuple(seat for seat in targets if seat not in fixes)):
            self.claims = [claim for claim in self.claims if claim.shooter != shooter] + [Claim(shooter, unseen, time)]
        return shot

    def confirmed(self, tick: Tick, shooters: Iterable[Seat], button: Button = CONFIRM) -> list[Shot]:
        """The claimed shots that their targets own up to on this tick. One press confirms the latest claim."""
        if not self.claims:
            return []
        self.claims = [claim for claim in self.claims if tick.time - claim.time <= CLAIM_S]
        shots, shooters = [], set(shooters)
        for seat in (seat for seat in tick.seats if tick.pressed(seat, button.name)):
            if against := [claim for claim in self.claims if seat in claim.targets and claim.shooter in shooters]:
                self.claims.remove(against[-1])
                shots.append(Shot(against[-1].shooter, seat, against[-1].time))
        return shots


def _meets(room: Room, start: Vec3, direction: Vec3, clear_m: float, body: Fix, cone: float, doubt: float) -> float:
    """How far along a ray it meets a body's cylinder, widened by the cone and by doubt; infinite if it does not."""
    (dx, dy, dz), x, y = direction, body.x - start[0], body.y - start[1]
    level = dx * dx + dy * dy
    if level < 1e-6 or (metres := (x * dx + y * dy) / level) <= 0:
        return math.inf
    slack = metres * math.tan(cone) + math.hypot(doubt, body.doubt)
    wide, height, top = math.hypot(x - dx * metres, y - dy * metres), start[2] + dz * metres, body.z + _CROWN_M
    if wide > BODY_RADIUS_M + slack or height > top + slack:
        return math.inf
    squarely = wide <= BODY_RADIUS_M and height <= top and metres < clear_m
    # The rest of the cone passes an edge that its axis clips, but does not bend round a corner.
    return metres if squarely or room.space.sees(start, (body.x, body.y, min(max(height, 0.1), top))) else math.inf


def _in_the_open(real: Room, furnished: Room, start: Vec3, body: Fix, reach_m: float) -> bool:
    chest = (body.x, body.y, body.z - 0.35)
    covered = real.space.sees(start, chest) and not furnished.space.sees(start, chest)
    return not covered and math.dist(start, chest) <= reach_m
