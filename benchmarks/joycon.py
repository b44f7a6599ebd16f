"""Inclination, swings and steps on real IMU recordings, sent through a simulated Joy-Con and the real driver.

The link loses 2% of reports, steps its timer unevenly and delays reports by 4 ms on average.
Usage: python benchmarks/joycon.py [inclination] [swings] [steps]
"""

import math
import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from arsses.devices.joycon.driver import JoyCons
from arsses.devices.joycon.seating import Place
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import Quirks, SimJoyCon
from arsses.sim.joycon.motions import recorded
from arsses.world.motion.tracker import MotionTracker

DATA = Path(__file__).parents[2] / "shared" / "data" / "imu"
LINK = Quirks(loss=0.02, uneven_timer=True, jitter_s=0.004)
HANDSHAKE_S = 2.0


def through_driver(times, gyro, accel):
    """Moments, on the recording's clock, and the CPU seconds that the motion tracker took."""
    shift = HANDSHAKE_S - times[0]
    joycons = JoyCons(SimBus(SimJoyCon(motion=recorded(times + shift, gyro, accel), quirks=LINK)))
    tracker, moments, cpu_s = MotionTracker(), [], 0.0
    joycons.wait(HANDSHAKE_S)
    joycons.poll()
    while joycons.bus.now() < times[-1] + shift:
        joycons.wait(0.1)
        state, began = joycons.poll()[Place(0)], time.process_time()
        moments += tracker.follow(state)
        cpu_s += time.process_time() - began
    return [moment._replace(time=moment.time - shift) for moment in moments], cpu_s


def recordings(folder):
    for path in sorted((DATA / folder).glob("*.npz")):
        yield path.stem, {key: values.astype(np.float64) for key, values in np.load(path).items()}


def reported(moments, name):
    return [(moment.time, gesture) for moment in moments for gesture in moment.gestures if gesture.name == name]


def madgwick_ups(times, gyro, accel, gain=0.033):
    """Madgwick's six-axis filter (2010) at its usual gain, as the world's up in the sensor's axes."""
    x, y, z, w = Rotation.align_vectors([(0, 0, 1)], [accel[0]])[0].as_quat()
    step_s, ups = float(np.mean(np.diff(times))), []
    for (p, q, r), felt in zip(gyro.tolist(), (accel / np.linalg.norm(accel, axis=1)[:, None]).tolist(), strict=True):
        up = (2 * (x * z - w * y), 2 * (w * x + y * z), 1 - 2 * (x * x + y * y))
        a, b, c = (mine - theirs for mine, theirs in zip(up, felt, strict=True))
        slope = (x * b - y * a, z * a + w * b - 2 * x * c, z * b - w * a - 2 * y * c, x * a + y * b)
        turn = (-x * p - y * q - z * r, w * p + y * r - z * q, w * q - x * r + z * p, w * r + x * q - y * p)
        pull = gain / (math.hypot(*slope) or 1)
        moved = [old + (t / 2 - pull * s) * step_s for old, t, s in zip((w, x, y, z), turn, slope, strict=True)]
        w, x, y, z = (part / math.hypot(*moved) for part in moved)
        ups.append((2 * (x * z - w * y), 2 * (w * x + y * z), 1 - 2 * (x * x + y * y)))
    return np.array(ups)


def inclination_error(data, times, ups):
    """RMS degrees while the sensor moves."""
    scored = (data["movement"] > 0) & np.isfinite(data["quat"]).all(axis=1)
    truth = Rotation.from_quat(data["quat"][scored], scalar_first=True).inv().apply([0, 0, 1])
    ours = np.column_stack([np.interp(data["t"][scored], times, axis) for axis in ups.T])
    angles = np.arctan2(np.linalg.norm(np.cross(ours, truth), axis=1), np.sum(ours * truth, axis=1))
    return math.degrees(math.sqrt(np.mean(angles**2)))


