"""Deck files, the printed pages, and those pages under a simulated camera."""

from contextlib import closing
from importlib.resources import files

import numpy as np
import pypdfium2
import pytest
import zxingcpp

from arsses.errors import UserError
from arsses.paper.layout import page_size, payload_of, placements
from arsses.paper.pdf import write_pdf
from arsses.titles.monster_cards.deck_file import parse_deck
from arsses.titles.monster_cards.rules import MonsterCards
from benchmarks.monster_cards import RealTable, strength

DECK = files("arsses.titles.monster_cards").joinpath("decks", "rakj.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("hp = 8", "hp = 0", ("Dune Skitter", "hp")),
        ("hp = 8", "health = 8", ("Dune Skitter", "health")),
        ('"x.x .@. x.x"', '"x.x ... x.x"', ("Sun Wasp", "attack.matrix")),
        ('"x.x .@. x.x"', '"x.x .@ x.x"', ("Sun Wasp", "one length")),
        ('when = "attack", ', "", ("Mirage", "effect[0].when")),
        ('do = "banish"', 'do = "explode"', ("Lost to the Sands", "effect[0].do")),
        ('model = "sun_wasp"', 'model = "wasp"', ("Sun Wasp", "model")),
        ("Sun Wasp", "太陽", ("太陽", "font")),
        ("Sun Wasp", "Mirage", ("Mirage", "twice")),
        ('group = "Swarm", count', 'group = "Swam", count', ("Sun Wasp", "summon.group")),
        ("copies = 3", "copies = 2", ("29 cards",)),
        ("version = 1", "version = 2", ("newer",)),
        ('"Insect"', "“Insect”", ("line", "straight quotes")),
    ],
)
def test_a_mistake_in_a_deck_names_the_card_and_the_field(right, wrong, named):
    with pytest.raises(UserError) as refused:
        parse_deck(DECK.replace(right, wrong, 1), "mine.toml")
    assert all(word in str(refused.value) for word in ("mine.toml", *named))


def test_ones_own_deck_as_notepad_saves_it_is_printed_and_played(arsses, refusal, tmp_path):
    (tmp_path / "mine.toml").write_text(DECK.replace("Rak'j", "Fourmis d'été"), "utf-8-sig", newline="\r\n")
    played = arsses("simulate", "monster-cards", "--deck", "mine.toml", "--deck", "mine.toml")
    assert "Victory to Fourmis d'été" in played.stdout
    assert "4 pages" in arsses("print", "monster-cards", "--mode", "first-game", "--out", "four.pdf").stderr
    mats = [piece for piece in MonsterCards.paper(brief=MonsterCards.brief_of([("", DECK)])) if hasattr(piece, "name")]
    assert mats[0].name == "Rak'j"
    assert "no decks" in refusal("print", "cardfighter", "--deck", "mine.toml", "--out", "x.pdf")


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
    assert strength(10)["computer beats random play"] == "100.0%"


def test_the_opening_of_a_match_is_read_from_the_printed_pages_through_pixels():
    with closing(RealTable(seed=0)) as table:
        while table.played < 4:
            table.play_move()
        assert {"place", "summon"} <= {move.kind for move in table.made}
        assert table.match.game.duel.units == table.truth.units
