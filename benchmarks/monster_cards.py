"""Monster Cards' long runs: the decks' balance, the computer's strength, and whole matches through simulated pixels.

python benchmarks/monster_cards.py [balance] [strength] [table] [phones] [--games N] [--seed S] [--pictures FOLDER]

The starter decks were tuned on the games of seeds 0 to 999, so judge their balance from a later seed.
"""

import argparse
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from msgspec import msgpack
from PIL import Image

from arsses.engine.dice import Dice
from arsses.engine.driver import Driver
from arsses.engine.match import Match
from arsses.hub.duellists import Duellists
from arsses.hub.web.evening import Evening
from arsses.hub.web.lobby import Choice
from arsses.hub.web.messages import Screen
from arsses.hub.web.workers import Sight
from arsses.render.context import headless_context
from arsses.render.renderer import Renderer
from arsses.render.window import Controls
from arsses.signals.controller import ButtonEdge, ControllerState
from arsses.sim import paths
from arsses.sim.figures import REACH_S
from arsses.sim.furniture import TABLE_HEIGHT
from arsses.sim.playground import Playground
from arsses.sim.rig import Flaws, Rig, webcam
from arsses.sim.source import SimSource
from arsses.titles.monster_cards import computer
from arsses.titles.monster_cards.duel import Duel, Move
from arsses.titles.monster_cards.moves import legal_moves
from arsses.titles.monster_cards.resolve import play
from arsses.titles.monster_cards.rules import MonsterCards
from arsses.vision.tracker import Tracker
from arsses.world.cards import Cards
from arsses.world.fusion import World, mounts_of

FPS = 10  # the least that a phone sends
EYES = (0.0, -0.44, TABLE_HEIGHT + 0.7), (0.03, 0.16, TABLE_HEIGHT + 0.68)  # of each seat
TARGETS = (0.0, -0.175, TABLE_HEIGHT), (0.0, -0.105, TABLE_HEIGHT)
OPTIONS = {"answer": 60}


def thought(duel):
    return msgpack.decode(computer.answer(computer.question(duel)), type=Move)


def duel_between(players, seed):
    """The finished duel, who began it, and the longest that a move took."""
    duel, longest = Duel.dealt(Dice.seeded(seed)), 0.0
    first = duel.side
    while duel.winner is None:
        start = time.process_time()
        move = players[duel.actor](duel)
        longest = max(longest, time.process_time() - start)
        play(duel, move)
    return duel, first, longest


def at_random(seed):
    """Any legal move but throwing a card away."""
    dice = Dice.seeded(seed)
    return lambda duel: dice.choice([move for move in legal_moves(duel) if move.kind != "discard"])


def balance(seeds):
    results = [duel_between((thought, thought), seed) for seed in seeds]
    return {
        "games": len(seeds),
        "Medvikin wins": f"{np.mean([duel.winner == 0 for duel, _, _ in results]):.1%}",
        "first player wins": f"{np.mean([duel.winner == first for duel, first, _ in results]):.1%}",
        "median turns": np.median([duel.turn for duel, _, _ in results]),
        "longest thought": f"{1000 * max(longest for _, _, longest in results):.0f} ms",
    }


def strength(seeds):
    def wins(seed):
        players = [at_random(seed)] * 2
        players[seed % 2] = thought
        return duel_between(players, seed)[0].winner == seed % 2

    return {"games": len(seeds), "computer beats random play": f"{np.mean([wins(seed) for seed in seeds]):.1%}"}


