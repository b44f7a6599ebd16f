import json

import numpy as np
import pytest

from arsses.engine.driver import Driver
from arsses.engine.match import Match
from arsses.errors import UserError
from arsses.folders import bundled
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, turn_about
from arsses.hub import wearing
from arsses.hub.aligning import CROSSES
from arsses.hub.choosing import Chooser
from arsses.hub.contest import Contest
from arsses.hub.headsets import find_headset
from arsses.render.window import Controls
from arsses.signals.frames import Frame
from arsses.signals.inputs import PlayerInput
from arsses.signals.tracking import Marker, Tracking
from arsses.titles.cardfighter.rules import Cardfighter
from arsses.titles.specters.rules import Specters


class Hand:
    """A player with a right Joy-Con, whose camera looks along x."""

    def __init__(self):
        self.time = self.x = 0.0

    def read(self, tracking, controls):
        return {0: self.input}

    def present(self, view, paused):
        return view

    def do(self, activity, *taps, stick=(0.0, 0.0), code=None, speed=0.0, frames=1):
        """Returns the words then on the screen."""
        for _ in range(frames):
            self.time, self.x = self.time + 1 / 30, self.x + speed / 30
            self.input = PlayerInput(taps=frozenset(taps), stick=stick)
            pose = Pose.looking((self.x, 0, 1.6), (self.x + 1, 0, 1.6))
            markers = (Marker("any", 0.1, pose @ Pose(code), None, True, True),) if code else ()
            frame = Frame.from_rgb(self.time, np.zeros((4, 4, 3), np.uint8))
            view = activity.step(Tracking(frame, Camera.typical(4, 4), pose, markers), Controls()).view
        return " ".join(row.text for panel in view.hud for row in panel.rows)


def contest(hand, headset, title=Specters):
    return Contest(Driver(Match.start(title)), [], True, person=hand, wearer=wearing.Wearer(headset))


def test_a_stick_and_a_trigger_pick_a_title_and_its_mode():
    hand = Hand()
    chooser = Chooser([Cardfighter, Specters], hand, wearing.Wearer())
    for stick in ((0, -1), (0, 0), (1, 0)):
        hand.do(chooser, stick=stick, frames=5)
    hand.do(chooser, "trigger")
    assert (chooser.order.title, chooser.order.mode) == (Specters, "quick")


def test_a_joycon_pauses_and_quits_after_a_reminder_of_its_strap():
    hand = Hand()
    game = contest(hand, find_headset("mono"))
    assert wearing.STRAP in hand.do(game, frames=3)
    assert "Paused" in hand.do(game, "pause")
    hand.do(game, stick=(0, 1))
    hand.do(game, "trigger")
    assert game.over


@pytest.mark.parametrize(("mode", "speed", "paused"), [("mono", 3, True), ("mono", 1.4, False), (None, 3, False)])
def test_running_in_a_passthrough_headset_pauses_a_running_title(monkeypatch, mode, speed, paused):
    monkeypatch.setattr(Specters, "runs", True)
    hand = Hand()
    game = contest(hand, mode and find_headset(mode))
    assert (wearing.WALK in hand.do(game, speed=speed, frames=30)) == bool(mode)
    assert game.match.paused == paused


def test_three_sightings_align_the_eyes_which_is_saved_and_can_be_redone_from_the_pause():
    hand, headset = Hand(), find_headset("see-through")
    game = contest(hand, headset)
    for slip in (0.1, -0.2):
        truth = Pose(headset.profile.camera_at_m, turn_about((1, 2, 0.5), slip))
        for _ in CROSSES:
            words = hand.do(game, "trigger", code=(0.0, 0.0, 1.0))
        assert "did not agree" in words
        for cross in CROSSES:
            hand.do(game, "trigger", code=truth.inverse().apply(tuple(1.2 * along for along in cross)))
        assert find_headset("see-through").glasses_from_camera.angle_to(truth) < 1e-6
        if not game.match.paused:
            hand.do(game, "pause")
        assert wearing.REALIGN in hand.do(game)
        hand.do(game, "y")


@pytest.mark.parametrize(
    ("change", "complaint"), [({"version": 2}, "newer"), ({"lens_spacing_m": 60}, "lens_spacing_m"), ({"x": 1}, "`x`")]
)
def test_an_own_profile_loads_and_a_wrong_one_is_refused(tmp_path, change, complaint):
    profile, path = json.loads(bundled("calibration", "viewers", "cardboard-2.json").read_text()), tmp_path / "my.json"
    path.write_text(json.dumps(profile), "utf-8-sig")
    assert find_headset(str(path)).profile == find_headset("cardboard-2").profile
    path.write_text(json.dumps(profile | change))
    with pytest.raises(UserError, match=complaint):
        find_headset(str(path))


def test_an_unknown_headset_and_a_menu_with_no_screen_are_refused(refusal):
    assert "side-by-side" in refusal("play", "specters", "--headset", "helmet")
    assert "arsses titles" in refusal("play")
