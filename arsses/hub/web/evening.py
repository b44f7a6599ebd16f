"""An evening at the hub: its guests, the room, and one match at a time. It knows nothing of sockets.

Call it only from the server's event loop. Whatever cannot be done raises `UserError`.
"""

import logging
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

import msgspec
from msgspec import structs

from arsses.codes import payload
from arsses.codes.printables import Bib
from arsses.engine.crowd import Crowd
from arsses.engine.driver import Driver
from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.engine.state import sealed
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.joycons import with_second
from arsses.hub.web.guests import EYES, Guest, Kind, Look
from arsses.hub.web.keeping import Kept, this_hour
from arsses.hub.web.lobby import Choice
from arsses.hub.web.players import CAMERA_FROM_BLASTER, Blaster, Wielder
from arsses.hub.web.table import Table
from arsses.hub.web.workers import Landmarks, Picture, Sight
from arsses.room.drawing import with_room
from arsses.room.room import Room
from arsses.signals.inputs import Inputs, PlayerInput, Seat
from arsses.store import scores
from arsses.store.rooms import FeatureMap
from arsses.titles.registry import find_title
from arsses.view.scene import Mount, Node, on_card, on_head, on_wand
from arsses.view.view import View
from arsses.world.fusion import mounts_of

Onlooker = Callable[[Guest, Picture, Sight], None]
"""Is given every phone's tracked frames, on that phone's clock and in its tracker's world. It must not block."""

Placer = Callable[[Guest, Callable[[], PlayerInput], float], PlayerInput]
"""Gives a player's input at a time, and is handed the means to read it as if no fixed camera were watching."""

_PATIENCE_SECONDS = 10.0  # with a silent guest who is not ready, before a match starts itself without them
_NO_LANDMARKS = Landmarks()
_FOUND = (0.35, 0.95, 0.75, 1.0)

log = logging.getLogger(__name__)


