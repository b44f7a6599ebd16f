"""What the engine promises of every registered title."""

import json

import msgspec
import pytest

from arsses.engine.journal import journalling, replay
from arsses.engine.match import Match
from arsses.engine.simulation import simulate
from arsses.folders import bundled
from arsses.titles.registry import all_titles, find_title
from arsses.view.view import View

every_title = pytest.mark.parametrize("title", all_titles(), ids=lambda title: title.name)


@pytest.mark.parametrize(("name", "mode"), [(title.name, mode) for title in all_titles() for mode in title.modes])
def test_bots_finish_every_mode(name, mode):
    assert simulate(Match.start(find_title(name), mode, seed=1), seed=1).finished


@every_title
def test_a_full_table_finishes_and_its_journal_replays_to_the_same_state(title, tmp_path):
    match = Match.start(title, title.modes[-1], players=title.players[1], seed=2)
    with journalling(tmp_path / "match", match) as journal:
        summary = simulate(match, seed=2, journal=journal)
    replayed = replay(tmp_path / "match", find_title)
    assert summary.finished
    assert replayed.complete
    assert replayed.match.state_hash() == summary.state_hash


@every_title
def test_resuming_equals_never_stopping(title):
    class Twin:
        """Stands where a journal would, and follows the match with a copy that is forever being reloaded."""

        def __init__(self):
            self.match = Match.resume(match.snapshot(), find_title)

        def record(self, inputs):
            self.match.step(inputs)
            if match.state.ticks % 7 == 0:
                self.match = Match.resume(self.match.snapshot(), find_title)

    match = Match.start(title, seed=3)
    twin = Twin()
    simulate(match, seed=3, seconds=90, journal=twin)
    assert twin.match.state_hash() == match.state_hash()
    assert twin.match.peek(0) == match.peek(0)


@every_title
def test_views_serialise_name_only_declared_models_and_leave_the_state_alone(title):
    def look(_):
        for seat in (0, None):
            view = match.view(seat)
            assert msgspec.json.decode(msgspec.json.encode(view), type=View) == view
            assert len({node.id for node in view.nodes}) == len(view.nodes)
            assert {node.model for node in view.nodes} <= set(title.models)

    match = Match.start(title, seed=4)
    watched = simulate(match, seed=4, seconds=60, on_frame=look)
    assert watched == simulate(Match.start(title, seed=4), seed=4, seconds=60)
    assert all(bundled("models", f"{model}.glb").is_file() for model in title.models)


@every_title
def test_a_seed_gives_the_same_match_in_any_process(title, arsses, monkeypatch):
    def state_hash(seed, string_hashing):
        monkeypatch.setenv("PYTHONHASHSEED", string_hashing)
        result = arsses("simulate", title.name, "--seed", seed, "--seconds", 20, "--json")
        return json.loads(result.stdout)["state_hash"]

    assert state_hash(5, "1") == state_hash(5, "2") != state_hash(6, "1")
