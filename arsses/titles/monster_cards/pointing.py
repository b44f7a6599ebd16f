"""Where the buttons and the hand lie round the board, and what a wand points at."""

import math

from arsses.engine.tick import player_in
from arsses.geometry.pose import ORIGIN, UP, Pose, rotate, turn_about
from arsses.signals.inputs import Inputs
from arsses.titles.monster_cards.choices import BACK, DISCARD, END_TURN, PASS, UNDO, WAIT, Step
from arsses.titles.monster_cards.grid import NOWHERE
from arsses.titles.monster_cards.reading import CELL_M, cell_under, middle_of
from arsses.titles.monster_cards.sitting import Sitting, Spot

PLAQUE_M = (0.135, 0.04)
_BESIDE_M, _NEAREST_M, _IN_A_COLUMN = 0.25, -3 * CELL_M, 8
_ROWS = {PASS: 0, BACK: 0, WAIT: 3, UNDO: 3, END_TURN: 4, DISCARD: 5}
_FIGURE_M, _FIGURE_LEVELS_M = 0.013, (0.034, 0.02)  # a figure's radius, and heights at which to look for one
_TOUCH_M = 0.03  # a hand this near the board chooses what is under it, wherever it points
_AWAY_M, _TILT = 0.66, math.radians(50)  # of a virtual board, from the eye and to the line of sight
_USABLE_M, _SURROUNDS_M = (0.1, 1.5), (0.55, 0.33)


def board_from_seat(seat: int) -> Pose:
    return Pose(ORIGIN, turn_about(UP, math.pi * seat))


def ahead_of(world_from_head: Pose, seat: int) -> Pose:
    """`world_from_board` of a virtual board that lies as a table would, if its player were looking down at it."""
    head_from_seat = Pose((0.0, -0.03, _AWAY_M), turn_about((1.0, 0.0, 0.0), math.pi / 2 + _TILT))
    return world_from_head @ head_from_seat @ board_from_seat(seat)


def looks_at(board_from_head: Pose) -> bool:
    """Whether a virtual board, or the hand and buttons round it, is before someone's eyes at a usable distance."""
    (x, y, height), (dx, dy, dz) = board_from_head.position, rotate(board_from_head.rotation, (0.0, 0.0, 1.0))
    if dz >= 0 or not _USABLE_M[0] < (reach := -height / dz) < _USABLE_M[1]:
        return False
    return abs(x + dx * reach) < _SURROUNDS_M[0] and abs(y + dy * reach) < _SURROUNDS_M[1]


def world_from_board(game: Sitting, inputs: Inputs, seat: int) -> Pose | None:
    if game.board and game.board.code in inputs.cards:
        return inputs.cards[game.board.code].place.pose @ game.board.code_from_board
    return game.people[seat].world_from_board if player_in(inputs, seat).head else None


def buttons(game: Sitting, seat: int) -> dict[str, int]:
    """Each one's row. The weighty ones have rows of their own, so that a late or double press cannot land on them."""
    offered = [offer.step for offer in game.offers if isinstance(offer.step, str)] if game.must_choose(seat) else []
    if PASS in offered and game.people[seat].real_cards and not game.waiting:
        offered.append(WAIT)
    others = iter((1, 2))
    return {label: _ROWS[label] if label in _ROWS else next(others) for label in offered}


def plaques(game: Sitting, seat: int) -> dict[Step, Spot]:
    """Each one's middle on the board: the hand to a player's left, and the buttons to their right."""
    facing = -1 if seat else 1

    def place(sign: int, column: int, row: int) -> Spot:
        return facing * sign * (_BESIDE_M + column * (PLAQUE_M[0] + 0.005)), facing * (_NEAREST_M + row * CELL_M)

    places: dict[Step, Spot] = {label: place(1, 0, row) for label, row in buttons(game, seat).items()}
    for index, held in enumerate(game.hand_of(seat)):
        places[held] = place(-1, *divmod(index, _IN_A_COLUMN))
    return places


def spot_of(board_from_wand: Pose, level: float = 0.0) -> Spot | None:
    """Where a wand points, at a height above the board."""
    (x, y, height), (dx, dy, dz) = board_from_wand.position, rotate(board_from_wand.rotation, (1.0, 0.0, 0.0))
    if abs(height) < _TOUCH_M:
        return x, y
    return None if abs(dz) < 0.05 else (x - dx * (height - level) / dz, y - dy * (height - level) / dz)


def pointed_at(game: Sitting, seat: int, board_from_wand: Pose) -> Step | None:
    """A figure counts as its cell, unless only what lies behind it is on offer."""
    if (spot := spot_of(board_from_wand)) is None:
        return None
    ground = _lying_at(game, seat, *spot)
    for level in _FIGURE_LEVELS_M:
        at = spot_of(board_from_wand, level) or spot
        cell = cell_under(*at)
        if game.duel.unit_at(cell) and math.dist(at, middle_of(cell)[:2]) < _FIGURE_M:
            hides_a_choice = ground is not None and game.is_offered(ground) and not game.is_offered(cell)
            return ground if hides_a_choice else cell
    return ground


def _lying_at(game: Sitting, seat: int, x: float, y: float) -> Step | None:
    if (cell := cell_under(x, y)) != NOWHERE:
        return cell
    near = (
        step
        for step, (middle_x, middle_y) in plaques(game, seat).items()
        if abs(x - middle_x) < PLAQUE_M[0] / 2 and abs(y - middle_y) < CELL_M / 2
    )
    return next(near, None)
