"""High Tower: touch the Tower to take its place, and hold it for longest."""

import math
from typing import ClassVar

from msgspec import field, structs

from arsses.engine.body import apart
from arsses.engine.bots import Actor, Move, Senses
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.party import hud
from arsses.engine.party.game import HEAD_START, NAG, OUT, TIME_LIMIT, Party
from arsses.engine.party.ground import farthest, fitted
from arsses.engine.party.shots import CONFIRM, OWN_UP, Gun
from arsses.engine.party.tableau import BLUE, LEFT, RED, RIGHT, YELLOW, beam, figure, prop, tableau
from arsses.engine.party.wits import JOG, WAIT, Wits
from arsses.engine.plan import SEAT_COLOURS, Area, Pin
from arsses.engine.setup import Button, Option, Setup
from arsses.engine.tick import TICK_RATE, Tick
from arsses.geometry.pose import Vec3
from arsses.room.room import circle
from arsses.signals.inputs import Seat
from arsses.view.view import Cue, View

SIEGE = structs.replace(TIME_LIMIT, default=600)
SCATTER = structs.replace(HEAD_START, default=120)
RETREAT = Option("retreat", "How far to fall back when shot", 5, 2, 20, 0.5, "m")
RELOAD = Option("reload", "Time between the Tower's shots", 1, 0.3, 5, 0.1, "s")
TOWER, REPELLED = "Tower", "Falling back"
PENALTY_S = 10
_SHARE_OF_A_SMALL_ROOM = 0.8


def _poster() -> View:
    tower = figure(YELLOW, (0, 0, 0.62), RIGHT, size=0.8)
    repelled, runner = figure(RED, (1.15, -0.3, 0), LEFT, "hit", 0.9), figure(BLUE, (-1.0, -0.4, 0), RIGHT, "move", 0.9)
    return tableau(prop("watchtower", (0, 0, 0), 0.62), tower, repelled, runner, *beam(tower, repelled))


