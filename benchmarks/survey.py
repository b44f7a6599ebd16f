"""How well `calibrate room` places anchors: `python benchmarks/survey.py [CLIP_FOLDER...] [--with camera+imu ...]`.

A clip folder is what `arsses film survey` writes. The error is the worst corner's, after rigid alignment; the tilt
and the floor's error are those of the room's own frame.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from arsses.devices.anchors_file import read_anchors
from arsses.devices.imu_file import read_imu
from arsses.hub.setting import Setting
from arsses.hub.surveying import survey_recording
from arsses.store.rooms import write_room

SHARED_CLIP = Path(__file__).parents[2] / "shared/data/clips/room"
GIVEN = ("camera+imu", "camera", "imu", "nothing")


def measure(clip: Path, given: str, keep: Path | None) -> str:
    truth = {anchor.text: anchor for anchor in read_anchors(clip / "markers.json")}
    camera = str(clip / "camera.json") if "camera" in given else None
    setting = Setting(str(clip / "video.mp4"), camera=camera, marker_size=next(iter(truth.values())).size)
    start = time.process_time()
    surveyed = survey_recording(
        setting, read_imu(clip / "imu.csv") if "imu" in given else None, lambda _: None
    ).finish()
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
    parser.add_argument("--with", dest="given", nargs="+", choices=GIVEN, default=GIVEN)
    parser.add_argument("--keep", type=Path, help="a folder for the rooms")
    options = parser.parse_args()
    print(f"{'clip':16} {'with':11}anchors  error mm   tilt°  floor mm  CPU s")
    for clip in options.clips:
        for given in options.given:
            print(measure(clip, given, options.keep), flush=True)


if __name__ == "__main__":
    main()
