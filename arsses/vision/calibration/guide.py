"""Collecting views from a live camera, and telling its owner what to do next."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arsses.geometry.pose import Floats
from arsses.signals.frames import Frame
from arsses.vision.calibration.chessboard import Chessboard
from arsses.vision.calibration.solve import FEWEST_VIEWS, Calibration, estimate
from arsses.vision.calibration.views import (
    ENOUGH_VIEWS,
    FRAMES_APART,
    MOST_VIEWS,
    Sighting,
    covered_cells,
    is_new,
    sight,
)

STILL_SPEED = 0.04  # longer sides of the picture a second: under 2 px a frame at 720p
GOOD_COVERAGE = 0.8
_PARTS = (("top left", "top", "top right"), ("left", "middle", "right"), ("bottom left", "bottom", "bottom right"))


@dataclass(frozen=True)
class Progress:
    advice: str
    views: int
    covered: NDArray[np.bool_]  # cells, down x across
    sighting: Sighting | None = None  # in the latest frame looked at
    calibration: Calibration | None = None

    @property
    def done(self) -> bool:
        return self.views >= MOST_VIEWS or (self.sound and self.share >= 1)

    @property
    def sound(self) -> bool:
        """Whether stopping now would give a calibration."""
        return self.calibration is not None and not self.calibration.problem

    @property
    def share(self) -> float:
        """How much of the work is done, from 0 to 1."""
        return min(self.views / ENOUGH_VIEWS, float(self.covered.mean()) / GOOD_COVERAGE, 1.0)

    @property
    def figures(self) -> str:
        error = f", error {self.calibration.error_px:.2f} px" if self.calibration else ""
        return f"{self.views} {'view' if self.views == 1 else 'views'}, coverage {self.covered.mean():.0%}{error}"


class Guide:
    """Keeps a view whenever the sheet is still, and somewhere new. `see` and `refit` may each have a thread."""

    def __init__(self, board: Chessboard, size: tuple[int, int]) -> None:
        self.size = size
        self.views: tuple[Floats, ...] = ()
        self._board = board
        self._calibration: Calibration | None = None
        self.progress = self._progress(None, f"Show the camera the whole {board} chessboard.")

    def see(self, frame: Frame, previous: Frame | None) -> None:
        sighting = sight(frame, previous, self._board)
        if sighting is None:
            self.progress = self._progress(None, f"Show the camera the whole {self._board} chessboard.")
        elif not is_new(sighting.corners, self.views, FRAMES_APART * max(self.size)):
            self.progress = self._progress(sighting, self._next_move())
        elif sighting.speed > STILL_SPEED:
            self.progress = self._progress(sighting, "Hold it still.")
        else:
            self.views += (sighting.corners,)
            self.progress = self._progress(sighting, self._next_move())

    def refit(self) -> None:
        """Bring the calibration up to date with the views."""
        fitted = self._calibration.views + len(self._calibration.dropped) if self._calibration else 0
        if len(self.views) >= max(FEWEST_VIEWS, fitted + 1):
            self._calibration = estimate(self.size, self._board, self.views)

    def _progress(self, sighting: Sighting | None, advice: str) -> Progress:
        return Progress(advice, len(self.views), covered_cells(self.size, self.views), sighting, self._calibration)

    def _next_move(self) -> str:
        if self._calibration and self._calibration.problem:
            return self._calibration.problem
        covered = covered_cells(self.size, self.views)
        if covered.mean() >= GOOD_COVERAGE:
            return "Tilt the sheet another way."
        shares = [[part.mean() for part in np.array_split(band, 3, axis=1)] for band in np.array_split(covered, 3)]
        down, across = divmod(int(np.argmin(shares)), 3)
        return f"Move the sheet to the {_PARTS[down][across]} of the picture, and tilt it."
