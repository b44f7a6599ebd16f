"""A real window on a virtual X screen, worked by a real keyboard and mouse."""

import os
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab

from arsses.errors import UserError
from arsses.render.context import headless_context
from arsses.render.window import Window, has_screen
from arsses.view.scene import Node
from arsses.view.view import View
from tests.render.x11 import virtual_screen, xdotool

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs X11")


@pytest.fixture(params=["copied", "through OpenGL"])
def window(request, monkeypatch):
    """A window that fills an 800 x 600 screen and shows a red 400 x 200 picture."""
    monkeypatch.setenv("SDL_FRAMEBUFFER_ACCELERATION", "1")
    monkeypatch.setattr("arsses.render.window.is_software", lambda _: request.param == "copied")
    with virtual_screen(monkeypatch), Window() as window:
        window.show(np.full((200, 400, 3), (255, 0, 0), np.uint8))
        xdotool("search --onlyvisible --class . windowmove 0 0 windowsize --sync 800 600 windowfocus --sync")
        settled(window)
        yield window


def settled(window):
    time.sleep(0.2)
    xdotool("getmouselocation")  # a round trip, so the X server has dealt with what came before
    return window.poll()


def screen():
    time.sleep(0.1)
    xdotool("getmouselocation")
    return np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]))


def test_without_a_screen_the_window_says_what_to_do():
    assert not has_screen()
    with pytest.raises(UserError, match="--out"):
        Window()


def test_the_renderer_and_another_context_work_beside_a_letterboxed_window(window, draw, square):
    other = headless_context()
    for tint in ((1.0, 0.0, 0.0, 1.0), (0.0, 0.0, 1.0, 1.0)):
        with other:
            target = other.simple_framebuffer((1, 1))
            target.clear(0.0, 1.0, 0.0)
            assert target.read() == b"\x00\xff\x00"
        drawn = draw(View(nodes=(Node("a", square, tint=tint, glow=1.0),)), grey=100).astype(np.uint8)
        window.show(drawn[40:200])
        shown = screen()
        assert shown[300, 400].tolist() == pytest.approx(np.multiply(tint[:3], 252), abs=4)
        assert shown[[95, 105, 495, 505], 10, 0].tolist() == [0, 100, 100, 0]


def test_a_press_or_click_between_two_polls_is_never_lost(window):
    xdotool("mousemove 200 300 key space click 1 click 4 keydown w mousedown 3")
    controls = settled(window)
    assert (controls.pressed, controls.held) == (("space", "w"), {"space", "w"})
    assert (controls.clicks, controls.buttons, controls.wheel) == (("left", "right"), {"left", "right"}, 1)
    assert controls.mouse == pytest.approx((99.75, 99.75))
    controls = window.poll()
    assert (controls.pressed, controls.held, controls.clicks, controls.buttons) == ((), {"w"}, (), {"right"})
    xdotool("keyup w mouseup 3 mousemove 200 20")
    controls = settled(window)
    assert (controls.held, controls.buttons, controls.mouse, controls.quit) == (set(), set(), None, False)


def test_f11_is_the_windows_own_key(window):
    for _ in range(2):
        xdotool("key F11")
        assert settled(window).pressed == ()
        window.show(np.full((200, 400, 3), (0, 255, 0), np.uint8))
        assert screen()[..., 1].max() == 255
