import math
import subprocess
import sys
from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import shortest_path
from shapely import affinity

from arsses.room.room import Object, Room, Zone, quick_room, square

random_rooms = settings(max_examples=25, deadline=None, derandomize=True)
seeds = st.integers(0, 2**32)


def corners(shape):
    return tuple(shape.exterior.coords[:-1])


def box(*bounds):
    return corners(shapely.box(*bounds))


def cluttered(seed):
    """An L-shaped room with overlapping furniture at any angle, its free floor, and the dice that made it."""
    rng = np.random.default_rng(seed)
    wide, deep = rng.uniform(3, 8, 2)
    outline = shapely.box(0, 0, wide, deep) - shapely.box(*rng.uniform(0.4, 0.8, 2) * (wide, deep), 9, 9)
    shapes = [
        affinity.rotate(shapely.box(*low, *(low + rng.uniform(0.2, 1.3, 2))), rng.choice([0, rng.uniform(0, 90)]))
        for low in rng.uniform(0, (wide, deep), (rng.integers(9), 2))
    ]
    things = [Object(str(i), corners(shape), rng.choice([None, 0.5, 1.2])) for i, shape in enumerate(shapes)]
    room = Room(outline=corners(outline)[:: rng.choice([1, -1])], objects=tuple(things))
    return room, outline - shapely.union_all([shapely.Polygon(), *shapes]), rng


def in_open_air(room, points):
    clear = shapely.contains_xy(shapely.Polygon(room.outline), points[:, :2]) & (points[:, 2] > 0)
    for thing in room.objects:
        within = shapely.contains_xy(shapely.Polygon(thing.perimeter), points[:, :2])
        clear &= ~(within & (points[:, 2] < (thing.height or math.inf)))
    return clear


def test_importing_a_room_does_not_load_shapely():
    script = "import sys, arsses.room.room; sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_quick_start_is_a_square_round_an_anchor_that_faces_up():
    room = quick_room("hello", 0.15)
    assert room.anchors[0].is_square()
    assert room.anchors[0].corners[0] == (-0.075, 0.075, 0)
    assert [room.space.boundary_distance(place) for place in ((0, 0), (1, 0, 1.6), (2.5, 0))] == [1.5, 0.5, -1]
    assert room.space is quick_room("hello", 0.15).space


def test_a_room_with_no_outline_has_no_outside_but_keeps_people_near_the_base():
    space = Room(base=(10.0, 0.0), objects=(Object("post", square(1)),)).space
    assert space.inside((99, 99))
    assert space.boundary_distance((0, 0)) == math.inf
    assert space.clearance((2, 0)) == 1.5
    assert len(space.path((-2, 0), (2, 0))) > 2
    assert [math.dist(spot, (10, 0)) < 1.5 for spot in space.free_spots(3)] == [True] * 3
    assert Room().space.object_distance((0, 0)) == math.inf
    assert Room().space.path((0, 0), (1, 1)) == [(0, 0), (1, 1)]


def test_a_table_hides_only_what_is_low_and_a_column_hides_everything():
    table, column = Object("table", box(-0.5, -0.5, 0.5, 0.5), 0.75), Object("column", box(-0.5, 1, 0.5, 2))
    space = Room(outline=square(6), objects=(table, column), zones=(Zone("east", box(1, -3, 3, 3)),)).space
    assert space.sees((-2, 0, 1.6), (2, 0, 1.6))
    assert space.sees((-2, 0, 1.6), (0, 0, 0.75))
    assert not space.sees((-2, 0, 1.6), (0.7, 0, 0.2))
    assert not space.sees((-2, 1.5, 50), (2, 1.5, 50))
    assert space.first_hit((0, 0, 2), (0, 0, -3)) == (1.25, (0, 0, 0.75), (0, 0, 1), table)
    assert space.first_hit((0, 0, 2), (1, 0, 0)) == (3, (3, 0, 2), (-1, 0, 0), None)
    assert space.first_hit((0, 0, 2), (1, -1, 0)).point == pytest.approx((3, -3, 2))
    assert space.first_hit((0, 0, 2), (1, 0, 0), reach=2.9) is None
    assert space.first_hit((0, 0, 2), (0, 0, 1)) is None
    assert (space.zones_at((2, 0)), space.zones_at((0, 0))) == (["east"], [])
    assert (space.object_distance((0, 0)), space.free_radius((0, 0)), space.free_radius((2, 0), 0.8)) == (-0.5, 0, 0.8)


