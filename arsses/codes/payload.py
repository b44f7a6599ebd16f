"""The text in the codes that ARsses prints.

Format 1 is ten characters, which fit a 21-module symbol at the highest error level:
"AR1", a letter for the kind, a two-digit number, and four characters naming the print batch.
"""

import re
import secrets
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

_BATCH_LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # none that a reader could confuse


class Kind(Enum):
    FIGHTER = "F"
    FIGHTER_BACK = "G"
    ANCHOR = "A"
    BIB = "B"
    PRIZE = "H"
    PRIZE_BACK = "J"
    MONSTER_CARD = "M"
    TOKEN = "T"
    BOARD_TILE = "Q"
    PLAY_MAT = "Z"


BIBS = 8  # in a batch: one for each seat
SIZES = {  # metres, when printed at full size
    Kind.FIGHTER: 0.045,
    Kind.FIGHTER_BACK: 0.045,
    Kind.ANCHOR: 0.15,
    Kind.BIB: 0.15,
    Kind.PRIZE: 0.045,
    Kind.PRIZE_BACK: 0.045,
    Kind.MONSTER_CARD: 0.0315,
    Kind.TOKEN: 0.0315,
    Kind.BOARD_TILE: 0.045,
    Kind.PLAY_MAT: 0.045,
}
_BACK_OF = {Kind.FIGHTER: Kind.FIGHTER_BACK, Kind.PRIZE: Kind.PRIZE_BACK}
_FRONT_OF = {back: front for front, back in _BACK_OF.items()}
_FORMAT = re.compile(rf"AR1([{''.join(kind.value for kind in Kind)}])([0-9]{{2}})([{_BATCH_LETTERS}]{{4}})")


class Payload(NamedTuple):
    kind: Kind
    number: int
    batch: str

    @property
    def text(self) -> str:
        return f"AR1{self.kind.value}{self.number:02}{self.batch}"

    @property
    def size(self) -> float:
        return SIZES[self.kind]

    @property
    def front(self) -> "Payload":
        return self._replace(kind=_FRONT_OF.get(self.kind, self.kind))

    @property
    def other_side(self) -> "Payload | None":
        kind = _BACK_OF.get(self.kind) or _FRONT_OF.get(self.kind)
        return self._replace(kind=kind) if kind else None


@lru_cache(maxsize=1024)
def parse(text: str) -> Payload | None:
    """The payload of one of our own codes; None for any other text."""
    found = _FORMAT.fullmatch(text)
    return Payload(Kind(found[1]), int(found[2]), found[3]) if found else None


def new_batch() -> str:
    return "".join(secrets.choice(_BATCH_LETTERS) for _ in range(4))
