"""Faults in the middle of `arsses play`. The tracker and the window are stood in for."""

import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, nullcontext
from itertools import count

import numpy as np
import psutil
import pytest

from arsses.devices import live, webcam
from arsses.engine.driver import Driver
from arsses.engine.game import Game, Outcome, phase
from arsses.engine.journal import replay
from arsses.engine.match import Match
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub import feed, loop, outputs, playing
from arsses.hub.player import LocalPlayer
from arsses.hub.setting import Setting
from arsses.render.window import Controls
from arsses.signals.frames import Frame
from arsses.signals.inputs import Inputs, PlayerInput
from arsses.signals.tracking import Tracking
from arsses.store.matches import interrupted_match, keep_match
from arsses.view.hud import Panel, Text
from arsses.view.view import View
from tests.devices.fakes import FakeCapture
from tests.web.hosting import has_ended, until

SLOT = "clicks plain"
NOISE = np.random.default_rng(0).integers(0, 256, (240, 320, 3), np.uint8)
CLICK, LEAVE = Controls(pressed=frozenset({"space"})), Controls(quit=True)


class Clicks(Game):
    name = "clicks"
    players = (1, 1)
    modes = ("plain",)
    keeps_best_scores = True
    clicks: int = 0

    @phase()
    def count(self, tick):
        self.clicks += tick.pressed(0, "trigger")
        return Outcome("Three", (0,)) if self.clicks == 3 else None

    def score_of(self, seat):
        return self.clicks

    def view(self, viewer):
        return View(hud=(Panel("top", (Text("Click!"),)),))


def find(_):
    return Clicks


def kept(slot=SLOT):
    return Match.resume(interrupted_match(slot), find)


class Footage:
    live = False

    def __iter__(self):
        return (Frame.from_rgb(index / 30, NOISE) for index in count())

    def close(self):
        pass


class Seat:
    """The window, its renderer and the tracker. A script yields the controls, and reads the `words` on the screen."""

    def __init__(self, monkeypatch):
        self.words, self.said, self.script = "", [], iter(())
        monkeypatch.setattr(outputs, "Window", lambda *_: self)
        monkeypatch.setattr(outputs, "Speaker", nullcontext)
        monkeypatch.setattr(outputs.Outputs, "renderer", self)
        monkeypatch.setattr(feed, "paced", iter)
        monkeypatch.setattr(loop, "warm_up", lambda: None)
        monkeypatch.setattr(feed.Feed, "tracker", lambda *_: self)
        monkeypatch.setattr(feed, "open_source", lambda _: Footage())
        monkeypatch.setattr(playing, "find_title", find)
        monkeypatch.setattr(playing, "local_player", self.person)

    def play(self, script, out=None, **order):
        self.script = script
        return playing.play(playing.Order(Clicks, **order), Setting("0", out, window=True), self.said.append)

    @contextmanager
    def person(self, seat, live, stance, hands):
        yield LocalPlayer(seat, stance, None, None, [])

    def track(self, frame):
        return Tracking(frame, Camera.typical(*frame.size), Pose())

    def draw(self, view, *_):
        self.words = " ".join(row.text for panel in view.hud for row in panel.rows)

    def read(self):
        return NOISE

    def poll(self):
        return next(self.script, LEAVE)

    def wait_for(self, words):
        deadline = time.monotonic() + 60
        while words not in self.words:
            assert time.monotonic() < deadline, f"{words!r} never showed"
            yield Controls()

    def preload(self, *_):
        pass

    show = close = preload


def idle(seconds):
    return [Controls()] * round(30 * seconds)


@pytest.fixture
def seat(monkeypatch):
    return Seat(monkeypatch)


def test_a_point_is_on_the_disk_at_once_and_the_rest_within_a_second(seat):
    def script():
        yield from [*idle(0.3), CLICK, Controls()]
        assert kept().scores == {0: 1}
        yield from idle(5)
        assert kept().time > 4.3
        yield from [CLICK, Controls(), CLICK, Controls()]
        assert interrupted_match(SLOT) is None

    assert seat.play(script()).outcome


def test_a_match_that_was_left_resumes_paused(seat):
    seat.play(iter([*idle(1), CLICK, Controls()]))
    assert "resume" in seat.said[-1]
    assert seat.play(seat.wait_for("Resume")).scores == {0: 1}


def test_a_new_match_leaves_the_kept_one_alone(seat):
    seat.play(iter([CLICK, Controls()]))
    seat.play(iter(idle(2)), seed=3)
    assert kept().scores == {0: 1}


def test_a_kept_match_that_cannot_be_read_stays_and_its_successor_is_kept_too(seat):
    keep_match(SLOT, b"from another version")
    seat.play(iter([CLICK, Controls()]))
    assert "damaged" in seat.said[0]
    assert seat.play(iter(idle(0.1))).scores == {0: 1}
    assert interrupted_match(SLOT) == b"from another version"


