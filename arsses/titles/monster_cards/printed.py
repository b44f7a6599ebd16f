"""What each mode needs printed."""

from arsses.codes.tabletop import TILE_SIGNS, Clause, Mat, Matrix, Piece, PlayingCard, Tile, Token
from arsses.titles.monster_cards.cards import DECK_SIZE, Card, Creature, Deck, Effect
from arsses.titles.monster_cards.duel import SLOTS
from arsses.titles.monster_cards.grid import offsets
from arsses.titles.monster_cards.wording import effect_words, request_words


def paper(mode: str, decks: tuple[Deck, Deck]) -> tuple[Piece, ...]:
    if mode == "virtual":
        return ()
    pieces: list[Piece] = [Tile(number) for number in TILE_SIGNS]
    pieces += [Token(side, slot, deck.colour) for side, deck in enumerate(decks) for slot in range(SLOTS)]
    for side, deck in enumerate(decks if mode == "table" else ()):
        pieces.append(Mat(side + 1, deck.name, deck.colour))
        pieces += [_card(side * DECK_SIZE + index + 1, card, deck) for index, card in enumerate(deck.cards)]
    return tuple(pieces)


def matrix_of(effect: Effect) -> Matrix | None:
    if not effect.matrix:
        return None
    return Matrix(offsets(effect.matrix), "wall" if effect.do == "wall" else "zone" if effect.zone else "reach")


def _card(number: int, card: Card, deck: Deck) -> PlayingCard:
    creature = isinstance(card, Creature)
    information = " · ".join(filter(None, ("" if creature else "Spell", card.type, card.group)))
    face = number, card.name, card.model, deck.colour, card.level, information
    if not isinstance(card, Creature):
        return PlayingCard(
            *face, tuple(Clause(e.use, e.cost, effect_words(e, True), matrix_of(e)) for e in card.effect)
        )
    clauses = [Clause("attack", card.attack.cost, "", Matrix(offsets(card.attack.matrix)))]
    if card.summon:
        clauses.append(Clause("summon", card.summon.cost, request_words(card.summon)))
    if card.skill:
        clauses.append(Clause("skill", card.skill.cost, effect_words(card.skill, False), matrix_of(card.skill)))
    return PlayingCard(*face, tuple(clauses), card.cost, (card.hp, card.atk, card.df, card.mv))
