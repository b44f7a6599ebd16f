"""A camera's calibration or a room's survey, in a process of its own so that the evening never waits for it."""

import logging
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
from msgspec import Struct

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats
from arsses.hub.survey_guide import FEWEST_ANCHORS, SurveyGuide
from arsses.hub.web.workers import Picture
from arsses.render.window import Controls
from arsses.signals.frames import Frame
from arsses.store.printers import code_sizes
from arsses.view.hud import Meter, Text
from arsses.vision.calibration.chessboard import Chessboard
from arsses.vision.calibration.guide import Guide
from arsses.vision.calibration.solve import Calibration, calibrate
from arsses.vision.survey.passes import with_hindsight
from arsses.vision.survey.survey import Survey, Surveyed
from arsses.vision.warm_up import warm_up

MOST_BYTES = 500_000_000  # of a walk's pictures: a quarter of an hour of a phone's
_STILL_LEVELS = 1.5  # by which a still camera's thumbnails differ

Pixel = tuple[float, float]

log = logging.getLogger(__name__)


class Guidance(Struct, frozen=True):
    advice: str
    meters: tuple[Meter, ...] = ()
    size: tuple[int, int] = (1280, 720)  # of the picture
    found: list[Pixel] = []  # corners in it
    covered: list[list[bool]] = []  # its cells, where the chessboard has been
    sound: bool = False  # finishing now would give something
    enough: bool = False  # finishing now would give something good
    done: bool = False
    behind: int = 0  # seconds of pictures that are still waiting


def _pixels(groups: Iterable[Floats]) -> list[Pixel]:
    return [(round(x, 1), round(y, 1)) for corners in groups for x, y in corners.reshape(-1, 2).tolist()]


class LensJob:
    def __init__(self, size: tuple[int, int]) -> None:
        self._guide = Guide(Chessboard(), size)
        self._previous: Frame | None = None

    def see(self, picture: Picture) -> Guidance:
        frame = picture.frame()
        self._guide.refit()
        self._guide.see(frame, self._previous)
        self._previous, progress = frame, self._guide.progress
        found = _pixels([progress.sighting.corners] if progress.sighting else [])
        meters = (Meter(float(progress.share), progress.figures),)
        covered, sound, done = progress.covered.tolist(), bool(progress.sound), bool(progress.done)
        return Guidance(progress.advice, meters, frame.size, found, covered, sound, sound, done)

    def finish(self) -> Calibration:
        return calibrate(self._guide.size, Chessboard(), self._guide.views)


class Walked(NamedTuple):
    surveyed: Surveyed
    lens: Camera | None  # as the walk measured it, if it had to and did so well


class RoomJob:
    """A lens that was never calibrated is taken for a typical one during the walk, and is measured afterwards."""

    def __init__(self, size: tuple[int, int], camera: Camera | None) -> None:
        warm_up()
        self._camera, self._pictures, self._bytes = camera, list[Picture](), 0
        # As of a recording, so that a busy hub maps as well.
        self._survey = Survey(camera or Camera.typical(*size), code_sizes(None))
        self._guide = SurveyGuide(self._survey)

    def see(self, picture: Picture) -> Guidance:
        self._pictures.append(picture)
        self._bytes += len(picture.jpeg)
        tracking = self._survey.tracker.track(picture.frame())
        rows = [row for panel in self._guide.step(tracking, Controls()).view.hud for row in panel.rows]
        advice = next(row.text for row in rows if isinstance(row, Text))
        meters = tuple(row for row in rows if isinstance(row, Meter))
        seen = _pixels(marker.corners for marker in tracking.markers if marker.seen and marker.corners is not None)
        sound, full = bool(self._survey.best.slots), self._bytes > MOST_BYTES
        return Guidance(advice, meters, tracking.frame.size, seen, [], sound, _went_round(self._survey), full)

    def finish(self) -> Walked:
        """The walk is gone through again, several times if need be, to spare the host another."""
        survey, guessed = self._survey, self._camera is None
        survey.adjust(lens_too=guessed)
        if len(survey.best.slots) > 1 or survey.left_out:
            again = with_hindsight(survey, self._frames, self._camera, code_sizes(None), log.info)
            survey = again if _is_proven(again) else max(again, survey, key=lambda one: (_is_proven(one), one.merit))
        return Walked(survey.finish(), survey.lens if guessed and _is_proven(survey) else None)

    def _frames(self) -> Iterator[Frame]:
        """From the first step: a long wait before it can leave the first anchor out of place."""
        thumbnails = (picture.decoded(cv2.IMREAD_REDUCED_GRAYSCALE_8) for picture in self._pictures)
        first = next(thumbnails)
        moved = (number for number, later in enumerate(thumbnails) if cv2.absdiff(first, later).mean() > _STILL_LEVELS)
        return map(Picture.frame, self._pictures[next(moved, 0) :])


def _went_round(survey: Survey) -> bool:
    return len(survey.best.slots) >= FEWEST_ANCHORS and bool(survey.best.closed)


def _is_proven(survey: Survey) -> bool:
    """Until a loop closes, a bent map fits as well as a true one."""
    return survey.sound and _went_round(survey)


_jobs: list[LensJob | RoomJob] = []  # in the process, the one that it was started for


def begin(job: str, size: tuple[int, int], camera: Camera | None) -> None:
    _jobs.append(LensJob(size) if job == "camera" else RoomJob(size, camera))


def see(picture: Picture) -> Guidance:
    return _jobs[0].see(picture)


def finish() -> Calibration | Walked:
    return _jobs[0].finish()
