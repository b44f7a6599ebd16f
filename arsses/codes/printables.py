"""Things to print, declared as plain data so that a title can list its own."""

from msgspec import Struct

from arsses.codes.payload import BIBS, Kind
from arsses.codes.tabletop import Piece
from arsses.errors import UserError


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


class Bib(Struct, frozen=True):
    """The code that a player wears, by which cameras tell who is who."""

    number: int


class Chessboard(Struct, frozen=True):
    """The sheet for calibrating a camera."""


Printable = FoldCard | AnchorSheet | Bib | Chessboard | Piece
MOST_ANCHORS = 99  # a payload's number has two digits


def sheets_named(name: str, count: int | None = None) -> tuple[Printable, ...] | None:
    """The printables that belong to no title; None for any other name."""
    if name == "anchors":
        count = 6 if count is None else count
        if not 1 <= count <= MOST_ANCHORS:
            raise UserError(f"One batch cannot hold {count} anchors: give a --count from 1 to {MOST_ANCHORS}.")
        return tuple(AnchorSheet(number) for number in range(1, count + 1))
    if count is not None:
        raise UserError(f"--count is only for anchors: leave it out to print {name!r}.")
    if name == "bibs":
        return tuple(Bib(number) for number in range(1, BIBS + 1))
    return (Chessboard(),) if name == "calibration" else None
