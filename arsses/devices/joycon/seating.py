"""Who sits where. A controller keeps its place while it is away."""

from collections.abc import Collection
from typing import NamedTuple

from arsses.signals.inputs import Seat

SEATS = 8


class Place(NamedTuple):
    seat: Seat
    second: bool = False  # the seat's other Joy-Con: the spell hand, or the ankle


class Seating:
    def __init__(self) -> None:
        self.places: dict[str, Place] = {}  # by the controller's address

    def admit(self, address: str, present: Collection[str]) -> None:
        """A newcomer takes the lowest unclaimed seat, else an absent controller's, else none."""
        if address in self.places:
            return
        holders = {place: holder for holder, place in self.places.items()}
        vacant = [Place(seat) for seat in range(SEATS) if holders.get(Place(seat)) not in present]
        if vacant:
            self.places.pop(holders.get(place := min(vacant, key=holders.__contains__), ""), None)
            self.places[address] = place

    def assign(self, address: str, place: Place) -> None:
        """Whoever held that place gets this controller's old one."""
        if not 0 <= place.seat < SEATS:
            raise ValueError(f"Seats are numbered 0 to {SEATS - 1}, not {place.seat}.")
        old = self.places.get(address)
        for holder in [holder for holder, held in self.places.items() if held == place]:
            del self.places[holder]
            if old is not None:
                self.places[holder] = old
        self.places[address] = place
