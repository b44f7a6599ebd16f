import json
import math
import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arsses.devices.joycon.calibration import imu_calibration, stick_calibration
from arsses.devices.joycon.capture import Packet, read_capture, record, replay
from arsses.devices.joycon.decoder import Decoder
from arsses.devices.joycon.infrared import Infrared, camera_data, crc8
from arsses.errors import UserError
from arsses.geometry.pose import rotate
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import SimJoyCon
from arsses.world.motion.tracker import MotionTracker

CAPTURES = {  # the side, and whether the gyro's bytes are rates
    "left_grey_connect": ("left", False),
    "left_rail_connect_imu1": ("left", True),
    "left_rail_rest_rumble_imu1": ("left", True),
    "pro_controller_connect": ("left", True),
    "right_blue_connect": ("right", False),
    "right_blue_exercise_rumble": ("right", False),
    "right_blue_retries": ("right", False),
    "right_grey_connect": ("right", False),
    "right_grey_ir_mcu": ("right", False),
}


def plain(timer, gyro_x=(0, 0, 0), accel_z=4096):
    """A left Joy-Con's report with no handshake behind it; `gyro_x` is newest first."""
    slots = b"".join(struct.pack("<6h", 0, 0, accel_z, rate, 0, 0) for rate in gyro_x)
    return bytes([0x30, timer % 256, 0x80, 0, 0, 0, 0, 0x08, 0x80, 0, 0, 0, 0]) + slots


def samples_of(packets):
    return [sample for state in replay(packets) for sample in state.samples]


@pytest.mark.parametrize("name", CAPTURES)
def test_real_captures_give_rising_times_and_an_orientation_that_holds_gravity_up(shared_data, name):
    states = list(replay(read_capture(shared_data / "joycon" / f"{name}.txt")))
    tracker = MotionTracker()
    pairs = [pair for state in states for pair in zip(state.samples, tracker.follow(state), strict=True)]
    assert {(state.side, state.has_gyro) for state in states if state.samples} == {CAPTURES[name]}
    steps = np.diff([sample.time for sample, _ in pairs])
    assert min(steps) > 0 and np.median(steps) == pytest.approx(0.005, rel=0.02)
    felt = np.array([rotate(moment.rotation, sample.accel) for sample, moment in pairs])
    assert np.median(felt, axis=0) == pytest.approx((0, 0, 9.8), abs=0.6)


def test_real_flash_and_reports_decode_to_the_reference_values(shared_data):
    for name, known in json.loads((shared_data / "joycon" / "decoded.json").read_text()).items():
        decoder = Decoder()
        for _, direction, data in read_capture(shared_data / "joycon" / name):
            if direction == "in" and data[0] == 0x21:
                decoder.received(data, None)
        decoder.received(bytes.fromhex(known["report"]["hex"]), None)
        state = decoder.take()
        assert {key: list(getattr(decoder.stick, key)) for key in known["stick"]} == known["stick"]
        assert (decoder.stick.dead_zone, state.battery) == (known["dead_zone"], known["report"]["battery"] / 4)
        newest = state.samples[-1]
        assert np.divide(newest.accel, 9.80665) == pytest.approx(known["report"]["acc_g_oldest_first"][-1], abs=2e-4)
        if rates := known["report"].get("gyro_dps_oldest_first"):
            assert np.degrees([sample.gyro for sample in state.samples]) == pytest.approx(np.array(rates), abs=2e-3)


def test_a_real_clones_placeholders_give_way_to_its_factory_block(shared_data):
    lines = (shared_data / "joycon" / "snippets.txt").read_text().splitlines()[1:]
    blocks = {name: bytes.fromhex(data) for name, _, data in map(str.split, lines)}
    flash = dict(enumerate(blocks["clone_603d"], 0x603D)) | dict(enumerate(blocks["clone_8010"], 0x8010))
    assert stick_calibration(flash, "left").centre == (1963, 2271)
    assert stick_calibration(flash, "right").source == imu_calibration(flash).source == "default"


def test_checksums_agree_with_a_real_camera(shared_data):
    packets = [packet.data for packet in read_capture(shared_data / "joycon" / "right_grey_ir_mcu.txt")]
    assert all(camera_data(data) for data in packets if data[0] == 0x31)
    assert all(crc8(data[11:47]) == data[47] for data in packets if data[0] == 0x11)


@pytest.mark.parametrize("timed", [True, False])
def test_overlaps_are_dropped_and_gaps_filled_across_the_timers_wrap(timed):
    ticks = [250, 253, 255, 259, 259, 268, 269]
    packets = [Packet(tick * 0.005 if timed else None, "in", plain(tick, (tick, tick - 1, tick - 2))) for tick in ticks]
    samples = samples_of(packets)
    assert [math.degrees(sample.gyro[0]) * 13371 / 936 for sample in samples] == pytest.approx(range(248, 270))
    assert np.diff([sample.time for sample in samples]) == pytest.approx(0.005)


