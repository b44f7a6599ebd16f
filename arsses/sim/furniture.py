"""The things in a room. Those that stand against a wall are measured along it, up it and out from it."""

import math
from dataclasses import dataclass

import numpy as np

from arsses.geometry.pose import Floats, Pose, Vec3
from arsses.sim import textures
from arsses.sim.builder import TOP, Builder, Finish, face_towards
from arsses.sim.solids import Capsule
from arsses.sim.textures import INKS, any_ink, panelled, plain, scaled, wood

TABLE_HEIGHT = 0.75
TABLE_HALF = (0.65, 0.43)
OAK = (178, 136, 94)
WALNUT = (128, 92, 66)
WHITE = (232, 228, 220)


@dataclass(frozen=True)
class Bay:
    """A stretch of wall about a metre wide."""

    builder: Builder
    world_from_bay: Pose  # from the floor at its middle: x along the wall, y up, z into the room

    def at(self, point: Vec3) -> Floats:
        return np.array(self.world_from_bay.apply(point))

    def box(self, one: Vec3, other: Vec3, finish: Finish, front: Finish | None = None) -> None:
        facing = face_towards(self.world_from_bay.matrix()[:3, 2])
        self.builder.box(self.at(one), self.at(other), finish, {facing: front or finish})


def hang_poster(bay: Bay, edition: int) -> None:
    half_width, half_height = np.random.default_rng(edition).uniform((0.22, 0.24), (0.4, 0.38))
    height = bay.builder.rng.uniform(1.5, 1.7)
    frame, picture = Finish(plain((48, 40, 36)), 40), Finish(textures.poster(edition), 420)
    bay.box((-half_width, height - half_height, 0), (half_width, height + half_height, 0.02), frame, picture)


def bookcase(bay: Bay) -> None:
    timber, shelves = Finish(wood(WALNUT)), int(bay.builder.rng.integers(4, 7))
    for side in (-0.42, 0.4):
        bay.box((side, 0, 0), (side + 0.02, 0.34 * shelves + 0.02, 0.3), timber)
    for level in np.arange(shelves + 1) * 0.34:
        bay.box((-0.4, level, 0), (0.4, level + 0.02, 0.3), timber)
    for level in np.arange(shelves) * 0.34:
        bay.box(
            (-0.4, level + 0.02, 0), (0.4, level + 0.34, 0.25), Finish(plain(WALNUT), 9), Finish(textures.books, 380)
        )


def sideboard(bay: Bay) -> None:
    rng = bay.builder.rng
    paint, height = wood(OAK) if rng.random() < 0.5 else plain(any_ink(rng)), rng.uniform(0.65, 0.9)
    bay.box((-0.44, 0, 0), (0.44, height, 0.4), Finish(paint), Finish(panelled(paint, 2, int(rng.integers(1, 4))), 300))
    bay.box((-0.46, height, 0), (0.46, height + 0.025, 0.42), Finish(wood(WALNUT)))
    plant(bay.builder, bay.at((rng.choice([-0.33, 0.33]), height + 0.025, 0.2)), 1.2)


def armchair(bay: Bay) -> None:
    ink = any_ink(bay.builder.rng)
    cloth = Finish(plain(ink, 0.05))
    bay.box((-0.32, 0, 0.2), (0.32, 0.42, 0.7), cloth)
    bay.box((-0.32, 0, 0), (0.32, 0.85, 0.2), cloth)
    for side in (-0.45, 0.32):
        bay.box((side, 0, 0), (side + 0.13, 0.6, 0.7), cloth)
    cushion = Capsule(bay.at((-0.1, 0.54, 0.3)), bay.at((0.1, 0.54, 0.3)), 0.13, 0.13, any_ink(bay.builder.rng), 0.5)
    bay.builder.rounded([cushion])


def cartons(bay: Bay) -> None:
    rng, floor = bay.builder.rng, 0.0
    for half in (0.36, 0.27, 0.18):
        shift, top = rng.uniform(-0.07, 0.07), floor + rng.uniform(0.22, 0.36)
        label = Finish(textures.poster(int(rng.integers(1 << 30)), framed=False), 300)
        bay.box((shift - half, floor, 0), (shift + half, top, 0.2 + half), Finish(plain((176, 142, 100), 0.02)), label)
        floor = top


def high_shelf(bay: Bay) -> None:
    timber = Finish(wood(WALNUT))
    bay.box((-0.36, 2.1, 0), (0.36, 2.12, 0.18), timber)
    bay.box((-0.32, 2.12, 0), (0.32, 2.34, 0.15), timber, Finish(textures.books, 380))


def door(bay: Bay) -> None:
    bay.box((-0.42, 0, 0), (0.42, 2.05, 0.04), Finish(plain(WHITE), 40), Finish(panelled(plain(WHITE), 2, 3)))


