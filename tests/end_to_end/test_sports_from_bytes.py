"""Each sport, from a Joy-Con's reports to the rumble packets sent back. The head's pose is given."""

import math
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import pytest

from arsses.devices.joycon.driver import JoyCons
from arsses.engine.body import pointing
from arsses.engine.driver import Driver
from arsses.engine.match import Match
from arsses.engine.scenario import Scenario
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, compose, turn_about
from arsses.hub.player import local_player
from arsses.render.window import Controls
from arsses.signals.frames import Frame
from arsses.signals.tracking import Tracking
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import SimJoyCon
from arsses.sim.joycon.motions import carried, recorded
from arsses.titles.registry import find_title
from arsses.titles.sport_club.strokes import Stroke
from arsses.world.fusion import World

CAMERA = Camera.typical(64, 36)
BLANK = np.zeros((36, 64, 3), np.uint8)
HEAD = Pose.looking((0.0, -1.0, 1.6), (0.0, 4.0, 1.0))


class Player:
    """An arm that rests pointing ahead, and makes the strokes that it is given."""

    def __init__(self, name, joycon, joycons, local):
        self.match = Match.start(find_title(name), options={"level": 3})
        self.game, self.driver, self.world = self.match.game, Driver(self.match), World()
        self.joycon, self.joycons, self.local = joycon, joycons, local
        self.strokes, self.rest = [], 0.0

    def arm(self, time):
        def eased(start, seconds):
            return (1 - math.cos(math.pi * min(max((time - start) / seconds, 0), 1))) / 2

        yaw, pitch, roll = sum(
            (
                np.array(arc) * (eased(at - 0.15, 0.3) - eased(at - 0.65, 0.5) / 2 - eased(at + 0.4, 0.8) / 2)
                for at, arc in self.strokes
            ),
            np.array((0.0, self.rest, 0.0)),
        )
        turn = Pose(rotation=compose(pointing(yaw, pitch), turn_about((1.0, 0.0, 0.0), roll)))
        return turn @ Pose((0.5, 0.0, 0.0))

    def swing(self, at, yaw=0.0, pitch=0.0, roll=0.0):
        """Fastest at that match time."""
        self.strokes.append((self.joycons.bus.now() + at - self.match.time, (yaw, pitch, roll)))

    def play(self, seconds, until=lambda: False, trigger=False):
        self.joycon.held = {"ZR"} if trigger else set()
        for _ in range(round(30 * seconds)):
            self.step(Controls())
            if until():
                return

    def step(self, controls):
        self.joycons.wait(1 / 30)
        time = self.joycons.bus.now()
        tracking = Tracking(Frame.from_rgb(time, BLANK), CAMERA, HEAD)
        self.driver.advance(time, self.world.fuse(tracking, self.local.read(tracking, controls)))
        self.local.present(self.match.view(0))

    def tap(self):
        self.play(0.1, trigger=True)
        self.play(0.1)

    def felt_since(self, moment):
        return max(amplitude for time, amplitude in self.joycon.amplitudes if time >= moment) > 40


@contextmanager
def playing(name, rest=0.0):
    joycon = SimJoyCon("right", motion=carried(lambda time: player.arm(time)))
    joycons = JoyCons(SimBus())
    with local_player(0, False, joycons=joycons, hands=False) as local:
        player = Player(name, joycon, joycons, local)
        player.rest = rest
        joycons.bus.plug(joycon)
        player.play(2)
        player.tap()
        player.play(0.6)
        began = joycons.bus.now()
        yield player, player.game
        player.play(0.2)
        assert player.felt_since(began)


def serve(player, game):
    player.play(0.1, trigger=True, until=lambda: game.timing)
    player.swing(game.timing.due, pitch=-1.4)
    player.play(4, until=lambda: game.strokes == 2)


def test_tennis():
    with playing("tennis") as (player, game):
        serve(player, game)
        wing = game.wing
        player.swing(game.timing.due, yaw=2.0 * wing)
        player.play(3, until=lambda: game.strokes == 3)
        assert (game.remark, game.shot.fault) == (f"{'Forehand' if wing > 0 else 'Backhand'}, on time", "")


def test_bowling():
    with playing("bowling", rest=-1.0) as (player, game):
        player.swing(player.match.time + 1, pitch=1.6, roll=-1.0)
        player.play(1, trigger=True)
        player.play(7, until=lambda: game.cards[0].frames)
        assert game.run.pull[0] < 0  # it hooked to the left, as the wrist turned
        assert game.total(0) >= 5


