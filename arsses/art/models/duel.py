"""Monster Cards' virtual board, and the marks on it."""

from arsses.art.features import GOLD
from arsses.art.pieces import still
from arsses.art.rig import Model
from arsses.art.shapes import box, gem, join, lathe, plate
from arsses.codes.tabletop import COLUMNS, ROWS, STARTING_POINTS

_SNOW, _HEATH, _SAND = ("#566f94", "#485e80"), ("#636a78", "#535966"), ("#93694a", "#7d583e")


def duel_board() -> Model:
    """Its cells are 0.1 across and its top is the ground. Snow at the first player's end gives way to sand."""

    def middle(column: int, row: int) -> tuple[float, float]:
        return 0.1 * (column - COLUMNS // 2), 0.1 * (ROWS // 2 - row)

    parts = [box("#262231", (0, -0.03, 0), (0.4, 0.022, 0.5))]
    for column in range(COLUMNS):
        for row in range(ROWS):
            x, z = middle(column, row)
            paint = (_SNOW, _HEATH, _SAND)[row // 3][(column + row) % 2]
            parts.append(box(paint, (x, -0.006, z), (0.048, 0.005, 0.048)))
    for x, z in (middle(*point) for points in STARTING_POINTS for point in points):
        parts.append(gem("#c9b98a", (x, -0.001, z), (0.018, 0.002, 0.018)))
    rim = box(GOLD, (0.37, -0.006, 0), (0.004, 0.004, 0.47)) + box(GOLD, (0, -0.006, 0.47), (0.37, 0.004, 0.004))
    return still(join(parts) + rim.around(2) + gem(GOLD, (0.37, 0, 0.47), 0.022).paired().around(2))


def plaque() -> Model:
    """A white button, to be tinted."""
    half = ((0.45, -0.145), (0.5, -0.095), (0.5, 0.095), (0.45, 0.145))
    return still(plate("#ffffff", *half, *((-x, -y) for x, y in half), thickness=0.01).turned(90))


def cell_frame() -> Model:
    """A white square outline on the ground."""
    return still(lathe("#ffffff", (0.63, 0), (0.707, 0), (0.67, 0.01), (0.63, 0), sides=4))