class HighTower(Party):
    name = "high-tower"
    summary = "Touch the Tower to take its place, and hold it for as long as you can."
    players = (3, 8)
    modes = ("classic",)
    equipment = "A Joy-Con or a phone each. Cameras and bibs judge shots and touches; without them, players do."
    rules = (
        "The Tower stays put, and can shoot once a second.",
        "If you are shot, you buzz and are out of play until you are five metres from the Tower.",
        "Come within Range of the Tower and you are the Tower. The old one must fall back as if shot.",
        "After ten minutes, whoever was the Tower for longest wins.",
    )
    poster = _poster()
    options = (SIEGE, SCATTER, RETREAT, RELOAD, *Party.options)
    buttons = (Button("trigger", "Fire or touch"), CONFIRM)
    calls: ClassVar[dict[str, str]] = {"scatter": "Scatter! Tower, stand still", "siege": "Storm the Tower"}
    aiming_phase = "scatter"
    when_unseen = "Unseen by cameras: own up to hits. To touch, both press the trigger"

    tower: Seat = 0
    repelled: set[Seat] = field(default_factory=set)
    retreat_m: float | None = None  # known once the Tower has been seen
    held_ticks: dict[Seat, int] = field(default_factory=dict)

    def start_round(self, tick: Tick) -> None:
        self.tower = self.by_lot(tick, self.playing)

    @phase(SCATTER)
    def scatter(self, tick: Tick) -> None:
        self.hold_still([self.tower])

    @phase(SIEGE)
    def siege(self, tick: Tick) -> Outcome | None:
        self.hold_still([self.tower])
        if self.able(tick, [self.tower]):
            self.held_ticks[self.tower] = self.held_ticks.get(self.tower, 0) + 1
        attackers = self.playing - self.repelled - {self.tower}
        self._fall_back(tick)
        for shot in self.shots(tick, [self.tower], attackers, Gun(reload_s=tick.option(RELOAD))):
            if shot.target is not None:
                self.repelled.add(shot.target)
                self.feel(tick, self.tower, shot.target)
        if touches := self.touches(tick, attackers - self.repelled, [self.tower]):
            self.repelled.add(self.tower)
            self._crown(tick, tick.dice.choice(touches).taker)
        return self.finish(tick, "Time is up", self.leaders()) if tick.time_is_up else None

    def _fall_back(self, tick: Tick) -> None:
        tower = self.trails.now(self.tower)
        if tower and self.retreat_m is None:
            self.retreat_m = fitted(tick.room, tower.place, tick.option(RETREAT), _SHARE_OF_A_SMALL_ROOM)
        for seat in sorted(self.repelled):
            if tower and self.retreat_m and (fix := self.trails.now(seat)):
                clear = math.dist(fix.place, tower.place) + math.hypot(fix.doubt, tower.doubt) >= self.retreat_m
            else:
                clear = tick.pressed(seat, CONFIRM.name)
            if clear:
                self.repelled.remove(seat)
                self.tell(tick, Cue(rumble="tap"), [seat])
            elif tick.every(0.25):
                self.tell(tick, NAG if tick.every(1) else Cue(rumble=NAG.rumble), [seat])

    def _crown(self, tick: Tick, seat: Seat) -> None:
        self.tower, self.retreat_m = seat, None
        self.repelled.discard(seat)
        self.tell(tick, Cue("summon", "You are the Tower", "phase"), [seat])
        tick.cue(Cue(speech=self.opening(tick.setup)), [None])

    def on_leave(self, tick: Tick, seat: Seat) -> None:
        self.repelled.discard(seat)
        if seat == self.tower:
            self.excluded &= set(tick.seats) - self.present  # there is no next round for anyone to wait for
            self._crown(tick, self.by_lot(tick, self.present))

    def score_of(self, seat: Seat) -> int:
        """Seconds as the Tower."""
        return self.held_ticks.get(seat, 0) // TICK_RATE

    def penalise(self, tick: Tick, seat: Seat) -> None:
        self.held_ticks[seat] = max(self.held_ticks.get(seat, 0) - PENALTY_S * TICK_RATE, 0)

    def opening(self, setup: Setup) -> str:
        return f"{setup.name_of(self.tower)} is the Tower."

    def hiding(self) -> set[Seat]:
        return self.playing - self.repelled - {self.tower}

    def shown(self, viewer: Viewer) -> list[Seat]:
        return [self.tower]

    def roles(self, viewer: Viewer) -> dict[Seat, str]:
        return dict.fromkeys(self.repelled, REPELLED) | {self.tower: TOWER} | self.sidelined()

    def status(self, viewer: Viewer) -> str:
        if viewer.seat in self.repelled:
            return f"Fall back {self.retreat_m or RETREAT(viewer.setup):.1f} m from the Tower"
        if viewer.seat == self.tower:
            return "You are the Tower: stay put" + ", and shoot" * (viewer.phase == "siege")
        tower = viewer.setup.name_of(self.tower)
        return f"Reach {tower} without being shot" if viewer.phase == "siege" else f"Hide from {tower}"

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        if seat in self.repelled:
            return (Button(CONFIRM.name, "I'm clear"),)
        return (Button("trigger", "Fire"),) if seat == self.tower else (*Party.buttons, OWN_UP)

    def goal(self, viewer: Viewer) -> Pin | None:
        tower = self.trails.now(self.tower)
        attacking = viewer.phase == "siege" and viewer.seat not in (self.tower, *self.repelled)
        return Pin(tower.place, TOWER, SEAT_COLOURS[self.tower]) if tower and attacking else None

    def areas(self, viewer: Viewer) -> list[Area]:
        tower = self.trails.now(self.tower)
        if tower and self.retreat_m and viewer.seat in self.repelled:
            return [Area(circle(tower.place, self.retreat_m), "", hud.ALARM)]
        return []

    def armed(self, viewer: Viewer) -> bool:
        return viewer.phase == "siege" and viewer.seat == self.tower

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Besieger(seat, seed, skill)


class Besieger(Wits):
    """It lurks for a while, and then rushes."""

    _tower: Vec3 | None = None  # where it was last seen
    _rush_at = 0.0

    def act(self, senses: Senses) -> Move:
        role, tower = self.roles(senses).get(senses.seat), self.nearest(senses, TOWER)
        if role == TOWER:
            return self._keep_watch(senses) if senses.phase == "siege" else WAIT
        if senses.phase == "briefing" or role == OUT:
            return WAIT
        self._tower = self._tower if tower is None else senses.seen[tower]
        place = self._tower or (*senses.setup.base, 0.0)
        if role == REPELLED:
            self._rush_at = senses.time + self.dice.uniform(1, 12)
            refuge = farthest(senses.room, (round(place[0]), round(place[1])))
            far = apart(senses.eye, place) >= RETREAT(senses.setup) or apart(senses.eye, refuge) < 0.5
            if far and tower is None and self.dice.random() < 0.3:  # the Tower may be someone else's by now
                return Move(aim=(*senses.setup.base, 1.4), taps=frozenset({CONFIRM.name}), seconds=0.5)
            return Move(go=refuge, pace=JOG, taps=frozenset({CONFIRM.name} if far else ()), seconds=0.5)
        if senses.phase == "scatter" or senses.time < self._rush_at:
            return structs.replace(self.hide(senses, [place]), seconds=1.0)
        return self.roam(senses, JOG) if tower is None else self.tag(senses, tower)

    def _keep_watch(self, senses: Senses) -> Move:
        self._tower, turn = senses.eye, senses.yaw + 1.5
        ahead = senses.eye[0] + 5 * math.cos(turn), senses.eye[1] + 5 * math.sin(turn), 1.4
        return self.fire_on(senses, self.nearest(senses, ""), Move(aim=ahead, seconds=0.5))
