"""Feeds spoilt input to each parser that ARsses has of its own, and then uses whatever the parser lets through.

    python benchmarks/fuzz.py [CPU SECONDS FOR EACH] [TARGET...]

A fault is anything but a one-line refusal or a sound result: a traceback, an overflow, a number that is not finite,
5 s of CPU on one case, or 1 GB. Cases are seeded by their number, and the first few of each target are tests.
"""

import asyncio
import io
import json
import os
import random
import re
import signal
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
import zlib
from collections import Counter
from contextlib import closing, contextmanager, suppress
from dataclasses import is_dataclass
from functools import cache
from itertools import count, islice
from pathlib import Path

import cv2
import msgspec
import numpy as np
import psutil
import yaml

from arsses.devices.anchors_file import anchors_json, read_anchors
from arsses.devices.camera_file import read_camera
from arsses.devices.imu_file import read_imu
from arsses.devices.joycon import capture as captures
from arsses.devices.joycon.driver import JoyCons
from arsses.devices.recording import Playback, sidecar_of
from arsses.devices.sources import open_source
from arsses.engine.journal import journalling, replay
from arsses.engine.match import Match
from arsses.engine.setup import FIELD
from arsses.engine.simulation import simulate
from arsses.errors import UserError
from arsses.folders import bundled
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.headsets import find_headset
from arsses.hub.web import keeping
from arsses.hub.web.console.desk import Desk
from arsses.hub.web.console.orders import Ask, Measure
from arsses.hub.web.evening import Evening
from arsses.hub.web.limits import Refusal
from arsses.hub.web.lobby import Choice
from arsses.hub.web.messages import decode
from arsses.hub.web.phones import Phones
from arsses.hub.web.scenes import Studio
from arsses.hub.web.workers import Sight
from arsses.render.optics import Lenses, glasses_eye, lens_mesh
from arsses.render.video import VideoWriter
from arsses.room.room import quick_room
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import SimJoyCon
from arsses.store.rooms import read_room, write_room
from arsses.titles.registry import find_title
from arsses.vision.tracker import Tracker
from arsses.vision.warm_up import warm_up
from arsses.world.motion.tracker import MotionTracker

MOST_SECONDS, MOST_BYTES = 5, 1 << 30
LARGEST = 1e12  # a larger number overflows a few products later
NUMBERS = [*map(str, (0, -0.0, -1, 1, 2, 0.5, 64, 255, 999, -999, 4096, 1e9, -1e9, 1e-9, 1e-320, 1e18, 1e154, 1e308))]
NUMBERS += ["-1e308", "1e999", "NaN", "inf", "9" * 19, "9" * 5000]
VALUES = ["null", "true", '""', "[]", "{}", '"é\\u0000\\n"', '"\\ud800"', '"NaN"', '"1e308"', "[" * 3000 + "]" * 3000]
ROOM = msgspec.structs.replace(FIELD, anchors=quick_room("door", 0.15).anchors, spawns=((1.0, 1.0), (-1.0, 2.0)))
TITLES = "super-lasercon", "specters", "tennis", "centipede", "cardfighter", "monster-cards", "jump-zone", "robot-arena"
TARGETS = {}


