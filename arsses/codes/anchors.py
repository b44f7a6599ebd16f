"""Codes whose place in the room is known."""

import math
from collections.abc import Iterable
from itertools import combinations

from msgspec import Struct

from arsses.geometry.pose import Vec3

SQUARE_TOLERANCE = 0.05  # of the side: room for a tape measure's error, but not for a wrong unit or corner order
SIZES_M = (0.005, 5.0)
FARTHEST_M = 10_000.0  # from the origin; further out, single precision cannot hold a millimetre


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


def check_anchors(anchors: Iterable[Anchor]) -> None:
    """A ValueError's text completes the sentence "The file ..."."""
    texts = set()
    for anchor in anchors:
        name = repr(anchor.text[:60])
        if not anchor.text:
            raise ValueError("has an anchor with no text: give the text that its code holds")
        if anchor.text in texts:
            raise ValueError(f"lists {name} twice: give each anchor a code of its own")
        texts.add(anchor.text)
        if not SIZES_M[0] <= anchor.size <= SIZES_M[1]:
            raise ValueError(
                f"gives {name} a size of {anchor.size:g}: write it in metres, {SIZES_M[0]} to {SIZES_M[1]:g}"
            )
        if not anchor.is_square():
            sides = ", ".join(f"{math.dist(anchor.corners[i], anchor.corners[(i + 1) % 4]):.3g}" for i in range(4))
            raise ValueError(
                f"gives {name} corners that are not a {anchor.size:g} m square (sides {sides}): "
                "list them in metres as top left, top right, bottom right, bottom left"
            )
        if math.hypot(*anchor.corners[0]) > FARTHEST_M:
            raise ValueError(f"puts {name} over {FARTHEST_M / 1000:g} km from the origin: measure from a point nearby")
