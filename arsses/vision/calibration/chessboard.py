"""Finding a chessboard's inner corners."""

import math
import re
from typing import NamedTuple

import cv2
import numpy as np

from arsses.errors import UserError
from arsses.geometry.pose import Floats
from arsses.signals.frames import Pixels

SEARCH_SIDE = 1280  # the search is made on a picture no larger; the corners are then placed on the original
WINDOW_SQUARES = 0.35  # each side of a corner: short of the next edge, whatever the tilt
WINDOW_SHARE = 0.012  # and of the picture's longer side, as a wider window would see the lens bend the edges


class Chessboard(NamedTuple):
    """Counted in inner corners. The defaults are our own printed sheet's."""

    columns: int = 9
    rows: int = 6

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    @classmethod
    def parse(cls, text: str) -> "Chessboard":
        found = re.fullmatch(r"\s*([0-9]{1,2})\s*[xX\u00d7]\s*([0-9]{1,2})\s*", text)
        if not found or min(int(found[1]), int(found[2])) < 3:
            raise UserError(f"{text!r} is not a chessboard's size: count its inner corners, 3 to 99 each way, as 9x6.")
        return cls(int(found[1]), int(found[2]))

    def points(self) -> Floats:
        """The corners (n, 2) in reading order, about the centre, with the half diagonal as the unit."""
        grid = np.mgrid[: self.rows, : self.columns][::-1].reshape(2, -1).T.astype(np.float64)
        grid -= grid.mean(axis=0)
        return np.asarray(grid / np.linalg.norm(grid[0]))


def find_corners(grey: Pixels, board: Chessboard, thorough: bool = True) -> Floats | None:
    """The corners as rows x columns x 2 pixels, running the way that text does on a sheet seen from its front."""
    small = _shrunk(grey)
    flags = cv2.CALIB_CB_ADAPTIVE_THRESH | cv2.CALIB_CB_NORMALIZE_IMAGE | (0 if thorough else cv2.CALIB_CB_FAST_CHECK)
    searches = [(cv2.findChessboardCorners, flags), (cv2.findChessboardCornersSB, cv2.CALIB_CB_EXHAUSTIVE)]
    for search, options in searches if thorough else searches[:1]:
        found, rough = search(small, board, flags=options)
        if found:
            grid = (rough.reshape(board.rows, board.columns, 2) + 0.5) * np.divide(grey.shape, small.shape)[::-1] - 0.5
            corners = _refined(grey, _front_first(grid))
            if corners is not None:
                return corners
    return None


def other_chessboard(grey: Pixels, asked: Chessboard) -> Chessboard | None:
    """The board that is in the picture instead: a common one, or the one asked for counted in squares."""
    sizes = {(asked.columns - 1, asked.rows - 1), (10, 7), (9, 7), (9, 6), (7, 7), (8, 6), (7, 6), (8, 5), (7, 5)}
    largest_first = sorted((Chessboard(*size) for size in sizes if min(size) >= 3), key=lambda size: -math.prod(size))
    return next((board for board in largest_first if find_corners(grey, board, thorough=False) is not None), None)


def _shrunk(grey: Pixels) -> Pixels:
    scale = SEARCH_SIDE / max(grey.shape)
    if scale >= 1:
        return grey
    return np.asarray(cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)


def _front_first(grid: Floats) -> Floats:
    across, down = grid[0, 1] - grid[0, 0], grid[1, 0] - grid[0, 0]
    return grid if across[0] * down[1] > across[1] * down[0] else grid[::-1]


def _refined(grey: Pixels, grid: Floats) -> Floats | None:
    """Move each corner to the point about which its surroundings are most nearly symmetric.

    Blur, glare and spreading ink shift every edge, but keep that symmetry. None if some point is not a corner.
    """
    down, across = (np.gradient(grid, axis=axis).reshape(-1, 1, 2) for axis in (0, 1))
    widest = WINDOW_SHARE * max(grey.shape)
    down, across = (step * np.minimum(WINDOW_SQUARES, widest / _length(step)) for step in (down, across))
    u, v = (axis.reshape(1, -1, 1) for axis in np.meshgrid(np.linspace(-1, 1, 21), np.linspace(0.05, 1, 10)))
    offsets = u * across + v * down
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), max(0.7, widest / 15))

    def sample(places: Floats) -> Floats:
        x, y = np.ascontiguousarray(places.transpose(2, 0, 1), np.float32)
        levels = cv2.remap(smooth, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(levels, np.float64)

    def asymmetry(centres: Floats) -> Floats:
        ahead, behind = centres + offsets, centres - offsets
        inside = (np.minimum(ahead, behind) >= 0) & (np.maximum(ahead, behind) <= np.subtract(grey.shape[::-1], 1))
        return np.asarray((sample(ahead) - sample(behind)) * inside.all(axis=2))

    corners = grid.reshape(-1, 1, 2)
    for _ in range(10):
        slopes = np.stack([asymmetry(corners + half) - asymmetry(corners - half) for half in np.eye(2) / 2], axis=2)
        corners = corners - np.einsum("nij,nj->ni", np.linalg.pinv(slopes), asymmetry(corners))[:, None]
    contrast = sample(corners + offsets).std(axis=1)
    if (asymmetry(corners).std(axis=1) < contrast).all():
        return corners.reshape(grid.shape)
    return None


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
