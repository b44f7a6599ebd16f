"""Baseball: pitcher, catcher and batter, with the computer in the field."""

import msgspec

from arsses.engine.body import apart
from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.setup import Button, Option
from arsses.engine.tick import Tick
from arsses.room.room import Point
from arsses.signals.inputs import Seat
from arsses.titles.sport_club import posters
from arsses.titles.sport_club.baseball import park, scene
from arsses.titles.sport_club.baseball.bot import BaseballBot
from arsses.titles.sport_club.baseball.park import KINDS, Hit, Pitch
from arsses.titles.sport_club.baseball.score import Tally
from arsses.titles.sport_club.club import LEVEL, TeamSport
from arsses.titles.sport_club.stage import KIT, Stage
from arsses.titles.sport_club.strokes import Delivery, Stroke, Timing
from arsses.titles.sport_club.venue import Stand
from arsses.view.view import Cue

INNINGS = Option("rounds", "Innings", 3, 1, 9)
_CATCH_WINDOW_S = 0.2
_OFFER_S, _OFFER_M_S = 0.4, 6.0  # a swing this near the pitch, and this hard, is a strike even if it misses
_BASE_M = 0.5
_PACE_M_S, _START_S = 1.1, 1.5  # a walk is enough, since some players see the room through a camera
_UNREACHABLE_M = 0.25


