import threading
import time
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
import segno

from arsses.devices.live import LiveSource
from arsses.devices.webcam import Webcam
from arsses.errors import UserError
from arsses.folders import bundled
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub import feed, loop, setting, viewing
from arsses.hub.feed import Feed
from arsses.hub.headsets import Headset
from arsses.hub.outputs import BACKLOG_FRAMES, Film, Outputs
from arsses.hub.setting import Setting
from arsses.render.model import load_model
from arsses.render.optics import Glasses
from arsses.render.renderer import Renderer
from arsses.render.window import Controls
from arsses.signals.frames import Frame
from arsses.signals.tracking import Marker, Tracking
from arsses.store.printers import code_sizes, save_ruler
from arsses.view.view import Cue
from tests.web.hosting import until

CARD = "AR1F01ABCD"


def picture_of(text):
    modules = np.array(segno.make_qr(text, error="H").matrix)
    code = np.kron(np.where(np.pad(modules, 4), 30, 230), np.ones((4, 4)))
    rgb = np.full((240, 320, 3), 150, np.uint8)
    rgb[50 : 50 + len(code), 90 : 90 + len(code)] = code[..., None]
    return rgb


class Screen:
    """Stands in for the window, with a player who never presses anything."""

    def __init__(self):
        self.shown = []

    def show(self, rgb):
        self.shown.append(rgb)

    def poll(self):
        return Controls()


@pytest.fixture
def drawn(monkeypatch):
    """The words on each frame drawn, and whether it had an overlay."""
    frames, draw = [], Renderer.draw

    def noting(self, view, frame, camera, world_from_camera, *rest):
        frames.append((" ".join(row.text for panel in view.hud for row in panel.rows), world_from_camera is not None))
        draw(self, view, frame, camera, world_from_camera, *rest)

    monkeypatch.setattr(Renderer, "draw", noting)
    return frames


class Cable:
    """A webcam that looks at a card, and is pulled out once 20 of its pictures have been tracked."""

    def __init__(self, monkeypatch):
        self.tracked, track = 0, loop.Tracker.track

        def counting(tracker, frame):
            self.tracked += frame.size == (320, 240) and frame.rgb.ndim == 3
            return track(tracker, frame)

        monkeypatch.setattr(loop.Tracker, "track", counting)
        monkeypatch.setattr("arsses.devices.webcam.FAILING_S", 0.05)
        monkeypatch.setattr(feed, "open_source", self.plug_in)

    def plug_in(self, name):
        self.tracked = 0
        return Webcam(0, lambda _: self)

    def read(self):
        time.sleep(1 / 30)
        return self.tracked < 20, picture_of(CARD)

    def isOpened(self):
        return True

    def get(self, control):
        return -1

    def set(self, control, value):
        return False

    def release(self):
        pass


def test_with_no_window_an_unplugged_camera_ends_the_viewer_with_one_line_and_keeps_the_video(monkeypatch, tmp_path):
    Cable(monkeypatch)
    with pytest.raises(UserError, match=r"^Camera 0 stopped .*plug it in again\.$"):
        viewing.view(Setting("0", tmp_path / "seen.mp4"), None, print)
    assert (tmp_path / "seen.mp4").stat().st_size


def test_a_stalled_camera_drops_the_overlay_and_says_so(drawn):
    def frames():
        for index in range(100_000):
            if any(posed and "Tracking" in words for words, posed in drawn):
                break
            time.sleep(1 / 30)
            yield Frame.from_rgb(index / 30, picture_of("hello"))
        until(lambda: loop.WAITING in drawn[-1][0])

    with closing(LiveSource(frames(), "gone", give_up_s=120)) as source, pytest.raises(UserError, match="gone"):
        loop.FrameLoop(Feed.of(source), Outputs(Screen()), print).run(viewing.Viewer())
    assert drawn[-1] == (loop.WAITING, False)


