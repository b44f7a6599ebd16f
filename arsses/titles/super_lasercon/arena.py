"""Lays out spawn zones and cover in whatever room there is."""

import math

from arsses.engine.body import apart
from arsses.engine.dice import Dice
from arsses.engine.setup import Setup, rectangle
from arsses.room.room import Object, Point
from arsses.titles.super_lasercon.content import COVER

PIECES = {"barricade": (1.3, 0.4, 1.3), "pylon": (0.8, 0.8, 2.0)}  # width, depth and height
_AISLE_M = 0.7  # left round each piece, so that nothing is walled off


def spawn_zones(setup: Setup) -> tuple[Point, ...]:
    """One more than there are players: the room's own first. In a tiny room they may overlap."""
    wanted, own = len(setup.lobby) + 1, setup.room.spawns
    more = setup.room.space.free_spots(wanted - len(own), 0.6, away_from=[*own, setup.base])
    return (*own, *more, *[setup.base] * wanted)[:wanted]


def generated_cover(setup: Setup, spawns: tuple[Point, ...], dice: Dice) -> tuple[Object, ...]:
    space, reach = setup.room.space, PIECES["barricade"][0] / 2
    count = min(math.ceil(COVER(setup) * space.free_area / 100), 16)
    spots = space.free_spots(3 * count, reach + _AISLE_M, int(dice.random() * 2**32), apart=2 * reach + _AISLE_M)
    clear = [spot for spot in spots if all(apart(spot, kept) > reach + _AISLE_M for kept in (*spawns, setup.base))]
    return tuple(_piece(spot, dice) for spot in clear[:count])


def is_within(piece: Object, place: Point, doubt: float) -> bool:
    (left, near), _, (right, far), _ = piece.perimeter
    return left + doubt < place[0] < right - doubt and near + doubt < place[1] < far - doubt


def _piece(spot: Point, dice: Dice) -> Object:
    name = dice.choice(list(PIECES))
    width, depth, height = PIECES[name]
    return Object(name, rectangle(spot, *dice.shuffled((width, depth))), height)
