"""The one SQLite file that holds every save, and its numbered migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from arsses import folders
from arsses.errors import UserError

# The file's user_version counts how many of these it has had. Add to the end; never edit one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE scores (title TEXT NOT NULL, mode TEXT NOT NULL, score INTEGER NOT NULL,"
        " saved TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)",
        "CREATE TABLE interrupted (title TEXT PRIMARY KEY, snapshot BLOB NOT NULL)",
        "CREATE TABLE print_batches (batch TEXT PRIMARY KEY, scale REAL NOT NULL)",
    ),
    ("CREATE TABLE records (title TEXT, name TEXT, value REAL NOT NULL, PRIMARY KEY (title, name))",),
    (
        "CREATE TABLE ghastly_profiles (id INTEGER PRIMARY KEY, key_hash BLOB NOT NULL UNIQUE, record BLOB NOT NULL)",
        "CREATE TABLE ghastly_map (id INTEGER PRIMARY KEY CHECK (id = 1), record BLOB NOT NULL)",
    ),
)


def saves_path() -> Path:
    return folders.home() / "saves.sqlite"


@contextmanager
def transaction(*, writing: bool) -> Iterator[sqlite3.Connection]:
    """The saves, brought up to date. Only writing creates the file, and an error undoes everything."""
    path = saves_path()
    try:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path if writing or path.exists() else ":memory:", isolation_level=None)) as saves:
            saves.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _migrate(saves, path)
            yield saves
            saves.execute("COMMIT")
    except (sqlite3.OperationalError, OSError) as error:
        raise UserError(f"Cannot use {path} ({error}): check the free space, or set ARSSES_HOME.") from error
    except sqlite3.DatabaseError as error:
        raise UserError(f"{path} is damaged ({error}): restore it, or move it away to start afresh.") from error


def _migrate(saves: sqlite3.Connection, path: Path) -> None:
    (version,) = saves.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise UserError(f"{path} was saved by a newer ARsses (format {version}, not {len(MIGRATIONS)}): update ARsses.")
    for number, statements in enumerate(MIGRATIONS[version:], start=version + 1):
        for statement in statements:
            saves.execute(statement)
        saves.execute(f"PRAGMA user_version = {number}")
