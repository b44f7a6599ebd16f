"""The tracker: frames in, the camera's pose and every code's place out."""

import math
from collections.abc import Callable, Iterable, Sequence

import cv2
import numpy as np

from arsses.codes.anchors import Anchor
from arsses.codes.payload import parse
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats, Pose
from arsses.signals.frames import Frame
from arsses.signals.tracking import Marker, Tracking
from arsses.vision.localiser import Localiser, Options
from arsses.vision.mapping.bundle import OpticsPrior
from arsses.vision.mapping.saved import SavedMap
from arsses.vision.markers.code import Code
from arsses.vision.markers.follower import MOST_CODES, CodeFollower
from arsses.vision.markers.planar import pose_of_corners
from arsses.vision.markers.recognition import unread_outline
from arsses.vision.motion.shutter import camera_with, optics_of
from arsses.vision.pyramid import Pyramid, build_pyramid
from arsses.vision.small import length

PRIMED_ANCHORS = 12
DARK = 30  # mean grey level


def nominal_size(text: str) -> float | None:
    """The size of one of our own codes printed at full size."""
    return payload.size if (payload := parse(text)) else None


class Tracker:
    """Feed it every frame of one camera, in order.

    Without a `camera` it estimates the lens. With `anchors`, and their room's `saved_map`, poses are in their world;
    otherwise in the first code's frame. `live` never waits for background work, so a run is not repeatable.
    """

    def __init__(
        self,
        camera: Camera | None = None,
        *,
        size_of: Callable[[str], float | None] = nominal_size,
        anchors: Sequence[Anchor] = (),
        saved_map: SavedMap | None = None,
        live: bool = False,
        surveying: bool = False,
    ) -> None:
        if len(anchors) > MOST_CODES:
            raise UserError(f"A room can have {MOST_CODES} anchors, not {len(anchors)}: leave some out.")
        cv2.setNumThreads(1)  # on pictures this small, its threads cost more than they save
        self._given, self._options = camera, Options(live, saved_map, surveying)
        self._codes = CodeFollower(size_of, live)
        for anchor in anchors:
            listed = pose_of_corners(np.array(anchor.corners))
            self._codes.codes[anchor.text] = Code(anchor.text, anchor.size, listed=listed)
            self._codes.usual_size = anchor.size
        for anchor in anchors[:PRIMED_ANCHORS]:
            unread_outline(anchor.text)  # guessing its patterns would otherwise hold up a frame
        self._mirrored, self._flipped_at = False, -math.inf
        self._before: Pyramid | None = None
        self._started: tuple[Camera, Localiser] | None = None

    @property
    def localiser(self) -> Localiser | None:
        return self._started[1] if self._started else None

    def expect(self, texts: Iterable[str]) -> None:
        """Name codes that may turn up, so that they are recognised long before they can be read."""
        self._codes.expected = dict.fromkeys(texts)

    def track(self, frame: Frame) -> Tracking:
        if self._started is None or frame.size != (self._started[0].width, self._started[0].height):
            self._started = self._start(frame)
        camera, localiser = self._started
        upright = frame.mirrored() if self._mirrored else frame
        pyramid = build_pyramid(upright.grey)
        localiser.step(upright, self._before, pyramid)
        self._before = pyramid
        if self._codes.mirror_seen:
            self._codes.mirror_seen = False
            # Once a code has read the right way round, one that does not is only in a mirror.
            if frame.time != self._flipped_at and not any(code.believed for code in self._codes.codes.values()):
                self._flipped_at = frame.time
                self._mirrored, self._started = not self._mirrored, None
                return self.track(frame)
        pose = localiser.shown_pose()
        pixel_speed = 0.0 if pose is None else length(localiser.motion.motion[:3]) * camera.fx
        self._codes.search(pyramid, localiser.optics, pixel_speed, pose is not None)
        return Tracking(
            upright,
            camera_with(camera, localiser.optics),
            None if pose is None else Pose.from_matrix(pose),
            tuple(self._markers(localiser, frame.size[0], pose is not None)),
            self._mirrored,
            len(localiser.features.followed.ids) if pose is not None else 0,
            localiser.error_px,
            self._warnings(pyramid),
        )

    def _start(self, frame: Frame) -> tuple[Camera, Localiser]:
        camera = self._given.resized(*frame.size) if self._given else Camera.typical(*frame.size)
        camera = camera.mirrored() if self._mirrored else camera
        self._codes.lose_sight()
        self._before = None
        return camera, Localiser(OpticsPrior(optics_of(camera), self._given is not None), self._codes, self._options)

    def _markers(self, localiser: Localiser, width: int, posed: bool) -> list[Marker]:
        expected = localiser.expected_corners() if posed else {}
        markers = []
        for code in self._codes.codes.values():
            seen = code.found is not None and code.believed
            corners: Floats | None = expected.get(code.text)
            if code.found and seen and (corners is None or code.strikes or code.found.fit > 0.9):
                corners = code.found.corners
            if corners is not None and self._mirrored:
                corners = corners * (-1, 1) + (width - 1, 0)
            pose = localiser.steadier.shown_from_world @ code.pose if code.pose is not None and posed else None
            if seen or pose is not None:
                place = None if pose is None else Pose.from_matrix(pose)
                markers.append(Marker(code.text, code.size, place, corners, seen, code.slot is not None))
        return markers

    def _warnings(self, pyramid: Pyramid) -> tuple[str, ...]:
        moved = [
            f"Anchor {code.text} has been moved, so it is ignored." for code in self._codes.codes.values() if code.moved
        ]
        return (*moved, *(["It is too dark: turn on more light."] if pyramid[-1].mean() < DARK else []))
