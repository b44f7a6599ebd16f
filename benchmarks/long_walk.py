"""Whether the tracker's time and memory stay flat: one walk, ten times over.

    python benchmarks/long_walk.py [CLIP_FOLDER]

The clip is played again and again, so at the start of each lap the tracker is lost and must find itself in its map.
"""

import math
import resource
import sys
import time
from pathlib import Path

import numpy as np

from arsses.devices.anchors_file import read_anchors
from arsses.devices.camera_file import read_camera
from arsses.devices.sources import open_source
from arsses.signals.frames import Frame
from arsses.vision.tracker import Tracker
from arsses.vision.warm_up import warm_up

ROOM = Path(__file__).parents[2] / "shared" / "data" / "clips" / "room"


def main(clip: Path) -> None:
    greys = [frame.grey for frame in open_source(clip / "video.mp4")]
    places = np.loadtxt(clip / "poses.txt")[:, 1:4]
    warm_up()
    tracker, count = Tracker(read_camera(clip / "camera.json"), anchors=read_anchors(clip / "markers.json")), 0
    print("lap  CPU ms  peak MB  keyframes  features  posed  error mm")
    for lap in range(10):
        start, errors = time.process_time(), []
        for index, grey in enumerate(greys):
            pose = tracker.track(Frame(lap + count / 30, grey, None)).world_from_camera
            errors.append(math.dist(pose.position, places[index]) if pose else math.inf)
            count += 1
        spent, atlas = (time.process_time() - start) / len(greys), tracker.localiser.mapper.atlas
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{lap + 1:3} {1000 * spent:7.1f} {megabytes:8.0f} {len(atlas.keyframes()):10} {len(atlas.features()):9}"
            f" {np.mean(np.array(errors) < 0.1):6.2f} {1000 * np.median(errors):9.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOM)
