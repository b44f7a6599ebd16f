"""Monster Cards' long runs: the decks' balance, the computer's strength, and a whole match through simulated pixels.

python benchmarks/monster_cards.py [balance] [strength] [table] [--games N] [--seed S] [--pictures FOLDER]
"""

import argparse
import math
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from msgspec import msgpack, structs
from PIL import Image

from arsses.codes import tabletop
from arsses.engine.dice import Dice
from arsses.engine.driver import Driver
from arsses.engine.match import Match
from arsses.geometry.pose import Pose
from arsses.render.context import headless_context
from arsses.render.renderer import Renderer
from arsses.signals.inputs import PlayerInput
from arsses.sim import paths
from arsses.sim.artwork import WORLD_FROM_BOARD, lay_pieces, printed_sheet
from arsses.sim.figures import REACH_S
from arsses.sim.furniture import TABLE_HEIGHT
from arsses.sim.rig import Flaws, Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene
from arsses.sim.source import SimSource
from arsses.titles.monster_cards import computer, pointing
from arsses.titles.monster_cards.choices import moves_by_path, path_of
from arsses.titles.monster_cards.duel import SLOTS, Duel, Move
from arsses.titles.monster_cards.moves import legal_moves
from arsses.titles.monster_cards.reading import middle_of
from arsses.titles.monster_cards.resolve import play
from arsses.titles.monster_cards.rules import MonsterCards
from arsses.vision.tracker import Tracker
from arsses.world.fusion import World, mounts_of
from arsses.world.wand.arm import Stance
from arsses.world.wand.pointed import PointerWand

FPS = 10  # the least that a phone sends
EYE, TARGET = (0.0, -0.44, TABLE_HEIGHT + 0.7), (0.0, -0.175, TABLE_HEIGHT)
CARRY_S, PATIENCE_S = 0.5, 6.0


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


def balance(games):
    results = [duel_between((thought, thought), seed) for seed in range(games)]
    return {
        "games": games,
        "Medvikin wins": f"{np.mean([duel.winner == 0 for duel, _, _ in results]):.1%}",
        "first player wins": f"{np.mean([duel.winner == first for duel, first, _ in results]):.1%}",
        "median turns": np.median([duel.turn for duel, _, _ in results]),
        "longest thought": f"{1000 * max(longest for _, _, longest in results):.0f} ms",
    }


def strength(games):
    def wins(seed):
        players = [at_random(seed)] * 2
        players[seed % 2] = thought
        return duel_between(players, seed)[0].winner == seed % 2

    return {"games": games, "computer beats random play": f"{np.mean([wins(seed) for seed in range(games)]):.1%}"}


class Misread(Exception):
    pass


