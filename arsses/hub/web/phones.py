"""The hub's side of each phone's page: joining, and answering its reports and frames."""

import asyncio
import itertools
import math
import zlib
from collections import deque

import msgspec

from arsses.art.sounds import NAMES
from arsses.devices.joycon.rumble import BEAT_S, NEUTRAL, beats
from arsses.engine.game import Game
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.hub.web import limits
from arsses.hub.web.evening import Evening
from arsses.hub.web.guests import Guest
from arsses.hub.web.limits import Allowance, Refusal
from arsses.hub.web.lobby import same_secret
from arsses.hub.web.messages import (
    Answer,
    Capture,
    Join,
    Report,
    Screen,
    Sensation,
    Welcome,
    decode,
    samples_of,
    unpack,
)
from arsses.hub.web.players import as_blaster, as_remote
from arsses.hub.web.scenes import Outlook, Projector, Studio
from arsses.hub.web.status import lobby_panel, status_of
from arsses.hub.web.workers import Picture, Sight, Workers
from arsses.signals.controller import ButtonEdge, ControllerState
from arsses.signals.frames import ImuSample
from arsses.view.hud import Text
from arsses.view.scene import on_head, on_wand
from arsses.view.view import Cue

_RESTART_SECONDS = 1.0  # between a phone's changes of lens or size, each of which starts its tracker afresh


class Visit:
    """One load of the page by one guest."""

    def __init__(self, guest: Guest, name: str, studio: Studio) -> None:
        self.guest, self.name = guest, name
        self.projector = Projector(studio)
        self.frames, self.reports = Allowance(limits.FRAMES_A_SECOND), Allowance(limits.MESSAGES_A_SECOND)
        self.sockets = 0
        self.edges_to, self.motion_to, self.frames_to = 0, -math.inf, -math.inf
        self.imu: deque[ImuSample] = deque(maxlen=128)  # for the tracker, from frames that were skipped too
        self.lens: tuple[object, ...] = ()
        self.lens_changed_at = -math.inf
        self.sensations: deque[Sensation] = deque(maxlen=32)  # until the page says that it has them
        self.cue_numbers = itertools.count(1)
        self._tracking = False
        self._next: asyncio.Future[bool] | None = None

    async def turn(self) -> bool:
        """Wait for the tracker; False if a newer frame came first. Follow True with `done`."""
        if not self._tracking:
            self._tracking = True
            return True
        if self._next and not self._next.cancelled():
            self._next.set_result(False)
        self._next = asyncio.get_running_loop().create_future()
        return await self._next

    def done(self) -> None:
        waiting, self._next = self._next, None
        if waiting and not waiting.cancelled():
            waiting.set_result(True)
        else:
            self._tracking = False


