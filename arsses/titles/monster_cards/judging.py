"""Turns what was put down on the real table into moves, and lists what lies in the wrong place."""

from typing import NamedTuple

from arsses.codes.tabletop import BANISH_ZONE, GRAVEYARD
from arsses.engine.tick import Tick
from arsses.titles.monster_cards.cards import DECK_SIZE, Creature
from arsses.titles.monster_cards.choices import Held, moves_by_path
from arsses.titles.monster_cards.duel import NONE, SLOTS, Duel, Move, Unit
from arsses.titles.monster_cards.grid import NOWHERE, Cell, name_of
from arsses.titles.monster_cards.moves import legal_moves
from arsses.titles.monster_cards.reading import ELSEWHERE, sight_cards, sight_tokens
from arsses.titles.monster_cards.sitting import Sitting
from arsses.titles.monster_cards.wording import token_name, why_not_card, why_not_there

_CARD_FORGOTTEN_S = 2.0


class Chore(NamedTuple):
    """A real piece to put right."""

    side: int
    words: str
    lies: Cell = NOWHERE
    belongs: Cell = NOWHERE


def read_table(game: Sitting, tick: Tick) -> None:
    if game.board:
        game.tokens.see(sight_tokens(tick.inputs.cards, game.board), tick.time)
    game.cards.see(sight_cards(tick.inputs.cards), tick.time, _CARD_FORGOTTEN_S)
    for unit in game.duel.units.values():
        game.tokens.note_agreement(unit.id, unit.cell)
    for card in game.cards.lying:
        game.cards.note_agreement(card, slot_of(game.duel, card))
    game.cards.news = [card for card in game.cards.news if not _judge_card(game, tick, card)]
    game.tokens.news = [token for token in game.tokens.news if not _judge_token(game, tick, token)]


