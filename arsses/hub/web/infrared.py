"""Reads bibs through right Joy-Cons' infrared cameras: one picture a press, and one camera at a time."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from arsses.devices.joycon.camera import InfraredSource
from arsses.devices.joycon.driver import JoyCons
from arsses.devices.joycon.seating import Place
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.hub.web.evening import Evening
from arsses.hub.web.guests import Guest
from arsses.signals.controller import ControllerState
from arsses.signals.frames import Frame
from arsses.signals.inputs import Sighted
from arsses.view.view import Cue
from arsses.vision.background import Background
from arsses.vision.bodies.bibs import BibReader
from arsses.vision.warm_up import warm_up
from arsses.world.sighting import under_sight

READ, UNREAD = Cue(rumble="tap"), Cue(rumble="buzz")
_ENLARGEMENT = 2  # after which a far code's outline is found much more often
_LONGEST_TURN_S = 4.5  # so that a camera which has stalled keeps nobody waiting


class _Turn(NamedTuple):
    guest: Guest
    source: InfraredSource
    until: float


class Scanner:
    """A camera's traffic would crowd out a second one's, so whoever presses meanwhile waits with the trigger held."""

    def __init__(self, evening: Evening, joycons: JoyCons, live: bool) -> None:
        self._evening, self._joycons = evening, joycons
        self._waiting: dict[Place, Guest] = {}  # in the order that they pressed
        self._turn: _Turn | None = None
        self._bibs, self._warm = BibReader(), False
        self._work: Background[tuple[Guest, Sighted | None] | None] = Background(live)

    def hear(self, place: Place, guest: Guest, state: ControllerState) -> None:
        """Call it for each Joy-Con whose title wants its camera."""
        scanning = self._turn is not None and self._turn.guest is guest
        if "trigger" in state.taps and not scanning and self._joycons.sessions()[place].decoder.side == "right":
            self._waiting.setdefault(place, guest)

    def poll(self, now: float) -> None:
        if result := self._work.take():
            self._evening.bib_batch = self._bibs.batch or self._evening.bib_batch
            self._tell(*result, now)
        if self._turn:
            self._collect(self._turn, now)
        for place, guest in list(self._waiting.items()):
            if self._turn is None:
                self._begin(place, self._waiting.pop(place), now)
            elif "trigger" not in guest.device.state.buttons or not guest.device.connected(now):
                self._tell(self._waiting.pop(place), None, now)

    def _begin(self, place: Place, guest: Guest, now: float) -> None:
        with suppress(UserError):  # a left Joy-Con has taken the place since the press
            self._turn = _Turn(guest, InfraredSource(self._joycons, place), now + _LONGEST_TURN_S)
        if not self._warm:
            self._warm = True
            self._work.start(warm_up)

    def _collect(self, turn: _Turn, now: float) -> None:
        frame, failed = None, now > turn.until
        try:
            frame = None if self._work.busy else turn.source.newest()
        except UserError:
            failed = True
        if frame:
            self._bibs.batch = self._evening.bib_batch
            self._work.start(partial(self._read, turn.guest, frame))
        elif failed:
            self._tell(turn.guest, None, now)
        if frame or failed:
            turn.source.close()
            self._turn = None

    def _read(self, guest: Guest, frame: Frame) -> tuple[Guest, Sighted | None]:
        size = _ENLARGEMENT * frame.size[0], _ENLARGEMENT * frame.size[1]
        grey = np.asarray(cv2.resize(frame.grey, size, interpolation=cv2.INTER_CUBIC), np.uint8)
        camera = Camera.typical(*size)
        return guest, under_sight(camera, self._bibs.read(grey, camera, np.array([(0, 0), size])))

    def _tell(self, guest: Guest, sighted: Sighted | None, now: float) -> None:
        guest.device.scan = now, sighted
        guest.device.cues.append((now, READ if sighted else UNREAD))
