"""Specters, from a camera's pixels and a Joy-Con's reports to the rumble packets sent back."""

import math
from contextlib import closing

from arsses.devices.joycon.driver import JoyCons
from arsses.engine.body import pointing
from arsses.engine.driver import Driver
from arsses.engine.match import Match
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.contest import Contest
from arsses.hub.feed import Feed
from arsses.hub.player import local_player
from arsses.hub.room_files import SIMULATED_ROOM
from arsses.render.window import Controls
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import SimJoyCon
from arsses.sim.joycon.motions import carried
from arsses.sim.playground import Playground
from arsses.store.rooms import read_room
from arsses.titles.specters.rules import Specters

CAMERA = Camera.typical(640, 360)


class Knight:
    """Holds a sword out ahead, and slashes across when told to."""

    def __init__(self, playground, joycons, player):
        feed = Feed.of(playground, playground)
        feed.camera, (feed.room, feed.feature_map) = CAMERA, read_room(SIMULATED_ROOM)
        self.match = Match.start(Specters, room=feed.room)
        self.contest = Contest(Driver(self.match), [], attended=True, person=player)
        self.frames, self.tracker, self.joycons, self.strokes = feed.frames(False), feed.tracker(), joycons, []

    def arm(self, time):
        def eased(start, seconds):
            return (1 - math.cos(math.pi * min(max((time - start) / seconds, 0), 1))) / 2

        yaw = sum(
            1.4 * eased(at + 0.1, 0.25) - 0.7 * eased(at + 0.35, 0.5) - 0.7 * eased(at - 0.5, 0.6)
            for at in self.strokes
        )
        return Pose((0.4 * math.cos(yaw), 0.4 * math.sin(yaw), 0.0), pointing(yaw, 0.15))

    def slash(self):
        self.strokes.append(self.joycons.bus.now() + 0.55)

    def play(self, seconds, until=lambda: False):
        for _ in range(round(30 * seconds)):
            self.joycons.wait(1 / 30)
            self.view = self.contest.step(self.tracker.track(next(self.frames)), Controls()).view
            if until():
                return


def test_a_slash_destroys_a_nucleus_and_rumbles_and_unplugging_mid_swing_loses_nothing():
    joycon = SimJoyCon("right", motion=carried(lambda time: knight.arm(time)))
    bus = SimBus()
    joycons = JoyCons(bus)
    with (
        closing(Playground(standing=True, live=False, camera=CAMERA)) as playground,
        local_player(0, False, joycons=joycons, hands=False) as player,
    ):
        knight = Knight(playground, joycons, player)
        match, game = knight.match, knight.match.game
        bus.plug(joycon)
        knight.play(2)
        joycon.held = {"ZR"}
        knight.play(0.2)
        joycon.held = set()
        knight.play(4, until=lambda: game.foes)
        (wisp,) = game.foes

        knight.slash()
        knight.play(0.78)
        bus.unplug(joycon)
        knight.play(0.5, until=lambda: match.paused)
        before = match.time, game.hp, game.mp, wisp.nucleus
        knight.play(0.7)
        assert "Reconnect your controller" in [row.text for panel in knight.view.hud for row in panel.rows]
        bus.plug(joycon)
        knight.play(5, until=lambda: match.state.hold.cause == "ready")
        assert (match.time, game.hp, game.mp, wisp.nucleus) == before

        knight.play(6, until=lambda: wisp.act == "windup")
        assert wisp.alive
        knight.slash()
        knight.play(1.5, until=lambda: not wisp.alive)
        assert (wisp.alive, game.score, game.hp) == (False, 100, 100)
        struck = bus.now()
        knight.play(0.7)
        felt = [amplitude for time, amplitude in joycon.amplitudes if time >= struck]
        assert max(felt) > 80
        assert felt[-1] == 0
