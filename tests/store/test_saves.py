import sqlite3
from contextlib import closing

import pytest

from arsses.codes.payload import Kind, Payload
from arsses.errors import UserError
from arsses.signals.inputs import BestScores, SaveScore
from arsses.store import database
from arsses.store.matches import interrupted_match, keep_match
from arsses.store.printers import printed_size, save_ruler
from arsses.store.scores import answer, save_score


def test_the_five_best_scores_are_kept_apart_for_each_mode():
    for score in (30, 10, 50, 20, 40):
        save_score("cardfighter", "quick", score)
    assert save_score("cardfighter", "quick", 40) == BestScores((50, 40, 40, 30, 20), place=2)
    assert save_score("cardfighter", "quick", 1).place is None
    assert answer(SaveScore("cardfighter", "hard", 1)) == BestScores((1,), place=0)


def test_an_interrupted_match_is_kept_until_forgotten():
    keep_match("cardfighter", b"old")
    keep_match("cardfighter", b"new")
    assert (interrupted_match("cardfighter"), interrupted_match("golf")) == (b"new", None)
    keep_match("cardfighter", b"")
    assert interrupted_match("cardfighter") is None


def test_reading_creates_nothing(home):
    assert interrupted_match("cardfighter") is None
    assert printed_size(Payload(Kind.FIGHTER, 1, "ABCD")) == 0.045
    assert not home.exists()


def test_one_measured_ruler_corrects_its_whole_batch(arsses):
    assert "88.6%" in arsses("calibrate", "printer", "abcd", "88.6").stdout
    assert printed_size(Payload(Kind.FIGHTER_BACK, 3, "ABCD")) == pytest.approx(0.045 * 0.886)
    assert printed_size(Payload(Kind.ANCHOR, 1, "ABCD")) == pytest.approx(0.15 * 0.886)
    assert printed_size(Payload(Kind.ANCHOR, 1, "WXYZ")) == 0.15


@pytest.mark.parametrize(
    ("batch", "length", "cure"),
    [("AB", 100, "four characters"), ("ABCD", 9.7, "millimetres"), ("ABCD", float("nan"), "millimetres")],
)
def test_an_impossible_measurement_is_refused(batch, length, cure):
    with pytest.raises(UserError, match=cure):
        save_ruler(batch, length)


def test_older_saves_are_migrated_and_a_failed_migration_changes_nothing(monkeypatch):
    keep_match("cardfighter", b"kept")
    first, added = database.MIGRATIONS, "CREATE TABLE profiles (name TEXT)"
    monkeypatch.setattr(database, "MIGRATIONS", (*first, (added, "not SQL")))
    with pytest.raises(UserError):
        interrupted_match("cardfighter")
    monkeypatch.setattr(database, "MIGRATIONS", (*first, (added,)))
    assert interrupted_match("cardfighter") == b"kept"
    with database.transaction(writing=False) as saves:
        assert saves.execute("SELECT * FROM profiles").fetchall() == []


def make_newer(path):
    with closing(sqlite3.connect(path)) as saves:
        saves.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (make_newer, "newer"),
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    ],
)
def test_damaged_or_newer_saves_are_reported_and_never_written_over(spoil, cause):
    save_score("cardfighter", "quick", 1)
    spoil(database.saves_path())
    before = database.saves_path().read_bytes()
    with pytest.raises(UserError, match=cause):
        keep_match("cardfighter", b"snapshot")
    assert cause in answer(SaveScore("cardfighter", "quick", 2)).problem
    assert database.saves_path().read_bytes() == before
