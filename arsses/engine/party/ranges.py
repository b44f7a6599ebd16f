"""Take the Range: touching without bodily contact. Doubt counts against a touch, never towards one."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec import Struct

from arsses.engine.party.trails import LATEST_S, Fix, Trails
from arsses.engine.setup import Option
from arsses.engine.tick import Tick
from arsses.signals.inputs import Seat

RANGE = Option("range", "Range round each player", 0.6, 0.4, 1.5, 0.05, "m")
TOGETHER_S = 1.0  # out of sight, two triggers this close are a touch
_GRACE_S = 0.15  # for an earlier press to arrive over a slower link
_PARTING_M = 0.2  # a contact lasts this much further, so that jitter does not make it anew


class Touch(NamedTuple):
    taker: Seat
    target: Seat


class Grab(NamedTuple):
    """A press of the trigger that was meant to take someone."""

    taker: Seat
    target: Seat | None


def surely_within(first: Fix, second: Fix, metres: float) -> bool:
    return math.hypot(first.x - second.x, first.y - second.y) + math.hypot(first.doubt, second.doubt) <= metres


class Ranges(Struct):
    contacts: set[tuple[Seat, Seat]] = set()  # that the rules have asked about on this tick
    earlier: set[tuple[Seat, Seat]] = set()  # and on the one before
    presses: dict[Seat, float] = {}  # each player's latest, until it is used or stale

    def follow(self, tick: Tick) -> None:
        self.earlier, self.contacts = self.contacts, set()
        if self.presses:
            self.presses = {seat: time for seat, time in self.presses.items() if tick.time - time < 2 * TOGETHER_S}
        for seat in tick.seats:
            for pull in tick.pulls(seat):
                self.presses[seat] = max(pull.time, tick.time - LATEST_S)

    def touches(self, tick: Tick, trails: Trails, takers: Iterable[Seat], targets: list[Seat]) -> list[Touch]:
        found, reach = [], 2 * tick.option(RANGE)
        for taker in takers:
            here = trails.now(taker)
            for target in targets:
                there, pair = trails.now(target), (taker, target)
                if taker == target:
                    continue
                if here and there:
                    if surely_within(here, there, reach + _PARTING_M * (pair in self.earlier)):
                        self.contacts.add(pair)
                        found += [] if pair in self.earlier else [Touch(*pair)]
                elif self._together(*pair):
                    del self.presses[taker], self.presses[target]
                    found.append(Touch(*pair))
        return found

    def grabs(self, tick: Tick, trails: Trails, seats: list[Seat], may: Callable[[Seat, Seat], bool]) -> list[Grab]:
        found: list[Grab] = []
        for time, taker in sorted((time, seat) for seat, time in self.presses.items() if seat in seats):
            if taker not in self.presses or tick.time - time < _GRACE_S:
                continue
            here, target, unseen = trails.at(taker, time), None, False
            for other in (seat for seat in seats if seat != taker and may(taker, seat)):
                there = trails.at(other, time)
                unseen |= not (here and there)
                if (
                    surely_within(here, there, 2 * tick.option(RANGE))
                    if here and there
                    else self._together(taker, other)
                ):
                    target = other
                    break
            if target is not None:
                del self.presses[taker]
                self.presses.pop(target, None)
                return [*found, Grab(taker, target)]  # the roles may change, so other presses wait a tick
            # Out of sight, this press may yet be one half of a touch.
            if tick.time - time > TOGETHER_S + _GRACE_S or (here and not unseen and len(trails.fixes) >= len(seats)):
                del self.presses[taker]
                found.append(Grab(taker, None))
        return found

    def _together(self, first: Seat, second: Seat) -> bool:
        return abs(self.presses.get(first, math.inf) - self.presses.get(second, -math.inf)) <= TOGETHER_S
