"""Codes whose place in the room is known."""

import math
from itertools import combinations

from msgspec import Struct

from arsses.geometry.pose import Vec3

SQUARE_TOLERANCE = 0.05  # of the side: room for a tape measure's error, but not for a wrong unit or corner order


class Anchor(Struct, frozen=True):
    text: str
    size: float  # the symbol's side in metres, without the quiet zone
    corners: tuple[Vec3, Vec3, Vec3, Vec3]  # its own top left, top right, bottom right and bottom left, in the world

    def is_square(self) -> bool:
        """Whether the corners, in their order, go round a square of this size."""
        for first, second in combinations(range(4), 2):
            wanted = self.size * (math.sqrt(2) if second - first == 2 else 1)
            if not abs(math.dist(self.corners[first], self.corners[second]) - wanted) < SQUARE_TOLERANCE * self.size:
                return False
        return True
