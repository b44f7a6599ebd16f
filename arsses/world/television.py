"""Places a TV of unknown size in the room, from its corner codes.

One picture gives its direction, its turn, and its distance in heights of its own.
Pictures from a few places give the height.
"""

import math
from collections import deque

import cv2
import numpy as np

from arsses.codes.tv import CENTRES, SIDE
from arsses.geometry.pose import Floats, Pose
from arsses.signals.inputs import CardInput, Located
from arsses.signals.tracking import Tracking

USUAL_HEIGHT_M = 0.6  # a 48-inch set's, until the camera has moved
_HEIGHTS_M = 0.12, 2.0
_TRUST = 0.002  # in the usual height: as much as a few centimetres of movement would give
_NEW_PLACE_M = 0.04
_MOVED = 0.5  # heights, by which a sighting must disagree for the TV to be placed afresh
_CORNERS = SIDE / 2 * np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)])


class Television:
    def __init__(self) -> None:
        self._views: deque[tuple[Floats, Floats]] = deque(maxlen=60)  # an eye, and from it to the TV in heights
        self._card: CardInput | None = None

    def see(self, tracking: Tracking) -> CardInput | None:
        """It is remembered while out of sight."""
        if (eye := tracking.world_from_camera) and (sighting := _camera_from_tv(tracking)):
            turned = Pose(rotation=eye.rotation) @ sighting
            self._add(np.array(eye.position), np.array(turned.position))
            eyes, reaches = (np.array(column) for column in zip(*self._views, strict=True))
            spread = reaches - reaches.mean(axis=0)
            fitted = (_TRUST * USUAL_HEIGHT_M - np.sum((eyes - eyes.mean(axis=0)) * spread)) / (
                _TRUST + np.sum(spread**2)
            )
            height = float(np.clip(fitted, *_HEIGHTS_M))
            x, y, z = (eyes + height * reaches).mean(axis=0).tolist()
            rotation = (self._card.place.pose.towards(turned, 0.2) if self._card else turned).rotation
            self._card = CardInput(Located(Pose((x, y, z), rotation), tracking.frame.time), height)
        return self._card

    def _add(self, eye: Floats, reach: Floats) -> None:
        nearest = min(self._views, key=lambda view: math.dist(view[0], eye), default=None)
        if nearest is None or math.dist(nearest[0], eye) > _NEW_PLACE_M:
            self._views.append((eye, reach))
        elif math.dist(nearest[1], reach) > _MOVED + _NEW_PLACE_M / _HEIGHTS_M[0]:
            self._views, self._card = deque([(eye, reach)], self._views.maxlen), None


def _camera_from_tv(tracking: Tracking) -> Pose | None:
    """For a TV one unit high. Fewer than three codes leave its turn in doubt."""
    seen = [(each.text, each.corners) for each in tracking.markers if each.seen and each.text in CENTRES]
    pixels = [corners for _, corners in seen if corners is not None]
    if len(pixels) < 3:
        return None
    flat = np.concatenate([_CORNERS + CENTRES[text] for text, _ in seen])
    image = np.concatenate(pixels)
    if tracking.mirrored:
        image[:, 0] = tracking.camera.width - 1 - image[:, 0]
    rays = tracking.camera.rays(image)
    points = np.column_stack([flat, np.zeros(len(flat))])
    found, turn, shift = cv2.solvePnP(points, rays[:, :2] / rays[:, 2:], np.eye(3), np.zeros(4))
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = cv2.Rodrigues(turn)[0], shift.ravel()
    return Pose.from_matrix(matrix) if found and np.isfinite(matrix).all() else None
