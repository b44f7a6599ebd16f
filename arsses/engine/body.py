"""A person with no flesh: walks, runs, turns and points at human speeds, and reports what a tracker would."""

import math

from msgspec import Struct

from arsses.geometry.pose import Pose, Quat, Vec3, compose
from arsses.room.room import Point, Room
from arsses.signals.inputs import Located

EYE_M = 1.6
WALK, RUN = 1.4, 3.5  # m/s
FASTEST = 6.0
_ACCELERATION = 7.0  # m/s²
_HAND_BELOW_EYE_M, _ARM_M = 0.16, 0.35
_SAME_GOAL_M = 0.4  # a goal that has moved less than this keeps its route
_WAND_FROM_CAMERA: Quat = (-0.5, 0.5, -0.5, 0.5)


def pointing(yaw: float, pitch: float) -> Quat:
    """The rotation of an upright wand that points `yaw` from +x towards +y, and `pitch` above the level."""
    cy, sy, cp, sp = math.cos(yaw / 2), math.sin(yaw / 2), math.cos(pitch / 2), math.sin(pitch / 2)
    return (sy * sp, -cy * sp, sy * cp, cy * cp)


def direction_of(wand: Pose) -> Vec3:
    """Where a wand points: its x axis."""
    x, y, z, w = wand.rotation
    return (1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w))


def bearing(start: Point | Vec3, end: Point | Vec3) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def apart(first: Point | Vec3, second: Point | Vec3) -> float:
    """Along the floor."""
    return math.hypot(first[0] - second[0], first[1] - second[1])


def along(place: Point | Vec3, bearing: float, distance: float) -> Point:
    return place[0] + distance * math.cos(bearing), place[1] + distance * math.sin(bearing)


class Body(Struct):
    place: Point
    yaw: float = 0.0
    pitch: float = 0.0
    height: float = EYE_M  # of the eyes
    target: Vec3 | None = None  # looked and pointed at; with none, it looks where it goes
    on_target: bool = False
    route: list[Point] = []
    pace: float = WALK
    speed: float = 0.0
    fastest: float = FASTEST
    turn_rate: float = math.radians(360)  # a second

    @property
    def eye(self) -> Vec3:
        return (*self.place, self.height)

    def head_for(self, goal: Point | None, room: Room, pace: float = WALK) -> None:
        """Take the shortest way round the room's Objects; stop if there is no goal, or no way."""
        self.pace = min(pace, self.fastest)
        if goal is None or apart(goal, self.place) < 0.01:
            self.route = []
        elif len(self.route) < 1 or apart(goal, self.route[-1]) > (_SAME_GOAL_M if len(self.route) > 1 else 1e-6):
            self.route = (room.space.path(self.place, goal) or [])[1:]

    def move(self, seconds: float) -> None:
        self.speed = min(self.pace, self.speed + _ACCELERATION * seconds) if self.route else 0.0
        stride = self.speed * seconds
        while self.route and (gap := apart(self.place, self.route[0])) <= stride:
            self.place, stride = self.route.pop(0), stride - gap
        if self.route:
            (x, y), (to_x, to_y) = self.place, self.route[0]
            self.place = (x + (to_x - x) * stride / gap, y + (to_y - y) * stride / gap)
        self.turn(self.turn_rate * seconds)

    def turn(self, most_radians: float) -> None:
        if self.target:
            rise = self.target[2] - (self.height - _HAND_BELOW_EYE_M)
            yaw, pitch = bearing(self.place, self.target), math.atan2(rise, apart(self.place, self.target))
        else:
            yaw, pitch = bearing(self.place, self.route[0]) if self.route else self.yaw, 0.0
        across, up = math.remainder(yaw - self.yaw, math.tau), pitch - self.pitch
        self.on_target = (angle := math.hypot(across, up)) <= most_radians
        share = 1.0 if self.on_target else most_radians / angle
        self.yaw, self.pitch = self.yaw + across * share, self.pitch + up * share

    def located(self, time: float, doubt: float = 0.0) -> tuple[Located, Located]:
        """The head and the wand."""
        (x, y), turn, reach = self.place, pointing(self.yaw, self.pitch), _ARM_M * math.cos(self.pitch)
        rise = self.height - _HAND_BELOW_EYE_M + _ARM_M * math.sin(self.pitch)
        wand = Pose((x + reach * math.cos(self.yaw), y + reach * math.sin(self.yaw), rise), turn)
        head = Pose((x, y, self.height), compose(turn, _WAND_FROM_CAMERA))
        return Located(head, time, doubt), Located(wand, time, doubt)


def starting_bodies(room: Room, base: Point, count: int) -> list[Body]:
    """One player stands at the base. Several stand apart on the free floor and face it."""
    if count == 1 and room.space.is_free(base):
        return [Body(base, math.pi / 2)]
    spots = room.space.free_spots(count, 0.4, away_from=[base]) or [base]
    return [Body(spot := spots[seat % len(spots)], bearing(spot, base)) for seat in range(count)]
