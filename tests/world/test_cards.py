import numpy as np
import pytest

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.signals.frames import Frame
from arsses.signals.inputs import PlayerInput
from arsses.signals.tracking import Marker, Tracking
from arsses.view.scene import on_card, on_head
from arsses.world.fusion import World, mounts_of

FRONT, BACK = "AR1F01ABCD", "AR1G01ABCD"
ON_TABLE, LIFTED, HEAD = Pose((0.1, 0.0, 0.0)), Pose((0.1, 0.0, 0.05)), Pose((0.0, -0.4, 0.4))


def code(text, place=ON_TABLE, seen=True, resting=True):
    return Marker(text, 0.045, place, None, seen, resting)


class Table:
    def __init__(self):
        self.world, self.time = World(), 0.0

    def watch(self, *markers, seconds=0.1, head=HEAD, players=None):
        for _ in range(round(seconds * 30)):
            self.time += 1 / 30
            frame = Frame.from_rgb(self.time, np.zeros((2, 2, 3), np.uint8))
            inputs = self.world.fuse(Tracking(frame, Camera.typical(2, 2), head, markers), players or {})
        return inputs


@pytest.fixture
def table():
    table = Table()
    table.watch(code(FRONT))
    return table


def test_a_card_goes_by_its_front_code_whichever_side_shows():
    cards = Table().watch(code(BACK)).cards
    assert list(cards) == [FRONT]
    assert not cards[FRONT].face_up


def test_anchors_and_other_peoples_codes_are_not_cards():
    assert Table().watch(code("AR1A01ABCD"), code("hello")).cards == {}


def test_a_covered_card_is_unseen_but_never_flipped(table):
    card = table.watch(code(FRONT, seen=False), seconds=10).cards[FRONT]
    assert (card.face_up, card.seen, card.place.pose) == (True, False, ON_TABLE)


def test_a_card_laid_down_on_its_other_side_is_flipped_at_once(table):
    card = table.watch(code(FRONT, seen=False), code(BACK), seconds=1 / 30).cards[FRONT]
    assert (card.face_up, card.seen) == (False, True)


def test_a_glimpse_of_the_back_is_no_flip_but_holding_it_up_is(table):
    held = code(BACK, LIFTED, resting=False)
    for _ in range(3):
        assert table.watch(held, seconds=0.2).cards[FRONT].face_up
        assert table.watch().cards[FRONT].face_up
    assert not table.watch(held, seconds=0.5).cards[FRONT].face_up


def test_a_lifted_card_is_followed_and_waits_where_it_lay_while_it_is_edge_on(table):
    assert table.watch(code(FRONT, LIFTED, resting=False)).cards[FRONT].place.pose == LIFTED
    card = table.watch(seconds=0.5).cards[FRONT]
    assert (card.face_up, card.seen, card.resting, card.place.pose) == (True, False, False, ON_TABLE)


def test_a_card_that_was_taken_away_leaves_play(table):
    assert FRONT in table.watch(seconds=1.5).cards
    assert table.watch(seconds=1).cards == {}


def test_a_lost_camera_has_no_head_but_keeps_its_cards_and_buttons(table):
    inputs = table.watch(code(FRONT, None), head=None, players={0: PlayerInput(taps=frozenset({"trigger"}))})
    assert inputs.players[0].head is None
    assert inputs.players[0].taps == {"trigger"}
    assert inputs.cards[FRONT].face_up


def test_things_can_hang_from_cards_and_heads(table):
    assert mounts_of(table.watch(code(FRONT))) == {on_card(FRONT): ON_TABLE, on_head(0): HEAD}
