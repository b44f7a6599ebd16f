"""Carry pixels from one frame to the next, coarsely, however hard the camera jerked."""

import cv2
import numpy as np

from arsses.geometry.pose import Floats
from arsses.vision.features.corners import finest_level
from arsses.vision.pyramid import Pyramid


def flow(before: Pyramid, after: Pyramid, pixels: Floats, guesses: Floats) -> Floats:
    """Where `pixels` went, by Lucas-Kanade on a small picture; NaN for those that it lost."""
    if not len(pixels):
        return pixels
    level = finest_level(*before[0].shape) + 1
    # Lucas-Kanade takes brightness to be constant, and cameras change their exposure.
    gain = (float(after[-1].mean()) + 1) / (float(before[-1].mean()) + 1)
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        cv2.convertScaleAbs(before[level], alpha=gain),
        after[level],
        (pixels / 2**level).astype(np.float32),
        (np.where(np.isfinite(guesses), guesses, pixels) / 2**level).astype(np.float32),
        winSize=(12, 12),
        maxLevel=2,
        criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.05),
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        minEigThreshold=2e-5,
    )
    return np.where(found.reshape(-1, 1) == 1, moved.reshape(-1, 2) * np.float64(2**level), np.nan)
