"""A model as vector art: flat washes of colour under an ink line.

Solids pass through each other, so no order of whole triangles paints them right. A fine depth buffer
decides what is seen, and its regions are traced back to polygons.
"""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from arsses.art.shapes import Floats, Shape, glows, srgb
from arsses.geometry.pose import Vec3

_PIXELS = 800
_BORDER = 8  # pixels kept clear for the outline
_TONES = np.array((0.68, 0.86, 1.0, 1.12))
_LIGHT = np.array((-0.45, 0.65, 0.61))
_INK = (0.11, 0.09, 0.15)


class Wash(NamedTuple):
    colour: Vec3  # sRGB
    outlines: list[Floats]  # closed polygons, filled by the even-odd rule


class Picture(NamedTuple):
    """Washes to paint in order. x runs right and y up from (0, 0), and the longer side is 1."""

    width: float
    height: float
    washes: list[Wash]
    accent: Vec3  # the colour that stands out most


def _nearest(triangles: Floats, normals: Floats, size: NDArray[np.int_]) -> tuple[NDArray[np.int32], Floats]:
    """Which triangle is seen at each pixel (-1 for none), and how near it is."""
    seen = np.full(size[::-1], -1, np.int32)
    nearness = np.full(size[::-1], -float(_PIXELS))
    for index in np.flatnonzero(normals[:, 2] > 0.02):
        corners, (nx, ny, nz) = triangles[index], normals[index]
        (left, low), (right, high) = corners[:, :2].min(axis=0).astype(int), corners[:, :2].max(axis=0).astype(int) + 1
        window = np.s_[low:high, left:right]
        y, x = np.ogrid[window]
        z = corners[0, 2] - (nx * (x - corners[0, 0]) + ny * (y - corners[0, 1])) / nz
        wins = z > nearness[window]
        for a, b in zip(corners, corners[[1, 2, 0]], strict=True):
            wins &= (b[0] - a[0]) * (y - a[1]) >= (b[1] - a[1]) * (x - a[0]) - 1e-6
        nearness[window][wins] = z[wins]
        seen[window][wins] = index
    return seen, nearness


def _spread(mask: NDArray[Any], pixels: int) -> NDArray[Any]:
    return cv2.dilate(mask.astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (pixels, pixels)))


def _trace(mask: NDArray[Any]) -> list[Floats]:
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    polygons = [cv2.approxPolyDP(contour, 0.9, True).reshape(-1, 2).astype(float) for contour in contours]
    return [polygon / _PIXELS for polygon in polygons if len(polygon) > 2]


def _ink(covered: NDArray[np.bool_], nearness: Floats) -> NDArray[Any]:
    """A bold line round the figure, and a fine one wherever one solid stands in front of another."""
    steps = np.abs(cv2.Laplacian(nearness, cv2.CV_64F)) > 0.02 * _PIXELS
    return np.asarray(_spread(steps, 3) | (_spread(covered, 2 * _BORDER - 3) & ~covered))


def draw(shape: Shape, turn_degrees: float = 22, tilt_degrees: float = 12) -> Picture:
    """The shape turned to the picture's right and seen from a little above."""
    shape = shape.turned(y=turn_degrees).turned(x=tilt_degrees)
    corners = shape.triangles - shape.triangles.min(axis=(0, 1))
    corners = corners * ((_PIXELS - 2 * _BORDER) / corners[..., :2].max()) + _BORDER
    size = np.round(corners[..., :2].max(axis=(0, 1))).astype(int) + _BORDER
    normals = shape.normals()
    seen, nearness = _nearest(corners, normals, size)

    tones = _TONES[np.digitize(normals @ _LIGHT, (0.15, 0.55, 0.85))]
    lit = [srgb(paint) * (1 if glows(paint) else tone) for paint, tone in zip(shape.paints, tones, strict=True)]
    colours, colour_of = np.unique(np.minimum(0.1 + 0.92 * np.array(lit), 1), axis=0, return_inverse=True)
    regions = np.append(colour_of, -1).astype(np.int16)[seen]
    # Neighbouring washes overlap a little, so that no paper shows between them.
    washes = [Wash(tuple(colour), _trace(_spread(regions == i, 3))) for i, colour in enumerate(colours.tolist())]
    washes.append(Wash(_INK, _trace(_ink(seen >= 0, nearness))))
    areas = np.bincount(regions[seen >= 0], minlength=len(colours))
    accent = washes[np.argmax(areas * np.ptp(colours, axis=1) ** 2)].colour
    return Picture(size[0] / _PIXELS, size[1] / _PIXELS, [wash for wash in washes if wash.outlines], accent)
