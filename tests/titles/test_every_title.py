"""What the engine promises of every registered title. Whole matches at every size are in benchmarks/titles.py."""

import os
import subprocess
import sys
from functools import cache
from itertools import count

import msgspec
import pytest

from arsses.art.sounds import NAMES
from arsses.engine.dice import Dice
from arsses.engine.journal import journalling, replay
from arsses.engine.match import Match
from arsses.engine.party.game import Party
from arsses.engine.plan import Plan
from arsses.engine.simulation import simulate
from arsses.folders import bundled
from arsses.titles.registry import all_titles, find_title
from arsses.view.view import View

every_title = pytest.mark.parametrize("title", all_titles(), ids=lambda title: title.name)


def brief_match(title, mode=None, players=None, seed=1):
    options = {option.name: option.least for option in title.options if option.name in ("time", "rounds", "head-start")}
    return Match.start(title, mode, players, seed, options=options)


@pytest.mark.parametrize(("name", "mode"), [(title.name, mode) for title in all_titles() for mode in title.modes])
def test_bots_finish_every_mode(name, mode):
    assert simulate(brief_match(find_title(name), mode), seed=1).finished


@every_title
def test_a_full_match_replays_and_resumes_exactly_and_looking_at_it_changes_nothing(title, tmp_path):
    class Twin:
        """Follows the match with a copy that nobody looks at, and that is forever being reloaded."""

        def __init__(self, journal):
            self.journal, self.match = journal, Match.resume(match.snapshot(), find_title)

        def record(self, inputs):
            self.journal.record(inputs)
            self.match.step(inputs)
            if match.state.ticks % 23 == 0:
                self.match = Match.resume(self.match.snapshot(), find_title)
                look()

    def look():
        assert msgspec.json.decode(msgspec.json.encode(match.plan()), type=Plan) == match.plan()
        for seat in (0, None):
            view = match.view(seat)
            assert msgspec.json.decode(msgspec.json.encode(view), type=View) == view
            assert len({node.id for node in view.nodes}) == len(view.nodes)
            assert {node.model for node in view.nodes} <= set(title.models)
            assert {cue.sound for cue in view.cues} <= {"", *NAMES}

    match = brief_match(title, title.modes[-1], title.players[1])
    with journalling(tmp_path / "match", match) as journal:
        twin = Twin(journal)
        simulate(match, seed=2, seconds=45, journal=twin)
    replayed = replay(tmp_path / "match", find_title)
    assert replayed.complete
    assert replayed.match.state_hash() == twin.match.state_hash() == match.state_hash()
    assert twin.match.peek(0) == match.peek(0)
    assert all(bundled("models", f"{model}.glb").is_file() for model in title.models)


def other_luck(match, seat):
    match.state.dice = Dice.seeded(99)


def nobody_out_of_sight(match, seat):
    """Take away the place of everyone whom the seat cannot see, and whom the title does not show to all."""
    if match.game.name == "super-lasercon" and seat is not None:
        return  # its foes may show in part, so they are all drawn, and cover hides them pixel by pixel
    players, public = match.state.inputs.players, {pin.seat for pin in match.plan().pins}
    eye = None if seat is None else players[seat].head
    if seat in (chain := getattr(match.game, "chain", ())):
        public.add(chain[0])  # the Centipede is led to its Head
    for other in players.keys() - public - {seat}:
        head = players[other].head
        if not (eye and head and match.room.space.sees(eye.pose.position, head.pose.position)):
            players[other] = msgspec.structs.replace(players[other], head=None, wand=None)
            if isinstance(match.game, Party):
                match.game.trails.fixes.pop(other, None)


def another_number(match, seat):
    if seat != match.game.spy and match.game.marked is not None:
        match.game.marked = (match.game.marked + 1) % len(match.state.seats)


def other_recruits_and_wounds(match, seat):
    game = match.game
    if seat not in game.chain:
        game.chain = type(game.chain)([*game.chain[:1], *(set(match.state.seats) - {seat, *game.chain})])
        game.life = dict.fromkeys(game.life, 1)


def other_cards(match, seat):
    for owner, side in enumerate(match.game.state.sides if match.game.state else ()):
        side.deck.reverse()
        if owner != seat:
            side.hand, side.deck[: len(side.hand)] = side.deck[: len(side.hand)], side.hand


SECRETS = {
    "black-list": [another_number],
    "centipede": [other_recruits_and_wounds],
    "monster-cards": [other_cards],
}


@every_title
def test_a_view_stays_the_same_whatever_its_viewer_may_not_know(title):
    def compare(_):
        if next(frames) % 90 or match.outcome:
            return
        for seat in (*match.state.seats[:3], None):
            twin = Match.resume(match.snapshot(), find_title)
            for change in changes:
                change(twin, seat)
            assert twin.peek(seat) == match.peek(seat)
        assert (twin.plan(), twin.broadcast()) == (match.plan(), match.broadcast())

    changes = [other_luck, *[nobody_out_of_sight] * issubclass(title, Party), *SECRETS.get(title.name, ())]
    match, frames = brief_match(title, players=min(title.players[1], 5)), count(1)
    simulate(match, seed=3, seconds=36 if changes[1:] else 9, on_frame=compare)


_HASHES = """
from arsses.engine.match import Match
from arsses.engine.simulation import simulate
from arsses.titles.registry import all_titles
for title in all_titles():
    print(title.name, simulate(Match.start(title, seed=5), seed=5, seconds=25).state_hash)
"""


@cache
def hashes(string_hashing):
    environment = os.environ | {"PYTHONHASHSEED": string_hashing}
    printed = subprocess.check_output([sys.executable, "-c", _HASHES], env=environment, text=True)
    return dict(line.split() for line in printed.splitlines())


@every_title
def test_a_seed_gives_the_same_match_in_any_process(title):
    assert hashes("1")[title.name] == hashes("2")[title.name]
