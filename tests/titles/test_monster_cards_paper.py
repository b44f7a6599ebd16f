"""Monster Cards' printed pages, and those pages under simulated cameras."""

from contextlib import closing

import numpy as np
import pypdfium2
import pytest
import zxingcpp

from arsses.codes.payload import Kind
from arsses.hub import playing
from arsses.hub.setting import Setting
from arsses.paper.layout import page_size, payload_of, placements
from arsses.paper.pdf import write_pdf
from arsses.titles.monster_cards.reading import numbered
from arsses.titles.monster_cards.rules import MonsterCards
from benchmarks.monster_cards import RealTable, strength


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_thirteen_pages_hold_every_code_where_the_game_expects_it_within_the_margins(paper, tmp_path):
    pieces, pixels_per_mm = MonsterCards.paper(), 4
    assert write_pdf(pieces, tmp_path / "all.pdf", paper, "7KQ2") == 13
    found = {}
    with pypdfium2.PdfDocument(tmp_path / "all.pdf") as document:
        for number, page in enumerate(document):
            grey = np.array(page.render(scale=pixels_per_mm * 25.4 / 72).to_pil().convert("L"))
            rows, columns = np.nonzero(grey < 200)
            assert min(rows.min(), columns.min()) >= 6.2 * pixels_per_mm
            assert min(np.subtract(page_size(paper), (columns.max() / pixels_per_mm, rows.max() / pixels_per_mm))) > 6.2
            for code in zxingcpp.read_barcodes(grey):
                corners = code.position.top_left, code.position.bottom_right
                found[code.text] = number, *np.mean([(c.x, c.y) for c in corners], axis=0) / pixels_per_mm
    assert len(found) == len(pieces) == 78
    for placed in placements(pieces, paper):
        x, y = placed.face.code_centre_mm
        x, y = (placed.face.height_mm - y, x) if placed.sideways else (x, y)
        expected = placed.page, placed.left_mm + x, placed.top_mm + y
        assert found[payload_of(placed.printable, "front", "7KQ2").text] == pytest.approx(expected, abs=0.6)


def test_the_computer_beats_random_play():
    assert strength(range(10))["computer beats random play"] == "100.0%"


def test_the_opening_of_a_match_is_read_from_the_printed_pages_through_pixels():
    with closing(RealTable(seed=0)) as table:
        while len(table.made) < 3 and table.time < 20:
            table.frame()
        assert [move.kind for move in table.made] == ["place", "place", "summon"]
        assert table.made == table.people.meant
        assert table.most_codes >= 24


def test_the_simulator_deals_its_player_a_hand_of_paper_cards_and_the_computer_none():
    match = playing.play(playing.Order(MonsterCards, "table"), Setting("sim", window=False, seconds=1.2), print)
    assert [person.real_cards for person in match.game.people] == [True, False]
    assert sorted(numbered(match.state.inputs.cards, Kind.MONSTER_CARD))[-1] <= 30
