"""Reads a body: the head's place and height, and jumps, steps and leg lifts from the pocket and the ankle."""

from msgspec import Struct

from arsses.engine.tick import TICK_RATE, Tick
from arsses.signals.inputs import Seat, second
from arsses.titles.jump_zone.obstacles import AIR_S, JUMPED_M, LIFT_S, LIFTED_M, Hitbox

RUNNER: Seat = 0
_TAKE_OFF_M, _TAKE_OFF_M_S = 0.06, 0.5  # above standing, and upward: more than a stride's bob or a stretch
_SAME_STEP_S = 0.2  # both Joy-Cons feel it


class Runner(Struct):
    hitbox: Hitbox = Hitbox()
    by_buttons: bool = False  # chosen by someone who cannot jump or duck
    eyes: float = 0.0
    rising: float = 0.0  # m/s
    jumped_at: float = -9.0
    lifted_at: float = -9.0
    stepped_at: float = -9.0

    def follow(self, tick: Tick) -> int:
        """Take this tick's movement, and return how many steps it held."""
        player, time = tick.player(RUNNER), tick.time
        if player.head:
            height = player.head.pose.position[2]
            self.rising += 0.25 * (((height - self.eyes) * TICK_RATE if self.eyes else 0.0) - self.rising)
            self.eyes = height
        soars = self.eyes > self.hitbox.standing + _TAKE_OFF_M and self.rising > _TAKE_OFF_M_S
        felt = tick.gestures(RUNNER, "jump") or tick.gestures(RUNNER, second("jump"))
        if (soars or felt or (self.by_buttons and tick.pressed(RUNNER, "trigger"))) and time - self.jumped_at > AIR_S:
            self.jumped_at = time
        if tick.gestures(RUNNER, "lift") or tick.gestures(RUNNER, second("lift")):
            self.lifted_at = time
        steps = 0
        for made in sorted(step.time for name in ("step", second("step")) for step in tick.gestures(RUNNER, name)):
            if made - self.stepped_at > _SAME_STEP_S:
                self.stepped_at, steps = made, steps + 1
        return steps

    def feet(self, time: float) -> float:
        return JUMPED_M if time - self.jumped_at <= AIR_S else LIFTED_M if time - self.lifted_at <= LIFT_S else 0.0

    def height(self, held: frozenset[str]) -> float:
        return self.hitbox.ducked if self.by_buttons and "b" in held else self.eyes
