"""Balls in the air and on the ground. Every contact is solved along the path, so nothing tunnels at any speed."""

import math

from msgspec import Struct

from arsses.geometry.pose import ORIGIN, Vec3
from arsses.room.room import Point, Room

_SKIM_M = 0.02  # the height at which a rolling thing meets walls and Objects


def clamp(value: float, low: float = -1.0, high: float = 1.0) -> float:
    return min(max(value, low), high)


class Flight(Struct, frozen=True):
    """A path under a steady pull: gravity, with whatever spin and wind add to it."""

    start: float = 0.0
    origin: Vec3 = ORIGIN
    velocity: Vec3 = ORIGIN
    pull: Vec3 = ORIGIN

    @classmethod
    def between(cls, start: float, origin: Vec3, target: Vec3, seconds: float, pull: Vec3) -> "Flight":
        x, y, z = ((b - a) / seconds - p * seconds / 2 for a, b, p in zip(origin, target, pull, strict=True))
        return cls(start, origin, (x, y, z), pull)

    def at(self, time: float) -> Vec3:
        t, (x, y, z), (u, v, w), (a, b, c) = time - self.start, self.origin, self.velocity, self.pull
        return x + (u + a * t / 2) * t, y + (v + b * t / 2) * t, z + (w + c * t / 2) * t

    def velocity_at(self, time: float) -> Vec3:
        t, (u, v, w), (a, b, c) = time - self.start, self.velocity, self.pull
        return u + a * t, v + b * t, w + c * t

    def reaches(self, y: float) -> float:
        """When it crosses a plane, if nothing pulls it along y."""
        return self.start + (y - self.origin[1]) / self.velocity[1]

    @property
    def lands(self) -> float:
        rise, gravity = self.velocity[2], -self.pull[2]
        return self.start + (rise + math.sqrt(max(rise * rise + 2 * gravity * self.origin[2], 0.0))) / gravity

    def bounced(self, kept: float) -> "Flight":
        (x, y, _), (u, v, w) = self.at(self.lands), self.velocity_at(self.lands)
        return Flight(self.lands, (x, y, 0.0), (u * kept, v * kept, -w * kept), (0.0, 0.0, self.pull[2]))


class Roller(Struct):
    """A ball or puck on the ground."""

    place: Point = (0.0, 0.0)
    velocity: Point = (0.0, 0.0)

    @property
    def speed(self) -> float:
        return math.hypot(*self.velocity)

    def roll(self, seconds: float, drag: float, walls: Room | None, radius: float, slope: Point = (0.0, 0.0)) -> bool:
        """Move on, slowing by `drag` m/s². True if it rebounded from the outline or an Object."""
        (x, y), speed = self.place, self.speed
        if speed <= drag * seconds:
            self.velocity = (0.0, 0.0)
            return False
        u, v = (
            part * (1 - drag * seconds / speed) + tilt * seconds
            for part, tilt in zip(self.velocity, slope, strict=True)
        )
        speed = math.hypot(u, v)
        hit = walls.space.first_hit((x, y, _SKIM_M), (u, v, 0.0), speed * seconds + radius) if walls else None
        if hit:
            seconds, (nx, ny, _) = max(hit.distance - radius, 0.0) / speed, hit.normal
            into = 1.8 * (u * nx + v * ny)
            self.velocity = (u - into * nx, v - into * ny)
        else:
            self.velocity = (u, v)
        self.place = (x + u * seconds, y + v * seconds)
        return hit is not None


def nearest_pass(start: Point, end: Point, place: Point) -> float:
    """How near a straight move came to a place."""
    dx, dy, px, py = end[0] - start[0], end[1] - start[1], place[0] - start[0], place[1] - start[1]
    share = clamp((px * dx + py * dy) / (dx * dx + dy * dy or 1.0), 0.0, 1.0)
    return math.hypot(px - share * dx, py - share * dy)
