"""Hide & Shoot: hide and seek, in which being found starts a race to the base."""

from typing import ClassVar

from msgspec import field

from arsses.engine.body import apart
from arsses.engine.bots import Actor, Move, Senses
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.party import hud
from arsses.engine.party.game import DEFEATED, HIDING, ROUNDS, TIME_LIMIT, Party, time_to_hide
from arsses.engine.party.ground import fitted
from arsses.engine.party.shots import CONFIRM
from arsses.engine.party.tableau import BLUE, GREEN, RED, RIGHT, beam, figure, prop, sign, tableau
from arsses.engine.party.wits import Wits
from arsses.engine.plan import Area, Pin
from arsses.engine.setup import Button, Option, Setup
from arsses.engine.tick import Tick
from arsses.room.room import circle
from arsses.signals.inputs import Seat
from arsses.view.view import Cue, View

TRUCE = Option("truce", "No shooting from this near the base", 3, 0, 10, 0.5, "m")
SEEKER, RUNNING, FREE, CAPTURED = "Seeker", "Running", "Free", "Captured"
_SHARE_OF_A_SMALL_ROOM = 0.5


def truce_m(setup: Setup) -> float:
    return fitted(setup.room, setup.base, TRUCE(setup), _SHARE_OF_A_SMALL_ROOM)


def _poster() -> View:
    seeker, found = figure(RED, (-1.05, -0.3, 0), RIGHT + 15, size=1.2), figure(BLUE, (0.15, 0.3, 0), 0, "hit", 1.0)
    runner, base = figure(GREEN, (1.15, -0.2, 0), -50, "move", 0.95), (0.45, -0.8, 0.01)
    home = prop("ring", base, 0.8, tint=GREEN, glow=1), prop("arena_flag", base, 0.55, tint=GREEN)
    return tableau(seeker, found, runner, *home, *beam(seeker, found), sign("!", found), prop("hedge", (0.15, 0, 0), 1))


