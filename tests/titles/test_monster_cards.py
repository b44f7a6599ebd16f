"""Monster Cards as it is played: by pointing, and by real paper."""

import math

import msgspec
import pytest
from msgspec import structs

from arsses.codes import tabletop
from arsses.codes.payload import Kind, Payload
from arsses.engine.scenario import Scenario
from arsses.engine.table import seated_head
from arsses.geometry.pose import UP, Pose, turn_about
from arsses.signals.inputs import CardInput, Located
from arsses.titles.monster_cards import pointing
from arsses.titles.monster_cards.choices import Held
from arsses.titles.monster_cards.deck_file import cards_of
from arsses.titles.monster_cards.grid import CELLS, name_of
from arsses.titles.monster_cards.reading import middle_of, on_mat
from arsses.titles.monster_cards.rules import COMPUTER, MonsterCards
from arsses.world.wand.arm import pointing_along

CELL = {name_of(cell): cell for cell in CELLS}
CARD = {card.name: number for number, card in enumerate(cards_of(()))}
WORLD_FROM_BOARD = Pose((0.3, -0.2, 0.9), turn_about((1.0, 2.0, 3.0), 0.8))  # a camera's own world is arbitrary
WORLD_FROM_MAT = [WORLD_FROM_BOARD @ Pose((x, 0.0, 0.0), turn_about(UP, 0.3)) for x in (-0.3, 0.5)]


