from contextlib import closing
from itertools import islice

import numpy as np
import pytest

from arsses.devices.video_file import VideoFile
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.room.room import Room
from arsses.vision.bodies.backdrop import CHANGED, EMPTY, SHADED, Backdrop
from arsses.vision.bodies.mooring import Mooring
from arsses.vision.bodies.watcher import Standing, Watcher, footing_of
from arsses.vision.landmarks.bodies import BodyFinder
from arsses.vision.landmarks.models import installed
from arsses.world.watchers.field import Field

ROOM = np.full((45, 80, 3), (150, 120, 90), np.uint8)
NOBODY = np.zeros(ROOM.shape[:2], np.uint8)
SPOT = np.s_[10:35, 30:40]
FOOTAGE = "people/intel/one-by-one-person-detection.mp4"
FOOTAGE_POSE = Pose.looking((0, 0, 1.75), (0, 4.5, 0.1))  # a guess


def with_spot(colour):
    picture = ROOM.copy()
    picture[SPOT] = colour
    return picture


def after(backdrop, picture, seconds, held=NOBODY):
    return [backdrop.subtract(picture, 0.5, held) for _ in range(int(2 * seconds))][-1]


def test_a_person_is_a_change_and_a_shadow_is_only_shade():
    assert (after(Backdrop(ROOM), with_spot((30, 60, 120)), 1)[SPOT] == CHANGED).all()
    assert (after(Backdrop(ROOM), with_spot((105, 84, 63)), 1)[SPOT] == SHADED).all()


def test_a_change_of_exposure_is_nobody():
    assert (after(Backdrop(ROOM), (ROOM * (1.4, 1.35, 1.3)).astype(np.uint8), 0.5) == EMPTY).all()


def test_a_player_who_stands_for_minutes_stays_but_a_moved_chair_fades():
    held, picture = NOBODY.copy(), with_spot((30, 60, 120))
    held[SPOT] = 1
    assert (after(Backdrop(ROOM), picture, 300, held)[SPOT] == CHANGED).all()
    assert (after(Backdrop(ROOM), picture, 30) == EMPTY).all()


def test_someone_in_the_first_picture_leaves_no_ghost():
    assert (after(Backdrop(with_spot((30, 60, 120))), ROOM, 1.5, NOBODY + 1) == EMPTY).all()


def test_a_settled_camera_is_seldom_tracked_and_still_notices_a_bump():
    mooring, camera, tracked = Mooring(), Camera.typical(640, 360), 0
    bumped = Pose.looking((0, 0, 1.75), (0.3, 4.5, 0.1))
    for time in np.arange(0, 60, 0.1):
        if mooring.wants_tracking(time, suspicious=False):
            tracked += 1
            mooring.see(time, camera, FOOTAGE_POSE if time < 45 else bumped)
        if 2 < time < 45:
            assert mooring.berth == (camera, FOOTAGE_POSE)
    assert mooring.berth == (camera, bumped)
    assert tracked < 90


def test_real_people_are_found_one_by_one_and_the_empty_room_stays_empty(shared_data):
    watcher, field, seen = Watcher(), Field(Room()), {}
    with closing(VideoFile(shared_data / FOOTAGE)) as video:
        for number, frame in zip(range(0, 482, 2), islice(video, 0, 482, 2), strict=True):
            watcher.mooring.see(frame.time, Camera.typical(*frame.size), FOOTAGE_POSE)
            if glimpse := watcher.watch(frame, field.standing(frame.time)):
                field.see(0, glimpse)
            seen[number] = [body.place for body in field.floor.bodies if body.proven]
    assert [len(seen[number]) for number in (46, 92, 138, 276, 322, 368, 414, 480)] == [0, 1, 1, 1, 1, 1, 1, 0]
    assert np.ptp([seen[number][0] for number in (276, 322, 368)], axis=0).max() < 0.2


@pytest.mark.usefixtures("landmark_models")
def test_the_landmark_model_puts_a_real_person_where_their_feet_are(shared_data):
    with closing(VideoFile(shared_data / FOOTAGE)) as video, closing(BodyFinder(installed("bodies"))) as finder:
        empty, standing = islice(video, 0, 323, 322)
        camera = Camera.typical(*empty.size)
        ray = FOOTAGE_POSE.matrix()[:3, :3] @ camera.rays((456, 366))  # between the shoes, model-labelled
        feet = ray[:2] * -1.75 / ray[2]
        guess = Standing(7, (feet[0] - 0.15, feet[1] + 0.3), 1.7)
        assert footing_of(finder, empty, camera, FOOTAGE_POSE, guess) is None
        assert np.linalg.norm(footing_of(finder, standing, camera, FOOTAGE_POSE, guess).place - feet) < 0.2
