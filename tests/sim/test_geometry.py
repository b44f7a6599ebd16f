"""Codes are drawn where the truth says that they are."""

from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest
import segno

from arsses.codes.patterns import printed_pattern
from arsses.codes.payload import parse
from arsses.geometry.camera import Camera
from arsses.geometry.pose import UP, Pose, turn_about
from arsses.sim.artwork import lay_cards
from arsses.sim.optics import FAITHFUL, QUICK
from arsses.sim.rig import Flaws, Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene, on_table
from arsses.sim.sheets import Sheet, qr_face
from arsses.sim.source import SimSource
from arsses.sim.truth import Truth
from arsses.titles.cardfighter.cards import CARDS

CAMERA = webcam(640, 360, seed=3)
FISHEYE = Camera(640, 360, 230, 230, 322, 178, (-0.02, 0.004, 0, 0), fisheye=True, readout=0.016)
OVERHEAD = Pose.looking((0.0, -0.3, 1.06), (0.0, -0.1, 0.75))
SHARP = Flaws(exposure_s=0.002)


def still(time):
    return OVERHEAD


def sliding(time):
    return Pose((1.0 * time, 0.4 * time, 0.0)) @ OVERHEAD


def turning(time):
    return OVERHEAD @ Pose(rotation=turn_about((0.3, 1, 0.2), np.radians(200) * time))


def plain_codes(size=0.045):
    places = [on_table(-0.15, -0.04, 0.3), on_table(0.0, -0.1), on_table(0.12, -0.16, -2.0)]
    return [Sheet(qr_face(f"CODE{number}", size, "Q", 3), place) for number, place in enumerate(places)]


def pattern_of(text):
    payload = parse(text)
    return printed_pattern(payload) if payload else np.array(segno.make_qr(text, "Q", mask=3, boost_error=False).matrix)


def measured_corners(grey, camera, text, guess):
    """Align the ideal pattern to a pinhole view of the code, starting well off the guess."""
    rays = camera.rays(guess)
    axes = Pose.looking((0, 0, 0), rays.mean(0), up=(0, -1, 0)).matrix()[:3, :3]
    zoom = 160 / np.linalg.norm(rays[1] - rays[0])
    view = Camera(360, 360, zoom, zoom, 180, 180)

    def in_picture(pixels):
        return np.float32(camera.project(view.rays(pixels) @ axes.T))

    light = (grey.astype(np.float32) / 255) ** 2.2
    flat = cv2.remap(light, in_picture(np.dstack(np.meshgrid(range(360), range(360)))), None, cv2.INTER_LINEAR)
    ideal = np.kron(np.pad(1 - pattern_of(text).astype(np.float32), 1, constant_values=1), np.ones((8, 8), np.float32))
    low, high = 7.5, len(ideal) - 8.5
    square = np.float32([(low, low), (high, low), (high, high), (low, high)])
    ideal = cv2.GaussianBlur(ideal, (0, 0), 0.9 * (high - low) / np.linalg.norm(guess[1] - guess[0]))
    off = view.project(camera.rays(guess + np.array([0.5, -0.4])) @ axes)
    start = cv2.getPerspectiveTransform(square, np.float32(off)).astype(np.float32)
    _, found = cv2.findTransformECC(
        ideal, flat, start, cv2.MOTION_HOMOGRAPHY, (cv2.TERM_CRITERIA_COUNT, 25, 0), None, 1
    )
    return in_picture(cv2.perspectiveTransform(square[None], found)[0])


def corner_errors(sheets, rig, quality=FAITHFUL, time=0.0):
    scene = Scene(build_room(), sheets)
    with closing(SimSource(scene, rig, quality=quality)) as source:
        grey = source.frame(time).grey
    truth = Truth(scene, rig).corners(time)
    assert len(truth) == len(sheets)
    misses = [measured_corners(grey, rig.camera, text, corners) - corners for text, corners in truth.items()]
    return np.linalg.norm(misses, axis=2).mean(1)


@pytest.mark.parametrize("path", [still, sliding, turning])
@pytest.mark.parametrize("quality", [FAITHFUL, QUICK], ids=["faithful", "quick"])
def test_corners_match_the_truth_through_the_lens_and_rolling_shutter(path, quality):
    errors = corner_errors(plain_codes(), Rig(CAMERA, path, SHARP), quality)
    assert errors.mean() < 0.1
    assert errors.max() < 0.15


def test_the_rolling_shutter_moves_corners_by_pixels():
    scene, rig = Scene(build_room(), plain_codes()), Rig(CAMERA, turning)
    rolling, instant = Truth(scene, rig), Truth(scene, replace(rig, camera=replace(CAMERA, readout=None)))
    assert np.abs(rolling.corners(0)["CODE2"] - instant.corners(0)["CODE2"]).max() > 3


def test_motion_blur_is_centred_on_the_frames_time():
    rig = Rig(CAMERA, lambda time: turning(time / 5), Flaws(exposure_s=0.008))
    assert max(corner_errors(plain_codes(), rig)) < 0.15


def test_a_fisheye_wider_than_any_pinhole_is_exact():
    rig = Rig(FISHEYE, lambda time: Pose((0.3 * time, 0.06, -0.1)) @ OVERHEAD, SHARP)
    assert max(corner_errors(plain_codes(), rig)) < 0.12


def test_a_sliding_sheet_is_sheared_by_the_shutter():
    sheet = plain_codes()[2]
    sheet.move(-0.1, (-0.08, 0.0, 0.0), seconds=0.2, twist=0.4)
    assert max(corner_errors([sheet], Rig(CAMERA, still, SHARP))) < 0.15


def test_the_truth_allows_for_the_delay_before_the_timestamp():
    rig = Rig(CAMERA, sliding, replace(SHARP, delay_s=0.05, jitter_s=0.004))
    assert max(corner_errors(plain_codes(), rig, time=0.05)) < 0.1
    delays = [time - rig.exposed_at(time) for time in np.arange(60) / 30]
    assert 0.046 <= min(delays) < 0.048 < 0.052 < max(delays) <= 0.054


def test_both_sides_of_a_printed_card_carry_their_codes_where_the_truth_says():
    cards = lay_cards(CARDS[:2])
    cards[1].turn_over(-1.0, 0.5)
    rig = Rig(CAMERA, still, SHARP)
    assert list(Truth(Scene(build_room(), cards), rig).corners(0)) == [cards[0].texts[0], cards[1].texts[1]]
    assert max(corner_errors(cards, rig)) < 0.12


def test_a_mirrored_camera_mirrors_the_picture_and_the_truth():
    scene = Scene(build_room(), plain_codes())
    rig = Rig(CAMERA, lambda time: Pose(rotation=turn_about(UP, 0.1)) @ OVERHEAD, replace(SHARP, mirrored=True))
    with closing(SimSource(scene, rig, quality=FAITHFUL)) as source:
        grey = source.frame(0).grey
    corners = Truth(scene, rig).corners(0)["CODE1"]
    assert corners[0, 0] > corners[1, 0]
    assert np.abs(measured_corners(grey, replace(CAMERA, cx=639 - CAMERA.cx), "CODE1", corners) - corners).max() < 0.15
