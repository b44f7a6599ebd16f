"""Bots play the hiding and tag titles on, and still score, where cameras miss half the field or all of it."""

import pytest

from arsses.engine.match import Match
from arsses.engine.simulation import simulate
from arsses.titles.registry import find_title

BRIEF = {"head-start": 5, "time": 30, "rounds": 1, "life": 2}


@pytest.mark.parametrize("watched", [lambda place: place[0] < 0, lambda _: False], ids=["half", "none"])
@pytest.mark.parametrize(
    ("name", "something_happened"),
    [
        ("lasercon", lambda game: game.benched),
        ("winter-wolf", lambda game: game.captured),
        ("black-list", lambda game: game.excluded),
        ("high-tower", lambda game: len(game.held_ticks) > 1),
        ("hide-and-shoot", lambda game: game.running or game.free),
        ("centipede", lambda game: min(game.life.values(), default=2) < 2),
    ],
)
def test_bots_finish(name, something_happened, watched):
    title, happened = find_title(name), []
    match = Match.start(title, players=4, options={o.name: BRIEF[o.name] for o in title.options if o.name in BRIEF})
    summary = simulate(match, watched=watched, on_frame=lambda _: happened.append(bool(something_happened(match.game))))
    assert summary.finished and any(happened)
