"""Each side's standing, the card pointed at, and the one thing to do next."""

from textwrap import fill

from arsses.codes.tabletop import COLUMNS, ROWS
from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD, GREY
from arsses.engine.setup import Option
from arsses.titles.monster_cards import pointing
from arsses.titles.monster_cards.cards import HERO, Card, Creature
from arsses.titles.monster_cards.choices import BACK, DISCARD, Held, Offer, Step
from arsses.titles.monster_cards.deck_file import decks_of
from arsses.titles.monster_cards.duel import NONE, OPENING_HAND, SLOTS, Duel, MoveKind, Unit, cards_of_side
from arsses.titles.monster_cards.grid import CELLS, column_and_row, name_of, offsets
from arsses.titles.monster_cards.judging import chores
from arsses.titles.monster_cards.sitting import Sitting
from arsses.titles.monster_cards.wording import LESSONS, card_lines, effect_words, token_name, why_not_card
from arsses.view.hud import Corner, Drawing, Mark, Meter, Panel, Text
from arsses.view.scene import WHITE, Colour

ANSWER_TIME = Option("answer", "Time to answer", 5, 2, 60, unit="s")
MINT: Colour = (0.45, 1.0, 0.65, 1.0)
RED: Colour = (1.0, 0.35, 0.3, 1.0)
_DIM: Colour = (0.3, 0.32, 0.4, 0.8)
_SMALL = 0.028
_ANSWERS = {"spell": "Cast a Spell", "support": "Support", "sacrifice": "Sacrifice", "pass": "Pass"}
_WAYS: dict[MoveKind | None, str] = {
    "move": "blue to move",
    "attack": "red to attack",
    "swap": "gold to swap",
    "summon": "a green cell for it",
    "sacrifice": "a creature to give up",
    "support": "a supporter",
}


def colour_of(duel: Duel, side: int) -> Colour:
    """Its deck's, made light enough to read."""
    red, green, blue = (0.3 + 0.7 * share / max(*decks_of(duel.decks)[side].colour, 0.01) for share in
                        decks_of(duel.decks)[side].colour)  # fmt: skip
    return red, green, blue, 1.0


def card_named(duel: Duel, seat: int, held: Held) -> Card:
    return next(card for card in map(duel.card, cards_of_side(seat)) if card.name == held.name)


def is_playable(game: Sitting, seat: int, held: Held) -> bool:
    return game.duel.actor == seat and held.name in game.playable


def is_timed(game: Sitting) -> bool:
    """Whether a window closes by itself: not once an answer is begun, nor with a Support or Sacrifice to weigh."""
    return not (game.path or game.waiting or {"support", "sacrifice"} & set(game.possible))


def panels(game: Sitting, viewer: Viewer) -> tuple[Panel, ...]:
    if game.state is None:
        advice = "" if viewer.mode == "virtual" else "Lay the board in view, or press to play without paper"
        return (Panel("centre", (Text("MONSTER CARDS", 0.085, GOLD), Text(advice))),)
    duel, seat = game.duel, viewer.seat
    playing = None if seat is None or viewer.outcome or game.is_computer(seat, viewer.time) else seat
    shown = [_standing(duel, seat or 0, seat, "top-left")]
    if playing is not None and (details := _details(game, playing)):
        shown.append(Panel("top-right", details))  # in the rival's corner, since lower down it would hide a choice
    else:
        shown.append(_standing(duel, 1 - (seat or 0), seat, "top-right"))
        if game.log and duel.side != seat:
            log = (Text(_wrapped(words), _SMALL, colour_of(duel, side)) for side, words in game.log)
            shown.append(Panel("top-right", tuple(log)))
    if pointing.world_from_board(game, viewer.inputs, seat or 0) is None:
        shown.append(_plan(game, seat))
    if playing is not None:
        shown.append(Panel("bottom", _advice(game, viewer, playing)))
    return tuple(shown)


def _standing(duel: Duel, side: int, seat: int | None, corner: Corner) -> Panel:
    own, hp = duel.sides[side], duel.hero(side).hp if side * SLOTS in duel.units else HERO.hp
    name = "You" if side == seat else decks_of(duel.decks)[side].name
    meter = Meter(hp / HERO.hp, f"{name}  {hp} Hp", colour_of(duel, side), 0.26)
    energy = Text(f"Energy {own.energy}", 0.042, GOLD if duel.side == side else GREY)
    piles = Text(f"Hand {len(own.hand)}  Deck {len(own.deck)}", 0.025, GREY)
    return Panel(corner, (meter, energy, piles))


def _details(game: Sitting, seat: int) -> tuple[Text | Drawing, ...]:
    """Of what is pointed at, or else of what has been chosen."""
    duel = game.duel
    for step in (game.people[seat].focus, *(game.path[:1] if duel.actor == seat else ())):
        if isinstance(step, Held):
            return _card_rows(card_named(duel, seat, step))
        if not isinstance(step, int):
            continue
        if unit := duel.unit_at(step):
            side = duel.sides[unit.side]
            piles = Text(f"Graveyard {len(side.graveyard)}  Banished {len(side.banished)}", 0.025, GREY)
            return *_card_rows(duel.creature(unit), unit), *([piles] if unit.is_hero else [])
        if wall := duel.walls.get(step):
            return (Text(f"Wall  Hp {wall.hp}  Df {wall.df}", _SMALL),)
        if zones := [zone for zone in duel.zones if zone.cells >> step & 1]:
            return tuple(Text(_wrapped(effect_words(z.effect, True)), _SMALL, colour_of(duel, z.side)) for z in zones)
    return ()


def _wrapped(words: str) -> str:
    return fill(words, 30)


