"""`arsses film`."""

import numpy as np
import pytest
import zxingcpp

from arsses.devices.anchors_file import read_anchors
from arsses.devices.camera_file import read_camera
from arsses.devices.imu_file import read_imu
from arsses.devices.video_file import VideoFile
from arsses.geometry.pose import Pose


def test_a_clips_files_agree_with_its_video(arsses, tmp_path):
    result = arsses("film", "still", "--out", "clip", "--seconds", 0.2, "--seed", 5, "--readout", 20, "--quick")
    assert result.returncode == 0, result.stderr
    clip = tmp_path / "clip"
    frames, poses = list(VideoFile(clip / "video.mp4")), np.loadtxt(clip / "poses.txt")
    assert [frame.time for frame in frames] == pytest.approx(poses[:, 0], abs=1e-4)
    assert len(frames) == 6
    assert len(read_imu(clip / "imu.csv")) == 34
    camera, (anchor,) = read_camera(clip / "camera.json"), read_anchors(clip / "markers.json")
    assert camera.readout == 0.02
    (code,) = zxingcpp.read_barcodes(frames[0].grey)
    camera_from_world = Pose(tuple(poses[0, 1:4]), tuple(poses[0, 4:])).inverse()
    top_left = camera.project(camera_from_world.apply(anchor.corners[0]))
    assert code.text == anchor.text
    assert (code.position.top_left.x, code.position.top_left.y) == pytest.approx(top_left, abs=2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["kitchen"], "choose from table"),
        (["walk", "--room", "attic"], "choose from home"),
        (["walk", "--size", "720p"], "such as 1280x720"),
        (["walk", "--seconds", "nan"], "--seconds"),
        (["walk", "--seed", "-1"], "--seed"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(refusal, tmp_path, arguments, cause):
    assert cause in refusal("film", *arguments, "--out", "clip")
    assert not (tmp_path / "clip").exists()


def test_an_earlier_clip_is_not_replaced_unasked(refusal, tmp_path):
    (tmp_path / "video.mp4").write_text("holiday")
    assert "--force" in refusal("film", "still", "--out", ".")
    assert (tmp_path / "video.mp4").read_text() == "holiday"
