"""Spy Behind: read the code on an opponent's back, and keep your own to the wall."""

import math
from itertools import combinations
from typing import ClassVar

from msgspec import field

from arsses.codes.printables import Bib
from arsses.engine.body import apart, bearing, direction_of
from arsses.engine.bots import Actor, Move, Senses
from arsses.engine.game import JoyConUse, Outcome, Viewer, phase
from arsses.engine.party import hud
from arsses.engine.party.figures import heading
from arsses.engine.party.game import HEAD_START, LIVES, NAG, TIME_LIMIT, Party
from arsses.engine.party.judge import OUT_SECONDS
from arsses.engine.party.ranges import surely_within
from arsses.engine.party.tableau import AWAY, BLUE, RED, beam, figure, prop, tableau, worn
from arsses.engine.party.wits import JOG, Wits
from arsses.engine.setup import Button, Option
from arsses.engine.tick import Tick
from arsses.geometry.pose import Pose, Vec3
from arsses.signals.inputs import Seat
from arsses.view.hud import Meter, Text
from arsses.view.view import Cue, View

SUSPENSION = Option("suspension", "Suspension after a capture", 30, 5, 120, 5, "s")
SHUTTER_S = 5.0  # a press stays good this long: the IR camera exposes after two seconds, and takes one or two to send
APART_M, _PARTING_S = 3.0, 5.0
_LEGIBLE_M, _LEGIBLE_TURN, _SIGHT = 6.0, math.radians(55), math.radians(6)


def shows_back(head: Pose, eye: Vec3) -> bool:
    """Whether a sheet on someone's back would be near and square enough to read."""
    turn = math.remainder(heading(head) - bearing(eye, head.position), math.tau)
    return abs(turn) <= _LEGIBLE_TURN and apart(eye, head.position) <= _LEGIBLE_M


def _poster() -> View:
    mark, spy = figure(BLUE, (0.55, -0.4, 0), AWAY - 10, size=1.3), figure(RED, (-1.0, -0.7, 0), 90, "move", 1.0)
    code, hedge = worn("back_code", mark, (0, 0.17, 0.66), 0.3), prop("hedge", (-0.3, 0.6, 0), 1.2)
    return tableau(mark, spy, code, hedge, *beam(spy, mark))


