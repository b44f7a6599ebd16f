"""What every run in front of a camera is told: its source, its outputs and its length."""

import math
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from arsses.codes.printables import Printable
from arsses.devices.addresses import is_live
from arsses.errors import UserError
from arsses.hub.feed import Feed, open_feed
from arsses.hub.headsets import Headset
from arsses.hub.loop import Activity, FrameLoop, Say, Sensed
from arsses.hub.outputs import Outputs, open_outputs
from arsses.hub.room_files import room_to_read
from arsses.render.output import check_writable
from arsses.render.window import has_screen
from arsses.store.printers import code_sizes
from arsses.store.rooms import read_room
from arsses.vision.tracker import Tracker
from arsses.world.wand.arm import Stance


@dataclass(frozen=True)
class Setting:
    source: str
    out: Path | None = None
    window: bool | None = None  # None leaves it to `windowed`
    camera: str | None = None  # a camera file or preset
    seconds: float | None = None
    marker_size: float | None = None
    sheet: Path | None = None  # a contact sheet of the video
    room: Path | None = None
    headset: Headset | None = None
    display: int = 0
    left_handed: bool = False
    tv: int | None = None  # the display for a title's broadcast
    opened: Outputs | None = None  # kept open from run to run

    def __post_init__(self) -> None:
        if self.seconds is not None and not 0 < self.seconds < math.inf:
            raise UserError(f"--seconds cannot be {self.seconds:g}: give a number above 0.")
        code_sizes(self.marker_size)  # refuses a wrong size before a camera is woken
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

    @property
    def stance(self) -> Stance:
        return Stance(self.left_handed)

    def outputs(self, caption: str, live: bool) -> AbstractContextManager[Outputs]:
        if self.opened:
            return nullcontext(self.opened)
        return open_outputs(caption if self.windowed else None, self.out, live, self.sheet, self.headset, self.display)

    @contextmanager
    def feed(self, printables: Sequence[Printable], needs_room: bool = False) -> Iterator[Feed]:
        """The saved room is used only where one is needed, so that a table game works anywhere."""
        room, feature_map = None, None
        if needs_room or self.room:
            room, feature_map = read_room(room_to_read(self.source, self.room))
        with open_feed(self.source, self.camera, printables, self.windowed, standing=room is not None) as feed:
            feed.room, feed.feature_map = room, feature_map
            yield feed

    def run(
        self,
        feed: Feed,
        activity: Activity,
        caption: str,
        unwatched_seconds: float,
        say: Say,
        tracker: Tracker | None = None,
        sensed: Sensed | None = None,
    ) -> None:
        """With no window to close, a source that has no end is given `unwatched_seconds`."""
        cut_short = self.seconds is None and feed.endless and not self.windowed
        tracker = tracker or feed.tracker(self.marker_size)
        with self.outputs(caption, feed.source.live) as outputs:
            loop = FrameLoop(feed, outputs, say, tracker, sensed)
            ran_out = loop.run(activity, unwatched_seconds if cut_short else self.seconds)
        if cut_short and ran_out:
            say(f"Stopped after {unwatched_seconds:g} s, since there is no window: --seconds sets another length.")
