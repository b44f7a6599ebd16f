"""The fixture is a version 1 room, surveyed from a few seconds of the sample walk. It must always load."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from arsses.errors import UserError
from arsses.geometry.pose import Pose
from arsses.sim import paths
from arsses.sim.artwork import hang_anchors
from arsses.sim.optics import QUICK
from arsses.sim.rig import Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene
from arsses.sim.source import SimSource
from arsses.store.rooms import read_room
from arsses.vision.markers.planar import pose_of_corners
from arsses.vision.tracker import Tracker

ROOM, FEATURE_MAP = read_room(Path(__file__).parent / "data" / "room-version-1.zip")
HOME = build_room("home", 0)
FIRST, SHEET = hang_anchors(HOME, 2)
PATH = paths.seated(3, FIRST.pose(0).apply((-1.0, 0.1, 1.5)), FIRST.pose(0).apply((-2.2, -0.3, 0.0)))


def tracked(scene, seconds, feature_map=FEATURE_MAP):
    """By another camera than the survey's, at another resolution."""
    rig = Rig(webcam(800, 600, seed=5), PATH)
    tracker = Tracker(rig.camera, anchors=ROOM.anchors, saved_map=feature_map)
    with closing(SimSource(scene, rig, seconds, QUICK)) as source:
        return [tracker.track(frame) for frame in source]


def distance_off(tracking):
    """Judged in the anchor's frame, which the room and the simulator share."""
    room_from_anchor = Pose.from_matrix(pose_of_corners(np.array(ROOM.anchors[0].corners)))
    world_from_anchor = Pose.from_matrix(pose_of_corners(SHEET.code_corners(0, 0.0)))
    found = world_from_anchor @ room_from_anchor.inverse() @ tracking.world_from_camera
    return np.linalg.norm(np.subtract(found.position, PATH(tracking.frame.time).position))


def test_another_camera_finds_itself_with_no_anchor_in_sight():
    last = tracked(Scene(HOME), 0.3)[-1]
    assert last.world_from_camera
    assert distance_off(last) < 0.05


def test_another_room_is_not_taken_for_this_one():
    assert not any(tracking.world_from_camera for tracking in tracked(Scene(build_room("home", 1)), 0.3))


def test_an_anchor_moved_since_the_survey_is_noticed_and_does_not_drag_the_room():
    moved = hang_anchors(HOME, 2)[1]
    moved.move(-2.0, (0.0, -0.25, -0.1))
    last = tracked(Scene(HOME, [moved]), 1.0)[-1]
    assert distance_off(last) < 0.05
    assert "has been moved" in last.warnings[0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": np.array([2])}, "newer"),
        ({"host": FEATURE_MAP["host"] + 1000}, "damaged"),
        ({"ray": FEATURE_MAP["ray"][1:]}, "damaged"),
        ({"poses": FEATURE_MAP["poses"] * np.nan}, "damaged"),
    ],
)
def test_an_unsound_map_is_refused(change, words):
    with pytest.raises(UserError, match=words):
        tracked(Scene(HOME), 0.1, FEATURE_MAP | change)
