"""How fixed cameras are wired into an evening. Their pictures here are a plain room with one painted figure."""

import math
import time
from contextlib import ExitStack, closing
from itertools import count, takewhile

import cv2
import numpy as np
import pytest

from arsses.devices.live import LiveSource
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.watching import OwnCamera, start_watching
from arsses.hub.web.console.health import health_of
from arsses.hub.web.evening import Evening
from arsses.hub.web.lobby import Choice
from arsses.hub.web.watchers import Watchers
from arsses.hub.web.workers import Picture, Sight
from arsses.room.room import quick_room
from arsses.signals.controller import ButtonEdge, ControllerState
from arsses.signals.frames import Frame
from tests.web.hosting import until

CAMERA, POSE = Camera.typical(640, 360), Pose.looking((0.0, -5.0, 2.0), (0.0, 0.0, 0.8))
ROOM = quick_room("AR1A01S2M2", 0.15, 6.0)


def picture(someone):
    rgb = np.full((360, 640, 3), (150, 120, 90), np.uint8)
    corners = [POSE.inverse().apply((x, 0.0, z)) for x, z in ((-0.17, 0), (0.17, 0), (0.17, 1.65), (-0.17, 1.65))]
    return cv2.fillConvexPoly(rgb, CAMERA.project(corners).astype(np.int32), (30, 60, 120)) if someone else rgb


class Party:
    """A phone is propped up, and after two seconds someone stands at the base."""

    def __init__(self):
        self.now, self.evening = 0.0, Evening(clock=lambda: self.now)
        self.evening.set_room(ROOM)
        self.watchers = Watchers(self.evening, live=False)
        self.camera, self.hand = self.evening.admit("", "camera"), self.evening.admit("Ana", "joycon")
        self.wait(3.5)

    def wait(self, seconds, *presses):
        for step in range(round(10 * seconds)):
            self.now += 0.1
            shot = Picture(self.now, cv2.imencode(".jpg", picture(self.now > 2))[1].tobytes())
            for onlooker in self.evening.onlookers:
                onlooker(self.camera, shot, Sight(self.now, CAMERA, POSE))
            edges = tuple(ButtonEdge(self.now, button, True) for button in presses if not step)
            self.hand.device.hear(ControllerState(edges=edges), self.now)
            self.watchers.poll()
            self.evening.tick()


def test_a_propped_phone_places_whoever_clicks_the_stick_at_the_base():
    party = Party()
    with closing(party.watchers):
        party.wait(0.5, "stick")
        assert [cue.rumble for cue in party.hand.device.take_cues(party.now)] == ["tap"]
        party.evening.choose(Choice("lasercon"))
        party.evening.start()
        party.wait(0.3)
        assert math.hypot(*party.evening.inputs.players[0].head.pose.position[:2]) < 0.25


def test_the_console_says_what_to_do_with_a_webcam_that_cannot_place_itself():
    party = Party()
    with closing(party.watchers):
        webcam = OwnCamera(party.evening, party.watchers, 0, None, 0.0)
        for _ in range(30):
            webcam.show(Frame.from_rgb(party.now, picture(False)))
            party.wait(0.1)
        assert any("well apart" in trouble for trouble in health_of(party.evening, webcam.guest).troubles)


def test_the_same_click_makes_the_joycon_the_wand_of_a_phone_at_the_base():
    party = Party()
    with closing(party.watchers):
        phone = party.evening.admit("Ana's phone", "held")
        party.evening.see(phone, Sight(party.now, CAMERA, Pose.looking((0.1, 0.1, 1.3), (0, 3, 1.3))))
        party.wait(0.2, "stick")
        assert party.evening.lobby.players == [phone]
        assert party.evening.lobby.hand_of(phone) is party.hand


@pytest.mark.parametrize(
    ("sources", "room", "words"),
    [(["0"], None, "room with anchors"), (["clip.mp4"], ROOM, "live camera"), (["0", "0"], ROOM, "each once")],
)
def test_what_cannot_be_watched_is_refused_before_a_camera_is_opened(sources, room, words):
    evening = Evening()
    evening.set_room(room)
    with ExitStack() as stack, pytest.raises(UserError, match=words):
        start_watching(stack, evening, sources, print)


def test_the_hubs_webcam_joins_as_a_camera_and_the_evening_outlives_it(monkeypatch):
    evening, said = Evening(), []

    def frames():
        for number in takewhile(lambda _: not said, count()):
            time.sleep(0.05)
            yield Frame.from_rgb(number / 10, picture(False))
        raise UserError("It was unplugged.")

    monkeypatch.setattr("arsses.hub.feed.open_source", lambda _: LiveSource(frames(), "It is silent.", reopen=frames))
    evening.set_room(ROOM)
    with ExitStack() as stack:
        chore = start_watching(stack, evening, ["0"], said.append)
        until(lambda: chore() or len(said) > 1)
    assert [(guest.name, guest.kind) for guest in evening.lobby.guests] == [("Webcam", "camera")]
    assert said[1] == "Webcam: It was unplugged."
