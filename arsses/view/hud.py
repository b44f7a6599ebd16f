"""The HUD. Sizes and offsets are shares of its height, so it reads the same on every screen."""

from typing import Literal

from msgspec import Struct

from arsses.view.scene import WHITE, Colour

Corner = Literal["top-left", "top", "top-right", "left", "centre", "right", "bottom-left", "bottom", "bottom-right"]


class Text(Struct, frozen=True, omit_defaults=True, tag=True):
    text: str  # wrapped to fit; a newline starts a line
    size: float = 0.045
    colour: Colour = WHITE


class Meter(Struct, frozen=True, omit_defaults=True, tag=True):
    value: float  # 0 to 1
    text: str = ""
    colour: Colour = WHITE
    width: float = 0.35


class Mark(Struct, frozen=True, array_like=True):
    """A rounded rectangle about a centre, which is measured right and down from the middle of its drawing."""

    x: float
    y: float
    width: float
    height: float
    colour: Colour = WHITE
    rounding: float = 1.0  # 1 makes a disc or a capsule
    text: str = ""  # written in it, in dark ink


class Drawing(Struct, frozen=True, omit_defaults=True, tag=True):
    """A radar, a sight or an icon. Later marks lie over earlier ones."""

    width: float
    height: float
    marks: tuple[Mark, ...]


class Panel(Struct, frozen=True, omit_defaults=True):
    """A column of rows. Panels that share a corner stack away from it in order, and never overlap."""

    corner: Corner
    rows: tuple[Text | Meter | Drawing, ...]
    backdrop: bool = True
    legend: bool = False  # it only names a controller's buttons, so a phone that draws its own leaves it out
