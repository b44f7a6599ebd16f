"""Hockey: an attacker and a goalkeeper a side, on the real floor."""

import math

import msgspec
from msgspec import Struct

from arsses.engine.body import along, apart, bearing, direction_of
from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.setup import Option
from arsses.engine.tick import TICK_RATE, Tick
from arsses.room.room import Point
from arsses.signals.inputs import Seat
from arsses.titles.sport_club import posters
from arsses.titles.sport_club.club import LEVEL, TeamSport
from arsses.titles.sport_club.flight import Roller, clamp, nearest_pass
from arsses.titles.sport_club.hockey import scene
from arsses.titles.sport_club.hockey.bot import HockeyBot
from arsses.titles.sport_club.hockey.rink import FACE_OFF_S, Rink, rink_in
from arsses.titles.sport_club.stage import KIT, Stage
from arsses.titles.sport_club.strokes import Stroke
from arsses.titles.sport_club.venue import Stand
from arsses.view.view import Cue

PERIODS = Option("rounds", "Periods", 3, 1, 5)
PERIOD = Option("time", "Length of a period", 40, 20, 300, 10, "s")
REACH = Option("reach", "Stick's reach (more lets you play from one spot)", 1.6, 1.0, 8.0, 0.2, "m")
_STEP_S = 1 / TICK_RATE
_PUCK_M, _BLADE_M, _POKE_M = 0.06, 0.24, 0.45
_PAD, _KEEPER_PACE = 0.32, 3.8  # in half-widths of the goal, which is smaller in a small room
_BLADE_M_S, _TRAPPED_M_S = 2.6, 3.5
_CREASE_M = 0.3  # in front of the goal line, where the goalkeeper stays
_NEAREST_M = 1.0  # to a goal, that an attacker may carry the puck
_SAFE_S, _RECOIL_S, _LUNGE_S, _DEAD_S = 0.9, 0.5, 0.3, 5.0
_ICE_DRAG = 0.5
_AT_POST = 0.5  # a stroke with this share of its path to one side goes for the post
_ROB_M = 0.35


class Skater(Struct):
    side: int
    keeper: bool
    seat: Seat | None
    blade: Point
    swung_at: float = -1.0
    idle_until: float = 0.0  # having just shot or been robbed


