"""Ghastly: `python benchmarks/ghastly.py [balance] [walk] [scale] [kills]`. It uses saves of its own."""

import multiprocessing
import os
import random
import ssl
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from functools import cache
from itertools import permutations
from pathlib import Path

import httpx
import osmium

from arsses import folders
from arsses.devices.gpx_file import read_walk
from arsses.devices.osm_file import read_town
from arsses.engine.dice import Dice
from arsses.hub.ghastly import walker
from arsses.hub.ghastly.league import League
from arsses.hub.web import network
from arsses.hub.web.certificate import kept_certificate
from arsses.hub.web.evening import Evening
from arsses.hub.web.server import Hub
from arsses.titles.ghastly.kinds import TIERS, Member, of_tier
from arsses.titles.ghastly.tactics import fought
from arsses.titles.ghastly.world.records import Realm
from arsses.titles.ghastly.world.things import Moment, things_near

MAPS = Path(__file__).parents[2] / "shared" / "data" / "maps"
LOOPBACK = "127.0.0.1"
MORNING = Moment(1_800_003_600.0, 7200)
DEEDS = {"captures": "in your Boothable", "Spots": "The Spot held", "Quests": "Quest complete", "Stations": "is yours"}


def win_rates(games):
    """Three of a kind against three of each other kind in the tier, on both sides. A draw is half a win."""
    dice, won, played = Dice.seeded(2027), Counter(), Counter()
    for pair in (pair for tier in TIERS for pair in permutations(of_tier(tier), 2)):
        for _ in range(games // 2 * 9 // (len(of_tier(pair[0].tier)) - 1)):
            winners = fought([[Member(kind.name)] * 3 for kind in pair], dice).winners
            for side, kind in enumerate(pair):
                played[kind.name] += 1
                won[kind.name] += (side in winners) / len(winners)
    return {name: won[name] / played[name] for name in played}


@cache
def helsinki_walk(maps):
    town = read_town(maps / "helsinki-centre.osm.pbf")
    return town, walker.shifted_onto(town, read_walk(maps / "cerknicko-jezero.gpx"))


def walked(maps, start):
    """How often a new player does each deed."""
    league = League()
    league.town, fixes = helsinki_walk(maps)
    league.enrol("bot", "Matteo", "Rejkna")
    news = [line for _, line in walker.walk(league, 1, fixes, start)]
    return {deed: sum(words in line for line in news) for deed, words in DEEDS.items()}


def repeated(maps, copies, folder):
    """An extract of so many Helsinkis, side by side."""
    path, stride = folder / f"{copies}.osm.pbf", 1 << 36
    with osmium.SimpleWriter(path) as writer:
        for kinds in (osmium.osm.NODE, osmium.osm.WAY, osmium.osm.RELATION):
            for copy in range(copies):
                shift = copy * stride
                for thing in osmium.FileProcessor(maps / "helsinki-centre.osm.pbf", kinds):
                    if thing.is_node():
                        moved = {"location": (thing.lon + 0.025 * (copy % 4), thing.lat + 0.02 * (copy // 4))}
                    elif thing.is_way():
                        moved = {"nodes": [node.ref + shift for node in thing.nodes]}
                    else:
                        moved = {"members": [(each.type, each.ref + shift, each.role) for each in thing.members]}
                    writer.add(thing.replace(id=thing.id + shift, **moved))
    return path


def serve(home, addresses):
    """The hub's own server, less the tracking processes, which would take most of the time and save nothing."""
    os.environ["ARSSES_HOME"] = str(home)
    with network.listen(LOOPBACK, 0) as listener:
        hub = Hub(Evening(), None, listener, [LOOPBACK])
        server = hub.server(kept_certificate([LOOPBACK]))
        addresses.send(hub.join_addresses[0])
        server.run([listener])


@contextmanager
def hub():
    """A hub's process on a loopback port, a client for it, and its join code."""
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload(["arsses.hub.web.server", "arsses.town.generated", "osmium"])
    ours, theirs = context.Pipe()
    process = context.Process(target=serve, args=(folders.home(), theirs))
    process.start()
    theirs.close()
    try:
        origin, token = ours.recv().split("/#")
        trust = ssl.create_default_context(cafile=folders.home() / "hub" / "certificate.pem")
        with httpx.Client(base_url=origin, verify=trust, trust_env=False, timeout=120) as client:
            yield process, client, token
    finally:
        process.kill()
        process.join()


class Shopper:
    """Loots Spots and buys Tonics, and expects of the saves exactly what the hub's answers add up to."""

    def __init__(self, number, town):
        self.key, self.pending, self.confirmed, self.changes = f"{number:032x}", None, None, 0
        self.opened = set()
        things = {
            t
            for h in town.haunts_near((0, 0), 900)
            if h.site == 0
            for t in things_near(town, Realm(), h.place, MORNING)
        }
        self.spots = sorted(thing.place for thing in things if thing.sort == "spot")
        self.shop = min((thing for thing in things if thing.sort == "shop"), key=lambda thing: thing.id)

    def step(self, client, token):
        """A call that got no answer is sent again, as a page would."""
        if self.confirmed is None:
            form = {"token": token, "key": self.key, "name": "Ana", "starter": "Rejkna"}
            client.post("/ghastly/enrol", json=form).raise_for_status()
            self.confirmed = (0, 3, 0)
        tokens, level, serial = self.confirmed
        buy = {
            "stroll": self.shop.place,
            "act": {"serial": serial, "verb": "buy", "thing": self.shop.id, "item": "Tonic"},
        }
        self.pending = self.pending or (buy if tokens >= 40 else {"stroll": self.spots.pop()})
        answer = client.post("/ghastly/call", json=self.pending, headers={"Authorization": f"Bearer {self.key}"})
        if answer.status_code == 429:
            time.sleep(0.02)
            return
        look, bought = answer.raise_for_status().json()["outlook"], "act" in self.pending
        self.confirmed, self.pending = (look["tokens"], look["boothable"]["Rejkna"], look["serial"]), None
        spent = {pin["id"] for pin in look["pins"] if pin["spent"]}
        opened, self.opened = len(spent - self.opened), self.opened | spent
        assert self.confirmed[1:] == (level + bought, serial + bought), "a Ghastly's level was lost or doubled"
        assert 5 * opened <= look["tokens"] - tokens + 40 * bought <= 20 * opened, "Tokens were lost or doubled"
        self.changes += 1

    @property
    def done(self):
        return self.pending is None and (not self.spots or (self.confirmed and self.confirmed[1] == 10))


def killed(times):
    """Returns how many calls were confirmed, and how many kills left one unanswered."""
    luck, town = random.Random(1), League().town
    shoppers, cut_off = [Shopper(1, town)], 0
    for life in range(times + 1):
        with hub() as (process, client, token):
            shoppers[-1].step(client, token)
            if life == times:
                break
            threading.Timer(luck.uniform(0.0, 0.3), process.kill).start()
            with suppress(httpx.TransportError):
                while True:
                    if shoppers[-1].done:
                        shoppers.append(Shopper(len(shoppers) + 1, town))
                    shoppers[-1].step(client, token)
            cut_off += shoppers[-1].pending is not None
    league = League()
    for shopper in shoppers:
        profile = league.profile(league.player_with(shopper.key))
        assert (profile.tokens, profile.boothable["Rejkna"], profile.serial) == shopper.confirmed
    return sum(shopper.changes for shopper in shoppers), cut_off


def balance():
    for name, rate in win_rates(games=40).items():
        print(f"{name:12} wins {rate:4.0%} of 360")


def walk():
    for day in range(8):
        with tempfile.TemporaryDirectory() as os.environ["ARSSES_HOME"]:
            print(f"day {day}:", walked(MAPS, MORNING._replace(time=MORNING.time + 27 * 3600 * day)))


def scale():
    for copies in (1, 10):
        path = repeated(MAPS, copies, folders.home())
        began = time.process_time()
        town = read_town(path)
        imported = time.process_time()
        places = [haunt.place for tile in town.tiles.values() for haunt in tile.haunts]
        for place in random.Random(1).choices(places, k=1000):
            list(things_near(town, Realm(), place, MORNING))
        looked = time.process_time()
        print(
            f"{copies:2} times: {len(places):5} haunts, {imported - began:.2f} s in, {looked - imported:.2f} ms a look"
        )


def kills():
    calls, cut_off = killed(100)
    print(f"100 kills, {cut_off} with a call unanswered; {calls} confirmed calls, none lost or doubled")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("balance", "walk", "scale", "kills"):
        with tempfile.TemporaryDirectory() as os.environ["ARSSES_HOME"]:
            {"balance": balance, "walk": walk, "scale": scale, "kills": kills}[part]()
