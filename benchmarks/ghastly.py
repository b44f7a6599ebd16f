"""Ghastly: `python benchmarks/ghastly.py [balance] [greats] [walk] [scale] [kills] [page]`. It has its own saves."""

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
from types import SimpleNamespace

import httpx
import numpy as np
import osmium

from arsses import folders
from arsses.devices.osm_file import read_town
from arsses.engine.dice import Dice
from arsses.engine.simulation import simulate
from arsses.hub.ghastly import walker
from arsses.hub.ghastly.league import KEY_DIGITS, League, roll
from arsses.hub.web import network
from arsses.hub.web.certificate import kept_certificate
from arsses.hub.web.evening import Evening
from arsses.hub.web.server import Hub
from arsses.titles.ghastly.kinds import COMMON, GREAT, TEAM, TIERS, TOP_LEVEL, Member, of_tier
from arsses.titles.ghastly.tactics import fought
from arsses.titles.ghastly.world.records import Realm
from arsses.titles.ghastly.world.things import Moment, Thing, things_near
from arsses.titles.ghastly.world.visit import court_of
from arsses.town.generated import generated_town

MAPS = Path(__file__).parents[2] / "shared" / "data" / "maps"
LOOPBACK = "127.0.0.1"
MORNING = Moment(1_800_003_600.0, 7200)
NO_TRACKERS = SimpleNamespace(ready=True, forget=lambda phone: None)  # outdoors no picture is tracked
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


def wins_over_great_spirits(size, level, games):
    """Of teams of Common Ghastlys drawn by lot."""
    dice, won = Dice.seeded(2027), []
    for game, kind in enumerate(of_tier(GREAT) * games):
        team = tuple(Member(each.name, level) for each in dice.shuffled(of_tier(COMMON))[:size])
        court = court_of(Thing(str(game), "great", (0, 0), ghastly=kind.name), team)
        won.append(0 in fought([team, court], dice).winners)
    return sum(won) / len(won)


@cache
def helsinki_walk(maps):
    town = read_town(maps / "helsinki-centre.osm.pbf")
    return town, walker.laid_on(town, (maps / "cerknicko-jezero.gpx").read_bytes(), "The walk")[0]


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


def played_by_a_bot(outing):
    """In the phone's place, and at once. The hub settles it as it would any other."""
    outing.lacking = list
    simulate(outing.start(seed=1), skill=1.0)


def serve(home, addresses):
    """The hub's own server, less the tracking processes, which would take most of the time and save nothing."""

    def play():
        for outing in filter(None, map(hub.phones.outing_of, roll())):
            if not outing.match:
                played_by_a_bot(outing)

    os.environ["ARSSES_HOME"] = str(home)
    with network.listen(LOOPBACK, 0) as listener:
        hub = Hub(Evening(), NO_TRACKERS, listener, [LOOPBACK])
        hub.ghastly.league.clock = lambda: MORNING
        hub.chores.append(play)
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


