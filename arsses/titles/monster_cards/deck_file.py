"""Reads and checks a deck's TOML."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from arsses.engine.state import require_version
from arsses.errors import UserError
from arsses.folders import bundled
from arsses.titles.monster_cards.cards import DECK_SIZE, Card, Creature, Deck, Effect, Name, Spell

VERSION = 1
STARTERS = ("medvikin", "rakj")
LETTERS = re.compile(  # that the cards' and the screen's font has
    "[ -~\xa1-\xac\xae-\u0131\u0134-\u0165\u0168-\u017e\u01a0\u01a1\u01af\u01b0\u0218-\u021b\u1ea0-\u1ef9"  # Latin
    "\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce\u0400-\u045f\u0490\u0491"  # Greek and Cyrillic
    "\u2013\u2014\u2018-\u201a\u201c-\u201e\u2026\u20ac\u2122]"
)
_WIDEST_MATRIX = 7
_LONGEST_FILE, _LONGEST_LINE = 50_000, 500  # tomllib's memory grows with the square of a dotted key's length
_OWN_WORDS = ("name", "type", "group")
_SPELLINGS = {"color": "colour"}
_UNTARGETED = ("energy", "draw", "wall", "shield", "negate")
_SIGNED = ("atk", "df", "mv")
T = TypeVar("T")


class _Header(Struct, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1)]
    name: Name
    colour: Annotated[str, Meta(pattern="^#[0-9a-f]{6}$")] = "#7a5cc4"
    hero: str = "medvikin_jarl"
    creature: list[dict[str, Any]] = []
    spell: list[dict[str, Any]] = []


@lru_cache(maxsize=8)
def decks_of(texts: tuple[str, ...]) -> tuple[Deck, Deck]:
    """Each side's deck. Those not given are the starters."""
    starters = [files(__package__).joinpath("decks", f"{name}.toml").read_text("utf-8") for name in STARTERS]
    first, second = (parse_deck(text, "the deck") for text in (*texts, *starters[len(texts) :]))
    return first, second


@lru_cache(maxsize=8)
def cards_of(texts: tuple[str, ...]) -> tuple[Card, ...]:
    """Both decks' cards. A card's place here is its identity in a duel, and one less than its printed number."""
    first, second = decks_of(texts)
    return first.cards + second.cards


def parse_deck(text: str, source: str) -> Deck:
    if len(text) > _LONGEST_FILE:
        raise UserError(f"{source} has over {_LONGEST_FILE:,} characters: check that it is the right file.")
    lines = text.replace("\N{NO-BREAK SPACE}", " ").splitlines()
    if long := next((number for number, line in enumerate(lines, 1) if len(line) > _LONGEST_LINE), None):
        raise UserError(f"In {source}: line {long} has over {_LONGEST_LINE} characters. Break it up.")
    try:
        table = _in_lower_case(tomllib.loads(unicodedata.normalize("NFC", "\n".join(lines))), source)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{source} is not valid TOML ({error}): mend it there, with straight quotes.") from None
    if isinstance(version := table.get("version"), int) and version > VERSION:
        require_version(source, version, VERSION)
    header = _converted(table, _Header, source)
    _require_model(header.hero, "hero", source)
    _require_printable(header.name, "name", source)
    cards = [
        _card(fields, kind, f"{source}, {kind.__name__.lower()} {fields.get('name', number)!r}")
        for kind, listed in ((Creature, header.creature), (Spell, header.spell))
        for number, fields in enumerate(listed, 1)
    ]
    if (count := sum(card.copies for card in cards)) != DECK_SIZE:
        raise UserError(f"{source} has {count} cards: add cards or change their `copies` to make {DECK_SIZE}.")
    names = [card.name for card in cards]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise _mistake(f"{source}, card {repeated!r}", "name", "is used twice: rename one, or use `copies`")
    _check_groups(cards, source)
    red, green, blue = (byte / 255 for byte in bytes.fromhex(header.colour[1:]))
    return Deck(header.name, (red, green, blue), header.hero, tuple(c for c in cards for _ in range(c.copies)))


def _in_lower_case(value: Any, source: str, field: str = "") -> Any:
    """Every field's name, and every value but the player's own words."""
    if isinstance(value, list):
        return [_in_lower_case(item, source, field) for item in value]
    if not isinstance(value, dict):
        return value.strip().lower() if isinstance(value, str) and field not in _OWN_WORDS else value
    fields = {}
    for written, item in value.items():
        name = _SPELLINGS.get(written.lower(), written.lower())
        if name in fields:
            raise _mistake(source, written, "is written in two ways: keep to one")
        fields[name] = _in_lower_case(item, source, name)
    return fields


