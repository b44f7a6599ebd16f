"""A camera's calibration or a room's survey, in a process of its own so that the evening never waits for it."""

from collections.abc import Iterable

from msgspec import Struct

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats
from arsses.hub.survey_guide import SurveyGuide
from arsses.hub.web.workers import Picture
from arsses.render.window import Controls
from arsses.signals.frames import Frame
from arsses.store.printers import code_sizes
from arsses.view.hud import Meter, Text
from arsses.vision.calibration.chessboard import Chessboard
from arsses.vision.calibration.guide import Guide
from arsses.vision.calibration.solve import Calibration, calibrate
from arsses.vision.survey.survey import Survey, Surveyed
from arsses.vision.warm_up import warm_up

Pixel = tuple[float, float]


class Guidance(Struct, frozen=True):
    advice: str
    meters: tuple[Meter, ...] = ()
    size: tuple[int, int] = (1280, 720)  # of the picture
    found: list[Pixel] = []  # corners in it
    covered: list[list[bool]] = []  # its cells, where the chessboard has been
    sound: bool = False  # finishing now would give something
    done: bool = False
    behind: int = 0  # seconds of pictures that are still waiting


def _pixels(groups: Iterable[Floats]) -> list[Pixel]:
    return [(round(x, 1), round(y, 1)) for corners in groups for x, y in corners.reshape(-1, 2).tolist()]


class LensJob:
    def __init__(self, size: tuple[int, int]) -> None:
        self._guide = Guide(Chessboard(), size)
        self._previous: Frame | None = None

    def see(self, frame: Frame) -> Guidance:
        self._guide.refit()
        self._guide.see(frame, self._previous)
        self._previous, progress = frame, self._guide.progress
        found = _pixels([progress.sighting.corners] if progress.sighting else [])
        meters = (Meter(float(progress.share), progress.figures),)
        covered, sound, done = progress.covered.tolist(), bool(progress.sound), bool(progress.done)
        return Guidance(progress.advice, meters, frame.size, found, covered, sound, done)

    def finish(self) -> Calibration:
        return calibrate(self._guide.size, Chessboard(), self._guide.views)


class RoomJob:
    def __init__(self, camera: Camera | None) -> None:
        warm_up()
        self._survey = Survey(camera, code_sizes(None))  # as of a recording, so that a busy hub maps as well
        self._guide = SurveyGuide(self._survey)

    def see(self, frame: Frame) -> Guidance:
        tracking = self._survey.tracker.track(frame)
        rows = [row for panel in self._guide.step(tracking, Controls()).view.hud for row in panel.rows]
        advice = next(row.text for row in rows if isinstance(row, Text))
        meters = tuple(row for row in rows if isinstance(row, Meter))
        seen = (marker.corners for marker in tracking.markers if marker.seen and marker.corners is not None)
        return Guidance(advice, meters, frame.size, _pixels(seen), sound=bool(self._survey.best.slots))

    def finish(self) -> Surveyed:
        self._survey.adjust()
        return self._survey.finish()


_jobs: list[LensJob | RoomJob] = []  # in the process, the one that it was started for


def begin(job: str, size: tuple[int, int], camera: Camera | None) -> None:
    _jobs.append(LensJob(size) if job == "camera" else RoomJob(camera))


def see(picture: Picture) -> Guidance:
    return _jobs[0].see(picture.frame())


def finish() -> Calibration | Surveyed:
    return _jobs[0].finish()
