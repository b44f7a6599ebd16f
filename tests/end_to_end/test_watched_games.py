"""Three players with only Joy-Cons and bibs, from two fixed cameras' pixels and HID bytes to the rumble sent back."""

import math
from contextlib import closing

from arsses.hub.watching_rehearsal import Rehearsal
from arsses.hub.web.console.health import sightlines
from arsses.hub.web.lobby import Choice
from arsses.sim.field import corner_rigs, field_plan
from arsses.sim.players import Errand, act_out

BASE = (0.0, -0.5, 0.0)
STARTS = [(-3.0, -1.0), (3.0, 1.5), (0.0, 2.0)]
POSTS = [(-2.2, -1.4), (2.0, -1.6), (0.0, 1.8)]
HUNTING = [[], [Errand(15.0, (0.3, 1.0), 2.2), Errand(17.2, (-1.5, -0.9), 2.2), Errand(20.5, POSTS[1])], []]
STROLLS = [
    [Errand(2.0, (0.5, -2.0), 1.8), Errand(4.5, (-1.0, 0.0)), Errand(7.0, POSTS[0])],
    [Errand(2.5, (0.0, 1.0), 1.4), Errand(5.5, POSTS[1], 2.0)],
    [Errand(1.5, (3.0, 2.0), 2.0), Errand(4.0, (-0.8, 2.2)), Errand(8.0, (1.8, 2.3), 1.8), Errand(11.0, POSTS[2])],
]
SHOOTING = [[Errand(29.5, aim=1), Errand(32.5, aim=(1.5, -3.5, 1.2))], [], []]


def shook(joycon, start, end):
    return any(amplitude for time, amplitude in joycon.amplitudes if start < time < end)


def test_winter_wolf_and_then_lasercon_are_judged_from_pixels_and_hid_bytes():
    scripts = [
        [*stroll, *hunting, Errand(25.0, aim=BASE), *shooting]
        for stroll, hunting, shooting in zip(STROLLS, HUNTING, SHOOTING, strict=True)
    ]
    players = act_out(field_plan(), STARTS, scripts, 36, seed=5)
    with closing(Rehearsal(players, (1, 2, 3), corner_rigs(5), every=4)) as hub:
        evening = hub.evening
        hub.until(4.5)
        evening.choose(Choice("winter-wolf", options={"rounds": 1, "head-start": 5}))
        match = evening.start(seed=1)
        hub.until(15.0)
        assert (match.state.phase, match.game.hunters) == ("hunt", [1])
        assert not match.game.captured
        for seat, post in zip(hub.inputs, POSTS, strict=True):
            assert math.dist(seat.head.pose.position[:2], post) < 0.25
        assert len(sightlines(evening)) == 2

        hub.until(20.0)
        assert match.scores == {0: 0, 1: 4, 2: 0}

        evening.stop()
        evening.choose(Choice("lasercon", options={"head-start": 5}))
        match = evening.start(seed=1)
        hub.until(27.0)
        hub.press("Home", 0, 1, 2)
        hub.until(31.5)
        hub.press("ZR", 0)
        hub.until(34.5)
        assert match.game.life == {0: 10, 1: 9, 2: 10}
        assert [shook(joycon, 31.5, 32.5) for joycon in hub.joycons] == [True, True, False]

        hub.press("ZR", 0)
        hub.until(35.0)
        assert match.game.life == {0: 10, 1: 9, 2: 10}
