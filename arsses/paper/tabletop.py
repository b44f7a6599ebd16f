"""Monster Cards' board, tokens and play mats."""

from arsses.codes import tabletop
from arsses.codes.tabletop import CELL_MM, COLUMNS, MAT_MM, ROWS, TILE_MM, TOKEN_MM, Mat, Tile, Token
from arsses.paper.cards import GOLD, star, towards
from arsses.paper.layout import CARD, TILE_CORNER, TOKENS_LEFT, Point, face_of, payload_of
from arsses.paper.pen import BLACK, BOLD, CENTRE, DISPLAY, FAINT, GREY, ITALIC, WHITE, Pen, Rgb, embedded
from arsses.paper.playing_cards import disc, rectangle, square
from arsses.paper.sheets import ruler

_SNOW: Rgb = (0.6, 0.76, 0.93)
_SAND: Rgb = (0.96, 0.76, 0.5)
_INK: Rgb = (0.2, 0.19, 0.28)
_SLOT_NAMES = {tabletop.GRAVEYARD: "Graveyard", tabletop.BANISH_ZONE: "Banish Zone"}


def _draw_board(pen: Pen) -> None:
    """All of it, about its middle. It is pale, so that a token's code keeps its margin."""
    for column in range(COLUMNS):
        for row in range(ROWS):
            x, y = tabletop.cell_middle(column, row)
            ground = towards(towards(_SNOW, _SAND, row / (ROWS - 1)), WHITE, 0.35 + 0.35 * ((column + row) % 2))
            pen.shape([square((x, -y), CELL_MM)], ground, _INK, 0.3)
            pen.shape([square((x, -y), CELL_MM - 4)], None, WHITE, 0.4)
            with pen.at(x, -y, 180 * (row > ROWS // 2)):
                pen.text(f"{'ABCDEFG'[column]}{row + 1}", (-18.4, 18.4), 3.6, BOLD, GREY)
                if any((column, row) in points for points in tabletop.STARTING_POINTS):
                    pen.shape([star((0, -2), 11, 4.2, 4)], GOLD, _INK, 0.3)
                    pen.text("Starting Point", (0, 13.4), 3.8, ITALIC, _INK, CENTRE)
    edge = ROWS * CELL_MM / 2
    for degrees, colour in ((0, _SNOW), (180, _SAND)):
        with pen.at(0, 0, degrees):
            pen.shape([rectangle(-92, edge + 6, 92, edge + 54)], towards(colour, WHITE, 0.5), _INK, 0.5)
            for x, word in ((-48, "MONSTER"), (46, "CARDS")):
                pen.text(word, (x, edge + 24), 15, DISPLAY, _INK, CENTRE)
            for x, lines in ((-46, _TURN), (46, _FIGHT)):
                for index, line in enumerate(lines):
                    pen.text(line, (x, edge + 34 + 5.4 * index), 3.7, colour=_INK, align=CENTRE)


_TURN = ("Each turn: draw 1 and gain 5 Energy.", "Draw 5  ·  Move 1  ·  Swap 1", "Support 1  ·  Sacrifice 1")
_FIGHT = ("Hero: 50 Hp, 20 Atk, 0 Df, 5 Mv; attacks for 3.", "Damage is Atk less Df.", "A Return Attack deals half.")


def draw_tile(pen: Pen, tile: Tile, batch: str) -> None:
    x, y = tabletop.tile_middle(tile.number)
    with pen.clipped(*TILE_MM), pen.at(TILE_MM[0] / 2 - x, TILE_MM[1] / 2 + y):
        _draw_board(pen)
    pen.shape([rectangle(0, 0, *TILE_MM)], None, FAINT, 0.1)
    pen.code(payload_of(tile, "front", batch), face_of(tile).code_centre_mm)


def draw_tile_marks(pen: Pen, tile: Tile, batch: str) -> None:
    """Down the side of the page, under its tokens."""
    across, along = tabletop.TILE_SIGNS[tile.number]
    quarter = f"{'far' if along > 0 else 'near'} {'right' if across > 0 else 'left'}"
    lines = (
        "Print at actual size (100%). Cut out the board and the tokens.",
        "Tape the four quarters edge to edge from behind. Glue tokens to card.",
        f"If the ruler is not 100 mm long: arsses calibrate printer {batch} MILLIMETRES",
    )
    with pen.at(TOKENS_LEFT + TOKEN_MM, TILE_CORNER[1] + 3 * TOKEN_MM + 8, 90):
        pen.text(f"Board {tile.number} of 4: {quarter}", (0, 7), 6, DISPLAY)
        for index, line in enumerate(lines):
            pen.text(line, (0, 14 + 5 * index), 3.3)
        ruler(pen, 1, 30)


def draw_token(pen: Pen, token: Token, batch: str) -> None:
    pen.shape([rectangle(0, 0, TOKEN_MM, TOKEN_MM)], None, FAINT, 0.1)
    pen.shape([rectangle(0, TOKEN_MM - 3.9, TOKEN_MM, TOKEN_MM)], towards(token.colour, BLACK, 0.2))
    words = f"PLAYER {token.side + 1}  ·  {f'CREATURE {token.slot}' if token.slot else 'HERO'}"
    pen.text(words, (TOKEN_MM / 2, TOKEN_MM - 0.9), 3, BOLD, WHITE, CENTRE, fit=TOKEN_MM - 2)
    pen.code(payload_of(token, "front", batch), face_of(token).code_centre_mm)


def _on_face(point: Point) -> Point:
    return MAT_MM[0] / 2 + point[0], MAT_MM[1] / 2 - point[1]


def draw_mat(pen: Pen, mat: Mat, batch: str) -> None:
    dark, pale = towards(mat.colour, BLACK, 0.45), towards(mat.colour, WHITE, 0.86)
    across, down = CARD[0] / 2, CARD[1] / 2
    for slot in range(1, tabletop.COUNTER):
        with pen.at(*_on_face(tabletop.slot_middle(slot))):
            name = _SLOT_NAMES.get(slot)
            pen.shape([rectangle(-across, -down, across, down)], (0.9, 0.9, 0.9) if name else pale, dark, 0.6)
            pen.shape([star((0, -8), 21, 16, 6 if name else 14)], WHITE, dark, 0.2)
            sign = {tabletop.GRAVEYARD: "†", tabletop.BANISH_ZONE: "Ø"}.get(slot, str(slot))
            pen.text(sign, (0, -0.5), 22, DISPLAY, dark, CENTRE)
            pen.text(name or "Creature Zone", (0, 26), 7, DISPLAY, dark, CENTRE)
            if slot == tabletop.GRAVEYARD:
                pen.text("Lay a Spell here to cast it", (0, 33), 4, ITALIC, dark, CENTRE)
            if not name:
                pen.text(f"Its token is CREATURE {slot}", (0, 33), 4, ITALIC, dark, CENTRE)
                pen.shape([rectangle(-across, down + 1, across, down + tabletop.NOTE_MM)], None, dark, 0.25)
                pen.text("Note Zone", (2 - across, down + 5.6), 3, ITALIC, GREY)
    x, y = _on_face(tabletop.MAT_CODE)
    pen.text("Energy Counter", (x, MAT_MM[1] / 2 + 4), 4.2, DISPLAY, dark, CENTRE)
    for energy in range(21):
        middle = _on_face(tabletop.energy_middle(energy))
        pen.shape([disc(middle, 3.8)], GOLD if energy == 10 else pale, dark, 0.25)
        pen.text(str(energy), (middle[0], middle[1] + 1.3), 3.6, BOLD, dark, CENTRE)
    pen.text(f"Player {mat.number}: {mat.name}", (x, MAT_MM[1] - 1.6), 4.6, embedded("Bold"), dark, CENTRE, fit=60)
    pen.code(payload_of(mat, "front", batch), (x, y))
