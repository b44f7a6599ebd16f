"""How well `calibrate room` places anchors: `python benchmarks/survey.py [CLIP_FOLDER...] [--with camera+imu ...]`.

A clip folder is what `arsses film survey` writes. The error is the worst corner's, after rigid alignment; the tilt
and the floor's error are those of the room's own frame. With `phone`, it is the console's survey of the frames that
a phone's page would send, which needs anchors that ARsses printed.
"""

import argparse
import os
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from hub import RATE, filmed
from scipy.spatial.transform import Rotation

from arsses.devices.anchors_file import read_anchors
from arsses.devices.imu_file import read_imu, with_imu
from arsses.hub.setting import Setting
from arsses.hub.surveying import survey_recording
from arsses.hub.web.console.bench import RoomJob
from arsses.hub.web.workers import Picture
from arsses.store.rooms import write_room

SHARED_CLIP = Path(__file__).parents[2] / "shared/data/clips/room"
GIVEN = ("camera+imu", "camera", "imu", "nothing")


def through_the_console(video: Path, samples):
    pictures = [Picture(number / RATE, jpeg) for number, jpeg in enumerate(filmed(video, 600))]
    job = RoomJob(pictures[0].checked_size(), None)
    for picture, frame in zip(pictures, with_imu(map(Picture.frame, pictures), samples or ()), strict=True):
        job.see(picture._replace(imu=frame.imu))
    return job.finish().surveyed


def measure(clip: Path, given: str, keep: Path | None) -> str:
    truth = {anchor.text: anchor for anchor in read_anchors(clip / "markers.json")}
    camera = str(clip / "camera.json") if "camera" in given else None
    setting = Setting(str(clip / "video.mp4"), camera=camera, marker_size=next(iter(truth.values())).size)
    samples, start = read_imu(clip / "imu.csv") if "imu" in given else None, time.process_time()
    if "phone" in given:
        surveyed = through_the_console(clip / "video.mp4", samples)
    else:
        surveyed = survey_recording(setting, samples, lambda _: None).finish()
    seconds = time.process_time() - start
    if keep:
        write_room(keep / f"{clip.name}-{given}.zip", surveyed.room, surveyed.feature_map)
    anchors = surveyed.room.anchors
    found, true = np.vstack([a.corners for a in anchors]), np.vstack([truth[a.text].corners for a in anchors])
    centred, wanted = found - found.mean(axis=0), true - true.mean(axis=0)
    turn = Rotation.align_vectors(wanted, centred)[0]
    error = np.linalg.norm(turn.apply(centred) - wanted, axis=1).max()
    tilt, floor = np.degrees(np.arccos(min(turn.apply([0, 0, 1])[2], 1))), (found - true)[:, 2].mean()
    figures = f"{len(anchors):5}/{len(truth)} {1000 * error:9.1f} {tilt:7.2f} {1000 * floor:9.0f} {seconds:6.1f}"
    return "\n    ".join([f"{clip.name:16} {given:11}{figures}", *surveyed.notes])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", nargs="*", type=Path, default=[SHARED_CLIP])
    parser.add_argument("--with", dest="given", nargs="+", choices=(*GIVEN, "phone+imu", "phone"), default=GIVEN)
    parser.add_argument("--keep", type=Path, help="a folder for the rooms")
    options = parser.parse_args()
    print(f"{'clip':16} {'with':11}anchors  error mm   tilt°  floor mm  CPU s")
    for clip in options.clips:
        for given in options.given:
            print(measure(clip, given, options.keep), flush=True)


if __name__ == "__main__":
    main()
