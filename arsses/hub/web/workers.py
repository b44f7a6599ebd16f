"""Tracks phones' frames in processes, one a core. Each phone stays with one worker, which holds its tracker."""

import asyncio
import io
import logging
import multiprocessing
import os
import signal
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from arsses.codes.anchors import Anchor
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, Vec3
from arsses.hub.processes import tie_to_parent
from arsses.hub.web.limits import LONGEST_SIDE, MOST_FRAME_PIXELS, SHORTEST_SIDE, Refusal
from arsses.render.light import LightMeter
from arsses.signals.frames import Frame, ImuSample, Pixels
from arsses.signals.inputs import CardInput
from arsses.signals.tracking import Marker
from arsses.store.printers import code_sizes
from arsses.vision.mapping.saved import SavedMap
from arsses.vision.tracker import Tracker
from arsses.vision.warm_up import warm_up
from arsses.world.cards import Cards

MOST_WORKERS = 4  # each takes about 250 MB, and follows several phones
_LIGHT_SECONDS = 0.25  # between looks at the picture's colour, which tracking never decodes

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Landmarks:
    """What a tracker is told of the room. With no anchors, each phone has a world of its own."""

    anchors: tuple[Anchor, ...] = ()
    saved_map: SavedMap | None = None

    def tracker(self, camera: Camera | None = None, live: bool = True) -> Tracker:
        return Tracker(camera, size_of=code_sizes(None), anchors=self.anchors, saved_map=self.saved_map, live=live)


class Picture(NamedTuple):
    time: float
    jpeg: bytes
    imu: tuple[ImuSample, ...] = ()

    def frame(self) -> Frame:
        return Frame(
            self.time, self.decoded(cv2.IMREAD_GRAYSCALE), lambda: self.decoded(cv2.IMREAD_COLOR_RGB), self.imu
        )

    def decoded(self, flags: int) -> Pixels:
        pixels = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), flags | cv2.IMREAD_IGNORE_ORIENTATION)
        if pixels is None:
            raise Refusal(400, "The frame is a damaged JPEG.")
        return np.asarray(pixels, np.uint8)

    def checked_size(self) -> tuple[int, int]:
        """From its header alone, so that a small file that would decode to a huge picture costs nothing."""
        try:
            image = JpegImageFile(io.BytesIO(self.jpeg))
        except (OSError, SyntaxError, ValueError):
            raise Refusal(400, "The frame is not a JPEG.") from None
        if image.info.get("progressive"):  # one can hold thousands of scans, each a pass over the picture
            raise Refusal(400, "The frame is a progressive JPEG: send a baseline one.")
        width, height = image.size
        if width * height > MOST_FRAME_PIXELS or min(image.size) < SHORTEST_SIDE or max(image.size) > LONGEST_SIDE:
            raise Refusal(413, f"A frame may have sides of {SHORTEST_SIDE} to {LONGEST_SIDE}, up to 1920 by 1080.")
        return width, height


class Sight(NamedTuple):
    """What one frame showed, in its tracker's world."""

    time: float
    camera: Camera
    world_from_camera: Pose | None = None
    markers: tuple[Marker, ...] = ()
    cards: dict[str, CardInput] = {}  # noqa: RUF012
    light: Vec3 = (1.0, 1.0, 1.0)
    warnings: tuple[str, ...] = ()


@dataclass
class _Follower:
    tracker: Tracker
    cards: Cards = field(default_factory=Cards)
    meter: LightMeter = field(default_factory=LightMeter)
    light: Vec3 = (1.0, 1.0, 1.0)
    lit_at: float = -np.inf

    def follow(self, picture: Picture) -> Sight:
        tracking = self.tracker.track(picture.frame())
        if picture.time - self.lit_at > _LIGHT_SECONDS:
            small = picture.decoded(cv2.IMREAD_REDUCED_COLOR_8)
            self.light, self.lit_at = self.meter.measure(small[..., ::-1]), picture.time
        pose, cards = tracking.world_from_camera, self.cards.see(tracking)
        return Sight(picture.time, tracking.camera, pose, tracking.markers, cards, self.light, tracking.warnings)


_followers: dict[int, _Follower] = {}  # in a worker


def start_worker() -> None:
    tie_to_parent()
    cv2.setNumThreads(1)
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def _track(
    phone: int, picture: Picture, afresh: Landmarks | None, camera: Camera | None, expected: tuple[str, ...]
) -> Sight:
    if afresh:
        _followers[phone] = _Follower(afresh.tracker(camera))
    _followers[phone].tracker.expect(expected)
    return _followers[phone].follow(picture)


def _forget(phone: int) -> None:
    _followers.pop(phone, None)


class _Worker:
    def __init__(self) -> None:
        self.pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), start_worker)
        self.pid = self.pool.submit(os.getpid)
        self.warm: Future[None] = self.pool.submit(warm_up)
        self.phones: dict[int, Landmarks | None] = {}  # what each one's tracker was started with


class Workers:
    def __init__(self, count: int | None = None) -> None:
        self._workers = [_Worker() for _ in range(count or min(os.cpu_count() or 1, MOST_WORKERS))]

    @property
    def ready(self) -> bool:
        """Whether the tracker's kernels are loaded. On the first run they are compiled, which takes a while."""
        return all(worker.warm.done() for worker in self._workers)

    async def track(
        self, phone: int, picture: Picture, landmarks: Landmarks, camera: Camera | None, expected: tuple[str, ...]
    ) -> Sight | None:
        """None while the worker starts, or if the tracker failed; the next frame then starts it afresh."""
        worker = min(self._workers, key=lambda worker: (phone not in worker.phones, len(worker.phones)))
        if not worker.warm.done():
            return None
        afresh = None if worker.phones.get(phone) is landmarks else landmarks
        worker.phones[phone] = landmarks
        try:
            return await asyncio.wrap_future(worker.pool.submit(_track, phone, picture, afresh, camera, expected))
        except Refusal:
            raise
        except BrokenProcessPool:
            if worker in self._workers:
                log.warning("A tracking process died, and is being started again.")
                self._workers[self._workers.index(worker)] = _Worker()
        except Exception:
            log.exception("The tracker failed on a frame, and is being started again.")
            worker.phones[phone] = None
        return None

    def forget(self, phone: int) -> None:
        for worker in self._workers:
            if phone in worker.phones:
                del worker.phones[phone]
                with suppress(BrokenProcessPool):
                    worker.pool.submit(_forget, phone)

    def close(self) -> None:
        """At once, even in the middle of compiling: a worker holds nothing worth keeping."""
        for worker in self._workers:
            with suppress(BrokenProcessPool, ProcessLookupError):
                os.kill(worker.pid.result(), signal.SIGTERM)
            worker.pool.shutdown(cancel_futures=True)
