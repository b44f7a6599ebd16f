"""Joy-Cons speak HID to the real driver. The head's pose is given, so these test the wand and not the tracker."""

import math
from contextlib import ExitStack, closing

import numpy as np
import pytest

from arsses.devices.joycon.driver import JoyCons
from arsses.geometry.camera import Camera
from arsses.geometry.pose import ORIGIN, UP, Pose, rotate, turn_about
from arsses.hub.player import UNPLUGGED, local_player
from arsses.render.context import headless_context
from arsses.render.renderer import Renderer
from arsses.render.window import Controls
from arsses.signals.frames import Frame
from arsses.signals.tracking import Marker, Tracking
from arsses.sim import paths
from arsses.sim.glide import ease
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import SimJoyCon
from arsses.sim.joycon.motions import carried
from arsses.sim.player import AIMING_S, GRIPPING, OPEN, PINCHING, Player
from arsses.sim.rig import Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene
from arsses.sim.source import SimSource
from arsses.view.scene import Line
from arsses.view.view import Cue, View
from arsses.world.wand.arm import AHEAD, Stance, bearing_of

EYE, ANCHOR = (0.0, -1.0, 1.6), (0.5, 1.5, 1.5)
NORTH = Pose.looking(EYE, (0.0, 1.0, 1.6))
BLANK = np.zeros((8, 8, 3), np.uint8)
IDLE = Controls()


class Play:
    """The camera's clock starts 100 s behind the Joy-Cons'."""

    def __init__(self, stack, *joycons, head=lambda _: NORTH, stance=None, film=None):
        self.bus, self.head, self.film, self.time = SimBus(*joycons), head, film, 0.0
        self.joycons, self.camera = JoyCons(self.bus), Camera.typical(640, 480)
        self.player = stack.enter_context(local_player(0, False, stance, self.joycons, hands=film is not None))
        self.markers, self.gestures, self.taps, self.pulls = (), [], [], []

    def run(self, seconds, controls=IDLE):
        for _ in range(max(1, round(seconds * 30))):
            self.joycons.wait(1 / 30)
            self.time += 1 / 30
            self.frame = self.player.sensed(
                Frame.from_rgb(self.time - 100, self.film(self.time) if self.film else BLANK)
            )
            tracking = Tracking(self.frame, self.camera, self.head(self.time), self.markers)
            latest = self.player.read(tracking, controls)[0]
            self.gestures += latest.gestures
            self.taps += latest.taps
            self.pulls += latest.pulls
        return latest

    def press(self, joycon, key):
        joycon.held = {key}
        self.run(0.1)
        joycon.held = set()
        return self.run(0.1)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def degrees_between(first, second):
    return math.degrees(math.acos(min(1, np.dot(rotate(first.rotation, AHEAD), rotate(second.rotation, AHEAD)))))


def words(view):
    return " ".join(row.text for panel in view.hud for row in panel.rows)


@pytest.mark.parametrize("left_handed", [False, True])
def test_one_aim_at_an_anchor_ties_the_wand_to_the_room(stack, left_handed):
    person = Player(EYE, ANCHOR, GRIPPING, 8, left_handed=left_handed)
    joycon = SimJoyCon("left" if left_handed else "right", motion=person.joycon())
    play = Play(stack, joycon, head=person.head, stance=Stance(left_handed))
    play.markers = (Marker("anchor", 0.15, Pose(ANCHOR), None, True, True),)
    play.run(AIMING_S - 1)
    assert "press Home" in words(play.player.present(View()))
    wand = play.press(joycon, "Capture" if left_handed else "Home").wand
    assert degrees_between(wand.pose, person.wand(play.time)) < 2
    assert math.dist(wand.pose.position, person.wand(play.time).position) < 0.15
    assert not play.player.present(View()).hud
    assert degrees_between(play.run(3).wand.pose, person.wand(play.time)) < 4


def test_a_drifting_gyro_is_held_to_the_room_by_where_the_player_looks(stack):
    person = Player(EYE, ANCHOR, GRIPPING, 50)
    exact = carried(person.wand)
    joycon = SimJoyCon(motion=lambda time: (tuple(np.add(exact(time)[0], (0, 0, 0.007))), exact(time)[1]))
    play = Play(stack, joycon, head=person.head)
    assert degrees_between(play.run(50).wand.pose, person.wand(play.time)) < 10  # of the 20 that it drifts


def test_a_swing_comes_in_the_rooms_axes_and_on_the_cameras_clock(stack):
    def slash(time):
        return Pose(ORIGIN, turn_about(UP, 1.6 * ease((time - 2) / 0.3))) @ Pose((0.4, 0, 0))

    play = Play(stack, SimJoyCon(motion=carried(slash)))
    play.run(3)
    (swing,) = [gesture for gesture in play.gestures if gesture.name == "swing"]
    assert swing.time == pytest.approx(2.15 - 100, abs=0.03)
    assert bearing_of(swing.direction) == pytest.approx(0.8 - math.pi, abs=0.25)


