"""Each file that people write, as their editors, systems and keyboards leave it."""

import json
import unicodedata
import zipfile

import pytest

from arsses.codes.anchors import Anchor
from arsses.devices.anchors_file import read_anchors
from arsses.devices.camera_file import read_camera
from arsses.devices.imu_file import read_imu
from arsses.devices.joycon.capture import Packet, read_capture
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.hub.headsets import find_headset
from arsses.render.optics import Glasses
from arsses.room import edits
from arsses.room.room import Room, square
from arsses.signals.frames import ImuSample
from arsses.store.rooms import read_room

CAMERA = Camera(640, 480, 500.0, 501.0, 320.0, 240.0, (0.1, 0.0, 0.0, 0.0))
MATRIX, DISTORTION = [500, 0, 320, 0, 501, 240, 0, 0, 1], [0.1, 0, 0, 0, 0]
CORNERS = (0.0, 0.0, 1.15), (0.15, 0.0, 1.15), (0.15, 0.0, 1.0), (0.0, 0.0, 1.0)
ANCHORS = [{"text": "Küche", "size": 0.15, "corners": CORNERS}]
ROOM = {"format": "arsses-room", "version": 1, "room": {"anchors": ANCHORS}, "arrays": []}


def typed(value):
    return json.dumps(value, indent=1, ensure_ascii=False)


def zipped_room(path):
    with zipfile.ZipFile(path.with_suffix(".ZIP"), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("room.json", path.read_bytes())
    return read_room(path.with_suffix(".ZIP"))[0]


FILES = {
    "camera.json": (read_camera, typed({"Width": 640, "HEIGHT": 480, "K": MATRIX, "D": DISTORTION}), CAMERA),
    "camera.yml": (read_camera, f"# Küche\nImage_Width: 640\nheight: 480\nK: {MATRIX}\nD: {DISTORTION}", CAMERA),
    "anchors.json": (read_anchors, typed(ANCHORS), [Anchor("Küche", 0.15, CORNERS)]),
    "room.json": (zipped_room, typed(ROOM | {"version": 1.0}), Room((Anchor("Küche", 0.15, CORNERS),))),
    "imu.csv": (
        read_imu,
        "Time,GX,GY,GZ,AX,AY,AZ\n0,0.1,0,0,0,-9.8,0\n0.01,0.1,0,0,0,-9.8,0",
        [ImuSample(time, (0.1, 0, 0), (0, -9.8, 0)) for time in (0, 0.01)],
    ),
    "capture.txt": (
        read_capture,
        "# Zoë's\n0.5 IN 3Fab\n- Out 01",
        [Packet(0.5, "in", b"\x3f\xab"), Packet(None, "out", b"\1")],
    ),
    "glasses.json": (
        lambda path: find_headset(str(path)).profile,
        typed({"version": "1", "kind": "see-through", "diagonal_degrees": 46, "screen": [3840.0, 1080], "note": "Zoë"}),
        Glasses(diagonal_degrees=46, screen=(3840, 1080), note="Zoë"),
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_line_ends_a_byte_order_mark_and_the_path_change_nothing(tmp_path, name):
    read, text, meant = FILES[name]
    path = tmp_path / unicodedata.normalize("NFD", f"Zoë 概 (2) 100% {name.upper()}")
    for start, line_end, ending in [("", "\n", ""), ("\ufeff", "\r\n", "\r\n\r\n"), ("", " \r", "\r")]:
        path.write_bytes((start + text.replace("\n", line_end) + ending).encode())
        assert read(path) == meant


@pytest.mark.parametrize("name", sorted(FILES.keys() - {"room.json"}))
def test_another_encoding_is_named(tmp_path, name):
    read, text, _ = FILES[name]
    (tmp_path / name).write_text(text, encoding="utf-16")
    with pytest.raises(UserError, match="save it as UTF-8"):
        read(tmp_path / name)


@pytest.mark.parametrize(
    ("anchor", "said"),
    [({"size": "big"}, r"\$.room.anchors\[0\].size"), ({"size": 15}, "in metres"), ({"size": 0.2}, "square")],
)
def test_a_slip_in_a_room_is_named(tmp_path, anchor, said):
    (tmp_path / "room.json").write_text(typed(ROOM | {"room": {"anchors": [ANCHORS[0] | anchor]}}), encoding="utf-8")
    with pytest.raises(UserError, match=said):
        zipped_room(tmp_path / "room.json")


def test_a_thing_in_a_room_is_found_however_its_name_is_typed():
    room = edits.add_object(Room(), square(1), "Küche")
    assert edits.remove(room, unicodedata.normalize("NFD", "KÜCHE")) == Room()


def test_a_preset_is_found_in_any_letter_case():
    assert read_camera("Webcam-60") == read_camera("webcam-60")
