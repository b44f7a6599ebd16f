"""Calibrating a camera from photographs, from videos, or live."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from arsses.devices.images import SUFFIXES, pictures_in, read_grey
from arsses.devices.live import STALE_S, watch
from arsses.devices.sources import open_source
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats
from arsses.signals.frames import Frame, FrameSource, Pixels
from arsses.view.hud import Meter, Panel, Text
from arsses.view.view import View
from arsses.vision.calibration.chessboard import Chessboard, find_corners, other_chessboard
from arsses.vision.calibration.guide import Guide, Progress
from arsses.vision.calibration.solve import Calibration, calibrate
from arsses.vision.calibration.views import PHOTOGRAPHS_APART, sight, spread_out, steadiest

Say = Callable[[str], None]

_EVERY_FRAME_S = 2.0  # a video this short may be a slide show, so none of it is passed over
_SAMPLE_S = 0.15
_GREEN = (0.35, 0.9, 0.45, 1.0)


class _View(NamedTuple):
    name: str
    size: tuple[int, int]
    corners: Floats


def calibrate_files(paths: Sequence[Path], board: Chessboard, say: Say) -> Calibration:
    """From any mix of photographs, folders of them and videos, all by one camera."""
    files = [file for path in paths for file in (pictures_in(path) if path.is_dir() else [path])]
    views: list[_View] = []
    skipped: list[str] = []
    for file in files:
        found = _in_photograph(file, board) if file.suffix.lower() in SUFFIXES else _in_video(file, board)
        views += found
        if not found:
            skipped.append(f"{file} (no whole chessboard)")
    if not views:
        raise UserError(_not_found(files[0], board))
    sizes = [view.size for view in views]
    size = max(sizes, key=sizes.count)
    skipped += [f"{view.name} (not {size[0]}x{size[1]})" for view in views if view.size != size]
    views = [view for view in views if view.size == size]
    views = [views[index] for index in spread_out([view.corners for view in views], PHOTOGRAPHS_APART * max(size))]
    try:
        calibration = calibrate(size, board, [view.corners for view in views])
    except UserError as error:
        also = f" Left out {len(skipped)}, such as {skipped[0]}." if skipped else ""
        raise UserError(f"{error}{also}") from None
    for line in skipped + [f"{views[index].name} (disagrees with the rest)" for index in calibration.dropped]:
        say(f"Left out {line}.")
    return calibration


def _in_photograph(path: Path, board: Chessboard) -> list[_View]:
    grey = read_grey(path)
    corners = find_corners(grey, board)
    return [] if corners is None else [_View(str(path), (grey.shape[1], grey.shape[0]), corners)]


def _in_video(path: Path, board: Chessboard) -> list[_View]:
    sightings, size, previous, due = [], (0, 0), None, 0.0
    with closing(open_source(path)) as source:
        for frame in source:
            if frame.time >= due or frame.time < _EVERY_FRAME_S:
                size, due = frame.size, frame.time + _SAMPLE_S
                if sighting := sight(frame, previous, board):
                    sightings.append(sighting)
            previous = frame
    return [_View(f"{path} at {each.time:.1f} s", size, each.corners) for each in steadiest(sightings, size)]


def _not_found(first: Path, board: Chessboard) -> str:
    if first.suffix.lower() in SUFFIXES and (other := other_chessboard(read_grey(first), board)):
        return f"No {board} chessboard was found, but {first} has one with {other} corners: add --chessboard {other}."
    return (
        f"No {board} chessboard was found: keep the whole sheet from `arsses print calibration` in the picture, "
        "or give your own board's inner corners with --chessboard."
    )


def calibrate_live(source: FrameSource, board: Chessboard, say: Say) -> Calibration:
    """Guide the camera's owner until the views are good, or they stop: in a window, or in text with no screen."""
    from arsses.render.window import has_screen

    frames = watch(source)
    first = next(filter(None, frames))
    guide = Guide(board, first.size)
    with suppress(KeyboardInterrupt), closing(_guided(chain([first], frames), guide)) as guided:
        if has_screen():
            _show(guided, guide, first)
        else:
            _narrate(guided, guide, say)
    return calibrate(guide.size, board, guide.views)


def _guided(frames: Iterator[Frame | None], guide: Guide) -> Generator[Frame | None, None, None]:
    """Pass frames on at the camera's pace, while the guide looks at as many as it has time for."""
    previous = None
    with ThreadPoolExecutor(2) as workers:
        looking = fitting = workers.submit(guide.refit)
        for frame in frames:
            if guide.progress.done:
                return
            if frame and _is_over(looking):
                looking = workers.submit(guide.see, frame, previous)
            if _is_over(fitting):
                fitting = workers.submit(guide.refit)
            previous = frame
            yield frame


def _is_over(work: Future[None]) -> bool:
    """Raises whatever the work raised."""
    return work.done() and work.result() is None


def _narrate(frames: Iterator[Frame | None], guide: Guide, say: Say) -> None:
    say("Move and tilt the chessboard, pausing at each place. Ctrl+C finishes early.")
    said, views, due = "", 0, 0.0
    for frame in filter(None, frames):
        progress = guide.progress
        line = f"{progress.figures}. {progress.advice}"
        if line != said and (progress.views != views or frame.time >= due):
            say(line)
            said, views, due = line, progress.views, frame.time + 2


def _show(frames: Iterator[Frame | None], guide: Guide, latest: Frame) -> None:
    from arsses.render.context import headless_context
    from arsses.render.renderer import Renderer
    from arsses.render.window import Window

    renderer, camera = Renderer(headless_context()), Camera.typical(*guide.size)
    with Window("ARsses: calibrate camera") as window:
        for frame in frames:
            latest, progress = frame or latest, guide.progress
            picture = Frame.from_rgb(latest.time, _marked(latest, progress))
            renderer.draw(_hud(progress, stale=frame is None), picture, camera, None, {}, 0.0)
            window.show(renderer.read())
            controls = window.poll()
            if controls.quit or "escape" in controls.pressed:
                raise UserError("The calibration was cancelled, so nothing is saved: finish with Enter to keep one.")
            if "return" in controls.pressed and progress.sound:
                return


def _marked(frame: Frame, progress: Progress) -> Pixels:
    """The picture, shaded where the sheet has yet to go, with a dot on each corner found."""
    (width, height), rgb = frame.size, frame.rgb
    shades = np.where(progress.covered[..., None], (255, 255, 255), (170, 105, 105)).astype(np.uint8)
    marked = cv2.multiply(rgb, cv2.resize(shades, (width, height), interpolation=cv2.INTER_NEAREST), scale=1 / 255)
    if progress.sighting and frame.time - progress.sighting.time < STALE_S:
        colour = [255 * channel for channel in _GREEN]
        for x, y in progress.sighting.corners.reshape(-1, 2):
            cv2.circle(marked, (round(x), round(y)), max(2, height // 180), colour, cv2.FILLED, cv2.LINE_AA)
    return np.asarray(marked, np.uint8)


def _hud(progress: Progress, stale: bool) -> View:
    keys = "Enter: save now    Esc: cancel" if progress.sound else "Clear the red areas    Esc: cancel"
    meter = Meter(progress.share, colour=_GREEN, width=0.5)
    return View(
        hud=(
            Panel("top", (Text("Waiting for the camera..." if stale else progress.advice, size=0.04),)),
            Panel("bottom", (Text(progress.figures, size=0.035), meter, Text(keys, size=0.028))),
        )
    )
