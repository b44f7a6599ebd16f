"""The hub under load on loopback, and how well a phone's overlay sits on its cards over a poor link.

    python benchmarks/hub.py [SECONDS] [PHONES]

The phones here are scripts that keep to the page's rules for sending: 15 frames a second, three at most unanswered.
Latency is timed by them, so it includes TLS both ways and their own share of the cores.
"""

import asyncio
import gc
import itertools
import json
import os
import random
import re
import secrets
import ssl
import subprocess
import sys
import tempfile
import time
import urllib.request
import zlib
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path

import cv2
import numpy as np
import psutil
import zxingcpp
from websockets.asyncio.client import connect

from arsses.devices.anchors_file import read_anchors
from arsses.devices.sources import open_source
from arsses.hub.web.messages import Capture, Screen, pack, unpack
from arsses.hub.web.scenes import Scene
from arsses.room.room import Room, square
from arsses.store.rooms import write_room

ROOT = Path(__file__).parents[1]
ROOM_CLIP = ROOT.parent / "shared" / "data" / "clips" / "room"
RATE, MOST_IN_FLIGHT, FRAME_BYTES = 15, 3, 38_000
SCREEN = Screen(1280, 720)


def filmed(video, seconds):
    """Every other frame, each as large as the page would make it."""
    jpegs, quality = [], 60.0
    with closing(open_source(str(video))) as source:
        for frame in itertools.islice(source, 0, round(30 * seconds), 2):
            jpegs.append(
                cv2.imencode(".jpg", frame.rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, round(quality)])[1].tobytes()
            )
            quality = min(max(quality * (FRAME_BYTES / len(jpegs[-1])) ** 0.3, 30), 85)
    return jpegs


@contextmanager
def serving(home, *options):
    command = [sys.executable, "-m", "arsses", "serve", "--host", "127.0.0.1", "--port", "0", "--afresh", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"ARSSES_HOME": home}) as hub:
        try:
            address = next(found for line in hub.stdout if (found := re.search(r"https://(\S+)/#(\S+)", line)))
            trust = ssl.create_default_context(cafile=Path(home, "hub", "certificate.pem"))
            yield psutil.Process(hub.pid), (*address.groups(), trust)
        finally:
            hub.terminate()


class Phone:
    def __init__(self, host, token, trust):
        visit = secrets.token_hex(8)
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust)
        )
        welcome = opener.open(f"https://{host}/phone/join", json.dumps({"token": token, "visit": visit}).encode())
        ticket = f"{json.load(welcome)['key']}.{visit}"
        options = {"ssl": trust, "origin": f"https://{host}", "subprotocols": [ticket], "proxy": None}
        self.connect = lambda channel: connect(f"wss://{host}/phone/{channel}", **options)
        self.advice, self.ready = "getting ready", False
        self.sizes = defaultdict(list)  # of each kind of message
        self.shots, self.blobs = [], {}  # each frame's number, its scene and its latency

    def megabits(self):
        """A second, both ways, were every frame answered."""
        return 8e-6 * sum(
            rate * np.mean(self.sizes[kind]) for kind, rate in (("frame", RATE), ("scene", RATE), ("report", 20))
        )

    async def report(self):
        async with self.connect("report") as socket:
            while True:
                message = b"\0\0\0\0" + json.dumps({"offset": 0, "ready": self.ready}).encode()
                await socket.send(message)
                answer = await socket.recv()
                self.advice = json.loads(answer[8:])["status"]["advice"]
                self.sizes["report"].append(len(message) + len(answer))
                await asyncio.sleep(0.05)

    async def film(self, jpegs, seconds, delay=lambda: 0.0):
        self.shots, self.sizes, sent, start = [], defaultdict(list), {}, time.monotonic()

        async def listen():
            async for answer in socket:
                number = int.from_bytes(answer[:4], "little")
                latency = time.monotonic() - sent[number]
                asyncio.get_running_loop().call_later(delay(), sent.pop, number)
                if len(answer) > 8:
                    scene, body = unpack(zlib.decompress(answer[8:]), Scene)
                    ends = itertools.accumulate(length for _, length in scene.sent)
                    self.blobs |= {
                        key: body[end - size : end] for (key, size), end in zip(scene.sent, ends, strict=True)
                    }
                    self.sizes["scene"].append(len(answer))
                    self.shots.append((number, scene, latency))

        async with self.connect("frame") as socket:
            listening = asyncio.create_task(listen())
            await asyncio.sleep(random.random() / RATE)
            while (number := int((time.monotonic() - start) * RATE)) < seconds * RATE:
                if len(sent) < MOST_IN_FLIGHT and number not in sent:
                    capture = Capture(start + number / RATE, SCREEN, has=self.shots[-1][1].number if self.shots else 0)
                    message = number.to_bytes(4, "little") + pack(capture, jpegs[min(number, len(jpegs) - 1)])
                    sent[number] = time.monotonic()
                    self.sizes["frame"].append(len(message))
                    await socket.send(message)
                await asyncio.sleep(1 / RATE)
            listening.cancel()


