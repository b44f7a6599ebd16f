"""Fused input: all that the rules learn of the world in one tick. The journal stores exactly this.

Whoever feeds the engine's driver stamps times on the source's own clock; the driver turns them into match seconds.
"""

from typing import Literal

from msgspec import Struct

from arsses.geometry.pose import Pose

Seat = int  # 0 to 7


def second(name: str) -> str:
    """What a button or gesture is called when it comes from a player's second Joy-Con."""
    return f"second:{name}"


class Located(Struct, frozen=True, array_like=True):
    """A pose in the world, when it was last measured, and how far off it may be."""

    pose: Pose
    time: float  # match seconds
    doubt: float = 0.0  # metres, one standard deviation


class Gesture(Struct, frozen=True, omit_defaults=True):
    name: str  # "swing", "thrust", "throw", "draw", "release", "jump", "step", "lift"
    time: float  # match seconds
    speed: float = 0.0  # of the hand or tip, m/s
    direction: tuple[float, float, float] = (0.0, 0.0, 0.0)  # of travel, a unit vector in the wand's world
    sense: str = ""  # of a swing: "forehand", "backhand", "overhead" or "underarm"
    twist: float = 0.0  # of the wrist, rad/s, clockwise as the player sees it
    reach: float = 0.0  # metres: the length of a draw, the height of a jump


class Sighted(Struct, frozen=True, array_like=True):
    """Another player's printed code, seen under the sight."""

    seat: Seat
    code: Literal["bib", "back"] = "bib"


class Pull(Struct, frozen=True, omit_defaults=True):
    """A press of the trigger as it was when it happened, however late it arrives."""

    time: float  # match seconds
    wand: Located | None = None  # left out, the player's latest serves
    sighted: Sighted | None = None  # the same


class PlayerInput(Struct, frozen=True, omit_defaults=True):
    head: Located | None = None  # camera axes: x right, y down, z forward
    wand: Located | None = None  # the hand: x is where it points, y left, z out of the buttons. A held phone: its lens
    buttons: frozenset[str] = frozenset()  # held now: "trigger", "a", "b", "up", "down", "left", "right", "pause"...
    stick: tuple[float, float] = (0.0, 0.0)
    gestures: tuple[Gesture, ...] = ()
    connected: bool = True
    taps: frozenset[str] = frozenset()  # buttons that went down since the previous input, even if already let go
    pulls: tuple[Pull, ...] = ()  # the trigger's presses since the previous input, from a device that times them
    sighted: Sighted | None = None
    second_wand: Located | None = None  # its buttons and gestures are among the first's, named by `second`
    second_stick: tuple[float, float] = (0.0, 0.0)
    virtual: bool = False  # a computer player with no real body, which a title may have to draw
    left: bool = False  # gone for good, unlike one who is not `connected`


class CardInput(Struct, frozen=True, omit_defaults=True):
    """One physical card. Covering it changes `seen`, never `face_up`."""

    place: Located  # of the code that is showing: x to its right, y to its top, z out of the paper
    size: float  # that code's side in metres
    face_up: bool = True
    seen: bool = True
    resting: bool = True


class SaveScore(Struct, frozen=True, tag=True):
    """Asks for a score to be kept. `BestScores` answers it."""

    title: str
    mode: str
    score: int


class BestScores(Struct, frozen=True, tag=True):
    scores: tuple[int, ...] = ()  # highest first
    place: int | None = None  # the index of the score just saved, if it is among them
    problem: str = ""  # why the score could not be saved


class KeepRecords(Struct, frozen=True, tag=True):
    """Asks for named numbers to be kept where they beat those already saved. `Records` answers it."""

    title: str
    values: dict[str, float] = {}  # none, to read the saved ones
    lowest: bool = False  # is best, as with times


class Records(Struct, frozen=True, tag=True):
    values: dict[str, float] = {}  # all of the title's
    problem: str = ""  # why the saves could not be used


class Thought(Struct, frozen=True, tag=True):
    """The result of slow work that the rules asked for with `tick.think`."""

    ticket: int
    answer: bytes


# Rules reach the outside only by sending a request and reading its reply from a later tick's input.
Request = SaveScore | KeepRecords
Reply = BestScores | Records | Thought


class Inputs(Struct, frozen=True, omit_defaults=True):
    players: dict[Seat, PlayerInput] = {}
    cards: dict[str, CardInput] = {}  # by the text of the card's front code, whichever side shows
    replies: tuple[Reply, ...] = ()
