"""Reading QR codes cheaply: from a whole frame, or from a place where one seems to be."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from arsses.codes.patterns import Pattern
from arsses.vision.reading.symbol import format_word, is_transposed

Grey = NDArray[np.uint8]
Points = NDArray[np.float64]
UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)
_SWAP_AXES = [0, 3, 2, 1]


@dataclass(frozen=True, eq=False)
class Reading:
    """One decoded symbol."""

    text: str
    corners: Points  # the symbol's own TL, TR, BR, BL; (0, 0) is the centre of the first pixel
    pattern: Pattern | None  # the modules as seen, before error correction, in the symbol's own orientation
    mirrored: bool  # if so, the corners run anticlockwise


def read_quickly(grey: Grey) -> list[Reading]:
    """Every dark-on-light code that one pass of zxing-cpp reads."""
    found = zxingcpp.read_barcodes(
        np.ascontiguousarray(grey),
        zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCodeModel2),
        try_rotate=False,
        try_downscale=False,
        try_invert=False,
        text_mode=zxingcpp.TextMode.Plain,
    )
    return [_from_zxing(barcode) for barcode in found]


def read_quad(grey: Grey, quad: Points) -> Reading | None:
    """The code that roughly fills a quadrilateral, whose corners may start anywhere and run either way."""
    side = 200
    target = (UNIT_SQUARE + 0.25) * side
    image_from_crop = cv2.getPerspectiveTransform(target.astype(np.float32), np.asarray(quad, np.float32))
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    crop = cv2.warpPerspective(grey, image_from_crop, (300, 300), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    for reading in read_quickly(np.asarray(crop, np.uint8)):
        corners = np.asarray(cv2.perspectiveTransform(reading.corners[None], image_from_crop)[0], float)
        return replace(reading, corners=corners, mirrored=cv2.contourArea(corners.astype(np.float32), True) < 0)
    return None


def _from_zxing(barcode: zxingcpp.Barcode) -> Reading:
    at = barcode.position
    # zxing-cpp counts from the first pixel's outer corner, and reports a mirrored symbol as it lies.
    corners = np.array([(p.x, p.y) for p in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]) - 0.5
    pattern = np.asarray(barcode.to_image(add_quiet_zones=False)) < 128
    extra = barcode.extra or {}
    if is_transposed(pattern, [format_word(extra["ECLevel"], extra["DataMask"])]):
        return Reading(barcode.text, corners[_SWAP_AXES], pattern.T.copy(), True)
    return Reading(barcode.text, corners, pattern, False)
