"""Golf: stroke play, each player holing out in turn."""

import math

import msgspec

from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.setup import Button, Option
from arsses.engine.tick import TICK_RATE, Tick
from arsses.room.room import Point
from arsses.signals.inputs import Seat
from arsses.titles.sport_club import posters
from arsses.titles.sport_club.club import LEVEL, RIVALS, SHARING, Athlete, TurnSport
from arsses.titles.sport_club.flight import Flight, Roller, nearest_pass
from arsses.titles.sport_club.golf import course, scene, shots
from arsses.titles.sport_club.golf.bot import GolfBot
from arsses.titles.sport_club.golf.course import CUP_M, Hole
from arsses.titles.sport_club.golf.shots import CLUBS, DRAG, PUTTER, Plan
from arsses.titles.sport_club.stage import Stage
from arsses.titles.sport_club.strokes import Delivery, Stroke, speed_for
from arsses.titles.sport_club.venue import Stand
from arsses.view.view import Cue

HOLES = Option("rounds", "Holes", 9, 1, 18)
MOST_OVER_PAR = 5  # then the ball is picked up
_DROPS_M_S = 3.6  # a faster ball runs over the cup
_TURN_RAD = math.radians(1.5)
_NAMES = {-3: "Albatross!", -2: "Eagle!", -1: "Birdie!", 0: "Par", 1: "Bogey", 2: "Double bogey"}