def _card_rows(card: Card, unit: Unit | None = None) -> tuple[Text | Drawing, ...]:
    cost = f": {card.cost} Energy" if isinstance(card, Creature) and card.cost is not None and not unit else ""
    rows: list[Text | Drawing] = [Text(card.name + cost, 0.036, GOLD)]
    if isinstance(card, Creature):
        now = unit or card
        rows.append(Text(f"Hp {now.hp}  Atk {now.atk}  Df {now.df}  Mv {now.mv}", _SMALL))
    rows += [Text(_wrapped(line), 0.025, GREY) for line in card_lines(card)]
    matrices = [effect.matrix for effect in card.effect] if not isinstance(card, Creature) else [card.attack.matrix]
    if matrix := next(filter(None, matrices), None):
        squares, pitch = {(0, 0): WHITE} | dict.fromkeys(offsets(matrix), RED), 0.016
        low, high = min(y for _, y in squares), max(y for _, y in squares)
        marks = (Mark(x * pitch, ((low + high) / 2 - y) * pitch, 0.014, 0.014, c, 0.2) for (x, y), c in squares.items())
        rows.append(Drawing(7 * pitch, (high - low + 1) * pitch, tuple(marks)))
    return tuple(rows)


def _advice(game: Sitting, viewer: Viewer, seat: int) -> tuple[Text | Meter, ...]:
    duel, person, rows = game.duel, game.people[seat], list[Text | Meter]()
    if person.notice and viewer.time < person.told_until:
        rows.append(Text(person.notice, 0.034, GOLD))
    if person.real_tokens and not game.board:
        rows.append(Text("Point the camera at the board.", 0.034, GOLD))
    if person.real_cards and duel.turn == 0:
        rows.append(Text(f"Shuffle the {decks_of(duel.decks)[seat].name} deck, and draw {OPENING_HAND}.", 0.034, GOLD))
    rows += [Text(chore.words, 0.034, GOLD) for chore in chores(game, viewer.time) if chore.side == seat][:2]
    if not game.must_choose(seat):
        return (*rows, Text("Your opponent may answer" if duel.side == seat else "Your opponent's turn", 0.034, GREY))
    lesson = game.lesson() if viewer.mode == "first-game" and not game.path else None
    if lesson:
        tip = " Or just slide its token there." * (lesson == "move" and person.real_tokens)
        rows.append(Text(fill(LESSONS[lesson] + tip, 62), 0.034, MINT))
    if not lesson or duel.window or duel.turn == 0:
        rows.append(Text(_prompt(game, seat), 0.038))
    if duel.window and is_timed(game):
        rows.append(Meter(min(max(1 - (viewer.time - game.ready_at) / ANSWER_TIME(viewer.setup), 0), 1), "", GOLD))
    return tuple(rows)


def _prompt(game: Sitting, seat: int) -> str:
    duel, person = game.duel, game.people[seat]
    if duel.turn == 0:
        token = f"Put the token PLAYER {seat + 1} · HERO on a lit cell"
        return token if person.real_tokens else "Choose a lit cell for your Hero to start on"
    if game.laid_for != NONE and any(offer.kind == "summon" for offer in game.offers):
        return f"Put {token_name(game.laid_for)} on a lit cell"
    if game.path:
        ways = dict.fromkeys(_way(game, offer) for offer in game.offers if offer.step not in (BACK, DISCARD))
        if not ways and isinstance(held := game.path[0], Held):
            return why_not_card(duel, seat, card_named(duel, seat, held))
        return f"Choose {_either(list(ways))}" if ways else "It can do no more this turn"
    if duel.window:
        spell = ["Lay a Spell"] if person.real_cards and duel.side != seat else []
        answers = [words for kind, words in _ANSWERS.items() if kind in game.possible]
        return f"{game.log[-1][1]}.\n{_either([*spell, *answers])}"
    if person.real_cards:
        return "Your turn: lay a card, move a token or choose a piece"
    spent = set(game.possible) <= {"end", "discard"}
    return "Nothing more to do: choose End turn" if spent else "Your turn: choose a card or a piece"


def _way(game: Sitting, offer: Offer) -> str:
    if isinstance(offer.step, str):
        return "a button on the right"
    return _WAYS.get(offer.kind, "a creature to give up" if "summon" in game.possible else "a green target")


def _either(choices: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))


def _label(step: Step) -> str:
    return step.name if isinstance(step, Held) else step if isinstance(step, str) else name_of(step)


def _plan(game: Sitting, seat: int | None) -> Panel:
    """The board from above, to play by the arrow keys while the camera has nowhere to put it."""
    duel, pitch, sign = game.duel, 0.058, -1 if seat else 1
    acting, focus = duel.actor == seat, None if seat is None else game.people[seat].focus
    marks = []
    for cell in CELLS:
        (column, row), unit = column_and_row(cell), duel.unit_at(cell)
        x, y = sign * (column - COLUMNS // 2) * pitch, sign * (ROWS // 2 - row) * pitch
        lit = WHITE if cell == focus else MINT if acting and game.is_offered(cell) else _DIM
        marks.append(Mark(x, y, 0.054, 0.054, GREY if cell in duel.walls and cell != focus else lit, 0.2))
        if unit:
            marks.append(Mark(x, y, 0.046, 0.046, colour_of(duel, unit.side), 0.3 if unit.is_hero else 1, str(unit.hp)))
    hint = Text(f"< {'Use the arrows' if focus is None else _label(focus)} >" if acting else "", 0.04, GOLD)
    return Panel("centre", (Drawing(COLUMNS * pitch, ROWS * pitch, tuple(marks)), hint))