def test_on_a_full_disk_play_goes_on_says_so_and_is_kept_once_there_is_room(seat, disk, tmp_path):
    def script():
        yield from [CLICK, *idle(2.5)]
        disk.fill()
        yield from [CLICK, *idle(2)]
        assert "Not saving the match or journal" in seat.words
        disk.free()
        assert kept().scores == {0: 1}
        yield from idle(1.1)
        assert "Not saving the journal" in seat.words
        assert kept().scores == {0: 2}

    with disk, pytest.raises(UserError, match=r"journal .* ends at 3 s .* The match is kept"):
        seat.play(script(), journal=tmp_path / "journal")
    match, complete = replay(tmp_path / "journal", find)
    assert (match.scores, match.time, complete) == ({0: 1}, 2, False)


def test_a_score_that_a_full_disk_refused_is_not_called_saved(seat, disk, monkeypatch):
    def script():
        yield from idle(0.1)
        disk.fill()
        yield from [CLICK, Controls()] * 3
        yield from seat.wait_for("Not saved")

    monkeypatch.setattr(feed.Feed, "endless", True)
    with disk, pytest.raises(UserError, match="free space"):
        seat.play(script())


@pytest.fixture
def cable(seat, monkeypatch):
    """A webcam whose `frames` can be cut to none, and which then does not open either."""
    capture = FakeCapture(frames=10**9)
    capture.isOpened = lambda: capture.frames > 0
    monkeypatch.setattr(webcam, "FAILING_S", 0.05)
    monkeypatch.setattr(live, "RETRY_S", 0.01)
    monkeypatch.setattr(feed, "open_source", lambda _: webcam.Webcam(0, lambda _: capture))
    return capture


def test_a_live_match_outlasts_its_video_and_its_recording(seat, cable, disk, tmp_path):
    def script():
        yield from seat.wait_for("Click!")
        disk.fill()
        yield from seat.wait_for("recording")
        yield from seat.wait_for("Not saving the video")
        disk.free()

    (tmp_path / "out.mp4").write_bytes(b"an earlier video")
    with disk, pytest.raises(UserError, match=r"Cannot write .* The match is kept"):
        seat.play(script(), tmp_path / "out.mp4", record=tmp_path / "record.mp4")
    assert (tmp_path / "out.mp4").read_bytes() == b"an earlier video"
    assert not list(tmp_path.glob(".*part*"))


def test_an_unplugged_camera_is_waited_for_and_the_match_comes_back_paused(seat, cable):
    def script():
        yield from seat.wait_for("Click!")
        cable.frames = 0
        yield from seat.wait_for("Waiting for the camera...\nCamera 0 stopped sending pictures: plug it in again.")
        cable.frames = 10**9
        yield from seat.wait_for("> Resume <")

    match = seat.play(script())
    assert match.paused
    assert kept().state == match.state


def test_a_camera_that_comes_back_keeps_its_clock_rising_and_must_keep_its_size(monkeypatch):
    monkeypatch.setattr(live, "RETRY_S", 0.0)
    turns = [threading.Event() for _ in range(3)]

    def connection(stamp, picture, turn):
        yield Frame.from_rgb(stamp, picture)
        turn.wait()

    def reopen():
        troubles.append(source.trouble)
        return next(connections)

    troubles = []
    connections = map(connection, (70.0, 0.0, 0.0), (NOISE, NOISE[:24], NOISE), turns)
    source = live.LiveSource(next(connections), "gone", reopen=reopen)
    source.patient = True
    first = next(iter(source))
    turns[0].set()
    second = next(iter(source))
    source.patient = False
    turns[2].set()
    source.close()
    assert [(frame.size, frame.after_a_break) for frame in (first, second)] == [((320, 240), False), ((320, 240), True)]
    assert second.time > first.time == 0
    assert troubles[0] == "gone"
    assert "changed size" in troubles[1]


class Ponder(Clicks):
    @phase()
    def count(self, tick):
        return Outcome(answer.decode()) if (answer := tick.think("move", lambda: b"hmm")) else None

    @staticmethod
    def think(question):
        return question.upper()


def test_thinking_goes_on_when_its_process_has_died():
    class Dead(Executor):
        def submit(self, *_):
            future = Future()
            future.set_exception(BrokenExecutor())
            return future

    driver = Driver(Match.start(Ponder), thinker=Dead())
    for frame in range(5):
        driver.advance(frame / 30, Inputs({0: PlayerInput()}))
    assert driver.match.outcome == Outcome("HMM")


_THINKING = """
import os
from arsses.hub.processes import thinking_process
with thinking_process() as thinker:
    print(thinker.submit(os.getpid).result(), flush=True)
    input()
"""


def test_the_thinking_process_ends_with_a_program_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", _THINKING], stdin=-1, stdout=-1, stderr=subprocess.DEVNULL) as program:
        thinker = psutil.Process(int(program.stdout.readline()))
        program.kill()
    until(lambda: has_ended(thinker))
