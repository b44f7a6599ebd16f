"""Lays a court, lane or course into the room, round the spot where a player stands."""

import math

from msgspec import Struct

from arsses.engine.party.figures import heading
from arsses.engine.setup import Setup
from arsses.geometry.pose import UP, Pose, Vec3, turn_about
from arsses.room.room import Point, Room
from arsses.signals.inputs import PlayerInput
from arsses.titles.sport_club.flight import clamp

SWING_ROOM_M = 0.8
_OPEN_M, _SEEN_OVER_M = 20.0, 1.3


class Venue(Struct, frozen=True):
    """Takes a sport's own coordinates into the room. Heights have a scale of their own."""

    origin: Point = (0.0, 0.0)
    yaw: float = 0.0
    scale: float = 1.0
    rise: float = 1.0

    def vector(self, local: Vec3) -> Vec3:
        cos, sin = self.scale * math.cos(self.yaw), self.scale * math.sin(self.yaw)
        return local[0] * cos - local[1] * sin, local[0] * sin + local[1] * cos, local[2] * self.rise

    def point(self, local: Vec3) -> Vec3:
        x, y, z = self.vector(local)
        return x + self.origin[0], y + self.origin[1], z

    def local(self, place: Point | Vec3) -> Point:
        back = Venue(yaw=-self.yaw, scale=1 / self.scale)
        return back.vector((place[0] - self.origin[0], place[1] - self.origin[1], 0.0))[:2]

    def pose(self, local: Pose) -> Pose:
        return Pose(self.point(local.position), (Pose(rotation=turn_about(UP, self.yaw)) @ local).rotation)


class Stand(Struct, frozen=True):
    """Where a player plays from."""

    place: Point
    heading: float
    hand: int = 1  # -1 for a left-hander
    ahead: float = _OPEN_M  # to the wall, or to whatever is too tall to see over

    def fitted(self, length: float, least: float, most: float = 1.0, start: float = 0.0) -> float:
        """The scale at which a ground of this length, from `start` ahead, ends at the wall. At its least it runs on."""
        return clamp((self.ahead - start) / length, least, most)

    def venue(self, spot: Point = (0.0, 0.0), facing: float = math.pi / 2, scale: float = 1.0) -> Venue:
        """With the sport's `spot` under the player's feet, and its bearing `facing` straight ahead."""
        x, y, _ = Venue(yaw=self.heading - facing, scale=scale).vector((*spot, 0.0))
        return Venue((self.place[0] - x, self.place[1] - y), self.heading - facing, scale, scale)


def stand_of(player: PlayerInput, setup: Setup) -> Stand:
    """Where they are and the way they face. A held wand passes the head on the side of its hand."""
    if player.head is None:
        return Stand(setup.base, math.pi / 2)
    head = player.head.pose
    left_handed = player.wand and player.wand.doubt and player.wand.pose.inverse().apply(head.position)[1] < -0.05
    place, yaw = head.position[:2], heading(head)
    wall = setup.room.space.first_hit((*place, _SEEN_OVER_M), (math.cos(yaw), math.sin(yaw), 0.0), _OPEN_M)
    return Stand(place, yaw, -1 if left_handed else 1, wall.distance if wall else _OPEN_M)


def better_spot(room: Room, place: Point) -> Point | None:
    """Somewhere with more room to swing, if this place has too little."""
    widest = room.space.widest_circle
    cramped = widest and room.space.clearance(place) < min(SWING_ROOM_M, widest.radius - 0.2)
    return widest.centre if widest and cramped else None
