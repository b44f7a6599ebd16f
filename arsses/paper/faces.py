"""One face of a printable, as it looks once cut out."""

from arsses.codes.printables import AnchorSheet, Bib, Chessboard, FoldCard, Printable
from arsses.codes.tabletop import Mat, PlayingCard, Tile, Token
from arsses.paper.cards import draw_card
from arsses.paper.layout import Side, face_of
from arsses.paper.pen import Pen
from arsses.paper.playing_cards import draw_playing_card
from arsses.paper.sheets import draw_anchor, draw_bib, draw_chessboard
from arsses.paper.tabletop import draw_mat, draw_tile, draw_token


def draw_face(pen: Pen, printable: Printable, side: Side, batch: str) -> None:
    match printable, side:
        case FoldCard() as card, "front" | "back":
            draw_card(pen, card, side, batch)
        case AnchorSheet() as anchor, "front":
            draw_anchor(pen, anchor, batch)
        case Bib() as bib, "front":
            draw_bib(pen, bib, batch)
        case Chessboard(), "front":
            draw_chessboard(pen)
        case PlayingCard() as playing_card, "front":
            draw_playing_card(pen, playing_card, batch)
        case Tile() as tile, "front":
            draw_tile(pen, tile, batch)
        case Token() as token, "front":
            draw_token(pen, token, batch)
        case Mat() as mat, "front":
            draw_mat(pen, mat, batch)
        case _:
            raise ValueError(f"{printable} has no {side}")


def face_pdf(printable: Printable, side: Side, batch: str) -> bytes:
    """A PDF whose one page is exactly this face, upright. `layout.face_of` says where its code is."""
    face = face_of(printable)
    pen = Pen((face.width_mm, face.height_mm), f"ARsses, batch {batch}")
    with pen.page():
        draw_face(pen, printable, side, batch)
    return pen.finish()
