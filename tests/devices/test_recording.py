import subprocess
import sys
import threading
from contextlib import closing

import numpy as np
import pytest

from arsses.devices.recording import BACKLOG_FRAMES, Details, Recorder, sidecar_of
from arsses.devices.saved_cameras import camera_for
from arsses.devices.sources import open_source
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.render.video import VideoWriter
from arsses.signals.frames import Frame, ImuSample
from arsses.signals.inputs import PlayerInput
from tests.devices.fakes import picture

DETAILS = Details("cardfighter", "solo", 7, Camera.typical(64, 48))


def frame_at(time):
    return Frame.from_rgb(time, picture(), (ImuSample(time, (np.float64(0.1), 0.2, time), (0.0, -9.8, 0.0)),))


def record(path, times, inputs=None):
    with closing(Recorder(path, VideoWriter(path), DETAILS, live=False)) as recorder:
        for time, players in zip(times, inputs or [None] * len(times), strict=True):
            recorder.add(frame_at(time), players)
    return path


def test_a_recording_gives_back_its_times_samples_controls_and_details(tmp_path):
    times = [3.0, 3.0333337, 3.1, 3.5, 3.51, 3.6]
    tap, held = {0: PlayerInput(taps=frozenset({"a"}))}, {0: PlayerInput(buttons=frozenset({"trigger"}))}
    inputs = [{}, tap, tap, held, held, {0: PlayerInput(), 3: PlayerInput(stick=(0.5, -1.0))}]
    path = record(tmp_path / "run.mp4", times, inputs)

    with closing(open_source(path)) as playback:
        frames = list(playback)
    assert [(frame.time, frame.imu) for frame in frames] == [(time, frame_at(time).imu) for time in times]
    assert [playback.players_at(frame.time) for frame in frames] == inputs
    assert np.abs(frames[-1].rgb.astype(int) - picture()).mean() < 5
    assert playback.details == DETAILS
    assert camera_for(str(path), (64, 48)) == DETAILS.camera


def test_a_slow_encoder_costs_a_live_run_pictures_but_no_samples_taps_or_waiting(tmp_path):
    path, free = tmp_path / "run.mp4", threading.Event()

    class Stuck(VideoWriter):
        def write(self, rgb, time):
            free.wait()
            super().write(rgb, time)

    with closing(Recorder(path, Stuck(path), DETAILS, live=True)) as recorder:
        for step in range(100):
            recorder.add(frame_at(step / 30), {0: PlayerInput(taps=frozenset({"a"} if step == 50 else ()))})
        free.set()
    with closing(open_source(path)) as playback:
        frames = list(playback)
    assert len(frames) == 100 - recorder.dropped <= BACKLOG_FRAMES + 2
    assert sum(len(frame.imu) for frame in frames) == 100
    assert [tap for frame in frames for tap in playback.players_at(frame.time)[0].taps] == ["a"]


def test_a_failing_writer_is_reported_and_never_hangs_the_game(tmp_path):
    class Full(VideoWriter):
        def write(self, rgb, time):
            raise UserError("The disk is full")

    path = tmp_path / "run.mp4"
    with pytest.raises(UserError, match="full"), closing(Recorder(path, Full(path), DETAILS, live=False)) as recorder:
        for step in range(100):
            recorder.add(frame_at(step))
    assert not sidecar_of(path).exists()


def test_a_writer_that_fails_only_as_it_closes_is_reported_too(tmp_path):
    class Full(VideoWriter):
        def close(self):
            raise UserError("The disk is full")

    with pytest.raises(UserError, match="full"):
        Recorder(tmp_path / "run.mp4", Full(tmp_path / "run.mp4"), DETAILS, live=False).close()


def test_a_sidecar_that_a_crash_left_ahead_of_its_video_and_half_written_still_plays(tmp_path):
    path = record(tmp_path / "run.mp4", [0, 0.1, 0.2])
    with sidecar_of(path).open("a") as sidecar:
        sidecar.write('{"time":0.3}\n{"time":0.4,"imu":[[0.')
    assert [frame.time for frame in open_source(path)] == [0, 0.1, 0.2]


CRASH = """
import os, pathlib, sys, numpy
from arsses.devices.recording import Details, Recorder
from arsses.render.video import VideoWriter
from arsses.signals.frames import Frame
path = pathlib.Path(sys.argv[1])
recorder = Recorder(path, VideoWriter(path, growing=True), Details(), live=False)
for step in range(120):
    recorder.add(Frame.from_rgb(step / 30, numpy.full((48, 64, 3), step, numpy.uint8)))
os._exit(1)
"""


def test_a_crash_loses_only_the_end_of_a_recording(tmp_path):
    subprocess.run([sys.executable, "-c", CRASH, tmp_path / "run.mp4"], check=False)
    levels = [int(frame.grey[0, 0]) for frame in open_source(tmp_path / "run.mp4")]
    assert len(levels) >= 75
    assert levels == pytest.approx(range(len(levels)), abs=3)


def test_an_earlier_recording_is_never_overwritten(tmp_path):
    path = record(tmp_path / "run.mp4", [0, 0.1])
    with pytest.raises(UserError, match="choose another name"):
        record(path, [0])
    assert len(list(open_source(path))) == 2


@pytest.mark.parametrize(
    ("sidecar", "said"),
    [
        ('{"version":2,"title":{}}\n', "version 2 recording.*update ARsses"),
        ("", "is damaged"),
        ('{"version":1}\n{"time":"soon"}\n', "is damaged"),
        ('{"version":1}\n{"time":0}\n{"time":5}\n', "does not match its video"),
    ],
)
def test_a_sidecar_that_cannot_be_trusted_is_refused(tmp_path, sidecar, said):
    path = record(tmp_path / "run.mp4", [0, 0.1])
    sidecar_of(path).write_text(sidecar)
    with pytest.raises(UserError, match=said):
        list(open_source(path))
