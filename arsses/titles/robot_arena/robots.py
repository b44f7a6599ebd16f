"""How robots and the Arena's enemies run, jump and fall."""

import math
from typing import NamedTuple

from msgspec import Struct

from arsses.engine.body import apart
from arsses.engine.tick import TICK_RATE
from arsses.geometry.pose import Vec3
from arsses.room.room import Point, Room
from arsses.titles.robot_arena.field import PAD_M, ROBOT_M, solid_top

LIFE, DAZZLE_S, RECOVERED = 100, 5.0, 25
HP, HITBOX_M, HITBOX_HEIGHT_M, RETURN_S = 100, 0.25, 1.5, 20.0
PUNCH_M, PUNCH_S, BOLT_S, BOLT_M_S = 0.3, 0.45, 1.2, 3.0
JUMP_M_S, GRAVITY = 2.9, 8.0  # 0.52 m high, and as much again on the jets
_GRIP, _KERB_M = 10.0, 0.04


class Kind(NamedTuple):
    model: str
    height: float
    speed: float
    life: int
    punch: int = 0
    bolt: int = 0
    rest_s: float = 0.0  # an enemy's, between attacks
    lesson: str = ""


KINDS = {
    "Robot": Kind("battle_robot", 0.4, 1.5, LIFE, 15, 8),
    "Mite": Kind("scrap_mite", 0.3, 1.0, 20, 8, 0, 1.4, "Small and quick. They bite robots and shins"),
    "Hornet": Kind("scrap_hornet", 0.38, 0.7, 30, 0, 8, 2.2, "They shoot from afar: jump their bolts"),
    "Crusher": Kind("scrap_crusher", 0.62, 0.55, 120, 25, 0, 2.2, "It hits hard: back off when it rears up"),
}
WAVES = (
    ("Mite",) * 3,
    ("Mite", "Hornet", "Mite", "Hornet"),
    ("Crusher", "Mite", "Mite"),
    ("Hornet", "Crusher", "Hornet", "Mite", "Crusher"),
)


class Robot(Struct):
    id: int  # a player's has its seat
    sort: str
    place: Vec3
    yaw: float
    life: int
    velocity: Vec3 = (0.0, 0.0, 0.0)
    ground: float = 0.0  # the height of what is under it
    jumps: int = 0  # since it last stood
    dazzled_until: float | None = None
    hurt_at: float = -9.0
    punched_at: float = -9.0
    fired_at: float = -9.0
    winding_since: float | None = None  # an enemy's warning
    via: Point | None = None  # where an enemy is heading

    @property
    def kind(self) -> Kind:
        return KINDS[self.sort]

    @property
    def chest(self) -> Vec3:
        return self.place[0], self.place[1], self.place[2] + 0.2

    def jump(self) -> bool:
        """Once from the ground, and once more in the air."""
        if self.jumps >= 2:
            return False
        self.jumps, self.velocity = self.jumps + 1, (*self.velocity[:2], JUMP_M_S)
        return True

    def shove(self, yaw: float, speed: float) -> None:
        speed *= min(KINDS["Robot"].height / self.kind.height, 1.0) ** 2
        self.velocity = speed * math.cos(yaw), speed * math.sin(yaw), max(self.velocity[2], speed / 3)

    def run(self, wish: Point, room: Room, pads: tuple[Vec3, ...]) -> None:
        """One tick. Real things are solid; a platform lets it up from below."""
        (x, y, z), (vx, vy, vz), speed = self.place, self.velocity, self.kind.speed
        if wish != (0.0, 0.0):
            self.yaw = math.atan2(wish[1], wish[0])
        elif z == self.ground and abs(vx) + abs(vy) + abs(vz) < 0.01:
            return
        vx, vy = vx + (wish[0] * speed - vx) * _GRIP / TICK_RATE, vy + (wish[1] * speed - vy) * _GRIP / TICK_RATE
        top = solid_top(room, (x, y))
        for turn in (0.0, 0.8, -0.8, 1.4, -1.4):  # it slides along whatever it meets
            cos, sin = math.cos(turn), math.sin(turn)
            dx, dy = (vx * cos - vy * sin) * cos / TICK_RATE, (vx * sin + vy * cos) * cos / TICK_RATE
            nose = 1 + ROBOT_M / 2 / (math.hypot(dx, dy) or 1.0)
            if solid_top(room, (x + dx * nose, y + dy * nose)) > z + _KERB_M:
                continue
            if (there := solid_top(room, (x + dx, y + dy))) <= z + _KERB_M:
                x, y, top = x + dx, y + dy, there
                break
        self.ground = max([top, *(pad[2] for pad in pads if pad[2] <= z + _KERB_M and apart(pad, (x, y)) < PAD_M)])
        vz -= GRAVITY / TICK_RATE
        z += vz / TICK_RATE
        if z <= self.ground and vz < 0:
            z, vz, self.jumps = self.ground, 0.0, 0
        self.place, self.velocity = (x, y, z), (vx, vy, vz)


class Bolt(Struct):
    id: int
    owner: int
    damage: int
    place: Vec3
    velocity: Vec3
    until: float