class Hockey(TeamSport):
    name = "hockey"
    summary = "Win the puck and shoot, or guard the goal. It rebounds from your walls and furniture."
    players = (1, 4)
    modes = ("attacker", "goalkeeper")
    rules = (
        "Your blade goes where you point on the floor. Touch the puck to take it.",
        "Swing to shoot, or to knock it off an opponent's blade.",
        "In goal, point to slide across, and swing to lunge.",
    )
    team_mate_skill = 0.3
    options = (PERIODS, PERIOD, REACH, LEVEL)
    poster = posters.HOCKEY
    models = ("ring", KIT, "skater", "hockey_stick", "hockey_puck", "hockey_goal")

    skaters: list[Skater] = msgspec.field(default_factory=list)
    puck: Roller = msgspec.field(default_factory=Roller)
    holder: int | None = None
    touched_at: float = 0.0
    goals: list[int] = msgspec.field(default_factory=lambda: [0, 0])
    misjudged: float = 0.0  # how wrongly a computer goalkeeper reads the latest shot; more for a harder one
    period: int = 1
    ticks_left: int = 0

    def begin(self, tick: Tick) -> None:
        roles = (True, False) if tick.mode == "goalkeeper" else (False, True)
        self.skaters = [
            Skater(side, keeper, seats[place] if place < len(seats) else None, (0.0, 0.0))
            for side, seats in enumerate(self.sides)
            for place, keeper in enumerate(roles + (False,) * (len(seats) - 2))
        ]
        self.ticks_left = round(tick.option(PERIOD) * TICK_RATE)
        self._line_up(tick)

    def total(self, place: int) -> int:
        return self.goals[place]

    @phase(seconds=FACE_OFF_S)
    def face_off(self, tick: Tick) -> None:
        if tick.time_is_up:
            self.touched_at = tick.time
            tick.cue(Cue("go", rumble="tap"))

    @phase()
    def play(self, tick: Tick) -> Outcome | None:
        rink = rink_in(tick.room)
        for number, skater in enumerate(self.skaters):
            if skater.seat not in self.sides[skater.side]:
                skater.seat = None
            self._skate(tick, rink, number)
            if stroke := self._swing(tick, rink, number):
                self._strike(tick, rink, number, stroke)
        if self.holder is None:
            self._slide(tick, rink)
        else:
            self.puck = Roller(self.skaters[self.holder].blade)
        if tick.time - self.touched_at > _DEAD_S * (1 if self.holder is None else 2):
            self.announce(tick, "Face-off", "warn")
            self._line_up(tick)
        self.ticks_left -= 1
        if self.ticks_left > 0:
            return None
        if self.period == tick.option(PERIODS):
            return self.conclude(tick)
        self.period, self.ticks_left = self.period + 1, round(tick.option(PERIOD) * TICK_RATE)
        self.announce(tick, f"Period {self.period}", "horn")
        self._line_up(tick)
        return None

    @phase(seconds=1.4)
    def scored(self, tick: Tick) -> None:
        """The puck lies in the net."""
        if tick.time_is_up:
            self._line_up(tick, conceded=int(rink_in(tick.room).venue.local(self.puck.place)[1] > 0))

    def draw(self, viewer: Viewer, stand: Stand) -> Stage:
        return scene.draw(self, viewer)

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return HockeyBot(seat, seed, skill)

    def _line_up(self, tick: Tick, conceded: int | None = None) -> None:
        """The puck is dropped nearer to a side that has just conceded."""
        rink = rink_in(tick.room)
        for skater in self.skaters:
            skater.blade = rink.goal(skater.side, out=_CREASE_M if skater.keeper else rink.half_length / 2)
        spot = rink.venue.origin if conceded is None else rink.goal(conceded, out=0.75 * rink.half_length)
        self.puck, self.holder = Roller(spot), None
        tick.go(self.face_off)

    def _skate(self, tick: Tick, rink: Rink, number: int) -> None:
        skater = self.skaters[number]
        if skater.seat is None:
            goal, speed = self._wanted(tick, rink, number), 0.55 + 0.45 * self.skill_of(tick, skater.side)
        else:
            goal, speed = _pointed_at(tick, skater.seat) or skater.blade, 1.0
        x, y = rink.venue.local(goal)
        if skater.keeper:
            goal = rink.goal(skater.side, clamp(x, -rink.half_mouth, rink.half_mouth), _CREASE_M)
            speed = _KEEPER_PACE * rink.half_mouth
        else:
            limit = max(rink.half_length - _NEAREST_M, 0.3) if self.holder == number else math.inf
            goal = rink.venue.point((x, clamp(y, -limit, limit), 0.0))[:2]
            speed *= _BLADE_M_S * (0.7 if self.holder == number else 1.0)
        if (gap := apart(skater.blade, goal)) > 1e-3:
            blade = Roller(skater.blade, along((0.0, 0.0), bearing(skater.blade, goal), min(speed, gap * TICK_RATE)))
            if blade.roll(_STEP_S, 0.0, rink.walls, _PUCK_M):
                blade.roll(_STEP_S, 0.0, rink.walls, _PUCK_M)  # glancing off lets it work along an edge
            skater.blade = blade.place

    def _wanted(self, tick: Tick, rink: Rink, number: int) -> Point:
        """Where the computer takes a blade."""
        skater = self.skaters[number]
        if self.holder == number:
            return rink.goal(1 - skater.side, rink.half_mouth * math.sin(7 * self.touched_at), _NEAREST_M)
        if skater.keeper:  # on the line that the puck is taking, or else between it and the goal
            mouth = rink.goal(skater.side, out=_CREASE_M)
            if self.puck.speed > _TRAPPED_M_S / 2:
                crossing = along(
                    self.puck.place, bearing((0.0, 0.0), self.puck.velocity), apart(self.puck.place, mouth)
                )
                error = self.misjudged * rink.half_mouth * (0.85 - 0.5 * self.skill_of(tick, skater.side))
                return along(crossing, rink.venue.yaw, error)
            return along(mouth, bearing(mouth, self.puck.place), _CREASE_M)
        return self.puck.place if tick.time >= skater.idle_until else skater.blade

    def _swing(self, tick: Tick, rink: Rink, number: int) -> Stroke | None:
        skater = self.skaters[number]
        if skater.seat is not None:
            swings = tick.gestures(skater.seat, "swing")
            forward = bearing(skater.blade, rink.goal(1 - skater.side))
            strokes = [stroke for made in swings if (stroke := Stroke.of(made, forward)).ahead > -0.5]
            return max(strokes, key=lambda stroke: stroke.speed, default=None)
        skill = self.skill_of(tick, skater.side)
        close_in = apart(skater.blade, rink.goal(1 - skater.side)) < _NEAREST_M + 0.4
        if self.holder == number and tick.time - self.touched_at > (0.4 if close_in else 2.5):
            keeper = next(other for other in self.skaters if other.keeper and other.side != skater.side)
            keeper_right = rink.venue.local(keeper.blade)[0] * (1 - 2 * skater.side)
            return self.attempt(tick, Stroke(speed=4 + 5 * skill, across=-math.copysign(0.8 * _AT_POST, keeper_right)))
        near = (
            self.holder not in (None, number) and not skater.keeper and apart(skater.blade, self.puck.place) < _POKE_M
        )
        return Stroke() if near and tick.dice.random() < 3 * skill * _STEP_S else None

    def _strike(self, tick: Tick, rink: Rink, number: int, stroke: Stroke) -> None:
        skater = self.skaters[number]
        skater.swung_at = tick.time
        if skater.keeper or apart(skater.blade, self.puck.place) > _POKE_M or tick.time < skater.idle_until:
            return
        if self.holder in (None, number):
            mark = rink.goal(1 - skater.side, (1 - 2 * skater.side) * rink.half_mouth * stroke.across / _AT_POST)
            self.puck.velocity = along((0.0, 0.0), bearing(self.puck.place, mark), 2.5 + 4.5 * stroke.power)
            self.holder, self.touched_at, skater.idle_until = None, tick.time, tick.time + _RECOIL_S
            self.misjudged = (2 * tick.dice.random() - 1) * (0.2 + 0.9 * stroke.power)
            self.feel(tick, skater.seat, "crack", stroke.power)
        elif (robbed := self.skaters[self.holder]).side != skater.side and tick.time - self.touched_at > _SAFE_S:
            if apart(skater.blade, robbed.blade) < _ROB_M:
                robbed.idle_until = tick.time + _SAFE_S
                self._take(tick, number)
            else:
                skater.idle_until = tick.time + _RECOIL_S  # so that flailing does not pay

    def _take(self, tick: Tick, number: int) -> None:
        self.holder, self.touched_at = number, tick.time
        self.feel(tick, self.skaters[number].seat, "pock", 0.2)

    def _slide(self, tick: Tick, rink: Rink) -> None:
        before = self.puck.place
        if self.puck.roll(_STEP_S, _ICE_DRAG, rink.walls, _PUCK_M):
            tick.cue(Cue("bounce"))
        for number, skater in sorted(enumerate(self.skaters), key=lambda entry: apart(entry[1].blade, before)):
            gap = nearest_pass(before, self.puck.place, skater.blade)
            if tick.time < skater.idle_until or gap > _POKE_M:
                continue
            if skater.keeper and gap < _PAD * rink.half_mouth * (
                1.7 if tick.time - skater.swung_at < _LUNGE_S else 1.0
            ):
                return self._save(tick, rink, skater)
            if not skater.keeper and gap < _BLADE_M and self.puck.speed < _TRAPPED_M_S:
                return self._take(tick, number)
        if (side := rink.scorer(before, self.puck.place)) is not None:
            self.goals[side] += 1
            tick.cue(Cue("horn", rumble="phase"))
            self.announce(tick, f"Goal for the {self.teams[side]}!", cheer=bool(self.sides[side]))
            self.puck = Roller(rink.goal(1 - side, rink.venue.local(self.puck.place)[0], -0.1))
            tick.go(self.scored)
        return None

    def _save(self, tick: Tick, rink: Rink, keeper: Skater) -> None:
        """The puck goes back up the ice, wide of the middle."""
        wing = math.copysign(1.3, rink.venue.local(self.puck.place)[0] - rink.venue.local(keeper.blade)[0])
        away = bearing(self.puck.place, rink.goal(keeper.side, wing, rink.half_length))
        self.puck.velocity = along((0.0, 0.0), away, max(0.5 * self.puck.speed, 2.0))
        keeper.idle_until, self.touched_at = tick.time + _LUNGE_S, tick.time
        self.feel(tick, keeper.seat, "hit")


def _pointed_at(tick: Tick, seat: Seat) -> Point | None:
    """The floor where the wand points, within the stick's reach. A mouse has no body, and so no limit."""
    player = tick.player(seat)
    if not player.wand:
        return tick.place(seat)
    hand, (x, y, z) = player.wand.pose.position, direction_of(player.wand.pose)
    distance = hand[2] * math.hypot(x, y) / max(-z, 0.05)
    reach = tick.option(REACH) if player.wand.doubt or player.virtual else math.inf
    return along(hand, math.atan2(y, x), min(distance, reach))