def test_baseball():
    with playing("baseball") as (player, game):
        player.play(20, until=lambda: player.match.state.phase == "delivered" and not game.pitch.wide_m)
        player.swing(game.pitch.due, yaw=2.4)
        player.play(2, until=lambda: game.hit)
        assert game.hit.bases >= 2


def test_golf():
    with playing("golf", rest=-1.0) as (player, game):
        player.swing(player.match.time + 1, pitch=2.0)
        player.play(7, trigger=True, until=lambda: player.match.state.phase == "walk")
        assert game.strokes == 1
        assert math.dist(game.ball.place, game.hole.cup) < 25


def test_hockey():
    with playing("hockey", rest=-1.05) as (player, game):
        player.swing(player.match.time + 2.0, pitch=1.6)
        player.play(2, until=lambda: game.holder == 0)
        player.play(1, until=lambda: game.holder is None)
        assert game.puck.velocity[1] > 4


def test_archery():
    with playing("archery", rest=-0.05) as (player, game):
        player.play(1.3, trigger=True)
        player.play(1, until=lambda: game.rings[0])
        assert game.total(0) >= 9


@pytest.mark.parametrize("name", ["bowling", "golf"])
def test_a_drag_of_the_mouse_plays_too(name):
    joycons = JoyCons(SimBus())
    with local_player(0, False, joycons=joycons, hands=False) as local:
        player, down = Player(name, None, joycons, local), frozenset({"left"})
        for controls in [Controls(clicks=down), *[Controls(mouse=(32.0, 34.0))] * 9]:
            player.step(controls)
        for y in (34.0, 34.0, 34.0, 28.0, 20.0, 12.0, 8.0):
            player.step(Controls(mouse=(32.0, y), buttons=down))
        for _ in range(9):
            player.step(Controls(mouse=(32.0, 8.0)))
        assert player.match.state.phase in ("roll", "travel")


def real_strokes(folder):
    """Each labelled stroke with a second of unspliced motion before it, as a motion whose peak is at time 0."""
    for path in sorted(folder.glob("*.npz")):
        data = dict(np.load(path))
        label, segment = data["label"], data["segment"]
        for start, end in pairwise(np.flatnonzero(np.diff(label, prepend=0, append=0))):
            if label[start] in (1, 2) and segment[max(0, start - 100)] == segment[end - 1]:
                peak = start + np.linalg.norm(data["gyr"][start:end], axis=1).argmax()
                rows, to_tip = segment == segment[start], (-1, -1, 1)  # the sensor's x pointed at the elbow
                motion = recorded(
                    data["t"][rows] - data["t"][peak], data["gyr"][rows] * to_tip, data["acc"][rows] * to_tip
                )
                yield "forehand" if label[start] == 1 else "backhand", motion


def ball_coming_to(wing):
    """A snapshot of the computer's return of serve, and how long it has to fly."""
    for seed in range(20):
        play = Scenario(find_title("tennis"), seed=seed)
        play.press()
        play.wait(0.1)
        play.press()
        play.wait(0.6)
        play.gesture(Stroke().gesture(math.pi / 2))
        play.wait(2.3)
        game = play.game
        if game.strokes == 2 and game.timing and game.wing == (1 if wing == "forehand" else -1):
            return play.match.snapshot(), game.timing.due - play.match.time
    raise AssertionError(f"No return came to the {wing}")


def test_real_strokes_return_the_ball_as_forehands_and_backhands(shared_data):
    balls, lead_s = {wing: ball_coming_to(wing) for wing in ("forehand", "backhand")}, 3.0
    returned, in_court, told_apart = [], [], []
    for wing, motion in real_strokes(shared_data / "imu" / "tennis"):
        snapshot, wait_s = balls[wing]
        joycons = JoyCons(SimBus(joycon := SimJoyCon("right", motion=lambda time, made=motion: made(time - lead_s))))
        with local_player(0, False, joycons=joycons, hands=False) as local:
            player = Player("tennis", joycon, joycons, local)
            player.play(lead_s - wait_s)
            player.match = Match.resume(snapshot, find_title)
            player.driver, game = Driver(player.match), player.match.game
            player.play(wait_s + 0.6, until=lambda game=game: game.strokes == 3)
        returned.append(game.strokes == 3)
        in_court.append(returned[-1] and not game.shot.fault)
        told_apart.append(returned[-1] and wing in game.remark.lower())
    assert np.mean(returned) >= 0.85
    assert min(np.mean(in_court), np.mean(told_apart)) >= 0.75
