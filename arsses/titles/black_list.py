"""Black List: everyone hunts the Spy, who alone knows whose number is up."""

from typing import ClassVar

from msgspec import field, structs

from arsses.engine.body import apart
from arsses.engine.bots import Actor, Move, Senses
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.party.game import DEFEATED, HEAD_START, OUT, TIME_LIMIT, Party
from arsses.engine.party.tableau import BLUE, GREEN, RED, YELLOW, figure, prop, sign, tableau
from arsses.engine.party.wits import JOG, Wits
from arsses.engine.setup import Button, Option, Setup
from arsses.engine.tick import Tick
from arsses.signals.inputs import Seat
from arsses.view.view import Cue, View

SCATTER = structs.replace(HEAD_START, default=120)
GETAWAY = Option("getaway", "A new Spy's time to get away", 15, 0, 60, unit="s")
LOCK = Option("lock", "Trigger locked after taking nobody", 2, 0, 10, unit="s")
TAKE, RECOUNT = Button("trigger", "Take"), Button("x", "Count again")
SPY, FLEEING = "Spy", "New Spy"
LOCKED = Cue("miss", rumble="buzz:0.3")
_COUNT_AFTER_S = 1.5  # the count would otherwise cut short the rumble of whatever led to it
_GRAB_M, _ALARM_M = 1.15, 4.0


def _poster() -> View:
    places = (BLUE, -0.25), (GREEN, 0.45), (YELLOW, 1.1)
    suspects = [figure(colour, (x, 0.1, 0), 15, size=1.0) for colour, x in places]
    numbers = (sign(str(number), each, each.tint) for number, each in enumerate(suspects, 1))
    spy = figure((0.25, 0.25, 0.33, 1.0), (-0.95, -0.55, 0), 60, "move", 1.3)
    return tableau(spy, *suspects, *numbers, prop("ring", (0.45, 0.1, 0.01), 0.8, tint=RED, glow=1))