class Spoiler(random.Random):
    def __call__(self, data):
        """Mostly one change, since the first one that is noticed hides the rest."""
        data = data.encode() if isinstance(data, str) else data
        ways = (self._bytes, self._cut, self._splice, *[self._number] * 5, self._every_number, *[self._token] * 2)
        for _ in range(self.choice((1, 1, 1, 2, 4))):
            data = self.choice(ways)(data or b" ")
        return data

    def _bytes(self, data):
        at, new = self.randrange(len(data)), self.choice((self.randbytes(1), self.randbytes(8), b"\xff" * 8, bytes(8)))
        return data[:at] + new + data[at + len(new) :]

    def _cut(self, data):
        return data[: self.randrange(len(data))]

    def _splice(self, data):
        start, end = sorted(self.randrange(len(data)) for _ in range(2))
        return data[:start] + data[start:end] * self.choice((0, 2, 9)) + data[end:]

    def _number(self, data):
        return self._swap(data, rb"-?\d+\.?\d*(e-?\d+)?", NUMBERS)

    def _every_number(self, data):
        """A wrong unit or origin, which leaves the numbers in agreement with each other."""
        scale, shift = self.choice(((1e3, 0), (1e-3, 0), (-1, 0), (0, 0), (1e150, 0), (1, 1e6), (1, 1e13)))
        return re.sub(rb"-?\d+\.\d+", lambda found: repr(float(found[0]) * scale + shift).encode(), data)

    def _token(self, data):
        return self._swap(data, rb'"[^"]*"|\[[^\[\]]*\]|\{[^{}]*\}|[\w.]+', VALUES)

    def _swap(self, data, pattern, choices):
        if not (found := list(re.finditer(pattern, data))):
            return self._bytes(data)
        start, end = self.choice(found).span()
        return data[:start] + self.choice(choices).encode() + data[end:]

    def file(self, path, data):
        path.write_bytes(self(data))
        return path


def require_sound(value):
    if isinstance(value, float | np.ndarray):
        assert np.all(np.abs(value) < LARGEST), f"{np.abs(value).max()} was let through"
    elif isinstance(value, msgspec.Struct):
        require_sound(msgspec.structs.astuple(value))
    elif isinstance(value, dict) or is_dataclass(value):
        require_sound(list((value if isinstance(value, dict) else vars(value)).values()))
    elif isinstance(value, list | tuple):
        for part in value:
            require_sound(part)


def target(case):
    TARGETS[case.__name__] = case
    return case


@target
def camera(spoil, folder):
    text = bundled("samples", "walk-camera.json").read_text()
    fields = json.loads(text)
    lens = {"model": "fisheye", "radial": [0.01, 0.002, 0.0, 0.0], "tangential": [0.0, 0.0]}
    ros = {"image_width": 960, "image_height": 540, "camera_matrix": {"data": np.ravel(fields["matrix"]).tolist()}}
    rational = {"distortion_coefficients": {"data": [0.1, 0.01, 0.0, 0.0, 0.0, 0.2, 0.0, 0.0]}}
    forms = text, json.dumps(fields | {"lens": lens}), yaml.dump(ros | rational), yaml.dump(fields)
    read = read_camera(spoil.file(folder / "camera.json", spoil.choice(forms))).resized(1280, 720)
    require_sound((read, read.lens, read.project(read.rays([(read.cx + 9, read.cy - 9)]))))


@target
def anchors(spoil, folder):
    require_sound(read_anchors(spoil.file(folder / "anchors.json", anchors_json(ROOM.anchors))))


@target
def imu(spoil, folder):
    rows = "".join(f"{row / 200},0.1,-0.2,0.05,0.3,-9.8,0.4\n" for row in range(200))
    require_sound(read_imu(spoil.file(folder / "imu.csv", "time,gx,gy,gz,ax,ay,az\n" + rows)))


@target
def headset(spoil, folder):
    preset = bundled("calibration", "viewers", spoil.choice(("cardboard-1.json", "glasses-1080.json")))
    profile = find_headset(str(spoil.file(folder / "headset.json", preset.read_bytes()))).profile
    if isinstance(profile, Lenses):
        require_sound(lens_mesh(profile, Camera.typical(1280, 720), profile.screen, 1))
    else:
        require_sound(glasses_eye(profile, profile.screen, 1))


@cache
def written(write):
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, "seed.mp4"))
        return path.read_bytes()


def write_capture(path):
    captures.record(SimBus(SimJoyCon()), path, 1.2, lambda: None)


@target
def capture(spoil, folder):
    motion = MotionTracker()
    for state in captures.replay(captures.read_capture(spoil.file(folder / "capture", written(write_capture)))):
        require_sound((state, motion.follow(state)))


