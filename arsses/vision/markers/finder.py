"""Find the codes in a frame that are not being followed. It is slow, so it runs rarely, beside the frame loop."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from arsses.codes.patterns import Pattern, printed_pattern
from arsses.codes.payload import parse
from arsses.geometry.pose import Floats, Singles
from arsses.vision.markers.alignment import side_px
from arsses.vision.markers.blobs import code_like_quads
from arsses.vision.markers.recognition import recognise
from arsses.vision.pyramid import Pyramid
from arsses.vision.reading.decode import Reading, read_quad, read_quickly

READABLE_PX = 27  # the side below which enlarging a crop is wasted
CANDIDATES = 8  # blobs tried against the sought texts, for each crop that may be enlarged and read


class Find(NamedTuple):
    text: str
    ink: Singles
    corners: Floats
    decoded: bool  # rather than only recognised
    mirrored: bool = False


class Findings(NamedTuple):
    pyramid: Pyramid
    finds: list[Find]


def find_codes(
    pyramid: Pyramid,
    lens: Floats,
    followed: list[Floats],
    sought: Sequence[str],
    crops: int,
    darker: float = 0.87,
    far: bool = True,
) -> Findings:
    """Decode what can be decoded, then try likely places against the `sought` texts, and enlarge `crops` of them.

    Only with `far` are places under 20 pixels wide looked for.
    """
    grey = pyramid[0].copy()

    def blank(corners: Floats) -> None:
        grown = corners + 0.1 * (corners - corners.mean(axis=0))
        cv2.fillConvexPoly(grey, np.rint(grown).astype(np.int32), (0,))

    finds = []

    def keep(reading: Reading | None) -> None:
        if reading and reading.pattern is not None:
            ink = np.ascontiguousarray(_corrected(reading.text, reading.pattern), np.float32)
            finds.append(Find(reading.text, ink, reading.corners, True, reading.mirrored))
            blank(reading.corners)

    for corners in followed:
        blank(corners)
    for reading in read_quickly(grey):
        keep(reading)
    sought = [text for text in sought if all(find.text != text for find in finds)]
    for quad in code_like_quads(grey, darker, CANDIDATES * crops, (1, 2) if far else (2,)) if crops else ():
        if known := recognise(pyramid, lens, quad, sought, np.zeros(2)):
            finds.append(Find(known.text, known.ink, known.found.corners, False))
        elif side_px(quad) > READABLE_PX and (crops := crops - 1) >= 0:
            keep(read_quad(pyramid[0], quad))
    return Findings(pyramid, finds)


def _corrected(text: str, seen: Pattern) -> Pattern:
    """A decoder gives the modules as it saw them, misread ones included. Our own we know better."""
    printed = printed_pattern(payload) if (payload := parse(text)) else seen
    return printed if printed.shape == seen.shape and (printed == seen).mean() > 0.85 else seen
