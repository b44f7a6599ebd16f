"""A Monster Cards card: its data and picture, the code with the matrices beside it, and its rules."""

import numpy as np
from numpy.typing import ArrayLike

from arsses.art.shapes import Floats
from arsses.codes.tabletop import CARD_CODE_MM, Clause, Matrix, PlayingCard
from arsses.paper.cards import GOLD, paint, picture_of, star, towards
from arsses.paper.layout import CARD, Point, payload_of
from arsses.paper.pen import BLACK, BOLD, CENTRE, FAINT, GREY, ITALIC, WHITE, Pen, Rgb, embedded

_LEFT, _RIGHT, _TOP, _PANEL_BOTTOM, _RULES_TOP, _BOTTOM = 2.2, CARD[0] - 2.2, 2.2, 29.6, 69.4, CARD[1] - 2.2
_WORDS_X, _WORDS_WIDTH, _MATRIX_X = 46.2, 27.0, 51.0
_HEADINGS = {"summon": "Special summon", "only": "Only this one"}
_MOMENTS = {  # of the uses that need no matrix
    "everywhere": "Cast it in your own turn",
    "only": "In your own turn, and one effect only",
    "quick": "Cast it in either player's turn",
    "chain": "Cast it to answer your opponent",
}
_MARKS: dict[str, list[list[Point]]] = {  # each use of a Spell, drawn in a square from -1 to 1
    "everywhere": [[(x, y) for x, y in star((0, 0), 1, 0.35, 4)]],
    "only": [[(-0.9, 0.1), (-0.55, -0.2), (-0.22, 0.22), (0.6, -0.75), (0.92, -0.45), (-0.22, 0.85)]],
    "quick": [[(0.35, -1), (-0.65, 0.2), (-0.05, 0.2), (-0.35, 1), (0.65, -0.25), (0.05, -0.25)]],
    "chain": [[(x + s, y + s) for x, y in star((0, 0), r, r, 5)] for s in (-0.35, 0.35) for r in (0.62, 0.36)],
    "action": [[(-0.6, -0.85), (0.85, 0), (-0.6, 0.85)]],
}


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def square(centre: Point, side: float) -> list[Point]:
    return rectangle(centre[0] - side / 2, centre[1] - side / 2, centre[0] + side / 2, centre[1] + side / 2)


def disc(centre: Point, radius: float) -> Floats:
    return star(centre, radius, radius, 20)


def _number(pen: Pen, value: int | str, centre: Point, size: float, colour: Rgb) -> None:
    pen.text(str(value), (centre[0], centre[1] + 0.36 * size), size, BOLD, colour, CENTRE, fit=1.1 * size)


def _panel(pen: Pen, card: PlayingCard, dark: Rgb) -> None:
    pen.shape([rectangle(_LEFT, _TOP, _RIGHT, _PANEL_BOTTOM)], towards(card.colour, WHITE, 0.86), dark, 0.45)
    pen.shape([rectangle(_LEFT, _TOP, 31.6, _PANEL_BOTTOM)], towards(card.colour, WHITE, 0.45), dark, 0.45)
    pen.shape([star((17, 16), 13.2, 10.2, 14)], towards(card.colour, WHITE, 0.8))
    paint(pen, picture_of(card.model), (17.2, 16.1), (27, 25.4) if card.statistics else (21, 21))
    pen.shape([rectangle(31.6, _TOP, _RIGHT, 9.4)], dark)
    pen.text(card.name, (_WORDS_X, 7.3), 4.8, embedded("Bold"), WHITE, CENTRE, fit=_WORDS_WIDTH)
    spell = card.statistics is None
    for index in range(card.level):
        centre = _WORDS_X + 3.3 * (index - (card.level - 1) / 2), 16 if spell else 11.8
        pen.shape([star(centre, 1.55, 0.68, 5)], GOLD, BLACK, 0.12)
    pen.text(
        card.information, (_WORDS_X, 22 if spell else 16.3), 3.1, embedded("Semibold"), align=CENTRE, fit=_WORDS_WIDTH
    )
    if card.statistics:
        pen.shape([disc((5.6, 5.6), 3.7)], GOLD, dark, 0.45)
        _number(pen, "S" if card.cost is None else card.cost, (5.6, 5.6), 5, BLACK)
        for index, (name, value) in enumerate(zip(("Hp", "Atk", "Df", "Mv"), card.statistics, strict=True)):
            x = _WORDS_X + 7 * (index - 1.5)
            pen.shape([rectangle(x - 3.2, 18, x + 3.2, 28.3)], WHITE, dark, 0.2)
            pen.shape([rectangle(x - 3.2, 18, x + 3.2, 21.6)], dark)
            pen.text(name, (x, 20.7), 2.7, BOLD, WHITE, CENTRE)
            _number(pen, value, (x, 25), 4.6, BLACK)


