"""The real command in a real window, on a virtual X screen."""

import subprocess
import sys
import time

import pytest

from arsses.engine.journal import replay
from arsses.engine.match import Match
from arsses.errors import UserError
from arsses.store.matches import interrupted_match
from arsses.titles.registry import find_title
from tests.render.x11 import virtual_screen, xdotool


@pytest.fixture
def x_screen(monkeypatch):
    with virtual_screen(monkeypatch):
        yield


def wait_until(journal, holds):
    """The journal is flushed as the match goes, so it shows what the window's player sees."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        try:
            if holds(replay(journal, find_title).match):
                return
        except (OSError, UserError):
            pass
        time.sleep(0.3)
    pytest.fail("the match never got there")


def test_the_simulator_is_played_by_keyboard_and_mouse_and_quitting_keeps_the_match(x_screen, tmp_path):
    journal = tmp_path / "match.journal"
    command = [sys.executable, "-m", "arsses", "play", "cardfighter", "--source", "sim", "--journal", journal]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as game:
        try:
            wait_until(journal, lambda match: len(match.game.foes) == 7)
            xdotool("search --onlyvisible --class . windowfocus --sync mousemove 400 350 click 3")
            wait_until(journal, lambda match: match.game.cards_to_turn_up())
            xdotool("key f")
            wait_until(journal, lambda match: len(match.game.foes) == 7)
            xdotool("key space")
            wait_until(journal, lambda match: match.game.begun)
            xdotool("key Escape")
            wait_until(journal, lambda match: match.state.menu)
            xdotool("key Up")
            wait_until(journal, lambda match: match.state.menu.cursor == 2)
            xdotool("key Return")
            assert "resume" in game.communicate(timeout=60)[1]
        finally:
            game.kill()
    assert game.returncode == 0
    assert Match.resume(interrupted_match("cardfighter campaign simulated"), find_title).game.begun
