"""The board's cells. A set of cells is an integer with a bit for each, which makes a flood fill a few shifts."""

from collections.abc import Iterator
from functools import cache

from arsses.codes.tabletop import COLUMNS, ROWS

Cell = int  # row * COLUMNS + column; row 0 is the first player's home row
Cells = int
NOWHERE: Cell = -1
CELLS = range(COLUMNS * ROWS)
_ALL = (1 << len(CELLS)) - 1
_FIRST_COLUMN = sum(1 << row * COLUMNS for row in range(ROWS))
_NOT_FIRST, _NOT_LAST = _ALL & ~_FIRST_COLUMN, _ALL & ~(_FIRST_COLUMN << COLUMNS - 1)


def cell_at(column: int, row: int) -> Cell:
    return row * COLUMNS + column if 0 <= column < COLUMNS and 0 <= row < ROWS else NOWHERE


def column_and_row(cell: Cell) -> tuple[int, int]:
    return cell % COLUMNS, cell // COLUMNS


def name_of(cell: Cell) -> str:
    return f"{'ABCDEFG'[cell % COLUMNS]}{cell // COLUMNS + 1}"


def each(cells: Cells) -> Iterator[Cell]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def beside(cells: Cells) -> Cells:
    return (cells << 1 & _NOT_FIRST | cells >> 1 & _NOT_LAST | cells << COLUMNS | cells >> COLUMNS) & _ALL


def within(start: Cell, steps: int, blocked: Cells) -> Cells:
    """Where orthogonal steps round the blocked cells lead, the start included."""
    reached = 1 << start
    for _ in range(steps):
        reached |= beside(reached) & ~blocked
    return reached


@cache
def steps_between(a: Cell, b: Cell) -> int:
    return abs(a % COLUMNS - b % COLUMNS) + abs(a // COLUMNS - b // COLUMNS)


@cache
def offsets(matrix: str) -> tuple[tuple[int, int], ...]:
    """Each marked square, to the right of and ahead of the @."""
    squares = [(mark, x, y) for y, row in enumerate(matrix.split()) for x, mark in enumerate(row)]
    own_x, own_y = next((x, y) for mark, x, y in squares if mark == "@")
    return tuple((x - own_x, own_y - y) for mark, x, y in squares if mark == "x")


@cache
def covered(matrix: str, side: int) -> tuple[Cells, ...]:
    """What a matrix covers from each cell. Its top points at the opponent's home row."""
    sign = -1 if side else 1

    def from_cell(column: int, row: int) -> Cells:
        cells = (cell_at(column + sign * right, row + sign * ahead) for right, ahead in offsets(matrix))
        return sum(1 << cell for cell in cells if cell != NOWHERE)

    return tuple(from_cell(*column_and_row(cell)) for cell in CELLS)
