"""Everything about a match that a snapshot holds, and the snapshot's format."""

import hashlib
import zlib
from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Raw, Struct, msgpack, structs

from arsses.engine.dice import Dice
from arsses.engine.game import Game, Outcome, phases_of
from arsses.engine.menu import Menu
from arsses.engine.setup import Setup
from arsses.engine.tick import TICK_RATE, Thinking
from arsses.errors import UserError
from arsses.signals.inputs import BestScores, Inputs, Seat

SNAPSHOT_VERSION = 1
G = TypeVar("G", bound=Game)
TitleFinder = Callable[[str], type[Game]]


class Results(Struct):
    outcome: Outcome
    since: int  # the tick on which the match was decided
    best: BestScores | None = None


class Hold(Struct):
    """A pause that nobody asked for, which ends by itself."""

    cause: Literal["controller", "tracking", "ready"]
    steps_left: int


class State(Struct, Generic[G]):
    game: G
    seats: tuple[Seat, ...]
    dice: Dice
    phase: str
    phase_start: int = 1  # the phase's first tick
    ticks: int = 0  # steps that were not paused
    inputs: Inputs = Inputs()  # of the latest step
    blind_steps: int = 0  # how long nobody has been tracked
    hold: Hold | None = None
    menu: Menu | None = None
    results: Results | None = None
    setup: Setup = Setup()
    thinking: dict[str, Thinking] = {}

    @property
    def mode(self) -> str:
        return self.setup.mode

    @property
    def time(self) -> float:
        return self.ticks / TICK_RATE


class _Version(Struct):
    version: int


class _Snapshot(_Version):
    title: str
    title_version: int
    state: Raw


def encode(state: State[G]) -> bytes:
    game = state.game
    return sealed(_Snapshot(SNAPSHOT_VERSION, game.name, game.version, Raw(msgpack.encode(state))))


def decode(data: bytes, find_title: TitleFinder) -> State[Game]:
    try:
        data = unsealed(data)
        require_version("The saved match", msgpack.decode(data, type=_Version).version, SNAPSHOT_VERSION)
        snapshot = msgpack.decode(data, type=_Snapshot)
        title = find_title(snapshot.title)
        require_version(f"The saved match of {title.name}", snapshot.title_version, title.version)
        generic: Any = State
        state: State[Game] = msgpack.decode(snapshot.state, type=generic[title])
        if state.phase not in phases_of(title) or state.mode not in title.modes:
            raise msgspec.DecodeError("no such phase or mode")
    except msgspec.DecodeError as error:
        raise UserError(f"The saved match is damaged ({error}): start a new one.") from error
    return state


def sealed(value: Struct) -> bytes:
    """MessagePack, then its CRC-32. A changed byte can leave a well-formed NaN, or a seat that does not exist."""
    data = msgpack.encode(value)
    return data + zlib.crc32(data).to_bytes(4, "little")


def unsealed(data: bytes) -> bytes:
    if zlib.crc32(data[:-4]).to_bytes(4, "little") != data[-4:]:
        raise msgspec.DecodeError("its checksum is wrong")
    return data[:-4]


def require_version(what: str, found: int, known: int) -> None:
    if found > known:
        raise UserError(f"{what} was made by a newer ARsses (format {found}, not {known}): update ARsses.")
    if found < known:
        raise UserError(f"{what} was made by an older ARsses (format {found}, not {known}): open it with that one.")


def state_hash(state: State[G]) -> str:
    return hashlib.blake2b(repr(_canonical(state)).encode(), digest_size=8).hexdigest()


def _canonical(value: object) -> object:
    """Erase what differs between equal states: the order of sets, and whether 1 is stored as 1.0."""
    if isinstance(value, Struct):
        return _canonical(structs.astuple(value))
    if isinstance(value, dict):
        return _canonical(list(value.items()))
    if isinstance(value, list | tuple):
        return [_canonical(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(repr(_canonical(item)) for item in value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(value)
    return value
