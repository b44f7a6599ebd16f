"""Bowling: ten frames, taken in turn."""

import msgspec

from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.rigid import Tumble, require_physics
from arsses.engine.setup import Button, Option
from arsses.engine.tick import Tick
from arsses.signals.inputs import Seat
from arsses.titles.sport_club import posters
from arsses.titles.sport_club.bowling import lane, scene
from arsses.titles.sport_club.bowling.bot import BowlingBot
from arsses.titles.sport_club.bowling.score import PINS, Card
from arsses.titles.sport_club.club import LEVEL, RIVALS, SHARING, TOURNAMENT, TurnSport
from arsses.titles.sport_club.flight import Flight, clamp
from arsses.titles.sport_club.stage import Stage
from arsses.titles.sport_club.strokes import Delivery
from arsses.titles.sport_club.venue import Stand
from arsses.view.view import Cue

FRAMES = Option("rounds", "Frames", 10, 1, 10)
_STEP_M = 0.04


class Bowling(TurnSport):
    name = "bowling"
    summary = "Ten pins and ten frames. Only a champion scores 300."
    players = (1, 8)
    modes = ("game", TOURNAMENT)
    rules = (
        "Hold the trigger, swing your arm forwards and let go.",
        "Twist your wrist to hook the ball. Left and right move your line.",
    )
    options = (FRAMES, SHARING, RIVALS, LEVEL)
    buttons = (Button("trigger", "Hold the ball"), Button("left", "Step left"), Button("right", "Step right"))
    poster = posters.BOWLING
    models = ("ring", "bowling_ball", "bowling_pin", "bowling_lane")

    cards: list[Card] = msgspec.field(default_factory=list)
    standing: list[int] = msgspec.field(default_factory=list)
    line: float = 0.0
    delivery: Delivery = msgspec.field(default_factory=Delivery)
    bowl_at: float = 0.0  # when the computer will
    run: Flight = Flight()
    gutter_at: float | None = None
    crashed: Tumble | None = None
    crashed_at: float = 0.0

    def __post_init__(self) -> None:
        require_physics("Bowling")

    def begin(self, tick: Tick) -> None:
        self.cards, self.standing = [Card(int(tick.option(FRAMES))) for _ in self.field], list(range(PINS))
        self.give_turn(tick, 0)

    def total(self, place: int) -> int:
        return max(self.cards[place].totals(), default=0)

    @phase()
    def address(self, tick: Tick) -> None:
        if tick.entering:
            self.delivery, self.bowl_at = Delivery(), tick.time + 0.8
        if (seat := self.seat_up) is None:
            meant = lane.meant([lane.SPOTS[pin] for pin in self.standing], self.skill(tick))
            stroke = self.attempt(tick, meant) if tick.time >= self.bowl_at else None
        else:
            step = tick.pressed(seat, "right") - tick.pressed(seat, "left")
            self.line = clamp(self.line + step * _STEP_M, -0.44, 0.44)
            stroke = self.delivery.take(tick, seat, self.stands[seat].heading)
        if stroke:
            self.run = lane.run_of(tick.time, self.line, stroke)
            self.gutter_at = lane.gutter_at(self.run)
            self.feel(tick, seat, "roll", stroke.power)
            tick.go(self.roll)

    @phase()
    def roll(self, tick: Tick) -> None:
        if self.gutter_at is None and self.crashed is None:
            answer = tick.think("crash", lambda: msgspec.msgpack.encode(lane.Crash(self.run, self.standing)))
            if answer:
                self.crashed = msgspec.msgpack.decode(answer, type=Tumble)
                self.crashed_at = max(tick.time, self.run.reaches(lane.DECK_M))
        elif self.crashed is None:
            if tick.time >= self.run.reaches(lane.PIT_M):
                self._count(tick, self.standing)
        elif tick.reached(self.crashed_at + 0.08):
            if lane.left_standing(self.standing, self.crashed) != self.standing:
                tick.cue(Cue("pins"))
        elif tick.time >= self.crashed_at + lane.CRASH_S / lane.SLOWED:
            self._count(tick, lane.left_standing(self.standing, self.crashed))

    @phase(seconds=0.9)
    def reset(self, tick: Tick) -> Outcome | None:
        if not tick.time_is_up:
            return None
        card = self.cards[self.up]
        if all(each.done for each in self.cards):
            return self.conclude(tick)
        if card.frame_done or not self.standing:
            self.standing = list(range(PINS))
        if card.frame_done and len(self.field) > 1:
            self.line = 0.0
        self.give_turn(tick, (self.up + card.frame_done) % len(self.field))
        return None

    @staticmethod
    def think(question: bytes) -> bytes:
        return msgspec.msgpack.encode(lane.crash(msgspec.msgpack.decode(question, type=lane.Crash)))

    def draw(self, viewer: Viewer, stand: Stand) -> Stage:
        return scene.draw(self, viewer, stand)

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return BowlingBot(seat, seed, skill)

    def _count(self, tick: Tick, left: list[int]) -> None:
        card, felled = self.cards[self.up], len(self.standing) - len(left)
        card.record(felled)
        self.standing, self.crashed = left, None
        plain = "Gutter" if self.gutter_at is not None else f"{felled} {'pin' if felled == 1 else 'pins'}"
        self.announce(tick, {"X": "Strike!", "/": "Spare!"}.get(card.marks(-1)[-1], plain), cheer=not left)
        tick.go(self.reset)
