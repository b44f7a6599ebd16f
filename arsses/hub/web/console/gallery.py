"""The titles, as the console shows them. Nothing here knows one title from another."""

import asyncio
import hashlib
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from importlib.metadata import version
from pathlib import Path

from msgspec import Struct

from arsses import folders
from arsses.codes.printables import Bib
from arsses.engine.game import Game, Need
from arsses.engine.setup import Option
from arsses.errors import UserError
from arsses.hub.web.console.posters import paint
from arsses.hub.web.workers import start_worker
from arsses.titles.registry import find_title

_EQUIPMENT: dict[Need, str] = {
    "cards": "its printed cards",
    "head": "a phone or a headset",
    "room": "printed anchors",
    "wand": "a phone or a Joy-Con to point",
}


class Cover(Struct):
    name: str
    caption: str
    summary: str
    rules: tuple[str, ...]
    players: tuple[int, int]
    equipment: str
    modes: tuple[str, ...]
    options: tuple[Option, ...]
    teams: tuple[str, ...]
    in_a_room: bool
    prints: bool
    bibs: bool  # each seat wears the one with its number


def cover_of(title: type[Game]) -> Cover:
    needed = ", ".join(words for need, words in _EQUIPMENT.items() if need in title.needs)
    equipment = title.equipment or needed[:1].upper() + needed[1:] or "A phone or a Joy-Con"
    return Cover(
        title.name, title.caption(), title.summary, title.rules, title.players, equipment,
        title.modes, title.options, title.teams, "room" in title.needs, bool(title.paper()),
        any(isinstance(sheet, Bib) for sheet in title.printables),
    )  # fmt: skip


class Posters:
    """Each is painted once, in a process that lives only while there is painting to do."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._painter: ProcessPoolExecutor | None = None
        self._rest: asyncio.TimerHandle | None = None

    async def jpeg(self, name: str) -> bytes:
        title = find_title(name)
        path = _cached(title)
        if not path.exists():
            async with self._turn:
                if not path.exists():
                    await self._paint(title, path)
        return path.read_bytes()

    def close(self) -> None:
        if self._painter:
            self._painter.shutdown(wait=False, cancel_futures=True)
        self._painter = None

    async def _paint(self, title: type[Game], path: Path) -> None:
        if self._rest:
            self._rest.cancel()
        self._painter = self._painter or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), start_worker)
        try:
            await asyncio.wrap_future(self._painter.submit(paint, title.name, path))
        except BrokenProcessPool:
            self.close()
            raise UserError(f"The picture of {title.name} could not be drawn: run `arsses doctor`.") from None
        finally:
            self._rest = asyncio.get_running_loop().call_later(5, self.close)


def _cached(title: type[Game]) -> Path:
    digest = hashlib.blake2b(
        repr((version("arsses"), title.version, title.models, title.players, title.poster)).encode(), digest_size=6
    )
    return folders.home() / "posters" / f"{title.name}-{digest.hexdigest()}.jpg"
