import socketserver
import threading
from contextlib import closing
from itertools import cycle, islice, repeat

import cv2
import numpy as np
import pytest

from arsses.devices import live, webcam
from arsses.devices.addresses import public_name
from arsses.devices.live import CaptureClock, LiveSource, paced, watch
from arsses.devices.sources import open_source
from arsses.devices.stream import Stream
from arsses.devices.webcam import Webcam, why_not_open
from arsses.errors import UserError
from arsses.signals.frames import Frame
from tests.devices.fakes import FakeCapture, RtspCamera, jpeg, mjpeg_camera, picture, serving
from tests.web.hosting import until


def test_a_slow_reader_gets_the_newest_frame_and_learns_when_none_is_fresh():
    taken, sent, ended = threading.Event(), threading.Event(), threading.Event()

    def camera():
        yield Frame.from_rgb(7.0, picture())
        taken.wait()
        yield from (Frame.from_rgb(7.0 + step, picture()) for step in range(1, 100))
        sent.set()
        ended.wait()

    source = LiveSource(camera(), "gone")
    assert next(iter(source)).time == 0
    taken.set()
    sent.wait()
    frames = watch(source, wait_s=0.01)
    assert next(frames).time == 99
    assert next(frames) is None
    ended.set()
    with pytest.raises(UserError, match="gone"):
        list(frames)


def test_the_clock_follows_believable_stamps_and_arrivals_otherwise():
    clock = CaptureClock()
    arrivals_and_stamps = [(50.0, 9.0), (50.07, 9.04), (50.1, 0.0), (50.2, 900.0), (50.2, None)]
    times = [clock.time(*pair) for pair in arrivals_and_stamps]
    assert times == pytest.approx([0, 0.04, 0.07, 0.17, 0.171])


def test_a_paced_recording_keeps_time_and_neither_rushes_nor_hangs(monkeypatch):
    class Clock:
        now = 100.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    monkeypatch.setattr(live, "time", clock := Clock())
    shown = []
    for frame in paced(Frame.from_rgb(due, picture()) for due in (0, 0.1, 0.2, 0.3, 0.4, 60)):
        shown.append(clock.now - 100)
        clock.sleep(5 if frame.time == 0.2 else 0.01)
    assert shown == pytest.approx([0, 0.1, 0.2, 5.2, 5.3, 5.81])


@pytest.mark.parametrize(
    ("light", "exposure", "dim"),
    [(1.2, 100, False), (0.4, 200, False), (0.05, None, True), (9.0, None, False)],
    ids=["room", "evening", "dark", "sunlight"],
)
def test_a_webcam_gets_the_shortest_exposure_that_suits_the_light_and_is_left_as_found(light, exposure, dim):
    capture = FakeCapture(light=light)
    with closing(Webcam(0, lambda _: capture)) as camera:
        frame = next(frame for frame in camera if frame.time > 4)
        during = dict(capture.controls)
    assert 55 < frame.grey.mean() < 200
    assert ("light is low" in camera.advice) == dim
    assert (during[cv2.CAP_PROP_EXPOSURE] if during[cv2.CAP_PROP_AUTO_EXPOSURE] == 1 else None) == exposure
    assert during[cv2.CAP_PROP_AUTOFOCUS] == 0
    assert (during[cv2.CAP_PROP_FOURCC].to_bytes(4, "little"), during[cv2.CAP_PROP_FRAME_HEIGHT]) == (b"MJPG", 720)
    until(lambda: capture.released)
    assert capture.found.items() <= capture.controls.items()


@pytest.mark.parametrize(
    ("capture", "said"),
    [(FakeCapture(opens=False), "(?i)camera 87"), (FakeCapture(0), "is busy"), (FakeCapture(60), "plug it in again")],
    ids=["missing", "busy", "unplugged"],
)
def test_a_webcam_that_fails_says_how_and_is_released(monkeypatch, capture, said):
    monkeypatch.setattr(webcam, "FAILING_S", 0.2)
    with pytest.raises(UserError, match=said):
        list(Webcam(87, lambda _: capture))
    assert capture.released


