"""The obstacles, what they hit, and the proof that a person can pass each one.

Places are in an obstacle's own frame: `along` the way through it, and `across` to the left.
"""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

Technique = Literal["lift", "jump", "duck", "wait", "dodge", "march"]

# What is asked of a person, at most
PACE_M_S = 1.0  # an easy walk
AIR_S, LIFT_S = 0.6, 0.9  # for which a jump counts as airborne, and a leg as lifted
SLACK_S = 0.1  # a jump may be this early or late
WINDOW_S = 0.5  # the shortest opening in a trap
SIDESTEP_M = 0.3

APPROACH_M = 0.5  # from where one waits to an obstacle's middle, and on to where one is clear
LANE_M = 0.75  # to either side
FOOT_M = 0.06
LIFTED_M, JUMPED_M = 0.25, 0.4  # of virtual height that the feet clear
STEPS_A_GATE, STEPS_A_JUMP = 6, 2
_DUCK_SPARE_M = 0.08
_BRISK_M_S, _GET_GOING_S = 2.0, 0.1  # an opening suits both a running start and a slow one
_STEP_S = 0.05


class Hitbox(Struct, frozen=True):
    """Heights are of the eyes."""

    standing: float = 1.6
    ducked: float = 1.2

    @property
    def radius(self) -> float:
        return min(max(0.11 * self.standing, 0.12), 0.2)


class Stance(NamedTuple):
    along: float
    across: float
    eyes: float
    feet: float = 0.0


class Kind(NamedTuple):
    model: str
    technique: Technique
    advice: str
    level: int  # on which it first appears


KINDS = {
    "Hurdle": Kind("jump_hurdle", "lift", "Lift a leg over it, or jump", 1),
    "Beam": Kind("jump_beam", "duck", "Duck under it", 1),
    "Spikes": Kind("jump_spikes", "wait", "Cross when they sink", 1),
    "Lava": Kind("jump_lava", "jump", "Jump across it", 2),
    "Pendulum": Kind("jump_pendulum", "wait", "Slip past when it swings away", 2),
    "Cactus": Kind("jump_cactus", "dodge", "Step round it", 3),
    "Gate": Kind("jump_gate", "march", "March or jump on the spot to open it", 3),
    "Stomper": Kind("jump_stomper", "wait", "Go when it has risen", 4),
    "Flames": Kind("jump_flames", "wait", "Wait for a gap, or duck under", 5),
}


class Obstacle(Struct, frozen=True):
    sort: str
    hardness: float  # 0 to 1
    side: int = 1  # where a Cactus leaves room: 1 is the left

    @property
    def kind(self) -> Kind:
        return KINDS[self.sort]

    @property
    def period(self) -> float:
        return 4.4 - 1.2 * self.hardness if self.sort == "Pendulum" else 3.6 - self.hardness

    @property
    def half_depth(self) -> float:
        return {"Lava": 0.08 + 0.04 * self.hardness, "Hurdle": 0.03, "Beam": 0.05, "Gate": 0.03}.get(self.sort, 0.12)

    def headroom(self, hitbox: Hitbox) -> float:
        """The height below which the eyes pass under it."""
        depth = hitbox.standing - hitbox.ducked - _DUCK_SPARE_M
        return hitbox.standing - depth * (0.65 + 0.35 * self.hardness)

    def swing(self, time: float) -> float:
        """A Pendulum's place across the lane. It swings out to one side only, and comes back through the middle."""
        return self.side * 0.55 * (1 - math.cos(math.tau * time / self.period)) - self.side * 0.15

    def strike(self, time: float) -> float:
        """How far a trap is sprung, from 0 to 1. It hurts only at 1, and takes a moment to get there."""
        share = time / self.period % 1
        return min(max(min(share - 0.9 if share > 0.9 else share + 0.1, 0.5 - share % 0.9) / 0.1, 0.0), 1.0)

    def hits(self, stance: Stance, hitbox: Hitbox, time: float, doubt: float = 0.0) -> bool:
        low = self.sort in ("Hurdle", "Lava", "Spikes")
        if abs(stance.along) >= self.half_depth + (FOOT_M if low else hitbox.radius) - min(doubt, 0.08):
            return False
        match self.sort:
            case "Hurdle":
                return stance.feet < LIFTED_M
            case "Lava":
                return stance.feet < JUMPED_M
            case "Spikes":
                return stance.feet < JUMPED_M and self.strike(time) == 1
            case "Beam":
                return stance.eyes - doubt > self.headroom(hitbox)
            case "Flames":
                return stance.eyes - doubt > self.headroom(hitbox) and self.strike(time) == 1
            case "Stomper":
                return self.strike(time) == 1
            case "Pendulum":
                return abs(stance.across - self.swing(time)) < 0.14 + hitbox.radius - doubt
            case "Cactus":
                return self.side * stance.across + doubt < hitbox.radius
        return True  # a Gate, which is taken away once it is open

    def track(self) -> tuple[tuple[float, float], ...]:
        """The way through, as (along, across)."""
        if self.sort != "Cactus":
            return (-APPROACH_M, 0.0), (APPROACH_M, 0.0)
        aside = self.side * SIDESTEP_M
        return (-APPROACH_M, 0.0), (-0.33, aside), (0.33, aside), (APPROACH_M, 0.0)


def _passes(obstacle: Obstacle, hitbox: Hitbox, start: float, late: float = 0.0, pace: float = PACE_M_S) -> bool:
    """Walk the track from `start`, with the obstacle's technique, `late` by that much."""
    technique, track, time = obstacle.kind.technique, obstacle.track(), start
    eyes = hitbox.ducked + _DUCK_SPARE_M / 2 if technique == "duck" else hitbox.standing
    for (along, across), (to_along, to_across) in pairwise(track):
        steps = math.ceil(math.hypot(to_along - along, to_across - across) / pace / _STEP_S)
        for step in range(steps + 1):
            here = along + (to_along - along) * step / steps
            airborne = technique in ("jump", "lift") and abs(here / pace - late) <= AIR_S / 2
            stance = Stance(here, across + (to_across - across) * step / steps, eyes, JUMPED_M * airborne)
            if obstacle.hits(stance, hitbox, time + step * _STEP_S):
                return False
        time += steps * _STEP_S
    return True


@lru_cache(maxsize=256)
def opening(obstacle: Obstacle, hitbox: Hitbox) -> tuple[float, float] | None:
    """When in its period a person may set off, and for how long after; None if nobody could be sure to pass.

    It needs no ankle Joy-Con: a jump does for a lift, and opens a Gate.
    """
    if obstacle.half_depth + hitbox.radius > APPROACH_M - 0.15:  # nowhere safe to wait
        return None
    if obstacle.kind.technique != "wait":
        sure = obstacle.sort == "Gate" or all(_passes(obstacle, hitbox, 0.0, late) for late in (-SLACK_S, SLACK_S))
        return (0.0, obstacle.period) if sure else None
    count = int(obstacle.period / _STEP_S)
    starts = (step * obstacle.period / count for step in range(count))
    tries = "".join(
        "y" if _passes(obstacle, hitbox, at + _GET_GOING_S) and _passes(obstacle, hitbox, at, pace=_BRISK_M_S) else " "
        for at in starts
    )
    longest = max((tries * 2).split(), key=len, default="")
    start, seconds = (tries * 2).find(longest) * obstacle.period / count, (len(longest) - 1) * obstacle.period / count
    return (start, seconds) if seconds >= WINDOW_S else None
