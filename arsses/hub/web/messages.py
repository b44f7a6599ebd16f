"""What a phone and the hub say to each other. pages/messages.d.ts mirrors it.

The phone asks and the hub answers, so a WebSocket and plain requests carry the same bytes. Times are seconds on the
phone's own clock, and motion is in its camera's axes.
"""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from arsses.hub.web.limits import MOST_MESSAGE_BYTES, Refusal
from arsses.signals.frames import ImuSample

Role = Literal["held", "viewer", "wand", "camera"]

Time = Annotated[float, Meta(ge=-1e9, le=1e9)]
Reading = Annotated[float, Meta(ge=-1e3, le=1e3)]
Share = Annotated[float, Meta(ge=-1, le=1)]
Word = Annotated[str, Meta(max_length=64)]
Side = Annotated[int, Meta(ge=64, le=4096)]
Inset = Annotated[int, Meta(ge=0, le=4096)]
Bounds = tuple[Inset, Inset, Inset, Inset]  # left, top, right and bottom
Count = Annotated[int, Meta(ge=0, le=1 << 40)]
Motion = Annotated[list[tuple[Time, Reading, Reading, Reading, Reading, Reading, Reading]], Meta(max_length=128)]

T = TypeVar("T")


class Join(Struct):
    token: Word  # from the join code
    visit: Annotated[str, Meta(pattern=r"\A[\w-]{8,64}\Z")]  # new at each load of the page
    name: Annotated[str, Meta(max_length=200)] = ""
    role: Role = "held"
    key: Word = ""  # from an earlier welcome, to get the same seat back


class Welcome(Struct):
    key: str
    role: str  # a match under way keeps the one that it began with
    sounds: tuple[str, ...]
    picture: str  # the arrays with which the page draws its camera's picture, and bends it for a viewer
    warp: str


class Edge(Struct, array_like=True):
    number: Count  # rising, so that one sent again after a drop counts once
    time: Time
    button: Word
    down: bool
    at: tuple[Share, Share] | None = None  # where the picture was touched: right of and below its middle


class Report(Struct):
    """Sent about twenty times a second, and at once when a button moves."""

    offset: Time | None = None  # the hub's clock less the phone's, once the phone has measured it
    motion: Motion = []  # time, then rad/s, then m/s² with gravity
    edges: Annotated[list[Edge], Meta(max_length=64)] = []
    held: Annotated[list[Word], Meta(max_length=16)] = []
    stick: tuple[Share, Share] = (0.0, 0.0)
    ready: bool | None = None  # a change of mind in the lobby
    heard: Count = 0  # the number of the last cue received
    leaving: bool = False


class Player(Struct):
    name: str
    ready: bool
    connected: bool
    you: bool


class Status(Struct):
    stage: Literal["lobby", "match", "measuring"]
    seat: int | None
    title: str
    summary: str
    players: list[Player]
    buttons: list[tuple[str, str]]  # each one's name and caption
    stick: bool
    menu: bool  # the engine's menu is open
    advice: str
    arrays: list[str]  # to fetch before they are needed


class Sensation(Struct):
    number: int
    sound: str
    speech: str
    rumble: str
    vibration: list[int]  # milliseconds on and off
    captioned: bool = True  # false if the HUD shows the words already


class Answer(Struct):
    time: float  # on the hub's clock
    status: Status
    cues: list[Sensation]


class Viewer(Struct, frozen=True):
    """A phone's screen behind a pair of lenses."""

    pixels: tuple[Side, Side]
    width_m: Annotated[float, Meta(ge=0.08, le=0.4)]
    lens_spacing_m: Annotated[float, Meta(ge=0.04, le=0.09)]


class Screen(Struct, frozen=True):
    """The pixels that the page draws on, the margins that a notch takes from the HUD, and its own controls."""

    width: Side
    height: Side
    insets: Bounds = (0, 0, 0, 0)
    viewer: Viewer | None = None
    controls: Annotated[tuple[Bounds, ...], Meta(max_length=8)] = ()


class Capture(Struct):
    """Goes before a JPEG."""

    time: Time
    screen: Screen
    motion: Motion = []
    lens: Word = ""  # changes when another camera is chosen
    has: Count = 0  # the number of the last scene received


def decode(data: bytes, kind: type[T]) -> T:
    if len(data) > MOST_MESSAGE_BYTES:
        raise Refusal(413, f"A message may have {MOST_MESSAGE_BYTES} bytes.")
    try:
        return msgspec.json.decode(data, type=kind)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Refusal(400, f"Malformed message: {str(error)[:200]}") from None


def pack(head: Struct, body: bytes) -> bytes:
    """The head's length in four bytes, the head as JSON, and then the body."""
    text = msgspec.json.encode(head)
    return len(text).to_bytes(4, "little") + text + body


def unpack(data: bytes, kind: type[T]) -> tuple[T, bytes]:
    end = 4 + int.from_bytes(data[:4], "little")
    return decode(data[4:end], kind), data[end:]


def samples_of(motion: Motion) -> list[ImuSample]:
    return [ImuSample(row[0], row[1:4], row[4:]) for row in motion]
