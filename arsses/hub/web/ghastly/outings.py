"""Matches begun from the map. Each is a small evening of its own, so that any number run beside the hub's."""

import itertools
import logging
import math
from collections.abc import Callable

import msgspec

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.web.evening import Evening
from arsses.hub.web.guests import Guest, Look
from arsses.hub.web.limits import Refusal
from arsses.hub.web.lobby import Choice
from arsses.hub.web.messages import Join, Screen, decode
from arsses.hub.web.phones import Phones, Visit
from arsses.hub.web.players import CAMERA_FROM_BLASTER, as_blaster
from arsses.hub.web.scenes import Outlook
from arsses.hub.web.workers import Picture, Sight, Workers
from arsses.room.room import Room
from arsses.signals.controller import ControllerState
from arsses.signals.frames import ImuSample
from arsses.titles.ghastly.kinds import KINDS
from arsses.titles.ghastly.world.visit import Encounter
from arsses.world.motion.tracker import Moment, MotionTracker

MOST_OUTINGS = 8
_EYE = (0.0, 0.0, 1.45)  # of a held phone
_RESULTS_S, _FORGOTTEN_S = 1.8, 300.0
_FIRST_GUEST = 1_000_000  # the trackers know phones by their guests' numbers, so these must not be the hub's

log = logging.getLogger(__name__)


class Outing(Evening):
    """One match. It starts once everyone's phone knows which way it points."""

    _numbers = itertools.count(_FIRST_GUEST, 2)

    def __init__(self, encounter: Encounter, names: dict[int, str], indoors: Evening | None) -> None:
        super().__init__()
        self.encounter, self.over, self.starts_itself = encounter, False, True
        self.room = indoors.room if indoors else Room()
        if indoors:
            self._room_landmarks = indoors._room_landmarks
        self.lobby.choice, self.lobby.admitted = Choice("ghastly", encounter.mode), next(self._numbers)
        self.briefs["ghastly"] = msgspec.json.encode(encounter.brief)
        self.guests = {player: self.admit(name, "held") for player, name in names.items()}
        for guest in self.guests.values():
            guest.ready = True
        self._opened, self._decided = self.clock(), math.inf

    def lacking(self) -> list[str]:
        cure = "Point the camera at an anchor." if self.landmarks.anchors else "Allow motion, and hold the phone up."
        waiting = [guest.name for guest in self.lobby.guests if not guest.device.head(self.clock())]
        return [cure if len(self.guests) == 1 else f"Waiting for {name}. {cure}" for name in waiting]

    @property
    def aims_by_touch(self) -> bool:
        return self.encounter.mode == "battle"

    def see(self, guest: Guest, sight: Sight) -> Pose:
        """Outdoors the point at which a phone stands is all the room that there is."""
        if self.landmarks.anchors:
            return super().see(guest, sight)
        now = self.clock()
        guest.device.see(
            Look(guest.device.hub_time(sight.time, now), now, sight.camera, sight.world_from_camera, (), ())
        )
        return Pose()

    def stop(self) -> None:
        self.over, self.starts_itself = True, False
        super().stop()

    def play(self, settle: Callable[[int, Encounter, bool], None]) -> None:
        """The result is saved on the tick that decides it, before any phone can be shown it."""
        self.tick()
        now, outcome = self.clock(), self.match and self.match.outcome
        if outcome and now < self._decided:
            self._decided = now
            for player, guest in self.guests.items():
                settle(player, self.encounter, guest.seat in outcome.winners)
        heard = max(self._opened, *(guest.device.heard_at for guest in self.guests.values()))
        if now - self._decided > _RESULTS_S or now - heard > _FORGOTTEN_S:
            self.stop()


