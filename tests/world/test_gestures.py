import math

import numpy as np
import pytest

from arsses.geometry.pose import UNTURNED, Pose, compose, conjugate, rotate, turn_about
from arsses.signals.controller import ButtonEdge, ControllerState
from arsses.signals.frames import ImuSample
from arsses.sim.joycon.motions import carried, recorded, resting
from arsses.world.motion.tracker import MotionTracker

X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)


def follow(motion, seconds=3, hz=200, trigger=(), left_handed=False, start=0):
    samples = tuple(ImuSample(time, *motion(time)) for time in np.arange(start, seconds, 1 / hz).tolist())
    edges = tuple(ButtonEdge(time, "trigger", index % 2 == 0) for index, time in enumerate(trigger))
    return MotionTracker(left_handed).follow(ControllerState(samples=samples, edges=edges))


def gestures(*arguments, **options):
    return [gesture for moment in follow(*arguments, **options) for gesture in moment.gestures]


def names(*arguments, **options):
    return [gesture.name for gesture in gestures(*arguments, **options)]


def ease(time, start, seconds):
    """From 0 to 1, fastest in the middle at 2 / seconds."""
    share = min(max((time - start) / seconds, 0), 1)
    return share - math.sin(math.tau * share) / math.tau


def arm(axis, begin, end, seconds=0.4, twist=0.0, length=0.5):
    def pose(time):
        done = ease(time, 1, seconds)
        rotation = compose(turn_about(axis, begin + (end - begin) * done), turn_about(X, twist * done))
        return Pose(rotate(rotation, (length, 0, 0)), rotation)

    return carried(pose)


def slide(direction, metres, seconds):
    return carried(lambda time: Pose(tuple(np.multiply(direction, metres * ease(time, 1, seconds))), UNTURNED))


def tilt_degrees(rotation):
    return math.degrees(math.acos(min(1, rotate(conjugate(rotation), Z)[2])))


@pytest.mark.parametrize("hz", [60, 200])
def test_a_swing_is_reported_once_and_promptly_with_its_speed_direction_and_twist(hz):
    [(when, swing)] = [(m.time, g) for m in follow(arm(Z, 0, 2.4, twist=0.8), hz=hz) for g in m.gestures]
    assert (swing.name, swing.sense) == ("swing", "forehand")
    assert swing.time == pytest.approx(1.2, abs=0.02) and when < 1.27
    assert (swing.speed, swing.twist) == pytest.approx((12 * 0.8, 4), rel=0.04)
    assert swing.direction == pytest.approx((-math.sin(1.2), math.cos(1.2), 0), abs=0.25)


@pytest.mark.parametrize(
    ("motion", "left_handed", "sense"),
    [
        (arm(Z, 1, -1), False, "backhand"),
        (arm(Z, 1, -1), True, "forehand"),
        (arm(Y, -2.2, 0.3), False, "overhead"),
        (arm(Y, 2.2, 0), False, "underarm"),
        (arm(Z, 0, 1.6, seconds=0.8), False, "forehand"),
    ],
)
def test_a_swing_has_a_sense(motion, left_handed, sense):
    assert [made.sense for made in gestures(motion, left_handed=left_handed) if made.name == "swing"] == [sense]


@pytest.mark.parametrize(
    "motion",
    [resting, arm(Z, 0, 2, seconds=1.9), arm(Y, 0, 2, seconds=0.9, length=0), arm(X, 0, 2.5), slide(X, 0.4, 1.5)],
    ids=["rest", "aiming", "turning on the spot", "a twist", "reaching out"],
)
def test_idle_movement_is_no_gesture(motion):
    assert names(motion, 4) == []


def test_a_thrust_goes_the_way_the_controller_points():
    [thrust] = gestures(slide(X, 0.4, 0.35))
    assert (thrust.name, thrust.speed) == ("thrust", pytest.approx(0.8 / 0.35, rel=0.1))
    assert thrust.direction == pytest.approx(X, abs=0.05)
    assert names(slide(X, -0.4, 0.35)) == names(slide(Y, 0.4, 0.35)) == []


def test_letting_go_in_mid_swing_is_a_throw():
    bowl = arm(Y, 2.4, 0.4, seconds=0.7, twist=0.7)
    [throw] = [made for made in gestures(bowl, trigger=(0.5, 1.35)) if made.name != "swing"]
    assert (throw.name, throw.time) == ("throw", pytest.approx(1.35, abs=0.006))
    assert (throw.speed, throw.twist) == pytest.approx((0.5 * 4 / 0.7, 2), rel=0.15)
    assert throw.direction == pytest.approx((math.sin(1.4), 0, math.cos(1.4)), abs=0.15)
    assert names(resting, trigger=(0.5, 1.35)) == []


