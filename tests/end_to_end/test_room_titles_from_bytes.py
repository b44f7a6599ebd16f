"""Robot Arena, Jump Zone and From Inside, from a camera's pixels and Joy-Cons' reports."""

import math
from contextlib import closing, contextmanager
from itertools import islice

import pytest

from arsses.codes.tv import ASPECT
from arsses.devices.joycon.driver import JoyCons
from arsses.engine.body import bearing
from arsses.engine.driver import Driver
from arsses.engine.match import Match
from arsses.engine.party.figures import heading
from arsses.engine.scenario import Scenario
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, turn_about
from arsses.hub.contest import Contest
from arsses.hub.feed import Feed
from arsses.hub.player import local_player
from arsses.hub.room_files import SIMULATED_ROOM
from arsses.hub.stand_ins import StandIns
from arsses.hub.television import picture_of
from arsses.render.context import headless_context
from arsses.render.renderer import Renderer
from arsses.render.window import Controls
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import SimJoyCon
from arsses.sim.joycon.motions import carried
from arsses.sim.playground import Playground
from arsses.sim.sheets import Face, Sheet
from arsses.store.rooms import read_room
from arsses.titles.from_inside.rules import FromInside
from arsses.titles.jump_zone.rules import JumpZone
from arsses.titles.robot_arena.rules import RobotArena

CAMERA = Camera.typical(640, 360)


class Person:
    def __init__(self, title, playground, joycons, player):
        feed = Feed.of(playground, playground)
        feed.camera, (feed.room, feed.feature_map) = CAMERA, read_room(SIMULATED_ROOM)
        self.match = Match.start(title, room=feed.room)
        self.contest = Contest(Driver(self.match), [], attended=True, person=player)
        self.frames, self.tracker, self.joycons, self.playground = (
            feed.frames(False),
            feed.tracker(),
            joycons,
            playground,
        )

    def play(self, seconds, until=lambda: False):
        for _ in range(round(30 * seconds)):
            self.joycons.wait(1 / 30)
            self.tracking = self.tracker.track(next(self.frames))
            self.contest.step(self.tracking, Controls())
            if until():
                return

    def skip(self, until):
        """Waiting needs no pictures."""
        while not until():
            self.match.step(self.match.state.inputs)

    def press(self, joycon, button):
        joycon.held = {button}
        self.play(0.1)
        joycon.held = set()
        self.play(0.07)


@contextmanager
def playing(title, *controllers, furnish=lambda playground: None):
    joycons = JoyCons(bus := SimBus())
    with (
        closing(Playground(standing=True, live=False, camera=CAMERA)) as playground,
        local_player(0, False, joycons=joycons, hands=False) as player,
    ):
        furnish(playground)
        for controller in controllers:
            bus.plug(controller)
        yield Person(title, playground, joycons, player)


def test_a_joycon_runs_a_robot_away_from_the_camera_and_makes_it_jump():
    with playing(RobotArena, joycon := SimJoyCon("right")) as person:
        person.play(1)
        person.skip(until=lambda: person.match.state.phase == "contest")
        robot = person.match.game.robots[0]
        start = robot.place = (*person.match.game.layout.middle, 0.0)
        joycon.stick = (0.0, 1.0)
        person.play(0.3)
        person.press(joycon, "A")
        turn = bearing(start, robot.place) - heading(person.tracking.world_from_camera)
        assert math.remainder(turn, math.tau) == pytest.approx(0, abs=0.1)
        assert math.dist(start[:2], robot.place[:2]) > 0.4
        assert robot.place[2] > 0.2


def test_the_camera_measures_a_runner_whose_pocket_jumps_and_whose_ankle_lifts():
    moved_at = {"pocket": math.inf, "ankle": math.inf}

    def pocket(time):
        """Pushes off at 1 g for 0.2 s, flies, and lands as softly."""
        since = time - moved_at["pocket"]
        return (0.0, 0.0, 0.0), (0.0, 0.0, 9.81 if not 0 < since < 0.8 else 0.5 if 0.2 < since < 0.6 else 19.62)

    def ankle(time):
        return Pose((0.0, 0.0, 0.15 * (1 - math.cos(math.pi * min(max((time - moved_at["ankle"]) / 0.4, 0), 2)))))

    with playing(JumpZone, SimJoyCon("right", motion=pocket), SimJoyCon("left", motion=carried(ankle))) as person:
        state, game = person.match.state, person.match.game
        person.play(0.8)
        person.skip(until=lambda: state.phase == "duck")
        for up_m in (-0.35, 0.35):
            person.playground.move(up_m=up_m, seconds=0.5)
            person.play(0.6)
        assert (game.runner.hitbox.standing, game.runner.hitbox.ducked) == pytest.approx((1.55, 1.2), abs=0.1)
        assert state.phase == "leap"
        moved_at.update(dict.fromkeys(moved_at, person.joycons.bus.now()))
        person.play(0.5)
        assert (game.level, state.time - game.runner.lifted_at < 0.4) == (1, True)


def test_a_bot_carries_the_simulators_camera_and_so_ducks_and_walks_unattended():
    with closing(Playground(standing=True, live=False, camera=CAMERA)) as playground:
        feed = Feed.of(playground, playground)
        feed.camera, (feed.room, feed.feature_map) = CAMERA, read_room(SIMULATED_ROOM)
        match, tracker = Match.start(JumpZone, room=feed.room), feed.tracker()
        contest = Contest(Driver(match), [StandIns(match, [0], 0, 1.0, playground)], attended=False)
        for frame in islice(feed.frames(False), 300):
            contest.step(tracker.track(frame), Controls())
            if match.state.phase == "run":
                break
    assert (match.state.phase, match.game.runner.by_buttons) == ("run", False)


def test_the_camera_places_a_tv_of_unknown_size_and_a_joycon_moves_the_shadow_and_shoots():
    height = 0.8

    def hang_a_tv(playground):
        before = Scenario(FromInside)
        picture = picture_of(before.match.broadcast(), Renderer(headless_context()))
        eye = playground.rig.path(0.0)
        tv.append(eye @ Pose(rotation=turn_about((0, 1, 0), -0.7)) @ Pose((0, 0, 1.5), turn_about((1, 0, 0), math.pi)))
        playground.scene.sheets.append(Sheet(Face(picture, (ASPECT * height, height)), tv[0]))

    tv = []
    with playing(FromInside, joycon := SimJoyCon("right"), furnish=hang_a_tv) as person:
        game = person.match.game
        person.play(0.3)
        person.playground.look(-0.6 * CAMERA.fx, 0, 0.6)
        person.play(1)
        person.playground.move(right_m=-0.3, seconds=0.6)
        person.play(0.7)
        truth = person.playground.rig.path(person.playground.time).inverse().apply(tv[0].position)
        assert game.screen.real
        assert game.screen.height == pytest.approx(height, rel=0.08)
        assert math.dist(person.tracking.world_from_camera.inverse().apply(game.screen.centre), truth) < 0.12
        person.press(joycon, "ZR")
        person.press(joycon, "ZR")
        joycon.stick = (1.0, 0.0)
        person.press(joycon, "ZR")
        assert game.gress.shadow[0] > 0.2
        assert game.shot
