"""Centipede: one hides, and whoever it defeats joins its tail."""

import math
from typing import ClassVar

from msgspec import field, structs

from arsses.engine.body import apart
from arsses.engine.bots import Actor, Move, Senses
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.party import hud
from arsses.engine.party.game import (
    CALL_YOUR_SHOTS,
    DEFEATED,
    HIDING,
    HIT,
    NAG,
    OUT,
    RESTING,
    ROUNDS,
    TIME_LIMIT,
    Party,
    time_to_hide,
)
from arsses.engine.party.judge import OUT_SECONDS, STILL
from arsses.engine.party.tableau import BLUE, GREEN, RIGHT, beam, figure, tableau
from arsses.engine.party.wits import JOG, WAIT, Wits
from arsses.engine.plan import Area, Pin
from arsses.engine.setup import Button, Option, Setup
from arsses.engine.tick import Tick, presses
from arsses.geometry.pose import Vec3
from arsses.room.room import circle
from arsses.signals.inputs import Seat
from arsses.view.hud import Meter, Text
from arsses.view.view import Cue, View

LIFE = Option("life", "Life Points", 4, 1, 20)
SUSPENSION = Option("suspension", "Suspension of a lost segment", 180, 10, 600, 10, "s")
LEASH = Option("leash", "Farthest from the Head", 2, 1, 10, 0.5, "m")
STRAYING = Option("straying", "Time allowed away from the Head", 30, 5, 120, 5, "s")
HEAD, SEGMENT = "Head", "Centipede"
FIRE = Button("trigger", "Fire")
RADAR_KEYS, FURTHER = "abxy", "sl"  # players 2 to 5; with SL held, 6 to 8 and then 1
RADAR_BANDS = (
    (1.0, "buzz:1.0", "under 1 m"),
    (2.0, "buzz:0.7", "1 to 2 m"),
    (4.0, "buzz:0.4", "2 to 4 m"),
    (6.0, "pulses:2", "4 to 6 m"),
    (math.inf, "", "over 6 m"),
)
_READING_S = 3.0


def radar_key(seat: Seat) -> str:
    further, key = divmod((seat - 1) % 8, len(RADAR_KEYS))
    return f"{'SL+' * further}{RADAR_KEYS[key].upper()}"


def _poster() -> View:
    places = (0.25, -0.5, 1.25), (-0.25, -0.25, 1.0), (-0.65, 0.05, 0.92), (-1.0, 0.25, 0.85), (-1.3, 0.1, 0.75)
    chain = [figure(GREEN, (x, y, 0), RIGHT - 20, "move", size) for x, y, size in places]
    seeker = figure(BLUE, (1.2, -0.1, 0), 150, size=1.0)
    return tableau(*chain, seeker, *beam(chain[0], seeker))