class HideAndShoot(Party):
    name = "hide-and-shoot"
    summary = "Hide, and reach the base before the Seeker does."
    players = (4, 8)
    modes = ("classic",)
    equipment = "A Joy-Con or a phone each. Cameras and bibs judge shots and arrivals; without them, players do."
    rules = (
        "The Seeker stands still with eyes shut, ten seconds for each player, while everyone hides.",
        "Reach the base and you are Free, which wins a point.",
        "If the Seeker shoots you, you both race to the base. Lose, and you are Captured.",
        "The Seeker cannot shoot from beside the base, and wins a point by capturing more than go Free.",
    )
    poster = _poster()
    options = (ROUNDS, TIME_LIMIT, HIDING, TRUCE, *Party.options)
    buttons = (Button("trigger", "Fire"), CONFIRM)
    calls: ClassVar[dict[str, str]] = {"hide": "Hide! Seeker, shut your eyes", "seek": "Here comes the Seeker"}
    aiming_phase, when_unseen = "seek", "Unseen by cameras: own up to a hit, and say when you are home"

    seeker: Seat | None = None
    running: set[Seat] = field(default_factory=set)
    free: set[Seat] = field(default_factory=set)
    captured: list[Seat] = field(default_factory=list)  # in order
    hid: set[Seat] = field(default_factory=set)  # whoever waits beside the base has not, and cannot go Free

    def start_round(self, tick: Tick) -> None:
        heirs = [seat for seat in (*self.captured, self.seeker) if seat in self.playing]
        self.seeker = heirs[0] if heirs else self.by_lot(tick, self.playing)
        self.running, self.free, self.captured, self.hid = set(), set(), [], set()

    @phase(time_to_hide)
    def hide(self, tick: Tick) -> None:
        self.hold_still(self._seekers)

    @phase(TIME_LIMIT)
    def seek(self, tick: Tick) -> Outcome | None:
        self.hid |= {seat for seat in self._hiders - self.hid if not self._in_truce(tick, seat)}
        found = set()
        for shooter, target, *_ in self.shots(tick, self._seekers, self._hiders - self.running):
            if target is not None and not self._in_truce(tick, shooter):
                found.add(target)
                self.running.add(target)
                self.feel(tick, shooter, target)
                self.tell(tick, Cue(speech=f"{tick.setup.name_of(target)} is found. Run!"), [shooter, target, None])
        # The press that owns up to a shot is not also an arrival. A dead heat goes to the hider.
        for seat in self.at_base(tick, (self.hid | self.running) - found):
            self._settle(tick, seat, free=True)
        if self.running and self.at_base(tick, self._seekers):
            for seat in sorted(self.running & self.playing):
                self._settle(tick, seat, free=False)
        for seat in tick.dice.shuffled(sorted(self._hiders)) if tick.time_is_up else ():
            self._settle(tick, seat, free=False)
        if self._hiders:
            return None
        self.award(self._seekers, int(len(self.captured) > len(self.free)))
        return self.end_round(tick, f"{len(self.free)} Free, {len(self.captured)} Captured")

    @property
    def _seekers(self) -> set[Seat]:
        return {seat for seat in self.playing if seat == self.seeker}

    @property
    def _hiders(self) -> set[Seat]:
        return self.playing - {self.seeker}

    def _in_truce(self, tick: Tick, seat: Seat) -> bool:
        fix = self.trails.now(seat)
        return fix is not None and apart(fix.place, tick.setup.base) + fix.doubt < truce_m(tick.setup)

    def _settle(self, tick: Tick, seat: Seat, free: bool) -> None:
        self.excluded.add(seat)
        self.running.discard(seat)
        if free:
            self.free.add(seat)
            self.award([seat], 1)
        else:
            self.captured.append(seat)
        self.tell(tick, Cue("summon", rumble="phase") if free else DEFEATED, [seat])
        words = f"{tick.setup.name_of(seat)} is {FREE if free else CAPTURED}"
        self.tell(tick, Cue(speech=words), [seat, self.seeker, None])

    def on_leave(self, tick: Tick, seat: Seat) -> None:
        self.running.discard(seat)
        if seat == self.seeker:
            self.restart_round(tick, "The Seeker has left")

    def opening(self, setup: Setup) -> str:
        return "".join(f"{setup.name_of(seat)} is the Seeker." for seat in self._seekers)

    def hiding(self) -> set[Seat]:
        return self._hiders - self.running

    def shown(self, viewer: Viewer) -> set[Seat]:
        return self.running

    def roles(self, viewer: Viewer) -> dict[Seat, str]:
        roles = self.sidelined() | dict.fromkeys(self.free, FREE) | dict.fromkeys(self.captured, CAPTURED)
        return roles | dict.fromkeys(self.running, RUNNING) | dict.fromkeys(self._seekers, SEEKER)

    def status(self, viewer: Viewer) -> str:
        if viewer.seat in self.running or (viewer.seat == self.seeker and self.running):
            return "Run to the base!"
        if viewer.seat == self.seeker:
            return "Find them and shoot" if viewer.phase == "seek" else "You are the Seeker"
        return "Sneak to the base" if viewer.seat in self.hid else "Hide, well away from the base"

    def warning(self, viewer: Viewer) -> str:
        return "" if viewer.seat in self.free else super().warning(viewer)

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        home = Button(CONFIRM.name, "I'm home" if seat == self.seeker or seat in self.running else "I'm hit, or home")
        return (Button("trigger", "Fire"), home) if seat == self.seeker else (home,)

    def goal(self, viewer: Viewer) -> Pin | None:
        homing = bool(self.running) if viewer.seat == self.seeker else viewer.seat in self.hid | self.running
        return Pin(viewer.setup.base, "Base", hud.GREEN) if homing else None

    def areas(self, viewer: Viewer) -> list[Area]:
        truce = Area(circle(viewer.setup.base, metres), "", hud.ALARM) if (metres := truce_m(viewer.setup)) else None
        return [area for area in (truce, self.base_area(viewer)) if area]

    def armed(self, viewer: Viewer) -> bool:
        return viewer.phase == "seek" and viewer.seat == self.seeker

    def blindfolded(self, viewer: Viewer) -> bool:
        return viewer.phase == "hide" and viewer.seat == self.seeker

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Lurker(seat, seed, skill)


class Lurker(Wits):
    _nerve: float | None = None  # when it will make a dash, whatever the Seeker does

    def act(self, senses: Senses) -> Move:
        roles, base = self.roles(senses), senses.setup.base
        role = roles.get(senses.seat)
        if senses.phase == "briefing":
            self._nerve = None
            return self.gather(senses)
        if role == SEEKER:
            return self._seek(senses, RUNNING in roles.values()) if senses.phase == "seek" else Move(seconds=0.5)
        if role:
            return self.report(senses, base) if role == RUNNING else self.forget()
        if senses.phase == "seek":
            self._nerve = self._nerve or senses.time + self.dice.uniform(10, 60)
            seeker = self.nearest(senses, SEEKER)
            if seeker is not None and apart(senses.seen[seeker], base) > apart(senses.eye, base) + 0.5:
                self._nerve = senses.time
            if senses.time >= self._nerve:
                return self.report(senses, base)
        return self.hide(senses, [base])

    def _seek(self, senses: Senses, racing: bool) -> Move:
        base = senses.setup.base
        if racing:
            return self.report(senses, base)
        clear = apart(senses.eye, base) > truce_m(senses.setup)
        return self.fire_on(senses, self.nearest(senses, "") if clear else None, self.roam(senses))
