import os
import subprocess
import sys
import tracemalloc

import av
import moderngl
import numpy as np
import pytest
from PIL import Image

from arsses.art.sounds import NAMES, RATE
from arsses.errors import UserError
from arsses.render.context import headless_context
from arsses.render.sdl import pygame
from arsses.render.sheet import ContactSheet
from arsses.render.speaker import Speaker
from arsses.render.video import VideoWriter
from arsses.view.view import Cue


def plain(colour, width=64, height=48):
    return np.full((height, width, 3), colour, np.uint8)


@pytest.mark.parametrize("sound", [False, True])
def test_a_video_keeps_each_frames_own_time_and_colour(tmp_path, sound):
    times = [0.0, 0.004, 0.05, 0.4, 0.433, 1.5, 1.54]
    with VideoWriter(tmp_path / "new folder" / "run.mp4", sound=sound) as video:
        for time in times:
            video.write(plain((200, 60, 30), 65, 49), 1000 + time)
    with av.open(video.path) as file:
        stream = file.streams.video[0]
        frames = list(file.decode(stream))
        assert (stream.codec_context.name, stream.pix_fmt, stream.width, stream.height) == ("h264", "yuv420p", 66, 50)
        assert float(stream.duration * stream.time_base) == pytest.approx(1.58, abs=0.002)
    assert [frame.time for frame in frames] == pytest.approx(times, abs=1e-4)
    assert frames[-1].to_ndarray(format="rgb24")[20, 20].tolist() == pytest.approx((200, 60, 30), abs=4)


def test_a_repeated_time_or_a_change_of_size_loses_no_frame(tmp_path):
    with VideoWriter(tmp_path / "run.mp4") as video:
        for width in (64, 64, 101):
            video.write(plain(90, width), 0.0)
    with av.open(video.path) as file:
        assert [frame.width for frame in file.decode(video=0)] == [64] * 3


def test_a_cue_is_heard_at_its_frame(tmp_path):
    with VideoWriter(tmp_path / "run.mp4", sound=True) as video:
        for number in range(40):
            video.write(plain(0), number / 20, [Cue(NAMES[0]), Cue(rumble="hit")] if number == 20 else [])
    with av.open(video.path) as file:
        wave = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
    assert np.argmax(np.abs(wave) > 0.02) / RATE == pytest.approx(1.0, abs=0.04)
    assert len(wave) / RATE == pytest.approx(2.0, abs=0.04)


def test_an_older_video_stays_until_the_new_one_is_whole_and_ctrl_c_keeps_the_run(tmp_path):
    path = tmp_path / "run.mp4"
    path.write_bytes(b"older")
    VideoWriter(path).close()
    with pytest.raises(KeyboardInterrupt), VideoWriter(path) as video:
        video.write(plain(0), 0.0)
        assert path.read_bytes() == b"older"
        raise KeyboardInterrupt
    with av.open(path) as file:
        assert len(list(file.decode(video=0))) == 1
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="limits a file's size with setrlimit")
def test_a_full_disk_is_reported_and_spares_the_older_video(tmp_path):
    (tmp_path / "run.mp4").write_bytes(b"older")
    script = """
import pathlib, resource, sys, numpy
from arsses.errors import UserError
from arsses.render.video import VideoWriter
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
try:
    with VideoWriter(pathlib.Path("run.mp4")) as video:
        for number in range(60):
            video.write(numpy.random.default_rng(number).integers(0, 256, (120, 160, 3), "u1"), number / 30)
except UserError as error:
    sys.exit(str(error))
"""
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.stderr.startswith("Cannot write run.mp4")
    assert len(result.stderr.splitlines()) == 1
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"older"]


@pytest.mark.parametrize(("kind", "suffix"), [(VideoWriter, ".mp4"), (ContactSheet, ".png")])
def test_a_path_that_cannot_be_written_is_refused_before_the_run(tmp_path, kind, suffix):
    (tmp_path / "file").touch()
    (tmp_path / f"folder{suffix}").mkdir()
    for name in ("run.txt", "run", f"file/run{suffix}", f"folder{suffix}"):
        with pytest.raises(UserError, match="Cannot write"):
            kind(tmp_path / name)


@pytest.mark.parametrize("frames", [12, 100, 5000])
def test_a_contact_sheet_spreads_over_a_run_of_any_length_in_bounded_memory(tmp_path, frames):
    sheet = ContactSheet(tmp_path / "sheet.png")
    tracemalloc.start()
    for number in range(frames):
        sheet.add(plain(round(255 * number / (frames - 1))), number / 30)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    sheet.save()
    assert peak_bytes < 120 * plain(0).nbytes
    assert np.asarray(Image.open(sheet.path))[8::54, 8::70, 0].ravel() == pytest.approx(np.linspace(0, 255, 12), abs=8)


def test_the_speaker_plays_a_cues_sound_once():
    with Speaker() as speaker:
        speaker.play([Cue(speech="Hello"), Cue("no such sound")])
        assert not pygame.mixer.get_busy()
        speaker.play([Cue(NAMES[-1])] * 2)
        assert not pygame.mixer.Channel(1).get_busy()
        assert pygame.mixer.Channel(0).get_sound().get_length() > 0


def test_the_speaker_is_silent_without_complaint_where_there_is_no_device():
    script = (
        "from arsses.render.speaker import NAMES, Cue, Speaker\n"
        "with Speaker() as speaker: speaker.play([Cue(NAMES[0])])"
    )
    settings = os.environ | {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": "no such device"}
    result = subprocess.run([sys.executable, "-c", script], env=settings, capture_output=True, check=True)
    assert result.stdout + result.stderr == b""


@pytest.mark.skipif(sys.platform != "linux", reason="the cure is Debian's")
def test_missing_opengl_names_the_packages(monkeypatch):
    def fail(**_):
        raise Exception("libEGL.so.1\nnot loaded")

    monkeypatch.setattr(moderngl, "create_context", fail)
    with pytest.raises(UserError, match=r"^OpenGL 3.3 is not available .* libegl1 .*\.$"):
        headless_context()