async def warmed(phones, jpegs, ready):
    reports = [asyncio.create_task(phone.report()) for phone in phones]
    while any("getting ready" in phone.advice or not phone.shots for phone in phones):
        await asyncio.gather(*(phone.film(jpegs[:1], 1.5) for phone in phones))
    for phone in phones:
        phone.ready = ready
    await asyncio.gather(*(phone.film(jpegs[:1], 3) for phone in phones))
    return reports


async def load(name, hub, phones, jpegs, seconds):
    reports = await warmed(phones, jpegs, ready=True)
    family = [hub, *hub.children(recursive=True)]
    before = [sum(process.cpu_times()[:2]) for process in family]
    await asyncio.gather(*(phone.film(jpegs, seconds) for phone in phones))
    server, *others = (sum(process.cpu_times()[:2]) - earlier for process, earlier in zip(family, before, strict=True))
    shots = [shot for phone in phones for shot in phone.shots]
    median, slow = np.percentile([1000 * latency for *_, latency in shots], (50, 95))
    print(
        f"{name:16}{len(shots) / len(phones) / seconds:6.1f}{np.mean([scene.posed for _, scene, _ in shots]):7.2f}"
        f"{median:8.0f}{slow:8.0f}{1000 * server / len(shots):11.1f}{1000 * sum(others) / len(shots):12.1f}"
        f"{sum(process.memory_info().rss for process in family) / 1e9:6.2f}"
        f"{max(phone.megabits() for phone in phones):14.1f}"
    )
    for report in reports:
        report.cancel()


async def overlay(phone, jpegs, seconds):
    """The lobby's rings, against zxing-cpp's corners in the frame that the page shows under them."""
    dice = random.Random(0)
    (report,) = await warmed([phone], jpegs, ready=False)
    await phone.film(jpegs, seconds, lambda: dice.uniform(0.04, 0.12) + 0.5 * (dice.random() < 0.02))
    report.cancel()
    misses = []
    for number, scene, _ in phone.shots:
        fx, fy, cx, cy = scene.lens
        places = [
            np.frombuffer(phone.blobs[key], "f4")[12:15]
            for draw in scene.draws
            if (key := draw.blobs.get("eye_from_model"))
        ]
        rings = np.array([(cx + fx * x / z, cy + fy * y / z) for x, y, z in places])
        grey = cv2.imdecode(np.frombuffer(jpegs[min(number, len(jpegs) - 1)], np.uint8), cv2.IMREAD_GRAYSCALE)
        for code in zxingcpp.read_barcodes(grey):
            misses.append(np.linalg.norm(rings - centre_of(code.position), axis=1).min() if len(rings) else 1e3)
    median, far = np.percentile(misses, (50, 95))
    print(f"Overlay with 80 +- 40 ms and stalls: {median:.1f} px median, {far:.1f} px at the 95th percentile, ", end="")
    print(f"of {len(misses)} cards in {len(phone.shots)} frames")


def centre_of(position):
    """Where the diagonals cross."""
    corners = position.top_left, position.bottom_right, position.top_right, position.bottom_left
    a, b, c, d = ((corner.x - 0.5, corner.y - 0.5, 1.0) for corner in corners)
    crossing = np.cross(np.cross(a, b), np.cross(c, d))
    return crossing[:2] / crossing[2]


def main(seconds=15, count=8):
    gc.disable()  # here in the phones, whose own pauses would be counted against the hub
    table = filmed(ROOT / "samples" / "cardfighter.mp4", seconds)
    print(f"{count} phones, load average {psutil.getloadavg()[0]:.1f}; CPU is in milliseconds a frame")
    print(f"{'':16}   fps  posed  p50 ms  p95 ms server CPU  worker CPU    GB  Mbit/s at 15")
    with tempfile.TemporaryDirectory() as home:
        runs = {"cardfighter": table}
        if ROOM_CLIP.is_dir():
            write_room(Path(home, "room.zip"), Room(tuple(read_anchors(ROOM_CLIP / "markers.json")), square(9)), {})
            runs["super-lasercon"] = filmed(ROOM_CLIP / "video.mp4", seconds)
        for title, jpegs in runs.items():
            with serving(home, "--title", title) as (hub, door):
                asyncio.run(load(title, hub, [Phone(*door) for _ in range(count)], jpegs, seconds))
        with serving(home, "--title", "cardfighter") as (_, door):
            asyncio.run(overlay(Phone(*door), table, seconds))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
