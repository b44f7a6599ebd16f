"""The room file: a zip of `room.json` and the tracker's feature map, one `map/NAME.npy` an array."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from arsses import folders
from arsses.room.room import Room

VERSION = 1
MAX_ROOM_BYTES = 1 << 20
MAX_MAP_BYTES = 64 << 20

FeatureMap = Mapping[str, NDArray[Any]]
"""Plain arrays by name. Only the tracker knows what they mean."""


class _Header(msgspec.Struct):
    format: Literal["arsses-room"]
    version: int
    room: msgspec.Raw


def default_room() -> Path:
    return folders.home() / "room.zip"


def write_room(path: Path, room: Room, feature_map: FeatureMap) -> None:
    header = _Header("arsses-room", VERSION, msgspec.Raw(msgspec.json.encode(room)))
    with folders.replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        archive.writestr(zipfile.ZipInfo("room.json"), msgspec.json.encode(header))
        for name, array in feature_map.items():
            with archive.open(zipfile.ZipInfo(f"map/{name}.npy"), "w") as member:
                np.save(member, array, allow_pickle=False)


def read_room(path: Path) -> tuple[Room, dict[str, NDArray[Any]]]:
    with zipfile.ZipFile(path) as archive:
        header = msgspec.json.decode(archive.read("room.json"), type=_Header)
        names = [name for name in archive.namelist() if name.startswith("map/")]
        arrays = {name[4:-4]: np.load(io.BytesIO(archive.read(name))) for name in names}
    return msgspec.json.decode(header.room, type=Room), arrays