class Centipede(Party):
    name = "centipede"
    summary = "Hunt the Centipede before it grows: whoever it defeats joins it."
    players = (3, 8)
    modes = ("classic",)
    equipment = "A Joy-Con or a phone each. The Radar and the Centipede's silent hits need cameras and bibs."
    rules = (
        "Seekers stand still with eyes shut while the Head hides. Then everyone shoots, with four Life Points each.",
        "Seekers feel nothing until they are Defeated. Then they join the Centipede, and must keep close to its Head.",
        "The Centipede has Radar: a button for each player, which rumbles harder the nearer they are.",
        "Each defeat costs the Centipede a segment. Seekers win by defeating a lone Head, or when time is up.",
    )
    poster = _poster()
    options = (
        structs.replace(ROUNDS, default=1),
        TIME_LIMIT,
        HIDING,
        LIFE,
        SUSPENSION,
        LEASH,
        STRAYING,
        STILL,
        OUT_SECONDS,
    )
    confirm = Button("shoulder", "I'm hit")  # A is the Radar's
    buttons = (
        FIRE,
        *(Button(key, f"Radar {key.upper()}") for key in RADAR_KEYS),
        Button(FURTHER, "SL"),
        confirm,
    )
    calls: ClassVar[dict[str, str]] = {"hide": "Hide, Head! Seekers, shut your eyes", "hunt": "Find the Centipede"}
    aiming_phase, when_unseen = "hunt", CALL_YOUR_SHOTS

    chain: list[Seat] = field(default_factory=list)  # the Head, and then the rest as they joined
    life: dict[Seat, int] = field(default_factory=dict)
    strayed: dict[Seat, float] = field(default_factory=dict)  # since when
    readings: dict[Seat, tuple[float, str]] = field(default_factory=dict)  # of the Radar, and when

    def start_round(self, tick: Tick) -> None:
        self.chain, self.strayed = [self.by_lot(tick, self.playing)], {}
        self.life = dict.fromkeys(tick.seats, int(tick.option(LIFE)))

    @phase(time_to_hide)
    def hide(self, tick: Tick) -> None:
        self.hold_still(self._seekers)

    @phase(TIME_LIMIT)
    def hunt(self, tick: Tick) -> Outcome | None:
        seekers = self._seekers
        shots = self.shots(tick, seekers, self.chain) + self.shots(tick, self.chain, seekers)
        for shooter, target, *_ in sorted(shots, key=lambda shot: shot.time):
            if target is None or (shooter in self.chain) == (target in self.chain):
                continue  # an earlier shot on this tick changed someone's side
            if len(self.in_play([shooter, target])) == 2 and self._hit(tick, shooter, target):
                return self._won(tick, self._seekers, "The Head is defeated")
        for seat in self.in_play(self.chain):
            self._work_radar(tick, seat)
        if tick.every(0.5):
            self._keep_together(tick)
        if not self._seekers - set(self.benched):
            return self._won(tick, set(self.chain), "The Centipede has them all")
        return self._won(tick, self._seekers, "The Seekers held out") if tick.time_is_up else None

    @property
    def _seekers(self) -> set[Seat]:
        return self.playing.difference(self.chain)

    def _hit(self, tick: Tick, shooter: Seat, target: Seat) -> bool:
        """Whether it finished off the Centipede."""
        self.life[target] -= 1
        defeated = not self.life[target]
        if defeated:
            self.life[target] = int(tick.option(LIFE))
        if target in self.chain:
            self.feel(tick, shooter, target, defeated)
            if defeated and len(self.chain) == 1:
                return True
            if defeated:
                self._shed(tick, self.chain[-1] if target == self.chain[0] else target, target)
        elif defeated:
            self.chain.append(target)
            self.feel(tick, shooter, target, defeated=True)
        else:
            self.tell(tick, HIT, [shooter])
        return False

    def _shed(self, tick: Tick, seat: Seat, defeated: Seat) -> None:
        self.chain.remove(seat)
        self.life[seat] = int(tick.option(LIFE))
        self.bench(tick, seat, tick.option(SUSPENSION))
        self.tell(tick, DEFEATED, {seat} - {defeated})

    def _work_radar(self, tick: Tick, seat: Seat) -> None:
        pressed, player = presses(tick.previous, tick.inputs, seat), tick.player(seat)
        shift = "SL+" * (FURTHER in player.buttons | pressed)
        keys = pressed | {shift + key.upper() for key in pressed}  # a phone has a button of each name
        for other in (other for other in sorted(self.playing - {seat}) if pressed and radar_key(other) in keys):
            here, there, rumble, words = self.trails.now(seat), self.trails.now(other), "tap", "no reading"
            if here and there:
                _, rumble, words = next(band for band in RADAR_BANDS if apart(here.place, there.place) <= band[0])
            self.readings[seat] = tick.time, f"{tick.setup.name_of(other)}: {words}"
            self.tell(tick, Cue(rumble=rumble), [seat] if rumble else [])

    def _keep_together(self, tick: Tick) -> None:
        head, earlier, self.strayed = self.trails.now(self.chain[0]), self.strayed, {}
        for seat in self.in_play(self.chain[1:]):
            fix = self.trails.now(seat)
            if not (head and fix) or (
                apart(head.place, fix.place) - 2 * math.hypot(head.doubt, fix.doubt) <= tick.option(LEASH)
            ):
                continue
            self.strayed[seat] = earlier.get(seat, tick.time)
            if tick.time - self.strayed[seat] >= tick.option(STRAYING):
                self.chain.remove(seat)
                self.excluded.add(seat)
                self.tell(tick, DEFEATED, [seat])
            elif tick.every(3):
                self.tell(tick, structs.replace(NAG, rumble="boundary:0.5"), [seat])

    def _won(self, tick: Tick, team: set[Seat], reason: str) -> Outcome | None:
        self.award(team, 1)
        return self.end_round(tick, reason)

    def on_leave(self, tick: Tick, seat: Seat) -> None:
        if self.chain == [seat]:
            self.restart_round(tick, "The Head has left")
        elif seat in self.chain:
            self.chain.remove(seat)

    def on_return(self, tick: Tick, seat: Seat) -> None:
        self.call_to_aim(tick, [seat])

    def penalise(self, tick: Tick, seat: Seat) -> None:
        """A point would decide the match, so the suspension is all."""

    def opening(self, setup: Setup) -> str:
        return f"{setup.name_of(self.chain[0])} is the Head."

    def hiding(self) -> list[Seat]:
        return self.chain

    def roles(self, viewer: Viewer) -> dict[Seat, str]:
        """Only the Centipede knows who has joined it."""
        segments = self.chain[1:] if viewer.seat in self.chain else ()
        return dict.fromkeys(segments, SEGMENT) | dict.fromkeys(self.chain[:1], HEAD) | self.sidelined()

    def status(self, viewer: Viewer) -> str:
        if viewer.seat not in self.chain:
            head = viewer.setup.name_of(self.chain[0])
            return f"Find {head}, and shoot" if viewer.phase == "hunt" else "You are a Seeker: stand still"
        if viewer.seat in self.strayed:
            left = self.strayed[viewer.seat] + STRAYING(viewer.setup) - viewer.time
            return f"Reach the Head within {hud.minutes(left)}"
        return (
            "You are the Head: shoot unseen"
            if viewer.seat == self.chain[0]
            else "You are in the Centipede: keep by the Head"
        )

    def gauges(self, viewer: Viewer, seat: Seat) -> tuple[Text | Meter, ...]:
        """A Seeker has none, so as not to learn of silent hits."""
        if seat not in self.chain:
            return ()
        time, words = self.readings.get(seat, (-math.inf, ""))
        reading = (Text(words, colour=hud.GREEN),) if viewer.time - time < _READING_S else ()
        return hud.life(self.life[seat], int(LIFE(viewer.setup))), *reading

    def legend(self, viewer: Viewer) -> tuple[Text, ...]:
        radar = self._radar(viewer.seat, viewer.setup)
        return tuple(Text(f"{button.name}  {button.label}", 0.036) for button in radar)

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        return FIRE, self.confirm, *self._radar(seat, setup)

    def _radar(self, seat: Seat | None, setup: Setup) -> list[Button]:
        seekers = sorted(self._seekers) if seat in self.chain else []
        return [Button(radar_key(other), f"Radar: {setup.name_of(other)}") for other in seekers]

    def goal(self, viewer: Viewer) -> Pin | None:
        head = self.trails.now(self.chain[0]) if viewer.seat in self.strayed else None
        return Pin(head.place, HEAD, hud.GREEN) if head else None

    def areas(self, viewer: Viewer) -> list[Area]:
        head = self.trails.now(self.chain[0]) if viewer.seat in self.chain[1:] else None
        return [Area(circle(head.place, LEASH(viewer.setup), 20), HEAD, hud.GREEN)] if head else []

    def armed(self, viewer: Viewer) -> bool:
        return viewer.phase == "hunt"

    def blindfolded(self, viewer: Viewer) -> bool:
        return viewer.phase == "hide" and viewer.seat in self._seekers

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Crawler(seat, seed, skill)


