from itertools import islice

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from arsses import folders
from arsses.devices.camera_file import read_camera
from arsses.devices.sources import open_source
from arsses.errors import UserError
from arsses.geometry.pose import Pose, turn_about
from arsses.signals.frames import Frame
from arsses.signals.tracking import Marker, Tracking
from arsses.sim.artwork import hang_anchors
from arsses.sim.rooms import build_room, upright
from arsses.vision.mapping.bundle import OpticsPrior
from arsses.vision.mapping.mapper import Mapper
from arsses.vision.motion.shutter import optics_of
from arsses.vision.survey.gravity import first_clues, refined
from arsses.vision.survey.guidance import weakness, weaknesses
from arsses.vision.survey.survey import Survey, is_card
from arsses.vision.survey.walk import Sightings, Walk
from arsses.vision.tracker import nominal_size

WALK = folders.bundled("samples", "walk.mp4")
CAMERA = read_camera(folders.bundled("samples", "walk-camera.json"))
ASKEW = Pose((1.0, 2.0, 3.0), turn_about((1, 2, 3), 1.0))


def survey_of(frames, size_of=nominal_size, expected=()):
    survey = Survey(CAMERA, size_of, expected=expected)
    for frame in frames:
        survey.see(survey.tracker.track(frame))
    survey.adjust()
    return survey


def test_the_sample_walk_gives_the_anchors_the_floor_the_walls_and_the_table():
    read_in_the_first_pass = [f"AR1A0{number}S2M2" for number in range(1, 7)]
    surveyed = survey_of(open_source(WALK), expected=read_in_the_first_pass).finish()
    true = np.vstack([sheet.code_corners(0, 0.0) for sheet in hang_anchors(build_room())])
    found = np.vstack([anchor.corners for anchor in surveyed.room.anchors])
    centred, wanted = found - found.mean(axis=0), true - true.mean(axis=0)
    turn = Rotation.align_vectors(wanted, centred)[0]
    assert np.linalg.norm(turn.apply(centred) - wanted, axis=1).max() < 0.02
    assert abs(found[:, 2] - true[:, 2]).mean() < 0.04  # the floor's height; the next line bounds its tilt
    assert (abs(turn.as_matrix()).max(axis=1) > np.cos(0.02)).all()  # the axes run along the walls
    proposals = surveyed.room.proposals
    assert len(proposals.outline) == 4
    assert any(np.hypot(*np.mean(thing.perimeter, axis=0)) < 0.4 for thing in proposals.objects)


def test_a_survey_in_pieces_keeps_one_and_says_what_to_do():
    frames = [frame for index, frame in enumerate(islice(open_source(WALK), 440)) if not 30 <= index < 360]
    surveyed = survey_of(frames).finish()
    assert len(surveyed.room.anchors) == 1
    assert any("in pieces" in note and "walk round again" in note for note in surveyed.notes)


def test_with_no_floor_in_sight_an_eye_height_is_assumed_and_said():
    survey = survey_of(islice(open_source(WALK), 20))
    assumed, given = survey.finish(), survey.finish(eye_height=1.0)
    assert any("--eye-height" in note for note in assumed.notes)
    assert not any("--eye-height" in note for note in given.notes)
    assert assumed.room.anchors[0].corners[0][2] - given.room.anchors[0].corners[0][2] == pytest.approx(0.5, abs=0.01)


def test_codes_of_unknown_size_ask_for_it():
    with pytest.raises(UserError, match="--marker-size"):
        survey_of(islice(open_source(WALK), 8), lambda text: None).finish()


def test_a_video_with_no_anchors_says_what_to_print():
    wall = np.full((540, 960), 128, np.uint8)
    with pytest.raises(UserError, match="arsses print anchors"):
        survey_of(Frame(index / 30, wall, lambda: wall) for index in range(3)).finish()


def test_fighter_cards_are_not_anchors():
    assert [is_card(text) for text in ("AR1F01ABCD", "AR1G01ABCD", "AR1A01ABCD", "mine")] == [True, True, False, False]


@pytest.mark.parametrize("anchor", [Pose(), upright((0.0, 0.0, 0.8), -np.pi / 2)])
def test_up_is_found_from_one_anchor_that_is_looked_down_on(anchor):
    cameras = np.array([(ASKEW @ Pose.looking((x, -1.4, 1.5), anchor.position)).matrix() for x in (-0.3, 0.0, 0.3)])
    up = refined(*first_clues(cameras, np.zeros((3, 3)), (ASKEW @ anchor).matrix()[None]))
    assert up == pytest.approx(ASKEW.matrix()[:3, 2], abs=0.01)


def test_the_accelerometer_overrules_a_camera_held_askew():
    rolled = (Pose.looking((0, 0, 1.5), (2, 0, 1.5)) @ Pose(rotation=turn_about((0, 0, 1), 0.5))).matrix()
    up = refined(*first_clues(rolled[None], 9.81 * rolled[None, 2, :3], upright((2, 0, 1.5), np.pi).matrix()[None]))
    assert up == pytest.approx((0, 0, 1), abs=0.02)


@pytest.mark.parametrize(("breaks_before", "closed"), [(None, True), (1, True), (4, False)])
def test_a_loop_is_not_closed_across_a_break_in_tracking(breaks_before, closed):
    optics = optics_of(CAMERA)
    walk, grey = Walk(Mapper(OpticsPrior(optics, True), optics, live=False)), np.zeros((2, 2), np.uint8)
    walk.slots = {text: slot for slot, text in enumerate("ABCD")}
    for step, text in enumerate("ABCDA"):
        if step == breaks_before:
            walk.mapper.break_chain()
        marker = Marker(text, 0.15, Pose((0.0, 0.0, 2.0)), 60 * np.eye(4, 2), True, True)
        walk.add(Tracking(Frame(4.0 * step, grey, lambda: grey), CAMERA, Pose(), ()), Pose(), [marker])
    assert (walk.came_back, walk.closed) == (True, closed)
    assert any("tracking broke" in line for line in weaknesses(walk)) != closed


@pytest.mark.parametrize(
    ("frames", "side_px", "step_m", "words"),
    [(10, 80, 1.0, "briefly"), (60, 30, 1.0, "afar"), (60, 80, 0.05, "one side"), (60, 80, 1.0, None)],
)
def test_the_weakest_thing_about_an_anchor_is_named(frames, side_px, step_m, words):
    sightings = Sightings(0.0, 0.0)
    for index in range(frames):
        corners = side_px * np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])
        sightings.add(index / 30, corners, np.array([step_m * index / frames, 2.0, 0.0]))
    assert words in weakness(sightings) if words else weakness(sightings) is None
