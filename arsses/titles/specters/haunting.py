"""The Specters in play: where they are, and how each kind comes at the Knight."""

import math
from typing import Literal

from msgspec import Struct

from arsses.engine.body import apart, bearing
from arsses.engine.tick import TICK_RATE
from arsses.geometry.pose import Pose, Vec3, rotate
from arsses.titles.specters.content import HOVER_M, KINDS, STRIKE_M, Kind

Act = Literal["rise", "circle", "close", "windup", "attack", "hit", "defeat"]
Deed = Literal["warn", "strike", "hurl", "blink"]

IN_SIGHT_RAD = 0.42  # to either side, on the narrowest display
RISE_S, REEL_S, DEFEAT_S, HURL_S = 0.9, 0.6, 1.0, 1.1
_RECOVER_S, _TURNING_S, _LONGEST_CIRCLING_S = 1.1, 1.2, 4.0
_BLINK_M, _BOLT_LANDS_M, _ELBOW_RAD = 1.5, 0.45, 0.42


class Knight(Struct):
    eye: Vec3 = (0.0, 0.0, 1.6)
    yaw: float = 0.0

    @classmethod
    def at(cls, head: Pose) -> "Knight":
        x, y, _ = rotate(head.rotation, (0.0, -0.3, 1.0))  # a little upward, so that looking down keeps its bearing
        return cls(head.position, math.atan2(y, x))

    def turn_to(self, place: Vec3) -> float:
        """Radians to the left."""
        return math.remainder(bearing(self.eye, place) - self.yaw, math.tau)

    def around(self, angle: float, distance: float, height: float) -> Vec3:
        return self.eye[0] + distance * math.cos(angle), self.eye[1] + distance * math.sin(angle), height


class Foe(Struct):
    id: int
    sort: str  # a key of KINDS
    nucleus: Vec3
    drop: float  # how far below the Knight's eyes it floats
    side: int  # the way that it circles and blinks: 1 is anticlockwise
    lives: int
    bolts: int
    blinks: int
    upright: bool  # its guard's slit
    act: Act = "rise"
    age: float = 0.0  # seconds in this act. It is counted, not a deadline, since Halt stops it
    lasts: float = 0.0  # of a windup
    touched_at: float = -9.0

    @property
    def kind(self) -> Kind:
        return KINDS[self.sort]

    @property
    def alive(self) -> bool:
        return self.act != "defeat"

    @property
    def threatens(self) -> bool:
        return self.act == "windup" or (self.sort == "bolt" and self.alive)

    def begin(self, act: Act) -> None:
        self.act, self.age = act, 0.0

    def step(self, knight: Knight, others: list["Foe"], pace: float, spread: float) -> Deed | None:
        self.age += 1 / TICK_RATE
        stride = self.kind.speed * pace / TICK_RATE
        match self.act:
            case "rise" if self.age >= RISE_S:
                self.begin("circle" if self.kind.circles else "close")
            case "circle":
                self._move(knight, self.side * stride, HOVER_M, stride)
                if abs(knight.turn_to(self.nucleus)) > 0.75 * spread or self.age > _LONGEST_CIRCLING_S:
                    self.begin("close")
            case "close":
                return self._fly(knight, stride) if self.sort == "bolt" else self._close(knight, others, stride, pace)
            case "windup" if self.age >= self.lasts:
                self.begin("attack")
                hurls, self.bolts = self.bolts > 0, max(self.bolts - 1, 0)
                return "hurl" if hurls else "strike"
            case "attack" | "hit" if self.age >= (_RECOVER_S if self.act == "attack" else REEL_S):
                self.begin("close")
        return None

    def _fly(self, knight: Knight, stride: float) -> Deed | None:
        if self._move(knight, 0.0, _BOLT_LANDS_M, stride) > _BOLT_LANDS_M + 0.01:
            return None
        self.begin("defeat")
        return "strike"

    def _close(self, knight: Knight, others: list["Foe"], stride: float, pace: float) -> Deed | None:
        wanted = HOVER_M if self.bolts else STRIKE_M
        distance = self._move(knight, self._elbowing(knight, others) * stride, wanted, stride)
        if self.blinks and distance <= _BLINK_M:
            self.blinks, self.side = self.blinks - 1, -self.side
            return "blink"
        if distance > wanted + 0.02 or any(other.threatens for other in others):  # they take turns
            return None
        unseen = abs(knight.turn_to(self.nucleus)) > IN_SIGHT_RAD
        self.begin("windup")
        self.lasts = (HURL_S if self.bolts else self.kind.windup) / pace + _TURNING_S * unseen
        return "warn"

    def _elbowing(self, knight: Knight, others: list["Foe"]) -> float:
        """Which way to edge round, so as not to hide behind one that came earlier."""
        for other in others:
            gap = math.remainder(bearing(knight.eye, self.nucleus) - bearing(knight.eye, other.nucleus), math.tau)
            if other.id < self.id and other.alive and other.sort != "bolt" and abs(gap) < _ELBOW_RAD:
                return math.copysign(1.0, gap)
        return 0.0

    def _move(self, knight: Knight, sideways: float, wanted: float, stride: float) -> float:
        """Round the Knight, and towards the wanted distance. Returns the new distance."""
        distance = apart(knight.eye, self.nucleus)
        distance += min(max(wanted - distance, -stride), stride)
        angle = bearing(knight.eye, self.nucleus) + sideways / max(distance, 0.3)
        height = self.nucleus[2] + (knight.eye[2] - self.drop - self.nucleus[2]) / TICK_RATE
        self.nucleus = knight.around(angle, distance, height)
        return distance
