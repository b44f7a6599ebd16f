"""Random rooms, and what must hold of each title's layout in them. A check returns False if the room was too small."""

import math
import random
from itertools import pairwise

import shapely

from arsses.engine.dice import Dice
from arsses.engine.setup import Setup, rectangle
from arsses.room.room import Object, Room, square
from arsses.titles.from_inside.screen import on_a_wall
from arsses.titles.jump_zone.levels import build
from arsses.titles.jump_zone.obstacles import Hitbox, opening
from arsses.titles.robot_arena.field import PAD_M, STOREY_M, lay_out

SHAPES = ("plain", "L-shaped", "cluttered", "2 m square", "cramped")


def random_room(seed):
    dice, shape = random.Random(seed), SHAPES[seed % len(SHAPES)]
    if shape == "2 m square":
        return Room(outline=tuple((x + seed / 10, y) for x, y in square(2)))
    x, y = (dice.uniform(0.6, 1.3) if shape == "cramped" else dice.uniform(1.6, 3.5) for _ in range(2))
    outline = rectangle((0, 0), 2 * x, 2 * y)
    if shape == "L-shaped":
        a, b = dice.uniform(-0.3, 0.4) * x, dice.uniform(-0.3, 0.4) * y
        outline = (-x, -y), (x, -y), (x, b), (a, b), (a, y), (-x, y)
    objects = tuple(
        Object(
            f"Thing {number}",
            rectangle((dice.uniform(-x, x), dice.uniform(-y, y)), dice.uniform(0.3, 1.5), dice.uniform(0.3, 0.9)),
            dice.choice((0.4, 0.75, 0.9, 1.8, None)),
        )
        for number in range({"cluttered": dice.randint(6, 11), "cramped": dice.randint(0, 1)}.get(shape, 2))
    )
    return Room(outline=outline, objects=objects, base=dice.choice((None, (0.1 - x, 0.1 - y))))


def floor_of(room):
    return shapely.Polygon(room.outline) - shapely.union_all([shapely.Polygon(o.perimeter) for o in room.objects])


def is_clear(floor, shape, metres):
    return floor.contains(shape) and floor.boundary.distance(shape) >= metres


def check_jump_zone(room):
    floor, dice = floor_of(room), random.Random(repr(room))
    standing = dice.uniform(1.0, 1.9)
    hitbox = Hitbox(standing, standing - dice.uniform(0.2, 0.35))
    for level in range(1, 9):
        if not (legs := build(Setup(room), hitbox, 1, level)):
            assert level == 1
            return False
        assert legs[0].checkpoint
        assert all(first.end == second.start for first, second in pairwise(legs))
        for leg in legs:
            assert is_clear(floor, shapely.LineString([leg.start, leg.end]), 0.39)
            assert all(second.along - first.along >= 1.09 for first, second in pairwise(leg.stations))
            assert all(is_clear(floor, shapely.Point(leg.at(each.along)[:2]), 0.39) for each in leg.pickups)
            for station in leg.stations:
                assert opening(station.obstacle, hitbox)[1] >= 0.5
                assert is_clear(floor, shapely.LineString([at[:2] for at in leg.track(station)]), 0.39)
    return True


def check_robot_arena(room):
    floor = floor_of(room)
    for mode in ("battle", "zone", "run"):
        if (field := lay_out(Setup(room, mode=mode), Dice.seeded(len(room.objects)))) is None:
            return False
        assert field.pads or mode == "run"
        assert all(is_clear(floor, shapely.Point(pad[:2]), PAD_M - 0.01) for pad in field.pads)
        assert len(field.zones) >= 2 or mode != "zone"
        assert all(floor.contains(shapely.Point(zone[:2])) for zone in field.zones)
        for lane in field.lanes:
            assert is_clear(floor, shapely.LineString([ring[:2] for ring in lane]), 0.2)
            assert all(b[2] - a[2] < 2.1 * STOREY_M and math.dist(a[:2], b[:2]) < 0.8 for a, b in pairwise(lane))
    return True


def check_from_inside(room):
    if not (widest := room.space.widest_circle):
        return False
    eye = (*widest.centre, 1.6)
    screen = on_a_wall(room, eye, 1.0)
    assert screen.pose.inverse().apply(eye)[1] < -0.3  # it faces the player
    assert room.space.sees(eye, screen.centre)
    return True
