"""Players' own decks, from the command line to a title."""

from collections.abc import Sequence
from pathlib import Path

from arsses.devices.text_file import read_text
from arsses.engine.game import Game


def brief_of(title: type[Game], decks: Sequence[Path] | None) -> bytes:
    return title.brief_of([(str(path), read_text(path, "deck file", 1)) for path in decks]) if decks else b""
