"""What the games on foot are played with and among, for their posters."""

from arsses.art.features import INK
from arsses.art.rig import Model, still
from arsses.art.shapes import blob, box, join, lathe, rock
from arsses.geometry.pose import ORIGIN

_WHITE = "#ffffff"
_CODE = "1110111", "1010101", "1110111", "0001000", "1110101", "1010010", "1110111"


def controller() -> Model:
    """Upright and white, to be tinted."""
    ends = join(lathe(_WHITE, (0.19, -0.07), (0.19, 0.07), sides=14).turned(90).moved(y=y) for y in (0.19, 0.81))
    keys = blob(INK, (0, 0, 0.08), (0.04, 0.02, 0.04), sides=6).around(4).turned(90).moved(0, 0.42, 0.075)
    stick = lathe(INK, (0.04, 0), (0.04, 0.05), (0.09, 0.06), (0.08, 0.1), sides=10).turned(90).moved(0, 0.76, 0.06)
    return still(ends, box(_WHITE, (0, 0.5, 0), (0.185, 0.31, 0.07)), keys, stick)


def back_code() -> Model:
    """A sheet round the origin, printed on the side that is behind its wearer."""
    dark = ((x - 3, 3 - y) for y, row in enumerate(_CODE) for x, module in enumerate(row) if module == "1")
    modules = (box(INK, (0.11 * x, 0.11 * y, -0.012), (0.055, 0.055, 0.004)) for x, y in dark)
    return still(box(_WHITE, ORIGIN, (0.5, 0.56, 0.01)), *modules)


def hedge() -> Model:
    bushes = ("#2f7d43", -0.3, 0.26), ("#3f9a4f", 0.0, 0.33), ("#35884a", 0.3, 0.24)
    return still(*(rock(paint, (x, size, 0), (0.24, size, 0.2)) for paint, x, size in bushes))


def watchtower() -> Model:
    """Its floor is at 1."""
    stone, shade = "#c9cfdd", "#8b95a7"
    body = lathe((shade, stone, shade, stone), (0.5, 0), (0.42, 0.15), (0.38, 0.75), (0.52, 0.88), (0.52, 1), sides=8)
    door = box(INK, (0, 0.25, 0.39), (0.1, 0.2, 0.02))
    return still(body, door, box(stone, (0, 1.06, 0.44), (0.09, 0.07, 0.04)).around(8))
