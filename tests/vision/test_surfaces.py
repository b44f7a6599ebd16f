import sys

import numpy as np
import pytest
import shapely
from scipy.spatial.transform import Rotation

from arsses.codes.anchors import Anchor
from arsses.room.checks import check_shapes
from arsses.room.room import Proposals, Room
from arsses.vision.surfaces import find_floor, propose

pytest.importorskip("open3d")

BOX = [(-3, -2.4), (3, -2.4), (3, 2.4), (-3, 2.4)]
ELL = [(-3, -2.4), (5.5, -2.4), (5.5, 0), (3, 0), (3, 2.4), (-3, 2.4)]
TABLE = shapely.box(-0.7, -0.45, 0.7, 0.45)


class Survey:
    """Points as a walk would map them: posters on bare walls, a table, a sideboard, noise and strays."""

    def __init__(self, seed, count, corners=BOX, floor=0.25, bare=(), table_height=0.75):
        rng = np.random.default_rng(seed)
        spread = rng.uniform(np.min(corners, axis=0), np.max(corners, axis=0), (int(count * floor), 2))
        parts = [np.insert(spread[shapely.contains_xy(shapely.Polygon(corners), spread)], 2, 0, axis=1)]
        for index, (start, end) in enumerate(zip(np.array(corners), np.roll(corners, -1, axis=0), strict=True)):
            length, some = np.linalg.norm(end - start), 0 if index in bare else int(count * 0.25 / len(corners))
            for middle in rng.uniform(0.5, length - 0.5, 2):
                along = (middle + rng.uniform(-0.45, 0.45, (some, 1))) / length
                parts.append(np.column_stack([start + along * (end - start), rng.uniform(1.0, 1.9, some)]))
        parts.append(rng.uniform((-0.7, -0.45, table_height), (0.7, 0.45, table_height), (count // 7, 3)))
        parts.append(rng.uniform((-2.55, -0.8, 0.1), (-2.55, 0.8, 0.9), (count // 12, 3)))
        parts.append(rng.uniform((-4, -3.4, -0.7), (4, 3.4, 3), (count // 20, 3)))
        points = np.concatenate(parts)
        angles = np.linspace(0, 2 * np.pi, 300)
        walk = np.column_stack([1.6 * np.cos(angles), 1.2 * np.sin(angles), 1.55 + 0.03 * np.sin(9 * angles)])
        if corners is ELL:
            walk = np.vstack([walk, np.linspace((1.6, 0, 1.55), (2.2, -1.2, 1.55), 20), [(4.5, -1.2, 1.55)]])
        self.turn = Rotation.from_euler("z", rng.uniform(0, 360), degrees=True)
        self.points, self.walk = self.turn.apply(points + rng.normal(0, 0.015, points.shape)), self.turn.apply(walk)

    def anchor(self, centre, facing):
        right, up = np.cross((0, 0, 0.075), facing), np.array((0, 0, 0.075))
        corners = self.turn.apply(np.add(centre, [up - right, up + right, right - up, -right - up]))
        return Anchor(str(centre), 0.15, tuple(map(tuple, corners.tolist())))

    def error(self, found, truth):
        """The farthest that a proposed shape is from the true one, in metres."""
        unturned = self.turn.inv().apply(np.insert(np.array(found), 2, 0, axis=1))[:, :2]
        return shapely.Polygon(unturned).hausdorff_distance(shapely.Polygon(truth))


@pytest.mark.parametrize(("seed", "count"), [(0, 300), (1, 2000), (2, 15000)])
def test_the_floor_is_found_though_tilted_and_at_an_unknown_height(seed, count):
    survey, tilt = Survey(seed, count), Rotation.from_euler("xy", (4, -3), degrees=True)
    shift = np.array((2.0, -1.0, -1.4))
    normal, offset = find_floor(tilt.apply(survey.points) + shift, tilt.apply(survey.walk) + shift)
    assert np.degrees(np.arccos(normal @ tilt.apply((0, 0, 1)))) < 0.5
    assert offset == pytest.approx(normal @ shift, abs=0.01)


@pytest.mark.parametrize("height", [0.25, 0.45, 0.72])
@pytest.mark.parametrize("count", [400, 5000])
def test_a_table_top_is_not_taken_for_a_floor_that_shows_no_points(height, count):
    survey = Survey(3, count, floor=0, table_height=height)
    assert find_floor(survey.points, survey.walk) is None


@pytest.mark.parametrize(("seed", "count", "corners"), [(0, 500, BOX), (1, 15000, BOX), (2, 3000, ELL), (3, 900, ELL)])
def test_walls_close_into_an_outline_and_furniture_gets_its_height(seed, count, corners):
    survey = Survey(seed, count, corners)
    found = propose(survey.points, survey.walk)
    check_shapes(Room(proposals=found))
    assert len(found.walls) == len(corners)
    assert survey.error(found.outline, corners) < 0.08
    table, sideboard = found.objects
    assert (table.name, table.height) == ("Table 1", pytest.approx(0.75, abs=0.02))
    assert survey.error(table.perimeter, TABLE) < 0.2
    assert (sideboard.name, sideboard.height) == ("Furniture 1", pytest.approx(0.9, abs=0.1))
    assert survey.error(sideboard.perimeter, shapely.box(-3, -0.8, -2.55, 0.8)) < 0.25
    assert propose(survey.points, survey.walk) == found


def test_furniture_is_still_outlined_when_its_points_cannot_be_triangulated(monkeypatch):
    def fail(*_):
        raise shapely.errors.GEOSException("Could not locate vertex.")

    monkeypatch.setattr(shapely, "concave_hull", fail)
    survey = Survey(0, 500, BOX)
    assert survey.error(propose(survey.points, survey.walk).objects[0].perimeter, TABLE) < 0.2


def test_anchors_stand_for_bare_walls():
    survey = Survey(4, 2000, bare=(0, 1))
    assert propose(survey.points, survey.walk).outline == ()
    anchors = [survey.anchor((1, -2.4, 1.5), (0, 1, 0)), survey.anchor((3, 0.5, 1.4), (-1, 0.02, 0))]
    assert survey.error(propose(survey.points, survey.walk, anchors).outline, BOX) < 0.08


def test_one_unseen_wall_leaves_the_outline_just_beyond_the_walk():
    survey = Survey(5, 2000, bare=(1,))
    assert survey.error(propose(survey.points, survey.walk).outline, shapely.box(-3, -2.4, 1.9, 2.4)) < 0.08


def test_an_outline_never_runs_through_a_wall_that_was_seen():
    survey = Survey(6, 3000, ELL, bare=(2,))
    found = propose(survey.points, survey.walk)
    assert len(found.walls) == 5
    assert survey.error(found.outline, BOX) < 0.08  # the arm whose far wall is unknown is left out


@pytest.mark.parametrize("count", [0, 2, 300, 5000])
def test_noise_proposes_nothing(count):
    points, walk = np.random.default_rng(count).uniform((-4, -4, -1), (4, 4, 3), (count, 3)), Survey(0, 300).walk
    assert find_floor(points, walk) is None
    assert propose(points, walk) == Proposals()


def test_unusable_points_are_ignored():
    survey = Survey(7, 1000)
    spoilt = np.vstack([survey.points, [(np.nan, 0, 0), (np.inf, 0, 1), (1e12, 0, 1)]])
    assert propose(spoilt, survey.walk) == propose(survey.points, survey.walk)
    assert propose(survey.points, []) == Proposals()
    assert find_floor(np.linspace((0, 0, 0), (5, 0, 0), 200), survey.walk) is None


def test_without_open3d_it_says_so_and_proposes_nothing(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "open3d", None)
    survey = Survey(0, 1000)
    assert propose(survey.points, survey.walk) == Proposals()
    assert find_floor(survey.points, survey.walk) is None
    assert "Open3D did not load" in caplog.text


def test_a_rail_round_the_walls_is_not_taken_for_the_floor():
    rng = np.random.default_rng(0)
    round_the_walls = shapely.get_coordinates(shapely.LinearRing(BOX).interpolate(rng.uniform(0, 21.6, 1560)))
    heights = np.append(rng.normal(0.25, 0.005, 60), rng.uniform(0.6, 2.2, 1500))
    walk = np.linspace((-1, -1, 1.55), (1, 1, 1.55), 50)
    assert find_floor(np.column_stack([round_the_walls, heights]), walk) is None