@pytest.mark.parametrize(("silence_s", "timer_step"), [(1.28 + 0.015, 3), (1.0, 200), (0.015, 120)])
def test_a_long_silence_or_a_jumping_timer_resynchronises(silence_s, timer_step):
    samples = samples_of([Packet(5, "in", plain(0)), Packet(5 + silence_s, "in", plain(timer_step))])
    assert (len(samples), samples[-1].time) == (6, pytest.approx(5 + silence_s))


def test_a_clones_timer_that_counts_reports_is_measured_against_the_clock():
    times = [sample.time for sample in samples_of(Packet(index * 0.015, "in", plain(index)) for index in range(300))]
    assert np.diff(times[-100:]) == pytest.approx(0.015, rel=0.03)


def test_the_range_follows_the_captures_own_requests():
    request = bytes([1, *bytes(9), 0x41, 2, 3, 1, 1])
    sample = samples_of([Packet(0, "out", request), Packet(0, "in", plain(0, (1000,) * 3, 2048))])[-1]
    assert (sample.accel[2], math.degrees(sample.gyro[0])) == pytest.approx((9.807, 35), abs=0.01)


REPORTS = st.builds(
    lambda kind, header, reply, rest, length: (bytes([kind]) + header + reply + rest).ljust(362, b"\1")[:length],
    st.sampled_from([0x01, 0x21, 0x30, 0x31, 0x3F, 0x99]),
    st.binary(min_size=12, max_size=12) | st.sampled_from([bytes(9) + b"\x40\2\0", bytes(9) + b"\x41\1\xff"]),
    st.sampled_from([b"", b"\x82\x02", b"\x90\x10\x20\x60\0\0\x18", b"\x90\x10\x3d\x60\0\0\xff"]),
    st.binary(max_size=50),
    st.sampled_from([49, 362]) | st.integers(1, 60),
)


@settings(max_examples=150, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.none() | st.floats(0, 0.5) | st.floats(-1e9, 1e9), st.sampled_from(["in", "out"]), REPORTS))
)
def test_any_bytes_at_any_times_give_finite_samples_in_order(packets):
    tracker, camera = MotionTracker(), Infrared((40, 30))
    moments = [moment for state in replay(packets) for moment in tracker.follow(state)]
    for _, _, data in packets:
        camera.receive(data, 0)
    assert all(math.hypot(*moment.rotation) == pytest.approx(1) for moment in moments)
    assert all(np.diff([moment.time for moment in moments]) > 0)


def test_a_recording_replays_with_its_swing_and_buttons(arsses, tmp_path):
    pad = SimJoyCon(motion=lambda time: ((0, 0, 12 * math.exp(-(((time - 2) / 0.1) ** 2))), (0, 0, 9.81)))
    pad.held = {"ZR"}
    record(SimBus(pad), tmp_path / "mine.txt", 3, began=lambda: None)
    result = arsses("joycon", "replay", "mine.txt", "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["gesture"], round(line["time"], 1)) for line in lines if line["gesture"]] == [("swing", 2.0)]
    assert (lines[-1]["buttons"], result.stderr) == (["trigger"], "")
    assert rotate(lines[-1]["orientation"], (1, 0, 0)) == pytest.approx((math.cos(2.127), math.sin(2.127), 0), abs=0.02)


def test_recording_without_a_joycon_writes_nothing(tmp_path):
    with pytest.raises(UserError, match="No Joy-Con"):
        record(SimBus(), tmp_path / "none.txt", 3, began=lambda: None)
    assert not list(tmp_path.iterdir())


def test_packed_gyro_bytes_are_mentioned_once(arsses, shared_data):
    result = arsses("joycon", "replay", shared_data / "joycon" / "right_blue_connect.txt", "--json")
    assert result.returncode == 0 and result.stderr.count("accelerometer alone") == 1


@pytest.mark.parametrize("line", ["0.1 in 30f", "0.1 up 30", "nan in 30", "in 30", "0.1 in zz"])
def test_a_malformed_line_is_named(tmp_path, line):
    (tmp_path / "bad.txt").write_text(f"# a note\n- in 30\n{line}\n")
    with pytest.raises(UserError, match="Line 3"):
        read_capture(tmp_path / "bad.txt")


def test_a_capture_without_motion_is_refused(refusal, tmp_path):
    (tmp_path / "idle.txt").write_text("0 in 3f0100080080008000800080\n")
    assert "no motion" in refusal("joycon", "replay", "idle.txt", "--json")
