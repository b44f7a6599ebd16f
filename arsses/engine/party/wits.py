"""What every bot on foot knows how to do. A title's actor adds only when to do which."""

import math
import random
from collections.abc import Iterable

from msgspec.structs import replace

from arsses.engine.body import EYE_M, RUN, WALK, apart, bearing
from arsses.engine.bots import Move, Senses
from arsses.engine.deeds import Tag
from arsses.engine.party.hud import roles_on
from arsses.geometry.pose import Vec3
from arsses.room.room import Point
from arsses.signals.inputs import Seat

_HAUNTS, _CONSIDERED = 24, 8
_PATIENCE_S = 10.0  # with a goal that it cannot reach
_CHEST_BELOW_EYE_M = 0.35
_GLANCE_S = 2.0  # between looks at the scoreboard, when nothing is felt or heard
JOG = 2.0  # m/s
WAIT = Move(seconds=1.0)


class Wits:
    def __init__(self, seat: Seat, seed: int, skill: float = 0.5) -> None:
        self.dice = random.Random(seed * 8 + seat)
        self.skill = skill
        self.sprint = RUN * self.dice.uniform(0.85, 1.0) * (0.85 + 0.3 * skill)
        self._haunts: list[Point] = []
        self._goal: Point | None = None
        self._purpose, self._until = "", 0.0
        self._roles: dict[Seat, str] = {}
        self._glanced = -math.inf
        self._watching = False

    def roles(self, senses: Senses) -> dict[Seat, str]:
        """Everyone on the scoreboard, with the role that it gives them. Ask at every decision."""
        if senses.cues or senses.time - self._glanced >= _GLANCE_S:
            self._roles, self._glanced = roles_on(senses.view.hud), senses.time
        return self._roles

    def nearest(self, senses: Senses, *roles: str) -> Seat | None:
        """In plain sight, of those who had one of these roles when `roles` was last asked."""
        return next((seat for seat in senses.seen if self._roles.get(seat) in roles), None)

    def tag(self, senses: Senses, seat: Seat) -> Move:
        """Run at someone in sight, and call out the touch."""
        return replace(self.chase(senses.seen[seat]), deeds=(Tag(seat),))

    def report(self, senses: Senses, place: Point, button: str = "a") -> Move:
        """Run to a place, and say so on arriving, in case no camera sees."""
        return replace(self.chase(place), taps=frozenset({button} if apart(senses.place, place) < 0.6 else ()))

    def fire_on(self, senses: Senses, seat: Seat | None, move: Move) -> Move:
        """Shoot on the move at someone in sight, if there is anyone, after a moment to react."""
        noticed, self._watching = self._watching, seat is not None
        if seat is None:
            return move
        aim, seconds = self.aim_at(senses, senses.seen[seat]), self.dice.uniform(0.7, 0.9) - 0.45 * self.skill
        return replace(move, pace=min(move.pace, 1.2), aim=aim, shoot=noticed, seconds=seconds)

    def gather(self, senses: Senses) -> Move:
        """Stand round the base, to leave the field to whoever will hide."""
        (x, y), angle = senses.setup.base, senses.seat * math.tau / len(senses.setup.lobby)
        self.forget()
        return self.chase((x + math.cos(angle), y + math.sin(angle)))

    def forget(self) -> Move:
        """Between rounds, so that the next hiding place is a new one."""
        self._purpose = ""
        return replace(WAIT, seconds=0.5)

    def roam(self, senses: Senses, pace: float = WALK) -> Move:
        """Search the field, one place after another."""
        if self._needs_goal(senses, "roam", _PATIENCE_S) or apart(senses.place, self._goal or senses.place) < 0.5:
            self._goal = self._places(senses)[0]
        return Move(go=self._goal, pace=pace, seconds=0.4)

    def chase(self, target: Point | Vec3) -> Move:
        return Move(go=(target[0], target[1]), pace=self.sprint)

    def flee(self, senses: Senses, threat: Point | Vec3) -> Move:
        """Run, looking over one shoulder, for a place far from the threat whose way does not lead past it."""

        def safety(goal: Point) -> float:
            closing = math.cos(bearing(senses.place, goal) - bearing(senses.place, threat))
            return apart(goal, threat) - 12 * max(closing - 0.3, 0) - 3 * (apart(goal, senses.place) < 1)

        if self._needs_goal(senses, "flee", 0.5):
            self._goal = max([*self._places(senses), self._goal or senses.place], key=safety)
        return Move(go=self._goal, pace=self.sprint, aim=(threat[0], threat[1], EYE_M))

    def hide(self, senses: Senses, seekers: Iterable[Point | Vec3]) -> Move:
        """Go where those places cannot see, and keep watch towards the first."""
        eyes = [(at[0], at[1], EYE_M) for at in seekers]

        def safety(place: Point) -> float:
            return sum(apart(eye, place) - 20 * senses.room.space.sees(eye, (*place, 1.2)) for eye in eyes)

        if self._needs_goal(senses, "hide", math.inf):
            self._goal = max(self._places(senses), key=safety)
        hidden = eyes and apart(senses.place, self._goal or senses.place) < 0.5
        return Move(aim=eyes[0], height=1.2, seconds=0.5) if hidden else Move(go=self._goal, pace=self.sprint)

    def aim_at(self, senses: Senses, head: Vec3) -> Vec3:
        """Someone's chest, as nearly as this bot's hand allows."""
        error = apart(senses.eye, head) * math.radians(5.5 - 5 * self.skill)
        x, y, z = (axis + self.dice.gauss(0, error) for axis in head)
        return x, y, z - _CHEST_BELOW_EYE_M

    def _needs_goal(self, senses: Senses, purpose: str, seconds: float) -> bool:
        if purpose == self._purpose and senses.time < self._until:
            return False
        self._purpose, self._until = purpose, senses.time + seconds
        return True

    def _places(self, senses: Senses) -> list[Point]:
        if not self._haunts:
            self._haunts = senses.room.space.free_spots(_HAUNTS, 0.4, self.dice.getrandbits(32)) or [senses.place]
        return self.dice.sample(self._haunts, min(_CONSIDERED, len(self._haunts)))
