"""Whether the hub's memory stays flat: eight players for an hour of simulated time.

    python benchmarks/long_evening.py [MINUTES] [TITLE]

Seven phones, which bots carry, and a simulated Joy-Con play every title that seats eight, four times round, or else one
title throughout. The hub saves the evening, draws scenes and answers its console. Each minute a guest leaves, another
comes, a page is reloaded, and the Joy-Con drops out. Sockets and the tracker are left out: see hub.py and long_walk.py.
"""

import asyncio
import gc
import itertools
import os
import sys
import tempfile
import time
import zlib
from contextlib import closing

import cv2
import msgspec
import numpy as np
import psutil
from msgspec import structs

from arsses.devices.joycon.driver import JoyCons
from arsses.engine.crowd import Crowd
from arsses.engine.setup import FIELD
from arsses.geometry.camera import Camera
from arsses.hub.web import network
from arsses.hub.web.evening import Evening
from arsses.hub.web.lobby import Choice
from arsses.hub.web.local import HubJoyCons
from arsses.hub.web.messages import Answer, Capture, Edge, Join, Report, Screen, Welcome, pack, unpack
from arsses.hub.web.scenes import Scene
from arsses.hub.web.server import TICK_SECONDS, Hub
from arsses.hub.web.watchers import Watchers
from arsses.hub.web.workers import Sight
from arsses.room.room import quick_room
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import SimJoyCon
from arsses.titles.registry import all_titles

PHONES, RATE = 7, round(1 / TICK_SECONDS)
CAMERA, SCREEN = Camera.typical(320, 180), Screen(1280, 720)
JPEG = cv2.imencode(".jpg", np.zeros((180, 320), np.uint8))[1].tobytes()


class Trackers:
    """Stands in for the workers: a phone is where its bot's head is."""

    ready = True

    def __init__(self):
        self.poses = {}

    async def track(self, phone, picture, *_):
        return Sight(picture.time, CAMERA, self.poses.get(phone))

    def forget(self, phone):
        self.poses.pop(phone, None)


class Phone:
    """It reports and is placed ten times a second, and is drawn a scene once a second."""

    def __init__(self, hub, name, key=""):
        self._hub = hub
        join = Join(hub.evening.join_token, "a-page-load", name, key=key)
        self.key = msgspec.json.decode(hub.phones.join(msgspec.json.encode(join)), type=Welcome).key
        self.visit = hub.phones.visit(f"{self.key}.{join.visit}")
        self._taps, self._edges, self._heard, self._has = set(), itertools.count(1), 0, 0

    async def follow(self, bot, tick, now):
        guest, phones = self.visit.guest, self._hub.phones
        if bot:
            self._taps |= bot.taps
            phones.workers.poses[guest.id] = bot.head and bot.head.pose
        if tick % RATE == guest.id % RATE:
            answer = await phones.frame(self.visit, pack(Capture(now, SCREEN, has=self._has), JPEG))
            self._has = unpack(zlib.decompress(answer), Scene)[0].number
        if tick % 3 == guest.id % 3:
            phones.evening.see(guest, Sight(now, CAMERA, phones.workers.poses.get(guest.id)))
            edges = [Edge(next(self._edges), now, button, True) for button in sorted(self._taps)]
            motion = [(now - age / 60, 0.0, 0.0, 0.0, 0.0, -9.81, 0.0) for age in range(5, -1, -1)]
            report = Report(0.0, motion, edges, sorted(bot.buttons) if bot else [], heard=self._heard)
            answer = msgspec.json.decode(await phones.report(self.visit, msgspec.json.encode(report)), type=Answer)
            self._taps, self._heard = set(), max([self._heard, *(cue.number for cue in answer.cues)])


def begin(evening, title, seed):
    evening.stop()
    brief = {option.name: option.least for option in title.options if option.name == "head-start"}
    evening.choose(Choice(title.name, seats=8, options=brief))
    match = evening.start(seed)
    return Crowd(match, match.state.seats, seed)


async def play(hub, joycons, joycon, titles, minutes):
    evening, bus = hub.evening, joycons.bus
    phones = [Phone(hub, f"Guest {number}") for number in range(PHONES)]
    ticks_each, crowd, matches = minutes * 60 * RATE // (4 * len(titles)), None, 0
    print("minute  matches  resident MB  Python objects  evening kB  CPU s")
    for tick in range(minutes * 60 * RATE):
        joycons.wait(TICK_SECONDS)
        now, title = evening.clock(), titles[tick // ticks_each % len(titles)]
        bots = crowd.play(now) if crowd else {}
        for phone in phones:
            await phone.follow(bots.get(phone.visit.guest.seat), tick, now)
        if not evening.match or evening.match.outcome or evening.title is not title:
            crowd = begin(evening, title, matches := matches + 1) if tick > 3 * RATE else None
        assert hub.tick()
        if tick % 6 == 0:
            hub.desk.report(0)
        minute, part = divmod(tick + 1, 60 * RATE)
        if part == 20 * RATE:
            await hub.phones.report(phones.pop(0).visit, msgspec.json.encode(Report(leaving=True)))
            phones = [Phone(hub, "Reloaded", phones[0].key), *phones[1:], Phone(hub, f"Guest {PHONES + minute}")]
            bus.unplug(joycon)
        elif part == 25 * RATE:
            joycon.writes.clear()  # the simulator's own record
            bus.plug(joycon)
        elif part == 0 and minute % max(minutes // 12, 1) == 0:
            gc.collect()
            print(
                f"{minute:6}{matches:9}{psutil.Process().memory_info().rss / 1e6:13.1f}{sys.getallocatedblocks():16}"
                f"{len(evening.snapshot()) / 1e3:12.0f}{time.process_time():7.0f}",
                flush=True,
            )


def main(minutes=60, name=None):
    titles = [title for title in all_titles() if title.players[1] == 8 and name in (None, title.name)]
    with (
        tempfile.TemporaryDirectory() as os.environ["ARSSES_HOME"],
        network.listen("127.0.0.1", 0) as listener,
        JoyCons(SimBus(joycon := SimJoyCon())) as joycons,
    ):
        evening = Evening(clock=joycons.bus.now)
        evening.set_room(structs.replace(FIELD, anchors=quick_room("anchor", 0.15).anchors))
        with closing(Hub(evening, Trackers(), listener, ["127.0.0.1"])) as hub:
            hub.chores += Watchers(evening).poll, HubJoyCons(evening, joycons).poll
            print(", ".join(title.name for title in titles))
            asyncio.run(play(hub, joycons, joycon, titles, int(minutes)))


if __name__ == "__main__":
    main(*sys.argv[1:])