class RealTable:
    """Two people with printed decks, under one camera. The game learns of them only by pixels and mouse clicks."""

    def __init__(self, seed):
        made = self.made = []

        class Overheard(MonsterCards):
            def make(self, tick, move):
                made.append(move)
                super().make(tick, move)

        self.match = Match.start(Overheard, "table", seed=seed, options={"answer": 60})
        self.driver, self.world, self.tracker = Driver(self.match), World(), Tracker()
        paper = MonsterCards.paper("table")
        pieces = lay_pieces(paper)
        self.faces = [piece for piece in paper if isinstance(piece, tabletop.PlayingCard)]
        self.mats = [sheet for piece, sheet in pieces.items() if isinstance(piece, tabletop.Mat)]
        self.tokens = {p.side * SLOTS + p.slot: s for p, s in pieces.items() if isinstance(p, tabletop.Token)}
        self.spares = {token: sheet.pose(0).position for token, sheet in self.tokens.items()}
        self.cards, self.places = {}, {}
        self.scene = Scene(build_room("home", seed), list(pieces.values()))
        self.rig = Rig(webcam(seed=seed), paths.seated(seed, EYE, TARGET), Flaws(), seed)
        self.source = SimSource(self.scene, self.rig)
        self.truth = Duel.dealt(Dice.seeded(seed + 1))
        self.time, self.played, self.most_codes, self.sweeps = 0.0, 0, 0, 0
        self.wait(1.5)
        self.truth.side = self.match.game.duel.side

    def close(self):
        self.source.close()

    def frame(self, seat=0, click=None):
        self.time += 1 / FPS
        self.scene.figures[:] = [arm for arm in self.scene.figures if arm.end + REACH_S > self.time]
        self.tracking = self.tracker.track(self.source.frame(self.time))
        self.most_codes = max(self.most_codes, sum(marker.seen for marker in self.tracking.markers))
        players = {0: PlayerInput(), 1: PlayerInput()}
        if click:
            pixel = self.rig.pixels(np.array([click]), self.rig.path(self.time))[0]
            aimed = PointerWand(Stance()).follow(self.tracking, tuple(pixel), dragging=False)
            players[seat] = structs.replace(aimed, taps=frozenset({"trigger"}))
        self.inputs = self.world.fuse(self.tracking, players)
        self.driver.advance(self.time, self.inputs)

    def wait(self, seconds, until=lambda: False):
        for _ in range(round(seconds * FPS)):
            if until():
                return True
            self.frame()
        return until()

    def carry(self, sheet, to):
        """Lift it, take it through the air and put it down."""
        self.scene.drag(sheet, self.time, tuple(np.subtract(to, sheet.pose(math.inf).position)), CARRY_S)
        for half, lift in enumerate((0.04, -0.04)):
            sheet.move(self.time + REACH_S + half * CARRY_S / 2, (0, 0, lift), CARRY_S / 2)
        self.wait(CARRY_S + REACH_S)

    def put_token(self, token, cell):
        self.places["token", token] = cell
        x, y, _ = self.spares[token] if cell is None else WORLD_FROM_BOARD.apply(middle_of(cell))
        untidy = np.random.default_rng(self.played).uniform(-0.004, 0.004, 2)
        self.carry(self.tokens[token], (x + untidy[0], y + untidy[1], self.spares[token][2]))

    def put_card(self, card, slot):
        mat = self.mats[card // 30].pose(0)
        x, y = tabletop.slot_middle(slot)
        if card not in self.cards:
            self.cards[card] = printed_sheet(self.faces[card], mat @ Pose((x / 1000, -0.3, 0.0)))
            self.scene.sheets.append(self.cards[card])
        covered = [other for other in self.cards if self.places.get(("card", other)) == (card // 30, slot)]
        self.places["card", card] = card // 30, slot
        self.carry(self.cards[card], mat.apply((x / 1000, y / 1000, 0.001 + 0.0003 * len(covered))))

    def click(self, seat, step):
        x, y = middle_of(step)[:2] if isinstance(step, int) else pointing.plaques(self.match.game, seat)[step]
        self.frame(seat, WORLD_FROM_BOARD.apply((x, y, 0.0)))

    def tidy(self):
        """Put the paper where the duel has it."""
        for token in self.tokens:
            unit = self.truth.units.get(token)
            if self.places.get(("token", token)) != (cell := unit.cell if unit else None):
                self.put_token(token, cell)
        for number, side in enumerate(self.truth.sides):
            for cards, slot in ((side.graveyard, tabletop.GRAVEYARD), (side.banished, tabletop.BANISH_ZONE)):
                for card in cards:
                    if self.places.get(("card", card)) != (number, slot):
                        self.put_card(card, slot)

    def act(self, move):
        game, seat, path = self.match.game, self.truth.actor, path_of(self.truth, move)

        def done():
            return len(self.made) > self.played

        if move.kind in ("summon", "spell") and move.card in self.truth.sides[seat].hand:
            self.put_card(move.card, move.unit % SLOTS if move.kind == "summon" else tabletop.GRAVEYARD)
            if not self.wait(PATIENCE_S, lambda: game.laid == move.card or done()):
                raise Misread(f"card {move.card} was not read")
        by_token = move.kind in ("place", "move", "summon")
        for step in () if move.kind == "move" or done() else path[len(game.path) : len(path) - by_token]:
            if not done() and step not in game.path:
                self.click(seat, step)
        if by_token:
            self.put_token(move.unit, move.cell)
        if not self.wait(PATIENCE_S, done):
            raise Misread(f"{move} was missed")

    def play_move(self):
        truth = self.truth
        move = moves_by_path(truth, ())[path_of(truth, thought(truth))]
        self.act(move)
        if (taken := self.made[self.played]) != move:
            raise Misread(f"{move} was taken for {taken}")
        self.played += 1
        events = play(truth, move)
        self.tidy()
        if any(event.kind == "turn" for event in events):
            self.sweeps += 1
            self.scene.sweep(self.time, 1.0)
            self.wait(1.0 + 2 * REACH_S)
        elif move.kind != "pass" and not truth.window:
            self.wait(0.2)
        if extra := [made for made in self.made[self.played :] if made.kind != "pass"]:
            raise Misread(f"{extra[0]} was never made")

    def save_picture(self, path):
        renderer, seen = Renderer(headless_context(), multisample=True), self.tracking
        view = self.match.peek(0)
        renderer.draw(view, seen.frame, seen.camera, seen.world_from_camera, mounts_of(self.inputs), view.time)
        Image.fromarray(renderer.read()).save(path)


def table(seed, pictures):
    with closing(RealTable(seed)) as real:
        fault = "none"
        try:
            while real.truth.winner is None:
                turn = real.truth.turn
                real.play_move()
                if pictures and real.truth.turn != turn and turn % 2 == 0:
                    real.save_picture(pictures / f"turn-{turn:02}.jpg")
        except Misread as error:
            fault = str(error)
            if pictures:
                real.save_picture(pictures / "fault.jpg")
        real.wait(3, lambda: real.match.outcome)
        return {
            "finished": real.match.outcome is not None,
            "turns": real.truth.turn,
            "moves": real.played,
            "seconds of film": round(real.time),
            "arm sweeps": real.sweeps,
            "most codes in view": real.most_codes,
            "false or missed move": fault,
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=["balance", "strength", "table"])
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pictures", type=Path)
    asked = parser.parse_args()
    runs = {
        "balance": lambda: balance(asked.games or 1000),
        "strength": lambda: strength(asked.games or 200),
        "table": lambda: table(asked.seed, asked.pictures),
    }
    for run in asked.runs:
        for name, value in runs[run]().items():
            print(f"{run:10} {name:28} {value}", flush=True)
