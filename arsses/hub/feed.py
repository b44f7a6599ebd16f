"""The pictures that a run is fed, and a tracker that suits them."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from arsses.codes.printables import Printable
from arsses.codes.tabletop import Tile
from arsses.devices.live import STALE_S, LiveSource, paced, watch
from arsses.devices.saved_cameras import camera_for
from arsses.devices.sources import open_source
from arsses.geometry.camera import Camera
from arsses.room.room import Room
from arsses.signals.frames import Frame, FrameSource
from arsses.store.printers import code_sizes
from arsses.store.rooms import FeatureMap
from arsses.vision.tracker import Tracker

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
    room: Room | None = None  # the one that the pictures are of, if poses are to be in its frame
    feature_map: FeatureMap | None = None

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

    @property
    def trouble(self) -> str:
        """Why no pictures come, if the camera is being waited for."""
        return self.source.trouble if isinstance(self.source, LiveSource) else ""

    def outlast_unplugging(self) -> None:
        if isinstance(self.source, LiveSource):
            self.source.patient = True

    def tracker(self, marker_size: float | None = None) -> Tracker:
        anchors, sizes = self.room.anchors if self.room else (), code_sizes(marker_size)
        return Tracker(self.camera, size_of=sizes, anchors=anchors, saved_map=self.feature_map, live=self.source.live)

    def frames(self, real_time: bool, wait_s: float = STALE_S) -> Iterator[Frame | None]:
        """The pictures, with a None whenever a live source leaves its reader waiting."""
        if isinstance(self.source, LiveSource):
            return self.source.watch(wait_s)
        if self.source.live:
            return self.rest  # the first is out of date by now
        frames = chain([self.first], filter(None, self.rest))
        return paced(frames) if real_time else frames


@contextmanager
def open_feed(
    name: str, camera_file: str | None, printables: Sequence[Printable], real_time: bool, standing: bool = False
) -> Iterator[Feed]:
    """Whatever `--source` names. The simulator gets the printables on its table, and a player seated or `standing`."""
    playground = None
    if name == SIMULATOR:
        playground = (simulated_room if standing else simulated_table)(printables, live=real_time)
    with closing(playground or open_source(name)) as source:
        feed = Feed.of(source, playground)
        feed.camera = camera_for(name, feed.first.size, camera_file)
        yield feed


def simulated_table(printables: Sequence[Printable], live: bool, distance: float = 0.5) -> "Playground":
    """A player who leans over the cards, `distance` metres from them, and leaves the HUD room above and below."""
    from arsses.sim.furniture import TABLE_HEIGHT
    from arsses.sim.playground import Playground

    target = (0.0, -0.115, TABLE_HEIGHT + 0.03)
    if any(isinstance(piece, Tile) for piece in printables):  # a board needs a view from further up
        return Playground(
            printables, live=live, eye=(0.0, -0.55, TABLE_HEIGHT + 0.62), target=(0.0, -0.2, TABLE_HEIGHT)
        )
    eye = (0.0, target[1] - 0.76 * distance, target[2] + 0.65 * distance)
    return Playground(printables, live=live, eye=eye, target=target)


def simulated_room(printables: Sequence[Printable], live: bool) -> "Playground":
    """A player who stands beside the table, facing the first of the anchors on the walls."""
    from arsses.sim.playground import Playground

    return Playground(printables, standing=True, live=live)