def test_a_camera_that_faces_the_player_has_the_wand_pointing_back_at_it(stack):
    wand = Play(stack, SimJoyCon(), stance=Stance(facing=True)).run(1.5).wand.pose
    assert rotate(wand.rotation, AHEAD)[1] < -0.99
    assert wand.position[0] < 0 < wand.position[1] - EYE[1]


def test_the_other_hands_joycon_is_the_second_whichever_connected_first(stack):
    left, right = SimJoyCon("left", 1), SimJoyCon("right", 2)
    play = Play(stack, left, right)
    play.run(1.5)
    play.press(left, "ZL")
    latest = play.press(right, "ZR")
    assert play.taps == ["second:trigger", "trigger"]
    assert [pull.wand.time for pull in play.pulls] == [pytest.approx(1.71 - 100, abs=0.02)]
    assert latest.second_wand.pose.position[0] < 0 < latest.wand.pose.position[0]


def test_cues_rumble_until_a_pause_or_the_end(stack):
    joycon = SimJoyCon()
    play = Play(stack, joycon)
    play.run(1.5)
    for stop in (lambda: play.player.present(View(), paused=True), stack.close):
        play.player.present(View(cues=(Cue(rumble="defeated"),)))
        play.run(0.2)
        assert joycon.amplitudes[-1][1] > 0
        stop()
        play.joycons.wait(0.2)
        assert joycon.amplitudes[-1][1] == 0


def test_an_unplugged_joycon_is_waited_for_until_a_key_is_pressed(stack):
    joycon = SimJoyCon()
    play = Play(stack, joycon)
    play.run(1.5)
    play.bus.unplug(joycon)
    assert not play.run(0.5).connected
    assert words(play.player.present(View())) == UNPLUGGED
    assert play.run(0, Controls(pressed=("space",))).connected
    assert play.run(0.5).connected
    play.bus.plug(joycon)
    play.run(2)
    play.press(joycon, "A")
    assert play.taps == ["trigger", "a"]


def test_a_joycon_strapped_to_the_camera_becomes_its_imu(stack):
    head = paths.head(lambda t: np.array([*EYE, 0.5 * math.sin(2 * t), 0.3 * math.sin(3.1 * t)]), seed=0)
    strap = Pose((0.0, -0.03, 0.0), turn_about((1, 2, 3), 2.0))
    play = Play(stack, SimJoyCon("right", 1, carried(lambda t: head(t) @ strap)), SimJoyCon("left", 2), head=head)
    assert play.run(2).second_wand and not play.frame.imu
    assert play.run(6).second_wand is None
    time, gyro, accel = play.frame.imu[-1]
    true_gyro, true_accel = carried(head)(time + 100)
    assert math.dist(gyro, true_gyro) < 0.05
    assert math.dist(accel, true_accel) < 0.4


def test_the_mouse_points_clicks_and_swings_only_when_dragged_quickly(stack):
    play, held = Play(stack), frozenset({"left"})
    wand = play.run(0, Controls(mouse=(500, 100), buttons=held, clicks=("left",))).wand.pose
    assert play.camera.project(NORTH.inverse().apply(wand.apply((3, 0, 0)))) == pytest.approx((500, 100))
    for step, buttons in ((5, held), (-60, frozenset()), (-60, held)):
        assert not play.gestures
        play.run(0.5)
        for index in range(6):
            play.run(0, Controls(mouse=(500 + step * index, 240), buttons=buttons))
        play.run(0.2)
    (swing,) = play.gestures
    assert (play.taps, swing.sense) == (["trigger"], "forehand")
    assert swing.direction[0] < -0.9 and swing.speed > 4


def test_without_models_the_player_is_told_how_to_get_them_and_can_still_point():
    with local_player(0, False, joycons=JoyCons(SimBus())) as player:
        assert player.read(Tracking(Frame.from_rgb(0.0, BLANK), Camera.typical(8, 8), NORTH), IDLE)[0].wand
        assert "Hands" in words(player.present(View()))


def test_a_bare_hand_in_the_picture_points_pinches_and_hides_what_is_behind_it(stack, landmark_models):
    person = Player(EYE, ANCHOR, OPEN, 0)
    rig = Rig(webcam(640, 480), person.head)
    source = stack.enter_context(closing(SimSource(Scene(build_room("home", 0), [], [person]), rig)))
    play = Play(stack, head=person.head, film=lambda time: source.frame(time).rgb)
    play.camera = rig.camera
    wand = play.run(1).wand
    palm = person.wand(play.time).position
    assert math.dist(wand.pose.position, palm) < 0.06
    assert not play.taps

    ahead = person.head(play.time)
    curtain = Line("curtain", (ahead.apply((-2, 0, 1.5)), ahead.apply((2, 0, 1.5))), width=3, colour=(0, 0, 1, 1))
    renderer = Renderer(headless_context())
    renderer.draw(play.player.present(View(lines=(curtain,))), play.frame, rig.camera, ahead, {}, 0.0)
    x, y = rig.pixels(np.array(palm), ahead).astype(int)
    picture = renderer.read()
    assert picture[y, x, 0] > 100 and picture[y, x - 200, 0] < 20

    person.shape = PINCHING
    assert play.run(0.5).buttons == {"trigger"}
    assert (play.taps, play.gestures) == (["trigger"], [])
