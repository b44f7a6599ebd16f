"""The simulated camera has a real one's faults, and is a frame source like any other."""

from contextlib import closing
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from arsses.geometry.pose import UP, Pose, turn_about
from arsses.sim import paths, source
from arsses.sim.optics import FAITHFUL
from arsses.sim.rig import Flaws, Imu, Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene, on_table
from arsses.sim.sensor import Sensor
from arsses.sim.sheets import Face, Sheet
from arsses.sim.source import SimSource

CAMERA = webcam(320, 180)
TRIPOD = paths.tripod(paths.SEAT, paths.PLAY_AREA)
CLEAN = Flaws(noise=0, drift=0, vignette=0, glare=0, flicker=0)


def picture(rig, sheets=()):
    with closing(SimSource(Scene(build_room(), list(sheets)), rig, quality=FAITHFUL)) as camera:
        return camera.frame(0).rgb


def grey_card(flaws, time=0.0):
    return Sensor(Rig(CAMERA, TRIPOD, flaws)).develop(np.full((180, 320, 4), 140, np.uint8), time)[..., 1].astype(float)


def test_the_same_seed_films_the_same_frames():
    def film(seed):
        with closing(SimSource(Scene(build_room()), Rig(CAMERA, paths.seated(seed), seed=seed), 0.1)) as camera:
            return list(camera)

    first, again, other = film(1), film(1), film(2)
    assert [frame.time for frame in first] == [0, 1 / 30, 2 / 30]
    assert np.array_equal(first[2].rgb, again[2].rgb)
    assert first[2].imu == again[2].imu
    assert not np.array_equal(first[2].rgb, other[2].rgb)


def test_a_live_source_waits_for_a_quick_reader_and_skips_for_a_slow_one(monkeypatch):
    class Clock:
        now = 100.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    clock = Clock()
    monkeypatch.setattr(source, "time", clock)
    with closing(SimSource(Scene(build_room()), Rig(CAMERA, TRIPOD), live=True)) as camera:
        frames = iter(camera)
        assert [frame.time for frame in islice(frames, 3)] == [0, 1 / 30, 2 / 30]
        assert clock.now == pytest.approx(100 + 2 / 30)
        clock.sleep(1.01)
        assert next(frames).time == 32 / 30
    assert next(frames, None) is None


def test_a_longer_exposure_blurs_a_turn_more():
    def sharpness(exposure_s):
        rig = Rig(CAMERA, lambda time: TRIPOD(0) @ Pose(rotation=turn_about((1, 0, 0), 3 * time)))
        return cv2.Laplacian(picture(replace(rig, flaws=replace(CLEAN, exposure_s=exposure_s))), cv2.CV_32F).std()

    assert sharpness(0.016) < 0.6 * sharpness(0.001)


def test_a_dim_room_is_darker_noisier_and_exposed_for_longer():
    bright, dim = (replace(Flaws.in_light(light), vignette=0, flicker=0) for light in (1.0, 0.12))
    assert dim.exposure_s > 2 * bright.exposure_s
    assert grey_card(dim).mean() < 0.8 * grey_card(bright).mean()
    assert grey_card(dim).std() > 2 * grey_card(bright).std() > 1


def test_vignetting_darkens_the_corners():
    shown = grey_card(replace(CLEAN, vignette=0.3))
    assert (shown[0, 0] / shown[90, 160]) ** 2.2 == pytest.approx(0.7, abs=0.03)


def test_flicker_bands_the_rows_unless_the_exposure_spans_a_whole_ripple():
    short, whole = (grey_card(replace(CLEAN, flicker=0.3, exposure_s=seconds)) for seconds in (0.003, 0.01))
    assert np.ptp(short[:, 0]) > 20
    assert np.ptp(short[0]) == 0
    assert np.ptp(whole) <= 1


def test_auto_exposure_drifts():
    assert np.ptp([grey_card(replace(CLEAN, drift=0.1), time).mean() for time in range(8)]) > 5


def test_glare_washes_out_ink_only_where_the_lamp_is_mirrored():
    black = [Sheet(Face(np.zeros((2, 2, 3), np.uint8), (0.1, 0.1)), on_table(0, 0))]
    x, y, z = (build_room().lighting.lamps[0, :3] - (0, 0, 0.75)) / 4

    def ink(eye):
        return int(picture(Rig(CAMERA, paths.tripod(eye, (0, 0, 0.75)), replace(CLEAN, glare=0.3)), black)[90, 160, 1])

    assert ink((-x, -y, 0.75 + z)) > ink((x, y, 0.75 + z)) + 60


def test_a_sheet_shows_any_picture_upright():
    flag = np.zeros((30, 20, 3), np.uint8)
    flag[:15, :10, 0], flag[:15, 10:, 1], flag[15:, :, 2] = 255, 255, 255
    shown = picture(Rig(CAMERA, TRIPOD), [Sheet(Face(flag, (0.2, 0.3)), on_table(0, -0.1))])
    assert [shown[y, x].argmax() for x, y in ((145, 70), (175, 70), (160, 115))] == [0, 1, 2]


def test_a_perfect_imu_integrates_to_the_path():
    path = paths.walk(build_room(), 4)
    imu = Imu(Rig(CAMERA, path, Flaws(imu_noise=0)))
    samples = [sample for frame in range(121) for sample in imu.until(frame / 30)]
    times, gyro, accel = (np.array(column) for column in zip(*samples, strict=True))
    assert np.allclose(times, np.arange(801) / 200)
    turn = Rotation.from_quat(path(0).rotation)
    for step in (gyro[1:] + gyro[:-1]) / 400:
        turn *= Rotation.from_rotvec(step)
    assert (turn.inv() * Rotation.from_quat(path(4).rotation)).magnitude() < 0.001
    pushes = Rotation.from_quat([path(time).rotation for time in times]).apply(accel) - (0, 0, 9.81)
    velocity = np.subtract(path(0).position, path(-0.005).position) * 200 + np.cumsum(pushes, axis=0) / 200
    assert np.allclose(path(0).position + velocity[:-1].sum(0) / 200, path(4).position, atol=0.001)


def test_the_imu_has_bias_noise_and_its_own_clock():
    resting = np.array([sample.gyro for sample in Imu(Rig(CAMERA, TRIPOD)).until(0.99)])
    assert np.linalg.norm(resting.mean(0)) > 0.002
    assert resting.std(0) == pytest.approx([0.003] * 3, rel=0.2)
    speeding = Rig(
        CAMERA, lambda time: Pose(rotation=turn_about(UP, time**2 / 2)), Flaws(imu_noise=0, imu_offset_s=0.04)
    )
    assert Imu(speeding).until(0.5)[-1].gyro[2] == pytest.approx(0.46, abs=1e-4)
