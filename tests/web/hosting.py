"""A real hub on a loopback port, and a phone without a browser."""

import asyncio
import secrets
import ssl
import struct
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache
from itertools import islice

import cv2
import httpx
import msgspec
import psutil
from websockets.asyncio.client import connect as connect_async
from websockets.sync.client import connect

from arsses import folders
from arsses.devices.sources import open_source
from arsses.hub.web import network
from arsses.hub.web.certificate import kept_certificate
from arsses.hub.web.evening import Evening
from arsses.hub.web.messages import Capture, Screen, pack
from arsses.hub.web.server import Hub, in_background

LOOPBACK = "127.0.0.1"


def until(condition, seconds=60, wait=time.sleep):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        wait(0.05)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def hosted(workers, evening=None, port=0):
    with network.listen(LOOPBACK, port) as listener:
        hub = Hub(evening or Evening(), workers, listener, [LOOPBACK])
        server = hub.server(kept_certificate([LOOPBACK]))
        with in_background(server, listener):
            until(lambda: server.started)
            yield hub


def jpeg(rgb, quality=70):
    return cv2.imencode(".jpg", rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


@cache
def table_frames():
    """The demo's first second, in which every card lies face up."""
    with closing(open_source(str(folders.bundled("samples", "cardfighter.mp4")))) as source:
        return [jpeg(frame.rgb) for frame in islice(source, 30)]


class Phone:
    """It trusts only the hub's own certificate."""

    def __init__(self, address):
        self.origin, _, self.token = address.partition("/#")
        self.trust = ssl.create_default_context(cafile=folders.home() / "hub" / "certificate.pem")
        brief = httpx.Limits(keepalive_expiry=1)  # the hub hangs up after 5 s, and a request must not cross that
        self.http = httpx.Client(base_url=self.origin, verify=self.trust, trust_env=False, timeout=60, limits=brief)
        self.key, self.ticket = "", "none"

    def join(self, name="Ana", **fields):
        visit = secrets.token_hex(8)
        join = {"token": self.token, "visit": visit, "name": name, "key": self.key, **fields}
        response = self.http.post("/phone/join", json=join)
        if response.is_success:
            self.key = response.json()["key"]
            self.ticket = f"{self.key}.{visit}"
        return response

    def post(self, channel, content):
        return self.http.post(f"/phone/{channel}", content=content, headers={"Authorization": f"Bearer {self.ticket}"})

    def report(self, **fields):
        return self.post("report", msgspec.json.encode(fields))

    def frame(self, picture, screen=None):
        return self.post("frame", captured(picture, screen))

    def knock(self, channel, **changes):
        """For a socket that should be refused: after a refusal, the threaded client can wait for ever on its reader."""

        async def attempt():
            async with self.socket(channel, connect_async, **changes):
                pass

        with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this one
            thread.submit(asyncio.run, attempt()).result()

    def socket(self, channel, connect=connect, **changes):
        options = {"ssl": self.trust, "origin": self.origin, "subprotocols": [self.ticket], "proxy": None, **changes}
        return connect(f"{self.origin.replace('https', 'wss')}/phone/{channel}", **options)


def captured(picture, screen=None):
    return pack(Capture(time.monotonic(), screen or Screen(640, 360)), picture)


def ask(socket, message, number=1):
    socket.send(struct.pack("<I", number) + message)
    return answer(socket)[1:]


def answer(socket):
    reply = socket.recv(60)
    return *struct.unpack("<II", reply[:8]), reply[8:]
