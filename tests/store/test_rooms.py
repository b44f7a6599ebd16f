import io
import json
import math
import zipfile
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from arsses.errors import UserError
from arsses.room.room import Object, Proposals, Wall, Zone, quick_room, square
from arsses.store import rooms
from arsses.store.rooms import read_room, undo_room, update_room, write_room

ROOM = replace(
    quick_room("AR1A01K7QX", 0.15, 6),
    objects=(Object("Table", square(1), 0.75), Object("Pillar", ((2, 2), (2.5, 2), (2, 2.5)))),
    zones=(Zone("Goal", square(2)),),
    spawns=((-2, 0),),
    proposals=Proposals(square(7), (Wall((3.5, -1), (3.5, 1)),), (Object("Table 1", square(0.5), 0.4),)),
)
MAP = {"points": np.arange(6, dtype="f4").reshape(2, 3), "bits": np.zeros((0, 32), "u1"), "texts": np.array(["é"])}


def assert_whole(path):
    room, feature_map = read_room(path)
    assert room == ROOM
    for name, array in feature_map.items():
        np.testing.assert_array_equal(array, MAP[name], strict=True)
        assert array.flags.writeable
    assert feature_map.keys() == MAP.keys()


@pytest.fixture
def path(tmp_path):
    write_room(tmp_path / "den", ROOM, MAP)
    return tmp_path / "den"


def repack(path, changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def test_a_room_and_its_map_come_back(path):
    assert_whole(path)


def test_a_version_1_file_still_opens():
    assert_whole(Path(__file__).with_name("room-v1.zip"))


def test_edits_keep_the_map_and_the_latest_can_be_undone(path):
    for step in range(rooms.UNDO_STEPS):
        update_room(path, replace(ROOM, base=(step / 10, 1)))
    for _ in range(rooms.UNDO_STEPS):
        undo_room(path)
    assert_whole(path)
    with pytest.raises(UserError, match="nothing to undo"):
        undo_room(path)


def test_a_write_that_fails_leaves_the_old_room(path, monkeypatch):
    with pytest.raises(TypeError, match="plain"):
        write_room(path, ROOM, {"things": np.array([{}])})
    with pytest.raises(UserError, match="in metres"):
        write_room(path, replace(ROOM, base=(math.nan, 0)), MAP)
    monkeypatch.setattr(rooms, "MOST_MAP_BYTES", 1000)
    with pytest.raises(UserError, match="too large"):
        write_room(path, ROOM, {"points": np.zeros(1000)})
    assert_whole(path)
    assert list(path.parent.iterdir()) == [path]


def test_any_truncation_or_changed_byte_is_refused_or_harmless(path):
    whole = path.read_bytes()
    for size in range(0, len(whole), 37):
        path.write_bytes(whole[:size])
        with pytest.raises(UserError, match="damaged"):
            read_room(path)
    for index in range(len(whole)):
        path.write_bytes(whole[:index] + bytes([whole[index] ^ 0x55]) + whole[index + 1 :])
        try:
            assert_whole(path)
        except UserError as error:
            assert "\n" not in str(error)


def npy(array, **header):
    stream = io.BytesIO()
    np.lib.format.write_array_header_1_0(stream, np.lib.format.header_data_from_array_1_0(array) | header)
    return stream.getvalue() + array.tobytes()


def document(**fields):
    return {"room.json": json.dumps({"format": "arsses-room", "version": 1, "room": {}, "arrays": []} | fields)}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (lambda: document(version=2, room="something new"), "newer ARsses"),
        (lambda: document(format="floor-planner"), "not an ARsses room"),
        (lambda: document(room={"outline": [[0, 0], [2, 2], [2, 0], [0, 2]]}), "crosses itself"),
        (lambda: {"room.json": "[" * 100_000}, "damaged"),
        (lambda: {"room.json": b" " * (rooms.MOST_JSON_BYTES + 1)}, "too large"),
        (lambda: {"map/points.npy": bytes(rooms.MOST_MAP_BYTES)}, "too large"),
        (lambda: {"map/points.npy": npy(np.zeros(2), shape=(10**12,))}, "damaged"),
        (lambda: {"map/points.npy": npy(np.zeros(2), descr="|O")}, "damaged"),
    ],
)
def test_a_file_that_is_not_a_sound_room_gets_a_reason(path, changes, message):
    repack(path, changes())
    with pytest.raises(UserError, match=message):
        read_room(path)