def test_a_body_takes_a_gap_only_if_it_fits():
    space = Room(outline=square(6), objects=(Object("screen", box(-0.1, -3, 0.1, 2.4)),)).space
    assert max(y for _, y in space.path((-2, 0), (2, 0), 0.25)) == pytest.approx(2.65)
    assert space.path((-2, 0), (2, 0), 0.35) is None
    assert space.path((-2, 0), (2, 0), 5) is None
    assert space.path((-2.9, 0), (-0.15, 0)) == [(-2.9, 0), (-2.75, 0), (pytest.approx(-0.35), 0)]


def test_a_small_room_gives_fewer_spots_than_were_asked_for():
    space = Room(outline=square(2)).space
    assert space.free_spots(4, clearance=1.1) == []
    assert 1 <= len(space.free_spots(8, clearance=0.5, apart=1.2)) <= 2
    assert all(math.hypot(*spot) > 0.5 for spot in space.free_spots(3, away_from=[(0, 0, 1.6)], apart=0.5))


def test_spots_are_better_spread_than_chance_and_differ_by_seed():
    draws = [tuple(Room(outline=square(6)).space.free_spots(8, seed=seed)) for seed in range(20)]
    assert len(set(draws)) == 20
    assert min(math.dist(*pair) for spots in draws for pair in combinations(spots, 2)) > 1


@random_rooms
@given(seeds)
def test_free_circles_are_free_and_could_be_no_larger(seed):
    room, floor, rng = cluttered(seed)
    space = room.space
    assert floor.covers(shapely.Point(space.widest_circle.centre).buffer(space.widest_circle.radius * 0.999))
    for place in rng.uniform(-1, 8, (30, 2)):
        radius = space.free_radius(place)
        assert space.inside(place) == (space.boundary_distance(place) > 0)
        assert space.is_free(place) == (radius > 0)
        assert radius == pytest.approx(max(0, min(space.boundary_distance(place), space.object_distance(place))))
        assert radius <= space.widest_circle.radius + 0.01
        assert not floor.covers(shapely.Point(place).buffer(radius + 0.01))


@random_rooms
@given(seeds, st.floats(0, 0.8))
def test_spots_keep_their_clearance_and_repeat_with_their_seed(seed, clearance):
    room, _, _ = cluttered(seed)
    spots = room.space.free_spots(8, clearance, seed)
    assert spots == room.space.free_spots(8, clearance, seed)
    assert all(room.space.clearance(spot) >= clearance for spot in spots)
    assert len(set(spots)) == 8 or room.space.widest_circle.radius < clearance + 0.05


@random_rooms
@given(seeds)
def test_a_ray_stops_where_the_open_air_does(seed):
    room, _, rng = cluttered(seed)
    for spot in room.space.free_spots(12, 0.05, seed):
        origin, direction = (*spot, rng.uniform(0.1, 1.8)), rng.normal(size=3) * (1, 1, 0.4)
        hit = room.space.first_hit(origin, tuple(direction))
        assert in_open_air(room, np.linspace(origin, hit.point, 300)[:-1]).all()
        assert in_open_air(room, hit.point + np.outer((1e-6, -1e-6), hit.normal)).tolist() == [True, False]
        assert np.dot(hit.normal, direction) < 0
        other = tuple(rng.uniform(0.1, (8, 8, 2)))
        assert room.space.sees(origin, other) == room.space.sees(other, origin)


@random_rooms
@given(seeds, st.floats(0.05, 0.4))
def test_paths_keep_clear_and_are_as_short_as_an_exhaustive_search_finds(seed, radius):
    room, floor, _ = cluttered(seed)
    spots = room.space.free_spots(4, radius * 1.5, seed)
    roomy = floor.buffer(-radius, join_style="mitre")
    nodes = np.vstack([np.reshape(spots, (-1, 2)), shapely.get_coordinates(roomy)])
    lines = shapely.linestrings(np.stack(np.broadcast_arrays(nodes[:, None], nodes[None]), axis=2))
    best = shortest_path(shapely.length(lines) * shapely.covers(roomy.buffer(1e-7), lines))
    for first, second in combinations(range(len(spots)), 2):
        if (path := room.space.path(spots[first], spots[second], radius)) is None:
            assert best[first, second] == math.inf
            continue
        assert (path[0], path[-1]) == (spots[first], spots[second])
        assert floor.boundary.distance(shapely.LineString(path)) > radius * 0.98
        assert sum(math.dist(*leg) for leg in pairwise(path)) <= best[first, second] + 1e-4
