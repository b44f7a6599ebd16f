"""Where drawn frames go: a window with sound, or a video."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from arsses.render.sheet import ContactSheet
from arsses.render.speaker import Speaker
from arsses.render.video import VideoWriter
from arsses.render.window import Controls, Window
from arsses.signals.frames import Pixels
from arsses.view.view import Cue

BACKLOG_FRAMES = 8
QUICK_PRESET = "superfast"  # x264's: encoding shares the cores with play


class Film:
    """Encodes on its own thread. When `live`, a picture that it has no time for is left out, though not its sounds."""

    def __init__(self, writer: VideoWriter, live: bool, sheet: ContactSheet | None = None) -> None:
        self._writer, self._live, self._sheet = writer, live, sheet
        self._encoder = ThreadPoolExecutor(1, "encoder")
        self._backlog: deque[Future[None]] = deque()
        self._cues: tuple[Cue, ...] = ()

    def add(self, rgb: Pixels, time: float, cues: tuple[Cue, ...]) -> None:
        self._cues += cues
        while self._backlog and (self._backlog[0].done() or (self._full and not self._live)):
            self._backlog.popleft().result()
        if not self._full:
            self._backlog.append(self._encoder.submit(self._writer.write, rgb, time, self._cues))
            self._cues = ()
        if self._sheet:
            self._sheet.add(rgb, time)

    def close(self) -> None:
        self._encoder.shutdown()
        for job in self._backlog:
            job.result()
        self._writer.close()
        if self._sheet:
            self._sheet.save()

    @property
    def _full(self) -> bool:
        return len(self._backlog) >= BACKLOG_FRAMES


@dataclass
class Outputs:
    window: Window | None = None
    speaker: Speaker | None = None
    film: Film | None = None

    def show(self, rgb: Pixels, time: float, cues: tuple[Cue, ...]) -> None:
        if self.speaker:
            self.speaker.play(cues)
        if self.window:
            self.window.show(rgb)
        if self.film:
            self.film.add(rgb, time, cues)

    def poll(self) -> Controls:
        return self.window.poll() if self.window else Controls()


@contextmanager
def open_outputs(window: str | None, video: Path | None, live: bool, sheet: Path | None = None) -> Iterator[Outputs]:
    """A window with that caption, a video, both or neither."""
    outputs = Outputs()
    with ExitStack() as stack:
        if video:
            writer = VideoWriter(video, sound=True, crf=22, preset=QUICK_PRESET)
            outputs.film = stack.enter_context(closing(Film(writer, live, ContactSheet(sheet) if sheet else None)))
        if window:
            outputs.window = stack.enter_context(Window(window))
            outputs.speaker = stack.enter_context(Speaker())
        yield outputs
