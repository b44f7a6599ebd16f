"""The devices at an evening: who each one is, and what it has lately sensed. Times are the hub's unless said."""

import itertools
import math
from collections import deque
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct, field

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.web.messages import Role, Screen
from arsses.signals.controller import ControllerState
from arsses.signals.inputs import Located, Seat, Sighted
from arsses.signals.tracking import Marker
from arsses.view.view import Cue

Kind = Literal[Role, "joycon", "headset"]
EYES: tuple[Kind, ...] = ("viewer", "headset")  # they see, and need a hand
HANDS: tuple[Kind, ...] = ("wand", "joycon")

SILENT_SECONDS = 1.5  # after which a device counts as dropped
STALE_SECONDS = 0.6  # after which a pose is no longer where the head is
LATEST_SECONDS = 0.5  # the furthest back that a device may date a press
_SCAN_SECONDS = 0.2  # for which an infrared picture counts: a few ticks
_MOST_SAMPLES, _MOST_EDGES, _MOST_CUES = 256, 64, 32


class Look(NamedTuple):
    """A camera's newest frame, in the frame that the evening shares."""

    time: float  # of the exposure
    arrived: float
    camera: Camera
    pose: Pose | None
    markers: tuple[Marker, ...] = ()
    warnings: tuple[str, ...] = ()


class Device:
    _serials = itertools.count()

    def __init__(self) -> None:
        self.serial = next(self._serials)
        self.heard_at = -math.inf
        self.offset = 0.0  # the hub's clock less the device's
        self.look: Look | None = None
        self.lens = ""  # names the lens and the size of its latest frame
        self.screen: Screen | None = None  # on which its latest frame was shown
        self.guidance = ""  # what to do next, while the host measures with it
        self.cues: deque[tuple[float, Cue]] = deque(maxlen=_MOST_CUES)  # not yet taken, with when each was raised
        self.state = ControllerState()  # on its own clock
        self.scan: tuple[float, Sighted | None] = (-math.inf, None)  # when its infrared picture was read, and whose bib
        self._arrivals: deque[float] = deque(maxlen=64)

    def connected(self, now: float) -> bool:
        return now - self.heard_at < SILENT_SECONDS

    def hub_time(self, time: float, now: float) -> float:
        return min(max(time + self.offset, now - LATEST_SECONDS), now)

    def head(self, now: float) -> Located | None:
        look = self.look
        return Located(look.pose, look.time) if look and look.pose and now - look.arrived < STALE_SECONDS else None

    def scanned(self, now: float) -> Sighted | None:
        return self.scan[1] if now - self.scan[0] < _SCAN_SECONDS else None

    def frame_rate(self, now: float) -> float:
        return sum(now - arrived < 2 for arrived in self._arrivals) / 2

    def see(self, look: Look) -> None:
        self.look = look
        self._arrivals.append(look.arrived)

    def hear(self, state: ControllerState, now: float) -> None:
        edges, samples = self.state.edges + state.edges, self.state.samples + state.samples
        self.state = replace(state, edges=edges[-_MOST_EDGES:], samples=samples[-_MOST_SAMPLES:])
        self.heard_at = now

    def take(self, now: float) -> ControllerState:
        """All that it did since it was last asked. One that has dropped lets go of everything."""
        state, self.state = self.state, replace(self.state, edges=(), samples=())
        return state if self.connected(now) else ControllerState(connected=False)

    def take_cues(self, now: float) -> list[Cue]:
        """Those that are still news."""
        cues = [cue for raised, cue in self.cues if now - raised < SILENT_SECONDS]
        self.cues.clear()
        return cues


class Guest(Struct, dict=True, eq=False):
    """A phone, or a device on the hub. Its fields survive a restart."""

    id: int
    key: str  # a phone's secret, or what names a device on the hub
    name: str
    kind: Kind
    team: int | None = None
    ready: bool = False
    seat: Seat | None = None  # in the match under way
    hand_of: int | None = None  # the guest whose wand it is
    cameras: dict[str, Camera] = field(default_factory=dict)  # calibrations, by `Device.lens`

    @cached_property
    def device(self) -> Device:
        return Device()

    def reconnect(self) -> None:
        """Forget what was sensed, as when a page is reloaded and its clock starts again."""
        self.__dict__.pop("device", None)

    @property
    def camera(self) -> Camera | None:
        return self.cameras.get(self.device.lens)

    @property
    def plays(self) -> bool:
        """Whether it takes a seat of its own."""
        return self.kind != "camera" and self.hand_of is None