@target
def hid(spoil, folder):
    """Through the live driver, from the handshake to the infrared camera."""

    class Noisy(SimJoyCon):
        def read(self, now):
            report = super().read(now)
            return spoil(report)[:362] if report and spoil.random() < share else report

    share, motion = spoil.choice((0.05, 0.3, 1.0)), MotionTracker()
    with JoyCons(SimBus(Noisy(picture=np.zeros((160, 120), np.uint8)))) as joycons:
        for step in range(12):
            joycons.wait(0.25)
            for place, state in joycons.poll().items():
                require_sound((state, motion.follow(state)))
                if step == 5:
                    joycons.sessions()[place].start_camera((40, 30))


def write_film(path):
    with VideoWriter(path) as writer:
        for index in range(2):
            writer.write(np.zeros((48, 64, 3), np.uint8), index / 30)


@target
def recording(spoil, folder):
    head = {"version": 1, "title": "specters", "mode": "", "seed": 3, "players": 1, "options": {"time": 60.0}}
    head["camera"] = json.loads(bundled("samples", "walk-camera.json").read_text())
    player = {"wand": [[[0.1, 0.2, 1.3], [0.0, 0.0, 0.0, 1.0]], 0.0, 0.1], "stick": [0.5, 0.0], "taps": ["trigger"]}
    player["gestures"] = [{"name": "swing", "time": 0.0, "speed": 4.0, "direction": [1.0, 0.0, 0.0]}]
    first = {"time": 0.0, "imu": [[0.0, [0.1, 0.0, 0.0], [0.0, -9.8, 0.0]]], "controls": [[0.0, {"0": player}]]}
    (video := folder / "recording.mp4").write_bytes(written(write_film))
    spoil.file(sidecar_of(video), "".join(json.dumps(line) + "\n" for line in (head, first, {"time": 0.0333})))
    with closing(Playback(video)) as playback:
        require_sound([(frame.time, frame.imu, playback.players_at(frame.time)) for frame in playback])


def write_plain_room(path):
    write_room(path, ROOM, {"poses": np.eye(4)[None], "version": np.array([1])})


@target
def room(spoil, folder):
    """The zip, or one of its members under a right checksum."""
    whole, path = written(write_plain_room), folder / "room.zip"
    spoilt = spoil.choice(("", "map/poses.npy", *["room.json"] * 4))
    with zipfile.ZipFile(io.BytesIO(whole)) as good, zipfile.ZipFile(path, "w") as bad:
        for name in good.namelist():
            bad.writestr(name, spoil(good.read(name)) if name == spoilt else good.read(name))
    read, _ = read_room(path if spoilt else spoil.file(path, whole))
    require_sound(read)
    assert all(anchor.size > 0 and anchor.is_square() for anchor in read.anchors)
    simulate(Match.start(find_title(spoil.choice(TITLES[:4])), room=read), seconds=0.2, on_frame=require_sound)


@cache
def mapped_walk():
    with closing(open_source(bundled("samples", "walk.mp4"))) as source:
        frames = list(islice(source, 3))
    return *read_room(Path(__file__).parents[1] / "tests/vision/data/room-version-1.zip"), frames


@target
def feature_map(spoil, folder):
    """One of its arrays, under a right checksum."""
    surveyed, arrays, frames = mapped_walk()
    name = spoil.choice(sorted(arrays))
    array = arrays[name].astype(spoil.choice([arrays[name].dtype] * 4 + [float, np.int8]))
    with np.errstate(all="ignore"):
        where = spoil.choice((spoil.randrange(array.size), slice(None), slice(None, None, 7)))
        array.flat[where] = np.array(float(spoil.choice(NUMBERS))).astype(array.dtype)
    array = spoil.choice([array] * 9 + [array[1:], array[:0], array[None]])
    tracker = Tracker(anchors=surveyed.anchors, saved_map={**arrays, name: array})
    for frame in frames:
        require_sound(tracker.track(frame).world_from_camera)


@cache
def under_way(title):
    match = Match.start(find_title(title))
    simulate(match, seconds=3)
    return match.snapshot()


@target
def snapshot(spoil, folder):
    match = Match.resume(spoil(under_way(spoil.choice(TITLES[:4]))), find_title)
    simulate(match, seconds=0.1, on_frame=require_sound)
    require_sound(match.view(0))


