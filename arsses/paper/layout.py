"""Where things lie on paper, in millimetres right of and below the top left corner."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from arsses.codes import tabletop
from arsses.codes.payload import Kind, Payload
from arsses.codes.printables import AnchorSheet, Bib, FoldCard, Printable
from arsses.codes.tabletop import Mat, Piece, PlayingCard, Tile, Token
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
TILE_CORNER, TOKENS_LEFT = (6.5, 10.7), 161.5  # on a sheet of the board, which has three tokens beside it
_KINDS = {
    AnchorSheet: Kind.ANCHOR,
    Bib: Kind.BIB,
    Tile: Kind.BOARD_TILE,
    Token: Kind.TOKEN,
    Mat: Kind.PLAY_MAT,
    PlayingCard: Kind.MONSTER_CARD,
}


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
    sideways: bool = False  # turned a quarter clockwise, so that it covers its height across the page


def face_of(printable: Printable) -> Face:
    """The same for both sides of a card, which puts their codes back to back."""
    if isinstance(printable, FoldCard):
        return Face(*CARD, CARD_CODE_CENTRE)
    if isinstance(printable, PlayingCard):
        return Face(*CARD, tabletop.CARD_CODE_MM)
    if isinstance(printable, Token):
        return Face(tabletop.TOKEN_MM, tabletop.TOKEN_MM, (tabletop.TOKEN_MM / 2, 19.1))
    if isinstance(printable, Mat):
        (width, height), (x, y) = tabletop.MAT_MM, tabletop.MAT_CODE
        return Face(width, height, (width / 2 + x, height / 2 - y))
    if isinstance(printable, Tile):
        (width, height), (x, y) = tabletop.TILE_MM, tabletop.tile_code(printable.number)
        middle_x, middle_y = tabletop.tile_middle(printable.number)
        return Face(width, height, (width / 2 + x - middle_x, height / 2 - y + middle_y))
    return Face(*SHEET, (SHEET[0] / 2, SHEET[1] / 2))


def payload_of(printable: FoldCard | AnchorSheet | Bib | Piece, side: Side, batch: str) -> Payload:
    kind = printable.kind if isinstance(printable, FoldCard) else _KINDS[type(printable)]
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
    placed += _tabletop(printables, placed[-1].page + 1 if placed else 0, left, top)
    sheets = [p for p in printables if not isinstance(p, FoldCard | Piece)]
    first = placed[-1].page + 1 if placed else 0
    return placed + [Placement(sheet, "front", first + i, left, top, face_of(sheet)) for i, sheet in enumerate(sheets)]


def _tabletop(printables: Sequence[Printable], page: int, left: float, top: float) -> list[Placement]:
    """The board with its tokens, then the mats, then the playing cards, nine to a page."""
    tiles, tokens, mats, cards = (
        [p for p in printables if type(p) is kind] for kind in (Tile, Token, Mat, PlayingCard)
    )
    placed = []

    def place(piece: Printable, number: int, x: float, y: float) -> None:
        placed.append(Placement(piece, "front", number, left + x, top + y, face_of(piece), False, piece in mats))

    for index, tile in enumerate(tiles):
        place(tile, page + index, *TILE_CORNER)
        for row, token in enumerate(tokens[3 * index : 3 * index + 3]):
            place(token, page + index, TOKENS_LEFT, TILE_CORNER[1] + row * tabletop.TOKEN_MM)
    for index, mat in enumerate(mats, page + len(tiles)):
        place(mat, index, (SHEET[0] - tabletop.MAT_MM[1]) / 2, (SHEET[1] - tabletop.MAT_MM[0]) / 2)
    for index, card in enumerate(cards):
        number, row, column = page + len(tiles) + len(mats) + index // 9, index // 3 % 3, index % 3
        place(card, number, CARDS_LEFT + column * CARD[0], SHEET[1] / 2 + (row - 1.5) * CARD[1])
    return placed
