"""What spectators see and hear of a match, and its replay.

While a match is undecided, everything comes from the title's own view for seat None. Where people really were is
given out only once the match is over.
"""

import itertools
import re
from collections import deque

from msgspec import Struct, structs

from arsses.engine.game import Game, Outcome
from arsses.engine.match import Match
from arsses.engine.plan import SEAT_COLOURS, Pin, Plan
from arsses.hub.web.evening import Evening
from arsses.room.room import Object, Room
from arsses.signals.inputs import Seat
from arsses.view.hud import Meter, Panel, Text
from arsses.view.scene import Colour
from arsses.view.view import Cue

LOOK_SECONDS = 0.1
MOST_MOMENTS = 3000  # a longer replay keeps every other one
_MOMENT_SECONDS = 0.2
_NEWS_SECONDS = 5.0  # an older call is not worth saying


class Call(Struct):
    number: int
    sound: str
    speech: str


class Standing(Struct):
    seat: Seat
    name: str
    role: str  # or team
    colour: Colour
    score: int
    won: bool


class Moment(Struct):
    time: float
    plan: Plan
    cover: tuple[Object, ...]
    scores: list[int]  # by seat


class Board(Struct):
    """The match under way, or else the last one."""

    title: str
    mode: str
    room: Room | None  # None at a table
    standings: list[Standing]
    moment: Moment
    notices: list[Text | Meter]
    result: str | None
    paused: bool
    broadcasts: bool
    replay: int = 0  # once it is over, a number that differs from match to match


class Spectator:
    def __init__(self, evening: Evening) -> None:
        self.board: Board | None = None
        self._evening = evening
        self._match: Match[Game] | None = None
        self._game: Game | None = None  # a restart keeps the match, but not its game
        self._played, self._began, self._looked_at = 0, 0.0, 0.0
        self._moments: list[Moment] = []
        self._stride = _MOMENT_SECONDS
        self._calls: deque[tuple[float, Call]] = deque(maxlen=32)
        self._numbers = itertools.count(1)
        self._players = {guest.id for guest in evening.lobby.guests}

    @property
    def replay(self) -> list[Moment]:
        return self._moments if self.board and self.board.replay else []

    @property
    def latest_call(self) -> int:
        return self._calls[-1][1].number if self._calls else 0

    def calls_after(self, number: int) -> list[Call]:
        since = self._evening.clock() - _NEWS_SECONDS
        return [call for made, call in self._calls if call.number > number and made > since]

    def call(self, cue: Cue) -> None:
        if cue.sound or cue.speech:
            self._calls.append((self._evening.clock(), Call(next(self._numbers), cue.sound, cue.speech)))

    def watch(self) -> None:
        """Call before each tick."""
        if abs(self._evening.clock() - self._looked_at) >= LOOK_SECONDS:
            self.look()

    def look(self) -> None:
        self._looked_at, match = self._evening.clock(), self._evening.match
        self._greet()
        if match:
            self._follow(match)
        elif self.board and not self.board.replay:
            self.board = structs.replace(self.board, result="Stopped", paused=False, notices=[], replay=self._played)
            self.call(Cue("back", "The match was stopped."))

    def _greet(self) -> None:
        guests = self._evening.lobby.guests
        for guest in guests:
            if guest.id not in self._players and guest.plays:
                self.call(Cue(speech=f"{guest.name} joined."))
        self._players = {guest.id for guest in guests}

    def _follow(self, match: Match[Game]) -> None:
        game, setup = match.game, match.state.setup
        if game is not self._game:
            self._began = match.time if match is self._match else 0.0
            self._match, self._game, self._played, self.board = match, game, self._played + 1, None
            self._moments, self._stride = [], _MOMENT_SECONDS
            self.call(Cue(speech=f"{game.caption()}."))
        view, before = match.view(None), self.board
        for cue in view.cues:
            self.call(cue)
        if before and before.replay:
            return
        outcome, paused = match.outcome, bool(match.paused and match.state.menu)
        plan = _revealed(match.plan(), match) if outcome else match.plan()
        moment = Moment(match.time - self._began, plan, game.cover(), list(match.scores.values()))
        self._record(moment, match)
        roles, notices = _read_hud(match, () if outcome or paused else view.hud)
        self.board = Board(
            game.name, setup.mode, setup.room if "room" in game.needs else None, _standings(match, roles), moment,
            notices, outcome.reason if outcome else None, paused, match.broadcast() is not None,
            self._played if outcome else 0,
        )  # fmt: skip
        if outcome and not any(cue.speech for cue in view.cues):  # a title may announce its own
            self.call(Cue(speech=_verdict(match, outcome)))
        elif before and paused != before.paused:
            self.call(Cue(speech="Paused." if paused else "Play on."))

    def _record(self, moment: Moment, match: Match[Game]) -> None:
        if len(self._moments) >= MOST_MOMENTS:
            self._moments, self._stride = self._moments[::2], 2 * self._stride
        if match.outcome or not self._moments or moment.time - self._moments[-1].time >= self._stride:
            self._moments.append(structs.replace(moment, plan=_revealed(moment.plan, match)))


def _revealed(plan: Plan, match: Match[Game]) -> Plan:
    """With a pin for everyone who is tracked."""
    shown = {pin.seat for pin in plan.pins}
    hidden = (
        Pin(head.pose.position[:2], match.state.setup.name_of(seat), SEAT_COLOURS[seat], seat, head.doubt)
        for seat, player in match.state.inputs.players.items()
        if (head := player.head) and seat not in shown
    )
    return Plan((*plan.pins, *hidden), plan.areas)


def _read_hud(match: Match[Game], hud: tuple[Panel, ...]) -> tuple[dict[Seat, str], list[Text | Meter]]:
    """What a scoreboard says after each seat's name and score, and all the other words and meters."""
    rows = [row for panel in hud for row in panel.rows if isinstance(row, Text | Meter)]
    roles = {}
    for seat, score in match.scores.items():
        pattern = re.compile(rf"{re.escape(match.state.setup.name_of(seat))}\s+{score}(?:\s\W*(.*))?")
        for row in rows:
            if isinstance(row, Text) and (found := pattern.fullmatch(row.text)):
                roles[seat] = found[1] or ""
                rows.remove(row)
                break
    return roles, rows


def _standings(match: Match[Game], roles: dict[Seat, str]) -> list[Standing]:
    setup, teams, winners = match.state.setup, match.game.teams, match.outcome.winners if match.outcome else ()
    standings = []
    for seat, score in match.scores.items():
        role = roles.get(seat) or (teams[setup.team_of(seat)] if teams else "")
        standings.append(Standing(seat, setup.name_of(seat), role, SEAT_COLOURS[seat], score, seat in winners))
    return sorted(standings, key=lambda standing: (not standing.won, -standing.score))


def _verdict(match: Match[Game], outcome: Outcome) -> str:
    headline = outcome.reason.rstrip(".!")
    if 0 < len(outcome.winners) < len(match.state.seats):
        return f"{headline}. {' and '.join(map(match.state.setup.name_of, outcome.winners))} won."
    return f"{headline}."
