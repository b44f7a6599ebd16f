"""Archery: ends of three arrows, at targets that get farther and then move."""

import math

import msgspec

from arsses.engine.body import direction_of
from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.setup import Button, Option
from arsses.engine.tick import Tick
from arsses.geometry.pose import Vec3
from arsses.signals.inputs import Seat
from arsses.titles.sport_club import posters
from arsses.titles.sport_club.archery import scene
from arsses.titles.sport_club.archery.bot import ArcheryBot
from arsses.titles.sport_club.archery.range import FULL_DRAW_M_S, HEIGHT_M, End, ring_of, wobble_m
from arsses.titles.sport_club.club import LEVEL, RIVALS, SHARING, TOURNAMENT, TurnSport
from arsses.titles.sport_club.flight import Flight, clamp
from arsses.titles.sport_club.stage import Stage
from arsses.titles.sport_club.strokes import scatter
from arsses.titles.sport_club.venue import Stand, Venue
from arsses.view.view import Cue

ENDS = Option("rounds", "Ends", 4, 1, 10)
ARROWS = 3
_DRAW_S, _DRAW_M = 1.0, 0.3  # either holding or pulling this much is a full draw
_LEAST_DRAW = 0.3  # less lets the string down, and keeps the arrow
_STEADY_S = 4.0  # after which the arm tires
_FLINCH_TICKS = 5  # letting go of a trigger jerks the hand, so the aim is taken from just before


class Archery(TurnSport):
    name = "archery"
    summary = "Draw, hold steady and release, allowing for drop and wind."
    players = (1, 8)
    modes = ("game", TOURNAMENT)
    rules = (
        "Hold the trigger to draw, aim, and let go.",
        "Aim above a far target, and into the wind. Hold too long and your arm shakes.",
    )
    options = (ENDS, SHARING, RIVALS, LEVEL)
    buttons = (Button("trigger", "Draw"),)
    poster = posters.ARCHERY
    models = ("ring", "archery_bow", "archery_arrow", "archery_target", "archery_range", "fir_tree")

    rings: list[list[int]] = msgspec.field(default_factory=list)  # of each archer's arrows
    end: End = End()
    stuck: list[tuple[float, float]] = msgspec.field(
        default_factory=list
    )  # this turn's arrows, right of and above the gold
    drawn_at: float | None = None
    draw_share: float = 0.0
    sights: list[Vec3] = msgspec.field(default_factory=list)  # the latest few
    shoot_at: float = 0.0  # when the computer will
    arrow: Flight = Flight()

    def begin(self, tick: Tick) -> None:
        self.rings, self.stuck, self.end = [[] for _ in self.field], [], End.numbered(0, 0.5)
        self.give_turn(tick, 0)

    def total(self, place: int) -> int:
        return sum(self.rings[place])

    @phase()
    def address(self, tick: Tick) -> None:
        if tick.entering:
            self.drawn_at, self.draw_share, self.sights, self.shoot_at = None, 0.0, [], tick.time + 1
        if (seat := self.seat_up) is not None:
            self._draw_bow(tick, seat)
        elif tick.time >= self.shoot_at:
            x, y, z = self.end.target(tick.time + self.end.distance / FULL_DRAW_M_S)
            right, up = (
                allowed + wobble_m(y) * scatter(tick.dice.random, self.skill(tick)) for allowed in self.end.allowance()
            )
            self._loose(tick, (0.0, 0.0, HEIGHT_M), (x + right, y, z + up), 1.0)

    @phase()
    def fly(self, tick: Tick) -> None:
        arrives = self.arrow.reaches(self.end.distance)
        if tick.time >= arrives:
            x, _, z = self.arrow.at(arrives)
            mark = x - self.end.target(arrives)[0], z - HEIGHT_M
            ring = ring_of(*mark)
            self.rings[self.up].append(ring)
            self.stuck += [mark] if ring else []
            tick.cue(Cue("hit" if ring else "miss"))
            self.announce(tick, {10: "Bullseye! 10", 0: "Miss"}.get(ring, str(ring)), cheer=ring == 10)
            tick.go(self.admire)

    @phase(seconds=1.2)
    def admire(self, tick: Tick) -> Outcome | None:
        if not tick.time_is_up:
            return None
        ends, midway = divmod(len(self.rings[self.up]), ARROWS)
        following = self.up if midway else (self.up + 1) % len(self.field)
        if not midway and not following:
            if ends == tick.option(ENDS):
                return self.conclude(tick)
            self.end = End.numbered(ends, tick.dice.random())
        self.stuck = self.stuck if midway else []
        self.give_turn(tick, following)
        return None

    def draw(self, viewer: Viewer, stand: Stand) -> Stage:
        return scene.draw(self, viewer, stand)

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return ArcheryBot(seat, seed, skill)

    def _draw_bow(self, tick: Tick, seat: Seat) -> None:
        player, venue = tick.player(seat), self.stands[seat].venue()
        if tick.pressed(seat, "trigger"):
            self.drawn_at, self.draw_share = tick.time, 0.0
        if not (player.wand and player.head):  # the arrow is kept until the bow is tracked again
            self.drawn_at, self.draw_share, self.sights = None, 0.0, []
            return
        head = player.head.pose.position
        eye = (*venue.local(head), head[2])
        held = 0.0 if self.drawn_at is None else tick.time - self.drawn_at
        sight = self._sight(eye, Venue(yaw=-venue.yaw).vector(direction_of(player.wand.pose)), held)
        self.sights = [*self.sights[-_FLINCH_TICKS:], sight] if sight else []
        if self.drawn_at is None:
            return
        pulls = (made.reach / _DRAW_M for made in player.gestures if made.name in ("draw", "release"))
        before, self.draw_share = self.draw_share, clamp(max(self.draw_share, held / _DRAW_S, *pulls), 0.0)
        if before < self.draw_share == 1:
            tick.cue(Cue("select", rumble="tap"), to=[seat])
        if "trigger" not in player.buttons:
            if self.draw_share >= _LEAST_DRAW and self.sights:
                self._loose(tick, eye, self.sights[0], self.draw_share)
            self.drawn_at, self.draw_share = None, 0.0

    def _sight(self, eye: Vec3, pointing: Vec3, held: float) -> Vec3 | None:
        """From the eye, since the hand's direction is known far better than its place."""
        gap = self.end.distance - eye[1]
        if pointing[1] < 0.5 or gap < 1:
            return None
        shake = 0.012 * gap * clamp(held - _STEADY_S, 0.0, 3.0)
        x = eye[0] + gap * pointing[0] / pointing[1] + shake * math.sin(5.1 * held)
        return x, self.end.distance, eye[2] + gap * pointing[2] / pointing[1] + shake * math.sin(3.7 * held)

    def _loose(self, tick: Tick, origin: Vec3, sight: Vec3, draw: float) -> None:
        self.arrow = self.end.loose(tick.time, origin, sight, draw)
        self.feel(tick, self.seat_up, "twang", draw)
        tick.go(self.fly)
