"""One set of cards from several phones' sightings. With no survey each phone has its own world, and cards join them."""

import math
from dataclasses import dataclass, field

from msgspec import structs

from arsses.geometry.pose import Pose
from arsses.signals.inputs import CardInput, Located

AGREEMENT_M = 0.03  # between two phones' places for one card
AGREEMENT_RAD = 0.2
STALE_SECONDS = 2.0  # after which a silent phone's cards count as covered
GONE_SECONDS = 10.0  # after which they no longer count, if another phone is watching


@dataclass
class _Witness:
    table_from_world: Pose = field(default_factory=Pose)
    cards: dict[str, CardInput] = field(default_factory=dict)  # in the table's frame
    seen_at: dict[str, float] = field(default_factory=dict)
    heard_at: float = 0.0


class Table:
    """Its frame is the world of the phone that has watched it longest. Times are on the hub's clock."""

    def __init__(self) -> None:
        self._witnesses: dict[int, _Witness] = {}

    def see(self, phone: int, cards: dict[str, CardInput], time: float, surveyed: bool) -> Pose:
        """Take one frame's cards, in the phone's world, and return `table_from_world`."""
        self._witnesses = {who: each for who, each in self._witnesses.items() if time - each.heard_at < GONE_SECONDS}
        witness = self._witnesses.setdefault(phone, _Witness())
        if not surveyed:
            earlier = list(self._witnesses.values())[: list(self._witnesses).index(phone)]
            witness.table_from_world = _aligned(witness.table_from_world, cards, _merged(earlier, time))
        witness.cards = {
            text: structs.replace(card, place=Located(witness.table_from_world @ card.place.pose, time))
            for text, card in cards.items()
        }
        witness.seen_at = {text: time if card.seen else witness.seen_at.get(text, 0.0) for text, card in cards.items()}
        witness.heard_at = time
        return witness.table_from_world

    def forget(self, phone: int) -> None:
        self._witnesses.pop(phone, None)

    def cards(self, time: float) -> dict[str, CardInput]:
        return _merged(list(self._witnesses.values()), time)

    def seen_by(self, phone: int) -> dict[str, CardInput]:
        return self._witnesses[phone].cards if phone in self._witnesses else {}


def _merged(witnesses: list[_Witness], time: float) -> dict[str, CardInput]:
    """Each card as it was seen last, so that a phone with a hand in its way cannot undo a flip."""
    sightings = [(witness.seen_at[text], text, witness) for witness in witnesses for text in witness.cards]
    cards = {}
    for _, text, witness in sorted(sightings, key=lambda sighting: sighting[0]):
        stale = time - witness.heard_at > STALE_SECONDS
        cards[text] = structs.replace(witness.cards[text], seen=False) if stale else witness.cards[text]
    return cards


def _aligned(present: Pose, own: dict[str, CardInput], others: dict[str, CardInput]) -> Pose:
    """The `table_from_world` on which most resting cards agree. The present one wins a tie."""
    pairs = [
        (others[text].place.pose, card.place.pose)
        for text, card in own.items()
        if text in others and card.resting and others[text].resting and card.face_up == others[text].face_up
    ]

    def agreeing(table_from_world: Pose) -> int:
        places = ((on_table, table_from_world @ in_world) for on_table, in_world in pairs)
        return sum(math.dist(a.position, b.position) < AGREEMENT_M and a.angle_to(b) < AGREEMENT_RAD for a, b in places)

    if 2 * agreeing(present) > len(pairs):
        return present
    return max([present, *(on_table @ in_world.inverse() for on_table, in_world in pairs[:8])], key=agreeing)