def slot_of(duel: Duel, card: int) -> int:
    """Where on its mat a card belongs."""
    side = duel.sides[card // DECK_SIZE]
    if unit := duel.unit_of(card):
        return unit.id % SLOTS
    return GRAVEYARD if card in side.graveyard else BANISH_ZONE if card in side.banished else ELSEWHERE


def _is_early(duel: Duel, side: int) -> bool:
    """Whether a player has gone on with their turn while the opponent may still answer."""
    return bool(duel.window and duel.side == side and duel.window.move.kind != "end")


def _judge_token(game: Sitting, tick: Tick, token: int) -> bool:
    """False leaves it to be judged later."""
    duel, side, cell = game.duel, token // SLOTS, game.tokens.lying[token].place
    unit = duel.units.get(token)
    if not game.people[side].real_tokens or cell == ELSEWHERE or (unit and unit.cell == cell):
        return True
    if unit is None:
        return _arrive(game, tick, token, cell)
    if not (game.tokens.was_carried_from(token, unit.cell) and _board_has_stayed(game, tick)):
        return True
    if _is_early(duel, side):
        return False
    if move := _move_to(duel, unit, cell):
        game.make(tick, move)
    else:
        game.refuse(tick, side, why_not_there(duel, unit, cell))
    return True


def _board_has_stayed(game: Sitting, tick: Tick) -> bool:
    """With its own codes out of sight, a token still on its cell vouches for the board."""
    units, in_sight = game.duel.units, game.tokens.in_sight(tick.time)
    in_place = any(token in units and units[token].cell == cell for token, cell in in_sight.items())
    return in_place or bool(game.board and game.board.seen)


def _move_to(duel: Duel, unit: Unit, cell: Cell) -> Move | None:
    """Either token put on the other's cell begins a Swap."""
    wanted = [Move("move", unit.id, cell), Move("swap", unit.id, cell)]
    if unit.is_hero and (other := duel.unit_at(cell)):
        wanted.append(Move("swap", other.id, unit.cell))
    return next((move for move in legal_moves(duel) if move in wanted), None)


def _arrive(game: Sitting, tick: Tick, token: int, cell: Cell) -> bool:
    """A Hero's token starts the duel, and a creature's ends its summon. Either may be put down ahead of time."""
    move = moves_by_path(game.known, game.path).get((*game.path, cell))
    if move and move.kind in ("place", "summon") and token == (move.unit if game.laid_for == NONE else game.laid_for):
        game.choose(tick, cell)
        return True
    return False


def _judge_card(game: Sitting, tick: Tick, card: int) -> bool:
    duel, side, slot = game.duel, card // DECK_SIZE, game.cards.lying[card].place
    if not game.people[side].real_cards or slot in (ELSEWHERE, slot_of(duel, card)):
        return True
    if _is_early(duel, side):
        return False
    if unit := duel.unit_of(card):
        if slot == GRAVEYARD and game.cards.was_carried_from(card, unit.id % SLOTS):
            _bury(game, tick, unit)
    elif not duel.is_played(card):
        _lay(game, tick, card, slot)
    return True


def _bury(game: Sitting, tick: Tick, unit: Unit) -> None:
    """A creature's card in the Graveyard is a tribute or a Sacrifice if it can be, and else just gone."""
    duel = game.duel
    tributes = [path for path, move in moves_by_path(game.known, game.path).items() if move.tribute == unit.id]
    given_up = [m for m in legal_moves(duel) if m.kind in ("sacrifice", "discard") and m.unit == unit.id]
    if game.path and tributes:
        game.begin(tributes[0][:-1], game.laid, game.laid_for)
    elif given_up:
        game.make(tick, given_up[0])
    else:
        game.refuse(tick, unit.side, "A Sacrifice needs 1 Energy, and an attack or effect aimed at your Hero.")


def _lay(game: Sitting, tick: Tick, card: int, slot: int) -> None:
    side, printed = card // DECK_SIZE, game.duel.card(card)
    known, path, creature = game.duel.revealing(card), (Held(printed.name),), isinstance(printed, Creature)
    moves = [move for move in legal_moves(known) if move.card == card]
    unit = side * SLOTS + slot
    if card not in known.sides[side].hand:
        game.refuse(tick, side, "Your hand is empty: Draw before you play a card.")
    elif slot == BANISH_ZONE or (not creature and slot != GRAVEYARD):
        game.refuse(tick, side, "Lay a creature in a Creature Zone, and a Spell in the Graveyard.")
    elif creature and slot == GRAVEYARD and moves:
        game.begin(path, card)
        game.make(tick, Move("discard", card=card))
    elif all(move.kind == "discard" for move in moves):
        game.refuse(tick, side, why_not_card(known, side, printed))
    elif creature and unit in known.units:
        game.refuse(tick, side, f"Creature Zone {slot} is taken.")
    else:
        game.begin(path, card, unit if creature else NONE)
        ways = [offer for offer in game.offers if offer.kind == "spell"]
        if ways and len(moves) == 1:
            game.choose(tick, ways[0].step)


def chores(game: Sitting, time: float) -> list[Chore]:
    duel, found = game.duel, []
    in_sight = game.tokens.in_sight(time)
    for token in range(2 * SLOTS):
        unit, lies, name = duel.units.get(token), in_sight.get(token, NOWHERE), token_name(token)
        known = game.tokens.lying.get(token)
        if not game.people[token // SLOTS].real_tokens or (token in game.tokens.news and unit):
            continue
        if unit and not (known and known.place == unit.cell):
            found.append(Chore(unit.side, f"Put {name} on {name_of(unit.cell)}.", lies, unit.cell))
        elif not unit and lies != NOWHERE and duel.turn:
            advice = f"Put {name} on a lit cell." if token == game.laid_for else f"Take {name} off the board."
            found.append(Chore(token // SLOTS, advice, lies))
    for card, slot in game.cards.in_sight(time).items():
        belongs, side = slot_of(duel, card), card // DECK_SIZE
        if (
            game.people[side].real_cards
            and slot not in (belongs, ELSEWHERE)
            and card not in (game.laid, *game.cards.news)
        ):
            places = {ELSEWHERE: "your hand", GRAVEYARD: "the Graveyard", BANISH_ZONE: "the Banish Zone"}
            found.append(
                Chore(side, f"Put {duel.card(card).name} in {places.get(belongs, f'Creature Zone {belongs}')}.")
            )
    return found
