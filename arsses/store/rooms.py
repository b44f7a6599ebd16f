"""The room file: a zip of `room.json` and the tracker's feature map, one `map/NAME.npy` an array."""

import io
import math
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import Any, Literal

import msgspec
from numpy.lib import format as npy
from numpy.typing import NDArray

from arsses import folders
from arsses.codes.anchors import check_anchors
from arsses.errors import UserError
from arsses.room.checks import check_shapes
from arsses.room.room import Room

VERSION = 1
MOST_JSON_BYTES = 8 << 20
MOST_MAP_BYTES = 64 << 20
MOST_ARRAYS = 256
UNDO_STEPS = 20
_MOST_FILE_BYTES = MOST_JSON_BYTES + MOST_MAP_BYTES + (1 << 20)
_JSON, _MAP, _NPY = "room.json", "map/", ".npy"
_PLAIN_KINDS = "biufSU"  # truth values, numbers and strings
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, OSError),  # what zipfile raises
    *(ValueError, TypeError, SyntaxError, TokenError, OverflowError),
)

FeatureMap = Mapping[str, NDArray[Any]]
"""Plain arrays by name. Only the tracker knows what they mean."""


class _Header(msgspec.Struct):
    format: Literal["arsses-room"]
    version: int


class _Document(_Header):
    room: Room
    arrays: tuple[str, ...]  # listed here too, since a zip's own list has no checksum
    earlier: tuple[Room, ...] = ()  # oldest first, for undo


def default_room() -> Path:
    return folders.home() / "room.zip"


def read_room(path: Path) -> tuple[Room, dict[str, NDArray[Any]]]:
    document, feature_map = _read(path)
    return document.room, feature_map


def write_room(path: Path, room: Room, feature_map: FeatureMap) -> None:
    """Save a new room, in place of whatever was there."""
    _write(path, room, (), feature_map)


def update_room(path: Path, room: Room) -> None:
    """Save an edit, keeping the file's feature map, and its present room for `undo_room`."""
    document, feature_map = _read(path)
    if room != document.room:
        _write(path, room, (*document.earlier, document.room)[-UNDO_STEPS:], feature_map)


def undo_room(path: Path) -> Room:
    document, feature_map = _read(path)
    if not document.earlier:
        raise UserError(f"There is nothing to undo: a room remembers its last {UNDO_STEPS} edits since it was made.")
    _write(path, document.earlier[-1], document.earlier[:-1], feature_map)
    return document.earlier[-1]


def _write(path: Path, room: Room, earlier: tuple[Room, ...], feature_map: FeatureMap) -> None:
    _check_anchors(path, room)
    check_shapes(room)
    if path.is_dir():
        raise UserError(f"{path} is a folder: give the room a file's name.")
    if unfit := [name for name, array in feature_map.items() if array.dtype.kind not in _PLAIN_KINDS]:
        raise TypeError(f"only plain arrays can be saved, not {unfit}")
    text = msgspec.json.encode(
        _Document("arsses-room", VERSION, room, tuple(feature_map), earlier), enc_hook=lambda value: value.tolist()
    )
    msgspec.json.decode(text, type=_Document)  # what could not be read back must not replace a good file
    with folders.replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_JSON), text)
        for name, array in feature_map.items():
            with archive.open(zipfile.ZipInfo(_MAP + name + _NPY), "w") as member:
                npy.write_array(member, array, version=(1, 0), allow_pickle=False)
        _check_sizes(path, archive)


def _read(path: Path) -> tuple[_Document, dict[str, NDArray[Any]]]:
    if not path.is_file():
        raise UserError(f"There is no room at {path}: make one with `arsses room quick` or `arsses calibrate room`.")
    if path.stat().st_size > _MOST_FILE_BYTES:
        raise _too_large(path)
    with path.open("rb") as file, _damage_explained(path), zipfile.ZipFile(file) as archive:
        _check_sizes(path, archive)
        text = _member(archive, _JSON).decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Header, strict=False).version) > VERSION:
            raise UserError(f"{path} is a version {version} room, from a newer ARsses: upgrade to open it.")
        document = msgspec.json.decode(text, type=_Document, strict=False)
        feature_map = {name: _array(_member(archive, _MAP + name + _NPY)) for name in dict.fromkeys(document.arrays)}
    try:
        check_shapes(document.room)
    except UserError as error:
        raise UserError(f"{path} holds an unsound room. {error}") from error
    _check_anchors(path, document.room)
    return document, feature_map


def _check_anchors(path: Path, room: Room) -> None:
    try:
        check_anchors(room.anchors)
    except ValueError as error:
        raise UserError(f"The room {path} {error}.") from None


@contextmanager
def _damage_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except msgspec.DecodeError as error:
        raise UserError(f"{path} is not an ARsses room, or its {_JSON} is damaged ({str(error)[:200]}).") from error
    except _DAMAGE as error:
        raise UserError(
            f"{path} is damaged or is not an ARsses room: restore a copy, or make another with `arsses calibrate room`."
        ) from error


def _check_sizes(path: Path, archive: zipfile.ZipFile) -> None:
    sizes = [entry.file_size for entry in archive.infolist() if entry.filename.startswith(_MAP)]
    if len(sizes) > MOST_ARRAYS or sum(sizes) > MOST_MAP_BYTES or archive.getinfo(_JSON).file_size > MOST_JSON_BYTES:
        raise _too_large(path)


def _too_large(path: Path) -> UserError:
    return UserError(
        f"{path} is too large for a room, whose map may fill {MOST_MAP_BYTES >> 20} MB: "
        "check that it is the right file, or survey a smaller area."
    )


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Unpack no more than the size that the entry declares, which zipfile can promise only of these two methods."""
    entry = archive.getinfo(name)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("unknown compression")
    with archive.open(entry) as member:
        return member.read(entry.file_size)


def _array(data: bytes) -> NDArray[Any]:
    """numpy allocates whatever a header claims, so the claim is checked first."""
    stream = io.BytesIO(data)
    version = npy.read_magic(stream)
    shape, _, dtype = npy.read_array_header_1_0(stream)
    size = math.prod(shape) * dtype.itemsize
    if version != (1, 0) or dtype.kind not in _PLAIN_KINDS or size != len(data) - stream.tell():
        raise ValueError("not a plain array of the size that it claims")
    return npy.read_array(io.BytesIO(data), allow_pickle=False)
