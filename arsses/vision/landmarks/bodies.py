"""One person's ankles and shoulders, from a crop round them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats
from arsses.signals.frames import Pixels
from arsses.vision.landmarks.crops import Crop
from arsses.vision.landmarks.worker import Worker

_SHOULDERS, _ANKLES = [11, 12], [27, 28]
_VISIBLE = 0.6


class Joints(NamedTuple):
    """Rays in the camera's frame, each to the middle of a pair; None for a pair that is hidden."""

    shoulders: Floats | None
    ankles: Floats | None


class BodyFinder:
    """Each crop is taken on its own, so they may be of different people."""

    def __init__(self, bundle: Path) -> None:
        self._worker = Worker(_load, bundle)

    def find(self, rgb: Pixels, camera: Camera, crop: Crop) -> Joints | None:
        marks = self._worker.run(crop.cut(rgb, camera))
        if marks is None:
            return None
        pairs = marks[_SHOULDERS], marks[_ANKLES]
        return Joints(*(crop.rays(pair[:, :2].mean(0)) if pair[:, 2].min() > _VISIBLE else None for pair in pairs))

    def close(self) -> None:
        self._worker.close()


def _load(bundle: Path) -> Callable[[Pixels], Floats | None]:
    import mediapipe

    vision = mediapipe.tasks.vision
    options = vision.PoseLandmarkerOptions(mediapipe.tasks.BaseOptions(model_asset_buffer=bundle.read_bytes()))
    landmarker = vision.PoseLandmarker.create_from_options(options)

    def find(picture: Pixels) -> Floats | None:
        """x and y in widths of the picture, and how likely each joint is to be in view."""
        people = landmarker.detect(mediapipe.Image(mediapipe.ImageFormat.SRGB, picture)).pose_landmarks
        return np.array([(mark.x, mark.y, mark.visibility) for mark in people[0]]) if people else None

    return find
