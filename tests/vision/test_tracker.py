"""The tracker, from simulated pixels. The truth is used only to score what it reports."""

import math
from contextlib import closing
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from arsses.codes.anchors import Anchor
from arsses.codes.payload import Kind, Payload
from arsses.codes.printables import Bib
from arsses.geometry.camera import Camera
from arsses.signals.frames import Frame
from arsses.sim import paths
from arsses.sim.artwork import BATCH, printed_sheet
from arsses.sim.rig import Flaws, Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene, on_table
from arsses.sim.sheets import Sheet, qr_face
from arsses.sim.source import SimSource
from arsses.sim.truth import Truth
from arsses.vision.tracker import Tracker

CAMERA = webcam(800, 450, seed=1)
CARD_M = 0.06
TEXTS = ["north", "east", "Ünïcode", "4"]


def film(scene, path, seconds, camera=CAMERA, **flaws):
    rig = Rig(camera, path, Flaws(**flaws))
    with closing(SimSource(scene, rig, seconds)) as source:
        return list(source), Truth(scene, rig)


def run(tracker, frames, imu=False):
    return [tracker.track(frame if imu else replace(frame, imu=())) for frame in frames]


def anchors_of(truth):
    return [Anchor(code.text, code.size, tuple(map(tuple, at))) for code, at in truth.markers(0.0).items()]


def errors_mm(results, truth):
    return np.array(
        [
            1000 * math.dist(result.world_from_camera.position, truth.world_from_camera(result.frame.time).position)
            for result in results
        ]
    )


def marker(result, text):
    return next(marker for marker in result.markers if marker.text == text)


def drawn_error_px(result, text, truth):
    """How far from the real code something hung on its pose would be drawn."""
    card = result.world_from_camera.inverse() @ marker(result, text).world_from_marker
    corners = [card.apply((x * CARD_M / 2, y * CARD_M / 2, 0)) for x, y in ((-1, 1), (1, 1), (1, -1), (-1, -1))]
    return np.abs(result.camera.project(corners) - truth.corners(result.frame.time)[text]).max()


def cards():
    places = [
        on_table(x, y, twist) for x, y, twist in ((-0.1, 0, 0.3), (0.1, 0, 2), (-0.1, -0.15, -1), (0.1, -0.15, 0))
    ]
    sheets = [Sheet(qr_face(text, CARD_M), place) for text, place in zip(TEXTS, places, strict=True)]
    return Scene(build_room("home", seed=2), sheets)


@cache
def table():
    """The first card is covered from about 1 s, and the last is dragged from about 3 s."""
    scene = cards()
    scene.cover(scene.sheets[0], 0.5, seconds=0.8)
    scene.drag(scene.sheets[3], 2.4, (0.07, 0.0, 0.0))
    return *film(scene, paths.seated(3), 4.5), scene


@cache
def table_results():
    return run(Tracker(size_of=lambda _: CARD_M), table()[0])


@cache
def walk():
    room = build_room("home", seed=5)
    sheets = [Sheet(qr_face(f"wall {n}", 0.2, "Q", n), spot) for n, spot in enumerate(room.anchor_spots[::2])]
    return film(Scene(room, sheets), paths.walk(room, 6, seed=5), 6, delay_s=0.04, jitter_s=0.001)


def test_every_card_is_reported_from_the_first_frame_even_under_a_hand():
    truth, results = table()[1], table_results()
    errors = [
        np.abs(marker(result, text).corners - truth.corners(result.frame.time)[text]).max()
        for result in results
        for text in TEXTS[:3]
    ]
    assert max(errors) < 2
    assert np.median(errors) < 0.25
    assert not all(marker(result, TEXTS[0]).seen for result in results)


def test_a_resting_card_does_not_shake_and_a_dragged_one_is_followed_and_pinned_again():
    truth, results = table()[1], table_results()
    resting = np.array([marker(result, TEXTS[1]).world_from_marker.position for result in results[45:]])
    assert np.median(np.linalg.norm(np.diff(resting, axis=0), axis=1)) < 2e-5
    dragged = [result for result in results if any(m.text == TEXTS[3] and m.seen for m in result.markers)]
    assert np.percentile([drawn_error_px(result, TEXTS[3], truth) for result in dragged], 95) < 2.5
    before, after = marker(results[60], TEXTS[3]), marker(results[-1], TEXTS[3])
    assert math.dist(before.world_from_marker.position, after.world_from_marker.position) == pytest.approx(
        0.07, abs=0.004
    )
    assert after.resting


def test_the_focal_length_is_estimated():
    assert table_results()[-1].camera.fx == pytest.approx(CAMERA.fx, rel=0.05)


def test_a_run_is_repeatable_and_no_frame_depends_on_a_later_one():
    again = run(Tracker(size_of=lambda _: CARD_M), table()[0][:40])
    assert [result.world_from_camera for result in again] == [r.world_from_camera for r in table_results()[:40]]