class RealTable:
    """Two people with printed decks, under one camera. The game learns of them only by pixels and mouse clicks."""

    def __init__(self, seed):
        paper = MonsterCards.paper("table")
        self.playground = Playground(paper, live=False, seed=seed, eye=EYES[0], target=TARGETS[0])
        self.time, self.most_codes, self.sweeps, self.made, self.tick_ms = 0.0, 0, 0, [], []
        self.match = self.begin(seed)
        self.people = Duellists(self.match, self.playground, (0, 1), seed)
        self.overhear()

    def begin(self, seed):
        self.driver = Driver(Match.start(MonsterCards, "table", seed=seed, options=OPTIONS))
        self.world, self.tracker = World(), Tracker()
        return self.driver.match

    def overhear(self):
        """Note every move that the game makes, and the CPU time of every tick."""
        made, step = self.made, self.match.step

        def timed(inputs):
            start = time.thread_time()
            requests = step(inputs)
            self.tick_ms.append(1000 * (time.thread_time() - start))
            return requests

        class Overheard(MonsterCards):
            def make(self, tick, move):
                made.append(move)
                super().make(tick, move)

        self.match.state.game, self.match.step = Overheard(), timed

    def close(self):
        self.playground.close()

    def track(self, tracker, source):
        tracking = tracker.track(source.frame(self.time))
        self.most_codes = max(self.most_codes, sum(marker.seen for marker in tracking.markers))
        return tracking

    def film(self):
        tracking = self.track(self.tracker, self.playground)
        inputs = self.world.fuse(tracking, self.people.read(tracking, Controls()))
        self.driver.advance(self.time, inputs)
        self.shown = [(tracking, tracking.world_from_camera, mounts_of(inputs))]

    def frame(self):
        """An arm passes over the board as each turn begins."""
        scene, turn = self.playground.scene, self.turn
        self.time += 1 / FPS
        scene.figures[:] = [arm for arm in scene.figures if arm.end + REACH_S > self.time]
        self.film()
        if self.turn != turn:
            self.sweeps += 1
            scene.sweep(self.time, 1.0)

    @property
    def turn(self):
        return self.match.game.state.turn if self.match.game.state else 0

    @property
    def fault(self):
        """Passes are left out, since the game makes its own for anyone who cannot answer."""
        meant, made = ([move for move in moves if move.kind != "pass"] for moves in (self.people.meant, self.made))
        if made and made[-1:] != meant[len(made) - 1 : len(made)]:
            return f"{made[-1]} was never made"
        return f"{meant[len(made)]} was missed" if len(meant) > len(made) + 1 else None

    def save_pictures(self, stem):
        renderer = Renderer(headless_context(), multisample=True)
        for seat, (seen, pose, mounts) in enumerate(self.shown):
            renderer.draw(self.match.peek(seat), seen.frame, seen.camera, pose, mounts, self.match.time)
            Image.fromarray(renderer.read()).save(f"{stem}-{seat + 1}.jpg")


class TwoPhones(RealTable):
    """The same through the hub. Each holds a phone with a lens and a world of its own, and touches its screen."""

    def begin(self, seed):
        far = Rig(webcam(seed=seed + 1), paths.seated(seed + 1, EYES[1], TARGETS[1]), Flaws(), seed + 1)
        self.rigs, self.sources = (self.playground.rig, far), (self.playground, SimSource(self.playground.scene, far))
        self.followers = [(Tracker(), Cards()) for _ in self.rigs]
        self.evening = Evening(clock=lambda: self.time)
        self.evening.choose(Choice(MonsterCards.name, "table", options=OPTIONS))
        self.guests = [self.evening.admit(name, "held") for name in ("Near", "Far")]
        for guest, rig in zip(self.guests, self.rigs, strict=True):
            guest.ready, guest.device.screen = True, Screen(rig.camera.width, rig.camera.height)
        return self.evening.start(seed)

    def close(self):
        for source in self.sources:
            source.close()

    def film(self):
        self.shown = []
        for guest, source, (tracker, cards) in zip(self.guests, self.sources, self.followers, strict=True):
            seen = self.track(tracker, source)
            self.evening.see(
                guest, Sight(self.time, seen.camera, seen.world_from_camera, seen.markers, cards.see(seen))
            )
            self.shown.append((seen, guest.device.look.pose, self.evening.outlook(guest)[1]))
            guest.device.hear(ControllerState(), self.time)
        if (aim := self.people.step()) and aim.pressed:
            rig = self.rigs[aim.seat]
            pixel = rig.pixels(np.array([aim.at]), rig.path(rig.exposed_at(self.time)))[0]
            touch = ButtonEdge(self.time, "trigger", True, tuple(2 * pixel / (rig.camera.width, rig.camera.height) - 1))
            self.guests[aim.seat].device.hear(ControllerState(edges=(touch,)), self.time)
        self.evening.tick()


def whole_match(real, pictures):
    with closing(real):
        while not (real.match.outcome or real.fault):
            turn = real.turn
            real.frame()
            if pictures and real.turn != turn:
                real.save_pictures(pictures / f"turn-{turn:02}")
        if pictures:
            real.save_pictures(pictures / "last")
        return {
            "finished": real.match.outcome is not None,
            "turns": real.turn,
            "moves": len(real.made),
            "seconds of film": round(real.time),
            "arm sweeps": real.sweeps,
            "most codes in view": real.most_codes,
            "a tick, mean and at 99%": f"{np.mean(real.tick_ms):.2f} and {np.percentile(real.tick_ms, 99):.2f} ms",
            "false or missed move": real.fault or "none",
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=["balance", "strength", "table", "phones"])
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--pictures", type=Path)
    asked = parser.parse_args()
    runs = {
        "balance": lambda: balance(range(asked.seed, asked.seed + (asked.games or 1000))),
        "strength": lambda: strength(range(asked.seed, asked.seed + (asked.games or 200))),
        "table": lambda: whole_match(RealTable(asked.seed), asked.pictures),
        "phones": lambda: whole_match(TwoPhones(asked.seed), asked.pictures),
    }
    for run in asked.runs:
        for name, value in runs[run]().items():
            print(f"{run:10} {name:28} {value}", flush=True)