class Phones:
    def __init__(self, evening: Evening, workers: Workers, studio: Studio | None = None) -> None:
        self.evening, self.workers, self.studio = evening, workers, studio or Studio()
        self._visits: dict[int, Visit] = {}  # by guest
        self._arrays: dict[type[Game] | None, list[str]] = {}

    def join(self, message: bytes) -> bytes:
        join, lobby = decode(message, Join), self.evening.lobby
        if not same_secret(join.token, self.evening.join_token):
            raise Refusal(403, "This join code is out of date: scan the one that the hub shows now.")
        guest = lobby.with_key(join.key)
        try:
            if guest is None or guest.kind in ("joycon", "headset"):
                guest = self.evening.admit(join.name, join.role)
            elif lobby.owner_of(guest).seat is None:
                lobby.recast(guest, join.role)
                lobby.rename(guest, join.name)
        except UserError as error:
            raise Refusal(409, str(error)) from None
        guest.reconnect()
        guest.device.heard_at = self.evening.clock()
        for gone in self._visits.keys() - {other.id for other in lobby.guests if other is not guest}:
            del self._visits[gone]
            self.workers.forget(gone)
        self._visits[guest.id] = Visit(guest, join.visit, self.studio)
        return msgspec.json.encode(Welcome(guest.key, guest.kind, NAMES, self.studio.picture, self.studio.warp))

    def visit(self, ticket: str) -> Visit:
        """The ticket is the guest's key and the visit's name. Nothing else in a request says whose it is."""
        key, _, name = ticket.partition(".")
        guest = self.evening.lobby.with_key(key)
        if guest is None:
            raise Refusal(403, "You are no longer in the game.")
        if guest.id not in self._visits:
            raise Refusal(401, "The hub has restarted: join again.")
        if self._visits[guest.id].name != name:
            raise Refusal(409, "The game is open in another tab.")
        return self._visits[guest.id]

    async def report(self, visit: Visit, message: bytes) -> bytes:
        report, guest, now = decode(message, Report), visit.guest, self.evening.clock()
        if report.offset is not None:
            guest.device.offset = report.offset
        guest.device.hear(_news(visit, report), now)
        if report.ready is not None:
            guest.ready = report.ready
        for cue in guest.device.take_cues(now):
            visit.sensations.append(_sensation(next(visit.cue_numbers), cue, not self._shows(guest, cue.speech)))
        while visit.sensations and visit.sensations[0].number <= report.heard:
            visit.sensations.popleft()
        status = status_of(self.evening, guest, self.workers.ready, self._preloaded())
        if report.leaving:
            self.evening.dismiss(guest)
            self.workers.forget(guest.id)
        return msgspec.json.encode(Answer(self.evening.clock(), status, list(visit.sensations)))

    async def frame(self, visit: Visit, message: bytes) -> bytes:
        """The frame's scene, deflated, or nothing if a newer frame overtook it."""
        capture, jpeg = unpack(message, Capture)
        size = Picture(capture.time, jpeg).checked_size()
        if capture.time <= visit.frames_to:
            return b""
        visit.frames_to = capture.time
        visit.imu += samples_of(capture.motion)
        if not await visit.turn():
            return b""
        try:
            picture = Picture(capture.time, jpeg, tuple(visit.imu))
            visit.imu.clear()
            visit.guest.device.lens = f"{capture.lens} {size}"
            visit.guest.device.screen = capture.screen
            sight = await self._track(visit, picture, (capture.lens, size, visit.guest.camera))
        finally:
            visit.done()
        if self._visits.get(visit.guest.id) is not visit or visit.guest not in self.evening.lobby.guests:
            return b""
        self.evening.see(visit.guest, sight or Sight(capture.time, Camera.typical(*size)))
        if sight:
            for onlooker in self.evening.onlookers:
                onlooker(visit.guest, picture, sight)
        scene = visit.projector.scene(self._outlook(visit.guest, sight, capture.screen), capture.screen, capture.has)
        return zlib.compress(scene, 1)

    async def _track(self, visit: Visit, picture: Picture, lens: tuple[object, ...]) -> Sight | None:
        now, landmarks = self.evening.clock(), self.evening.landmarks
        if lens != visit.lens:
            if now - visit.lens_changed_at < _RESTART_SECONDS:
                return None
            visit.lens, visit.lens_changed_at = lens, now
            self.workers.forget(visit.guest.id)
        sight = await self.workers.track(visit.guest.id, picture, landmarks, visit.guest.camera, self.evening.expected)
        return sight if landmarks is self.evening.landmarks else None

    def _outlook(self, guest: Guest, sight: Sight | None, screen: Screen) -> Outlook:
        view, mounts = self.evening.outlook(guest)
        look, seat = guest.device.look, guest.seat
        if screen.viewer and seat is None:
            view = msgspec.structs.replace(view, hud=(lobby_panel(self.evening, guest),))
        assert look is not None
        carried = (
            [] if seat is None else [on_head(seat), *([] if self.evening.lobby.hand_of(guest) else [on_wand(seat)])]
        )
        predicted = bool(self.evening.landmarks.anchors) or guest.kind == "viewer"
        light = sight.light if sight else (1.0, 1.0, 1.0)
        return Outlook(view, look.camera, look.pose, mounts, light, frozenset(carried), predicted)

    def _shows(self, guest: Guest, words: str) -> bool:
        """Whether the guest's HUD has these very words."""
        match = self.evening.match
        hud = match.peek(guest.seat).hud if match and words else ()
        return any(isinstance(row, Text) and row.text == words for panel in hud for row in panel.rows)

    def _preloaded(self) -> list[str]:
        title = self.evening.title
        if title not in self._arrays:
            self._arrays[title] = self.studio.preload(title.models if title else ())
        return self._arrays[title]


def _news(visit: Visit, report: Report) -> ControllerState:
    """A page sends each edge and sample until it is answered, so some come twice."""
    turned = as_remote if visit.guest.kind == "wand" else as_blaster
    samples, edges = [], []
    for sample in samples_of(report.motion):
        if sample.time > visit.motion_to:
            visit.motion_to = sample.time
            samples.append(ImuSample(sample.time, turned(sample.gyro), turned(sample.accel)))
    for edge in report.edges:
        if edge.number > visit.edges_to:
            visit.edges_to = edge.number
            edges.append(ButtonEdge(edge.time, edge.button, edge.down, edge.at))
    return ControllerState(
        buttons=frozenset(report.held), edges=tuple(edges), stick=report.stick, samples=tuple(samples)
    )


def _sensation(number: int, cue: Cue, captioned: bool) -> Sensation:
    """The vibration is the Joy-Con's rumble, on or off."""
    shaking = [packet != NEUTRAL for packet in beats(cue.rumble)[1]] if cue.rumble else []
    runs = [round(1000 * BEAT_S * len(list(run))) for _, run in itertools.groupby(shaking)]
    vibration = [0, *runs] if shaking[:1] == [False] else runs
    return Sensation(number, cue.sound, cue.speech, cue.rumble, vibration, captioned)
