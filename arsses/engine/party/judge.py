"""The Judge: keeps players inside the boundary and still when they must be. It acts only when it is sure."""

import math
from collections.abc import Callable, Iterable

from msgspec import Struct

from arsses.engine.party.trails import Fix, Trails
from arsses.engine.setup import Option
from arsses.engine.tick import TICK_RATE, Tick
from arsses.signals.inputs import Seat
from arsses.view.view import Cue

OUT_SECONDS = Option("out-of-bounds", "Time allowed out of bounds", 10, 3, 60, unit="s")
STILL = Option("still", "Leeway while standing still", 0.5, 0.3, 2, 0.1, "m")
WARNING_S, COMPLIANCE_S = 2.0, 3.0
PULLING_UP_S = 1.5  # for someone who is stopped in mid stride
_AT_REST = 0.3  # m/s
_LOOKS_EVERY = TICK_RATE // 10  # ticks
_RUMBLE_EVERY_S = 0.6
_STRONGEST_AT_M = 2.0
_SURE = 2.0  # standard deviations

Teller = Callable[[Tick, Cue, list[Seat]], None]


class Standing(Struct):
    """One player before the Judge."""

    spot: Fix | None = None  # where they must stay
    stop_by: float | None = None  # when that spot is fixed, if they have not come to rest sooner
    strayed: float | None = None  # since when they have been away from it
    outside: float | None = None  # since when they have been out of bounds
    penalised: bool = False  # for this time outside
    barred_until: float = 0.0  # by the Judge
    rumbled: float = -_RUMBLE_EVERY_S


class Judge(Struct):
    standings: dict[Seat, Standing] = {}
    held: set[Seat] = set()  # told to stand still since the Judge last looked

    def suspends(self, seat: Seat, time: float) -> bool:
        return seat in self.standings and time < self.standings[seat].barred_until

    def has_moved(self, seat: Seat) -> bool:
        return seat in self.standings and self.standings[seat].strayed is not None

    def move_spot(self, seat: Seat) -> None:
        """Let someone stand wherever they next come to rest."""
        standing = self.standings[seat]
        standing.spot = standing.strayed = standing.stop_by = None

    def warning(self, seat: Seat, time: float) -> str:
        standing = self.standings.get(seat, Standing())
        if standing.outside is not None:
            return "Come back inside the boundary"
        if standing.strayed is not None:
            return "Go back to your spot and stand still"
        return "Suspended for a moment" if self.suspends(seat, time) else ""

    def look(self, tick: Tick, trails: Trails, seats: Iterable[Seat], tell: Teller) -> list[Seat]:
        """Warn and suspend, and return those who have just earned the title's penalty."""
        if round(tick.time * TICK_RATE) % _LOOKS_EVERY:
            return []
        earned, before, self.standings = [], self.standings, {}
        for seat in seats:
            standing, fix = self.standings.setdefault(seat, before.get(seat) or Standing()), trails.now(seat)
            if seat in self.held:
                _let_pull_up(tick, standing, trails.velocity(seat))
                _watch_stillness(tick, seat, standing, fix, tell)
            else:
                self.move_spot(seat)
            if _watch_boundary(tick, seat, standing, fix, tell):
                earned.append(seat)
        self.held = set()
        return earned


def _let_pull_up(tick: Tick, standing: Standing, velocity: tuple[float, float]) -> None:
    if standing.stop_by is None:
        standing.stop_by = tick.time + PULLING_UP_S
    if tick.time < standing.stop_by:
        standing.spot = None
        if math.hypot(*velocity) < _AT_REST:
            standing.stop_by = tick.time


def _watch_stillness(tick: Tick, seat: Seat, standing: Standing, fix: Fix | None, tell: Teller) -> None:
    spot = standing.spot = standing.spot or fix
    if not (spot and fix) or (
        math.dist(spot.place, fix.place) - _SURE * math.hypot(spot.doubt, fix.doubt) <= tick.option(STILL)
    ):
        standing.strayed = None
        return
    if standing.strayed is None:
        standing.strayed = tick.time
    _rumble(tick, seat, standing, "buzz:0.6", tell)
    if tick.time - standing.strayed >= WARNING_S:
        standing.barred_until = tick.time + COMPLIANCE_S


def _watch_boundary(tick: Tick, seat: Seat, standing: Standing, fix: Fix | None, tell: Teller) -> bool:
    space = tick.room.space
    beyond = -space.boundary_distance(fix.place) - _SURE * fix.doubt if fix and not space.inside(fix.place) else 0.0
    if beyond <= 0:
        standing.outside, standing.penalised = None, False
        return False
    if standing.outside is None:
        standing.outside = tick.time
    _rumble(tick, seat, standing, f"boundary:{min(0.3 + 0.7 * beyond / _STRONGEST_AT_M, 1.0):.1f}", tell)
    if tick.time - standing.outside < tick.option(OUT_SECONDS):
        return False
    earned, standing.penalised, standing.barred_until = not standing.penalised, True, tick.time + COMPLIANCE_S
    return earned


def _rumble(tick: Tick, seat: Seat, standing: Standing, pattern: str, tell: Teller) -> None:
    if tick.time - standing.rumbled >= _RUMBLE_EVERY_S:
        standing.rumbled = tick.time
        tell(tick, Cue("select", rumble=pattern), [seat])
