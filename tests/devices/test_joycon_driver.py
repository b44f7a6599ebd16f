import math
import re
import signal
import subprocess
import sys
import types
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
import pytest

from arsses.devices.joycon import rumble
from arsses.devices.joycon.bus import Found, HidBus
from arsses.devices.joycon.camera import InfraredSource
from arsses.devices.joycon.checkup import check_joycons
from arsses.devices.joycon.driver import JoyCons
from arsses.devices.joycon.seating import Place
from arsses.errors import UserError
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import Quirks, SimJoyCon

FIRST = Place(0)
ROUGH = Quirks(loss=0.05, write_loss=0.05, duplicate_replies=True, uneven_timer=True, jitter_s=0.004)


def connected(*pads, seconds=3):
    joycons = JoyCons(SimBus(*pads))
    joycons.wait(seconds)
    joycons.poll()
    return joycons


def after(joycons, seconds, place=FIRST):
    joycons.wait(seconds)
    return joycons.poll()[place]


def wobble(time):
    return (math.sin(3 * time), 2 * math.cos(2 * time), -1.0), (3 * math.sin(time), -4.0, 9.0)


def bursts(pad):
    return sum(loud for loud, _ in groupby(code > 0 for _, code in pad.amplitudes))


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("coefficient", [13371, 15335])
def test_motion_comes_out_as_it_went_in(side, coefficient):
    joycons = connected(SimJoyCon(side, motion=wobble, quirks=Quirks(gyro_coefficient=coefficient)))
    samples = after(joycons, 1).samples
    assert len(samples) == pytest.approx(200, abs=3)
    for time, gyro, accel in samples:
        assert (*gyro, *accel) == pytest.approx(sum(wobble(time), ()), abs=0.01)


@pytest.mark.parametrize("clock_rate", [0.992, 1, 1.008])
def test_a_rough_link_still_gives_even_samples_on_the_hosts_clock(clock_rate):
    quirks = Quirks(**vars(ROUGH) | {"clock_rate": clock_rate})
    samples = after(connected(SimJoyCon(motion=wobble, quirks=quirks), seconds=25), 5).samples
    assert np.diff([sample.time for sample in samples]) == pytest.approx(0.005, abs=0.0011)
    assert np.array([sample.gyro for sample in samples]) == pytest.approx(
        np.array([wobble(sample.time)[0] for sample in samples]), abs=0.03
    )


def test_a_stalled_host_loses_no_motion():
    joycons = connected(SimJoyCon(motion=wobble))
    joycons.bus.sleep(0.6)
    times = [sample.time for sample in after(joycons, 0.4).samples]
    assert len(times) == pytest.approx(200, abs=3)
    assert max(np.diff(times)) < 0.0061


def test_a_hard_stroke_fits_the_wider_range():
    joycons = connected(pad := SimJoyCon())
    pad.motion = lambda _: ((0, 0, 20), (-120, 0, 9.8))
    assert after(joycons, 0.1).samples[-1].accel[0] == pytest.approx(-120, abs=0.1)


def test_gravity_shows_up_a_unit_that_ignores_the_range():
    joycons = connected(SimJoyCon(quirks=Quirks(ignores_range=True)))
    assert after(joycons, 0.1).samples[-1].accel == pytest.approx((0, 0, 9.81), abs=0.02)


@pytest.mark.parametrize(
    ("side", "key", "name"),
    [
        *[("right", key, key.lower()) for key in ("A", "B", "X", "Y", "SL", "SR", "Home")],
        *[("left", *pair) for pair in zip(("Right", "Down", "Up", "Left"), "abxy", strict=True)],
        *[
            ("right", "ZR", "trigger"),
            ("left", "ZL", "trigger"),
            ("right", "Plus", "pause"),
            ("left", "Minus", "pause"),
        ],
    ],
)
def test_a_press_between_two_polls_is_kept_once(side, key, name):
    joycons = connected(pad := SimJoyCon(side), seconds=1.2)
    pad.held = {key}
    joycons.wait(0.03)
    pad.held = set()
    state = after(joycons, 0.03)
    assert (state.buttons, state.taps) == (set(), {name})
    assert not after(joycons, 0.03).taps


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("quirks", [ROUGH, Quirks(placeholder_calibration=True, claims_pro=True)])
def test_the_stick_is_calibrated_and_works_menus(side, quirks):
    joycons = connected(pad := SimJoyCon(side, quirks=quirks))
    pad.stick = (0.05, -0.05)
    assert after(joycons, 0.1).stick == (0, 0)
    pad.stick = (-0.5, 1)
    state = after(joycons, 0.1)
    assert state.stick == pytest.approx((-0.5, 1), abs=0.001)
    assert (state.side, state.buttons) == (side, {"up"})


