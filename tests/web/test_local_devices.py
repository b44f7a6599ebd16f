"""The hub's own Joy-Cons and camera in an evening, from HID bytes and pixels."""

import math
from contextlib import contextmanager

import cv2
import numpy as np
import pytest

from arsses.codes.patterns import QUIET_MODULES, printed_pattern
from arsses.codes.payload import Kind, Payload
from arsses.devices.joycon.driver import JoyCons
from arsses.devices.joycon.reports import PLAYER_LIGHTS
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.web.evening import Evening
from arsses.hub.web.guests import Look
from arsses.hub.web.lobby import Choice
from arsses.hub.web.local import HubJoyCons, HubScreen
from arsses.hub.web.watchers import Watchers
from arsses.render.window import Controls
from arsses.room.room import quick_room
from arsses.signals.controller import ControllerState
from arsses.signals.frames import Frame
from arsses.signals.inputs import Sighted
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import Quirks, SimJoyCon
from arsses.sim.joycon.motions import carried
from arsses.vision.tracker import Tracker
from arsses.world.fusion import World


def back(number, side, across=0.5, size=(480, 640)):
    """A dark picture with a bib in it, whose code is `side` of the picture's width."""
    sheet = np.where(np.pad(printed_pattern(Payload(Kind.BIB, number, "AAAA")), QUIET_MODULES), 40, 220)
    pixels = round(side * size[0] * len(sheet) / (len(sheet) - 2 * QUIET_MODULES))
    sheet = cv2.resize(np.kron(sheet, np.ones((16, 16))).astype(np.uint8), (pixels, pixels), None, 0, 0, cv2.INTER_AREA)
    picture = np.random.default_rng(number).integers(10, 40, size[::-1], np.uint8)
    left, top = round(across * size[0] - pixels / 2), (size[1] - pixels) // 2
    picture[top : top + pixels, left : left + pixels] = sheet
    return picture


class Night:
    def __init__(self, joycons):
        self.joycons, self.evening = joycons, Evening(clock=joycons.bus.now)
        self.chores = [HubJoyCons(self.evening, joycons, live=False).poll, Watchers(self.evening, live=False).poll]

    def wait(self, seconds):
        for _ in range(round(30 * seconds)):
            self.joycons.wait(1 / 30)
            for chore in self.chores:
                chore()
            self.evening.tick()

    def press(self, *pads, button="ZR"):
        for pad in pads:
            pad.held.add(button)
        self.wait(0.1)
        for pad in pads:
            pad.held.clear()


@contextmanager
def playing(title, *pads, head_start=5):
    """Past the briefing."""
    with JoyCons(SimBus(*pads)) as joycons:
        night = Night(joycons)
        night.wait(3)
        night.evening.choose(Choice(title, options={"head-start": head_start}))
        night.evening.start(seed=1)
        night.wait(5.1)
        yield night


def spies(*pictures, quirks=None):
    return [SimJoyCon(number=number, picture=each, quirks=quirks) for number, each in enumerate(pictures, 1)]


@pytest.mark.parametrize("quirks", [Quirks(), Quirks(loss=0.02, jitter_s=0.005)])
def test_a_tap_of_the_trigger_captures_a_back_by_infrared(quirks):
    ana, ben = spies(back(2, 0.45), back(1, 0.45), quirks=quirks)
    with playing("spy-behind", ana, ben) as night:
        night.wait(5)
        assert ana.camera.state == 0
        night.press(ana)
        night.wait(4)
        assert night.evening.match.scores == {0: 1, 1: 0}
        assert ana.camera.state == 0


def test_once_one_bib_was_read_from_close_by_the_others_are_recognised_from_afar():
    ana, ben = spies(back(2, 0.13), back(2, 0.45))
    with playing("spy-behind", ana, ben) as night:
        night.press(ben)
        night.wait(5)
        night.press(ana)
        night.wait(4)
        assert night.evening.match.scores == {0: 1, 1: 0}


