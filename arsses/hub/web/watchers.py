"""An evening's fixed cameras, and the players whom they place. Call it only from the server's event loop."""

import logging
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from msgspec import structs

from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.hub.web.evening import Evening
from arsses.hub.web.guests import HANDS, Guest
from arsses.hub.web.workers import Landmarks, Picture, Sight
from arsses.room.room import Room
from arsses.signals.frames import Frame
from arsses.signals.inputs import PlayerInput, Sighted
from arsses.view.view import Cue
from arsses.vision.background import Background
from arsses.vision.bodies.watcher import Glimpse, Standing, Watcher
from arsses.vision.landmarks.bodies import BodyFinder
from arsses.vision.landmarks.models import installed
from arsses.world.watchers.field import AT_BASE_M, Field

TIE_BUTTON = "stick"
_SHORTEST_GAP_S = 0.06  # between a camera's frames: more than about 15 a second add nothing
_DONE = Cue(rumble="tap")
_UNPLACED = "It has not found its place: aim it at two or more anchors, well apart in its picture."

log = logging.getLogger(__name__)


@dataclass
class _Post:
    """One camera. Its frames are worked on one at a time, on a thread, and those that come meanwhile are dropped."""

    serial: int  # of the guest's device
    watcher: Watcher
    work: Background[tuple[Sight | None, Glimpse | None]]
    time: float = -math.inf


class Watchers:
    """Call `poll` before each tick."""

    def __init__(self, evening: Evening, live: bool = True) -> None:
        self.field = Field(evening.room or Room())
        self._evening, self._live, self._landmarks = evening, live, evening.landmarks
        self._posts: dict[int, _Post] = {}
        self._finders: dict[int, BodyFinder] = {}
        evening.onlookers.append(self._phone_frame)
        evening.placer = self._read

    def own_frame(self, guest: Guest, frame: Frame, camera: Camera | None) -> None:
        """From a camera on the hub itself, whose place is found here."""
        self._offer(
            guest,
            frame.time,
            lambda: frame,
            lambda landmarks: Watcher(landmarks.tracker(camera, self._live), self._finder(guest), self._live),
        )

    def poll(self) -> None:
        evening = self._evening
        if evening.landmarks is not self._landmarks or (evening.room or Room()) != self.field.room:
            self.field.move_to(evening.room or Room())
        if evening.landmarks is not self._landmarks:
            self._landmarks, self._posts = evening.landmarks, {}
            self.field.keep(())
        cameras = {guest.id: guest for guest in evening.lobby.guests if guest.kind == "camera"}
        self._posts = {key: post for key, post in self._posts.items() if key in cameras}
        for gone in self._finders.keys() - cameras.keys():
            self._finders.pop(gone).close()
        for key, post in list(self._posts.items()):
            self._collect(cameras[key], post)
        self.field.floor.forget(evening.clock() - 0.5)
        self.field.keep({guest.id for guest in evening.lobby.players})
        for index, guest in enumerate(evening.lobby.players):
            self.field.players[guest.id].number = 1 + (index if guest.seat is None else guest.seat)

    def close(self) -> None:
        for finder in self._finders.values():
            finder.close()

    def _phone_frame(self, guest: Guest, picture: Picture, sight: Sight) -> None:
        if guest.kind == "camera":
            self._offer(
                guest, picture.time, picture.frame, lambda _: Watcher(None, self._finder(guest), self._live), sight
            )

    def _offer(
        self,
        guest: Guest,
        time: float,
        frame: Callable[[], Frame],
        make: Callable[[Landmarks], Watcher],
        sight: Sight | None = None,
    ) -> None:
        if not self._landmarks.anchors:
            return
        post = self._posts.get(guest.id)
        if post is None or post.serial != guest.device.serial:
            post = self._posts[guest.id] = _Post(guest.device.serial, make(self._landmarks), Background(self._live))
        if post.work.busy or 0 <= time - post.time < _SHORTEST_GAP_S:
            return
        post.time, watcher, batch = time, post.watcher, self._evening.bib_batch
        people = self.field.standing(guest.device.hub_time(time, self._evening.clock()))
        post.work.start(lambda: _watch(watcher, frame(), people, sight, batch))

    def _collect(self, guest: Guest, post: _Post) -> None:
        try:
            sight, glimpse = post.work.take() or (None, None)
        except Exception:  # one camera's fault must not end the match
            log.exception("%s failed on a frame, and is being started again.", guest.name)
            del self._posts[guest.id]
            return
        if sight:
            self._evening.see(guest, sight)
        if glimpse:
            time = guest.device.hub_time(glimpse.time, self._evening.clock())
            footing = glimpse.footing and glimpse.footing._replace(time=glimpse.footing.time + guest.device.offset)
            self.field.see(guest.id, glimpse._replace(time=time, footing=footing))
            if glimpse.bibs:
                self._evening.bib_batch = post.watcher.bibs.batch

    def _finder(self, guest: Guest) -> BodyFinder | None:
        if guest.id not in self._finders:
            with suppress(UserError):  # without the model, silhouettes do it all
                self._finders[guest.id] = BodyFinder(installed("bodies"))
        return self._finders.get(guest.id)

    def _read(self, guest: Guest, unwatched: Callable[[], PlayerInput], now: float) -> PlayerInput:
        if not self._posts:
            return unwatched()
        if guest.kind not in HANDS:
            player = unwatched()
            return structs.replace(
                player,
                head=self.field.beside(guest.id, player.head, now),
                sighted=self._wearer(player.sighted),
                pulls=tuple(structs.replace(pull, sighted=self._wearer(pull.sighted)) for pull in player.pulls),
            )
        player, aimed = self.field.follow(guest.id, guest.device.take(now), guest.device.offset, now)
        may_tie = TIE_BUTTON in player.taps and (guest.seat is None or player.head is None)
        if aimed or (may_tie and self._tie(guest, now)):
            guest.device.cues.append((now, _DONE))
        return structs.replace(player, sighted=self._wearer(guest.device.scanned(now)))

    def _tie(self, hand: Guest, now: float) -> bool:
        """A phone that is at the base too is the same player's, and the controller becomes its wand."""
        lobby, base = self._evening.lobby, self.field.room.base
        for phone in lobby.players if base and hand.seat is None else ():
            head = phone.device.head(now)
            if base and head and not lobby.hand_of(phone) and math.dist(head.pose.position[:2], base) < AT_BASE_M:
                hand.hand_of = phone.id
                self.field.tie(phone.id)
                return True
        return self.field.tie(hand.id)

    def _wearer(self, sighted: Sighted | None) -> Sighted | None:
        """A phone takes each bib for the seat of its number, but the watchers may know who really wears it."""
        for guest in self._evening.lobby.players:
            if sighted and guest.seat is not None and self.field.players[guest.id].tied_bib == sighted.seat + 1:
                return structs.replace(sighted, seat=guest.seat)
        return sighted


def _watch(
    watcher: Watcher, frame: Frame, people: list[Standing], sight: Sight | None, batch: str
) -> tuple[Sight | None, Glimpse | None]:
    """A phone comes with a `sight` from its own tracker; for any other camera one is returned."""
    watcher.bibs.batch = batch or watcher.bibs.batch
    if sight:
        watcher.mooring.see(frame.time, sight.camera, sight.world_from_camera)
        return None, watcher.watch(frame, people)
    glimpse = watcher.watch(frame, people)
    camera, pose = watcher.mooring.berth or (Camera.typical(*frame.size), None)
    return Sight(frame.time, camera, pose, warnings=(*watcher.warnings, *[_UNPLACED] * (pose is None))), glimpse