class SpyBehind(Party):
    name = "spy-behind"
    summary = "Capture the code on an opponent's back, and never show your own."
    players = (2, 4)
    modes = ("time", "stock")
    equipment = "A printed code on each back, and a phone, a headset or a right Joy-Con each."
    rules = (
        "Wear your code on your back, and scatter.",
        "Hold an opponent's code under your sight and press the trigger to win a point.",
        "You are then both suspended, and must go separate ways.",
        "In Time, most points wins. In Stock, each capture costs a life, and the last one left wins.",
    )
    poster = _poster()
    options = (TIME_LIMIT, LIVES, HEAD_START, SUSPENSION, OUT_SECONDS)
    buttons = (Button("trigger", "Capture"),)
    printables = tuple(Bib(number) for number in range(1, 5))
    calls: ClassVar[dict[str, str]] = {"scatter": "Go separate ways", "stalk": "Watch your back"}
    when_unseen = ""

    lives: dict[Seat, int] = field(default_factory=dict)  # in Stock
    shutters: dict[Seat, float] = field(default_factory=dict)  # open until then
    parting: list[tuple[Seat, Seat, float]] = field(default_factory=list)  # who must go separate ways, and since when

    def start_round(self, tick: Tick) -> None:
        self.lives = dict.fromkeys(tick.seats if tick.mode == "stock" else (), int(tick.option(LIVES)))

    @phase(HEAD_START)
    def scatter(self, tick: Tick) -> None:
        if tick.entering:
            self.parting = [(first, second, tick.time) for first, second in combinations(tick.seats, 2)]
        self._keep_apart(tick)

    @phase(lambda setup: TIME_LIMIT(setup) if setup.mode == "time" else None)
    def stalk(self, tick: Tick) -> Outcome | None:
        if self.parting:
            self.parting = [pair for pair in self.parting if pair[0] in self.benched and pair[1] in self.benched]
            self._keep_apart(tick)
        readings = [reading for seat in self.able(tick, self.playing) if (reading := self._reading(tick, seat))]
        for _, spy, target in sorted(readings):
            if len(self.in_play([spy, target])) == 2:
                self._capture(tick, spy, target)
        if self.lives and len(self.playing) <= 1:
            return self.finish(tick, "Last one standing", self.playing)
        return self.finish(tick, "Time is up", self.leaders()) if tick.time_is_up else None

    def _reading(self, tick: Tick, seat: Seat) -> tuple[float, Seat, Seat] | None:
        """When this seat read whose code."""
        for pull in tick.pulls(seat):
            self.shutters[seat] = pull.time + SHUTTER_S
            target = pull.sighted.seat if pull.sighted else None
            if target is None and pull.wand:
                target = self._unprinted(tick, seat, pull.wand.pose)
            if target is not None:
                return pull.time, seat, target
        player = tick.player(seat)
        if player.sighted and ("trigger" in player.buttons or tick.time <= self.shutters.get(seat, 0.0)):
            return tick.time, seat, player.sighted.seat
        return None

    def _unprinted(self, tick: Tick, seat: Seat, wand: Pose) -> Seat | None:
        """A bot has neither a sheet nor a camera, so where one is concerned, places and headings decide."""
        x, y, _ = direction_of(wand)
        for other in self.in_play(self.playing - {seat}):
            target = tick.player(other)
            if target.head and (target.virtual or tick.player(seat).virtual):
                head = target.head.pose
                off = math.remainder(math.atan2(y, x) - bearing(wand.position, head.position), math.tau)
                aimed = abs(off) <= _SIGHT and shows_back(head, wand.position)
                if aimed and tick.room.space.sees(wand.position, head.position):
                    return other
        return None

    def _capture(self, tick: Tick, spy: Seat, target: Seat) -> None:
        self.award([spy], 1)
        self.feel(tick, spy, target, defeated=True)
        tick.cue(Cue(speech=f"{tick.setup.name_of(spy)} captured {tick.setup.name_of(target)}"), [None, spy, target])
        for seat in spy, target:
            self.bench(tick, seat, tick.option(SUSPENSION))
        self.parting.append((spy, target, tick.time))
        self._lose_life(target)

    def _lose_life(self, seat: Seat) -> None:
        if self.lives:
            self.lives[seat] -= 1
            self.excluded |= set() if self.lives[seat] > 0 else {seat}

    def _keep_apart(self, tick: Tick) -> None:
        for first, second, since in self.parting if tick.every(2) else ():
            here, there = self.trails.now(first), self.trails.now(second)
            if here and there and tick.time - since >= _PARTING_S and surely_within(here, there, APART_M):
                self.tell(tick, NAG, [first, second])

    def penalise(self, tick: Tick, seat: Seat) -> None:
        self.award([seat], 0 if self.lives else -1)
        self._lose_life(seat)

    def hiding(self) -> set[Seat]:
        return self.playing - set(self.benched)

    def joycon(self, viewer: Viewer) -> JoyConUse:
        """From the start, so that players can try their range, and the hub can learn the bibs' batch."""
        return JoyConUse(infrared=viewer.seat in self.in_play(viewer.seats))

    def roles(self, viewer: Viewer) -> dict[Seat, str]:
        return self.sidelined()

    def status(self, viewer: Viewer) -> str:
        if viewer.seat in self.benched:
            return "Go separate ways"
        return "Aim at the code on someone's back, and press" if viewer.phase == "stalk" else ""

    def gauges(self, viewer: Viewer, seat: Seat) -> tuple[Text | Meter, ...]:
        return (hud.life(self.lives[seat], int(LIVES(viewer.setup))),) if self.lives else ()

    def armed(self, viewer: Viewer) -> bool:
        return viewer.phase == "stalk"

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Stalker(seat, seed, skill)


class Stalker(Wits):
    """It faces whoever faces it, until its patience runs out, and slips round behind anyone else."""

    def act(self, senses: Senses) -> Move:
        if senses.phase != "stalk" or self.roles(senses).get(senses.seat):
            others = list(senses.seen.values())
            return self.hide(senses, others[:1] or [senses.setup.base])
        foe = self.nearest(senses, "")
        head = None if foe is None else senses.head_of(foe)
        if head is None or self.dice.random() < 0.25:
            return self.fire_on(senses, None, self.roam(senses))
        if shows_back(head, senses.eye):
            return self.fire_on(senses, foe, Move())
        (x, y, _), facing = head.position, heading(head)
        behind = x - 2.5 * math.cos(facing), y - 2.5 * math.sin(facing)
        if not senses.room.space.is_free(behind):
            return self.roam(senses)
        return Move(go=behind, pace=JOG, aim=head.position if self.dice.random() < 0.6 else None, seconds=1.0)
