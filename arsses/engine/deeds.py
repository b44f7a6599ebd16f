"""What bots on foot do with their hands and voices, as people would where no camera can judge for them."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec import Struct

from arsses.engine.body import Body, apart
from arsses.geometry.pose import Vec3
from arsses.room.room import Point
from arsses.signals.inputs import Seat

REACH_M = 1.2
_ON_TARGET_M = 0.3


class Tag(Struct, frozen=True):
    """Call out a touch. If a camera misses either player, both pull their triggers."""

    seat: Seat


class Carry(Struct, frozen=True):
    """Pick up a seat's controller that lies within reach, or put it down."""

    controller: Seat
    lift: bool = True


class Press(Struct, frozen=True):
    """Work a seat's controller that is within reach."""

    controller: Seat
    buttons: frozenset[str]


class Rob(Struct, frozen=True):
    """Take whatever someone within reach has picked up, and have them stand still."""

    seat: Seat
    seconds: float


class Regain(Struct, frozen=True):
    """Be handed back one's own controller, between rounds."""


Deed = Tag | Carry | Press | Rob | Regain


class Hands:
    """Follows the controllers of bots alone: none can lift a person's, or answer for a person."""

    def __init__(self, bodies: dict[Seat, Body], watched: Callable[[Point], bool]) -> None:
        self._bodies, self._watched = bodies, watched
        self.lying: dict[Seat, Point] = {}
        self.carriers: dict[Seat, Seat] = {}  # of the controllers that have been picked up
        self._stopped: dict[Seat, float] = {}  # until when
        self._taps: defaultdict[Seat, frozenset[str]] = defaultdict(frozenset)

    def place_of(self, controller: Seat) -> Point | None:
        body = self._bodies.get(self.carriers.get(controller, controller))
        return self.lying.get(controller) or (body.place if body else None)

    def is_stopped(self, seat: Seat, time: float) -> bool:
        return time < self._stopped.get(seat, 0.0)

    def taps_on(self, controller: Seat) -> frozenset[str]:
        """Since this was last asked."""
        return self._taps.pop(controller, frozenset())

    def do(self, seat: Seat, deeds: Iterable[Deed], time: float) -> None:
        def near(place: Point | None) -> bool:
            return place is not None and apart(self._bodies[seat].place, place) <= REACH_M

        for deed in deeds:
            match deed:
                case Tag(other) if other in self._bodies and near(self._bodies[other].place):
                    if self._unseen(seat, other):
                        self._taps[seat] |= {"trigger"}
                        self._taps[other] |= {"trigger"}
                case Carry(controller, True) if near(self.lying.get(controller)):
                    del self.lying[controller]
                    self.carriers[controller] = seat
                case Carry(controller, False) if controller not in self.lying:
                    if self.carriers.get(controller, controller) == seat:
                        self.carriers.pop(controller, None)
                        self.lying[controller] = self._bodies[seat].place
                case Press(controller, buttons) if near(self.place_of(controller)):
                    self._taps[controller] |= buttons
                case Rob(other, seconds) if other in self._bodies and near(self._bodies[other].place):
                    self._stopped[other], self._bodies[other].route = time + seconds, []
                    self.carriers = {each: seat if by == other else by for each, by in self.carriers.items()}
                case Regain():
                    self.lying.pop(seat, None)
                    self.carriers.pop(seat, None)

    def call_shot(self, seat: Seat, aim: Vec3, confirm: str) -> None:
        """Whoever it struck owns up, if a camera could not have judged it."""
        for other, body in self._bodies.items():
            if other != seat and apart(body.place, aim) <= _ON_TARGET_M and self._unseen(seat, other):
                self._taps[other] |= {confirm}

    def _unseen(self, *seats: Seat) -> bool:
        return not all(self._watched(self._bodies[seat].place) for seat in seats)
