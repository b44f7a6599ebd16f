import numpy as np
import pytest
from msgspec import structs

from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.headsets import find_headset
from arsses.render.headset import HeadsetRenderer
from arsses.render.optics import HUD_DEPTH_M, glasses_eye
from arsses.render.window import HeadsetWindow
from arsses.signals.frames import Frame
from arsses.view.hud import Panel, Text
from arsses.view.scene import Node
from arsses.view.view import View
from tests.render.x11 import virtual_screen

CAMERA, SCREEN = Camera.typical(640, 360), (960, 540)
AHEAD = Pose()


def ball(place):
    return View(nodes=(Node("ball", "orb", pose=Pose(place), scale=0.04, glow=1.0, shadow=False),))


def drawn(renderer, view, pose=AHEAD, grey=0):
    renderer.draw(view, Frame.from_rgb(0.0, np.full((360, 640, 3), grey, np.uint8)), CAMERA, pose, {}, 0.0)
    return renderer.read().astype(int)


def through_the_lens(lenses, pixel, side):
    """The tangents at which an eye sees a pixel of its half of the screen."""
    place = pixel + 0.5 - (SCREEN[0] / 2 * (side < 0), SCREEN[1] / 2)
    flat = (place * lenses.screen_width_m / SCREEN[0] - (side * lenses.lens_spacing_m / 2, 0)) / lenses.screen_to_lens_m
    return flat * np.polyval((*lenses.distortion[::-1], 1), flat @ flat)


@pytest.mark.parametrize("preset", ["cardboard-1", "cardboard-2", "flat"])
def test_through_the_lenses_a_thing_is_seen_where_it_is(context, centre_of, preset):
    lenses = find_headset(preset).profile
    pixels = drawn(HeadsetRenderer(context, lenses, SCREEN), ball((0.7, -0.4, HUD_DEPTH_M)))
    for side, half in zip((-1, 1), np.hsplit(pixels, 2), strict=True):
        wanted = np.array((0.7 - side * lenses.lens_spacing_m / 2, -0.4)) / HUD_DEPTH_M
        assert through_the_lens(lenses, centre_of(half), side) == pytest.approx(wanted, abs=0.004)


def test_the_hud_keeps_to_the_lenses_sweet_spot(context):
    lenses = find_headset("side-by-side").profile
    view = View(hud=tuple(Panel(corner, (Text("Hp"),)) for corner in ("top-left", "bottom-right")))
    rows, columns = np.nonzero(drawn(HeadsetRenderer(context, lenses, SCREEN), view)[:, :480].max(axis=2) > 100)
    seen = np.array([through_the_lens(lenses, pixel, -1) for pixel in np.column_stack([columns, rows])])
    assert 0.35 < np.abs(seen[:, 0]).max() < 0.48


def test_glasses_show_true_stereo_on_black_and_nothing_when_lost(context, centre_of):
    glasses = structs.replace(find_headset("see-through").profile, screen=SCREEN)
    renderer = HeadsetRenderer(context, glasses, SCREEN)
    for depth in (0.5, 2.0):
        pixels = drawn(renderer, ball((0.0, 0.0, depth)), grey=200)
        left, right = (centre_of(half)[0] for half in np.hsplit(pixels, 2))
        focal = glasses_eye(glasses, SCREEN, 1).camera.fx
        assert left - right == pytest.approx(focal * glasses.eye_spacing_m / depth, rel=0.02)  # its lit side is nearer
    assert not drawn(renderer, ball((0.0, 0.0, 1.0)), pose=None, grey=200).any()


def test_a_headsets_window_fills_its_display_and_is_drawn_on_directly(monkeypatch, centre_of):
    with virtual_screen(monkeypatch):
        with pytest.raises(UserError, match=r"no display 3: choose from 0 \(800x600\)"):
            HeadsetWindow(display=3)
        with HeadsetWindow() as window:
            renderer = HeadsetRenderer(window.context, find_headset("mono").profile, window.size, display=True)
            pixels = drawn(renderer, ball((0.0, -0.2, 1.0)))
            window.present((640, 360))
    assert centre_of(pixels) == pytest.approx((399.5, 299.5 - 0.2 * CAMERA.fy * 800 / 640), abs=1.5)
