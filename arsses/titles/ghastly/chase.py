"""A capture: follow the trail, then hit every focal point while the Ghastly darts about and strikes back."""

import math

from msgspec import Struct

from arsses.engine.body import apart, bearing, direction_of
from arsses.engine.tick import Tick
from arsses.geometry.pose import Pose, Vec3
from arsses.signals.inputs import Located
from arsses.titles.ghastly.kinds import KINDS
from arsses.view.view import Cue

BALLOONS = ("blue", "red", "yellow")
HEARTS, SECONDS, PATIENCE_S = 4, 60.0, 6.0
FIND_M, FIND_RAD = 2.6, math.radians(15)
FOCUS_M, A_LENS_M = 0.1, 0.015  # how near a shot must pass
WINDUP_S, RELOAD_S = 1.8, 0.2
_DART_S, _ORBIT_M, _DARTS_A_STRIKE = 0.55, 0.36, 3


class Flash(Struct, frozen=True):
    time: float
    place: Vec3
    hit: bool


class Chase(Struct):
    quarry: str
    hearts: int
    reach: float
    eye: Vec3
    start: Vec3  # of the latest dart
    goal: Vec3
    clue: Vec3  # the next place on the way to its lair
    points: list[int]  # the focal points not yet hit
    since: float = 0.0  # when the dart began
    stood: tuple[float, Vec3] | None = None  # since when the player has been where
    darts: int = 0
    strikes_at: float | None = None
    struck_at: float = -9.0
    shot_at: dict[int, float] = {}
    flashes: list[Flash] = []

    @classmethod
    def of(cls, quarry: str, charms: int, lenses: int, head: Pose, tick: Tick) -> "Chase":
        """In a room its lair is a free spot far from the player. Outdoors it is to one side, so nobody need walk."""
        eye = head.position
        if spots := tick.room.outline and tick.room.space.free_spots(3, 0.5, tick.dice.choice(range(999))):
            lair = (*max(spots, key=lambda spot: apart(spot, eye)), eye[2] - 0.2)
        else:
            lair = _around(eye, heading(head) + tick.dice.choice((-1, 1)) * (1 + tick.dice.random()), 2.3, -0.1)
        chase = cls(quarry, HEARTS + charms, FOCUS_M + A_LENS_M * lenses, eye, lair, lair, lair, [])
        chase.points = list(range(chase.count))
        return chase

    @property
    def wild(self) -> bool:
        return self.quarry not in BALLOONS

    @property
    def count(self) -> int:
        return 3 + 2 * KINDS[self.quarry].tier if self.wild else 3

    def place(self, time: float) -> Vec3:
        share = min(max((time - self.since) / (_DART_S if self.wild else 3.0), 0.0), 1.0)
        eased = share * share * (3 - 2 * share)
        x, y, z = (a + (b - a) * eased for a, b in zip(self.start, self.goal, strict=True))
        return x, y, z + 0.04 * math.sin(2 * time)

    def focus(self, point: int, time: float) -> Vec3:
        """The focal points wheel slowly round it, a little on the player's side."""
        centre = self.place(time)
        angle, towards = math.tau * point / self.count + 0.35 * time, bearing(centre, self.eye)
        front = _around(centre, towards, 0.3, _ORBIT_M * math.sin(angle))
        return _around(front, towards + math.pi / 2, _ORBIT_M * math.cos(angle), 0.0)

    def spotted_by(self, head: Pose) -> bool:
        gap = apart(head.position, self.goal)
        return gap < 1 or (gap <= FIND_M and abs(turn_to(head, self.goal)) < FIND_RAD)

    def lay_clue(self, tick: Tick) -> None:
        """Ruling: it comes to a player who stays put, as one on a cable must."""
        way = tick.room.space.path(self.eye[:2], self.goal[:2]) if tick.room.outline else None
        corner = next((corner for corner in way or () if apart(corner, self.eye) > 0.8), self.goal)
        self.clue = _around(self.eye, bearing(self.eye, corner), min(apart(self.eye, corner), 2.0), -0.3)
        if self.stood is None or apart(self.stood[1], self.eye) > 0.5:
            self.stood = tick.time, self.eye
        elif tick.time - self.stood[0] >= PATIENCE_S and apart(self.eye, self.goal) > FIND_M:
            self.start = self.goal = self.clue

    def haunt(self, tick: Tick) -> None:
        """It rests between darts, for less time the quicker its kind. After every third it winds up a strike."""
        rest = 3.2 - 0.09 * KINDS[self.quarry].speed if self.wild else 3.0
        if self.strikes_at is not None:
            if tick.time >= self.strikes_at:
                self.hearts, self.struck_at = self.hearts - 1, tick.time
                tick.cue(Cue("hurt", rumble="hurt"))
                self.dart(tick)
        elif tick.time - self.since >= rest:
            if self.wild and self.darts % _DARTS_A_STRIKE == 0:
                self.strikes_at = tick.time + WINDUP_S
                tick.cue(Cue("warn", rumble="pulses:2"))
            else:
                self.dart(tick)

    def dart(self, tick: Tick) -> None:
        """To somewhere in plain sight of the player; if there is nowhere, it stays."""
        here, space, dice = self.place(tick.time), tick.room.space, tick.dice
        self.start, self.since, self.darts, self.strikes_at = here, tick.time, self.darts + 1, None
        for attempt in range(12):
            turn = dice.choice((-1, 1)) * (0.3 + 0.6 * dice.random()) * (1 if self.wild else 0.4) * (1 + attempt / 4)
            goal = _around(self.eye, bearing(self.eye, here) + turn, 2.4 - attempt / 10, 0.9 * dice.random() - 0.45)
            if space.is_free(goal[:2]) and space.sees(self.eye, goal):
                self.goal = goal
                break
        if self.wild:
            tick.cue(Cue("swing"))

    def shoot(self, tick: Tick, seat: int, wand: Located, time: float) -> bool:
        """Judged against where the points were when the trigger was pulled. A hit breaks a wind-up."""
        if time - self.shot_at.get(seat, -9.0) < RELOAD_S or not self.points:
            return False
        self.shot_at[seat] = time
        misses = {point: _miss(wand.pose, self.focus(point, time)) for point in self.points}
        point = min(misses, key=misses.__getitem__)
        hit = misses[point] <= self.reach + min(wand.doubt, 0.1)
        place = self.focus(point, time) if hit else wand.pose.apply((2.0, 0.0, 0.0))
        self.flashes = [*self.flashes[-5:], Flash(tick.time, place, hit)]
        tick.cue(Cue("hit", rumble="hit") if hit else Cue("laser"), to=[seat])
        if hit:
            self.points.remove(point)
            if self.wild and self.points:
                self.dart(tick)
        return hit


def heading(head: Pose) -> float:
    return bearing(head.position, head.apply((0.0, -0.3, 1.0)))  # steady even when looking straight down


def turn_to(head: Pose, place: Vec3) -> float:
    """Positive to the left."""
    return math.remainder(bearing(head.position, place) - heading(head), math.tau)


def _around(centre: Vec3, angle: float, metres: float, rise: float) -> Vec3:
    return centre[0] + metres * math.cos(angle), centre[1] + metres * math.sin(angle), centre[2] + rise


def _miss(wand: Pose, target: Vec3) -> float:
    ahead = sum(d * (t - p) for d, t, p in zip(direction_of(wand), target, wand.position, strict=True))
    return math.dist(wand.apply((max(ahead, 0.0), 0.0, 0.0)), target)