def test_eight_of_one_side_keep_their_seats_when_they_return_in_another_order():
    pads = [SimJoyCon(number=number) for number in range(1, 10)]
    joycons = connected(*pads, seconds=1.5)
    assert [pad.lights for pad in pads] == [1, 3, 7, 15, 9, 5, 13, 6, 0xF0]
    joycons.bus.unplug(pads[8])
    joycons.wait(0.1)
    for pad in (pads[1], pads[4]):
        joycons.bus.unplug(pad)
    joycons.wait(0.1)
    assert [place.seat for place, state in joycons.poll().items() if not state.connected] == [1, 4]
    for pad in (pads[4], pads[1]):
        joycons.bus.plug(pad)
    pads[4].held = {"A"}
    joycons.wait(2.5)
    assert [place.seat for place, state in joycons.poll().items() if state.buttons] == [4]
    assert (pads[1].lights, pads[4].lights) == (3, 9)


def test_a_newcomer_leaves_an_absent_players_seat_alone():
    joycons = connected(away := SimJoyCon(number=1))
    away.held = {"ZR"}
    joycons.wait(0.05)
    joycons.bus.unplug(away)
    joycons.bus.plug(SimJoyCon(number=2))
    state = after(joycons, 3)
    assert (state.connected, state.buttons, state.taps) == (False, set(), {"trigger"})
    assert joycons.poll()[Place(1)].connected


def test_clones_with_one_address_get_a_seat_each():
    assert list(connected(SimJoyCon(number=7), SimJoyCon(number=7)).poll()) == [Place(0), Place(1)]


def test_a_seat_can_hold_a_second_joycon_through_a_reconnection():
    joycons = connected(SimJoyCon(), second := SimJoyCon("left", 2))
    joycons.move(Place(1), Place(0, second=True))
    joycons.bus.unplug(second)
    joycons.bus.plug(second)
    assert after(joycons, 3, Place(0, second=True)).side == "left"
    assert second.lights == 1
    joycons.set_lights(0, 0)
    joycons.wait(0.2)
    assert second.lights == 0


def test_three_silent_seconds_are_a_disconnection():
    joycons = connected(pad := SimJoyCon())
    pad.quirks = Quirks(loss=1)
    assert after(joycons, 2.5).connected
    assert not after(joycons, 1).connected


@pytest.mark.parametrize("meddling", [{"report_mode": 0x3F}, {"imu_mode": 0}, {"imu_mode": 2}])
def test_a_mode_changed_by_another_program_is_restored(meddling):
    joycons = connected(pad := SimJoyCon(motion=wobble))
    vars(pad).update(meddling, lights=0)
    after(joycons, 1.5)
    state = after(joycons, 0.2)
    assert state.samples[-1].gyro == pytest.approx(wobble(state.samples[-1].time)[0], abs=0.03)
    assert (state.has_gyro, pad.lights) == (True, 1)


@pytest.mark.parametrize(
    ("bands", "word"),
    [
        ((320, 0, 160, 0), "00014040"),
        ((320, 0.1, 160, 0), "001d4040"),
        ((320, 0.5, 160, 0.5), "00894062"),
        ((150, 1, 150, 1), "74c83d72"),
        ((320, 9, 160, 9), "00c94072"),
    ],
)
def test_rumble_is_encoded_as_published_and_never_past_the_safe_limit(bands, word):
    assert rumble.encode(*bands).hex() == word


@pytest.mark.parametrize("name", rumble.PATTERNS)
def test_a_flood_of_cues_is_rate_limited_and_then_stops(name):
    joycons = connected(pad := SimJoyCon(quirks=ROUGH))
    for tick in range(60):
        joycons.rumble(0, name)
        joycons.set_lights(0, tick)
        joycons.wait(1 / 60)
    joycons.wait(4)
    codes = [code for _, code in pad.amplitudes]
    assert 0 < max(codes) <= 100
    assert codes[-3:] == [0, 0, 0]
    assert min(later - earlier for (earlier, _), (later, _) in pairwise(pad.writes)) >= 0.0599
    assert pad.writes[-1][0] < joycons.bus.now() - 0.5


def test_hit_hurt_and_defeated_differ_in_length_and_rhythm():
    felt = []
    for name in ("hit", "hurt", "defeated"):
        joycons = connected(pad := SimJoyCon())
        joycons.rumble(0, name)
        joycons.wait(2)
        felt.append((sum(code > 0 for _, code in pad.amplitudes), bursts(pad)))
    assert felt == [(2, 1), (6, 2), (23, 1)]


def test_every_rumble_that_the_rules_cue_has_a_pattern():
    package = Path(rumble.__file__).parents[2]
    sources = [path.read_text("utf-8") for part in ("titles", "engine") for path in (package / part).rglob("*.py")]
    assert {"hit"} <= set(re.findall(r'rumble=f?"(\w+)', "".join(sources))) <= set(rumble.PATTERNS)


