import json
import re
import tomllib
from pathlib import Path

import pytest

from arsses.errors import UserError
from arsses.titles.registry import all_titles, find_title


def test_titles_lists_names_players_and_modes(arsses):
    listed = json.loads(arsses("titles", "--json").stdout)
    assert {"name": "cardfighter", "players": [1, 4], "modes": ["campaign", "quick", "easy", "hard"]} in listed


def test_a_simulated_match_replays_from_its_journal(arsses):
    played = json.loads(arsses("simulate", "cardfighter", "--mode", "quick", "--journal", "j", "--json").stdout)
    assert played["finished"]
    assert played.keys() >= {"seconds", "winners", "scores", "state_hash"}
    assert json.loads(arsses("replay", "j", "--json").stdout) == played


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["chess"], "cardfighter"),
        (["cardfighter", "--mode", "endless"], "campaign, quick"),
        (["cardfighter", "--players", "0"], "1 to 4"),
        (["cardfighter", "--seconds", "nan"], "more than 0"),
    ],
)
def test_a_mistake_is_answered_with_the_choices(refusal, arguments, cure):
    assert cure in refusal("simulate", *arguments)


def test_another_package_adds_a_title_by_entry_point(tmp_path, monkeypatch):
    (tmp_path / "darts.py").write_text("from arsses.engine.game import Game\nclass Darts(Game):\n    name = 'darts'\n")
    (tmp_path / "darts-1.dist-info").mkdir()
    (tmp_path / "darts-1.dist-info/METADATA").write_text("Name: darts\nVersion: 1\n")
    entries = tmp_path / "darts-1.dist-info/entry_points.txt"
    entries.write_text("[arsses.titles]\ndarts = darts:Darts\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert find_title("Darts") in all_titles()
    entries.write_text("[arsses.titles]\ndarts = darts:Missing\n")
    with pytest.raises(UserError, match="uninstall"):
        find_title("darts")


def test_the_manuals_example_title_is_listed_plays_and_passes_its_test_from_another_package(
    arsses, tmp_path, monkeypatch
):
    page = (Path(__file__).parents[2] / "docs/writing-a-title.md").read_text(encoding="utf-8")
    source, project, test = re.findall(r"(?s)```\w+\n(.*?)```", page)[:3]
    assert len(source.splitlines()) + len(project.splitlines()) < 60
    ((name, target),) = tomllib.loads(project)["project"]["entry-points"]["arsses.titles"].items()
    (tmp_path / "quick_draw.py").write_text(source, encoding="utf-8")
    (tmp_path / "quick_draw-1.dist-info").mkdir()  # as pip leaves it
    (tmp_path / "quick_draw-1.dist-info/METADATA").write_text("Name: quick-draw\nVersion: 1\n")
    (tmp_path / "quick_draw-1.dist-info/entry_points.txt").write_text(f"[arsses.titles]\n{name} = {target}\n")
    assert "Press first" in arsses("titles").stdout
    assert "Quickest" in arsses("simulate", "quick-draw").stdout
    monkeypatch.syspath_prepend(tmp_path)
    exec(test, documented := {})
    documented["test_the_first_press_after_the_word_wins"]()


def test_an_option_changes_the_match_and_a_wrong_one_is_named(arsses, refusal):
    result = arsses("simulate", "winter-wolf", "--set", "rounds=1", "--set", "Head-Start=5", "--json")
    assert json.loads(result.stdout)["seconds"] < 340
    assert "choose from rounds" in refusal("simulate", "winter-wolf", "--set", "laps=2")
    assert "a name and a number" in refusal("simulate", "winter-wolf", "--set", "rounds")
