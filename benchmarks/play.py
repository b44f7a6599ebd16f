"""Times play: each frame of the demo's recording at 720p, and starting up.

python benchmarks/play.py [--seconds 15]

Frames come at the recording's pace, as a camera's would, so background work has the time that it has in play.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from arsses.devices.recording import Playback
from arsses.engine.driver import Driver
from arsses.engine.match import Match
from arsses.hub.contest import Contest
from arsses.hub.controllers import Recorded
from arsses.hub.demo import SAMPLE
from arsses.hub.feed import Feed
from arsses.hub.loop import FrameLoop
from arsses.hub.outputs import Outputs
from arsses.render.canvas import Canvas
from arsses.render.renderer import Renderer
from arsses.render.window import Controls
from arsses.titles.cardfighter.rules import Cardfighter
from arsses.vision.tracker import Tracker

# The real program, which leaves as soon as it has drawn a creature. Any screen is hidden from it.
UNTIL_FIRST_OVERLAY = """
import os, sys
from arsses.cli.main import main
from arsses.hub.loop import FrameLoop
show = FrameLoop._show
def show_once(loop, tracking, overlay):
    show(loop, tracking, overlay)
    if overlay.view.nodes:
        os._exit(0)
FrameLoop._show = show_once
main()
"""


class Stopwatch:
    """Stands in for the window, and adds up what each frame spent in the methods that it watches."""

    def __init__(self):
        self.frames, self._spent = [], defaultdict(lambda: np.zeros(2))

    def watch(self, owner, name, part):
        method = getattr(owner, name)

        def timed(*arguments):
            before = np.array([time.perf_counter(), time.thread_time()])
            result = method(*arguments)
            self._spent[part] += np.array([time.perf_counter(), time.thread_time()]) - before
            return result

        setattr(owner, name, timed)

    def poll(self):
        self._spent.clear()
        return Controls()

    def show(self, rgb):
        if "rules" in self._spent:
            self.frames.append(dict(self._spent))


def frame_times(seconds):
    """Milliseconds for each part, as frames x (wall, this thread's CPU)."""
    stopwatch, playback = Stopwatch(), Playback(SAMPLE)
    stopwatch.watch(Tracker, "track", "track")
    stopwatch.watch(Contest, "step", "rules")
    stopwatch.watch(Renderer, "draw", "draw")
    stopwatch.watch(Renderer, "read", "read")
    stopwatch.watch(Canvas, "show", "upload")
    match = Match.start(Cardfighter, playback.details.mode, seed=playback.details.seed)
    contest = Contest(Driver(match), [Recorded(playback)], attended=False)
    FrameLoop(Feed.of(playback), Outputs(stopwatch), print).run(contest, seconds)
    track, rules, draw, read, upload = (
        1000 * np.array([frame[part] for frame in stopwatch.frames[1:]])
        for part in ("track", "rules", "draw", "read", "upload")
    )
    return {
        "track": track,
        "rules and view": rules,
        "draw (Python and GL calls)": draw - upload,
        "rasteriser (upload to read-back)": upload + read,
        "all but the rasteriser": track + rules + draw - upload,
        "all": track + rules + draw + read,
    }


def launch_seconds(*arguments):
    """The best of five launches, as (wall, CPU). The first fills the caches that a user's first run would."""
    hidden = ("PYTHONDONTWRITEBYTECODE", "DISPLAY", "WAYLAND_DISPLAY")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    runs = []
    for _ in range(5):
        start, before = time.perf_counter(), os.times()
        subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
        runs.append((time.perf_counter() - start, sum(np.subtract(os.times(), before)[2:4])))
    return np.min(runs, axis=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, help="of the recording; by default all of it")
    print(f"{'ms a frame at 720p':34}{'median':>8}{'99th':>8}{'CPU median':>12}{'CPU 99th':>10}")
    for part, times in frame_times(parser.parse_args().seconds).items():
        (wall, cpu), (wall_99, cpu_99) = np.percentile(times, (50, 99), axis=0)
        print(f"{part:34}{wall:8.1f}{wall_99:8.1f}{cpu:12.1f}{cpu_99:10.1f}")
    print(f"\n{'seconds':34}{'wall':>8}{'CPU':>8}")
    with tempfile.TemporaryDirectory() as folder:
        launches = {
            "--help": ("-m", "arsses", "--help"),
            "launch to first overlay frame": ("-c", UNTIL_FIRST_OVERLAY, "demo", "--out", f"{folder}/demo.mp4"),
        }
        for name, arguments in launches.items():
            wall, cpu = launch_seconds(*arguments)
            print(f"{name:34}{wall:8.2f}{cpu:8.2f}")


if __name__ == "__main__":
    main()
