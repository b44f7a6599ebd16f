"""Times play at 720p: each frame of each title, and starting up.

    python benchmarks/play.py [--seconds 15] [TITLE... | all | start]

Cardfighter plays the demo's recording at its own pace, so background work has the time that it has in play. The others
are played by bots, at their most players, in front of the simulator's camera, whose own drawing is not timed.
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

from arsses.hub.contest import Contest
from arsses.hub.demo import SAMPLE
from arsses.hub.outputs import Outputs
from arsses.hub.playing import Order, play
from arsses.hub.setting import Setting
from arsses.render.canvas import Canvas
from arsses.render.renderer import Renderer
from arsses.render.window import Controls
from arsses.titles.registry import all_titles, find_title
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

        def timed(*arguments, **named):
            before = np.array([time.perf_counter(), time.thread_time()])
            result = method(*arguments, **named)
            self._spent[part] += np.array([time.perf_counter(), time.thread_time()]) - before
            return result

        setattr(owner, name, timed)

    def poll(self):
        self._spent.clear()
        return Controls()

    def show(self, rgb):
        if "rules" in self._spent:
            self.frames.append(dict(self._spent))


def frame_times(stopwatch, title, seconds):
    """Milliseconds, as frames x (wall, CPU), of track, rules, draw, their sum, and that with the rasteriser."""
    stopwatch.frames = []
    source, players = (str(SAMPLE), None) if title.name == "cardfighter" else ("sim", title.players[1])
    play(Order(title, players=players), Setting(source, seconds=seconds, opened=Outputs(stopwatch)), print)
    track, rules, draw, read, upload = (
        1000 * np.array([frame[part] for frame in stopwatch.frames[1:]])
        for part in ("track", "rules", "draw", "read", "upload")
    )
    return track, rules, draw - upload, track + rules + draw - upload, track + rules + draw + read


def frames(titles, seconds):
    stopwatch = Stopwatch()
    stopwatch.watch(Tracker, "track", "track")
    stopwatch.watch(Contest, "step", "rules")
    stopwatch.watch(Renderer, "draw", "draw")
    stopwatch.watch(Renderer, "read", "read")
    stopwatch.watch(Canvas, "show", "upload")
    print("Milliseconds a frame; in brackets, the frame thread's CPU. Rules include the bots and the view.")
    print(f"{'':16}{'track':>14}{'rules':>14}{'draw':>14}{'median of sum':>14}{'rasterised, 99th':>18}")
    for title in titles:
        *parts, whole = frame_times(stopwatch, title, seconds)
        figures = [*(np.median(part, axis=0) for part in parts), np.percentile(whole, 99, axis=0)]
        print(f"{title.name:16}" + "".join(f"{wall:.1f} ({cpu:.1f})".rjust(14) for wall, cpu in figures), flush=True)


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


def starts():
    print(f"{'seconds':34}{'wall':>8}{'CPU':>8}")
    with tempfile.TemporaryDirectory() as folder:
        until_overlay, out = ("-c", UNTIL_FIRST_OVERLAY), ("--out", f"{folder}/start.mp4")
        launches = {
            "--help": ("-m", "arsses", "--help"),
            "first overlay, demo": (*until_overlay, "demo", *out),
            "first overlay, simulated table": (*until_overlay, "play", "cardfighter", "--source", "sim", *out),
            "first overlay, simulated room": (*until_overlay, "play", "tennis", "--source", "sim", *out),
        }
        for name, arguments in launches.items():
            wall, cpu = launch_seconds(*arguments)
            print(f"{name:34}{wall:8.2f}{cpu:8.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["cardfighter"])
    parser.add_argument("--seconds", type=float, default=15)
    asked = parser.parse_args()
    if asked.names == ["start"]:
        starts()
    else:
        frames(all_titles() if asked.names == ["all"] else list(map(find_title, asked.names)), asked.seconds)


if __name__ == "__main__":
    main()