class Golf(TurnSport):
    name = "golf"
    summary = "Ever harder holes, or a putting course round your own furniture."
    players = (1, 8)
    modes = ("round", "championship", "room")
    rules = (
        "Hold the trigger and swing, hard enough to fill the bar to its gold mark.",
        "Swings without the trigger are practice.",
        "Left and right aim, to allow for wind and slope. Up and down change club.",
    )
    options = (HOLES, SHARING, RIVALS, LEVEL)
    buttons = (Button("trigger", "Hold and swing"), Button("left", "Aim left"), Button("right", "Aim right"),
               Button("up", "Longer club"), Button("down", "Shorter club"))  # fmt: skip
    poster = posters.GOLF
    models = ("ring", "putting_green", "golf_club", "golf_ball", "turf", "pennant", "fir_tree")

    hole: Hole = Hole()
    number: int = 0
    cards: list[list[int]] = msgspec.field(default_factory=list)  # each player's strokes over par, hole by hole
    strokes: int = 0
    ball: Roller = msgspec.field(default_factory=Roller)
    lay: Point = (0.0, 0.0)  # where the ball was played from
    lined_up: Plan = msgspec.field(default_factory=Plan)
    facing: float = 0.0  # the caddie's line, along which the course is laid
    delivery: Delivery = msgspec.field(default_factory=Delivery)
    power: float = 0.0  # of the latest swing, real or practice
    swing_at: float = 0.0  # when the computer will
    flight: Flight | None = None
    holed: bool = False

    def entrants(self, tick: Tick) -> list[Athlete]:
        athletes = super().entrants(tick)
        alone = tick.mode == "championship" and len(athletes) == 1
        return [*athletes, Athlete("Bolt", None)] if alone else athletes

    def begin(self, tick: Tick) -> None:
        self.cards = [[] for _ in self.field]
        self._open_hole(tick)

    def total(self, place: int) -> int:
        """Points, so that more is better: five for a par, and one more for each stroke fewer."""
        return sum(MOST_OVER_PAR - over for over in self.cards[place])

    def headline(self, leaders: list[str], totals: list[int]) -> str:
        result = scene.to_par(MOST_OVER_PAR * len(self.cards[0]) - max(totals))
        if len(totals) == 1:
            return f"Round over: {result}"
        return f"{leaders[0]} wins at {result}" if len(leaders) == 1 else f"A tie at {result}"

    @phase()
    def address(self, tick: Tick) -> None:
        if tick.entering:
            self.delivery, self.swing_at, self.power = Delivery(), tick.time + 1, 0.0
        if (seat := self.seat_up) is not None:
            stroke = self._line_up(tick, seat)
        else:
            stroke = (
                self.attempt(tick, Stroke(speed=speed_for(self.lined_up.power))) if tick.time >= self.swing_at else None
            )
        if stroke:
            self.strokes, self.power = self.strokes + 1, stroke.power
            if self.lined_up.club == PUTTER:
                self.ball.velocity = shots.putt(self.lined_up, stroke)
            else:
                self.flight, self.ball.velocity = shots.loft(tick.time, self.lay, self.lined_up, stroke, self.hole.wind)
            self.feel(tick, seat, "pock" if self.lined_up.club == PUTTER else "crack", stroke.power)
            tick.go(self.travel)

    @phase()
    def travel(self, tick: Tick) -> None:
        if self.flight and tick.time < self.flight.lands:
            return
        if self.flight:
            self.ball.place, self.flight = self.flight.at(self.flight.lands)[:2], None
            tick.cue(Cue("bounce"))
        hole, before = self.hole, self.ball.place
        lie, walls = hole.lie(before, tick.room), course.enlarged(tick.room) if hole.indoors else None
        drag = DRAG["fairway" if hole.indoors and lie == "sand" else lie]
        if self.ball.roll(1 / TICK_RATE, drag, walls, 0.15, hole.slope if lie == "green" else (0.0, 0.0)):
            tick.cue(Cue("bounce"))
        self.holed = self.ball.speed < _DROPS_M_S and nearest_pass(before, self.ball.place, hole.cup) < CUP_M
        if self.holed:
            over = self.strokes - hole.par
            call = "Hole in one!" if self.strokes == 1 else _NAMES.get(over, f"{over:+}")
            self.announce(tick, call, "confirm", cheer=over <= 0)
        elif lie == "water" or (lie == "out" and not self.ball.speed):
            self.strokes, self.ball = self.strokes + 1, Roller(self.lay)
            self.announce(tick, *(("In the water", "splash") if lie == "water" else ("Out of bounds", "miss")))
        elif self.ball.speed:
            return
        tick.go(self.walk)

    @phase(seconds=0.9)
    def walk(self, tick: Tick) -> Outcome | None:
        if not tick.time_is_up:
            return None
        over = self.strokes - self.hole.par
        if not self.holed and over < MOST_OVER_PAR:
            self._place(tick, self.up, self.ball.place)
            return None
        if not self.holed:
            self.announce(tick, "Picked up", "miss")
        self.cards[self.up].append(min(over, MOST_OVER_PAR))
        if self.up + 1 < len(self.field):
            self.strokes = 0
            self._place(tick, self.up + 1, self.hole.spine[0])
        elif self.number + 1 == tick.option(HOLES):
            return self.conclude(tick)
        else:
            self.number += 1
            self._open_hole(tick)
        return None

    def draw(self, viewer: Viewer, stand: Stand) -> Stage:
        return scene.draw(self, viewer, stand)

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return GolfBot(seat, seed, skill)

    def _open_hole(self, tick: Tick) -> None:
        if tick.mode == "room":
            self.hole = course.indoor(self.number, tick.room, tick.dice)
        else:
            self.hole = course.generated(self.number + (3 if tick.mode == "championship" else 0), tick.dice)
        self.strokes = 0
        self._place(tick, 0, self.hole.spine[0])

    def _place(self, tick: Tick, player: int, place: Point) -> None:
        retaken = self.strokes > 0 and place == self.lay  # then the caddie takes more care
        self.ball, self.lay, self.holed = Roller(place), place, False
        self.lined_up = shots.advice(self.hole, place, tick.room, allow_for_wind=retaken)
        self.facing = self.lined_up.bearing
        self.give_turn(tick, player)

    def _line_up(self, tick: Tick, seat: Seat) -> Stroke | None:
        self.lined_up.bearing += _TURN_RAD * (tick.pressed(seat, "left") - tick.pressed(seat, "right"))
        if not self.hole.indoors:
            self.lined_up.club = (self.lined_up.club + tick.pressed(seat, "down") - tick.pressed(seat, "up")) % len(
                CLUBS
            )
        heading = self.lined_up.bearing if self.hole.indoors else self.stands[seat].heading
        for swing in tick.gestures(seat, "swing"):
            if (practice := Stroke.of(swing, heading)).ahead > -0.25:
                self.power = practice.power
        return self.delivery.take(tick, seat, heading, on_impact=True)
