"""Measure the runner, build each level, and judge the way through it."""

import statistics

from arsses.engine.body import apart
from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.menu import GOLD
from arsses.engine.party.hud import ALARM
from arsses.engine.setup import Button
from arsses.engine.tick import TICK_RATE, Tick
from arsses.signals.inputs import Located, Seat
from arsses.titles.jump_zone import scene
from arsses.titles.jump_zone.bot import Athlete
from arsses.titles.jump_zone.hud import hud
from arsses.titles.jump_zone.levels import Leg, Pickup, build
from arsses.titles.jump_zone.obstacles import APPROACH_M, JUMPED_M, LANE_M, STEPS_A_JUMP, Hitbox, Stance
from arsses.titles.jump_zone.runner import RUNNER
from arsses.titles.jump_zone.state import COURSE, LEVELS, LIVES, Run, is_open
from arsses.view.view import Cue, View

TOO_SMALL = "The room is too small: clear a strip 2 m by 1 m"
CLOCK_S, COIN_POINTS, LEVEL_POINTS, LIFE_POINTS = 3, 50, 500, 200
_STILL_TICKS, _STILL_M = 90, 0.06
_SHALLOWEST_M, _DEEPEST = 0.2, 0.35  # of a duck; the second is a share of the height
_MARK_M, _BEHIND_M = 0.3, 0.2  # to be at a leg's end; to be short of its first obstacle
_LATE_NEWS_S = 0.2  # a jump is known only once the feet have left the floor
_PAR_S = 5.0  # an obstacle


