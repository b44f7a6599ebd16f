"""What a console may draw on the room's plan. Anyone can see a console, so it holds only what everyone may know."""

from msgspec import Struct

from arsses.room.room import Point, Polygon
from arsses.signals.inputs import Seat
from arsses.view.scene import WHITE, Colour

SEAT_COLOURS: tuple[Colour, ...] = (
    (0.25, 0.7, 1.0, 1.0),
    (1.0, 0.4, 0.35, 1.0),
    (0.4, 0.9, 0.45, 1.0),
    (1.0, 0.85, 0.25, 1.0),
    (0.78, 0.55, 1.0, 1.0),
    (1.0, 0.6, 0.2, 1.0),
    (0.3, 0.92, 0.88, 1.0),
    (1.0, 0.55, 0.8, 1.0),
)


class Pin(Struct, frozen=True, omit_defaults=True):
    """A player or a thing."""

    place: Point
    label: str = ""
    colour: Colour = WHITE
    seat: Seat | None = None
    doubt: float = 0.0  # metres


class Area(Struct, frozen=True, omit_defaults=True):
    outline: Polygon
    label: str = ""
    colour: Colour = WHITE


class Plan(Struct, frozen=True, omit_defaults=True):
    pins: tuple[Pin, ...] = ()
    areas: tuple[Area, ...] = ()