def test_the_boundary_grows_with_its_strength():
    near, far, farthest = (max(word[1] for word in rumble.beats(f"boundary:{level}")[1]) for level in (0, 0.5, 1))
    assert 1 < near < far < farthest


def test_a_count_is_not_cut_short_and_reaches_only_its_seat():
    joycons = connected(spy := SimJoyCon(), other := SimJoyCon(number=2))
    joycons.rumble(0, "pulses:5")
    joycons.wait(1)
    joycons.rumble(0, "hit")
    joycons.wait(4)
    assert (bursts(spy), bursts(other)) == (5 + 1, 0)


def test_an_exception_stops_the_rumble():
    pad = SimJoyCon()
    with pytest.raises(ZeroDivisionError), connected(pad) as joycons:
        joycons.rumble(0, "defeated")
        joycons.wait(0.2)
        raise ZeroDivisionError
    assert [code > 0 for _, code in pad.amplitudes[-6:]] == [True] + [False] * 5
    assert (pad.report_mode, pad.imu_mode) == (0x3F, 0)


ON_THREADS = """
import atexit, signal, sys, time
from arsses.devices.joycon.driver import JoyCons
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import SimJoyCon

class RealTime(SimBus):
    now, sleep = staticmethod(time.monotonic), staticmethod(time.sleep)

pad = SimJoyCon()
atexit.register(lambda: print([code for _, code in pad.amplitudes[-5:]], pad.imu_mode))
joycons = JoyCons(RealTime(pad)).start()
while not any(code for _, code in list(pad.amplitudes)):
    joycons.rumble(0, "defeated")
    joycons.wait(0.05)
signal.raise_signal(signal.SIGTERM)
"""


def test_a_signal_stops_the_rumble_of_the_threaded_driver():
    result = subprocess.run(
        [sys.executable, "-c", ON_THREADS], capture_output=True, text=True, timeout=120, check=False
    )
    assert (result.stdout, result.stderr) == ("[0, 0, 0, 0, 0] 0\n", "")
    assert result.returncode == 128 + signal.SIGTERM


@pytest.mark.parametrize("quirks", [Quirks(), ROUGH])
@pytest.mark.parametrize("size", [(160, 120), (40, 30)])
def test_the_infrared_camera_delivers_its_picture_upright(quirks, size):
    picture = np.random.default_rng(1).integers(0, 256, size, np.uint8)
    joycons = connected(pad := SimJoyCon(quirks=quirks, picture=picture))
    source = InfraredSource(joycons, FIRST, size)
    frames = iter(source)
    first, second = next(frames), next(frames)
    assert np.array_equal(first.grey, picture) and np.array_equal(second.rgb[..., 1], picture)
    assert second.time > first.time
    source.close()
    assert after(joycons, 1).samples
    assert (pad.report_mode, pad.camera.state) == (0x30, 0)


@pytest.mark.parametrize(("side", "words"), [("left", "connect a right"), ("right", "does not answer")])
def test_a_joycon_without_a_camera_says_so_and_plays_on(side, words):
    joycons = connected(SimJoyCon(side))
    with pytest.raises(UserError, match=words):
        next(iter(InfraredSource(joycons, FIRST)))
    assert after(joycons, 1).samples


def test_the_checkup_tells_a_sound_joycon_from_a_poor_one():
    sound, poor = SimJoyCon(), SimJoyCon("left", 2, quirks=Quirks(loss=0.2, no_flash=True))
    poor.battery = 1
    (good, bad), problem = check_joycons(SimBus(sound, poor))
    assert (good.advice, good.imu_calibration, bursts(sound), problem) == ([], "factory", 1, "")
    assert good.samples_hz == pytest.approx(200, abs=2)
    assert [line.split()[1] for line in bad.advice] == ["link", "calibration", "battery"]
    with pytest.raises(UserError, match="pair it"):
        check_joycons(SimBus())


def fake_hidapi(monkeypatch, module):
    for name in ("hid", "hidraw"):
        monkeypatch.setitem(sys.modules, name, module)


def test_a_missing_hidapi_is_named_with_its_cure(monkeypatch):
    fake_hidapi(monkeypatch, None)
    with pytest.raises(UserError, match="pip install"):
        HidBus()


@pytest.mark.skipif(sys.platform != "linux", reason="udev is Linux's")
def test_a_joycon_that_we_may_not_open_gives_the_udev_rule(monkeypatch):
    class Forbidden:
        def open_path(self, path):
            raise OSError("open failed")

    listed = [{"product_id": product, "path": b"fake", "serial_number": None} for product in (0x2007, 0x2009)]
    fake_hidapi(monkeypatch, types.SimpleNamespace(device=Forbidden, enumerate=lambda vendor: listed))
    monkeypatch.setattr("os.access", lambda path, mode: mode == 0)
    assert HidBus().find() == [Found(b"fake", "right", "")]
    with pytest.raises(UserError, match=r"70-arsses\.rules"):
        check_joycons(HidBus())