class Evening:
    def __init__(
        self, kept: Kept | None = None, clock: Callable[[], float] = time.monotonic, thinker: Executor | None = None
    ) -> None:
        self._kept = kept or Kept()
        self.join_token, self.host_token, self.lobby = self._kept.join_token, self._kept.host_token, self._kept.lobby
        self.clock, self._thinker = clock, thinker
        self.starts_itself = False  # once everyone is ready
        self.briefs: dict[str, bytes] = {}  # players' own decks, by title
        self.onlookers: list[Onlooker] = []
        self.placer: Placer = lambda guest, unwatched, now: unwatched()
        self.room: Room | None = None
        self.inputs = Inputs()  # of the latest tick, in the lobby too
        self.table = Table()
        self.bib_batch = ""  # of the bib that was last seen
        self._room_landmarks = _NO_LANDMARKS
        self._driver: Driver[Game] | None = None
        self._crowd: Crowd | None = None
        self._readers: dict[tuple[int, int], Blaster | Wielder] = {}
        self._resume(self._kept.snapshot)

    @property
    def match(self) -> Match[Game] | None:
        return self._driver.match if self._driver else None

    @property
    def title(self) -> type[Game] | None:
        return self.lobby.choice.game if self.lobby.choice else None

    @property
    def landmarks(self) -> Landmarks:
        """A table is its own place, even in a surveyed room."""
        return _NO_LANDMARKS if self.title and "cards" in self.title.needs else self._room_landmarks

    @property
    def aims_by_touch(self) -> bool:
        return bool(self.title and "cards" in self.title.needs)

    @property
    def expected(self) -> tuple[str, ...]:
        """The codes of the title's bibs, once any camera has read one, for trackers to recognise from afar."""
        sheets = self.title.printables if self.title and self.bib_batch else ()
        return tuple(
            payload.Payload(payload.Kind.BIB, sheet.number, self.bib_batch).text
            for sheet in sheets
            if isinstance(sheet, Bib)
        )

    def set_room(self, room: Room | None, feature_map: FeatureMap | None = None) -> None:
        """A match under way keeps the room that it began in. Tracking starts afresh if the anchors changed."""
        self.room, anchors = room, room.anchors if room else ()
        if anchors != self._room_landmarks.anchors or feature_map:
            self._room_landmarks = Landmarks(anchors, dict(feature_map) if feature_map else None)
            self.table = Table()

    def choose(self, choice: Choice) -> None:
        if self.match:
            raise UserError("A match is under way: stop it first.")
        if not 0 <= choice.bot_skill <= 1:
            raise UserError("The bots' skill runs from 0 to 1.")
        title, earlier, landmarks = choice.game, self.title, self.landmarks
        Match.start(title, choice.mode, max(choice.seats, title.players[0]), options=choice.options)
        self.lobby.choice = structs.replace(choice, title=title.name)
        if title is not earlier:
            for guest in self.lobby.guests:
                guest.ready, guest.team = False, None
        if self.landmarks is not landmarks:
            self.table = Table()

    def admit(self, name: str, kind: Kind, key: str = "") -> Guest:
        """One who comes during a match takes over from a bot, if there is one."""
        try:
            guest = self.lobby.admit(name, kind, key)
        except UserError:
            if not (forgotten := self.lobby.forgotten(self.clock())):
                raise
            self.dismiss(forgotten[0])
            return self.admit(name, kind, key)
        if guest.plays and (bots := self.bot_seats):
            guest.seat = bots[0]
            self._seat_bots()
        return guest

    def dismiss(self, guest: Guest) -> None:
        """A bot takes over the seat, and a match with nobody left in it ends."""
        self.lobby.remove(guest)
        self.table.forget(guest.id)
        if all(other.seat is None for other in self.lobby.guests):
            self.stop()
        self._seat_bots()

    @property
    def bot_seats(self) -> list[Seat]:
        taken = {guest.seat for guest in self.lobby.guests}
        return [seat for seat in self.match.state.seats if seat not in taken] if self.match else []

    def lacking(self) -> list[str]:
        return self.lobby.lacking(self.room, self.clock())

    def start(self, seed: int | None = None) -> Match[Game]:
        choice, lacking = self.lobby.choice, self.lacking()
        if self.match or lacking or not choice:
            raise UserError("A match is under way: stop it first." if self.match else lacking[0])
        people = self.lobby.starters(self.clock())
        match = Match.start(
            choice.game,
            choice.mode,
            seed=secrets.randbits(31) if seed is None else seed,
            room=None if "cards" in choice.game.needs else self.room,
            lobby=self.lobby.entrants(choice, people),
            options=choice.options,
            brief=self.briefs.get(choice.game.name, b""),
        )
        for seat, guest in enumerate(people):
            guest.seat = seat
        self._host(match)
        return match

    def stop(self) -> None:
        """Back to the lobby."""
        if self.match:
            self._driver = self._crowd = None
            for guest in self.lobby.guests:
                guest.seat, guest.ready = None, False

    def snapshot(self) -> bytes:
        """For `keeping.write_kept`."""
        snapshot = self.match.snapshot() if self.match else b""
        return sealed(structs.replace(self._kept, snapshot=snapshot, hour=this_hour()))

    @property
    def milestone(self) -> object:
        """Changes with whatever must be kept at once."""
        return msgspec.msgpack.encode(self.lobby), self.match and self.match.milestone

    def see(self, guest: Guest, sight: Sight) -> Pose:
        """Take a tracked frame, whose time is on the guest's own clock, and return `shared_from_world`."""
        if guest.kind == "held" and not sight.cards and self.title and self.title.needs == ("cards",):
            # With no paper to stand on, a table game is fixed on the screen, where it is touched.
            camera = Camera.typical(sight.camera.width, sight.camera.height)
            sight = Sight(sight.time, camera, Pose(), light=sight.light)
        now = self.clock()
        exposed = guest.device.hub_time(sight.time, now)
        shared = self.table.see(guest.id, sight.cards, exposed, surveyed=bool(self.landmarks.anchors))
        markers = sight.markers
        codes = (payload.parse(marker.text) for marker in markers if marker.seen)
        self.bib_batch = next((code.batch for code in codes if code and code.kind is payload.Kind.BIB), self.bib_batch)
        if guest.kind in EYES:  # whose wand is centred by pointing at a code
            placed = [(marker, marker.world_from_marker) for marker in markers]
            markers = tuple(replace(marker, world_from_marker=place and shared @ place) for marker, place in placed)
        pose = sight.world_from_camera and shared @ sight.world_from_camera
        if self.title and "room" in self.title.needs and not self.landmarks.anchors:
            pose = None  # its tracker's own world is no place on the field
        guest.device.see(Look(exposed, now, sight.camera, pose, markers, sight.warnings))
        return shared

    def tick(self) -> None:
        """Play up to now. The server calls it thirty times a second."""
        now = self.clock()
        readers, self._readers = self._readers, {}
        spares = self.lobby.spares(now)
        guests = [guest for guest in self.lobby.players if guest not in spares]
        read = [(each, self.placer(each, partial(self._read, each, readers, now), now)) for each in guests]
        players = {guest.seat: player for guest, player in read if guest.seat is not None}
        for spare in spares:
            players[0] = with_second(players[0], self._read(spare, readers, now))
        self.inputs = Inputs((self._crowd.play(now) if self._crowd else {}) | players, self.table.cards(now))
        if self._driver:
            self._play(self._driver, now)
            return
        for guest, player in read:
            guest.ready ^= guest.kind != "held" and "trigger" in player.taps  # they have no Ready button in sight
        awaited = self.lobby.starters(now - _PATIENCE_SECONDS)
        if self.starts_itself and not self.lacking() and all(guest.ready for guest in awaited):
            self.start()

    def outlook(self, guest: Guest) -> tuple[View, dict[Mount, Pose]]:
        """What a guest may see, and the mounts to draw it on: its own cards, head and wand are as in its own frame."""
        cards, look = self.table.seen_by(guest.id), guest.device.look
        pose = look.pose if look else None
        mounts = mounts_of(self.inputs) | mounts_of(Inputs(cards=cards))
        if pose and guest.seat is not None:
            mounts[on_head(guest.seat)] = pose
            if not self.lobby.hand_of(guest):
                mounts[on_wand(guest.seat)] = pose @ CAMERA_FROM_BLASTER
        if self.match:
            view = self.match.peek(guest.seat)
        else:
            rings = (
                Node(text, "ring", on_card(text), scale=2 * card.size, tint=_FOUND, glow=1.0, shadow=False)
                for text, card in cards.items()
            )
            view = View(self.clock() % 3600, tuple(rings))
        if self.room and self.landmarks.anchors and pose:
            view = with_room(view, self.room, None if guest.kind == "camera" else pose.position)
        return view, mounts

    def _read(self, guest: Guest, readers: dict[tuple[int, int], Blaster | Wielder], now: float) -> PlayerInput:
        """A reader lasts as long as the device whose motion it follows."""
        paired = self.lobby.hand_of(guest)
        key = guest.id, (paired or guest).device.serial
        blaster = guest.kind == "held" and not paired
        reader = self._readers[key] = readers.get(key) or (Blaster() if blaster else Wielder())
        if isinstance(reader, Blaster):
            return reader.read(guest.device, now, self.aims_by_touch)
        if guest.kind in EYES or paired:
            return reader.read(guest.device, paired.device if paired else None, now)
        return reader.read(None, guest.device, now)

    def _play(self, driver: Driver[Game], now: float) -> None:
        driver.advance(now, self.inputs)
        for guest in self.lobby.players:
            if guest.seat is not None:
                hand = self.lobby.hand_of(guest)
                for cue in driver.match.overheard(guest.seat):
                    guest.device.cues.append((now, cue))
                    if hand and cue.rumble:
                        hand.device.cues.append((now, structs.replace(cue, sound="", speech="")))
        if driver.match.quit:
            self.stop()

    def _host(self, match: Match[Game]) -> None:
        self._driver = Driver(match, scores.answer, thinker=self._thinker)
        self._seat_bots()

    def _seat_bots(self) -> None:
        if self.match and self.lobby.choice:
            self._crowd = Crowd(self.match, self.bot_seats, secrets.randbits(31), self.lobby.choice.bot_skill)

    def _resume(self, snapshot: bytes) -> None:
        """The kept title may have changed since, or have been uninstalled."""
        try:
            match = Match.resume(snapshot, find_title) if self.title and snapshot else None
        except UserError as error:
            log.warning("%s The evening goes back to its lobby.", error)
            self.lobby.choice = None
            for guest in self.lobby.guests:
                guest.seat = None
            return
        if match:
            match.pause()
            self._host(match)