def test_a_mirrored_camera_is_noticed_and_turned_back():
    frames, truth = film(cards(), paths.seated(3), 0.4, mirrored=True)
    last = run(Tracker(CAMERA.mirrored(), anchors=anchors_of(truth)), frames)[-1]
    assert last.mirrored
    assert errors_mm([last], truth) < 3
    assert marker(last, "east").corners == pytest.approx(truth.corners(last.frame.time)["east"], abs=0.5)


def test_a_fisheye_tracks_too():
    fisheye = Camera(800, 450, 420, 420, 400, 225, (-0.02, 0.003, 0, 0), fisheye=True, readout=0.016)
    frames, truth = film(cards(), paths.seated(3, eye=(0, -0.3, 1.05), target=(0.1, 0, 0.75)), 0.6, fisheye)
    assert errors_mm(run(Tracker(fisheye, anchors=anchors_of(truth)), frames)[5:], truth).max() < 3


@pytest.mark.parametrize("imu", [False, True])
def test_a_walk_stays_posed_where_no_anchor_is_in_sight(imu):
    frames, truth = walk()
    tracker = Tracker(CAMERA, anchors=anchors_of(truth))
    results = run(tracker, frames, imu)[10:]
    assert sum(not any(marker.seen for marker in result.markers) for result in results) > 20
    assert np.median(errors_mm(results, truth)) < 25
    assert errors_mm(results, truth).max() < 200
    assert tracker.localiser.optics[-1] == pytest.approx(0.016, abs=0.003)
    if imu:
        assert tracker.localiser.motion.delay == pytest.approx(-0.04, abs=0.004)


def test_it_says_lost_while_the_lens_is_covered_and_then_finds_its_place_with_no_codes():
    scene = Scene(build_room("cluttered", seed=2))
    frames, _ = film(scene, paths.seated(1, eye=(0.0, -1.2, 1.5), target=(0.0, 1.0, 0.8)), 3.5)
    black = np.zeros_like(frames[0].grey)
    covered = [replace(frame, grey=black) if 70 <= index < 95 else frame for index, frame in enumerate(frames)]
    results, unbroken = run(Tracker(CAMERA), covered), run(Tracker(CAMERA), frames)
    assert all(result.world_from_camera is None for result in results[80:95])
    assert "too dark" in results[90].warnings[0]
    assert results[-1].world_from_camera.angle_to(unbroken[-1].world_from_camera) < 0.02


def test_an_anchor_that_was_bumped_is_dropped():
    frames, truth, _ = table()
    anchors = anchors_of(truth)
    listed = [replace_corners(anchors[1], 0.05) if anchor is anchors[1] else anchor for anchor in anchors]
    results = run(Tracker(CAMERA, anchors=listed), frames[:20])
    assert errors_mm(results, truth).max() < 8
    assert results[-1].warnings == (f"Anchor {anchors[1].text} has been moved, so it is ignored.",)


def test_a_lone_anchor_that_was_taken_for_moved_is_trusted_again_once_nothing_else_gives_a_pose():
    frames, truth, _ = table()
    tracker = Tracker(CAMERA, anchors=anchors_of(truth)[-1:])
    assert any(tracker.track(replace(frame, imu=())).warnings for frame in frames)
    round_it = np.zeros_like(frames[-1].grey)
    corners = truth.corners(frames[-1].time)[TEXTS[-1]]
    (left, top), (right, bottom) = corners.min(0).astype(int) - 12, corners.max(0).astype(int) + 12
    round_it[top:bottom, left:right] = frames[-1].grey[top:bottom, left:right]
    later = run(tracker, [Frame(frames[-1].time + 1 + n / 30, round_it, None) for n in range(40)])
    assert later[-1].world_from_camera is not None


def replace_corners(anchor, sideways):
    return Anchor(anchor.text, anchor.size, tuple((x + sideways, y, z) for x, y, z in anchor.corners))


@pytest.mark.parametrize(("expected", "told"), [(range(1, 9), {3}), ([1, 2, 4, 5, 6, 7, 8], set())])
def test_a_code_too_far_to_read_is_recognised_and_never_taken_for_another(expected, told):
    tracker = Tracker(CAMERA)
    tracker.expect(Payload(Kind.BIB, number, BATCH).text for number in expected)
    seen = {marker.text for result in run(tracker, far_bib()) for marker in result.markers}
    assert seen == {Payload(Kind.BIB, number, BATCH).text for number in told}


@cache
def far_bib():
    room = build_room("home", seed=1, hall=True)
    spot = room.anchor_spots[0]
    return film(Scene(room, [printed_sheet(Bib(3), spot)]), paths.approach(spot, 1, far_m=6, near_m=5.5), 0.7)[0]


@pytest.mark.parametrize("shape", [(1, 1), (7, 3), (33, 500), (241, 321)])
def test_noise_of_any_size_and_any_timing_gives_no_codes_and_no_error(shape):
    rng, tracker = np.random.default_rng(0), Tracker()
    for time in (0.0, 0.03, 0.03, 0.06, 0.061, 0.1, 0.13, 0.16, 50.0, 50.03, 50.06):
        grey = rng.integers(0, 256, shape, np.uint8)
        result = tracker.track(Frame(time, grey, None))
        assert result.markers == ()
        assert result.world_from_camera is None or np.isfinite(result.world_from_camera.matrix()).all()
