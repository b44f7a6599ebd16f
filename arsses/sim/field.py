"""A hall with a field of 8 by 6 m, players in bibs, and a fixed camera in each of two corners."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from arsses.codes.anchors import Anchor
from arsses.codes.printables import Bib
from arsses.geometry.pose import Pose, turn_about
from arsses.room.room import Object, Polygon
from arsses.room.room import Room as Plan
from arsses.sim import furniture, paths
from arsses.sim.artwork import hang_anchors, printed_face
from arsses.sim.builder import BOTTOM, TOP, Builder, Finish
from arsses.sim.lighting import Lighting
from arsses.sim.players import FieldPlayer
from arsses.sim.rig import Flaws, Rig, webcam
from arsses.sim.rooms import Room, upright
from arsses.sim.scene import Scene
from arsses.sim.sheets import Sheet
from arsses.sim.textures import INKS, plain, wood

_HALL = (5.5, 4.5, 3.2)  # half its length and width, and its height
_PILLAR, _CRATE = ((-2.0, 0.9, 0.0), (-1.5, 1.4, _HALL[2])), ((1.4, -0.2, 0.0), (2.5, 0.4, 1.0))
_CORNERS = ((-5.2, -4.2, 2.3), (5.2, -4.2, 2.1))


@lru_cache(maxsize=1)
def hall() -> Room:
    builder, (east, north, ceiling) = Builder(np.random.default_rng(20)), _HALL
    builder.box(*_PILLAR, Finish(plain((206, 200, 190)), 30))
    builder.box(*_CRATE, Finish(wood(furniture.OAK), 60))
    for x, y, bearing in ((-3, north, -90), (0.5, north, -90), (3, north, -90), (-east, 2, 0), (east, 1, 180)):
        bay = furniture.Bay(builder, upright((x, y, 0.0), math.radians(bearing)))
        bay.box((-0.5, 0, 0), (0.5, 0.9, 0.4), Finish(plain(INKS[int(2 + x) % len(INKS)]), 20))
        furniture.hang_poster(bay, int(20 + 2 * x))
    walls = dict.fromkeys(range(1, 5), Finish(plain((214, 212, 200)), 30, 5))
    floor, top = Finish(wood((160, 128, 98), 0.14, 1.3), 80, 8), Finish(plain((250, 250, 248)), 5, 2)
    builder.shell((-east, -north, 0), (east, north, ceiling), {TOP: floor, BOTTOM: top} | walls)
    lamps = np.array([[x, y, 2.95, 0.26, 3.6, 0.5, 0.48, 0.45] for x in (-2.5, 2.5) for y in (-2, 2.2)])
    lighting = Lighting(lamps, np.array(builder.boxes), np.array([[0.0, 0.0, -9.0, 0.01]]))
    spots = [
        upright((-1.75, 0.897, 2.05), -math.pi / 2),
        upright((-2.003, 1.15, 1.5), math.pi),
        upright((1.95, -0.203, 0.7), -math.pi / 2),
        upright((2.503, 0.1, 0.7), 0.0),
        *(Pose((x, y, 0.012), turn_about((0, 0, 1), x)) for x, y in ((-2.2, -3.1), (-4.1, -1), (2.2, -3.1), (4.1, -1))),
    ]
    return Room("home", builder.bake(lighting), np.zeros((0, 10, 21, 12), np.float32), lighting, spots, (1.0, 1.0))


def field_plan() -> Plan:
    """The hall as its host would have saved it."""

    def perimeter(low: Sequence[float], high: Sequence[float]) -> Polygon:
        return (low[0], low[1]), (high[0], low[1]), (high[0], high[1]), (low[0], high[1])

    anchors = tuple(
        Anchor(code.text, code.size, tuple(map(tuple, sheet.code_corners(0, 0.0).tolist())))  # type: ignore[arg-type]
        for sheet in hang_anchors(hall())
        if (code := sheet.front.code)
    )
    objects = Object("Pillar", perimeter(*_PILLAR)), Object("Crate", perimeter(*_CRATE), _CRATE[1][2])
    return Plan(anchors, perimeter((-4.0, -3.0), (4.0, 3.0)), objects, base=(0.0, -0.5))


def field_scene(players: Sequence[FieldPlayer], bibs: Sequence[int] = ()) -> Scene:
    """The first players wear these bibs, and any others none."""
    worn = [
        Sheet(printed_face(Bib(number)), player.person.back, curl=0.003)
        for player, number in zip(players, bibs, strict=False)
    ]
    return Scene(hall(), [*hang_anchors(hall()), *worn], [player.person for player in players])


def corner_rigs(seed: int = 0, size: tuple[int, int] = (1280, 720)) -> list[Rig]:
    asides = np.random.default_rng([seed, 23]).normal(0, 0.15, (len(_CORNERS), 2)).tolist()
    return [
        Rig(webcam(*size, seed + n), paths.tripod(eye, (x + eye[0] / 9, y - 0.3, 0.3)), Flaws(drift=0.2), n)
        for n, (eye, (x, y)) in enumerate(zip(_CORNERS, asides, strict=True))
    ]
