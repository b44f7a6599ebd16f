"""The file through which an evening survives a restart."""

import secrets
import time
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct, field

from arsses import folders
from arsses.engine.state import unsealed
from arsses.errors import UserError
from arsses.hub.web.certificate import write_secret
from arsses.hub.web.lobby import Lobby
from arsses.render.output import write_errors

VERSION = 1
KEPT_HOURS = 12  # after which the hub starts with new tokens, so that last week's guests cannot walk in


def this_hour() -> int:
    return int(time.time() // 3600)


class _Header(Struct):
    version: int


class Kept(Struct):
    version: int = VERSION
    join_token: str = field(default_factory=partial(secrets.token_urlsafe, 16))
    host_token: str = field(default_factory=partial(secrets.token_urlsafe, 16))
    lobby: Lobby = field(default_factory=Lobby)
    snapshot: bytes = b""  # of the match under way
    hour: int = field(default_factory=this_hour)  # when it was saved, so it is saved again if the clock steps


def evening_file() -> Path:
    return folders.home() / "hub" / "evening.msgpack"


def read_kept() -> Kept:
    path = evening_file()
    if not path.exists():
        return Kept()
    try:
        content = unsealed(path.read_bytes())
        if msgspec.msgpack.decode(content, type=_Header).version > VERSION:
            raise UserError(f"{path} is from a newer ARsses: upgrade, or start with --afresh.")
        kept = msgspec.msgpack.decode(content, type=Kept)
        return Kept() if this_hour() - kept.hour > KEPT_HOURS else kept
    except (msgspec.DecodeError, ValueError):
        raise UserError(f"{path} is damaged: start with --afresh.") from None


def write_kept(content: bytes) -> None:
    with write_errors(evening_file()):
        write_secret(evening_file(), content)