def test_cameras_take_turns_and_a_bib_off_the_sight_captures_nobody():
    ana, ben = spies(back(2, 0.16, across=0.85), back(1, 0.45))
    with playing("spy-behind", ana, ben) as night:
        night.evening.bib_batch = "AAAA"
        night.wait(5)
        night.press(ana)
        ben.held.add("ZR")
        night.wait(1.5)
        assert ana.camera.state and not ben.camera.state
        night.wait(4.5)
        assert night.evening.match.scores == {0: 0, 1: 1}


def test_a_joycon_whose_camera_never_answers_buzzes_and_keeps_nobody_waiting():
    ana, ben = spies(None, back(1, 0.45))
    with playing("spy-behind", ana, ben) as night:
        night.wait(7)
        pressed = night.evening.clock()
        night.press(ana)
        ben.held.add("ZR")
        night.wait(4)
        assert any(loudness for time, loudness in ana.amplitudes if time > pressed)
        night.wait(4)
        assert night.evening.match.scores == {0: 0, 1: 1}


def test_a_hidden_joycon_is_dark_until_it_is_found_and_its_camera_stays_off():
    pads = spies(back(2, 0.45), back(1, 0.45))
    with playing("hunter-race", *pads, head_start=15) as night:
        night.press(pads[0])
        night.wait(1)
        assert [(pad.lights, pad.camera.state) for pad in pads] == [(lamps, 0) for lamps in PLAYER_LIGHTS[:2]]
        night.press(*pads, button="A")
        for phase, seconds in ("stash", 1), ("search", 15):
            night.wait(seconds)
            assert (night.evening.match.state.phase, [pad.lights for pad in pads]) == (phase, [0, 0])
        night.press(pads[0], button="A")
        night.wait(1)
        assert [pad.lights for pad in pads] == list(PLAYER_LIGHTS[:2])


def test_a_lone_players_spare_joycons_join_in_and_only_the_left_one_lifts_a_leg():
    def raised(at):
        return carried(lambda time: Pose((0, 0, 0.15 * (1 - math.cos(math.pi * min(max((time - at) / 0.4, 0), 2))))))

    pads = SimJoyCon("right", motion=raised(4.0)), SimJoyCon("left", number=2, motion=raised(6.0))
    with JoyCons(SimBus(*pads)) as joycons:
        night = Night(joycons)
        evening = night.evening
        night.wait(3)
        phone, head = evening.admit("Ana", "held"), Pose.looking((0, 0, 1.6), (0, 1, 1.6))

        def look():
            phone.device.hear(ControllerState(), now := evening.clock())
            phone.device.see(Look(now, now, Camera.typical(64, 36), head))

        night.chores.append(look)
        look()
        evening.set_room(quick_room("anchor", 0.15, side=8))
        evening.choose(Choice("jump-zone"))
        runner = evening.start().game.runner
        night.wait(2.5)
        assert (phone.seat, runner.lifted_at < 0) == (0, True)
        night.wait(1.5)
        assert runner.lifted_at == pytest.approx(3.3, abs=0.3)


@pytest.mark.parametrize(("across", "sighted"), [(0.5, Sighted(1)), (0.85, None)])
def test_the_hubs_own_camera_sights_a_bib_both_alone_and_in_an_evening(across, sighted):
    picture, tracker = np.dstack([back(2, 0.12, across, (640, 480))] * 3), Tracker()
    tracking = [tracker.track(Frame.from_rgb(index / 30, picture)) for index in range(3)][-1]
    assert [marker.seen for marker in tracking.markers] == [True]
    assert World().fuse(tracking, {}).players[0].sighted == sighted

    evening = Evening(clock=lambda: 1000.0)
    evening.set_room(quick_room("anchor", 0.15, side=8))
    evening.choose(Choice("spy-behind"))
    screen = HubScreen(evening, lambda work: work())
    screen.step(tracking, Controls())
    evening.start()
    evening.tick()
    assert evening.inputs.players[0].sighted == sighted
