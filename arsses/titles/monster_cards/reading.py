"""Reads the real table: where the board is, and where each token and card has come to rest.

Everything is measured from the printed codes, so it holds in any camera's world and when the paper slides.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from msgspec import Struct

from arsses.codes import tabletop
from arsses.codes.payload import Kind, parse
from arsses.geometry.fit import rigid_fit
from arsses.geometry.pose import Pose, Vec3, rotate
from arsses.signals.inputs import CardInput
from arsses.titles.monster_cards.cards import DECK_SIZE
from arsses.titles.monster_cards.duel import SLOTS
from arsses.titles.monster_cards.grid import NOWHERE, Cell, cell_at, column_and_row

CELL_M = tabletop.CELL_MM / 1000
LOOKS_TO_SETTLE = 7  # at ten looks a second
ELSEWHERE = NOWHERE  # off the board, or in none of its own mat's places
_BLINK_S = 0.35  # out of sight for longer, and a piece starts to settle afresh
_HIGHEST_M, _FLATTEST = 0.025, 0.85  # above the paper; the cosine of a tilt
_CELL_SHARE = 0.38  # from a cell's middle; a token further out is on a line
_SLOT_REACH_M = (0.026, 0.036)
_TILES_AGREE_M = 0.012

Sightings = dict[int, tuple[int | None, Vec3]]  # by piece: its place, None if it has none yet, and its world position
_parsed = lru_cache(maxsize=512)(parse)


def numbered(cards: Mapping[str, CardInput], kind: Kind) -> dict[int, str]:
    """The text of each code of a kind, by its number. Of two prints, one in sight counts."""
    ranked = sorted(cards, key=lambda text: (cards[text].seen, text))
    return {payload.number: text for text in ranked if (payload := _parsed(text)) and payload.kind is kind}


def middle_of(cell: Cell, height: float = 0.0) -> Vec3:
    x, y = tabletop.cell_middle(*column_and_row(cell))
    return x / 1000, y / 1000, height


def cell_under(x: float, y: float) -> Cell:
    return cell_at(math.floor(x / CELL_M + tabletop.COLUMNS / 2), math.floor(y / CELL_M + tabletop.ROWS / 2))


def on_mat(point: tabletop.Point, height: float = 0.0) -> Vec3:
    """A point of a mat, in the frame of the mat's code."""
    return (point[0] - tabletop.MAT_CODE[0]) / 1000, (point[1] - tabletop.MAT_CODE[1]) / 1000, height


class Board(Struct, frozen=True):
    code: str  # the tile that the picture hangs from
    code_from_board: Pose
    sure: bool  # its codes are at rest, and agree
    seen: bool


def find_board(cards: Mapping[str, CardInput]) -> Board | None:
    """One rigid fit to the tiles in sight, or else to where they were last seen."""
    tiles = {n: text for n, text in numbered(cards, Kind.BOARD_TILE).items() if n in tabletop.TILE_SIGNS}
    seen = {number: text for number, text in tiles.items() if cards[text].seen}
    if not tiles:
        return None
    world_from_board, misfit = _fitted(cards, tiles)
    if misfit > _TILES_AGREE_M and seen:  # a covered tile is remembered where it no longer is
        tiles = seen
        world_from_board, misfit = _fitted(cards, tiles)
    code = min((seen or tiles).values())
    sure = misfit <= _TILES_AGREE_M and all(cards[text].resting for text in (seen or tiles).values())
    return Board(code, cards[code].place.pose.inverse() @ world_from_board, sure, bool(seen))


def _fitted(cards: Mapping[str, CardInput], tiles: dict[int, str]) -> tuple[Pose, float]:
    """`world_from_board`, and the worst corner's error."""
    printed, found = [], []
    for (number, text), (x, y) in product(tiles.items(), product((-0.0225, 0.0225), repeat=2)):
        code_x, code_y = tabletop.tile_code(number)
        printed.append((code_x / 1000 + x, code_y / 1000 + y, 0.0))
        found.append(cards[text].place.pose.apply((x, y, 0.0)))
    return rigid_fit(printed, found)


def _lying_at(pose: Pose) -> tuple[float, float] | None:
    flat = abs(pose.position[2]) < _HIGHEST_M and rotate(pose.rotation, (0.0, 0.0, 1.0))[2] > _FLATTEST
    return pose.position[:2] if flat else None