def write_journal(path):
    match = Match.start(find_title("lasercon"))
    with journalling(path, match) as journal:
        simulate(match, seconds=1.2, journal=journal)


@target
def journal(spoil, folder):
    """The file, or the records inside its compression."""
    heading, _, packed = written(write_journal).partition(b"\n")
    packed = spoil(packed) if spoil.random() < 0.3 else zlib.compress(spoil(zlib.decompress(packed)))
    (folder / "journal").write_bytes(heading + b"\n" + packed)
    require_sound(replay(folder / "journal", find_title).match.state.inputs)


class Night:
    """An evening with a phone in each role, on a clock of its own. It stands in for the workers too."""

    ready = True

    def __init__(self, title, tracker=None):
        self.now, self._tracker = 100.0, tracker
        self.evening = Evening(clock=lambda: self.now)
        self.evening.set_room(ROOM)
        self.evening.choose(Choice(title))
        self.phones = Phones(self.evening, self, studio())
        roles = ["held", "wand"] if self.evening.title.runs else ["held", "viewer", "wand"]
        self.visits = [self.join(self.greeting(role)) for role in roles]

    def greeting(self, role):
        return json.dumps(
            {"token": self.evening.join_token, "visit": "0123-abcd", "name": "Zoë", "role": role}
        ).encode()

    def join(self, greeting):
        return self.phones.visit(f"{json.loads(self.phones.join(greeting))['key']}.0123-abcd")

    def tick(self):
        """The rules cannot refuse, so here even a UserError is a fault."""
        self.now += 0.05
        try:
            self.evening.tick()
        except UserError as error:
            raise AssertionError(error) from error
        require_sound(self.evening.inputs)

    async def track(self, phone, picture, *_):
        if self._tracker is None:
            return Sight(picture.time, Camera.typical(320, 180), Pose.looking((0, -1, 1.5), (0, 0, 0)))
        tracking = self._tracker.track(picture.frame())
        return Sight(picture.time, tracking.camera, tracking.world_from_camera, tracking.markers)

    def forget(self, phone):
        pass

    def ask(self, question, visit, message):
        try:
            return asyncio.run(question(visit, message))
        except Refusal:
            return None


@cache
def studio():
    return Studio()


@cache
def jpegs():
    with closing(open_source(bundled("samples", "cardfighter.mp4"))) as source:
        return [cv2.imencode(".jpg", frame.grey)[1].tobytes() for frame in islice(source, 6)]


def motion_at(now):
    return [[round(now - age / 60, 3), 0.1, 3.0, -0.2, 0.3, -9.8, 0.5] for age in (2, 1, 0)]


def frame_message(now, jpeg, spoil=str.encode):
    screen = {"width": 640, "height": 360, "insets": [0, 9, 0, 9]}
    viewer = {"viewer": {"pixels": [640, 360], "width_m": 0.12, "lens_spacing_m": 0.06}}
    head = spoil(json.dumps({"time": now, "screen": screen | viewer, "motion": motion_at(now), "lens": "a", "has": 1}))
    return len(head).to_bytes(4, "little") + head + jpeg


@target
def phone_reports(spoil, folder):
    night = Night(spoil.choice(TITLES))
    for visit in night.visits:
        night.ask(night.phones.frame, visit, frame_message(night.now, jpegs()[0]))
    night.evening.start(seed=1)
    for number in range(1, 13):
        for visit in night.visits:
            edges = [[number, night.now, "trigger", number % 2 == 1, [0.1, -0.2]]]
            report = {"offset": 0.0, "motion": motion_at(night.now), "edges": edges, "stick": [0.5, 0.0], "held": ["a"]}
            night.ask(night.phones.report, visit, (spoil if number > 2 else str.encode)(json.dumps(report)))
        night.tick()
    with suppress(Refusal):
        night.join(spoil(night.greeting("camera")))


@target
def phone_frames(spoil, folder):
    """Through the real tracker, and on to the scene that goes back."""
    night = Night("cardfighter", Tracker(size_of=lambda _: 0.045))
    night.evening.start(seed=1)
    for jpeg in jpegs():
        head, body = (spoil, jpeg) if spoil.random() < 0.7 else (str.encode, spoil(jpeg))
        night.ask(night.phones.frame, night.visits[0], frame_message(night.now, body, head))
        night.tick()