def test_glasses_are_redrawn_between_pictures_and_go_black_when_they_stop(drawn, monkeypatch):
    def frames():
        for index in count():
            if any(posed for _, posed in drawn):
                break
            time.sleep(1 / 30)
            yield Frame.from_rgb(index / 30, picture_of("hello"))
        redrawn = len(drawn) + 10  # more than a picture that is still on its way accounts for
        until(lambda: sum(posed for _, posed in drawn) > redrawn)
        clock.monotonic = lambda: 1.0
        until(lambda: loop.WAITING in drawn[-3][0])

    monkeypatch.setattr(loop, "time", clock := SimpleNamespace(monotonic=lambda: 0.0))
    screen, glasses = Screen(), Headset("glasses", Glasses(screen=(320, 90), diagonal_degrees=46))
    with closing(LiveSource(frames(), "gone", give_up_s=120)) as source, pytest.raises(UserError, match="gone"):
        loop.FrameLoop(Feed.of(source), Outputs(screen, headset=glasses), print).run(viewing.Viewer())
    assert loop.STAND_STILL in drawn[-1][0]
    assert not screen.shown[-1][:25].any()


class Pictures(list):
    live = False


def test_in_the_dark_the_overlay_goes_and_the_player_is_told_why(drawn):
    pictures = [picture_of("hello")] * 6 + [np.zeros((240, 320, 3), np.uint8)] * 45
    source = Pictures(Frame.from_rgb(index / 30, rgb) for index, rgb in enumerate(pictures))
    loop.FrameLoop(Feed.of(source), Outputs(Screen()), print).run(viewing.Viewer())
    words, posed = drawn[-1]
    assert not posed
    assert loop.LOST in words
    assert "too dark" in words


def test_a_given_model_is_sized_to_each_code():
    marker = Marker("hello", 0.2, Pose(), None, seen=True, resting=True)
    frame, head = Frame.from_rgb(0.0, picture_of("hello")), Pose.looking((0, -1, 1), (0, 0, 0))
    model = str(bundled("models", "frost.glb"))
    overlay = viewing.Viewer(model).step(Tracking(frame, Camera.typical(320, 240), head, (marker,)), Controls())
    (node,) = overlay.view.nodes
    assert (node.model, overlay.mounts[node.mount]) == (model, Pose())
    assert node.scale * np.ptp(load_model(model).bounds, axis=0).max() == pytest.approx(0.3)


def test_a_slow_encoder_costs_live_play_pictures_but_no_waiting_and_no_sounds():
    class Stuck:
        def __init__(self):
            self.freed, self.cues = threading.Event(), []

        def write(self, rgb, time, cues):
            self.freed.wait(60)
            self.cues.append(cues)

        def close(self):
            pass

    writer = Stuck()
    with closing(Film(writer, live=True)) as film:
        for index in range(30):
            film.add(None, index / 30, (Cue("hit"),))
        assert not writer.cues
        writer.freed.set()
        while len(writer.cues) < BACKLOG_FRAMES:
            time.sleep(0.01)
        film.add(None, 1.0, ())
    assert len(writer.cues) == BACKLOG_FRAMES + 1
    assert sum(map(len, writer.cues)) == 30


def test_our_codes_are_as_large_as_they_were_printed_unless_a_size_is_given():
    save_ruler("ABCD", 90)
    assert code_sizes(None)(CARD) == pytest.approx(0.0405)
    assert code_sizes(None)("hello") is None
    assert code_sizes(0.2)(CARD) == code_sizes(0.2)("hello") == 0.2


@pytest.mark.parametrize(
    ("source", "out", "windowed"),
    [("sim", False, True), ("sim", True, False), ("a.mp4", True, False), ("0", True, True)],
)
def test_a_video_takes_the_windows_place_unless_there_is_a_camera_to_aim(monkeypatch, tmp_path, source, out, windowed):
    monkeypatch.setattr(setting, "has_screen", lambda: True)
    assert Setting(source, tmp_path / "out.mp4" if out else None).windowed == windowed