def sight_tokens(cards: Mapping[str, CardInput], board: Board) -> Sightings:
    """By unit. A place is a cell."""
    board_from_world = (cards[board.code].place.pose @ board.code_from_board).inverse()
    sightings: Sightings = {}
    for number, text in numbered(cards, Kind.TOKEN).items():
        side, slot = divmod(number, 10)
        if cards[text].seen and side < 2 and slot < SLOTS:
            point = _lying_at(board_from_world @ cards[text].place.pose) if board.sure and cards[text].resting else None
            cell = cell_under(*point) if point else None
            if point and cell is not None and cell != NOWHERE:
                off = max(abs(at - middle) for at, middle in zip(point, middle_of(cell), strict=False))
                cell = cell if off < _CELL_SHARE * CELL_M else None
            sightings[side * SLOTS + slot] = cell, cards[text].place.pose.position
    return sightings


def sight_cards(cards: Mapping[str, CardInput]) -> Sightings:
    """By card. A place is a slot of its owner's mat."""
    mats = {number - 1: cards[text] for number, text in numbered(cards, Kind.PLAY_MAT).items()}
    sightings: Sightings = {}
    for number, text in numbered(cards, Kind.MONSTER_CARD).items():
        card, mat = cards[text], mats.get((number - 1) // DECK_SIZE)
        if card.seen and mat and 1 <= number <= 2 * DECK_SIZE:
            x, y = tabletop.CODE_IN_SLOT
            middle = card.place.pose @ Pose((-x / 1000, -y / 1000, 0.0))
            point = _lying_at(mat.place.pose.inverse() @ middle) if mat.resting and card.resting else None
            sightings[number - 1] = (_slot_at(point) if point else None), middle.position
    return sightings


def _slot_at(point: tuple[float, float]) -> int:
    for slot in range(1, tabletop.COUNTER):
        x, y, _ = on_mat(tabletop.slot_middle(slot))
        if abs(point[0] - x) < _SLOT_REACH_M[0] and abs(point[1] - y) < _SLOT_REACH_M[1]:
            return slot
    return ELSEWHERE


class Look(Struct, array_like=True):
    place: int
    world: Vec3
    time: float  # when last seen
    looks: int = 1


class Watch(Struct):
    """Follows one kind of piece. Only one that is seen lying still for a while has been put somewhere."""

    settling: dict[int, Look] = {}
    lying: dict[int, Look] = {}
    agreed: dict[int, Look] = {}  # where each last lay as the duel had it
    news: list[int] = []  # pieces put somewhere new, and not yet judged

    def see(self, sightings: Sightings, time: float, forget_after: float = math.inf) -> None:
        """A piece that was out of sight for `forget_after` seconds is news again wherever it turns up."""
        for piece, (place, world) in sightings.items():
            look, lay = self.settling.pop(piece, None), self.lying.get(piece)
            if lay and time - lay.time > forget_after:
                lay = None
                self._lift(piece)
            if place is None:
                continue
            if lay and lay.place == place:
                lay.world, lay.time = world, time
                continue
            steady = look is not None and look.place == place and time - look.time < _BLINK_S
            look = Look(place, world, time, look.looks + 1 if look and steady else 1)
            if look.looks < LOOKS_TO_SETTLE:
                self.settling[piece] = look
            else:
                self._lift(piece)
                self.lying[piece] = look
                self.news.append(piece)

    def _lift(self, piece: int) -> None:
        self.lying.pop(piece, None)
        self.news = [other for other in self.news if other != piece]

    def in_sight(self, time: float) -> dict[int, int]:
        return {piece: look.place for piece, look in self.lying.items() if time - look.time < 1.0}

    def note_agreement(self, piece: int, place: int) -> bool:
        look = self.lying.get(piece)
        if look and look.place == place:
            self.agreed[piece] = Look(place, look.world, look.time)
        return bool(look and look.place == place)

    def was_carried_from(self, piece: int, place: int) -> bool:
        """Whether it lay there and has itself travelled. If not, the paper slid under it or the duel moved on."""
        before = self.agreed.get(piece)
        return bool(before and before.place == place and math.dist(before.world, self.lying[piece].world) > CELL_M / 2)
