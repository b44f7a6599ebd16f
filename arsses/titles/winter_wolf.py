"""Winter Wolf: freeze tag. One hunts, and the rest free each other."""

from typing import ClassVar

from msgspec import field, structs

from arsses.engine.body import apart
from arsses.engine.bots import Actor, Move, Senses
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.party.game import DEFEATED, HEAD_START, OUT, ROUNDS, TIME_LIMIT, Party
from arsses.engine.party.tableau import GREEN, RED, RIGHT, figure, prop, tableau
from arsses.engine.party.wits import JOG, Wits
from arsses.engine.setup import Option, Setup
from arsses.engine.tick import Tick
from arsses.geometry.pose import Vec3
from arsses.signals.inputs import Seat
from arsses.view.view import Cue, View

IMMUNITY = Option("immunity", "Safety after a rescue", 3, 0, 15, unit="s")
HUNTER, CAPTURED = "Hunter", "Captured"
FREED = Cue("summon", "You are free", "phase")
_ALARM_M, _MEMORY_S = 4.0, 2.0


def _poster() -> View:
    frozen = figure((0.75, 0.93, 1.0, 1.0), (-0.05, 0.3, 0), 10, "stunned")
    ice = prop("orb", (-0.05, 0.3, 0.6), 1.25, tint=(0.6, 0.9, 1.0, 0.45), glow=0.6)
    chase = figure(RED, (-0.95, -0.45, 0), RIGHT, "move", 1.3), figure(GREEN, (0.9, -0.45, 0), RIGHT, "move", 1.0)
    return tableau(frozen, ice, *chase, prop("fir_tree", (1.15, 0.6, 0), 1.5), prop("fir_tree", (-1.3, 0.6, 0), 1.2))


class WinterWolf(Party):
    name = "winter-wolf"
    summary = "Freeze tag: flee the Hunter, and free your friends."
    players = (3, 8)
    modes = ("classic",)
    equipment = "A Joy-Con or a phone each. Cameras and bibs judge the touches; without them, both press the trigger."
    rules = (
        "The Hunter stands still for a minute while everyone scatters, and then has five minutes.",
        "Whoever the Hunter comes within Range of is Captured, and must stand still until a friend does the same.",
        "If all are Captured at once, the Hunter wins two points for each.",
        "Otherwise each free runner wins as many points as there are free runners.",
    )
    poster = _poster()
    options = (ROUNDS, TIME_LIMIT, HEAD_START, IMMUNITY, *Party.options)
    calls: ClassVar[dict[str, str]] = {"scatter": "Scatter! Hunter, stand still", "hunt": "The Hunter is loose"}

    hunters: list[Seat] = field(default_factory=list)  # of each round so far
    captured: set[Seat] = field(default_factory=set)
    safe_until: dict[Seat, float] = field(default_factory=dict)

    def start_round(self, tick: Tick) -> None:
        others = self.playing - set(self.hunters[-1:])
        fewest = min(map(self.hunters.count, others))
        self.hunters.append(self.by_lot(tick, (seat for seat in others if self.hunters.count(seat) == fewest)))
        self.captured = set()

    @phase(HEAD_START)
    def scatter(self, tick: Tick) -> None:
        self.hold_still(self.hunters[-1:])

    @phase(TIME_LIMIT)
    def hunt(self, tick: Tick) -> Outcome | None:
        hunter = self.hunters[-1]
        runners = self.playing - {hunter}
        exposed = [seat for seat in runners - self.captured if tick.time >= self.safe_until.get(seat, 0.0)]
        caught = self.touched(tick, [hunter], exposed)
        # A capture beats a rescue on the same tick.
        freed = self.touched(tick, runners - self.captured - caught, self.captured) if self.captured else set()
        self.captured = (self.captured - freed | caught) & runners
        for seat in sorted(caught):
            self.tell(tick, DEFEATED, [seat])
            tick.cue(Cue(speech=f"{tick.setup.name_of(seat)} is captured"), [None])
        for seat in sorted(freed):
            self.safe_until[seat] = tick.time + tick.option(IMMUNITY)
            self.tell(tick, FREED, [seat])
        self.hold_still(self.captured)
        if not (free := runners - self.captured):
            self.award([hunter], 2 * len(runners))
            return self.end_round(tick, "All are captured")
        if tick.time_is_up:
            self.award(free, len(free))
            return self.end_round(tick, "The runners held out")
        return None

    def on_leave(self, tick: Tick, seat: Seat) -> None:
        if seat in self.hunters[-1:]:
            self.restart_round(tick, "The Hunter has left")

    def opening(self, setup: Setup) -> str:
        return f"{setup.name_of(self.hunters[-1])} is the Hunter."

    def hiding(self) -> set[Seat]:
        return self.playing - self.captured - set(self.hunters[-1:])

    def shown(self, viewer: Viewer) -> set[Seat]:
        return self.captured

    def roles(self, viewer: Viewer) -> dict[Seat, str]:
        return dict.fromkeys(self.captured, CAPTURED) | dict.fromkeys(self.hunters[-1:], HUNTER) | self.sidelined()

    def status(self, viewer: Viewer) -> str:
        if viewer.seat in self.captured:
            return "Captured: stand still until a friend comes"
        if viewer.seat in self.hunters[-1:]:
            return "You are the Hunter: " + ("catch them all" if viewer.phase == "hunt" else "stand still")
        hunter = viewer.setup.name_of(self.hunters[-1])
        return f"Keep away from {hunter}" + ", and touch the Captured to free them" * bool(self.captured)

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Runner(seat, seed, skill)


class Runner(Wits):
    def __init__(self, seat: Seat, seed: int, skill: float = 0.5) -> None:
        super().__init__(seat, seed, skill)
        self._hunting_pace = self.sprint * self.dice.uniform(0.3, 1.7)  # some Hunters plod, and some outrun anyone
        self._threat: Vec3 | None = None  # where the Hunter was last seen
        self._fear_until = 0.0

    def act(self, senses: Senses) -> Move:
        roles = self.roles(senses)
        role = roles.get(senses.seat)
        if senses.phase == "briefing":
            return self.gather(senses)
        if role == OUT or (role == HUNTER and senses.phase == "scatter"):
            return self.forget()
        if role == CAPTURED:
            return Move(seconds=0.5)
        if role == HUNTER:
            prey = self.nearest(senses, "")
            move = self.roam(senses) if prey is None else self.tag(senses, prey)
            return structs.replace(move, pace=self._hunting_pace)
        return self._run(senses, CAPTURED in roles.values())

    def _run(self, senses: Senses, needed: bool) -> Move:
        hunter, friend = self.nearest(senses, HUNTER), self.nearest(senses, CAPTURED)
        if hunter is not None:
            self._threat, self._fear_until = senses.seen[hunter], senses.time + _MEMORY_S
        threat = self._threat or (*senses.setup.base, 0.0)
        wary = senses.phase == "hunt" and senses.time < self._fear_until
        if wary and apart(senses.eye, threat) < _ALARM_M:
            return self.flee(senses, threat)
        if friend is not None and not (wary and apart(senses.seen[friend], threat) < _ALARM_M):
            return self.tag(senses, friend)
        if wary:
            return Move(aim=threat)
        return self.roam(senses, JOG) if needed else self.hide(senses, [threat])
