"""Lasercon: laser tag with nothing but a Joy-Con each."""

from typing import ClassVar

from msgspec import field, structs

from arsses.engine.body import apart
from arsses.engine.bots import Actor, Move, Senses
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.party import hud
from arsses.engine.party.game import CALL_YOUR_SHOTS, HEAD_START, LIVES, TIME_LIMIT, TOUCH, Party
from arsses.engine.party.judge import OUT_SECONDS, STILL
from arsses.engine.party.shots import OWN_UP
from arsses.engine.party.tableau import BLUE, GREEN, LEFT, RED, RIGHT, beam, figure, prop, tableau
from arsses.engine.party.wits import JOG, WAIT, Wits
from arsses.engine.party.zones import VirtualZone
from arsses.engine.plan import Area
from arsses.engine.setup import Button, Option
from arsses.engine.tick import Tick
from arsses.signals.inputs import Seat
from arsses.view.hud import Meter, Text
from arsses.view.view import Cue, View

LIFE = Option("life", "Life Points", 10, 1, 50)
DOWNTIME = Option("downtime", "Wait after a defeat", 60, 5, 180, 5, "s")
SCATTER = structs.replace(HEAD_START, default=10)
HEALING = Option("healing", "Healing Zones", 0, 0, 4)
_ZONE_M, _DRIFT, _SPLIT_S, _HEAL_S = 1.0, 0.4, 30.0, 2.0  # its radius; m/s; between splittings; for a Life Point
_PERSONAL_SPACE_M = 2.5


def _poster() -> View:
    blue, green = figure(BLUE, (-1.0, -0.4, 0), RIGHT + 15, size=1.2), figure(GREEN, (-0.1, 0.8, 0), -25)
    red = figure(RED, (1.0, -0.3, 0), LEFT, "hit", 1.2)
    return tableau(blue, green, red, *beam(blue, red), *beam(green, blue), prop("hedge", (0.1, 0.45, 0), 0.9))


class Lasercon(Party):
    name = "lasercon"
    summary = "Laser tag: point, shoot, and shelter behind the furniture."
    players = (2, 8)
    modes = ("frag", "survival")
    equipment = "A Joy-Con or a phone each. Cameras and bibs judge the shots; without them, players call their own."
    rules = (
        "Point and shoot. Each hit takes one of ten Life Points.",
        "With none left you are Defeated: stand still for a minute, and you have them all back.",
        "In Frag, a defeat dealt wins a point and one suffered loses it. In Survival, three defeats put you out.",
    )
    poster = _poster()
    options = (TIME_LIMIT, LIVES, LIFE, DOWNTIME, HEALING, SCATTER, STILL, OUT_SECONDS)
    buttons = (Button("trigger", "Fire"), OWN_UP)
    calls: ClassVar[dict[str, str]] = {"scatter": "Take cover", "battle": "Fight!"}
    aiming_phase, when_unseen = "scatter", CALL_YOUR_SHOTS

    life: dict[Seat, int] = field(default_factory=dict)
    zones: list[VirtualZone] = field(default_factory=list)

    def start_round(self, tick: Tick) -> None:
        self.life = dict.fromkeys(tick.seats, int(tick.option(LIFE)))
        self.award(tick.seats, int(tick.option(LIVES)) if tick.mode == "survival" else 0)  # the score is lives left

    @phase(SCATTER)
    def scatter(self, tick: Tick) -> None:
        pass

    @phase(lambda setup: TIME_LIMIT(setup) if setup.mode == "frag" else None)
    def battle(self, tick: Tick) -> Outcome | None:
        for shooter, target, time, *_ in (shots := self.shots(tick, self.playing, self.playing)):
            # Two who fire at the very same moment both hit.
            if target is not None and self.life[target] and (self.life[shooter] or time == shots[0].time):
                self._hit(tick, shooter, target)
        self._heal(tick)
        if tick.mode == "survival":
            self.excluded |= {seat for seat in self.playing if self.score_of(seat) <= 0}
            if len(self.playing) <= 1:
                return self.finish(tick, "Last one standing", self.playing)
        return self.finish(tick, "Time is up", self.leaders()) if tick.time_is_up else None

    def _hit(self, tick: Tick, shooter: Seat, target: Seat) -> None:
        self.life[target] -= 1
        self.feel(tick, shooter, target, defeated=not self.life[target])
        if not self.life[target]:
            self.award([shooter], int(tick.mode == "frag"))
            self.award([target], -1)
            self.bench(tick, target, tick.option(DOWNTIME), still=True)
            tick.cue(Cue(speech=f"{tick.setup.name_of(shooter)} defeated {tick.setup.name_of(target)}"))

    def _heal(self, tick: Tick) -> None:
        """One Zone sets out from the base, and the oldest splits in two until there are as many as the host chose."""
        if tick.entering and tick.option(HEALING):
            self.zones = VirtualZone(tick.setup.base, _ZONE_M).multiplied(1, _DRIFT, tick.dice)
        elif len(self.zones) < tick.option(HEALING) and tick.every(_SPLIT_S):
            self.zones = self.zones[1:] + self.zones[0].multiplied(2, _DRIFT, tick.dice)
        self.zones = [zone.moved(tick.room) for zone in self.zones]
        for seat in self.able(tick, self.playing) if tick.every(_HEAL_S) else ():
            if self.life[seat] < tick.option(LIFE) and any(zone.holds(self.trails.now(seat)) for zone in self.zones):
                self.life[seat] += 1
                self.tell(tick, TOUCH, [seat])

    def on_return(self, tick: Tick, seat: Seat) -> None:
        self.life[seat] = int(tick.option(LIFE))
        if seat in self.playing:
            tick.cue(Cue(speech=f"{tick.setup.name_of(seat)} is back."), [seat, None])
            self.call_to_aim(tick, [seat])

    def roles(self, viewer: Viewer) -> dict[Seat, str]:
        return self.sidelined()

    def status(self, viewer: Viewer) -> str:
        return "Defeated: stand still" if viewer.seat in self.benched else ""

    def gauges(self, viewer: Viewer, seat: Seat) -> tuple[Text | Meter, ...]:
        return (hud.life(self.life[seat], int(LIFE(viewer.setup))),)

    def areas(self, viewer: Viewer) -> list[Area]:
        return [zone.area("Healing", hud.GREEN) for zone in self.zones]

    def armed(self, viewer: Viewer) -> bool:
        return viewer.phase == "battle"

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Gunner(seat, seed, skill)


class Gunner(Wits):
    def act(self, senses: Senses) -> Move:
        if self.roles(senses).get(senses.seat):
            return structs.replace(WAIT, seconds=0.5)
        if senses.phase != "battle":
            return self.hide(senses, [senses.setup.base])
        foe = self.nearest(senses, "")
        crowded = foe is not None and apart(senses.eye, senses.seen[foe]) < _PERSONAL_SPACE_M
        move = self.flee(senses, senses.seen[foe]) if crowded and foe is not None else self.roam(senses, JOG)
        return self.fire_on(senses, foe, move)
