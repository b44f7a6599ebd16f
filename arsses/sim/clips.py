"""Writes a film and its ground truth as a clip folder."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
import numpy as np

from arsses.codes.anchors import Anchor
from arsses.devices.anchors_file import write_anchors
from arsses.devices.camera_file import write_camera
from arsses.devices.imu_file import COLUMNS
from arsses.folders import replacing
from arsses.render.video import VideoWriter
from arsses.signals.frames import Frame
from arsses.sim.truth import Truth

FILES = ("video.mp4", "camera.json", "poses.txt", "markers.json", "imu.csv")


def write_clip(folder: Path, frames: Iterable[Frame], truth: Truth) -> None:
    """If filming is interrupted, the folder holds a shorter clip."""
    poses: list[Sequence[float]] = []
    samples: list[Sequence[float]] = []
    with VideoWriter(folder / "video.mp4") as video:
        try:
            for frame in frames:
                pose = truth.world_from_camera(frame.time)
                video.write(frame.rgb, frame.time)
                poses.append((frame.time, *pose.position, *pose.rotation))
                samples += [(sample.time, *sample.gyro, *sample.accel) for sample in frame.imu]
        finally:
            if poses:
                _write_truth(folder, truth, poses, samples)


def _write_truth(folder: Path, truth: Truth, poses: list[Sequence[float]], samples: list[Sequence[float]]) -> None:
    markers = [
        {"text": code.text, "size": code.size, "corners": corners.round(6).tolist()}
        for code, corners in truth.markers(0.0).items()
    ]
    write_anchors(folder / "markers.json", msgspec.convert(markers, list[Anchor]))
    write_camera(folder / "camera.json", truth.rig.camera)
    with replacing(folder / "poses.txt") as scratch:
        np.savetxt(scratch, poses, "%.6f", header="time x y z qx qy qz qw")
    with replacing(folder / "imu.csv") as scratch:
        np.savetxt(scratch, samples, "%.5f", ",", header=",".join(COLUMNS), comments="")
