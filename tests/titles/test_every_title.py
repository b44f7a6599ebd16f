"""What the engine promises of every registered title. Whole matches at every size are in benchmarks/titles.py."""

import os
import subprocess
import sys
from functools import cache

import msgspec
import pytest

from arsses.art.sounds import NAMES
from arsses.engine.journal import journalling, replay
from arsses.engine.match import Match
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
