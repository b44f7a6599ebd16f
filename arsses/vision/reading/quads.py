"""Quadrilaterals in a picture, where (0, 0) is the centre of the first pixel."""

import cv2
import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]
Points = NDArray[np.float64]
Matrix = NDArray[np.float64]

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)


def runs_clockwise(quad: Points) -> bool:
    return cv2.contourArea(quad.astype(np.float32), oriented=True) > 0


def holds(quad: Points, point: Points) -> bool:
    return cv2.pointPolygonTest(quad.astype(np.float32), point.tolist(), measureDist=False) > 0


def rectified(grey: Grey, quad: Points, side_px: int, margin_px: int) -> tuple[Grey, Matrix]:
    """A crop in which the quadrilateral is a square, and the homography from that crop to the picture."""
    square = UNIT_SQUARE * side_px + margin_px - 0.5
    picture_from_crop = cv2.getPerspectiveTransform(square.astype(np.float32), quad.astype(np.float32))
    size, flags = (side_px + 2 * margin_px,) * 2, cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    crop = cv2.warpPerspective(grey, picture_from_crop, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(crop, np.uint8), np.asarray(picture_from_crop, float)
