"""Reading QR codes cheaply: from a whole frame, from a place where one seems to be, or from sampled modules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

import cv2
import numpy as np
import zxingcpp

from arsses.codes.patterns import Pattern
from arsses.vision.reading.quads import Grey, Points, holds, rectified, runs_clockwise
from arsses.vision.reading.symbol import Reading, format_word, is_transposed
from arsses.vision.reading.zbar import read_with_zbar

__all__ = ["Reading", "read_pattern", "read_quad", "read_quickly"]

_ENLARGEMENT = 3
_CROP_SIDES_PX = (100, 400)  # least and most, without the margin


def read_quickly(grey: Grey) -> list[Reading]:
    """Every dark-on-light code that one pass of zxing-cpp reads. Corners are good to about a pixel."""
    return _read_with_zxing(grey, pure=False)


def read_quad(grey: Grey, quad: Points) -> Reading | None:
    """The code that roughly fills a quadrilateral, whose corners may start anywhere and run either way."""
    if not np.isfinite(quad).all() or not cv2.isContourConvex(quad.astype(np.float32)):
        return None
    longest_px = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1).max()
    side_px = int(np.clip(_ENLARGEMENT * longest_px, *_CROP_SIDES_PX))
    crop, picture_from_crop = rectified(grey, quad, side_px, side_px // 4)
    for reading in _opinions(crop):
        corners = np.asarray(cv2.perspectiveTransform(reading.corners[None], picture_from_crop)[0], float)
        if holds(corners, quad.mean(axis=0)):
            return replace(reading, corners=corners, mirrored=not runs_clockwise(corners))
    return None


def read_pattern(pattern: Pattern, corners: Points) -> Reading | None:
    """Decode modules that were sampled between these clockwise corners."""
    for reading in _read_with_zxing(np.pad(~pattern, 1, constant_values=True).astype(np.uint8) * 255, pure=True):
        as_sampled = Reading(reading.text, corners, pattern, False)
        return as_sampled.transposed() if reading.mirrored else as_sampled
    return None


def _opinions(crop: Grey) -> Iterator[Reading]:
    yield from read_quickly(crop)
    blurred = cv2.GaussianBlur(crop, (0, 0), len(crop) / 60)
    sharpened = np.asarray(cv2.addWeighted(crop, 2.5, blurred, -1.5, 0), np.uint8)
    yield from read_quickly(sharpened)
    yield from read_with_zbar(sharpened)


def _read_with_zxing(grey: Grey, pure: bool) -> list[Reading]:
    found = zxingcpp.read_barcodes(
        np.ascontiguousarray(grey),
        zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCodeModel2),
        try_rotate=False,
        try_downscale=not pure,
        try_invert=False,
        text_mode=zxingcpp.TextMode.Plain,
        binarizer=zxingcpp.Binarizer.FixedThreshold if pure else zxingcpp.Binarizer.LocalAverage,
        is_pure=pure,
    )
    return [_from_zxing(barcode) for barcode in found]


def _from_zxing(barcode: zxingcpp.Barcode) -> Reading:
    at = barcode.position
    # zxing-cpp counts from the first pixel's outer corner, and reports a mirrored symbol as it lies, without saying so.
    corners = np.array([(p.x, p.y) for p in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]) - 0.5
    pattern = np.asarray(barcode.to_image(add_quiet_zones=False)) < 128
    reading = Reading(barcode.text, corners, pattern, False)
    extra = cast(dict[str, Any], barcode.extra)
    mirrored = is_transposed(pattern, [format_word(extra["ECLevel"], extra["DataMask"])])
    return reading.transposed() if mirrored else reading
