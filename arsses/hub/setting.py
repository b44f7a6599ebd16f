"""What every run in front of a camera is told: its source, its outputs and its length."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from arsses.codes.printables import Printable
from arsses.devices.addresses import is_live
from arsses.errors import UserError
from arsses.hub.feed import Feed, open_feed
from arsses.hub.loop import Activity, FrameLoop, Say
from arsses.hub.outputs import open_outputs
from arsses.render.output import check_writable
from arsses.render.window import has_screen

SMALLEST_CODE, LARGEST_CODE = 0.005, 5.0  # metres


@dataclass(frozen=True)
class Setting:
    source: str
    out: Path | None = None
    window: bool | None = None  # None leaves it to `windowed`
    camera: str | None = None  # a camera file or preset
    seconds: float | None = None
    marker_size: float | None = None
    sheet: Path | None = None  # a contact sheet of the video

    def __post_init__(self) -> None:
        if self.seconds is not None and not 0 < self.seconds < math.inf:
            raise UserError(f"--seconds cannot be {self.seconds:g}: give a number above 0.")
        if self.marker_size is not None and not SMALLEST_CODE <= self.marker_size <= LARGEST_CODE:
            raise UserError(
                f"--marker-size cannot be {self.marker_size:g}: "
                f"give the code's side in metres, from {SMALLEST_CODE:g} to {LARGEST_CODE:g}."
            )
        if self.out:
            if self.out.resolve() == Path(self.source).resolve():
                raise UserError(f"--out would replace the source, {self.out}: choose another name.")
            check_writable(self.out, ".mp4")

    @property
    def windowed(self) -> bool:
        """`--out` takes the window's place, unless someone has a real camera to aim."""
        if self.window is not None:
            return self.window
        return has_screen() and (self.out is None or is_live(self.source))

    @contextmanager
    def feed(self, printables: Sequence[Printable]) -> Iterator[Feed]:
        with open_feed(self.source, self.camera, printables, self.windowed) as feed:
            yield feed

    def run(self, feed: Feed, activity: Activity, caption: str, unwatched_seconds: float, say: Say) -> None:
        """With no window to close, a source that has no end is given `unwatched_seconds`."""
        cut_short = self.seconds is None and feed.endless and not self.windowed
        with open_outputs(caption if self.windowed else None, self.out, feed.source.live, self.sheet) as outputs:
            loop = FrameLoop(feed, outputs, say, self.marker_size)
            ran_out = loop.run(activity, unwatched_seconds if cut_short else self.seconds)
        if cut_short and ran_out:
            say(f"Stopped after {unwatched_seconds:g} s, since there is no window: --seconds sets another length.")
