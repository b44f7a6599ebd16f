"""Remember where something is moving in the picture, so that no new feature on it is trusted."""

import numpy as np
from numpy.typing import NDArray

from arsses.geometry.pose import Floats
from arsses.vision.features.flow import flow
from arsses.vision.pyramid import Pyramid

FRAMES = 20  # for which a sign of movement is carried along
MOST_SIGNS = 32
REACH = 0.07  # of the picture's longer side
CROWD = 3  # signs near each other: one alone is only a false match


class Movers:
    def __init__(self) -> None:
        self._signs = np.zeros((0, 3))  # u, v and age
        self.pixels = np.zeros((0, 2))
        self._reach_px = 0.0

    def carry(self, before: Pyramid, pyramid: Pyramid) -> None:
        signs = self._signs[self._signs[:, 2] < FRAMES]
        signs[:, :2], signs[:, 2] = flow(before, pyramid, signs[:, :2], signs[:, :2]), signs[:, 2] + 1
        inside = ((signs[:, :2] >= 0) & (signs[:, :2] < pyramid[0].shape[::-1])).all(axis=1)
        self._signs, self.pixels, self._reach_px = signs[inside], signs[inside, :2], REACH * max(pyramid[0].shape)

    def note(self, strays: Floats) -> None:
        """Take the pixels of features that matched well, and yet disagreed with the pose."""
        everyone = np.vstack([self.pixels, strays])
        crowded = (_distances(strays, everyone) < 2 * self._reach_px).sum(axis=1) >= CROWD
        fresh = np.column_stack([strays[crowded], np.zeros(np.count_nonzero(crowded))])
        self._signs = np.vstack([self._signs, fresh])[-MOST_SIGNS:]
        self.pixels = self._signs[:, :2]

    def near(self, pixels: Floats) -> NDArray[np.bool_]:
        return np.asarray((_distances(pixels, self.pixels) < self._reach_px).any(axis=1))


def _distances(some: Floats, others: Floats) -> Floats:
    return np.asarray(np.hypot(some[:, :1] - others[:, 0], some[:, 1:] - others[:, 1]))
