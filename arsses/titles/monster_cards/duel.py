"""The state of a duel. It knows nothing of paper, pointing or time."""

from copy import copy
from typing import Literal

from msgspec import Struct, structs

from arsses.engine.dice import Dice
from arsses.titles.monster_cards.cards import DECK_SIZE, HERO, Card, Creature, Effect, Spell
from arsses.titles.monster_cards.deck_file import cards_of
from arsses.titles.monster_cards.grid import NOWHERE, Cell, Cells, covered

NONE = -1  # no unit or card; in a hand or a deck, a card that is not known
SLOTS = 6  # a side's units: the Hero, then five Creature Zones
OPENING_HAND, OPENING_ENERGY, TURN_ENERGY, MOST_ENERGY = 5, 10, 5, 20
DRAW_COST, STEP_COST, EMPTY_DECK_DAMAGE = 5, 1, 5  # a step: Move, Swap, Sacrifice or Support

MoveKind = Literal[
    "place", "draw", "summon", "move", "swap", "attack", "skill", "spell", "support", "sacrifice", "discard", "pass",
    "end",
]  # fmt: skip


class Move(Struct, frozen=True, omit_defaults=True):
    kind: MoveKind
    unit: int = NONE  # who acts, or what a summoned creature becomes
    cell: Cell = NOWHERE  # where to, or what at
    card: int = NONE
    option: int = 0  # which of a Spell's effects; 1 for a special summon
    tribute: int = NONE


class Unit(Struct):
    """A Hero or a creature on the board."""

    id: int  # side * SLOTS + slot
    card: int  # NONE for a Hero
    cell: Cell
    hp: int
    atk: int
    df: int
    mv: int
    moved: bool = False
    attacked: bool = False
    used_skill: bool = False

    @property
    def side(self) -> int:
        return self.id // SLOTS

    @property
    def is_hero(self) -> bool:
        return self.card == NONE


class Side(Struct):
    deck: list[int]  # the top card is last
    hand: list[int]
    energy: int = OPENING_ENERGY
    graveyard: list[int] = []
    banished: list[int] = []
    unspent: list[tuple[int, int]] = []  # (card, effect): what is left of the Spells cast this turn


class Wall(Struct, frozen=True):
    side: int
    hp: int
    df: int
    model: str  # of the card that raised it


class Zone(Struct, frozen=True):
    side: int
    cells: Cells
    effect: Effect
    turns: int


class Window(Struct):
    """A move that has been paid for, and waits for its answers."""

    move: Move
    side: int  # who may answer now
    atk: tuple[int, int] = (0, 0)  # each side's bonus, for this move alone
    df: int = 0  # the same, of whoever is attacked
    supporters: tuple[int, ...] = ()
    negated: bool = False


class Duel(Struct):
    decks: tuple[str, ...]  # the TOML of any that are not the starters
    sides: tuple[Side, Side]
    side: int  # whose turn it is
    turn: int = 0  # in turn 0 the Heroes are placed
    units: dict[int, Unit] = {}
    walls: dict[Cell, Wall] = {}
    zones: list[Zone] = []
    window: Window | None = None
    winner: int | None = None

    @classmethod
    def dealt(cls, dice: Dice, decks: tuple[str, ...] = (), real: tuple[bool, bool] = (False, False)) -> "Duel":
        """A `real` deck is shuffled and drawn by its player, so only its cards' number is known."""

        def deal(side: int) -> Side:
            cards = [NONE] * DECK_SIZE if real[side] else dice.shuffled(cards_of_side(side))
            return Side(cards[OPENING_HAND:], cards[:OPENING_HAND])

        return cls(decks, (deal(0), deal(1)), dice.choice((0, 1)))

    @property
    def actor(self) -> int:
        """The side that must decide."""
        return self.window.side if self.window else self.side

    @property
    def blocked(self) -> Cells:
        return sum([1 << unit.cell for unit in self.units.values()]) | sum([1 << cell for cell in self.walls])

    def card(self, card: int) -> Card:
        return cards_of(self.decks)[card]

    def creature(self, unit: Unit) -> Creature:
        card = HERO if unit.card == NONE else cards_of(self.decks)[unit.card]
        assert isinstance(card, Creature)
        return card

    def effect(self, move: Move) -> Effect:
        """Of a Spell or a Skill."""
        card = self.card(move.card)
        effect = card.effect[move.option] if isinstance(card, Spell) else card.skill
        assert effect
        return effect

    def hero(self, side: int) -> Unit:
        return self.units[side * SLOTS]

    def army(self, side: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.id // SLOTS == side]

    def unit_at(self, cell: Cell) -> Unit | None:
        return next((unit for unit in self.units.values() if unit.cell == cell), None)

    def unit_of(self, card: int) -> Unit | None:
        return next((unit for unit in self.units.values() if unit.card == card), None)

    def strikes(self, unit: Unit) -> tuple[Cells, ...]:
        """The cells that a unit could attack from each cell."""
        return covered(self.creature(unit).attack.matrix, unit.id // SLOTS)

    def can_strike(self, unit: Unit, cell: Cell) -> bool:
        return bool(self.strikes(unit)[unit.cell] >> cell & 1)

    def is_played(self, card: int) -> bool:
        side = self.sides[card // DECK_SIZE]
        return card in side.graveyard or card in side.banished or self.unit_of(card) is not None

    def copy(self) -> "Duel":
        first, second = (Side(*(copy(field) for field in structs.astuple(side))) for side in self.sides)
        units = {number: copy(unit) for number, unit in self.units.items()}
        return structs.replace(
            self, sides=(first, second), units=units, walls=dict(self.walls), zones=list(self.zones),
            window=copy(self.window),
        )  # fmt: skip

    def seen_by(self, viewer: int) -> "Duel":
        """A copy without the order of either deck, or the other hand."""
        seen = self.copy()
        for number, side in enumerate(seen.sides):
            side.deck = [NONE] * len(side.deck)
            side.hand = side.hand if number == viewer else [NONE] * len(side.hand)
        return seen

    def taken_over(self, side: int, dice: Dice) -> "Duel":
        """A copy in which the game has dealt what is left of a real deck."""
        dealt = self.copy()
        own, left = dealt.sides[side], dice.shuffled([card for card in cards_of_side(side) if not self.is_played(card)])
        own.hand, own.deck = left[: len(own.hand)], left[len(own.hand) :]
        return dealt

    def revealing(self, card: int) -> "Duel":
        """A copy in which one unknown card of its owner's hand is this one."""
        known = self.copy()
        hand = known.sides[card // DECK_SIZE].hand
        if NONE in hand and not self.is_played(card):
            hand[hand.index(NONE)] = card
        return known


def cards_of_side(side: int) -> range:
    return range(side * DECK_SIZE, (side + 1) * DECK_SIZE)
