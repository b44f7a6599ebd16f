"""The snapshot of each title's interrupted match."""

from arsses.store.database import transaction


def keep_match(title: str, snapshot: bytes) -> None:
    """An empty snapshot forgets the match."""
    with transaction(writing=True) as saves:
        saves.execute("DELETE FROM interrupted WHERE title = ?", (title,))
        if snapshot:
            saves.execute("INSERT INTO interrupted VALUES (?, ?)", (title, snapshot))


def interrupted_match(title: str) -> bytes | None:
    with transaction(writing=False) as saves:
        row = saves.execute("SELECT snapshot FROM interrupted WHERE title = ?", (title,)).fetchone()
    return bytes(row[0]) if row else None
