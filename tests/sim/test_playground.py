"""Playing in the simulated room, judged by what a plain QR reader sees."""

from contextlib import closing

import numpy as np
import pytest
import zxingcpp

from arsses.sim.playground import Playground
from arsses.sim.rig import webcam
from arsses.titles.cardfighter.cards import CARDS

FRONT, BACK, OTHER, ANCHOR = "AR1F01S2M2", "AR1G01S2M2", "AR1F02S2M2", "AR1A01S2M2"


@pytest.fixture
def table():
    with closing(Playground(CARDS[:2], live=False, camera=webcam(960, 540), eye=(0, -0.22, 1.2))) as playground:
        yield playground


def codes_after(playground, seconds):
    """The pixel at the middle of each readable code."""
    grey = playground.frame(playground.time + seconds).grey
    ends = {code.text: (code.position.top_left, code.position.bottom_right) for code in zxingcpp.read_barcodes(grey)}
    return {text: np.mean([(end.x, end.y) for end in pair], axis=0) for text, pair in ends.items()}


def test_clicking_a_card_turns_it_over_and_its_text_turns_it_back(table):
    before = codes_after(table, 0)
    assert set(before) == {FRONT, OTHER}
    assert table.flip(tuple(before[FRONT]))
    assert not {FRONT, BACK} & set(codes_after(table, 0.52))
    assert table.hand_busy
    assert set(codes_after(table, 0.6)) == {BACK, OTHER}
    assert table.flip(FRONT)
    assert set(codes_after(table, 1.1)) == {FRONT, OTHER}


def test_there_is_nothing_to_flip_on_the_bare_table_or_above_the_horizon(table):
    assert not table.flip((20, 500))
    assert not table.flip("no such card")
    table.look(down_px=-900)
    codes_after(table, 1)
    assert not table.grab((480, 270))


def test_a_covered_card_comes_back_face_up(table):
    table.cover(FRONT, seconds=1)
    assert not {FRONT, BACK} & set(codes_after(table, 0.8))
    assert set(codes_after(table, 1)) == {FRONT, OTHER}


def test_one_hand_does_one_thing_at_a_time(table):
    table.flip(OTHER)
    table.flip(FRONT)
    assert FRONT in codes_after(table, 1.0)
    assert BACK in codes_after(table, 1.0)


def test_a_dragged_card_follows_the_pointer(table):
    start = codes_after(table, 0)[FRONT]
    assert table.grab(tuple(start))
    for step in (-50, -100, -150):
        table.drag((start[0] + step, start[1] + 20))
    table.release()
    assert codes_after(table, 0.8)[FRONT] == pytest.approx(start + np.array([-150, 20]), abs=20)


@pytest.fixture
def room():
    with closing(Playground(standing=True, live=False, camera=webcam(960, 540))) as playground:
        yield playground


def test_looking_and_stepping_move_the_picture_the_other_way(room):
    start = codes_after(room, 0)[ANCHOR]
    room.look(right_px=100, down_px=-60)
    assert codes_after(room, 0.4)[ANCHOR] == pytest.approx(start + np.array([-100, 60]), abs=25)
    room.move(right_m=-0.5, forward_m=0.3)
    assert codes_after(room, 0.9)[ANCHOR][0] > start[0]


def test_a_player_cannot_walk_through_the_wall(room):
    room.move(forward_m=50)
    assert 1.5 < room.rig.path(2).position[0] < 2