class BlackList(Party):
    name = "black-list"
    summary = "Everyone hunts the Spy, and the Spy hunts one of you."
    players = (4, 8)
    modes = ("classic",)
    equipment = "A Joy-Con or a phone each. Cameras and bibs judge the touches; without them, both press the trigger."
    rules = (
        "Remember your numbers. Everyone stands still for two minutes while the Spy slips away.",
        "The Spy counts the pulses, and may take only the player with that number, who is then out.",
        "Anyone may take the Spy, who is then out, and become the Spy.",
        "To take someone, press the trigger within Range: the earlier press wins. The last one standing wins.",
    )
    poster = _poster()
    options = (TIME_LIMIT, SCATTER, GETAWAY, LOCK, *Party.options)
    buttons = (TAKE, RECOUNT)
    calls: ClassVar[dict[str, str]] = {"scatter": "Spy, go! Everyone else, stand still", "hunt": "Find the Spy"}

    spy: Seat = 0
    marked: Seat | None = None  # the Number Player, whose number is one more than their seat
    count_at: float = -1.0
    safe_until: float = 0.0
    locked_until: dict[Seat, float] = field(default_factory=dict)

    def start_round(self, tick: Tick) -> None:
        self.spy, self.marked = self.by_lot(tick, self.playing), None

    @phase(SCATTER)
    def scatter(self, tick: Tick) -> None:
        self.hold_still(self.playing - {self.spy})

    @phase(TIME_LIMIT)
    def hunt(self, tick: Tick) -> Outcome | None:
        for taker, target in self.grabs(tick, lambda taker, target: self._may_take(tick, taker, target)):
            if target is not None:
                self._take(tick, taker, target)
            elif tick.time >= self.locked_until.get(taker, 0.0):
                self.locked_until[taker] = tick.time + tick.option(LOCK)
                self.tell(tick, LOCKED, [taker])
        if len(self.playing) <= 1:
            return self.finish(tick, "Last one standing", self.playing)
        if self.marked is None or self.marked not in self.playing:
            self.marked, self.count_at = self.by_lot(tick, self.playing - {self.spy}), tick.time + _COUNT_AFTER_S
        if tick.reached(self.count_at) or tick.pressed(self.spy, RECOUNT.name):
            self.tell(tick, Cue(rumble=f"pulses:{self.marked + 1}"), [self.spy])
        return self.finish(tick, "Time is up", self.leaders()) if tick.time_is_up else None

    def _may_take(self, tick: Tick, taker: Seat, target: Seat) -> bool:
        ready = tick.time >= max(self.safe_until, self.locked_until.get(taker, 0.0))
        return ready and target == (self.marked if taker == self.spy else self.spy)

    def _take(self, tick: Tick, taker: Seat, target: Seat) -> None:
        self.excluded.add(target)
        self.tell(tick, DEFEATED, [target])
        if taker == self.spy:
            self.award([taker], 1)
            self.tell(tick, Cue("warn", f"{tick.setup.name_of(target)} is out"))
        else:
            self._recruit(tick, taker)

    def _recruit(self, tick: Tick, seat: Seat) -> None:
        self.spy, self.marked, self.safe_until = seat, None, tick.time + tick.option(GETAWAY)
        self.tell(tick, Cue("warn", f"{tick.setup.name_of(seat)} is the Spy now"))

    def on_leave(self, tick: Tick, seat: Seat) -> None:
        if seat == self.spy and self.playing:
            self._recruit(tick, self.by_lot(tick, self.playing))

    def opening(self, setup: Setup) -> str:
        return f"{setup.name_of(self.spy)} is the Spy."

    def hiding(self) -> list[Seat]:
        return [self.spy]

    def roles(self, viewer: Viewer) -> dict[Seat, str]:
        numbers = {seat: f"No. {seat + 1}" for seat in self.present}
        return numbers | {self.spy: FLEEING if viewer.time < self.safe_until else SPY} | self.sidelined()

    def status(self, viewer: Viewer) -> str:
        if viewer.seat is not None and viewer.time < self.locked_until.get(viewer.seat, 0.0):
            return "Nobody to take: your trigger is locked"
        if viewer.seat != self.spy:
            spy = viewer.setup.name_of(self.spy)
            return f"Get close to {spy}, and take them" if viewer.phase == "hunt" else f"Stand still. {spy} is the Spy"
        if self.marked is None:
            return "You are the Spy: slip away"
        return f"Take number {self.marked + 1}, {viewer.setup.name_of(self.marked)}"

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        return self.buttons if seat == self.spy else (TAKE,)

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Agent(seat, seed, skill)


class Agent(Wits):
    _marked: Seat | None = None

    def act(self, senses: Senses) -> Move:
        for name, _, count in (cue.rumble.partition(":") for cue in senses.cues):
            self._marked = int(count) - 1 if name == "pulses" else self._marked
        roles = self.roles(senses)
        role = roles.get(senses.seat)
        if senses.phase == "briefing":
            return self.gather(senses)
        if role == OUT or (senses.phase == "scatter" and role not in (SPY, FLEEING)):
            return self.forget()
        if role not in (SPY, FLEEING):
            spy = self.nearest(senses, SPY)
            return self.roam(senses) if spy is None else self._pounce(senses, spy)
        threat = next((seat for seat in senses.seen if roles.get(seat) != OUT), None)
        if senses.phase == "hunt" and threat is not None:
            if threat == self._marked and role == SPY:
                return self._pounce(senses, threat)
            if apart(senses.eye, senses.seen[threat]) < _ALARM_M:
                return self.flee(senses, senses.seen[threat])
        if senses.phase == "hunt" and role == SPY:
            return self.roam(senses, JOG)
        return self.hide(senses, list(senses.seen.values()) or [senses.setup.base])

    def _pounce(self, senses: Senses, seat: Seat) -> Move:
        near = apart(senses.eye, senses.seen[seat]) < _GRAB_M
        move = structs.replace(self.tag(senses, seat), seconds=self.dice.uniform(0.1, 0.3))
        return structs.replace(move, taps=frozenset({"trigger"})) if near else move
