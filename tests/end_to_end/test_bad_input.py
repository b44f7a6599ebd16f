import av
import numpy as np
import pytest

from arsses.errors import UserError
from arsses.hub.demo import SAMPLE
from arsses.hub.setting import Setting
from arsses.render.video import VideoWriter
from arsses.vision.warm_up import warm_up


@pytest.fixture(params=["play cardfighter", "view"])
def command(request):
    return request.param.split()


@pytest.mark.parametrize(("content", "cause"), [(b"", "is empty"), (b"A shopping list\n" * 99, "not a video")])
def test_a_file_that_is_no_video_is_refused(refusal, command, tmp_path, content, cause):
    (tmp_path / "clip.mp4").write_bytes(content)
    assert cause in refusal(*command, "--source", "clip.mp4", "--out", "out.mp4")
    assert not (tmp_path / "out.mp4").exists()


def test_a_truncated_video_is_played_as_far_as_it_goes(refusal, command, tmp_path):
    warm_up()  # or the very first run also says that it is compiling
    clip = tmp_path / "clip.mp4"
    with VideoWriter(clip) as writer:
        for index, rgb in enumerate(np.random.default_rng(0).integers(0, 256, (30, 120, 160, 3), np.uint8)):
            writer.write(rgb, index / 30)
    clip.write_bytes(clip.read_bytes()[: clip.stat().st_size // 2])
    assert "cut short" in refusal(*command, "--source", clip, "--out", "out.mp4")
    with av.open(str(tmp_path / "out.mp4")) as video:
        assert video.streams.video[0].frames > 5


def test_a_missing_camera_is_named(refusal, command):
    assert "amera 97" in refusal(*command, "--source", "97")


def test_a_malformed_camera_file_is_named(refusal, command, tmp_path):
    (tmp_path / "lens.json").write_text('{"width": 1280, "matrix": [1, 2')
    assert "lens.json" in refusal(*command, "--source", SAMPLE, "--camera", "lens.json")


def test_the_video_cannot_replace_its_own_source(tmp_path):
    with pytest.raises(UserError, match="replace the source"):
        Setting(str(tmp_path / "clip.mp4"), tmp_path / "clip.mp4")


@pytest.mark.parametrize("number", [{"seconds": 0}, {"seconds": float("nan")}, {"marker_size": 45}])
def test_senseless_numbers_are_refused(number):
    with pytest.raises(UserError, match="cannot be"):
        Setting("sim", **number)
