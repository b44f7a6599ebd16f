"""Where drawn frames go: a window with sound, or a video."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from arsses.errors import UserError
from arsses.hub.headsets import Headset
from arsses.render.context import headless_context
from arsses.render.headset import HeadsetRenderer
from arsses.render.renderer import Renderer
from arsses.render.sheet import ContactSheet
from arsses.render.speaker import Speaker
from arsses.render.video import VideoWriter
from arsses.render.window import Controls, HeadsetWindow, Window
from arsses.signals.frames import Pixels
from arsses.view.view import Cue

BACKLOG_FRAMES = 8
QUICK_PRESET = "superfast"  # x264's: encoding shares the cores with play


class Film:
    """Encodes on its own thread.

    When `live`, a picture that it has no time for is left out, though not its sounds, and a file that cannot be written
    is only a `problem` until it is closed.
    """

    def __init__(self, writer: VideoWriter, live: bool, sheet: ContactSheet | None = None) -> None:
        self.problem = ""
        self._writer, self._live, self._sheet = writer, live, sheet
        self._encoder = ThreadPoolExecutor(1, "encoder")
        self._backlog: deque[Future[None]] = deque()
        self._cues: tuple[Cue, ...] = ()

    def add(self, rgb: Pixels, time: float, cues: tuple[Cue, ...]) -> None:
        if self.problem and not self._live:
            raise UserError(self.problem)
        self._cues += cues
        while self._backlog and (self._backlog[0].done() or (self._full and not self._live)):
            self._backlog.popleft().result()
        if not self._full:
            self._backlog.append(self._encoder.submit(self._write, rgb, time, self._cues))
            self._cues = ()
        if self._sheet:
            self._sheet.add(rgb, time)

    def close(self) -> None:
        self._encoder.shutdown()
        for job in self._backlog:
            job.result()
        if self.problem:
            raise UserError(self.problem)
        self._writer.close()
        if self._sheet:
            self._sheet.save()

    def _write(self, rgb: Pixels, time: float, cues: tuple[Cue, ...]) -> None:
        try:
            if not self.problem:
                self._writer.write(rgb, time, cues)
        except UserError as error:
            self.problem = str(error)

    @property
    def _full(self) -> bool:
        return len(self._backlog) >= BACKLOG_FRAMES


@dataclass
class Outputs:
    window: Window | HeadsetWindow | None = None
    speaker: Speaker | None = None
    film: Film | None = None
    headset: Headset | None = None
    dismissed: bool = False  # the user closed the window, or interrupted

    @cached_property
    def renderer(self) -> Renderer | HeadsetRenderer | None:
        if not (self.window or self.film):
            return None
        if self.headset is None:
            return Renderer(headless_context())
        if isinstance(self.window, HeadsetWindow):
            return HeadsetRenderer(self.window.context, self.headset.profile, self.window.size, display=True)
        return HeadsetRenderer(headless_context(), self.headset.profile, self.headset.profile.screen)

    def present(self, picture: tuple[int, int], time: float | None = None, cues: tuple[Cue, ...] = ()) -> None:
        """Send on what the renderer last drew over a picture of that size. With no time, it is not filmed."""
        if self.renderer is None:
            return
        filmed = self.film is not None and time is not None
        rgb = self.renderer.read() if filmed or not isinstance(self.window, HeadsetWindow) else None
        if self.speaker:
            self.speaker.play(cues)
        if isinstance(self.window, HeadsetWindow):
            self.window.present(picture)
        elif self.window and rgb is not None:
            self.window.show(rgb)
        if self.film and rgb is not None and time is not None:
            self.film.add(rgb, time, cues)

    def show(self, rgb: Pixels, time: float, cues: tuple[Cue, ...]) -> None:
        """Film a picture that was drawn elsewhere."""
        if self.film:
            self.film.add(rgb, time, cues)

    def poll(self) -> Controls:
        return self.window.poll() if self.window else Controls()


@contextmanager
def open_outputs(
    window: str | None,
    video: Path | None,
    live: bool,
    sheet: Path | None = None,
    headset: Headset | None = None,
    display: int = 0,
) -> Iterator[Outputs]:
    """A window with that caption, a video, both or neither."""
    outputs = Outputs(headset=headset)
    with ExitStack() as stack:
        if video:
            writer = VideoWriter(video, sound=True, crf=22, preset=QUICK_PRESET)
            outputs.film = stack.enter_context(closing(Film(writer, live, ContactSheet(sheet) if sheet else None)))
        if window:
            outputs.window = HeadsetWindow(window, display) if headset else Window(window, display)
            stack.callback(outputs.window.close)
            outputs.speaker = stack.enter_context(Speaker())
        yield outputs
