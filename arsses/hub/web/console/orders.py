"""What the console's page asks of the hub. pages/console/messages.d.ts mirrors it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from arsses.hub.web.limits import MOST_SEATS
from arsses.hub.web.lobby import Choice
from arsses.hub.web.messages import Count, Word
from arsses.room.editor import Tool
from arsses.room.room import Point


class Order(Struct, tag_field="do", tag=str.lower):
    pass


class Choose(Order):
    choice: Choice


class Referee(Order):
    call: Literal["start", "pause", "resume", "stop", "again", "rules"]


class Rename(Order):
    guest: Count
    name: Annotated[str, Meta(max_length=200)]


class Side(Order):
    guest: Count
    team: Annotated[int, Meta(ge=0, lt=MOST_SEATS)] | None


class Dismiss(Order):
    guest: Count


class Edit(Order):
    """One step of the Level Editor."""

    step: Literal["select", "use", "move", "close", "accept", "undo", "redo"]
    tool: Tool | None = None
    at: Point = (0.0, 0.0)
    to: Point = (0.0, 0.0)
    name: Word | None = None  # of the shape to close, or the proposal to accept
    height: float | None = None  # of the Object to close


class Quick(Order):
    """A room of one anchor on the floor."""

    batch: Word


class Ruler(Order):
    batch: Word
    millimetres: float


class Measure(Order):
    job: Literal["camera", "room"]
    guest: Count | None = None  # a phone, or else the hub's own camera
    webcam: Annotated[int, Meta(ge=0, le=9)] = 0


class Finish(Order):
    """End the measurement, or put away its result."""

    keep: bool


AnyOrder = Choose | Referee | Rename | Side | Dismiss | Edit | Quick | Ruler | Measure | Finish


class Ask(Struct):
    """Answered with the console's whole `Report`."""

    heard: Count | None = None  # the number of the referee's last call that the page has; a new page has no past
    order: AnyOrder | None = None


class Tune(Struct):
    has: Count = 0  # the number of the last scene received


class Print(Struct):
    name: Word
    paper: Word = "a4"
    count: int | None = None