def window(bay: Bay) -> None:
    bay.box((-0.45, 1.05, 0), (0.45, 2.15, 0.02), Finish(plain(WHITE), 40), Finish(textures.window, light_per_metre=0))
    bay.box((-0.5, 1.01, 0), (0.5, 1.05, 0.1), Finish(plain(WHITE), 40))


def plant(builder: Builder, foot: Floats, size: float) -> None:
    pot = np.array([(0.036, 0), (0.05, 0.07), (0.054, 0.072), (0.054, 0.088), (0.047, 0.088), (0.046, 0.076)]) * size
    builder.turned(foot, pot.tolist(), (190, 108, 76))
    builder.turned(foot, [(0.047 * size, 0.078 * size), (0.0, 0.08 * size)], (58, 44, 36))
    heart, leaves = foot + np.array([0, 0, 0.08 * size]), []
    for leaf in range(22):
        lean, bearing = 0.2 + leaf * 0.045, leaf * 2.4
        way = np.array([math.sin(lean) * math.cos(bearing), math.sin(lean) * math.sin(bearing), math.cos(lean)]) * size
        green, middle = scaled((92, 138, 88), builder.rng.uniform(0.75, 1.15)), heart + 0.045 * way
        tip = heart + 0.085 * way + (0, 0, 0.014 * size)
        leaves += [
            Capsule(heart, middle, 0.004 * size, 0.009 * size, green),
            Capsule(middle, tip, 0.009 * size, 0.001, green),
        ]
    builder.rounded(leaves)
    builder.balls.append((*(heart + np.array([0, 0, 0.04 * size])), 0.05 * size))


def _mug(builder: Builder, foot: Floats) -> None:
    outside = [
        (0.032, 0.0),
        (0.039, 0.008),
        (0.041, 0.05),
        (0.041, 0.088),
        (0.039, 0.091),
        (0.037, 0.088),
        (0.036, 0.07),
    ]
    builder.turned(foot, outside, INKS[2])
    builder.turned(foot, [(0.037, 0.072), (0.0, 0.072)], (70, 42, 26))
    bend = np.linspace(-1.5, 1.5, 8)
    handle = foot + np.column_stack([0.039 + 0.027 * np.cos(bend), -0.008 * np.cos(bend), 0.048 + 0.026 * np.sin(bend)])
    builder.rounded([Capsule(handle[i], handle[i + 1], 0.0055, 0.0055, INKS[2]) for i in range(7)])


def _fruit_bowl(builder: Builder, foot: Floats) -> None:
    bowl = [(0.04, 0.0), (0.072, 0.018), (0.094, 0.05), (0.092, 0.054), (0.088, 0.05), (0.066, 0.02), (0.0, 0.01)]
    builder.turned(foot, bowl, WHITE)
    for offset, skin in (
        ((-0.036, -0.016), (232, 140, 44)),
        ((0.034, -0.02), (186, 56, 44)),
        ((0, 0.04), (170, 184, 72)),
    ):
        centre = foot + np.array([*offset, 0.052])
        builder.rounded([Capsule(centre, centre, 0.035, 0.035, skin, 0.08)])


def dining_table(builder: Builder, centre: Floats) -> None:
    """A table whose near side (low y) is clear for play, with a few things along its far side."""
    half, timber = np.array([*TABLE_HALF, 0.0]), Finish(wood(OAK))
    top = centre + np.array([0, 0, TABLE_HEIGHT])
    builder.box(top - half - (0, 0, 0.035), top + half, timber, {TOP: Finish(wood(OAK), 1400, 130)})
    for corner in np.array([(-1, -1, 0), (-1, 1, 0), (1, -1, 0), (1, 1, 0)]):
        builder.box(centre + corner * (half - 0.05), top + corner * (half - 0.11) - (0, 0, 0.035), timber)
    _mug(builder, top + np.array([0.39, 0.12, 0]))
    _fruit_bowl(builder, top + np.array([0.2, 0.31, 0]))
    plant(builder, top + np.array([-0.2, 0.33, 0]), 0.9)
    pages, cover = Finish(plain(WHITE, 0.03, 0.002), 600, 100), Finish(textures.poster(11, framed=False), 1200, 60)
    builder.box(top + np.array([-0.55, 0.08, 0]), top + np.array([-0.36, 0.34, 0.022]), pages, {TOP: cover})
    point, shoulder, end = (top + np.array([-0.43 - 0.05 * share, 0.02 - 0.15 * share, 0.004]) for share in (0, 0.1, 1))
    builder.rounded([Capsule(point, shoulder, 0.0005, 0.004, OAK), Capsule(shoulder, end, 0.004, 0.004, INKS[1])])
