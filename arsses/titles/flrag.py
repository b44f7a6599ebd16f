"""Flrag: capture the flag, where the flag is a Joy-Con and tackles are stolen handkerchiefs."""

import math
from typing import ClassVar

from msgspec import field, structs

from arsses.engine.body import apart
from arsses.engine.bots import Actor, Move, Senses
from arsses.engine.deeds import REACH_M, Carry, Press, Regain, Rob
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.party.game import HEAD_START, ROUNDS, TIME_LIMIT, Party
from arsses.engine.party.ground import farthest, halves, middle
from arsses.engine.party.judge import OUT_SECONDS
from arsses.engine.party.tableau import BLUE, LEFT, RED, figure, prop, tableau, worn
from arsses.engine.party.wits import JOG, WAIT, Wits
from arsses.engine.party.zones import VirtualZone
from arsses.engine.plan import SEAT_COLOURS, Area, Pin
from arsses.engine.setup import Button, Option, Setup
from arsses.engine.tick import Tick, presses
from arsses.room.room import Point
from arsses.signals.inputs import Seat
from arsses.view.view import Cue, View

PLACING = structs.replace(HEAD_START, label="Time to set out the flags", default=20)
BASE = Option("base", "Radius of a Base", 1.5, 0.8, 5, 0.1, "m")
APPEAL = Option("appeal", "Time to undo a point", 8, 2, 30, unit="s")
CHORD, UNDO = frozenset({"sl", "sr"}), Button("b", "Undo")
TOGETHER_S = 1.0
COUNT_S = 10.0  # which players keep for themselves
FLAG = "Flag"
_MARGIN = 0.8  # of a Base's radius, kept clear of walls and Objects


def base_of(setup: Setup, team: int) -> Point:
    """The room's first two spawn points, or else the far end of each team's Zone."""
    if len(setup.room.spawns) >= 2:
        return setup.room.spawns[team]
    zones = halves(setup.room, setup.base)
    home, away = zones[team], middle(zones[1 - team])
    return farthest(home, away, home.space.free_radius(middle(home), BASE(setup)) * _MARGIN)


def _poster() -> View:
    thief, guard = figure(BLUE, (-0.25, -0.5, 0), LEFT + 20, "move", 1.2), figure(RED, (0.55, -0.3, 0), LEFT, "move")
    flags = prop("arena_flag", (-1.15, 0.1, 0), 1.3, tint=BLUE), prop("arena_flag", (1.0, 0.3, 0), 1.3, tint=RED)
    bases = (prop("ring", (*flag.pose.position[:2], 0.01), 0.7, tint=flag.tint, glow=1) for flag in flags)
    return tableau(thief, guard, worn("controller", thief, (0, -0.27, 0.66), 0.36, RED), *flags, *bases)


