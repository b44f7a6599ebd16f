"""Pages for the printer."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from arsses.codes.payload import Kind, Payload, parse
from arsses.codes.printables import FoldCard, Printable
from arsses.codes.tabletop import Tile
from arsses.errors import UserError
from arsses.folders import replacing
from arsses.paper.faces import draw_face
from arsses.paper.layout import Placement, page_size, placements, sheet_corner
from arsses.paper.pen import Pen
from arsses.paper.sheets import draw_card_marks
from arsses.paper.tabletop import draw_tile_marks


def _place(pen: Pen, placed: Placement, batch: str) -> None:
    x, y, degrees = placed.left_mm, placed.top_mm, 0
    if placed.upside_down:
        x, y, degrees = x + placed.face.width_mm, y + placed.face.height_mm, 180
    if placed.sideways:
        x, degrees = x + placed.face.height_mm, 90
    with pen.at(x, y, degrees):
        draw_face(pen, placed.printable, placed.side, batch)


def write_pdf(printables: Sequence[Printable], path: Path, paper: str, batch: str) -> int:
    """Write the pages that `layout.placements` describes, and return how many there are."""
    if parse(Payload(Kind.ANCHOR, 1, batch).text) is None:
        raise UserError(f"{batch!r} is not a batch name: copy the four characters from an earlier print, like 7KQ2.")
    if path.suffix.lower() != ".pdf" or path.is_dir():
        raise UserError(f"A PDF cannot be saved as {path}: give a file name that ends in .pdf.")
    pages = [list(faces) for _, faces in groupby(placements(printables, paper), lambda placed: placed.page)]
    pen = Pen(page_size(paper), f"ARsses, batch {batch}")
    for number, faces in enumerate(pages, 1):
        with pen.page():
            if isinstance(card := faces[0].printable, FoldCard):
                with pen.at(*sheet_corner(paper)):
                    draw_card_marks(pen, card.kind, len(faces) // 2, batch, f"page {number} of {len(pages)}")
            if isinstance(faces[0].printable, Tile):
                with pen.at(*sheet_corner(paper)):
                    draw_tile_marks(pen, faces[0].printable, batch)
            for placed in faces:
                _place(pen, placed, batch)
    try:
        with replacing(path) as scratch:
            scratch.write_bytes(pen.finish())
    except OSError as error:
        raise UserError(f"{path} cannot be written ({error.strerror}): choose another place for it.") from error
    return len(pages)