def _mistake(where: str, field: str, problem: str) -> UserError:
    return UserError(f"In {where}: `{field}` {problem}.")


def _converted(fields: dict[str, Any], kind: type[T], where: str) -> T:
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        problem = str(error).replace("`$.", "`").replace(" - at ", " at ").replace("Invalid enum", "Unknown")
        raise UserError(f"In {where}: {problem}. See docs/titles/monster-cards-decks.md.") from None


def _card(fields: dict[str, Any], kind: type[Creature] | type[Spell], where: str) -> Card:
    card: Card = _converted(fields, Creature, where) if kind is Creature else _converted(fields, Spell, where)
    _require_model(card.model, "model", where)
    for field in _OWN_WORDS:
        _require_printable(getattr(card, field), field, where)
    if isinstance(card, Spell):
        for index, effect in enumerate(card.effect):
            _check_effect(effect, f"effect[{index}]", where, is_skill=False)
        return card
    _check_matrix(card.attack.matrix, "attack.matrix", where)
    if card.cost is None and card.summon is None:
        raise _mistake(where, "cost", "is missing: give one, or a special `summon`")
    if card.summon and card.summon.request == "tribute" and card.summon.count > 1:
        raise _mistake(where, "summon.count", "is too high: a tribute is one creature")
    if card.skill:
        _check_effect(card.skill, "skill", where, is_skill=True)
    return card


def _check_groups(cards: list[Card], source: str) -> None:
    groups = {"", *(card.group.casefold() for card in cards)}
    for card in cards:
        if isinstance(card, Creature) and card.summon and card.summon.group.casefold() not in groups:
            raise _mistake(
                f"{source}, creature {card.name!r}", "summon.group", "is no card's group: check its spelling"
            )


def _require_model(model: str, field: str, where: str) -> None:
    if model not in {path.stem for path in bundled("models").glob("*.glb")}:
        raise _mistake(where, field, f"names no bundled model ({model!r}): use one from a starter deck")


def _require_printable(words: str, field: str, where: str) -> None:
    if lacking := LETTERS.sub("", words):
        raise _mistake(where, field, f"has {lacking!r}, which the cards' font lacks: keep to Latin, Greek and Cyrillic")


def _check_matrix(matrix: str, field: str, where: str) -> None:
    rows = matrix.split()
    if not re.fullmatch(r"[.x\s]*@[.x\s]*", matrix) or "x" not in matrix:
        raise _mistake(where, field, 'must be rows of `.` and `x` round one `@`, like ".x. x@x .x."')
    if len(set(map(len, rows))) > 1 or max(len(rows), len(rows[0])) > _WIDEST_MATRIX:
        raise _mistake(where, field, f"must have rows of one length, and be at most {_WIDEST_MATRIX} each way")


def _check_effect(effect: Effect, field: str, where: str, is_skill: bool) -> None:
    do, use, target = effect.do, effect.use, effect.target
    if effect.matrix:
        _check_matrix(effect.matrix, f"{field}.matrix", where)
    many, untargeted = target in ("friends", "enemies"), do in _UNTARGETED
    faults = (
        ("use", is_skill and use != "everywhere", "is for Spells: leave it out of a Skill"),
        ("matrix", not effect.matrix and (use == "action" or do == "wall" or effect.zone), "is missing: draw one"),
        ("when", (use == "chain") != bool(effect.when), 'goes with use = "chain": give both or neither'),
        ("when", do == "shield" and effect.when != "attack", 'must be "attack" for a shield'),
        ("when", do == "negate" and effect.when in (None, "summon"), 'must be "attack", "spell" or "skill" to negate'),
        ("target", target == "culprit" and use != "chain", 'can be "culprit" only in a Chain'),
        ("target", untargeted and target != "self", f"means nothing to {do}: leave it out"),
        ("zone", effect.zone and untargeted, f"means nothing to {do}: leave it out"),
        ("target", effect.zone and not many, 'must be "friends" or "enemies" in a Zone'),
        ("target", do in ("push", "banish") and target in ("self", "hero"), f"is needed to {do}: name another"),
        ("amount", do != "negate" and effect.amount == 0, "is missing: give a number"),
        ("amount", do not in _SIGNED and effect.amount < 0, f"cannot be negative for {do}: give 1 or more"),
    )
    for name, wrong, problem in faults:
        if wrong:
            raise _mistake(where, f"{field}.{name}", problem)
