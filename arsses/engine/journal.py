"""A record of every tick's input, from which a match replays exactly.

The file is the line "ARsses journal 1", then one zlib stream of sealed MessagePack records, each after its length in
four bytes, little-endian. It starts with a snapshot. Once a second a state hash is added and the stream is flushed, so
a crash loses a second at most.
"""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgspec
from msgspec import Struct, msgpack

from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.engine.state import TitleFinder, require_version, sealed, unsealed
from arsses.engine.tick import TICK_RATE
from arsses.errors import UserError
from arsses.signals.inputs import Inputs

JOURNAL_VERSION = 1
_HEADING = re.compile(rb"ARsses journal (\d+)\n")
_LARGEST_RECORD = 1 << 24
_CHUNK = 4096


class _Start(Struct, array_like=True, tag=0):
    snapshot: bytes


class _Step(Struct, array_like=True, tag=1):
    inputs: Inputs | None  # None repeats the previous step's


class _Check(Struct, array_like=True, tag=2):
    state_hash: str
    last: bool


_Record = _Start | _Step | _Check
_DECODER: msgpack.Decoder[_Record] = msgpack.Decoder(_Record)


class Journal:
    """A write that fails ends the journal, which still replays that far, and does not end the match."""

    def __init__(self, file: BinaryIO, match: Match[Any]) -> None:
        self.problem = ""
        self._file = file
        self._unwritten = bytearray(b"ARsses journal %d\n" % JOURNAL_VERSION)
        self._match = match
        self._packer = zlib.compressobj()
        self._previous: Inputs | None = None
        self._steps = 0
        self._write(_Start(match.snapshot()))
        self._flush(zlib.Z_SYNC_FLUSH)

    def record(self, inputs: Inputs) -> None:
        """Note the input that the match has just stepped on."""
        self._write(_Step(None if inputs == self._previous else inputs))
        self._previous = inputs
        self._steps += 1
        if self._steps % TICK_RATE == 0:
            self._write(_Check(self._match.state_hash(), last=False))
            self._flush(zlib.Z_SYNC_FLUSH)

    def finish(self, whole: bool) -> None:
        if whole:
            self._write(_Check(self._match.state_hash(), last=True))
        self._flush(zlib.Z_FINISH)

    def _write(self, record: _Record) -> None:
        data = sealed(record)
        self._unwritten += self._packer.compress(len(data).to_bytes(4, "little") + data)

    def _flush(self, how: int) -> None:
        data, self._unwritten = self._unwritten + self._packer.flush(how), bytearray()
        if self.problem:
            return
        try:
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            self.problem = f"The journal {self._file.name} ends at {self._match.time:.0f} s ({error.strerror})."
            with suppress(OSError):  # closing tries the write again
                self._file.close()


@contextmanager
def journalling(path: Path | None, match: Match[Any]) -> Iterator[Journal | None]:
    """Journal a match from now on, if there is a path. The file must be new: it is written in place."""
    if path is None:
        yield None
        return
    if path.exists():
        raise UserError(f"{path} already exists: give the journal a new name, or delete that file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        journal, whole = Journal(file, match), False
        try:
            yield journal
            whole = True
        finally:
            journal.finish(whole)  # an exception may have left the match in the middle of a tick
    if journal.problem:
        raise UserError(journal.problem)


class Replay(NamedTuple):
    match: Match[Game]
    complete: bool  # False if the journal stops short, as after a crash


def replay(path: Path, find_title: TitleFinder) -> Replay:
    try:
        with path.open("rb") as file:
            heading = _HEADING.fullmatch(file.readline(32))
            if not heading:
                raise UserError(f"{path} is not an ARsses journal: name a file that --journal wrote.")
            require_version(str(path), int(heading[1]), JOURNAL_VERSION)
            return _play(path, _records(file), find_title)
    except (zlib.error, msgspec.DecodeError) as error:
        raise UserError(f"{path} is damaged ({error}): use another copy of it.") from error


def _play(path: Path, records: Iterator[_Record], find_title: TitleFinder) -> Replay:
    start = next(records, None)
    if not isinstance(start, _Start):
        raise UserError(f"{path} ends before its match begins: use another copy of it.")
    match, inputs = Match.resume(start.snapshot, find_title), Inputs()
    for record in records:
        if isinstance(record, _Step):
            inputs = record.inputs or inputs
            match.step(inputs)
        elif isinstance(record, _Check):
            if record.state_hash != match.state_hash():
                raise UserError(
                    f"{path} replays differently by {match.time:.1f} s: "
                    "use the version of ARsses and the kind of computer that recorded it."
                )
            if record.last:
                return Replay(match, complete=True)
    return Replay(match, complete=False)


def _records(file: BinaryIO) -> Iterator[_Record]:
    """Every whole record; a torn one at the end is left out."""
    unpacker, pending = zlib.decompressobj(), bytearray()
    while chunk := file.read(_CHUNK):
        pending += unpacker.decompress(chunk)
        while len(pending) >= 4:
            end = 4 + int.from_bytes(pending[:4], "little")
            if end > _LARGEST_RECORD:
                raise msgspec.DecodeError("a record is too long")
            if end > len(pending):
                break
            yield _DECODER.decode(unsealed(bytes(pending[4:end])))
            del pending[:end]