def inclination():
    print(f"{'BROAD trial':44}{'driver':>8}{'Madgwick':>10}{'swings':>8}{'thrusts':>9}{'steps':>7}{'µs a sample':>13}")
    errors = []
    for name, data in recordings("broad"):
        moments, cpu_s = through_driver(data["t"], data["gyr"], data["acc"])
        ups = Rotation.from_quat([moment.rotation for moment in moments]).inv().apply([0, 0, 1])
        ours = inclination_error(data, [moment.time for moment in moments], ups)
        theirs = inclination_error(data, data["t"], madgwick_ups(data["t"], data["gyr"], data["acc"]))
        errors.append((ours, theirs))
        swung, thrust, stepped = (len(reported(moments, gesture)) for gesture in ("swing", "thrust", "step"))
        print(f"{name:44}{ours:7.2f}°{theirs:9.2f}°{swung:8}{thrust:9}{stepped:7}{cpu_s / len(moments) * 1e6:13.0f}")
    print("{:44}{:7.2f}°{:9.2f}°\n".format("mean (target: 1° or less; no swing in 02)", *np.mean(errors, axis=0)))


def strokes(data):
    """Each swing with the index of the sample where it was reported. The recording is spliced, so cuts restart it."""
    for segment in np.unique(data["segment"]):
        rows = np.flatnonzero(data["segment"] == segment)
        if len(rows) > 1:
            times = data["t"][rows]
            gyro, accel = (data[key][rows] * (-1, -1, 1) for key in ("gyr", "acc"))  # its x pointed at the elbow
            for when, swing in reported(through_driver(times, gyro, accel)[0], "swing"):
                if times[0] <= when <= times[-1]:
                    yield rows[times.searchsorted(when)], when + HANDSHAKE_S - times[0] - swing.time, swing


def whole(data, start, end):
    """Whether a run has a second of unspliced motion before it. The others may be only an arm coming back."""
    return data["segment"][max(0, start - 100)] == data["segment"][end - 1]


def swings():
    print(f"{'Tennis (target: 95% of runs)':30}{'runs':>6}{'swung':>7}{'swings':>8}{'outside':>9}  median delay, sense")
    for name, data in recordings("tennis"):
        found, labels = list(strokes(data)), data["label"]
        edges = np.flatnonzero(np.diff(labels, prepend=0, append=0))
        runs = [(start, end) for start, end in pairwise(edges) if labels[start]]
        within = [[swing for row, _, swing in found if start <= row < end] for start, end in runs]
        senses = [
            max(made, key=lambda swing: swing.speed).sense == {1: "forehand", 2: "backhand"}[labels[start]]
            for (start, end), made in zip(runs, within, strict=True)
            if made and labels[start] < 3 and whole(data, start, end)
        ]
        all_ms, hard_ms = (np.median([late for _, late, made in found if made.speed > v]) * 1000 for v in (0, 7))
        print(
            f"{name:30}{len(runs):6}{sum(map(bool, within)):7}{len(found):8}{len(found) - sum(map(len, within)):9}  "
            f"{all_ms:.0f} ms ({hard_ms:.0f} above 7 m/s), {sum(senses)} of {len(senses)} whole strokes as labelled"
        )
    print()


def steps():
    print(f"{'Walking (target: within 5%)':30}{'true':>6}{'ours':>6}{'error':>8}{'other gestures':>16}")
    for name, data in recordings("walking"):
        moments, _ = through_driver(data["t"], np.zeros_like(data["acc"]), data["acc"])
        true, ours = data["steps"][-1] - data["steps"][0], len(reported(moments, "step"))
        others = sum(len(moment.gestures) for moment in moments) - ours
        print(f"{name:30}{true:6.0f}{ours:6}{ours / true - 1:+8.1%}{others:16}")


if __name__ == "__main__":
    for table in (inclination, swings, steps):
        if table.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            table()
