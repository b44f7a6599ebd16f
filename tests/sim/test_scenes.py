"""Rooms, paths and the things that happen in them."""

from contextlib import closing
from itertools import pairwise

import numpy as np
import pytest
import zxingcpp

from arsses.geometry.pose import Pose
from arsses.sim import paths
from arsses.sim.field import corner_rigs, field_scene
from arsses.sim.figures import Person
from arsses.sim.glide import Glide
from arsses.sim.rig import Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene
from arsses.sim.sheets import Sheet, qr_face
from arsses.sim.source import SimSource
from arsses.sim.stagings import stage
from arsses.sim.truth import Truth

CAMERA = webcam(960, 540)


def read(scene, path, *times):
    with closing(SimSource(scene, Rig(CAMERA, path))) as camera:
        return [{code.text for code in zxingcpp.read_barcodes(camera.frame(time).grey)} for time in times]


def test_glides_add_up_in_whatever_order_they_are_given():
    glide = Glide([1.0])
    glide.add(4, 1, [10])
    glide.add(0, 2, [2])
    glide.add(1, 8, [100])
    assert [glide(time)[0] for time in (-1, 1, 5, 20)] == [1, 2, 63, 113]


def test_a_walk_has_quick_but_human_turns_and_goes_on_for_any_number_of_laps():
    room = build_room()
    path = paths.walk(room, 60, seed=4)
    poses = [path(time) for time in np.arange(0, 60, 0.02)]
    rates = [np.degrees(before.angle_to(after)) / 0.02 for before, after in pairwise(poses)]
    assert 180 < max(rates[2000:]) <= max(rates) < 255
    places, boxes = np.array([pose.position for pose in poses])[:, None], room.lighting.boxes
    assert not ((places > boxes[:, :3] - 0.3) & (places < boxes[:, 3:] + 0.3)).all(2).any()


def test_one_wall_of_a_room_has_no_anchors():
    facing = [tuple(np.round(spot.matrix()[:3, 2])) for spot in build_room().anchor_spots]
    assert len(facing) == 6
    assert len(set(facing)) == 3


def test_a_survey_shows_every_anchor_readably():
    scene, path, _ = stage("survey")
    seen = read(scene, path, *(paths.SURVEY_S * (np.arange(6) + 0.25)))
    assert all(sheet.texts[0] in texts for sheet, texts in zip(scene.sheets, seen, strict=True))


@pytest.mark.parametrize("variant", ["dim", "sparse", "cluttered", "lawn"])
def test_a_tripod_can_read_the_first_anchor_in_every_room(variant):
    scene, path, _ = stage("still", variant)
    assert read(scene, lambda time: path(0) @ Pose((0, 0, 0.8)), 0) == [{scene.sheets[0].texts[0]}]


def test_the_approach_keeps_its_anchor_in_the_picture_from_twelve_metres():
    scene, path, seconds = stage("range", "lawn")
    truth = Truth(scene, Rig(CAMERA, path))
    (corners,) = truth.markers(0).values()
    distances = [np.linalg.norm(corners.mean(0) - truth.world_from_camera(time).position) for time in (0, seconds)]
    assert distances == pytest.approx([12, 2], abs=0.1)
    assert all(truth.corners(time) for time in range(9))


def test_an_anchor_can_be_moved_during_a_film():
    scene, path, _ = stage("still")
    scene.sheets[0].move(1.0, (0.0, 0.0, -0.1))
    truth = Truth(scene, Rig(CAMERA, path))
    (before,), (after,) = truth.markers(0.9).values(), truth.markers(2).values()
    assert np.allclose(after - before, (0, 0, -0.1))


def test_a_sheet_on_a_persons_back_shows_only_as_they_walk_away():
    person = Person(lambda time: np.array([1.0, 0.9 * np.sin(time)]))
    scene = Scene(build_room(), [Sheet(qr_face("BIB", 0.15), person.back)], [person])
    assert read(scene, paths.tripod((1.0, -1.5, 1.3), (1.0, 0.0, 1.2)), 0, np.pi) == [{"BIB"}, set()]


def test_a_hall_with_no_props_and_nobody_in_it_can_be_filmed():
    with closing(SimSource(field_scene([]), corner_rigs(0, (320, 180))[0])) as source:
        assert source.frame(0.0).grey.std() > 10