class OutingPhones(Phones):
    """Outdoors nothing is tracked: each phone stays at one point, and its gyro turns it."""

    def __init__(self, outing: Outing, hub: Phones) -> None:
        super().__init__(outing, hub.workers, hub.studio)
        self.outing = outing
        self._gyros: dict[str, tuple[MotionTracker, list[Moment]]] = {}  # by visit
        brief = outing.encounter.brief
        names = {brief.quarry, *(member.name for team in brief.teams for member in team)}
        self._meshes = self.studio.preload(["ring", "orb", *(KINDS[name].model for name in names & KINDS.keys())])

    async def _track(self, visit: Visit, picture: Picture, lens: tuple[object, ...]) -> Sight | None:
        if self.evening.landmarks.anchors:
            return await super()._track(visit, picture, lens)
        gyro, moments = self._gyros.setdefault(visit.name, (MotionTracker(), []))
        fresh = [sample for sample in picture.imu if not moments or sample.time > moments[-1].time]
        samples = tuple(ImuSample(each.time, as_blaster(each.gyro), as_blaster(each.accel)) for each in fresh)
        moments[:] = [*moments[-30:], *gyro.follow(ControllerState(samples=samples))]
        nearest = min(moments, key=lambda moment: abs(moment.time - picture.time), default=None)
        pose = Pose(_EYE, nearest.rotation) @ CAMERA_FROM_BLASTER.inverse() if nearest else None
        return Sight(picture.time, Camera.typical(*picture.checked_size()), pose)

    def _outlook(self, guest: Guest, sight: Sight | None, screen: Screen) -> Outlook:
        return super()._outlook(guest, sight, screen)._replace(predicted=True)

    def _preloaded(self) -> list[str]:
        return self._meshes


class Switchboard(Phones):
    """The hub's own phones, and those of the outings. In an outing a guest's key is also its join code."""

    def __init__(self, evening: Evening, workers: Workers) -> None:
        super().__init__(evening, workers)
        self._lines: list[OutingPhones] = []

    def open(self, outing: Outing) -> None:
        if sum(not line.outing.over for line in self._lines) >= MOST_OUTINGS:
            raise Refusal(409, f"The hub is already playing {MOST_OUTINGS} matches: try again in a minute.")
        for player in outing.guests:
            self.leave(player)
        self._lines.append(OutingPhones(outing, self))

    def outing_of(self, player: int) -> Outing | None:
        outings = (line.outing for line in self._lines if not line.outing.over)
        return next((each for each in outings if each.guests.get(player) in each.lobby.guests), None)

    def leave(self, player: int) -> None:
        if outing := self.outing_of(player):
            outing.dismiss(outing.guests[player])

    def play(self, settle: Callable[[int, Encounter, bool], None]) -> None:
        for line in list(self._lines):
            try:
                line.outing.play(settle)
            except Exception:  # it must not end the hub's own match
                log.exception("A match of Ghastly failed, so its players go back to the map.")
                line.outing.stop()
            if line.outing.over:
                self._lines.remove(line)
                for guest in line.outing.guests.values():
                    self.workers.forget(guest.id)

    def join(self, message: bytes) -> bytes:
        join = decode(message, Join)
        if not (line := self._line_of(join.token)):
            return super().join(message)
        name = next(guest.name for guest in line.outing.guests.values() if guest.key == join.token)
        return line.join(msgspec.json.encode(Join(line.outing.join_token, join.visit, name, "held", join.token)))

    def visit(self, ticket: str) -> Visit:
        line = self._line_of(ticket.partition(".")[0])
        return line.visit(ticket) if line else super().visit(ticket)

    async def report(self, visit: Visit, message: bytes) -> bytes:
        line = self._line_of(visit.guest.key)
        return await (line.report if line else super().report)(visit, message)

    async def frame(self, visit: Visit, message: bytes) -> bytes:
        line = self._line_of(visit.guest.key)
        return await (line.frame if line else super().frame)(visit, message)

    def _line_of(self, key: str) -> OutingPhones | None:
        return next((line for line in self._lines if line.outing.lobby.with_key(key)), None)
