from itertools import islice

import msgspec
import numpy as np
import pytest

from arsses import folders
from arsses.codes.anchors import Anchor
from arsses.devices.sources import open_source
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.editing import Editing, check_room
from arsses.hub.loop import in_room
from arsses.hub.setting import Setting
from arsses.hub.survey_guide import SurveyGuide
from arsses.hub.surveying import calibrate_room
from arsses.render.video import VideoWriter
from arsses.render.window import Controls
from arsses.room.room import Room, quick_room
from arsses.signals.frames import Frame
from arsses.signals.inputs import PlayerInput
from arsses.signals.tracking import Tracking
from arsses.store.rooms import default_room, read_room, write_room
from arsses.view.view import View
from arsses.vision.survey.survey import Survey
from arsses.vision.tracker import nominal_size

WALK = folders.bundled("samples", "walk.mp4")
QUICK_ROOM = quick_room("AR1A01ABCD", 0.15)


def standing(x, y, target=(9.0, 9.0, 1.6)):
    picture = np.zeros((240, 320), np.uint8)
    return Tracking(Frame(0.0, picture, lambda: picture), Camera.typical(320, 240), Pose.looking((x, y, 1.6), target))


def test_calibrating_prints_only_anchors_and_keeps_the_old_room(arsses, tmp_path):
    with VideoWriter(tmp_path / "short.mp4") as video:
        for frame in islice(open_source(WALK), 20):
            video.write(frame.rgb, frame.time)
    write_room(default_room(), QUICK_ROOM, {})
    camera = folders.bundled("samples", "walk-camera.json")
    result = arsses("calibrate", "room", "short.mp4", "--camera", camera, "--json")
    room, feature_map = read_room(default_room())
    assert msgspec.json.decode(result.stdout, type=tuple[Anchor, ...]) == room.anchors != ()
    assert len(feature_map["host"])
    assert read_room(default_room().with_name("room-old-1.zip"))[0] == QUICK_ROOM
    assert "room-old-1.zip" in result.stderr


def test_a_survey_does_not_replace_its_own_video(tmp_path):
    with pytest.raises(UserError, match="would replace"):
        calibrate_room(Setting(str(tmp_path / "walk.mp4")), None, None, tmp_path / "walk.mp4", print)


def test_a_live_survey_guides_and_finishes_on_enter_once_it_has_an_anchor():
    survey, advice = Survey(None, nominal_size), []
    guide = SurveyGuide(survey)
    for frame in islice(open_source(WALK), 10):
        advice.append(guide.step(survey.tracker.track(frame), Controls()).view.hud[0].rows[0].text)
    assert advice[-1].startswith("Anchor 1 is seen")
    assert not guide.over
    guide.step(survey.tracker.track(frame), Controls(pressed=("return",)))
    assert guide.over
    assert not guide.abandoned


def test_the_saved_room_is_loaded_only_where_one_is_needed():
    with pytest.raises(UserError, match="room quick"), Setting(str(WALK)).feed((), needs_room=True):
        pass
    write_room(default_room(), QUICK_ROOM, {})
    for needs_room, room in ((False, None), (True, QUICK_ROOM)):
        with Setting(str(WALK)).feed((), needs_room) as feed:
            assert feed.room == room


def test_the_simulated_player_is_tracked_in_the_simulated_room_and_not_the_real_one():
    write_room(default_room(), QUICK_ROOM, {})
    summary = check_room(Setting("sim", seconds=0.3), print)
    assert "Anchors seen: 1 of 6" in summary
    assert "in 0 of" not in summary


def test_the_boundary_shows_only_when_near():
    assert not in_room(View(), QUICK_ROOM, standing(0.0, 0.0)).prisms
    assert [prism.id for prism in in_room(View(), QUICK_ROOM, standing(1.2, 0.0)).prisms] == ["room:boundary"]


def test_walking_the_corners_saves_an_outline_and_undo_saves_it_away():
    saved, corners = [], [(0.0, 0.0), (2.0, 0.0), (2.0, 3.0)]
    editing = Editing(Room(), saved.append)
    editing.step(standing(0.0, 0.0), Controls(pressed=("tab",)))
    for corner, key in zip(corners, ("space", "a", "space"), strict=True):
        editing.step(standing(*corner), Controls(pressed=(key,)))
    for key in ("return", "backspace"):
        editing.step(standing(1.0, 1.0), Controls(pressed=(key,)))
    assert [sorted(room.outline) for room in saved] == [corners, []]


def test_a_joycon_walks_the_corners_too():
    class JoyCon:
        def read(self, tracking, controls):
            return {0: PlayerInput(taps=frozenset({buttons.pop(0)}))}

    buttons, saved = ["pause", "a", "a", "a", "trigger"], []
    editing = Editing(Room(), saved.append, joycon=JoyCon())
    for corner in [(0.0, 0.0), (0.0, 0.0), (2.0, 0.0), (2.0, 3.0), (1.0, 1.0)]:
        editing.step(standing(*corner), Controls())
    assert sorted(saved[0].outline) == [(0.0, 0.0), (2.0, 0.0), (2.0, 3.0)]


def test_aiming_marks_where_the_middle_of_the_picture_meets_the_floor():
    editing = Editing(Room(), print)
    editing.step(standing(0.0, 0.0, (1.0, 2.0, 0.0)), Controls(pressed=("space",)))
    assert editing.editor.draft[0] == pytest.approx((1.0, 2.0))