def test_a_pull_with_the_trigger_held_is_a_draw_and_then_a_release():
    pull = slide(X, -0.45, 0.7)
    draw, release = gestures(pull, trigger=(0.5, 2.5))
    assert (draw.name, release.name, release.time) == ("draw", "release", pytest.approx(2.5, abs=0.006))
    assert release.reach == pytest.approx(0.45, rel=0.25)
    assert names(pull) == []


def test_a_jump_gives_its_height_and_a_drop_is_no_jump():
    def forces(*phases):
        ends = np.cumsum([seconds for seconds, _ in phases])
        return lambda time: ((0, 0, 0), (0, phases[int(ends.searchsorted(time))][1], 0))

    crouch = (1, 9.8), (0.2, 5.8), (0.2, 13.8)
    [jump] = gestures(forces(*crouch, (0.2, 19.8), (0.41, 0), (0.1, 30), (9, 9.8)))
    assert (jump.name, jump.time, jump.reach) == ("jump", pytest.approx(1.6, abs=0.04), pytest.approx(0.2, abs=0.06))
    assert names(forces((1, 9.8), (0.4, 0), (0.05, 88), (9, 9.8))) == []


@pytest.mark.parametrize("steps_hz", [1.3, 1.9, 2.7])
@pytest.mark.parametrize(("length", "sweep"), [(0.65, 0.45), (0.2, 0.5), (0, 0.03)], ids=["hand", "pocket", "bag"])
def test_walking_gives_steps_and_nothing_else(steps_hz, length, sweep):
    def pose(time):
        pace = ease(time, 1, 1) - ease(time, 20, 1)
        rotation = turn_about(Y, math.pi / 2 + pace * sweep * math.sin(math.pi * steps_hz * time))
        x, y, z = rotate(rotation, (length, 0, 0))
        return Pose((x, y, z - pace * 0.025 * math.cos(math.tau * steps_hz * time)), rotation)

    found = names(carried(pose), 23, hz=60)
    assert set(found) == {"step"}
    assert len(found) == pytest.approx(19 * steps_hz, abs=2.5)


@pytest.mark.parametrize("place", ["hand", "armband", "frontpocket"])
@pytest.mark.parametrize("tempo", [0.75, 1.3])
def test_real_walks_are_counted_at_other_tempos(shared_data, place, tempo):
    walk = np.load(shared_data / "imu" / "walking" / f"user1_{place}.npz")
    times = (walk["t"] - walk["t"][0]) / tempo
    found = names(recorded(times, 0 * walk["acc"], walk["acc"]), 80, hz=100)
    assert found.count("step") == pytest.approx(np.interp(80, times, walk["steps"]), rel=0.05)
    assert "swing" not in found


@pytest.mark.parametrize("axes", [[0, 1, 2], [1, 2, 0]])
def test_real_slow_rotation_never_swings_however_the_sensor_is_held(shared_data, axes):
    trial = np.load(shared_data / "imu" / "broad" / "02_undisturbed_slow_rotation_B.npz")
    assert set(names(recorded(trial["t"], trial["gyr"][:, axes], trial["acc"][:, axes]), 150, start=30)) <= {"step"}


@pytest.mark.parametrize("bias", [0.01, 0.06])
def test_gyro_bias_is_learnt_at_rest(bias):
    moments = follow(lambda _: ((0.005, -0.004, bias), (0, 0, 9.81)), 20, hz=100)
    assert Pose(rotation=moments[500].rotation).angle_to(Pose(rotation=moments[-1].rotation)) < math.radians(0.3)


def test_the_tilt_recovers_soon_after_the_gyro_clips():
    spin = arm(Y, 0, math.tau, seconds=0.28, length=0)
    moments = follow(lambda time: (tuple(np.clip(spin(time)[0], -34.9, 34.9)), spin(time)[1]), 4.5)
    assert tilt_degrees(moments[260].rotation) > 20
    assert tilt_degrees(moments[-1].rotation) < 2


def test_after_a_break_the_tilt_is_found_afresh_and_the_heading_kept():
    tracker, turn = MotionTracker(), arm(Z, 0, 1)
    tracker.follow(ControllerState(samples=tuple(ImuSample(tick / 200, *turn(tick / 200)) for tick in range(600))))
    broken = ImuSample(8, (math.nan, 0, 0), (0, 0, 9.8))
    [moment] = tracker.follow(ControllerState(samples=(broken, ImuSample(9, (0, 0, 0), (0, 6.93, 6.93)))))
    assert tilt_degrees(moment.rotation) == pytest.approx(45, abs=0.5)
    assert rotate(moment.rotation, X) == pytest.approx((math.cos(1), math.sin(1), 0), abs=0.03)
