"""Whole sheets: an anchor, the chessboard, and the marks round a row of cards."""

import numpy as np

from arsses.codes.payload import Kind
from arsses.codes.printables import AnchorSheet, Bib
from arsses.paper.layout import CARD, CARDS_LEFT, FOLD, SHEET, Point, payload_of
from arsses.paper.pen import BLACK, BOLD, CENTRE, DISPLAY, FAINT, GREY, RIGHT, Pen

_LEFT, _RIGHT = CARDS_LEFT, SHEET[0] - CARDS_LEFT
_MIDDLE = (SHEET[0] / 2, SHEET[1] / 2)
_ACTUAL_SIZE = "Print at actual size (100%), on one side of matt paper."
_FOLDING = (
    _ACTUAL_SIZE,
    "Fold the whole sheet along the dashed line, with the print outside, and glue the halves together.",
    "Cut along the grey lines through both layers. Keep the white margin round each code.",
)
_CARDS = "ARsses cards", "Lay the cards face up where the camera sees them, and start the game."
_TOKENS = "ARsses tokens", "Hide the token with your number. Find your opponent's, and show it to a camera at the base."


def ruler(pen: Pen, left: float, top: float) -> None:
    with pen.at(left, top):
        pen.line((0, 0), (100, 0))
        for x in range(101):
            pen.line((x, 0), (x, 3 if x % 10 == 0 else 2 if x % 5 == 0 else 1.2), width=0.15)
        for x in range(0, 101, 10):
            pen.text(str(x), (x, 5.4), 2.4, align=CENTRE)


def _footer(pen: Pen, batch: str) -> None:
    ruler(pen, _LEFT + 1, 260)
    pen.text("If this ruler is not 100 mm long, measure it and run", (119, 261.5), 3.1)
    pen.text(f"arsses calibrate printer {batch} MILLIMETRES", (119, 265.7), 3.1, "Courier-Bold")


def _header(pen: Pen, heading: str, note: str) -> None:
    pen.text(heading, (_LEFT, 18), 9, DISPLAY, fit=80)
    pen.text(note, (_RIGHT, 18), 3.4, colour=GREY, align=RIGHT)


def draw_card_marks(pen: Pen, kind: Kind, cards: int, batch: str, page_of_pages: str) -> None:
    heading, use = _TOKENS if kind is Kind.PRIZE else _CARDS
    _header(pen, heading, f"Batch {batch} · {page_of_pages}")
    pen.line((_LEFT, 21.5), (_RIGHT, 21.5))
    for index, step in enumerate((*_FOLDING, use)):
        pen.text(str(index + 1), (_LEFT, 28.5 + 5.2 * index), 3.5, BOLD)
        pen.text(step, (_LEFT + 5, 28.5 + 5.2 * index), 3.5)
    top, bottom, right = FOLD - CARD[1], FOLD + CARD[1], _LEFT + cards * CARD[0]
    cuts: list[tuple[Point, Point]] = [((_LEFT, y), (right, y)) for y in (top, bottom)]
    cuts += [((x, top), (x, bottom)) for x in _LEFT + CARD[0] * np.arange(cards + 1)]
    for start, end in np.array(cuts):
        pen.line(tuple(start), tuple(end), FAINT, width=0.1)
        along = np.sign(end - start)
        for corner, outward in ((start, -along), (end, along)):
            pen.line(tuple(corner + outward), tuple(corner + 3.8 * outward))
    pen.line((_LEFT - 3.8, FOLD), (_RIGHT + 3.8, FOLD), GREY, dashed=True)
    with pen.at(_LEFT - 1.2, FOLD - 1, -90):
        pen.text("fold", (0, 0), 2.8, colour=GREY)
    _footer(pen, batch)


def draw_anchor(pen: Pen, anchor: AnchorSheet, batch: str) -> None:
    _header(pen, f"Anchor {anchor.number}", f"ARsses · batch {batch}")
    with pen.at(_MIDDLE[0], 9):
        pen.shape([[(0, 0), (5, 6), (1.8, 6), (1.8, 11), (-1.8, 11), (-1.8, 6), (-5, 6)]], BLACK)
        pen.text("This way up", (0, 16), 3.8, BOLD, align=CENTRE)
    pen.code(payload_of(anchor, "front", batch), _MIDDLE)
    advice = "Tape it flat where it will not be moved, and keep the white margin."
    pen.text(f"{_ACTUAL_SIZE} {advice}", (_LEFT, 254), 3.3)
    _footer(pen, batch)


def draw_bib(pen: Pen, bib: Bib, batch: str) -> None:
    _header(pen, f"Player {bib.number}", f"ARsses · batch {batch}")
    pen.text(str(bib.number), (_MIDDLE[0], 32), 30, DISPLAY, align=CENTRE)
    pen.code(payload_of(bib, "front", batch), _MIDDLE)
    advice = "Glue it to card, and pin or tape it flat between the shoulders."
    pen.text(f"{_ACTUAL_SIZE} {advice}", (_LEFT, 254), 3.3)
    _footer(pen, batch)


def draw_chessboard(pen: Pen) -> None:
    pen.squares(np.indices((10, 7)).sum(axis=0) % 2 == 0, _MIDDLE, 25)
    # The board leaves room only along its long sides, so the words read with the sheet held sideways.
    with pen.at(0, _MIDDLE[1] + 125, -90):
        pen.text("ARsses calibration", (0, 10.5), 4.5, DISPLAY)
        steps = "Tape it to something flat and stiff, run arsses calibrate camera, and show it near, far and tilted."
        pen.text(f"{_ACTUAL_SIZE} {steps}", (250, 10.5), 3, align=RIGHT)
        ruler(pen, 0, 197.8)
        caption = "9 by 6 inner corners, 25 mm squares. A sheet that prints smaller calibrates a lens just as well."
        pen.text(caption, (250, 202), 3, align=RIGHT)
