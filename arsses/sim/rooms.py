"""Seeded places to film in. The floor is z = 0, and a room's table stands over the origin."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from arsses.errors import UserError
from arsses.geometry.pose import Floats, Pose, Vec3, compose, turn_about
from arsses.sim import furniture, textures
from arsses.sim.builder import BOTTOM, TOP, Builder, Finish, Panel
from arsses.sim.furniture import Bay
from arsses.sim.lighting import Lighting
from arsses.sim.solids import Mesh
from arsses.sim.textures import plain, wood

CEILING = 2.6
_OFF_WALL = 0.003
_WALL_PAINTS = ((226, 218, 202), (206, 214, 204), (204, 212, 220), (228, 212, 196))


class Variant(NamedTuple):
    light: float  # against an ordinary living room's
    furnished: float  # the share of bays with furniture
    decorated: float  # the share of free bays with a poster


VARIANTS = {
    "home": Variant(1.0, 0.7, 0.85),
    "dim": Variant(0.12, 0.7, 0.85),
    "sparse": Variant(1.0, 0.12, 0.1),
    "cluttered": Variant(1.0, 1.0, 1.0),
    "lawn": Variant(20.0, 0.0, 0.0),
}


@dataclass(frozen=True)
class Room:
    variant: str
    panels: list[Panel]
    props: Mesh
    lighting: Lighting
    anchor_spots: list[Pose]  # anticlockwise; x right, y to the sheet's top, z out of it
    loop: tuple[float, float]  # the half axes of a clear, elliptical walk round the origin

    @property
    def light(self) -> float:
        return VARIANTS[self.variant].light


def upright(position: Vec3, bearing: float) -> Pose:
    """Something flat standing at `position` and facing along `bearing`: x to its right, y up, z out of it."""
    return Pose(position, compose(turn_about((0, 0, 1), bearing + math.pi / 2), turn_about((1, 0, 0), math.pi / 2)))


@lru_cache(maxsize=2)
def build_room(variant: str = "home", seed: int = 0, hall: bool = False) -> Room:
    """`hall` stretches the room along -x, so that its first anchor spot can be seen from 12 m."""
    if variant not in VARIANTS:
        raise UserError(f"There is no room called {variant!r}: choose from {', '.join(VARIANTS)}.")
    builder = Builder(np.random.default_rng([seed, list(VARIANTS).index(variant)]))
    furniture.dining_table(builder, np.zeros(3))
    if variant == "lawn":
        spots, loop = _lawn(builder), (4.6, 4.2)
        lamps = np.array([[-22.0, 14.0, 40.0, 1.5, 1000.0, 0.72, 0.69, 0.6]])
    else:
        spots, loop = _indoors(builder, VARIANTS[variant], hall), (1.45, 1.15)
        ceiling_lamps = [(-0.9, 0.7), (1.3, -0.9), *([(-5.0, 0.0), (-9.0, 0.0)] if hall else [])]
        lamps = np.array([[x, y, 2.25, 0.26, 2.4, 0.4, 0.4, 0.42] for x, y in ceiling_lamps])
        lamps[0, 5:] = 0.8, 0.74, 0.62
    lighting = Lighting(lamps, np.array(builder.boxes), np.array(builder.balls))
    return Room(variant, builder.bake(lighting), np.concatenate(builder.props), lighting, spots, loop)


def _indoors(builder: Builder, variant: Variant, hall: bool) -> list[Pose]:
    rng = builder.rng
    east, north = rng.uniform(2.55, 2.9), rng.uniform(2.15, 2.4)
    low, high = np.array([-10.5 if hall else -east, -north, 0]), np.array([east, north, CEILING])
    builder.box((-1.2, -0.95, 0), (1.2, 0.95, 0.008), Finish(plain(textures.INKS[5]), 20), {TOP: Finish(textures.rug)})
    corners = np.array([(high[0], low[1], 0), (high[0], high[1], 0), (low[0], high[1], 0), (low[0], low[1], 0)])
    editions = rng.integers(1 << 30, size=5)  # fewer than the posters, so that some repeat
    spots = []
    for wall in range(4):
        bays = _bays(builder, corners[wall], corners[(wall + 1) % 4], math.pi + wall * math.pi / 2)
        anchored = () if wall == 3 else (1, len(bays) - 1) if wall != 1 else (1, len(bays) - 2)
        fixtures = {(1, 2): furniture.window, (3, 0): furniture.door}
        for index, bay in enumerate(bays):
            if (wall, index) in fixtures and index not in anchored:
                fixtures[wall, index](bay)
                continue
            _furnish(bay, variant, None if index in anchored else int(rng.choice(editions)), in_corner=index == 0)
            if index in anchored:
                place = (rng.uniform(-0.2, 0.1), rng.uniform(1.35, 1.6), _OFF_WALL)
                spots.append(bay.world_from_bay @ Pose(place, turn_about((0, 0, 1), rng.normal(0, 0.03))))
    paint = Finish(plain(_WALL_PAINTS[rng.integers(len(_WALL_PAINTS))]), 110)
    floor, ceiling = Finish(wood((160, 128, 98), 0.14, 1.3)), Finish(plain((250, 250, 248)), 20, 8)
    builder.shell(low, high, {TOP: floor, BOTTOM: ceiling} | dict.fromkeys(range(1, 5), paint))
    for axis in range(3):  # the shell shades its own corners
        for beyond, inner in ((low, axis + 3), (high, axis)):
            slab = np.concatenate([low - 1, high + 1])
            slab[inner] = beyond[axis]
            builder.boxes.append(slab)
    return spots


def _bays(builder: Builder, start: Floats, end: Floats, bearing: float) -> list[Bay]:
    length = math.dist(start, end)
    whole = Bay(builder, upright(tuple((start + end) / 2), bearing))
    whole.box((-length / 2, 0, 0), (length / 2, 0.09, 0.015), Finish(plain(furniture.WHITE), 30))
    count = int(length / 1.0)
    return [Bay(builder, upright(tuple(start + (end - start) * (i + 0.5) / count), bearing)) for i in range(count)]


def _furnish(bay: Bay, variant: Variant, edition: int | None, in_corner: bool) -> None:
    """`edition` is the poster that may hang here; None keeps the wall free for an anchor."""
    rng = bay.builder.rng
    pieces = [furniture.sideboard, furniture.armchair]
    pieces += [furniture.cartons] * (variant.furnished == 1) + [furniture.bookcase] * (edition is not None)
    piece = pieces[rng.integers(len(pieces))] if not in_corner and rng.random() < variant.furnished else None
    if piece:
        piece(bay)
    if variant.furnished == 1 and piece is not furniture.bookcase:
        furniture.high_shelf(bay)
    if edition is not None and piece is not furniture.bookcase and rng.random() < variant.decorated:
        furniture.hang_poster(bay, edition)


def _lawn(builder: Builder) -> list[Pose]:
    rng, timber, spots = builder.rng, Finish(wood(furniture.OAK)), []
    stands = {0: (7.0, 0.0), 2: (0.0, 6.5), 4: (-7.0, 0.0), 6: (0.0, -6.5)}
    for eighth in range(8):
        bearing = eighth * math.pi / 4
        if eighth in stands:
            stand = Bay(builder, upright((*stands[eighth], 0.0), bearing + math.pi))
            stand.box((-0.025, 0, -0.06), (0.025, 1.3, -0.015), timber)
            stand.box((-0.17, 1.05, -0.015), (0.17, 1.47, 0), timber)
            spots.append(stand.world_from_bay @ Pose((0.0, 1.26, _OFF_WALL)))
        else:
            x, y = rng.uniform(5.2, 5.6) * np.array([math.cos(bearing), math.sin(bearing)])
            spots.append(Pose((x, y, 0.01), turn_about((0, 0, 1), bearing - math.pi / 2)))
    builder.shell((-11, -11, 0), (11, 11, 1), {TOP: Finish(textures.grass, 150, 12)})
    horizon = dict.fromkeys(range(1, 5), Finish(textures.skyline, 16, 0))
    builder.shell((-45, -45, -0.03), (45, 45, 36), {TOP: Finish(textures.grass, 20, 0.1)} | horizon)
    return spots
