"""The imported town's file."""

from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from arsses import folders
from arsses.errors import UserError
from arsses.town.town import Town

VERSION = 1


class _File(Struct):
    version: int
    town: Raw


def town_path() -> Path:
    return folders.home() / "town.msgpack"


def save_town(town: Town) -> None:
    with folders.replacing(town_path()) as scratch:
        scratch.write_bytes(msgspec.msgpack.encode(_File(VERSION, Raw(msgspec.msgpack.encode(town)))))


def saved_town() -> Town | None:
    path = town_path()
    if not path.exists():
        return None
    try:
        file = msgspec.msgpack.decode(path.read_bytes(), type=_File)
        if file.version > VERSION:
            raise UserError(
                f"{path} was saved by a newer ARsses (format {file.version}, not {VERSION}): update ARsses."
            )
        return msgspec.msgpack.decode(file.town, type=Town)
    except msgspec.DecodeError:
        raise UserError(f"{path} is damaged: run `arsses ghastly import` again.") from None
