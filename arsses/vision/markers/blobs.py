"""Places that could be codes too small or blurred to decode: grey squares on white paper."""

import cv2
import numpy as np

from arsses.geometry.pose import Floats
from arsses.jit import kernel
from arsses.signals.frames import Pixels
from arsses.vision.markers.alignment import side_px
from arsses.vision.markers.warp import homography_of, rectify

SMALLEST_PX, LARGEST_PX = 9, 105  # at each scale
_GRID = np.linspace(-1.22, 1.22, 11)
_INSIDE = np.maximum.outer(np.abs(_GRID), np.abs(_GRID)).ravel() < 0.9
_BORDER = np.maximum.outer(np.abs(_GRID), np.abs(_GRID)).ravel() > 1.2


def code_like_quads(grey: Pixels, darker: float, most: int, scales: tuple[int, ...]) -> list[Floats]:
    """Clockwise quadrilaterals, likeliest first, round blobs that are `darker` than the paper about them."""
    scored: list[tuple[float, Floats]] = []
    # Paper is among the brighter things in a picture; without this a carpet gives thousands of blobs.
    dimmest_paper = 0.9 * float(np.median(grey[::16, ::16]))
    for scale in scales:
        small = cv2.pyrDown(grey) if scale > 1 else grey
        paper = cv2.dilate(small, np.ones((9, 9), np.uint8))
        limit = cv2.LUT(paper, (np.arange(256) * darker * (np.arange(256) > dimmest_paper)).astype(np.uint8))
        dark = cv2.compare(small, limit, cv2.CMP_LT)
        if scale > 1:  # join the modules of a nearer code; a far one would be joined to whatever is round its paper
            dark = cv2.morphologyEx(dark, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        for outline in cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if len(outline) >= 4 and _stands_out(small, outline) and (quad := _quad_of(outline)) is not None:
                quad *= scale
                if (score := _likeness(grey, quad)) > 0:
                    scored.append((score, quad))
    quads: list[Floats] = []
    for _, quad in sorted(scored, key=lambda entry: -entry[0]):
        if len(quads) < most and all(
            np.abs(quad.mean(0) - other.mean(0)).max() > side_px(other) / 4 for other in quads
        ):
            quads.append(quad)
    return quads


@kernel
def _stands_out(grey: cv2.typing.MatLike, outline: cv2.typing.MatLike) -> bool:
    """A quick first test of the thousands of blobs: the right size, with something evenly brighter all round."""
    xs, ys = outline[:, 0, 0], outline[:, 0, 1]
    left, right, top, bottom = xs.min(), xs.max(), ys.min(), ys.max()
    longer, shorter = max(right - left, bottom - top) + 1, min(right - left, bottom - top) + 1
    if not SMALLEST_PX <= longer <= min(LARGEST_PX, 3 * shorter):
        return False
    x, y, around, inside = (left + right) / 2, (top + bottom) / 2, np.empty(12), 0.0
    for n in range(12):
        across, down = np.cos(n * np.pi / 6), np.sin(n * np.pi / 6)
        farthest = np.argmax((xs - x) * across + (ys - y) * down)
        u, v = xs[farthest] + across * (1.2 + longer / 20), ys[farthest] + down * (1.2 + longer / 20)
        around[n] = grey[min(max(round(v), 0), grey.shape[0] - 1), min(max(round(u), 0), grey.shape[1] - 1)]
        for share in (0.3, 0.6):
            inside += grey[round(y + (ys[farthest] - y) * share), round(x + (xs[farthest] - x) * share)] / 24
    around.sort()
    return bool(inside < 0.9 * around[2] and around[2] > 0.8 * around[9])


def _quad_of(outline: cv2.typing.MatLike) -> Floats | None:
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
    return (dim - inside) / (bright - dim + 0.03 * bright + 1) - 0.3 if 0.3 * bright < inside < 0.88 * dim else 0.0
