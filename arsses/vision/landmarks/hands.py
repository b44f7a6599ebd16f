"""One hand's 21 joints, in metres, from a crop."""

import itertools
from collections.abc import Callable
from pathlib import Path

import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats
from arsses.signals.frames import Pixels
from arsses.vision.landmarks.crops import Crop
from arsses.vision.landmarks.worker import Worker

WRIST, THUMB_TIP, INDEX_TIP, MIDDLE_KNUCKLE = 0, 4, 8, 9
FINGERS = tuple(tuple(range(first, first + 4)) for first in (1, 5, 9, 13, 17))  # from the thumb, each to its tip
PALM = [0, 5, 9, 13, 17]
# An adult's palm, as (joint, joint, metres). One camera cannot tell a small hand from a far one.
_SPANS = np.array([(0, 5, 0.092), (0, 9, 0.09), (0, 13, 0.085), (0, 17, 0.081), (5, 17, 0.063), (1, 17, 0.075)])


class HandFinder:
    """It starts from where the hand was in the previous crop, so give it crops that follow one hand."""

    def __init__(self, bundle: Path) -> None:
        self._worker = Worker(_load, bundle)

    def find(self, rgb: Pixels, camera: Camera, crop: Crop) -> Floats | None:
        """Joints (21 x 3) in the camera's frame, in MediaPipe's order."""
        marks = self._worker.run(crop.cut(rgb, camera))
        if marks is None:
            return None
        first, second = _SPANS[:, :2].T.astype(int)
        spans = np.linalg.norm(marks[first] - marks[second], axis=1)
        # The model flattens a tilted hand, so the crop's width at the palm is read from the least shortened spans.
        width_m = np.sort(_SPANS[:, 2] / np.maximum(spans, 1e-6))[:2].mean()
        depths = width_m * (1 / (2 * crop.spread) + marks[:, 2] - marks[PALM, 2].mean())
        joints: Floats = crop.rays(marks[:, :2]) * depths[:, None]
        return joints

    def close(self) -> None:
        self._worker.close()


def _load(bundle: Path) -> Callable[[Pixels], Floats | None]:
    import mediapipe

    vision = mediapipe.tasks.vision
    options = vision.HandLandmarkerOptions(
        mediapipe.tasks.BaseOptions(model_asset_buffer=bundle.read_bytes()),
        vision.RunningMode.VIDEO,
        min_hand_detection_confidence=0.3,  # the landmark stage still rejects what is not a hand
    )
    landmarker, clock_ms = vision.HandLandmarker.create_from_options(options), itertools.count(0, 100)

    def find(picture: Pixels) -> Floats | None:
        """x, y and depth, all in widths of the picture."""
        image = mediapipe.Image(mediapipe.ImageFormat.SRGB, picture)
        hands = landmarker.detect_for_video(image, next(clock_ms)).hand_landmarks
        return np.array([(mark.x, mark.y, mark.z) for mark in hands[0]]) if hands else None

    return find