class Hunter:
    """Captures, loots and buys Tonics, and expects of the saves exactly what the hub's answers add up to."""

    def __init__(self, number, town):
        self.key, self.pending, self.confirmed, self.counts = f"{number:0{KEY_DIGITS}x}", None, None, Counter()
        self.opened, self.quarry, self.luck = set(), None, random.Random(number)
        things = {t for h in town.haunts_near((0, 0), 300) for t in things_near(town, Realm(), h.place, MORNING)}
        self.errands = self.luck.sample(
            sorted((t for t in things if t.sort in ("spot", "wild")), key=lambda t: t.id), 40
        )
        self.shop = min((thing for thing in things if thing.sort == "shop"), key=lambda thing: thing.id)

    def step(self, client, token):
        """A call that got no answer is sent again, as a page would."""
        if self.confirmed is None:
            form = {"token": token, "key": self.key, "name": "Ana", "starter": "Rejkna"}
            client.post("/ghastly/enrol", json=form).raise_for_status()
            self.confirmed = 0, Counter(Rejkna=3), 0
        self.pending = self.pending or self._next_call()
        answer = client.post("/ghastly/call", json=self.pending, headers={"Authorization": f"Bearer {self.key}"})
        if answer.status_code == 429:
            time.sleep(0.02)
        else:
            self._check(answer.raise_for_status().json())

    def _next_call(self):
        tokens, levels, serial = self.confirmed
        if self.quarry:
            time.sleep(0.01)
            return {"stroll": self.quarry.place}
        if tokens >= 40 and levels["Rejkna"] < TOP_LEVEL:
            act = {"serial": serial, "verb": "buy", "thing": self.shop.id, "item": "Tonic"}
            return {"stroll": self.shop.place, "act": act, "back": True}
        errand = self.errands.pop()
        if errand.sort == "spot" or levels[errand.ghastly] == TOP_LEVEL:
            return {"stroll": errand.place, "back": True}
        self.quarry = errand
        return {"stroll": errand.place, "act": {"serial": serial, "verb": "meet", "thing": errand.id}, "back": True}

    def _check(self, answer):
        """A wild Ghastly is on the map or in the Boothable: never both, and never neither. The bot always wins."""
        look, verb, self.pending = answer["outlook"], self.pending.get("act", {}).get("verb"), None
        tokens, levels, serial = self.confirmed
        gains = Counter(Rejkna=verb == "buy")
        if self.quarry and self.quarry.id not in {pin["id"] for pin in look["pins"]}:
            gains[self.quarry.ghastly] += 1
            self.counts["captures"], self.quarry = self.counts["captures"] + 1, None
        elif self.quarry and not answer["outing"]:
            self.errands.append(self.quarry)
            self.counts["captures cut off and begun again"] += 1
            self.quarry = None
        spent = {pin["id"] for pin in look["pins"] if pin["spent"]}
        opened, self.opened = len(spent - self.opened), self.opened | spent
        self.confirmed = look["tokens"], Counter(look["boothable"]), look["serial"]
        assert self.confirmed[1:] == (levels + gains, serial + bool(verb)), "a Ghastly was lost or doubled"
        assert 5 * opened <= look["tokens"] - tokens + 40 * (verb == "buy") <= 20 * opened, (
            "Tokens were lost or doubled"
        )
        self.counts.update(Spots=opened, purchases=verb == "buy")

    @property
    def settled(self):
        return self.confirmed and not (self.pending or self.quarry)


def killed(times):
    """What was confirmed, through so many kills. The last life lasts until there is a capture."""
    luck, town = random.Random(1), generated_town()
    hunters, counts = [Hunter(1, town)], Counter()

    def step(client, token):
        if hunters[-1].settled and not hunters[-1].errands:
            hunters.append(Hunter(len(hunters) + 1, town))
        hunters[-1].step(client, token)

    for _ in range(times):
        with hub() as (process, client, token), suppress(httpx.TransportError):
            step(client, token)
            threading.Timer(luck.uniform(0.0, 0.6), process.kill).start()
            while True:
                step(client, token)
        counts["kills during a capture"] += hunters[-1].quarry is not None
    with hub() as (_, client, token):
        deadline = time.monotonic() + 120
        while not (hunters[-1].settled and any(hunter.counts["captures"] for hunter in hunters)):
            assert time.monotonic() < deadline, "no capture was ever saved"
            step(client, token)
    league = League()
    for hunter in hunters:
        profile = league.profile(league.player_with(hunter.key))
        assert (profile.tokens, profile.boothable, profile.serial) == hunter.confirmed
        counts += hunter.counts
    return counts


def balance():
    for name, rate in win_rates(games=40).items():
        print(f"{name:12} wins {rate:4.0%} of 360")


def greats():
    for size in range(1, TEAM + 1):
        rates = (f"{wins_over_great_spirits(size, level, 25):4.0%} at level {level}" for level in (1, 3, 5, 8))
        print(f"a team of {size} wins", ", ".join(rates))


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
    print("100 kills, and nothing lost or doubled:", dict(killed(100)))


def page():
    """The walk in Chromium, with every match played by turning and touching the phone, in real time."""
    from tests.ghastly.playing import Hands, handset, walk_helsinki
    from tests.web.browsing import chromium
    from tests.web.hosting import hosted, jpeg

    def play(outing):
        (hands := Hands(phone, outing)).play()
        print(f"{outing.encounter.mode}: {hands.match.outcome.reason} after {hands.match.time:.0f} s", flush=True)

    sky = [jpeg(np.full((160, 120, 3), 170, np.uint8))]
    with hosted(NO_TRACKERS) as served, chromium(folders.home() / "sky.mjpeg", sky) as browser:
        phone = handset(browser, (240, 400))
        print(dict(walk_helsinki(served, phone, MAPS, play)))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (balance, greats, walk, scale, kills, page)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as os.environ["ARSSES_HOME"]:
            parts[name]()
