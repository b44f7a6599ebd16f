"""The planet in the picture: the shadow, the patrols, and the trouble to be solved."""

import math
from typing import Literal

from msgspec import Struct

from arsses.engine.body import apart
from arsses.engine.dice import Dice
from arsses.engine.tick import TICK_RATE
from arsses.room.room import Point
from arsses.titles.from_inside.content import ARRIVAL, HOME, STAGES, Stage

Event = Literal["took", "solved", "wrong", "caught"]

SPEED = 2.6  # a second
TOUCH = 0.75
UNLOCK_S, NOTE_S = 1.5, 0.9
_LEAST, _MOST = (-5.2, -3.6), (5.2, 1.7)  # clear of the corner codes and the sky
_CAUGHT, _PATROL_SPEED, _SAFE_S = 0.55, 1.1, 2.0


class Thing(Struct):
    place: Point
    done: bool = False
    effort: float = 0.0  # seconds spent on a cage
    follows: bool = False


class Gress(Struct):
    number: int = 0  # of the stage
    age: float = 0.0
    shadow: Point = ARRIVAL
    heading: Point = (0.0, 0.0)
    things: list[Thing] = []  # stones are in the order of their song
    laden: bool = False
    caught_at: float = -9.0

    @classmethod
    def at_stage(cls, number: int, dice: Dice) -> "Gress":
        return cls(number, things=[Thing(place) for place in dice.shuffled(STAGES[number].places)])

    @property
    def stage(self) -> Stage:
        return STAGES[self.number]

    @property
    def left(self) -> list[Thing]:
        return [thing for thing in self.things if not thing.done]

    @property
    def goal(self) -> Point | None:
        """Where to go next. The stones keep their own secret."""
        trouble, left = self.stage.trouble, self.left
        if not left or trouble == "order":
            return None
        if (trouble == "carry" and not self.laden) or any(thing.follows for thing in left):
            return HOME
        return min((thing.place for thing in left), key=lambda place: apart(place, self.shadow))

    @property
    def singing(self) -> Thing | None:
        """The stones that are left light up in turn, and rest between rounds."""
        left = self.left if self.stage.trouble == "order" else []
        note = int(self.age / NOTE_S) % (len(left) + 2)
        return left[note] if note < len(left) else None

    def patrols(self) -> list[Point]:
        places = []
        for start, end in self.stage.patrols if self.left else ():
            share = abs((self.age * _PATROL_SPEED / apart(start, end) + 1) % 2 - 1)
            places.append((start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))
        return places

    def step(self, stick: Point) -> Event | None:
        self.age, self.heading = self.age + 1 / TICK_RATE, stick
        x, y = (min(max(self.shadow[n] + stick[n] * SPEED / TICK_RATE, _LEAST[n]), _MOST[n]) for n in (0, 1))
        self.shadow = x, y
        if self.age - self.caught_at > _SAFE_S and any(apart(at, self.shadow) < _CAUGHT for at in self.patrols()):
            self.shadow, self.laden, self.caught_at = ARRIVAL, False, self.age
            for thing in self.things:
                thing.follows = False
            return "caught"
        if self.stage.trouble == "carry" and self.left and not self.laden and apart(self.shadow, HOME) < TOUCH:
            self.laden = True
            return "took"
        events = [self._tend(index, thing) for index, thing in enumerate(self.things) if not thing.done]
        return next(filter(None, events), None)

    def _tend(self, index: int, thing: Thing) -> Event | None:
        touched = apart(thing.place, self.shadow) < TOUCH
        match self.stage.trouble:
            case "free":
                thing.effort = thing.effort + 1 / TICK_RATE if touched else 0.0
                thing.done = thing.effort >= UNLOCK_S
            case "carry" if touched and self.laden:
                thing.done, self.laden = True, False
            case "lead" if thing.follows:
                pull = 3 / TICK_RATE * (apart(thing.place, self.shadow) > 0.6 + 0.15 * index)
                (x, y), (to_x, to_y) = thing.place, self.shadow
                thing.place = x + (to_x - x) * pull, y + (to_y - y) * pull
                thing.done = apart(thing.place, HOME) < 2 * TOUCH + 0.3
            case "lead" if touched:
                thing.follows = True
                return "took"
            case "order" if touched and thing is self.left[0]:
                thing.done = True
            case "order" if touched and len(self.left) < len(self.things):
                for other in self.things:
                    other.done = False
                return "wrong"
            case "chase":
                (x, y), turn = self.stage.places[index], (1.0 + 0.15 * index) * self.age + 2 * index
                thing.place, thing.done = (x + 1.7 * math.cos(turn), y + 1.1 * math.sin(1.3 * turn)), touched
        return "solved" if thing.done else None
