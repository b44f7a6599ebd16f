"""Best scores, a list for each mode of each title."""

from arsses.errors import UserError
from arsses.signals.inputs import BestScores, KeepRecords, Reply, Request
from arsses.store.database import transaction
from arsses.store.records import keep_records

PLACES = 5


def save_score(title: str, mode: str, score: int) -> BestScores:
    """Keep a score, and return the best so far. Of equal scores the earlier ranks higher."""
    with transaction(writing=True) as saves:
        added = saves.execute("INSERT INTO scores (title, mode, score) VALUES (?, ?, ?)", (title, mode, score))
        best = saves.execute(
            "SELECT rowid, score FROM scores WHERE title = ? AND mode = ? ORDER BY score DESC, rowid LIMIT ?",
            (title, mode, PLACES),
        ).fetchall()
    place = next((place for place, (row, _) in enumerate(best) if row == added.lastrowid), None)
    return BestScores(tuple(score for _, score in best), place)


def answer(request: Request) -> Reply:
    """Answer a match's request. Trouble with the saves goes on its screen, and does not end it."""
    if isinstance(request, KeepRecords):
        return keep_records(request)
    try:
        return save_score(request.title, request.mode, request.score)
    except UserError as error:
        return BestScores(problem=str(error))