class JumpZone(Run):
    name = "jump-zone"
    summary = "Jump, duck and dodge through levels built for your room and your body."
    players = (1, 1)
    modes = tuple(LEVELS)
    needs = ("head", "room")
    models, poster = scene.MODELS, scene.POSTER
    keeps_best_scores = True
    runs = True
    options = (COURSE, LIVES)
    buttons = (Button("trigger", "Jump"), Button("b", "Duck"))
    equipment = "A camera on the head or in the hand. Joy-Cons in a pocket and on an ankle add steps and leg lifts"
    rules = (
        "Stand, duck and jump once to be measured.",
        "Follow the path to the flag, at a walk, on the real floor.",
        "A hit costs a life and sends you back to the last checkpoint.",
    )

    def before_phase(self, tick: Tick) -> None:
        self.ledger.follow(tick, self.name)
        steps = self.runner.follow(tick) + STEPS_A_JUMP * (self.runner.jumped_at == tick.time)
        gate = self.ahead if tick.phase == "run" and self.armed else None
        if steps and gate and gate.obstacle.sort == "Gate" and not is_open(gate):
            gate.steps += steps
            tick.cue(Cue("confirm" if is_open(gate) else "select", rumble="tap"))

    @phase()
    def stand(self, tick: Tick) -> Outcome | None:
        if tick.entering and not build(tick.setup, Hitbox(), 1, 1):
            return Outcome(TOO_SMALL)
        if tick.player(RUNNER).head:
            self.heights = [*self.heights[1 - _STILL_TICKS :], self.runner.eyes]
        if len(self.heights) == _STILL_TICKS and max(self.heights) - min(self.heights) < _STILL_M:
            standing = round(statistics.median(self.heights), 2)
            self.runner.hitbox, self.heights = Hitbox(standing, standing), []
            tick.cue(Cue("confirm", "Now duck, and stand up again", "tap"))
            tick.go(self.duck)
        return None

    @phase()
    def duck(self, tick: Tick) -> None:
        runner, standing = self.runner, self.runner.hitbox.standing
        ducked = max(min(runner.hitbox.ducked, round(runner.eyes, 2)), (1 - _DEEPEST) * standing)
        runner.hitbox = Hitbox(standing, ducked)
        if tick.pressed(RUNNER, "b"):
            runner.by_buttons, runner.hitbox = True, Hitbox(standing, standing - 0.3)
        if runner.by_buttons or (standing - ducked >= _SHALLOWEST_M and runner.eyes > standing - _STILL_M):
            tick.cue(Cue("confirm", "Now jump", "tap"))
            tick.go(self.leap)

    @phase()
    def leap(self, tick: Tick) -> None:
        self.runner.by_buttons |= tick.pressed(RUNNER, "b")
        if self.runner.jumped_at == tick.time:
            self.lives = int(tick.option(LIVES))
            tick.go(self.muster)

    @phase()
    def muster(self, tick: Tick) -> None:
        """The clock starts at the first ring."""
        if tick.entering:
            self.level, self.leg, self.passed, self.ticks, self.armed = self.level + 1, 0, 0, 0, False
            self.legs = build(tick.setup, self.runner.hitbox, int(tick.option(COURSE)), self.level)
            tick.cue(Cue("wave", f"Level {self.level}", "phase"))
        elif (head := tick.player(RUNNER).head) and self._at_start(head):
            tick.cue(Cue("go"))
            tick.go(self.run)

    @phase()
    def run(self, tick: Tick) -> Outcome | None:
        self.ticks += 1
        before, self.along = self.along, None
        if (head := tick.player(RUNNER).head) is None:
            return None
        self.armed = self.armed or self._at_start(head)
        if not self.armed:
            return None
        leg = self.legs[self.leg]
        along, across = leg.local(head.pose.position)
        stance = Stance(along, across, self.runner.height(tick.player(RUNNER).buttons), self.runner.feet(tick.time))
        self.along = along
        if tick.time in (self.runner.jumped_at, self.runner.lifted_at):
            self.struck = None
        if self.struck is None and (
            cause := self._danger(tick, leg, stance, along if before is None else before, head.doubt)
        ):
            self.struck = tick.time, cause
        if self.struck:
            return self._fall(tick, self.struck[1]) if tick.time - self.struck[0] >= _LATE_NEWS_S else None
        if (station := self.ahead) and along > station.along + APPROACH_M - 0.15:
            self.passed += 1
        for pickup in list(leg.pickups):
            if apart((along, across), (pickup.along, 0.0)) < _MARK_M and (stance.feet == JUMPED_M or not pickup.leap):
                self._collect(tick, leg, pickup)
        if self.ahead is None and apart(head.pose.position, leg.end) <= _MARK_M + head.doubt:
            return self._end_leg(tick)
        return None

    @phase(seconds=3.5)
    def cleared(self, tick: Tick) -> None:
        if tick.time_is_up:
            tick.go(self.muster)

    def view(self, viewer: Viewer) -> View:
        return scene.scene(self, viewer, hud(self, viewer))

    def score_of(self, seat: Seat) -> int:
        return self.score

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Athlete(seed, skill)

    def _at_start(self, head: Located) -> bool:
        leg = self.legs[self.leg]
        near = apart(head.pose.position, leg.start) <= _MARK_M + head.doubt
        return near and leg.local(head.pose.position)[0] <= _BEHIND_M

    def _danger(self, tick: Tick, leg: Leg, stance: Stance, before: float, doubt: float) -> str:
        if abs(stance.across) > LANE_M + 2 * doubt:
            return "You left the path"
        for station in leg.stations[self.passed :]:
            crossed = before < station.along < stance.along  # between two pictures
            own = stance._replace(along=0.0 if crossed else stance.along - station.along)
            if not is_open(station) and station.obstacle.hits(
                own, self.runner.hitbox, tick.time + station.offset, doubt
            ):
                return f"{station.obstacle.sort}: {station.obstacle.kind.advice.lower()}"
        return ""

    def _fall(self, tick: Tick, cause: str) -> Outcome | None:
        self.lives, self.armed, self.struck, self.passed, self.fell_at = self.lives - 1, False, None, 0, tick.time
        if not self.lives:
            tick.cue(Cue("defeat", rumble="defeated"))
            return Outcome(f"Out of lives on level {self.level}")
        while not self.legs[self.leg].checkpoint:
            self.leg -= 1
        self.flourishes.announce(tick.time, "Back to the checkpoint", cause)
        tick.cue(Cue("hurt", rumble="hurt"))
        return None

    def _collect(self, tick: Tick, leg: Leg, pickup: Pickup) -> None:
        leg.pickups.remove(pickup)
        if pickup.prize == "heart":
            self.lives, words = self.lives + 1, "+1 life"
        elif pickup.prize == "clock":
            self.ticks, words = max(self.ticks - CLOCK_S * TICK_RATE, 0), f"-{CLOCK_S} s"
        else:
            self.coins, self.score, words = self.coins + 1, self.score + COIN_POINTS, f"+{COIN_POINTS}"
        place = leg.at(pickup.along + 0.5, 0.0, pickup.height * self.runner.hitbox.standing)
        self.flourishes.spark(tick.time, place, ALARM if pickup.prize == "heart" else GOLD, 0.2, words)
        tick.cue(Cue("chime", rumble="tap"))

    def _end_leg(self, tick: Tick) -> Outcome | None:
        if self.leg + 1 < len(self.legs):
            self.leg, self.passed, self.armed, self.along = self.leg + 1, 0, False, None
            if self.legs[self.leg].checkpoint:
                self.flourishes.announce(tick.time, "Checkpoint", seconds=1.5)
            tick.cue(Cue("confirm", rumble="tap"))
            return None
        seconds, par = round(self.ticks / TICK_RATE, 2), _PAR_S * sum(len(leg.stations) for leg in self.legs)
        self.score += LEVEL_POINTS + max(round(20 * (par - seconds)), 0)
        self.new_best = self.ledger.keep(tick, self.name, self.record_name(tick.setup), seconds, lowest=True)
        tick.cue(Cue("victory", rumble="phase"))
        if self.level < LEVELS[tick.mode]:
            tick.go(self.cleared)
            return None
        self.score += LIFE_POINTS * self.lives
        return Outcome("Every level cleared", (RUNNER,))