class Flrag(Party):
    name = "flrag"
    summary = "Steal the other team's Joy-Con, and mind your handkerchief."
    players = (4, 8)
    modes = ("classic",)
    teams = ("Team A", "Team B")
    equipment = "A Joy-Con for each team, and a handkerchief tucked into each belt."
    rules = (
        "Each team lays its Joy-Con in its Base. Fetch the other team's.",
        "If anyone steals your handkerchief, even a teammate, hand them any Joy-Con, stand still and count ten aloud.",
        "To score, be in your own Base and press SL and SR on your own Joy-Con, then at once on theirs.",
        "B on either Joy-Con undoes a point just scored. The best of three wins.",
    )
    poster = _poster()
    options = (ROUNDS, TIME_LIMIT, PLACING, BASE, APPEAL, OUT_SECONDS)
    buttons = (Button("sl", "SL"), Button("sr", "SR"), UNDO)
    calls: ClassVar[dict[str, str]] = {"place": "Lay each Joy-Con in its Base", "raid": "Go!", "appeal": "B undoes it"}
    when_unseen = ""

    chords: dict[int, float] = field(default_factory=dict)  # when each team's Joy-Con last had SL and SR pressed
    scorers: int = 0

    @phase(PLACING)
    def place(self, tick: Tick) -> None:
        pass

    @phase(TIME_LIMIT)
    def raid(self, tick: Tick) -> Outcome | None:
        for team, flag in self._flags(tick.setup).items():
            down = presses(tick.previous, tick.inputs, flag)
            if down & CHORD and down | tick.player(flag).buttons >= CHORD:
                self.chords[team] = tick.time
        if len(self.chords) == 2:
            (first, team), (second, other) = sorted((time, team) for team, time in self.chords.items())
            self.chords = {other: second} if second - first > TOGETHER_S else {}
            if not self.chords and self._claim(tick, team, clear=first < second):
                return None
        return self.end_round(tick, "Nobody scored", best_of=True) if tick.time_is_up else None

    @phase(APPEAL)
    def appeal(self, tick: Tick) -> Outcome | None:
        if tick.entering:
            self.tell(tick, Cue("seal", f"{self.teams[self.scorers]} scores. B undoes it."))
        if any(tick.pressed(flag, UNDO.name) for flag in self._flags(tick.setup).values()):
            self.award(tick.setup.team(self.scorers), -1)
            self.restart_round(tick, "The point is undone")
            return None
        return self.end_round(tick, f"{self.teams[self.scorers]} scored", best_of=True) if tick.time_is_up else None

    def _claim(self, tick: Tick, team: int, clear: bool) -> bool:
        if not clear or not self._may_be_home(tick, team):
            reason = "Score from your own Base" if clear else "Again, with your own Joy-Con first"
            self.tell(tick, Cue("miss", reason, "buzz"), [*self._flags(tick.setup).values(), None])
            return False
        self.scorers = team
        self.award(tick.setup.team(team), 1)
        tick.go(self.appeal)
        return True

    def _may_be_home(self, tick: Tick, team: int) -> bool:
        """Bots in a team of people only hold the seats of those with no device, who might be anywhere."""
        base, members = base_of(tick.setup, team), [seat for seat in tick.setup.team(team) if seat in self.present]
        if len({tick.player(seat).virtual for seat in members}) > 1:
            return True
        fixes = (self.trails.now(seat) for seat in members if not self.judge.suspends(seat, tick.time))
        return any(not fix or apart(fix.place, base) - 2 * fix.doubt <= tick.option(BASE) for fix in fixes)

    def _flags(self, setup: Setup) -> dict[int, Seat]:
        """By team: the first of its seats that is still here."""
        return {setup.team_of(seat): seat for seat in sorted(self.present, reverse=True)}

    def on_leave(self, tick: Tick, seat: Seat) -> Outcome | None:
        flag = self._flags(tick.setup).get(tick.setup.team_of(seat))
        if flag is None:
            return self.finish(tick, "The other team has left", self.present)
        if seat < flag and tick.phase != "appeal":
            self.restart_round(tick, "A flag has left")
        return None

    def penalise(self, tick: Tick, seat: Seat) -> None:
        """Points belong to the team, so the suspension is all."""

    def opening(self, setup: Setup) -> str:
        return f"The flags are {' and '.join(setup.name_of(flag) for flag in sorted(self._flags(setup).values()))}."

    def shown(self, viewer: Viewer) -> set[Seat]:
        return self.present

    def roles(self, viewer: Viewer) -> dict[Seat, str]:
        flags = self._flags(viewer.setup).values()
        return {seat: self.teams[viewer.setup.team_of(seat)] + f" {FLAG}" * (seat in flags) for seat in self.present}

    def status(self, viewer: Viewer) -> str:
        return "Bring their flag to your Base, then press SL and SR on both" if viewer.phase == "raid" else ""

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        offered = (UNDO,) if phase == "appeal" else tuple(each for each in self.buttons if each.name in CHORD)
        return offered if seat in self._flags(setup).values() else ()

    def goal(self, viewer: Viewer) -> Pin | None:
        if viewer.phase != "place" or viewer.seat is None:
            return None
        team = viewer.setup.team_of(viewer.seat)
        return Pin(base_of(viewer.setup, team), "Your Base", SEAT_COLOURS[team])

    def areas(self, viewer: Viewer) -> list[Area]:
        bases = (VirtualZone(base_of(viewer.setup, team), BASE(viewer.setup)) for team in range(2))
        return [base.area(self.teams[team], SEAT_COLOURS[team]) for team, base in enumerate(bases)]

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Raider(seat, seed, skill)


class Raider(Wits):
    """Everyone keeps an eye on both flags. Each team's first seat guards, and the rest raid."""

    _pressed_own = -math.inf

    def act(self, senses: Senses) -> Move:
        setup, seat, hands = senses.setup, senses.seat, senses.hands
        team, roles = setup.team_of(seat), self.roles(senses)
        flags = {setup.team_of(each): each for each, role in roles.items() if role.endswith(FLAG)}
        if len(flags) < 2 or senses.phase in ("briefing", "appeal"):
            return structs.replace(WAIT, deeds=(Regain(),), seconds=0.5)
        ours, theirs, home = flags[team], flags[1 - team], base_of(setup, team)
        at_home, thief = apart(senses.eye, home) < 0.5, hands.carriers.get(ours)
        if senses.phase == "place" or thief == seat:
            return Move(go=home, pace=self.sprint, deeds=(Carry(ours, False),) * at_home)
        if hands.carriers.get(theirs) == seat and thief is None:
            return self._score(senses, ours, theirs) if at_home else self.chase(home)
        move = self._run(senses, ours, theirs, home)
        foes = (each for each, head in senses.seen.items() if apart(senses.eye, head) < REACH_M)
        foe = next(
            (each for each in foes if setup.team_of(each) != team and not hands.is_stopped(each, senses.time)), None
        )
        if foe is not None and self.dice.random() < 0.15 + 0.3 * self.skill:
            return structs.replace(move, deeds=(Rob(foe, COUNT_S),))
        return move

    def _run(self, senses: Senses, ours: Seat, theirs: Seat, home: Point) -> Move:
        hands, team_of = senses.hands, senses.setup.team_of
        stolen = ours in hands.carriers and team_of(hands.carriers[ours]) != team_of(senses.seat)
        if stolen and (place := hands.place_of(ours)):
            return self.chase(place)
        if senses.seat == ours:
            near = (
                head for each, head in senses.seen.items() if team_of(each) != team_of(ours) and apart(head, home) < 3
            )
            return self.chase(next(near, home))
        if prize := hands.place_of(theirs):
            return structs.replace(self.chase(prize), deeds=(Carry(theirs),))
        return self.roam(senses, JOG)

    def _score(self, senses: Senses, ours: Seat, theirs: Seat) -> Move:
        second = senses.time - self._pressed_own < TOGETHER_S
        self._pressed_own = -math.inf if second else senses.time
        return Move(deeds=(Press(theirs if second else ours, CHORD),), seconds=1.5 if second else 0.4)