class Play(Scenario):
    """Two people. The first begins, with Heroes on D1 and D9."""

    def __init__(self, mode):
        super().__init__(MonsterCards, mode, seed=2)
        self.paper = mode != "virtual"
        if self.paper:
            self.lay_board(WORLD_FROM_BOARD)
            for side in (0, 1):
                self.set_down(Kind.PLAY_MAT, side + 1, WORLD_FROM_MAT[side])
        self.wait(1)
        self.game.duel.side = 0
        self.game.begin()

    def started(self):
        for seat, cell in enumerate(("D1", "D9")):
            if self.paper:
                self.token(10 * seat, cell)
            else:
                self.point(cell, seat=seat)
        return self

    @property
    def duel(self):
        return self.game.duel

    def where(self, unit):
        return name_of(self.duel.units[unit].cell)

    def point(self, *steps, seat=0, height=0.0):
        for step in steps:
            board = pointing.world_from_board(self.game, self.match.state.inputs, seat)
            x, y = middle_of(CELL[step])[:2] if step in CELL else pointing.plaques(self.game, seat)[step]
            eye = board.apply((0.0, 0.4 if seat else -0.4, 0.5))
            way = [to - at for to, at in zip(board.apply((x, y, height)), eye, strict=True)]
            self._change_player(seat, wand=Located(Pose(eye, pointing_along(way)), 0.0))
            self.press(seat=seat)

    def set_down(self, kind, number, pose, **state):
        payload = Payload(kind, number, "TEST")
        self.table.cards[payload.text] = CardInput(Located(pose, 0.0), payload.size, **state)

    def lay_board(self, world_from_board, **state):
        for number in tabletop.TILE_SIGNS:
            x, y = tabletop.tile_code(number)
            self.set_down(Kind.BOARD_TILE, number, world_from_board @ Pose((x / 1000, y / 1000, 0.0)), **state)

    def token(self, number, cell, off=(0.004, -0.003, 0.0), seconds=1.0, **state):
        self.set_down(Kind.TOKEN, number, WORLD_FROM_BOARD @ Pose(middle_of(CELL[cell])) @ Pose(off), **state)
        self.wait(seconds)

    def card(self, name, slot, height=0.0, twist=0.0, **state):
        mat_from_card = Pose(on_mat(tabletop.slot_middle(slot), height), turn_about(UP, twist))
        card_from_code = Pose((tabletop.CODE_IN_SLOT[0] / 1000, tabletop.CODE_IN_SLOT[1] / 1000, 0.0))
        pose = WORLD_FROM_MAT[CARD[name] // 30] @ mat_from_card @ card_from_code
        self.set_down(Kind.MONSTER_CARD, CARD[name] + 1, pose, **state)
        self.wait(1)

    def summon(self, name, slot, cell):
        self.card(name, slot)
        self.token(slot, cell)
        self.point("Pass", seat=1)


@pytest.fixture
def virtual():
    play = Play("virtual").started()
    play.duel.sides[0].hand = [CARD["Berserker"], CARD["Elder Ursa"]]
    play.duel.sides[1].hand = [CARD["Sand Wyrm"]]
    play.game.begin()
    return play


@pytest.fixture
def table():
    return Play("table").started()


def test_pointing_summons_and_moves_with_the_legal_cells_lit_and_undo_takes_it_back(virtual):
    virtual.point(Held("Berserker"))
    assert {node.id for node in virtual.view().nodes if "lit" in node.id} == {
        f"lit:{CELL[c]}" for c in ("C1", "E1", "D2")
    }
    virtual.point("D2")
    virtual.wait(1)
    virtual.point("D2", height=0.03)  # at its body, not its feet
    virtual.point("D5")
    assert (virtual.where(1), virtual.duel.sides[0].energy) == ("D5", 5)
    virtual = virtual.saved_and_reloaded()
    virtual.point("Undo")
    assert (virtual.where(1), virtual.duel.sides[0].energy) == ("D2", 6)


def test_a_draw_cannot_be_undone(virtual):
    virtual.point("D1", "D2", "Draw (5)")
    virtual.press("b")
    assert (virtual.where(0), len(virtual.duel.sides[0].hand)) == ("D2", 3)


def test_what_cannot_be_done_is_explained(virtual):
    virtual.point(Held("Elder Ursa"), "To Graveyard", "Undo", "D1", "A9")
    assert "Hero cannot reach A9" in virtual.words()
    virtual.point("D8", seat=1)
    assert "Wait for your opponent" in virtual.words(1)


def test_pressing_an_enemy_describes_it_with_no_complaint(virtual):
    virtual.point("D9")
    assert "Hp 50  Atk 20" in virtual.words() and "lit" not in virtual.words()


def test_the_computer_is_dealt_the_rest_of_a_real_deck_when_its_player_leaves(table):
    table.summon("Cub Scout", 1, "D2")
    table.press(COMPUTER)
    side = table.duel.sides[0]
    assert len(side.hand) == 4 and sorted([*side.hand, *side.deck, CARD["Cub Scout"]]) == [*range(30)]


def test_real_decks_are_shuffled_and_drawn_when_the_game_says():
    play = Play("table")
    assert "Shuffle the Rak'j deck, and draw 5" in play.words(1) and "PLAYER 1 · HERO" in play.words()
    play.started().point("Draw (5)")
    play.wait(10)
    assert "Draw 1 from your deck" in play.words()


def test_a_hand_is_seen_only_by_its_owner(virtual):
    def knows(seat, name):
        return name.encode() in msgspec.json.encode(virtual.view(seat))

    assert knows(0, "Berserker") and knows(1, "Sand Wyrm")
    assert not any((knows(1, "Berserker"), knows(0, "Sand Wyrm"), knows(None, "Berserker"), knows(None, "Sand Wyrm")))


def test_someone_who_holds_an_answer_gets_a_few_seconds_to_give_it(virtual):
    virtual.duel.sides[1].hand = [CARD["Ambush"]]
    virtual.point(Held("Berserker"), "D2")
    virtual.wait(4)
    late = virtual.saved_and_reloaded()
    virtual.point(Held("Ambush"), "1: Damage (2)", seat=1)
    late.wait(2)
    assert (virtual.duel.units[1].hp, late.duel.units[1].hp, late.duel.window) == (15, 22, None)


def test_the_computer_plays_a_seat_whose_bot_says_so(virtual):
    virtual.point("End turn")
    for _ in range(30):
        virtual.press(COMPUTER, seat=1)
        virtual.wait(0.5)
    assert (virtual.duel.turn, virtual.duel.side) == (3, 0)


def test_with_no_tracking_the_arrow_keys_play_on_a_plan():
    play = Scenario(MonsterCards, seed=2)
    for seat in (0, 1):
        play._players[seat] = structs.replace(play._players[seat], head=None)
    play.wait(1)
    seat = play.game.duel.actor
    play.press("up", seat)
    assert ("C9" if seat else "C1") in play.words(seat)
    play.press("trigger", seat)
    assert len(play.game.duel.units) == 1


def test_a_virtual_board_lies_in_front_of_each_player_with_their_own_end_nearest(virtual):
    for seat, home in enumerate(("D1", "D9")):
        head_from_board = seated_head(seat).inverse() @ virtual.game.people[seat].world_from_board
        assert 0 < head_from_board.apply(middle_of(CELL[home]))[2] < head_from_board.position[2]


def test_the_first_game_teaches_one_thing_at_a_time_with_real_tokens_and_dealt_cards():
    play = Play("first-game")
    assert "Your Hero has 50 Hp" in play.words()
    play.started().duel.sides[0].hand = [CARD["Cub Scout"]]
    play.game.begin()
    assert "Summon a creature" in play.words()
    play.point(Held("Cub Scout"), "D2")
    assert "Put token 1 on D2" in play.words()
    play.token(1, "D3")
    assert play.where(1) == "D2"
    play.token(1, "D2", seconds=6)
    assert "Each piece may move once a turn" in play.words() and "Put token" not in play.words()
    for seat in (0, 1):
        play.point("End turn", seat=seat)
        play.wait(6)
    assert play.duel.actor == 0 and "Each piece may move" not in play.words()  # shown, and declined


def test_a_card_laid_in_a_zone_is_summoned_a_token_moved_is_a_move_and_the_graveyard_takes_it(table):
    table.card("Berserker", 4, twist=math.pi)
    assert "Put token 4 on a lit cell" in table.words()
    table.token(4, "D2")
    table.token(4, "D4", seconds=7)  # while the opponent may still answer the summon
    assert (table.where(4), table.duel.sides[0].energy, len(table.duel.sides[0].hand)) == ("D4", 5, 4)
    table.card("Berserker", tabletop.GRAVEYARD)
    assert table.duel.sides[0].graveyard == [CARD["Berserker"]]
    assert "Take token 4 off the board" in table.words()


def test_real_spells_tributes_and_swaps(table):
    table.summon("Cub Scout", 1, "D2")
    table.token(0, "D2")
    assert (table.where(0), table.where(1)) == ("D2", "D1")
    assert "Put token 1 on D1" in table.words()
    table.token(1, "D1")
    table.card("Elder Ursa", 2)
    table.card("Cub Scout", tabletop.GRAVEYARD)
    table.token(2, "C2")
    table.point("Pass", seat=1)
    assert sorted(table.duel.units) == [0, 2, 6]
    table.card("Ice Rampart", tabletop.GRAVEYARD)
    table.card("Venom Dart", tabletop.GRAVEYARD)
    table.point("1: Damage (2)", "C2", "Pass", seat=1)
    assert (len(table.duel.walls), table.duel.units[2].hp) == (3, 32)


def test_an_illegal_move_is_explained_with_the_way_back(table):
    table.token(0, "D8")
    assert table.where(0) == "D1"
    assert "cannot reach D8" in table.words() and "Put the Hero's token on D1" in table.words()
    assert table.view().lines
    table.token(10, "D7")
    assert table.where(6) == "D9" and "only in its own turn" in table.words(1)
    table.card("Elder Ursa", 1)
    assert "its request" in table.words() and "Put Elder Ursa in your hand" in table.words()


def test_after_an_undo_a_token_left_where_it_was_is_not_moved_again(table):
    table.token(0, "D3")
    table.point("Undo")
    table.token(0, "D3", seen=False, seconds=3)
    table.token(0, "D3")
    table.token(0, "D2")
    assert (table.where(0), table.duel.sides[0].energy) == ("D1", 10)


@pytest.mark.parametrize(
    "how", [{"off": (0, 0, 0.05)}, {"off": (0.021, 0, 0)}, {"resting": False}, {"seen": False}, {"seconds": 0.4}]
)
def test_a_token_in_the_air_on_a_line_moving_covered_or_passing_through_is_no_move(table, how):
    table.token(0, "D3", **how)
    table.token(0, "D1")
    assert (table.where(0), table.duel.sides[0].energy) == ("D1", 10)


def test_a_card_glimpsed_in_a_hand_is_neither_played_nor_revealed(table):
    table.card("Berserker", 1, height=0.08)
    table.card("Cub Scout", 2, resting=False)
    assert table.game.path == ()
    assert not any(name.encode() in msgspec.json.encode(table.view(1)) for name in ("Berserker", "Cub Scout"))


def test_a_nudged_board_is_no_move(table):
    nudged = WORLD_FROM_BOARD @ Pose((0.044, 0.0, 0.0))
    table.lay_board(nudged)  # from under the tokens
    table.wait(2)
    table.token(0, "E1")  # and now they have gone with it
    table.token(10, "E9")
    table.lay_board(nudged, seen=False)  # back again, with its codes out of sight
    table.token(0, "D1", seconds=0)
    table.token(10, "D9", seconds=2)
    assert (table.where(0), table.where(6), table.duel.sides[0].energy) == ("D1", "D9", 10)
