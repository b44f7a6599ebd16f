"""Whose bib is under a camera's sight."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from arsses.codes.payload import BIBS, Kind, parse
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats, Vec3
from arsses.signals.inputs import Sighted
from arsses.signals.tracking import Marker

STRAIGHT_AHEAD: Vec3 = (0.0, 0.0, 1.0)
_BIB_REACH, _SIGHT_RAD = 1.5, 0.02  # of the code's side, which is about a torso, and the sight's own width


def bibs_among(markers: Iterable[Marker]) -> Iterator[tuple[int, Floats]]:
    """The number and corners of each that was seen in this very frame."""
    for marker in markers:
        payload = parse(marker.text) if marker.seen else None
        if payload and payload.kind is Kind.BIB and 1 <= payload.number <= BIBS and marker.corners is not None:
            yield payload.number, marker.corners


def under_sight(camera: Camera, bibs: Iterable[tuple[int, Floats]], ahead: Vec3 = STRAIGHT_AHEAD) -> Sighted | None:
    """The bib nearest a direction in the camera's axes, if it is near enough."""
    sight, misses = np.array(ahead[:2]) / max(ahead[2], 1e-6) * camera.fx + (camera.cx, camera.cy), {}
    for number, corners in bibs:
        reach = _BIB_REACH * float(np.ptp(corners, axis=0).max()) + _SIGHT_RAD * camera.fx
        misses[number - 1] = math.dist(corners.mean(axis=0), sight) / reach
    seat = min(misses, key=misses.__getitem__, default=None)
    return Sighted(seat) if seat is not None and misses[seat] < 1 else None
