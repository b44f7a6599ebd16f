"""All that is known of one physical code."""

import math
from dataclasses import dataclass, field

import numpy as np

from arsses.codes.payload import Kind, parse
from arsses.geometry.pose import Floats, Indices, Singles
from arsses.vision.markers.alignment import GAUSS, TYPICAL_SOFTNESS, Alignment

CORNERS = np.array([[-0.5, 0.5, 0.0], [0.5, 0.5, 0.0], [0.5, -0.5, 0.0], [-0.5, -0.5, 0.0]])  # of a code of size 1
FRAMES_TO_BELIEVE = 4  # in which a code that was only recognised must match


@dataclass(eq=False)
class Code:
    text: str
    size: float
    size_known: bool = True
    listed: Floats | None = None  # an anchor's given world_from_marker

    # In the picture:
    ink: Singles | None = None
    proof: int = 0  # believed from FRAMES_TO_BELIEVE on
    found: Alignment | None = None  # in this frame
    speed: Floats = field(default_factory=lambda: np.zeros(2))  # expected, in pixels a second
    smear: Floats = field(default_factory=lambda: np.zeros(2))
    pixel_speed: Floats | None = None  # if it was found in the frame before too
    softness: float = TYPICAL_SOFTNESS
    seen_at: float = -math.inf
    missed: int = 0  # frames in a row in which it was expected and not found

    # In the world:
    pose: Floats | None = None  # world_from_marker, as it is to be shown
    slot: int | None = None  # its body in the atlas, while it is pinned
    ids: Indices = field(default_factory=lambda: np.zeros(0, np.int64))
    usual_fit: float = 0.0  # of its alignments while it agrees with its pin
    strikes: int = 0  # frames in a row in which it was not where it is pinned
    drift_then: float = 0.0  # the map's drift when it last was
    conviction: float = 0.0  # evidence for its planar pose over the mirror-image one
    resting_since: tuple[float, Floats] | None = None
    unpinned: int = 0  # how many times
    moved: bool = False  # an anchor that is no longer where it was listed

    @property
    def believed(self) -> bool:
        return self.proof >= FRAMES_TO_BELIEVE

    @property
    def worn(self) -> bool:
        """A bib is never pinned, however still its wearer stands."""
        return (payload := parse(self.text)) is not None and payload.kind is Kind.BIB

    @property
    def corners(self) -> Floats:
        return np.asarray(CORNERS * self.size)

    @property
    def points(self) -> Floats:
        """Those of it that an alignment measures."""
        return np.asarray(CORNERS * (self.size * GAUSS))
