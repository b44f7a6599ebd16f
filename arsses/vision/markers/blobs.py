"""Places that could be codes too small or blurred to decode: grey squares on white paper."""

import cv2
import numpy as np

from arsses.geometry.pose import Floats
from arsses.signals.frames import Pixels
from arsses.vision.markers.alignment import side_px
from arsses.vision.markers.warp import homography_of, rectify

SMALLEST_PX, LARGEST_PX = 9, 60
_GRID = np.linspace(-1.3, 1.3, 11)
_INSIDE = np.maximum.outer(np.abs(_GRID), np.abs(_GRID)).ravel() < 0.9
_BORDER = np.maximum.outer(np.abs(_GRID), np.abs(_GRID)).ravel() > 1.2


def code_like_quads(grey: Pixels, most: int) -> list[Floats]:
    """Clockwise quadrilaterals, likeliest first."""
    paper = cv2.dilate(grey, np.ones((13, 13), np.uint8))
    dark = cv2.compare(grey, cv2.convertScaleAbs(paper, alpha=0.76), cv2.CMP_LT)
    # Ink on paper is among the strongest contrast in any picture; without this a carpet gives thousands of blobs.
    dark &= cv2.compare(paper, np.array([0.9 * float(np.median(grey[::16, ::16]))]), cv2.CMP_GT)
    dark = cv2.morphologyEx(dark, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    scored = []
    for outline in cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(outline) >= 4 and (quad := _quad_of(outline)) is not None and (score := _likeness(grey, quad)) > 0:
            scored.append((score, quad))
    return [quad for _, quad in sorted(scored, key=lambda entry: -entry[0])[:most]]


def _quad_of(outline: cv2.typing.MatLike) -> Floats | None:
    _, _, width, height = cv2.boundingRect(outline)
    if not SMALLEST_PX <= max(width, height) <= 1.5 * LARGEST_PX or max(width, height) > 3 * min(width, height):
        return None
    hull = cv2.convexHull(outline)
    area = cv2.contourArea(hull)
    if len(hull) < 4 or cv2.contourArea(outline) < 0.55 * area:
        return None
    quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(4, 2).astype(np.float64)
    quad = quad if side_px(quad) else quad[::-1].copy()
    side = side_px(quad)
    if not (side >= SMALLEST_PX - 2 and side**2 < 1.25 * area):
        return None
    return np.asarray(quad + (quad - quad.mean(axis=0)) * 0.5 / side)  # the outline runs through pixels' centres


def _likeness(grey: Pixels, quad: Floats) -> float:
    """Above zero where an even border surrounds a darker middle."""
    seen = rectify(grey, 1.0, homography_of(quad), np.zeros((3, 3, 2)), _GRID, _GRID)
    border, inside = np.sort(seen[_BORDER]), float(seen[_INSIDE].mean())
    dim, bright = float(border[4]), float(border[-4])
    return (dim - inside) / (bright - dim + 0.03 * bright + 1) - 1 if inside > 0.25 * bright else 0.0
