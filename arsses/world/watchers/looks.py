"""What someone wears: how often each colour has been seen on their head, chest and legs, by any camera."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from arsses.geometry.pose import Floats, Singles
from arsses.vision.bodies.silhouettes import CHEST, LEGS, LEVELS, PARTS, SHADES

_BLUR = np.eye(LEVELS) * 0.7 + (np.eye(LEVELS, k=1) + np.eye(LEVELS, k=-1)) * 0.15
_BLUR /= _BLUR.sum(1, keepdims=True)
_MIDDLES = (np.indices((LEVELS,) * 3).reshape(3, -1).T + 0.5) ** 2
_COMMON = 0.008  # a colour that makes up this share of a part is as likely theirs as not
_STRANGER = 0.75  # how well any colour suits a part that has not been seen


class Looks:
    def __init__(self, counts: Floats | None = None) -> None:
        """From the number of pixels of each shade in each part. A part with none is unknown."""
        self.shares = np.zeros((PARTS, SHADES))
        if counts is not None:
            cube = counts.reshape(PARTS, LEVELS, LEVELS, LEVELS)
            for _ in range(3):
                cube = (cube @ _BLUR).transpose(0, 3, 1, 2)
            self.shares = cube.reshape(PARTS, -1) / np.maximum(counts.sum(1, keepdims=True), 1)

    @property
    def known(self) -> Floats:
        return np.asarray(self.shares.sum(1) > 0.5, float)

    @cached_property
    def palette(self) -> Singles:
        """How well each shade suits each part, from 0 to 1."""
        suits = np.where(self.known[:, None], self.shares / (self.shares + _COMMON), _STRANGER)
        return suits.astype(np.float32)

    def of_parts(self, kept: NDArray[np.bool_]) -> "Looks":
        some = Looks()
        some.shares = self.shares * kept[:, None]
        return some

    def blend(self, seen: "Looks", share: float) -> None:
        shares = seen.known * np.where(self.known, min(share, 1.0), 1.0)
        self.shares += shares[:, None] * (seen.shares - self.shares)
        vars(self).pop("palette", None)

    def likeness(self, other: "Looks") -> float | None:
        """Of chest or legs, whichever are less alike, from 0 to 1. None if no part is known to both."""
        both = self.known * other.known
        return min((np.sqrt(self.shares[n] * other.shares[n]).sum() for n in (CHEST, LEGS) if both[n]), default=None)

    def brighter_than(self, other: "Looks") -> Floats:
        """The ratio of red, green and blue, over the parts known to both."""
        both = self.known * other.known
        return np.asarray((both @ self.shares @ _MIDDLES + 1) / (both @ other.shares @ _MIDDLES + 1))
