"""The real printed artwork, as sheets of paper."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pypdfium2

from arsses.codes.printables import AnchorSheet, Chessboard, FoldCard, Printable
from arsses.codes.tabletop import Mat, Piece, Tile, Token, tile_middle
from arsses.errors import UserError
from arsses.geometry.pose import UP, Pose, turn_about
from arsses.paper.faces import face_pdf
from arsses.paper.layout import Side, face_of, payload_of
from arsses.sim.rooms import Room
from arsses.sim.scene import on_table
from arsses.sim.sheets import Code, Face, Sheet

BATCH = "S2M2"
MOST_ON_TABLE = 24
WORLD_FROM_BOARD = on_table(0.0, -0.14)  # clear of the things on the table's far side
_CARDBOARD_M = 0.001
_PIXELS = 1600  # along the longer side: PDF rasterisers move edges by up to a pixel


@lru_cache(maxsize=32)
def printed_face(printable: Printable, side: Side = "front", batch: str = BATCH) -> Face:
    width_mm, height_mm, (right_mm, down_mm) = face_of(printable)
    with pypdfium2.PdfDocument(face_pdf(printable, side, batch)) as document:
        page = document[0]
        picture = np.array(page.render(scale=_PIXELS / max(page.get_size()), rev_byteorder=True).to_numpy()[..., :3])
    code = None
    if not isinstance(printable, Chessboard):
        payload = payload_of(printable, side, batch)
        code = Code(payload.text, payload.size, ((right_mm - width_mm / 2) / 1000, (height_mm / 2 - down_mm) / 1000))
    return Face(picture, (width_mm / 1000, height_mm / 1000), code)


def printed_sheet(printable: Printable, place: Pose, batch: str = BATCH, curl: float = 0.0) -> Sheet:
    back = printed_face(printable, "back", batch) if isinstance(printable, FoldCard) else None
    return Sheet(printed_face(printable, "front", batch), place, back, curl)


def table_places(count: int, seed: int = 0) -> list[Pose]:
    """Places for cards in rows, laid as untidily as a player lays them."""
    if count > MOST_ON_TABLE:
        raise UserError(f"The simulated table holds {MOST_ON_TABLE} cards, not {count}: use a real camera.")
    rng = np.random.default_rng([seed, 7])
    rows = np.array_split(np.arange(count), min(math.ceil(count / 4), 3) or 1)
    pitch = 0.125 if count <= 12 else 0.085
    return [
        on_table(*(rng.normal(0, (0.004, 0.003, 0.1)) + np.array([x * pitch, y * 0.12 - 0.12, 0])).tolist())
        for y, row in zip((len(rows) - 1) / 2 - np.arange(len(rows)), rows, strict=True)
        for x in np.arange(len(row)) - (len(row) - 1) / 2
    ]


def lay_cards(cards: Sequence[Printable], seed: int = 0, batch: str = BATCH) -> list[Sheet]:
    curls = np.random.default_rng([seed, 8]).normal(0, 0.0004, len(cards)).tolist()
    places = table_places(len(cards), seed)
    return [printed_sheet(card, place, batch, curl) for card, place, curl in zip(cards, places, curls, strict=True)]


def lay_pieces(printables: Sequence[Printable], batch: str = BATCH) -> dict[Piece, Sheet]:
    """The board, with each side's mat on its left and its tokens on its right. Playing cards stay in their decks."""
    sheets: dict[Piece, Sheet] = {}

    def lay(piece: Piece, x: float, y: float, side: int = 0, height: float = 0.0) -> None:
        board_from_side = Pose(rotation=turn_about(UP, math.pi * side))
        sheets[piece] = printed_sheet(piece, WORLD_FROM_BOARD @ board_from_side @ Pose((x, y, height)), batch)

    for piece in printables:
        if isinstance(piece, Tile):
            x_mm, y_mm = tile_middle(piece.number)
            lay(piece, x_mm / 1000, y_mm / 1000)
        elif isinstance(piece, Mat):
            lay(piece, -0.295, -0.1, piece.number - 1)
        elif isinstance(piece, Token):
            lay(piece, 0.2 + 0.05 * (piece.slot % 3), -0.212 - 0.047 * (piece.slot // 3), piece.side, _CARDBOARD_M)
    return sheets


def hang_anchors(room: Room, count: int | None = None, seed: int = 0, batch: str = BATCH) -> list[Sheet]:
    """Anchors 1, 2... on the room's first `count` spots, or on all of them."""
    rng = np.random.default_rng([seed, 9])
    return [
        printed_sheet(AnchorSheet(number), spot, batch, rng.normal(0, 0.0008))
        for number, spot in enumerate(room.anchor_spots[:count], start=1)
    ]
