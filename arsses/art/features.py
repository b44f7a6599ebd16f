"""Pieces of anatomy that many creatures share."""

from itertools import pairwise

import numpy as np

from arsses.art.shapes import Paint, Shape, blob, gem, glow, join, limb, plate
from arsses.geometry.pose import Vec3

INK = "#1d1626"
BONE = "#f6eed6"
GOLD = "#f5bd31"


def eyes(iris: Paint, at: Vec3, size: float, brow: Paint, splay: float = 20) -> Shape:
    """A glaring pair with slit pupils. The left one is at `at`, turned outward by `splay` degrees."""
    ball = blob(glow(iris), (0, 0, 0), (1.15, 0.9, 0.6), sides=6) + gem(INK, (-0.1, -0.05, 0.5), (0.36, 0.75, 0.25))
    frown = limb(brow, (-1.2, 0.35, 0.45, 0.35), (0.4, 1.0, 0.35, 0.45), (1.7, 1.5, -0.2, 0), sides=4)
    return (ball + frown).scaled(size, size, size).turned(-10, splay).moved(*at).paired()


def spike(paint: Paint, base: Vec3, reach: Vec3, radius: float) -> Shape:
    x, y, z = np.add(base, reach)
    return limb(paint, (*base, radius), (x, y, z, 0), sides=4)


def spikes(paint: Paint, first: Vec3, last: Vec3, count: int, reach: Vec3, radius: float) -> Shape:
    """A row of teeth, claws or spines."""
    return join(spike(paint, (x, y, z), reach, radius) for x, y, z in np.linspace(first, last, count))


def flame(at: Vec3, height: float) -> Shape:
    paints = glow("#ffe45c"), glow("#ffa11f"), glow("#ff5a1f")
    tongue = limb(paints, (0, -0.15, 0, 0.1), (0, 0.15, 0, 0.28), (0.04, 0.5, -0.04, 0.17), (-0.06, 1, -0.12, 0))
    lick = limb(paints[1:], (0.1, 0.05, 0, 0.12), (0.3, 0.3, 0, 0.1), (0.3, 0.68, -0.05, 0), sides=3)
    return (tongue + lick.around(3)).scaled(height, height, height).moved(*at)


def bat_wing(bone: Paint, skin: Paint, shoulder: Vec3, wrist: Vec3, *tips: Vec3) -> Shape:
    """Fingers fan from the wrist to the tips, outermost first, with scalloped skin between them."""
    edge = [np.array(tips[0])]
    for before, tip in pairwise(tips):
        edge += [0.37 * np.add(before, tip) + 0.26 * np.array(wrist), np.array(tip)]
    fingers = join(limb(bone, (*wrist, 0.022), (*tip, 0.008), sides=3) for tip in tips[:-1])
    arm = limb(bone, (*shoulder, 0.035), (*wrist, 0.026), sides=4) + spike(BONE, wrist, (-0.02, 0.09, 0.02), 0.024)
    return plate(skin, wrist, *(point.tolist() for point in edge), shoulder, thickness=0.008) + fingers + arm
