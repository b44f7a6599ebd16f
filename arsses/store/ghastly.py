"""Ghastly's profiles and shared map in the saves. A profile's key is kept only as a hash."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec

from arsses.errors import UserError
from arsses.store.database import saves_path, transaction

T = TypeVar("T")


class Ledger:
    """What is read and written through one ledger is one transaction."""

    def __init__(self, saves: sqlite3.Connection) -> None:
        self._saves = saves

    def player_with(self, key: str) -> int | None:
        row = self._saves.execute("SELECT id FROM ghastly_profiles WHERE key_hash = ?", (_hashed(key),)).fetchone()
        return int(row[0]) if row else None

    def players(self) -> list[int]:
        return [player for (player,) in self._saves.execute("SELECT id FROM ghastly_profiles ORDER BY id")]

    def enrol(self, key: str, profile: object) -> None:
        row = _hashed(key), msgspec.json.encode(profile)
        self._saves.execute("INSERT INTO ghastly_profiles (key_hash, record) VALUES (?, ?)", row)

    def rekey(self, player: int, key: str) -> None:
        self._saves.execute("UPDATE ghastly_profiles SET key_hash = ? WHERE id = ?", (_hashed(key), player))

    def profile(self, player: int, kind: type[T]) -> T:
        (record,) = self._saves.execute("SELECT record FROM ghastly_profiles WHERE id = ?", (player,)).fetchone()
        return _decoded(record, kind)

    def put_profile(self, player: int, profile: object) -> None:
        self._saves.execute(
            "UPDATE ghastly_profiles SET record = ? WHERE id = ?", (msgspec.json.encode(profile), player)
        )

    def shared(self, kind: type[T]) -> T:
        row = self._saves.execute("SELECT record FROM ghastly_map").fetchone()
        return _decoded(row[0] if row else b"{}", kind)

    def put_shared(self, shared: object) -> None:
        self._saves.execute("INSERT OR REPLACE INTO ghastly_map VALUES (1, ?)", (msgspec.json.encode(shared),))


@contextmanager
def ledger(*, writing: bool) -> Iterator[Ledger]:
    with transaction(writing=writing) as saves:
        saves.execute("PRAGMA secure_delete = ON")  # so that yesterday's visits do not linger in free pages
        yield Ledger(saves)


def _hashed(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()


def _decoded(record: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(record, type=kind)
    except msgspec.DecodeError as error:
        raise UserError(f"{saves_path()} is damaged ({error}): restore it, or move it away to start afresh.") from None
