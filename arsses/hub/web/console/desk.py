"""Carries out the host's orders, and reports on the evening. Call it only on the server's event loop."""

import asyncio
from pathlib import Path

from msgspec import Struct

from arsses.codes.payload import Kind, Payload, parse
from arsses.engine.match import READY_STEPS
from arsses.engine.state import Hold
from arsses.errors import UserError
from arsses.hub.web.console import orders
from arsses.hub.web.console.drafting import Draft, Drafting
from arsses.hub.web.console.gallery import Posters
from arsses.hub.web.console.health import Health, Sightline, health_of, sightlines
from arsses.hub.web.console.measuring import Measurement, Progress, replace_room
from arsses.hub.web.console.spectating import Board, Call, Spectator
from arsses.hub.web.evening import Evening
from arsses.hub.web.lobby import Choice
from arsses.room.room import quick_room
from arsses.store.printers import printed_size, save_ruler
from arsses.view.view import Cue
from arsses.vision.survey.survey import Surveyed


class Report(Struct):
    guests: list[Health]
    choice: Choice | None
    bots: int
    lacking: list[str]
    playing: bool  # a match that is not yet decided
    board: Board | None
    draft: Draft
    batch_in_sight: str  # of anchor 1, to save typing it
    sightlines: list[Sightline]
    progress: Progress | None
    calls: list[Call]
    heard: int


class Desk:
    def __init__(self, evening: Evening, room_file: Path) -> None:
        self.evening, self._room_file = evening, room_file
        self.spectator, self.posters, self._drafting = Spectator(evening), Posters(), Drafting(evening, room_file)
        self.measurement: Measurement | None = None

    def watch(self) -> None:
        """Call before each tick. A camera's picture would give a player away, so a match ends any measurement."""
        self.spectator.watch()
        if self.evening.match:
            self._put_away()

    def close(self) -> None:
        self._put_away()
        self.posters.close()

    def report(self, heard: int | None) -> Report:
        evening, spectator, lobby = self.evening, self.spectator, self.evening.lobby
        people = lobby.starters(evening.clock())
        return Report(
            guests=[health_of(evening, guest) for guest in lobby.guests],
            choice=lobby.choice,
            bots=len(lobby.entrants(lobby.choice, people)) - len(people) if lobby.choice and people else 0,
            lacking=evening.lacking(),
            playing=bool(evening.match and not evening.match.outcome),
            board=spectator.board,
            draft=self._drafting.draft,
            batch_in_sight=self._batch_in_sight(),
            sightlines=sightlines(evening),
            progress=self.measurement.progress if self.measurement else None,
            calls=[] if heard is None else spectator.calls_after(heard),
            heard=spectator.latest_call,
        )

    async def obey(self, order: orders.AnyOrder) -> None:
        evening, lobby = self.evening, self.evening.lobby
        match order:
            case orders.Choose(choice):
                self._leave_results()
                evening.choose(choice)
                evening.starts_itself = False
            case orders.Referee(call):
                self._referee(call)
            case orders.Rename(guest, name):
                lobby.rename(lobby.guest(guest), name)
            case orders.Side(guest, team):
                if team is not None and team >= len(evening.title.teams if evening.title else ()):
                    raise UserError("The chosen title has no such team.")
                lobby.guest(guest).team = team
            case orders.Dismiss(guest):
                evening.dismiss(lobby.guest(guest))
            case orders.Edit():
                await self._drafting.edit(order)
            case orders.Quick(batch):
                await self._quick_room(batch)
            case orders.Ruler(batch, millimetres):
                await asyncio.to_thread(save_ruler, batch, millimetres)
            case orders.Measure():
                self._require_idle()
                self.measurement = Measurement(evening, order, self._room_file)
            case orders.Finish(keep=True) if self.measurement:
                self.measurement.finish()
            case orders.Finish():
                self._put_away()
        self.spectator.look()

    def _referee(self, call: str) -> None:
        evening, match, title = self.evening, self.evening.match, self.evening.title
        if call in ("stop", "again"):
            evening.stop()
        if call in ("start", "again"):
            self._require_idle()
            evening.start()
        elif call == "rules" and title:
            self.spectator.call(Cue(speech=" ".join((f"{title.caption()}.", *(title.rules or [title.summary])))))
        elif call == "pause" and match:
            match.pause()
        elif call == "resume" and match and match.paused and match.state.menu:
            match.state.menu, match.state.hold = None, Hold("ready", READY_STEPS)

    def _batch_in_sight(self) -> str:
        looks = (guest.device.look for guest in self.evening.lobby.guests if not self.evening.match)
        codes = (parse(marker.text) for look in looks if look for marker in look.markers)
        return next((code.batch for code in codes if code and code[:2] == (Kind.ANCHOR, 1)), "")

    async def _quick_room(self, batch: str) -> None:
        self._require_idle()
        payload = parse(Payload(Kind.ANCHOR, 1, batch.strip().upper()).text)
        if payload is None:
            raise UserError(f"{batch!r} is not a print batch: give the four characters at the top of the sheet.")
        room = quick_room(payload.text, printed_size(payload))
        await replace_room(self.evening, Surveyed(room, {}, ()), self._room_file)

    def _leave_results(self) -> None:
        if self.evening.match and self.evening.match.outcome:
            self.evening.stop()

    def _require_idle(self) -> None:
        self._leave_results()
        if self.evening.match:
            raise UserError("A match is under way: stop it first.")
        if self.measurement and self.measurement.busy:
            raise UserError("A calibration or a survey is under way: finish or cancel that first.")

    def _put_away(self) -> None:
        if self.measurement:
            self.measurement.close()
        self.measurement = None