def _cost(pen: Pen, clause: Clause, centre: Point, dark: Rgb) -> None:
    """In a circle to summon, a rhomb to attack, a square for a Skill and a rectangle for a Spell's effect."""
    x, y = centre
    outlines: dict[str, ArrayLike] = {
        "summon": disc(centre, 2.5),
        "attack": star(centre, 3, 3, 2),
        "skill": square(centre, 4.6),
    }
    pen.shape([outlines.get(clause.kind, rectangle(x - 2, y - 3, x + 2, y + 3))], dark)
    _number(pen, clause.cost, centre, 3.5, WHITE)


def _mark(pen: Pen, use: str, centre: Point, radius: float, dark: Rgb) -> None:
    pen.shape([disc(centre, radius)], WHITE, dark, 0.25)
    pen.shape([np.array(outline) * 0.72 * radius + centre for outline in _MARKS[use]], dark)


def _matrix(pen: Pen, matrix: Matrix, centre: Point, side: float) -> None:
    marked = np.array([(0, 0), *matrix.squares])
    low, high = marked.min(axis=0), marked.max(axis=0)
    pitch = min(side / (high - low + 1).max(), 4.2)
    for right in range(low[0], high[0] + 1):
        for ahead in range(low[1], high[1] + 1):
            x, y = centre + pitch * ((right, ahead) - (low + high) / 2) * (1, -1)
            own, lit = (right, ahead) == (0, 0), (right, ahead) in matrix.squares
            solid = own or (lit and matrix.style == "wall")
            fill = BLACK if solid else (0.62, 0.62, 0.62) if lit and matrix.style == "reach" else WHITE
            pen.shape([square((x, y), pitch)], fill, GREY, 0.12)
            if lit and matrix.style == "wall":
                pen.shape([square((x, y), 0.7 * pitch)], None, WHITE, 0.1 * pitch)
            for shift in (-0.6, 0, 0.6) if lit and matrix.style == "zone" else ():
                near, far = pitch * (-0.42 + max(shift, 0)), pitch * (0.42 + min(shift, 0))
                pen.line((x + near, y + far), (x + far, y + near), BLACK, 0.2)


def _matrices(pen: Pen, card: PlayingCard, dark: Rgb) -> None:
    drawn = [(index, clause) for index, clause in enumerate(card.clauses, 1) if clause.matrix]
    height = 19.4 if drawn[1:] else 25.0
    for place, (index, clause) in enumerate(drawn):
        assert clause.matrix
        top, attack = 49.5 + height * (place - len(drawn) / 2), clause.kind == "attack"
        heading = clause.kind.capitalize() if card.statistics else f"Effect {index}" if card.clauses[1:] else "Range"
        pen.text(heading, (_MATRIX_X + 3 * attack, top + 4.3), 3.1, BOLD, dark, CENTRE)
        if attack:
            _cost(pen, clause, (_MATRIX_X - 6, top + 3.2), dark)
        _matrix(pen, clause.matrix, (_MATRIX_X, top + 3.1 + height / 2), height - 6.8)
    if not drawn:
        kind = card.clauses[0].kind
        _mark(pen, kind, (_MATRIX_X, 42), 6, dark)
        pen.paragraph(_MOMENTS[kind], (_MATRIX_X, 56.5), (19, 14), 3.1, ITALIC)


def _rules(pen: Pen, card: PlayingCard, dark: Rgb) -> None:
    clauses, font = [clause for clause in card.clauses if clause.words], embedded("Semibold")
    pen.shape([rectangle(_LEFT, _RULES_TOP, _RIGHT, _BOTTOM)], towards(card.colour, WHITE, 0.9), dark, 0.45)
    if not clauses:
        pen.paragraph(
            "No Skill. It stands on the black square, and attacks a grey one.", (31.5, 77.6), (50, 12), 3.2, ITALIC
        )
    for index, clause in enumerate(clauses):
        height = (_BOTTOM - _RULES_TOP) / len(clauses)
        top, mark = _RULES_TOP + index * height, clause.kind in _MARKS
        middle, heading = top + height / 2, _HEADINGS.get(clause.kind, clause.kind.capitalize())
        if index:
            pen.line((_LEFT, top), (_RIGHT, top), dark, 0.15)
        if mark:
            _mark(pen, clause.kind, (6, middle), 2.9, dark)
        _cost(pen, clause, (57.6 if mark else 6, middle), dark)
        x, width = (32.2, 45.0) if mark else (34.6, 50.0)
        pen.text(heading.upper(), (x, top + 0.18 * height + 1), 2.1, BOLD, dark, CENTRE)
        pen.paragraph(clause.words, (x, middle + 1.15), (width, height - 3), 3.4 if height > 10 else 2.8, font)


def draw_playing_card(pen: Pen, card: PlayingCard, batch: str) -> None:
    dark = towards(card.colour, BLACK, 0.45)
    pen.shape([rectangle(0, 0, *CARD)], None, FAINT, 0.1)
    _panel(pen, card, dark)
    _matrices(pen, card, dark)
    _rules(pen, card, dark)
    pen.text(f"{card.number} · {batch}", (_RIGHT, CARD[1] - 0.5), 1.5, colour=GREY, align=1)
    pen.code(payload_of(card, "front", batch), CARD_CODE_MM)
