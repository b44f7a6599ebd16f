"""One match of any title, stepped a tick at a time."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Generic

from msgspec import structs

from arsses.engine.dice import Dice
from arsses.engine.game import Game, JoyConUse, Outcome, Viewer, phases_of
from arsses.engine.menu import Menu
from arsses.engine.plan import Plan
from arsses.engine.screens import screen
from arsses.engine.setup import FIELD, Entrant, Setup, furnished, settled_lobby, settled_options
from arsses.engine.state import G, Hold, Results, State, TitleFinder, decode, encode, state_hash
from arsses.engine.tick import TICK_RATE, Effects, Tick, player_in, presses
from arsses.errors import UserError
from arsses.room.room import Room
from arsses.signals.inputs import BestScores, Inputs, Request, SaveScore, Seat, Thought
from arsses.view.view import Broadcast, Cue, View

READY_STEPS = TICK_RATE  # from being able to play again to playing
RESULTS_TICKS = 2 * TICK_RATE  # before the results take a press, so that the last blow does not dismiss them
_CUES_KEPT = 32  # for a viewer who is not looking

RESUME, RESTART, AGAIN, QUIT = "Resume", "Restart", "Play again", "Quit"


class Match(Generic[G]):
    def __init__(self, state: State[G]) -> None:
        self.state = state
        self.quit = False  # someone chose to leave; the host should stop
        self._cues_raised = 0
        self._cues: dict[Seat | None, deque[Cue]] = {seat: deque(maxlen=_CUES_KEPT) for seat in (*state.seats, None)}
        self._overheard: dict[Seat, deque[Cue]] = {seat: deque(maxlen=_CUES_KEPT) for seat in state.seats}

    @classmethod
    def start(
        cls,
        title: type[G],
        mode: str | None = None,
        players: int | None = None,
        seed: int = 0,
        *,
        room: Room | None = None,
        lobby: Sequence[Entrant] = (),
        options: Mapping[str, float] | None = None,
        brief: bytes = b"",
    ) -> "Match[G]":
        """A new match; by default of the title's first mode, with the lobby or else its fewest players."""
        fewest, most = title.players
        players = max(fewest, len(lobby)) if players is None else players
        mode = title.modes[0] if mode is None else mode.lower()
        if mode not in title.modes:
            raise UserError(f"{title.name} has no mode called {mode!r}: choose from {', '.join(title.modes)}.")
        if not fewest <= players <= most:
            raise UserError(f"{title.name} cannot seat {players} players: choose from {fewest} to {most}.")
        setup = Setup(
            room or (FIELD if "room" in title.needs else Room()),
            settled_lobby(lobby, players, title.teams),
            settled_options(title.options, options or {}),
            mode,
            brief,
        )
        first = next(iter(phases_of(title)))
        return cls(State(title(), tuple(range(players)), Dice.seeded(seed), first, setup=setup))

    @staticmethod
    def resume(snapshot: bytes, find_title: TitleFinder) -> "Match[Game]":
        return Match(decode(snapshot, find_title))

    def snapshot(self) -> bytes:
        return encode(self.state)

    def state_hash(self) -> str:
        return state_hash(self.state)

    @property
    def game(self) -> G:
        return self.state.game

    @property
    def room(self) -> Room:
        """The room with the title's virtual cover in it."""
        return furnished(self.state.setup.room, self.game.cover())

    @property
    def time(self) -> float:
        return self.state.time

    @property
    def outcome(self) -> Outcome | None:
        return self.state.results.outcome if self.state.results else None

    @property
    def scores(self) -> dict[Seat, int]:
        return {seat: self.game.score_of(seat) for seat in self.state.seats}

    @property
    def paused(self) -> bool:
        return not self.state.results and bool(self.state.menu or self.state.hold)

    @property
    def milestone(self) -> object:
        """Changes with whatever a player would mind losing: a point, a phase, the result, or a turn's answered move."""
        return self.state.phase, self.scores, self.outcome, self.game.turn_based and self._cues_raised

    def pause(self) -> None:
        """Open the pause menu, as for a match just resumed. It is not an input, so call it before journalling."""
        if not self.state.results:
            self.state.menu = Menu((RESUME, RESTART, QUIT))

    def step(self, inputs: Inputs) -> list[Request]:
        """Run one tick, and return what the rules ask of the host."""
        state, effects = self.state, Effects()
        previous, state.inputs = state.inputs, inputs
        people = [seat for seat in state.seats if not player_in(inputs, seat).virtual]  # bots keep out of the menus
        pressed = frozenset[str]().union(*(presses(previous, inputs, seat) for seat in people))
        self._take_replies()
        if state.results:
            self._show_results(state.results, pressed, effects)
        elif state.menu:
            self._follow_menu(state.menu, pressed, effects)
        elif "pause" in pressed:
            self.pause()
            effects.cues.append((Cue("back"), None))
        elif not self._holding(people or state.seats):
            self._run_rules(previous, effects)
        self._cues_raised += len(effects.cues)
        for cue, audience in effects.cues:
            for seat in self._cues if audience is None else audience:
                self._cues[seat].append(cue)
                if seat is not None:
                    self._overheard[seat].append(cue)
        return effects.requests

    def peek(self, seat: Seat | None) -> View:
        """A seat's view, or a spectator's, without its cues. Bots read this, so as not to take them from a screen."""
        state = self.state
        view = state.game.view(self._viewer(seat))
        hud = view.hud
        if panel := screen(state):
            hud = (*(other for other in hud if other.corner not in ("top", "centre", "bottom")), panel)
        return structs.replace(view, time=state.time, hud=hud)

    def view(self, seat: Seat | None) -> View:
        """The view with the cues raised since this viewer's previous one."""
        cues = tuple(self._cues[seat])
        self._cues[seat].clear()
        return structs.replace(self.peek(seat), cues=cues)

    def overheard(self, seat: Seat) -> tuple[Cue, ...]:
        """A bot's own copy of its seat's cues since it last asked."""
        cues = tuple(self._overheard[seat])
        self._overheard[seat].clear()
        return cues

    def plan(self) -> Plan:
        return self.game.plan(self._viewer(None))

    def joycon(self, seat: Seat) -> JoyConUse:
        """In a menu, the trigger belongs to the menu."""
        use = JoyConUse() if self.outcome else self.game.joycon(self._viewer(seat))
        return use._replace(infrared=use.infrared and not self.paused)

    def broadcast(self) -> Broadcast | None:
        return self.game.broadcast(self._viewer(None))

    def _viewer(self, seat: Seat | None) -> Viewer:
        state = self.state
        start, seconds = state.phase_start / TICK_RATE, phases_of(type(state.game))[state.phase].seconds_in(state.setup)
        now = state.results.since / TICK_RATE if state.results else state.time
        left = None if seconds is None else min(max(start + seconds - now, 0.0), seconds)
        return Viewer(
            seat, state.time, state.phase, start, state.inputs, self.outcome, state.mode, state.seats, state.setup, left
        )

    def _take_replies(self) -> None:
        """Even in a pause, so that none is lost."""
        state = self.state
        for reply in state.inputs.replies:
            if isinstance(reply, BestScores) and state.results:
                state.results.best = reply
            for thinking in state.thinking.values():
                if isinstance(reply, Thought) and reply.ticket == thinking.ticket:
                    thinking.answer = reply.answer

    def _run_rules(self, previous: Inputs, effects: Effects) -> None:
        state = self.state
        state.ticks += 1
        phase = phases_of(type(state.game))[state.phase]
        age = state.ticks - state.phase_start
        seconds = phase.seconds_in(state.setup)
        left = None if seconds is None else max(round(seconds * TICK_RATE) - age - 1, 0) / TICK_RATE
        tick = Tick(
            state.time, state.mode, state.seats, state.dice, state.inputs, previous, age == 0, left == 0, effects,
            state.setup, state.thinking, state.phase, left,
        )  # fmt: skip
        if outcome := state.game.before_phase(tick) or phase.rule(state.game, tick):
            state.results = Results(outcome, state.ticks)
            if state.game.keeps_best_scores:
                tick.request(SaveScore(state.game.name, state.mode, max(self.scores.values())))
        elif tick.next_phase or tick.time_is_up:
            state.phase, state.phase_start = tick.next_phase or phase.next, state.ticks + 1

    def _holding(self, people: Sequence[Seat]) -> bool:
        """Stop the clock while nobody can play, and for a moment after. One seat among several just waits."""
        state = self.state
        staying = [player for seat in people if not (player := player_in(state.inputs, seat)).left]
        players = [player for player in staying if player.connected]
        blind = "head" in state.game.needs and not any(player.head for player in players)
        state.blind_steps = state.blind_steps + 1 if blind else 0
        ready_steps = READY_STEPS if state.ticks else 0
        if not players or (state.game.turn_based and len(players) < len(staying)):
            state.hold = Hold("controller", ready_steps)
        elif blind and (state.hold or not state.ticks or state.blind_steps > state.game.blink_s * TICK_RATE):
            state.hold = Hold("tracking", ready_steps)
        elif state.hold:
            state.hold = Hold("ready", state.hold.steps_left - 1) if state.hold.steps_left else None
        return state.hold is not None

    def _show_results(self, results: Results, pressed: frozenset[str], effects: Effects) -> None:
        state = self.state
        state.ticks += 1  # the closing animations play on
        if state.menu:
            self._follow_menu(state.menu, pressed, effects)
        elif state.ticks - results.since >= RESULTS_TICKS:
            state.menu = Menu((AGAIN, QUIT))

    def _follow_menu(self, menu: Menu, pressed: frozenset[str], effects: Effects) -> None:
        state = self.state
        choice = menu.choose(pressed, effects, state.seats)
        if choice == QUIT:
            self.quit, menu.cursor = True, 0  # a snapshot taken now comes back paused, on "Resume"
        elif choice in (RESTART, AGAIN):
            title = type(state.game)
            state.game, state.phase, state.phase_start = title(), next(iter(phases_of(title))), state.ticks + 1
            state.menu = state.hold = state.results = None
            state.thinking = {}
        elif not state.results and (choice == RESUME or pressed & {"pause", "b"}):
            state.menu, state.hold = None, Hold("ready", READY_STEPS)
