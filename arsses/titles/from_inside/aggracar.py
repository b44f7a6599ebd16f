"""How the Aggracar march across Gress, climb out of the picture, and use the room."""

import math
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from arsses.engine.body import apart, bearing
from arsses.engine.dice import Dice
from arsses.engine.tick import TICK_RATE
from arsses.geometry.pose import Vec3
from arsses.room.drawing import middle
from arsses.room.room import Room
from arsses.titles.from_inside.content import CAMP, KINDS, RIFT, Kind
from arsses.titles.from_inside.screen import Screen

Act = Literal["march", "emerge", "move", "idle", "windup", "attack", "defeat"]

MARCH_S, EMERGE_S, WINDUP_S = 2.5, 1.6, 1.2
REACH_M = 1.3  # from which a blow lands
_LASTS = {"idle": 1.6, "windup": WINDUP_S, "attack": 0.6}
_ON_GRESS = 1.5  # a Trooper's height in the picture
_POUNCE_M_S = 2.6


def between(start: Vec3, end: Vec3, share: float) -> Vec3:
    x, y, z = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y, z


class Invader(Struct):
    id: int
    sort: str
    lives: int
    place: Vec3  # of its feet, in the room, even while it is in the picture
    height: float = 0.0
    yaw: float = 0.0
    velocity: Vec3 = (0.0, 0.0, 0.0)
    act: Act = "march"
    age: float = 0.0  # of the act
    route: list[Vec3] = []
    next_act: Act = "idle"  # at the route's end
    hurt_at: float = -9.0

    @property
    def kind(self) -> Kind:
        return KINDS[self.sort]

    @property
    def chest(self) -> Vec3:
        return self.place[0], self.place[1], self.place[2] + 0.55 * self.height

    @property
    def in_the_room(self) -> bool:
        return self.act not in ("march", "defeat")

    def begin(self, act: Act) -> None:
        self.act, self.age = act, 0.0

    def step(self, room: Room, screen: Screen, eye: Vec3, dice: Dice) -> Act | None:
        """One tick. It returns the act that has just begun."""
        before, act = self.place, self.act
        self.age += 1 / TICK_RATE
        if act in ("march", "emerge"):
            self._cross(room, screen)
        elif act == "move":
            self._travel()
        elif act != "defeat":
            self.yaw = bearing(self.place, eye)
            if self.age >= _LASTS[act]:
                self._decide(room, eye, dice)
        x, y, z = ((now - then) * TICK_RATE for now, then in zip(self.place, before, strict=True))
        self.velocity = x, y, z
        return self.act if self.act != act else None

    def _cross(self, room: Room, screen: Screen) -> None:
        """It grows from its size in the picture as it comes out, and never skips a step."""
        small = _ON_GRESS * screen.unit * (self.kind.height / KINDS["Trooper"].height) ** 0.6
        if self.act == "march":
            self.place = between(screen.at(CAMP), screen.at(RIFT), min(self.age / MARCH_S, 1.0))
            self.height, self.yaw = small, screen.yaw - 0.9
            if self.age >= MARCH_S:
                self.route = [self.place, _landing(room, screen, self.kind)]
                self.begin("emerge")
            return
        share = min(self.age / EMERGE_S, 1.0)
        (x, y, _), (_, _, z) = (between(self.route[0], self.route[1], part) for part in (share, share**3))
        self.place, self.yaw = (x, y, z), screen.yaw
        self.height = small + (self.kind.height - small) * share
        if share == 1:
            self.begin("idle")
            self.age, self.route = _LASTS["idle"] - 0.3, []

    def _travel(self) -> None:
        pouncing = self.kind.way == "perch" and self.next_act == "attack"
        stride, goal = (_POUNCE_M_S if pouncing else self.kind.speed) / TICK_RATE, self.route[0]
        if apart(self.place, goal) > 0.01:
            self.yaw = bearing(self.place, goal)
        if (gap := math.dist(self.place, goal)) > stride:
            self.place = between(self.place, goal, stride / gap)
            return
        self.place = self.route.pop(0)
        if not self.route:
            self.begin(self.next_act)

    def _go(self, route: list[Vec3], then: Act) -> None:
        self.route, self.next_act = route, then
        self.begin("move" if route else then)

    def _decide(self, room: Room, eye: Vec3, dice: Dice) -> None:
        way, far = self.kind.way, apart(self.place, eye)
        if self.act == "windup" and way == "perch":
            goal = between((*eye[:2], 0.0), (*self.place[:2], 0.0), min(0.8 / max(far, 0.01), 1.0))
            self._go(_hop(self.place, (*goal[:2], 0.7 * eye[2] - 0.3)), "attack")
        elif self.act == "windup":
            self.begin("attack")
        elif way == "walk":
            route = _walk(room, self.place, eye)
            while route and apart(route[-1], eye) < REACH_M - 0.2:
                route.pop()
            self._go(route[:4], "idle" if len(route) > 4 else "windup")
        elif way == "fly":
            self._go([_in_the_air(room, self, eye, dice)], "windup")
        elif way == "perch":
            self._go(_hop(self.place, _perch(room, self.place, eye, dice)), "windup")
        elif self.act == "idle" and not room.space.sees(eye, self.chest):
            self._go(_peep(room, self, eye), "windup")
        elif lair := _lair(room, self, eye):
            self._go(_walk(room, self.place, lair), "idle")
        else:
            self._go(_walk(room, self.place, _open_floor(room, eye, dice)), "windup")