_ORDERS = [
    {"do": "choose", "choice": {"title": "centipede", "seats": 4, "options": {"time": 60.0}, "bot_skill": 0.5}},
    {"do": "rename", "guest": 1, "name": "Ana"},
    {"do": "side", "guest": 1, "team": 0},
    {"do": "edit", "step": "select", "tool": "object"},
    *({"do": "edit", "step": "use", "at": at, "height": 0.5} for at in ([1.5, 1.5], [2.5, 1.5], [2.5, 2.5])),
    {"do": "edit", "step": "close", "name": "Box", "height": 0.5},
    {"do": "edit", "step": "move", "at": [1.5, 1.5], "to": [1.2, 1.4]},
    {"do": "edit", "step": "undo"},
    {"do": "ruler", "batch": "ABCD", "millimetres": 98.5},
    {"do": "dismiss", "guest": 3},
    {"do": "referee", "call": "start"},
    {"do": "referee", "call": "pause"},
]


@target
def console_orders(spoil, folder):
    async def give():
        for order in _ORDERS:
            try:
                asked = decode((spoil if spoil.random() < 0.3 else str.encode)(json.dumps({"order": order})), Ask)
                if asked.order and not isinstance(asked.order, Measure):  # which would open a real camera
                    await desk.obey(asked.order)
            except (UserError, Refusal):
                pass
            night.tick()
            require_sound(desk.report(0))

    (folder / "edited.zip").unlink(missing_ok=True)
    night = Night("lasercon")
    with closing(Desk(night.evening, folder / "edited.zip")) as desk:
        asyncio.run(give())


@target
def evening(spoil, folder):
    night = Night("centipede")
    night.evening.start(seed=1)
    keeping.write_kept(spoil(night.evening.snapshot()))
    night.evening = Evening(keeping.read_kept(), lambda: night.now)
    night.tick()


def run_case(name, number, folder):
    """Whether the input was accepted. A fault is raised."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        try:
            TARGETS[name](Spoiler(f"{name} {number}"), folder)
        except (UserError, Refusal) as refusal:
            words = refusal.reason if isinstance(refusal, Refusal) else str(refusal)
            assert "\n" not in words and len(words) < 1000, f"the refusal is no short line: {words[:200]!r}"
            return False
    return True


@contextmanager
def capped():
    import resource

    def overdue(*_):
        raise AssertionError(f"a case took {MOST_SECONDS} s")

    usual = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + MOST_BYTES, usual[1]))
    signal.signal(signal.SIGPROF, overdue)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, usual)


def main(seconds=20, *names):
    warm_up()
    print(f"{'':16}{'cases':>8}{'accepted':>10}{'faults':>8}{'slowest s':>11}")
    sound = True
    for name in names or TARGETS:
        faults, examples, accepted, slowest, end = Counter(), {}, 0, 0.0, time.process_time() + float(seconds)
        with tempfile.TemporaryDirectory() as folder:
            os.environ["ARSSES_HOME"] = folder
            for number in count():
                if (began := time.process_time()) > end:
                    break
                try:
                    with capped():
                        accepted += run_case(name, number, Path(folder))
                except Exception as error:
                    frames = traceback.extract_tb(error.__traceback__)
                    where = next(
                        (each for each in reversed(frames) if "arsses" in Path(each.filename).parts), frames[-1]
                    )
                    faults[key := (type(error).__name__, Path(where.filename).name, where.lineno)] += 1
                    examples.setdefault(key, f"case {number}: {str(error)[:150]!r}")
                slowest = max(slowest, time.process_time() - began)
        print(f"{name:16}{number:8}{accepted:10}{faults.total():8}{slowest:11.2f}", flush=True)
        for key, times in faults.items():
            print(f"  {times} x {key[0]} at {key[1]}:{key[2]}, such as {examples[key]}")
        sound &= not faults
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
