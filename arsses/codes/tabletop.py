"""Monster Cards' paper, as data: where things are printed, which is also where the game looks for them.

Lengths are millimetres. The board's and a mat's origins are their middles, with x right and y away from the reader.
"""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
Rgb = tuple[float, float, float]

COLUMNS, ROWS = 7, 9
CELL_MM = 44.0
STARTING_POINTS = tuple(tuple((column, row) for column in (2, 3, 4)) for row in (0, ROWS - 1))  # of each side
END_STRIP_MM = 60.0  # beyond each home row, where the board's codes are
TILE_MM = (COLUMNS * CELL_MM / 2, ROWS * CELL_MM / 2 + END_STRIP_MM)
TILE_SIGNS = {1: (-1, -1), 2: (1, -1), 3: (-1, 1), 4: (1, 1)}  # which quarter of the board each is
TOKEN_MM = 42.0

MAT_MM = (264.0, 196.0)
SLOT_MM, NOTE_MM = (66.0, 98.0), 8.0  # a slot is a card's place above its Note Zone
GRAVEYARD, BANISH_ZONE, COUNTER = 6, 7, 8  # slots 1 to 5 are the Creature Zones
MAT_CODE = (99.0, -63.0)
CARD_CODE_MM = (21.0, 49.5)  # right of and below a card's top left corner
CODE_IN_SLOT = (-10.5, -5.5)  # the same from the card's middle, with y up


def cell_middle(column: int, row: int) -> Point:
    return (column - (COLUMNS - 1) / 2) * CELL_MM, (row - (ROWS - 1) / 2) * CELL_MM


def tile_middle(number: int) -> Point:
    x, y = TILE_SIGNS[number]
    return x * TILE_MM[0] / 2, y * TILE_MM[1] / 2


def tile_code(number: int) -> Point:
    x, y = TILE_SIGNS[number]
    return x * (TILE_MM[0] - END_STRIP_MM / 2), y * (TILE_MM[1] - END_STRIP_MM / 2)


def slot_middle(slot: int) -> Point:
    """Where the middle of a card goes."""
    row, column = divmod(slot - 1, 4)
    return (column - 1.5) * SLOT_MM[0], (0.5 - row) * SLOT_MM[1] + NOTE_MM / 2


def energy_middle(energy: int) -> Point:
    """The Energy Counter runs from 0 to 20 in three rows, above the mat's code."""
    row, column = divmod(energy, 7)
    return MAT_CODE[0] + 8.6 * (column - 3), -10 - 8.3 * row


class Tile(Struct, frozen=True):
    """A quarter of the board."""

    number: int


class Token(Struct, frozen=True):
    side: int
    slot: int  # 0 is the Hero's; the others go with the Creature Zones
    colour: Rgb

    @property
    def number(self) -> int:
        return 10 * self.side + self.slot


class Mat(Struct, frozen=True):
    number: int  # 1 or 2
    name: str
    colour: Rgb


class Matrix(Struct, frozen=True):
    squares: tuple[tuple[int, int], ...]  # right of and ahead of the black one
    style: Literal["reach", "wall", "zone"] = "reach"


class Clause(Struct, frozen=True):
    """A line of a card's rules, after the Energy that it costs."""

    kind: Literal["summon", "attack", "skill", "everywhere", "only", "quick", "chain", "action"]
    cost: int
    words: str
    matrix: Matrix | None = None


class PlayingCard(Struct, frozen=True):
    number: int
    name: str
    model: str
    colour: Rgb
    level: int
    information: str  # its Type and Group
    clauses: tuple[Clause, ...]
    cost: int | None = None
    statistics: tuple[int, int, int, int] | None = None  # Hp, Atk, Df and Mv; a Spell has none


Piece = Tile | Token | Mat | PlayingCard
