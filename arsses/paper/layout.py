"""Where things lie on paper, in millimetres right of and below the top left corner."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from arsses.codes.payload import Kind, Payload
from arsses.codes.printables import AnchorSheet, Bib, FoldCard, Printable
from arsses.errors import UserError

Side = Literal["front", "back"]
Point = tuple[float, float]

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SHEET = (210.0, 279.4)  # what both papers have in common; it is centred on the page
CARD = (63.0, 88.0)
CARD_CODE_CENTRE = (31.5, 58.0)
CARDS_PER_PAGE = 3
CARDS_LEFT = (SHEET[0] - CARDS_PER_PAGE * CARD[0]) / 2
FOLD = 146.0  # backs lie upside down above this line of the sheet, and fronts below it


class Face(NamedTuple):
    width_mm: float
    height_mm: float
    code_centre_mm: Point  # the code is upright on the face; for the chessboard, the board's centre


class Placement(NamedTuple):
    """The rectangle that one face covers on a printed page."""

    printable: Printable
    side: Side
    page: int  # from 0
    left_mm: float
    top_mm: float
    face: Face
    upside_down: bool = False


def face_of(printable: Printable) -> Face:
    """The same for both sides of a card, which puts their codes back to back."""
    if isinstance(printable, FoldCard):
        return Face(*CARD, CARD_CODE_CENTRE)
    return Face(*SHEET, (SHEET[0] / 2, SHEET[1] / 2))


def payload_of(printable: FoldCard | AnchorSheet | Bib, side: Side, batch: str) -> Payload:
    kind = (
        printable.kind if isinstance(printable, FoldCard) else Kind.BIB if isinstance(printable, Bib) else Kind.ANCHOR
    )
    front = Payload(kind, printable.number, batch)
    payload = front if side == "front" else front.other_side
    if payload is None:
        raise ValueError(f"{front.kind} has no back")
    return payload


def page_size(paper: str) -> Point:
    if paper not in PAPERS:
        raise UserError(f"There is no paper called {paper!r}: choose {' or '.join(PAPERS)}.")
    return PAPERS[paper]


def sheet_corner(paper: str) -> Point:
    width, height = page_size(paper)
    return (width - SHEET[0]) / 2, (height - SHEET[1]) / 2


def placements(printables: Sequence[Printable], paper: str) -> list[Placement]:
    """Every face in page order: the cards, several to a page, and then the whole sheets."""
    left, top = sheet_corner(paper)
    placed = []
    for index, card in enumerate(p for p in printables if isinstance(p, FoldCard)):
        page, column = divmod(index, CARDS_PER_PAGE)
        x = left + CARDS_LEFT + column * CARD[0]
        placed.append(Placement(card, "front", page, x, top + FOLD, face_of(card)))
        placed.append(Placement(card, "back", page, x, top + FOLD - CARD[1], face_of(card), upside_down=True))
    sheets = [p for p in printables if not isinstance(p, FoldCard)]
    first = placed[-1].page + 1 if placed else 0
    return placed + [Placement(sheet, "front", first + i, left, top, face_of(sheet)) for i, sheet in enumerate(sheets)]
