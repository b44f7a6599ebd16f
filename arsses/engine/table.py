"""Cards and seats with no camera: the world in which bots and scenarios play."""

import math
from collections.abc import Iterable

from msgspec import structs

from arsses.codes.payload import SIZES, Kind, Payload
from arsses.codes.printables import FoldCard, Printable
from arsses.engine.bots import Act
from arsses.geometry.pose import ORIGIN, Pose
from arsses.signals.inputs import CardInput, Located, Seat

TURN_SECONDS = 0.9  # for a hand to lift a card, turn it and lay it down
_BATCH = "TEST"
_COLUMNS, _SPACING = 4, 0.14


def text_of(card: Printable) -> str:
    """The front code of this table's copy of a card. A whole sheet never lies on it, and has none."""
    return Payload(card.kind, card.number, _BATCH).text if isinstance(card, FoldCard) else ""


def seated_head(seat: Seat) -> Pose:
    """`world_from_camera` of someone who sits at the table and looks at its middle."""
    bearing = seat * math.tau / 8
    return Pose.looking((0.45 * math.sin(bearing), -0.45 * math.cos(bearing), 0.4), ORIGIN)


class VirtualTable:
    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.cards: dict[str, CardInput] = {}
        self._laid = 0
        self._turning: dict[str, float] = {}  # when each card in the air lands
        for text in texts:
            self.lay(text)

    def lay(self, text: str, face_up: bool = True) -> None:
        row, column = divmod(self._laid, _COLUMNS)
        self._laid += 1
        world_from_card = Pose(((column - (_COLUMNS - 1) / 2) * _SPACING, (row - 0.5) * _SPACING, 0.0))
        self.cards[text] = CardInput(Located(world_from_card, 0.0), SIZES[Kind.FIGHTER], face_up)

    def change(self, text: str, **fields: bool) -> None:
        self.cards[text] = structs.replace(self.cards[text], **fields)

    def carry_out(self, act: Act, time: float) -> None:
        if act.card not in self._turning and self.cards[act.card].face_up != act.face_up:
            self._turning[act.card] = time + TURN_SECONDS
            self.change(act.card, seen=False, resting=False)

    def cards_at(self, time: float) -> dict[str, CardInput]:
        for text in [text for text, lands in self._turning.items() if lands <= time]:
            del self._turning[text]
            self.change(text, face_up=not self.cards[text].face_up, seen=True, resting=True)
        return dict(self.cards)