class Baseball(TeamSport):
    name = "baseball"
    summary = "Pitch, catch and bat, and run the bases if there is room."
    players = (1, 8)
    modes = ("match", "catcher")
    rules = (
        "Batting: swing as the ring closes, and leave pitches outside the box.",
        "Pitching: hold the trigger, throw and let go. Twist your wrist to bend it.",
        "Catching: press the trigger as the ring closes.",
    )
    team_mate_skill = 0.6
    options = (INNINGS, LEVEL)
    buttons = (
        Button("trigger", "Hold the ball, or catch"),
        Button("up", "Next pitch"),
        Button("down", "Previous pitch"),
    )
    poster = posters.BASEBALL
    models = ("ring", KIT, "batter", "fielder", "baseball_bat", "baseball_ball", "baseball_mitt", "ballpark")

    tally: Tally = msgspec.field(default_factory=Tally)
    batter: Seat | None = None
    pitcher: Seat | None = None
    catcher: Seat | None = None
    grip: int = 0
    delivery: Delivery = msgspec.field(default_factory=Delivery)
    pitch_at: float = 0.0  # when the computer will
    pitch: Pitch = Pitch()
    timing: Timing = msgspec.field(default_factory=Timing)
    offered: bool = False
    caught: bool | None = None  # none until the catcher tries
    hit: Hit | None = None
    diamond: list[Point] = msgspec.field(
        default_factory=list
    )  # the bases on the real floor, while the batter may run them
    touched: int = 0

    def begin(self, tick: Tick) -> None:
        self.tally = Tally(int(tick.option(INNINGS)))
        self._take_positions(tick)

    def total(self, place: int) -> int:
        return self.tally.runs[place]

    @phase()
    def wind_up(self, tick: Tick) -> None:
        if (seat := self.pitcher) is None or tick.player(seat).left:
            ready = tick.time >= self.pitch_at
            stroke = self.attempt(tick, park.meant_pitch(tick.dice.random(), self.skill(tick))) if ready else None
        else:
            self.grip = (self.grip + tick.pressed(seat, "up") - tick.pressed(seat, "down")) % len(KINDS)
            stroke = self.delivery.take(tick, seat, self.stands[seat].heading)
        if stroke:
            self.pitch = park.pitched(tick.time, stroke, 0 if seat is None else self.grip)
            self.timing = Timing(self.pitch.due, self.pitch.window)
            self.feel(tick, seat, "swing", stroke.power)
            chases = 0.6 * (1 - self.skill(tick))
            if self.batter is None and tick.dice.random() < (chases if self.pitch.wide_m else 0.85):
                self.offered = True
                self.timing.offer(self.attempt(tick, Stroke(self.pitch.due, 6 + 3 * self.skill(tick))))
            tick.go(self.delivered)

    @phase()
    def delivered(self, tick: Tick) -> None:
        if (batter := self.batter) is not None:
            self.timing.watch(tick, batter, self.stands[batter].heading)
            hard = [made for made in tick.gestures(batter, "swing") if made.speed >= _OFFER_M_S]
            self.offered |= any(abs(made.time - self.pitch.due) < _OFFER_S for made in hard)
        if self.catcher is not None and self.caught is None and (pulls := tick.pulls(self.catcher)):
            self.caught = abs(pulls[0].time - self.pitch.due) <= _CATCH_WINDOW_S
            if self.caught:
                self.feel(tick, self.catcher, "bounce")
        stroke = self.timing.struck(tick.time)
        if stroke and self.pitch.wide_m < _UNREACHABLE_M:
            self._bat(tick, stroke)
        elif tick.time > self.pitch.due + _OFFER_S:
            self._umpire(tick, swung=self.offered or stroke is not None)

    @phase()
    def in_play(self, tick: Tick) -> None:
        """Ruling: a batter who really goes round the bases can take one more, and one who stays loses nothing."""
        hit = self.hit
        assert hit
        deadline = hit.flight.lands + 0.4
        if self.diamond and self.batter is not None:
            place, leg_s = tick.place(self.batter), apart(*self.diamond[:2]) / _PACE_M_S
            if self.touched <= hit.bases and place and apart(place, self.diamond[self.touched]) < _BASE_M:
                self.touched += 1
                tick.cue(Cue("confirm", rumble="tap"), to=[self.batter])
            if self.touched <= hit.bases:
                deadline = max(deadline, hit.flight.start + _START_S + leg_s * (self.touched + 1))
        if tick.time < deadline:
            return
        if hit.bases:
            call = self.tally.hit(max(hit.bases, self.touched))
        else:
            call = self.tally.foul() if hit.call == "Foul" else self.tally.out(hit.call)
        self.announce(tick, call, "chime" if hit.bases else "miss", cheer=hit.bases > 1 and self.batter is not None)
        self.pitch_at = tick.time + 1.2 + 1.5 * min(self.touched, 2)  # time to walk back
        tick.go(self.between_pitches)

    @phase()
    def between_pitches(self, tick: Tick) -> Outcome | None:
        if tick.time < self.pitch_at:
            return None
        if self.tally.over:
            return self.conclude(tick)
        if self.tally.half_over:
            self.tally.change_sides()
            self.announce(tick, f"{self.teams[self.tally.batting]} to bat", "go")
        self._take_positions(tick)
        return None

    def buttons_in_play(self, seat: Seat, phase: str) -> tuple[Button, ...]:
        if seat == self.pitcher:
            return Button("trigger", "Hold the ball"), *self.buttons[1:]
        return (Button("trigger", "Catch"),) if seat == self.catcher else ()

    def draw(self, viewer: Viewer, stand: Stand) -> Stage:
        return scene.draw(self, viewer, stand)

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return BaseballBot(seat, seed, skill)

    def _take_positions(self, tick: Tick) -> None:
        """The batting order goes round, and so do pitching and catching with each new batter."""
        turn = self.tally.at_bats[self.tally.batting]
        batters, fielders = self.sides[self.tally.batting], self.sides[1 - self.tally.batting]
        self.batter = batters[turn % len(batters)] if batters else None
        battery: list[Seat | None] = [
            fielders[(turn + place) % len(fielders)] for place in range(min(len(fielders), 2))
        ]
        first, second = [*battery, None, None][:2]
        self.pitcher, self.catcher = (second, first) if tick.mode == "catcher" else (first, second)
        self.delivery, self.pitch_at, self.hit, self.diamond = Delivery(), tick.time + 1.2, None, []
        self.offered, self.caught, self.touched = False, None, 0
        tick.go(self.wind_up)

    def _bat(self, tick: Tick, stroke: Stroke) -> None:
        stand = None if self.batter is None else self.stands[self.batter]
        hand, fielding = stand.hand if stand else 1, self.skill_of(tick, 1 - self.tally.batting)
        self.hit = park.batted(tick.time, self.pitch, stroke, self.timing.lateness(stroke), hand, fielding)
        if stand and 0 < self.hit.bases < 4:
            self.diamond = park.diamond(tick.room, stand)
        self.feel(tick, self.batter, "crack", stroke.power)
        tick.go(self.in_play)

    def _umpire(self, tick: Tick, swung: bool) -> None:
        """Ruling: a dropped ball moves the runners on, and only a caught one is a called strike."""
        dropped = self.catcher is not None and not self.caught
        if dropped:
            self.tally.passed_ball()
        call = self.tally.strike() if swung or not (self.pitch.wide_m or dropped) else self.tally.ball()
        self.announce(tick, f"Dropped! {call}" if dropped else call, "bounce")
        self.pitch_at = tick.time + 0.8
        tick.go(self.between_pitches)