def _landing(room: Room, screen: Screen, kind: Kind) -> Vec3:
    """The first free floor in front of the picture; a flier stays at its height."""
    ahead = [screen.at(RIFT, out / 10) for out in range(6, 20)]
    x, y, z = next((at for at in ahead if room.space.clearance(at) > 0.25), ahead[0])
    return x, y, max(z - kind.height / 2, 0.3) if kind.way == "fly" else 0.0


def _walk(room: Room, start: Vec3, goal: Vec3) -> list[Vec3]:
    """In short strides round the furniture. If there is no way, it clambers straight there."""
    corners = [(*corner, 0.0) for corner in room.space.path(start, goal, 0.18) or (start[:2], goal[:2])]
    route: list[Vec3] = []
    for first, last in pairwise(corners):
        strides = math.ceil(apart(first, last) / 0.25)
        route += [between(first, last, (stride + 1) / strides) for stride in range(strides)]
    return route


def _hop(start: Vec3, end: Vec3) -> list[Vec3]:
    rise = 0.35 + abs(end[2] - start[2]) / 2
    arc = ((share, between(start, end, share)) for share in (step / 8 for step in range(1, 9)))
    return [(x, y, z + 4 * rise * share * (1 - share)) for share, (x, y, z) in arc]


def _open_floor(room: Room, eye: Vec3, dice: Dice) -> Vec3:
    spots = dice.shuffled(room.space.free_spots(16, 0.25)) or [(eye[0] + 1.5, eye[1])]
    x, y = min(spots[:8], key=lambda at: abs(apart(at, eye) - 2) + 9 * (not room.space.sees(eye, (at[0], at[1], 0.4))))
    return x, y, 0.0


def _perch(room: Room, start: Vec3, eye: Vec3, dice: Dice) -> Vec3:
    tops = [(*middle(thing.perimeter), thing.height) for thing in room.objects if thing.height and thing.height < 1.7]
    tops = [top for top in tops if 0.9 < apart(top, eye) < 4.5 and apart(top, start) > 0.3 and room.space.inside(top)]
    return dice.choice(tops) if tops else _open_floor(room, eye, dice)


def _lair(room: Room, invader: Invader, eye: Vec3) -> Vec3 | None:
    """The nearest floor that furniture hides from the eye."""
    spots = [(*spot, 0.0) for spot in room.space.free_spots(64, 0.2, 1) if apart(spot, eye) < 6]
    spots.sort(key=lambda spot: apart(spot, invader.place))
    hidden = (spot for spot in spots if not room.space.sees(eye, (*spot[:2], 0.55 * invader.height)))
    return next((spot for spot in hidden if room.space.path(invader.place, spot, 0.18)), None)


def _peep(room: Room, invader: Invader, eye: Vec3) -> list[Vec3]:
    route = _walk(room, invader.place, eye)
    seen = (index for index, at in enumerate(route) if room.space.sees(eye, (*at[:2], 0.4 * invader.height)))
    return route[: next(seen, len(route)) + 1]


def _in_the_air(room: Room, invader: Invader, eye: Vec3, dice: Dice) -> Vec3:
    """A little way round the player, in plain sight and by a clear flight."""
    for _ in range(8):
        angle, far = bearing(eye, invader.place) + 1.2 * dice.random() - 0.6, 1.3 + invader.height / 2 + dice.random()
        chest = eye[0] + far * math.cos(angle), eye[1] + far * math.sin(angle), eye[2] - 0.4 * dice.random()
        if room.space.sees(eye, chest) and room.space.sees(invader.chest, chest):
            return chest[0], chest[1], max(chest[2] - 0.55 * invader.height, 0.0)
    return invader.place


class Dart(Struct):
    id: int
    damage: int
    place: Vec3
    velocity: Vec3
    until: float
