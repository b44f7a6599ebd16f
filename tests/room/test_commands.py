import json

import numpy as np
import pytest
from PIL import Image

from arsses.room.room import Object, Proposals, Room, quick_room, square
from arsses.store.printers import save_ruler
from arsses.store.rooms import default_room, read_room, write_room


def test_a_room_is_built_from_the_quick_start(arsses, tmp_path):
    save_ruler("K7QX", 90)
    for command in (
        "quick k7qx 2",
        "outline -3,-2 3,-2 3,2 -3,2 -3,-2",
        "object -2,1 -1,1 -1,1.5 --name Sofá --height 0.8",
        "zone -1,-1 1,-1 0,1",
        "base -1,-1.5",
        "spawn -2,0 2,0 0,1.5",
        "plan --out plan.png",
        "export --out room.glb",
    ):
        assert (result := arsses("room", *command.split())).returncode == 0, result.stderr
    assert "Spawn 1    (0, 1.5)" in arsses("room", "remove", "spawn 1", "spawn 2").stdout
    room = json.loads(arsses("room", "show", "--json").stdout)
    assert (room["anchors"][0]["text"], room["anchors"][0]["size"]) == ("AR1A02K7QX", pytest.approx(0.135))
    assert (len(room["outline"]), room["base"], room["zones"][0]["name"]) == (4, [-1, -1.5], "Zone 1")
    assert room["objects"] == [{"name": "Sofá", "perimeter": [[-2, 1], [-1, 1], [-1, 1.5]], "height": 0.8}]
    assert Image.open(tmp_path / "plan.png").width > 1000
    assert (tmp_path / "room.glb").read_bytes().startswith(b"glTF")


def test_accepting_a_survey_keeps_its_map_and_can_be_undone(arsses, tmp_path):
    table = Object("Table 1", square(1), 0.7)
    surveyed = Room(proposals=Proposals(square(4), (), (table,)))
    write_room(tmp_path / "den.json", surveyed, {"points": np.eye(3)})
    arsses("room", "accept", "--room", "den.json")
    room, feature_map = read_room(tmp_path / "den.json")
    assert (room, feature_map["points"].trace()) == (Room(outline=square(4), objects=(table,)), 3)
    arsses("room", "undo", "--room", "den.json")
    assert read_room(tmp_path / "den.json")[0] == surveyed


@pytest.mark.parametrize(
    ("command", "cure"),
    [
        ("outline -2,-2 2,2 2,-2 -2,2", "in the order"),
        ("object 0,0 1,0 1,1 --height -1", "give a height"),
        ("base 1;2", "write X,Y"),
        ("spawn 1,1 nan,0", "in metres"),
        ("remove sofa", "choose from 'outline', 'base'"),
        ("accept", "survey the room"),
        ("undo", "nothing to undo"),
        ("quick K7QX", "--replace"),
        ("quick hello --replace", "--marker-size"),
        ("quick hello --replace --marker-size 150", "in metres"),
        ("plan --out plan.txt", ".png"),
        ("show --room absent", "arsses room quick"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(refusal, command, cure):
    write_room(default_room(), quick_room("x", 0.15), {})
    before = default_room().read_bytes()
    assert cure in refusal("room", *command.split())
    assert default_room().read_bytes() == before
