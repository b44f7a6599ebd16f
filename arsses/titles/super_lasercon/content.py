"""Weapons, objects, and the numbers that a host can change."""

import math
from typing import NamedTuple

from arsses.engine.party.shots import Gun
from arsses.engine.setup import Option
from arsses.view.scene import Colour

FULL_HP, FULL_SHIELD = 100, 100
MEDIKIT_HP, ARMOR_SHIELD = 50, 50
SPAWN_RADIUS_M = 0.7
SPAWN_SAFETY_S = 2.0
SCANNER_S, BARRIER_S = 12.0, 4.0
THROW_M, FUSE_S, ARMING_S = 6.0, 1.2, 2.0
BLAST_M, TRIP_M = 1.8, 0.9
BLAST_DAMAGE = {"Grenade": 60, "Mine": 70, "Rocket": 45}
BOX_EVERY_S = 12.0
SWITCH = "x"

COVER = Option("cover", "Pieces of cover for each 100 m²", 5, 0, 15)


class Weapon(NamedTuple):
    model: str
    colour: Colour
    damage: int
    ammunition: int | None  # in a box; none never runs out
    gun: Gun
    icon: tuple[tuple[int, int, int, int], ...]  # bars of left, top, width and height, on a grid of 24 by 10
    automatic: bool = False
    pierces: bool = False  # virtual cover
    explodes: bool = False


SIDEARM = "Blaster"
WEAPONS = {
    SIDEARM: Weapon(
        "blaster", (0.35, 0.85, 1.0, 1.0), 12, None, Gun(0.35, math.radians(1.5)),
        ((6, 1, 11, 4), (17, 2, 3, 2), (7, 4, 3, 6)),
    ),
    "Pulse rifle": Weapon(
        "pulse_rifle", (0.45, 1.0, 0.5, 1.0), 8, 60, Gun(0.12, math.radians(1.5)),
        ((0, 2, 4, 5), (3, 2, 14, 3), (17, 3, 7, 1), (6, 4, 2, 5), (11, 4, 3, 6), (8, 0, 5, 1)), automatic=True,
    ),
    "Scatter gun": Weapon(
        "scatter_gun", (1.0, 0.8, 0.25, 1.0), 40, 10, Gun(0.8, math.radians(9), 5.0),
        ((0, 3, 6, 5), (5, 2, 15, 2), (5, 5, 15, 2), (20, 0, 3, 9)),
    ),
    "Railgun": Weapon(
        "railgun", (0.85, 0.5, 1.0, 1.0), 55, 6, Gun(1.3, math.radians(0.5)),
        ((0, 3, 9, 4), (8, 3, 16, 1), (8, 6, 16, 1), (3, 6, 2, 4), (3, 0, 7, 2)), pierces=True,
    ),
    "Rocket": Weapon(
        "launcher", (1.0, 0.42, 0.25, 1.0), 15, 4, Gun(1.3, math.radians(2)),
        ((1, 1, 18, 5), (0, 0, 3, 7), (19, 2, 5, 3), (7, 5, 2, 5), (13, 5, 2, 4)), explodes=True,
    ),
}  # fmt: skip


class Item(NamedTuple):
    button: str  # its arm of the cross
    colour: Colour
    in_a_box: int


ITEMS = {
    "Scanner": Item("up", (0.45, 1.0, 0.5, 1.0), 2),
    "Grenade": Item("right", (1.0, 0.6, 0.2, 1.0), 3),
    "Mine": Item("down", (1.0, 0.38, 0.38, 1.0), 2),
    "Barrier": Item("left", (0.4, 0.8, 1.0, 1.0), 1),
}
MOST_OF_AN_ITEM = 9
