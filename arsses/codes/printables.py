"""Things to print, declared as plain data so that a title can list its own."""

from msgspec import Struct

from arsses.codes.payload import Kind


class FoldCard(Struct, frozen=True):
    """A card printed on one side and folded over, so that both faces carry a code."""

    kind: Kind  # of the front's code
    number: int
    name: str
    model: str
    motto: str
    tip: str
    rank: int  # 1 to 5 stars


class AnchorSheet(Struct, frozen=True):
    """One large code that stays put, for cameras to find their place by."""

    number: int


class Chessboard(Struct, frozen=True):
    """The sheet for calibrating a camera."""


Printable = FoldCard | AnchorSheet | Chessboard