class Crawler(Wits):
    """A small Centipede lies in wait, and a big one goes looking."""

    _head: Vec3 | None = None  # where it was last seen

    def act(self, senses: Senses) -> Move:
        roles = self.roles(senses)
        role, head, foe = roles.get(senses.seat), self.nearest(senses, HEAD), self.nearest(senses, "")
        if senses.phase == "briefing":
            return self.gather(senses)
        if role in (OUT, RESTING):
            return self.forget()
        if senses.phase == "hide":
            return self.hide(senses, list(senses.seen.values()) or [senses.setup.base]) if role == HEAD else WAIT
        if role == HEAD:
            big = 2 * (1 + list(roles.values()).count(SEGMENT)) >= len(roles)
            return self.fire_on(senses, foe, self.roam(senses, 1.0) if big else self.hide(senses, [senses.setup.base]))
        if role == SEGMENT:
            return self.fire_on(senses, foe, self._follow(senses, head))
        # Someone who lies low is easily overlooked from afar.
        spotted = head is not None and self.dice.random() * apart(senses.eye, senses.seen[head]) ** 2 < 1
        return self.fire_on(senses, head if spotted or self._watching else None, self.roam(senses))

    def _follow(self, senses: Senses, head: Seat | None) -> Move:
        if head is not None:
            self._head = senses.seen[head]
            return self.chase(self._head) if apart(senses.eye, self._head) > 1.2 else Move()
        if self._head and apart(senses.eye, self._head) < 0.5:
            self._head = None
        return self.chase(self._head) if self._head else self.roam(senses, JOG)
