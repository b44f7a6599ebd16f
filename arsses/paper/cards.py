"""The two faces of a fold-over card. Decoration keeps to a panel at the top, clear of the code's quiet zone."""

from functools import cache

import numpy as np

from arsses.art.catalogue import builders
from arsses.art.models.props import seal
from arsses.art.motion import REST
from arsses.art.picture import Picture, draw
from arsses.art.shapes import Floats
from arsses.codes.payload import Kind
from arsses.codes.printables import FoldCard
from arsses.errors import UserError
from arsses.paper.layout import CARD, CARD_CODE_CENTRE, Point, Side, payload_of
from arsses.paper.pen import BLACK, BOLD, CENTRE, DISPLAY, GREY, ITALIC, WHITE, Pen, Rgb

_LEFT, _TOP, _RIGHT, _BOTTOM = 2.2, 2.2, CARD[0] - 2.2, 28.6  # of the panel
_ART_MIDDLE, _ART_BOX = (17.8, 15.4), (27.5, 23.0)
_WORDS_X, _WORDS_WIDTH = 45.8, 26.0
GOLD: Rgb = (1, 0.76, 0.15)


@cache
def _padlock() -> Picture:
    return draw(seal().parts["lock"].shape)


@cache
def picture_of(model: str) -> Picture:
    build = builders().get(model)
    if build is None:
        raise UserError(f"A card shows {model!r}, which is not a bundled model: choose from {', '.join(builders())}.")
    return draw(build().posed(REST))


def towards(colour: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = np.add(np.multiply(colour, 1 - share), np.multiply(other, share))
    return red, green, blue


def _deepened(colour: Rgb) -> Rgb:
    """Richer, and dark enough to carry white lettering in greyscale."""
    rich = np.square(colour)
    red, green, blue = rich * min(1, 0.4 / (rich @ (0.3, 0.59, 0.11)))
    return red, green, blue


def star(centre: Point, outer: float, inner: float, points: int) -> Floats:
    angles = np.arange(2 * points) * np.pi / points
    return np.asarray(centre + np.tile((outer, inner), points)[:, None] * np.c_[np.sin(angles), -np.cos(angles)])


def _frame(inset: float) -> list[Point]:
    """The panel's outline, with its corners cut off."""
    left, top, right, bottom, cut = _LEFT + inset, _TOP + inset, _RIGHT - inset, _BOTTOM - inset, 2 - 0.6 * inset
    down_the_left = [(left + cut, top), (left, top + cut), (left, bottom - cut), (left + cut, bottom)]
    return [*down_the_left, *((left + right - x, y) for x, y in reversed(down_the_left))]


def paint(pen: Pen, picture: Picture, centre: Point, box: Point) -> None:
    scale = min(box[0] / picture.width, box[1] / picture.height)
    middle = np.array((picture.width, picture.height)) / 2
    for colour, outlines in picture.washes:
        pen.shape(((outline - middle) * (scale, -scale) + centre for outline in outlines), colour)


def _panel(pen: Pen, picture: Picture, heading: str, accent: Rgb, zoom: float = 1) -> None:
    """The framed picture, with a heading on a ribbon beside it."""
    dark = _deepened(accent)
    pen.shape([_frame(0)], edge=dark, width=0.5)
    pen.shape([_frame(0.8)], edge=accent, width=0.15)
    pen.shape([star(_ART_MIDDLE, 11.6, 9.4, 16)], towards(accent, WHITE, 0.82))
    paint(pen, picture, _ART_MIDDLE, (zoom * _ART_BOX[0], zoom * _ART_BOX[1]))
    half = _WORDS_WIDTH / 2
    with pen.at(_WORDS_X, 8.4):
        ribbon = [(-half, -3.6), (half, -3.6), (half - 1.3, 0), (half, 3.6), (-half, 3.6), (1.3 - half, 0)]
        pen.shape([ribbon], dark)
        pen.text(heading, (0, 1.65), 5.4, DISPLAY, WHITE, CENTRE, fit=_WORDS_WIDTH - 4.5)


def _front(pen: Pen, card: FoldCard) -> None:
    picture = picture_of(card.model)
    _panel(pen, picture, card.name, picture.accent)
    for index in range(5):
        outline = star((_WORDS_X + 4.1 * (index - 2), 14.9), 1.75, 0.75, 5)
        earned = index < card.rank
        pen.shape([outline], GOLD if earned else None, BLACK if earned else towards(GREY, WHITE, 0.5), width=0.15)
    pen.paragraph(card.tip, (_WORDS_X, 20.4), (_WORDS_WIDTH, 6.4), 2.7, BOLD)
    pen.text(card.motto, (_WORDS_X, 26.1), 2.4, ITALIC, align=CENTRE, fit=_WORDS_WIDTH)


def _back(pen: Pen, card: FoldCard, batch: str) -> None:
    _panel(pen, _padlock(), "SEALED", picture_of(card.model).accent, zoom=0.75)
    pen.paragraph(f"{card.name} is locked away.", (_WORDS_X, 16.4), (_WORDS_WIDTH, 6.4), 2.7, BOLD)
    pen.text("Turn over to set it loose", (_WORDS_X, 22), 2.4, ITALIC, align=CENTRE)
    pen.text(f"No. {card.number} · batch {batch}", (_WORDS_X, 26.1), 2.2, colour=GREY, align=CENTRE)


def draw_card(pen: Pen, card: FoldCard, side: Side, batch: str) -> None:
    if side == "front" or card.kind is Kind.PRIZE:  # which is never sealed
        _front(pen, card)
    else:
        _back(pen, card, batch)
    pen.code(payload_of(card, side, batch), CARD_CODE_CENTRE)
