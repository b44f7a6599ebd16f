"""The pictures that a run is fed, and a tracker that suits them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

from arsses.codes.payload import parse
from arsses.codes.printables import Printable
from arsses.devices.live import LiveSource, paced, watch
from arsses.devices.saved_cameras import camera_for
from arsses.devices.sources import open_source
from arsses.geometry.camera import Camera
from arsses.signals.frames import Frame, FrameSource
from arsses.store.printers import printed_size

if TYPE_CHECKING:
    from arsses.sim.playground import Playground

SIMULATOR = "sim"


@dataclass
class Feed:
    """An open source that has given its first picture."""

    source: FrameSource
    first: Frame
    rest: Iterator[Frame | None]
    camera: Camera | None  # None leaves the lens to the tracker
    playground: "Playground | None" = None  # the source again, if it is the simulator

    @classmethod
    def of(cls, source: FrameSource, playground: "Playground | None" = None) -> "Feed":
        frames = watch(source)
        return cls(source, next(filter(None, frames)), frames, None, playground)

    @property
    def endless(self) -> bool:
        return self.source.live or self.playground is not None

    @property
    def advice(self) -> str:
        return self.source.advice if isinstance(self.source, LiveSource) else ""

    def frames(self, real_time: bool) -> Iterator[Frame | None]:
        """The pictures, with a None whenever a live source leaves its reader waiting."""
        if self.source.live:
            return self.rest  # the first is out of date by now
        frames = chain([self.first], filter(None, self.rest))
        return paced(frames) if real_time else frames


@contextmanager
def open_feed(name: str, camera_file: str | None, printables: Sequence[Printable], real_time: bool) -> Iterator[Feed]:
    """Whatever `--source` names. The simulator gets the printables on its table."""
    playground = None
    if name == SIMULATOR:
        playground = simulated_table(printables, live=real_time)
    with closing(playground or open_source(name)) as source:
        feed = Feed.of(source, playground)
        feed.camera = camera_for(name, feed.first.size, camera_file)
        yield feed


def simulated_table(printables: Sequence[Printable], live: bool, distance: float = 0.5) -> "Playground":
    """A player who leans over the cards, `distance` metres from them, and leaves the HUD room above and below."""
    from arsses.sim.furniture import TABLE_HEIGHT
    from arsses.sim.playground import Playground

    target = (0.0, -0.115, TABLE_HEIGHT + 0.03)
    eye = (0.0, target[1] - 0.76 * distance, target[2] + 0.65 * distance)
    return Playground(printables, live=live, eye=eye, target=target)


def code_sizes(marker_size: float | None) -> Callable[[str], float | None]:
    """Our own codes are as large as their batch was printed, and any other is `marker_size`."""
    return cache(lambda text: printed_size(payload) if (payload := parse(text)) else marker_size)