def test_each_system_has_its_own_cure_for_a_camera_that_does_not_open(tmp_path):
    assert "There is no camera 0" in why_not_open(0, "linux", tmp_path / "video0")
    assert "is busy" in why_not_open(0, "linux", tmp_path)
    assert "System Settings > Privacy & Security > Camera" in why_not_open(0, "darwin", tmp_path)


def test_a_missing_camera_makes_no_noise(capfd):
    with pytest.raises(UserError, match=r"(?i)camera 87"):
        open_source("87")
    assert capfd.readouterr().err == ""


def test_an_mjpeg_stream_plays_behind_a_password_and_past_damaged_pictures(capfd):
    jpegs = cycle([jpeg(picture()), jpeg(picture()), b"\xff\xd8 not a picture"])
    with serving(mjpeg_camera(jpegs, login="ana:p@ss")) as host:
        with closing(open_source(f"http://ana:p%40ss@{host}/video")) as source:
            frames = list(islice(source, 8))
        assert source.live
    assert frames[0].time == 0
    assert min(np.diff([frame.time for frame in frames])) > 0
    assert np.abs(frames[-1].rgb.astype(int) - picture()).mean() < 5
    assert capfd.readouterr().err == ""


def test_an_rtsp_stream_plays_on_the_cameras_own_clock():
    with serving(RtspCamera) as host, closing(open_source(f"rtsp://{host}/live")) as source:
        frames = list(islice(source, 6))
    assert np.abs(frames[-1].rgb.astype(int) - picture()).mean() < 5
    periods = (frames[-1].time - frames[-2].time) * 10
    assert periods == pytest.approx(max(round(periods), 1), abs=0.01)


@pytest.mark.parametrize("silent_s", [0, 5], ids=["closed", "silent"])
def test_a_stream_that_stops_says_so(silent_s):
    with serving(mjpeg_camera(repeat(jpeg(picture()), 20), then_silent_s=silent_s)) as host:
        stream = Stream(f"http://{host}/video")
        assert next(iter(stream)).size == (64, 48)
        stream.give_up_s = 0.5 if silent_s else 60
        with pytest.raises(UserError, match=f"{host} stopped"):
            list(stream)


class Mute(socketserver.BaseRequestHandler):
    def handle(self):
        while self.request.recv(4096):
            pass


@pytest.mark.parametrize(
    ("handler", "address", "said"),
    [
        (mjpeg_camera([], login="ana:other"), "http://ana:secret@{}/video", "refused the login"),
        (mjpeg_camera([]), "http://ana:secret@{}/", "no video at that path"),
        (mjpeg_camera([]), "http://{}/cam?pwd=secret", "no video at that path"),
        (Mute, "http://ana:secret@{}/video", "does not answer"),
        (Mute, "rtsp://ana:secret@{}/live", "does not answer"),
    ],
)
def test_a_stream_that_does_not_open_says_why_without_the_password(capfd, handler, address, said):
    with serving(handler) as host, pytest.raises(UserError, match=f"{host} .*{said}") as refusal:
        Stream(address.format(host), timeout_s=0.5 if handler is Mute else 60)
    assert "secret" not in str(refusal.value)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://ana:se@c/r?et@phone:8080/live",
        "http://phone:8080/user=ana&password=secret",
        "http://phone:8080/video?user=ana@home.example&pwd=se@cret",
    ],
)
def test_only_the_host_of_an_address_is_ever_shown(address):
    assert public_name(address) == "phone:8080"


@pytest.mark.parametrize("address", ["ana:secret@127.0.0.1:1/video", "ftp://ana:secret@127.0.0.1:1/video"])
def test_a_mistyped_address_is_not_repeated(address):
    with pytest.raises(UserError, match="http://") as refusal:
        open_source(address)
    assert "secret" not in str(refusal.value)
