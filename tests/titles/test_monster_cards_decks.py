"""Players' own Monster Cards decks."""

import re
import unicodedata
from importlib.resources import files

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfbase import pdfmetrics

from arsses.engine.dice import Dice
from arsses.errors import UserError
from arsses.paper.faces import face_pdf
from arsses.paper.pen import embedded
from arsses.titles.monster_cards import computer
from arsses.titles.monster_cards.deck_file import LETTERS, parse_deck
from arsses.titles.monster_cards.duel import Duel
from arsses.titles.monster_cards.resolve import play
from arsses.titles.monster_cards.rules import MonsterCards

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
        ("hp = 8", "hp = 8\nHP = 9", ("HP", "two ways")),
        ("hp = 8", "a." * 300 + "hp = 8", ("line 15", "500 characters")),
        pytest.param("hp = 8", "\n" * 50_000, ("50,000 characters",), id="too long"),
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


@pytest.mark.parametrize(
    "saved",
    [
        DECK.replace("\n", "\r"),
        DECK.replace(" = ", "\N{NO-BREAK SPACE}=\t"),
        DECK.replace("colour", "color").replace("c4502a", "C4502A"),
        DECK.replace("[[spell]]", "[[Spell]]").replace("hp =", "HP =").replace("atk =", "Atk ="),
        DECK.replace('"damage"', '"Damage "').replace(".x.", ".X.").replace("sun_wasp", "Sun_Wasp"),
    ],
    ids=["line ends", "spaces", "colour", "fields", "values"],
)
def test_case_spacing_and_line_ends_make_no_difference(saved):
    assert saved != DECK
    assert parse_deck(saved, "") == parse_deck(DECK, "")


@pytest.mark.parametrize("name", ["Żółć ½™", "Şövalye Dağ", "Медведь", "Σφήκα", "Ong Bắp Cày"])
def test_a_name_is_printed_as_it_was_written(name):
    brief = MonsterCards.brief_of([("", DECK.replace("Dune Skitter", unicodedata.normalize("NFD", name)))])
    card = next(piece for piece in MonsterCards.paper(brief=brief) if hasattr(piece, "clauses"))
    with pypdfium2.PdfDocument(face_pdf(card, "front", "TEST")) as document:
        assert name in document[0].get_textpage().get_text_bounded()


@pytest.mark.parametrize("weight", ["Bold", "Semibold"])
def test_the_font_has_every_letter_that_is_allowed(weight):
    allowed = {number for number in range(0x3000) if LETTERS.match(chr(number))}
    assert allowed - pdfmetrics.getFont(embedded(weight)).face.charToGlyph.keys() == set()


VALUES = [found.span() for found in re.finditer(r'(?<== )("[^"]*"|-?\d+)', DECK)]
ODD = ["0", "-1", "99", "1e999", "nan", "true", '""', "[]", "{}", "[[{a = 1}]]", "1979-05-27", '"\\u0000"', '"@"']
REPLACEMENTS = st.sampled_from([*sorted({DECK[start:end] for start, end in VALUES}), *ODD]) | st.text(max_size=4)


@settings(max_examples=120)
@given(st.sampled_from(VALUES), REPLACEMENTS)
def test_a_deck_with_any_value_changed_is_refused_or_can_be_printed_and_played(span, value):
    text = DECK[: span[0]] + value + DECK[span[1] :]
    try:
        brief = MonsterCards.brief_of([("mine.toml", text)])
    except UserError as refusal:
        assert "mine.toml" in str(refusal)
        return
    assert len(MonsterCards.paper(brief=brief)) == 78
    duel = Duel.dealt(Dice.seeded(0), (text, text))
    while duel.turn < 4 and duel.winner is None:
        play(duel, computer.choose(duel))
