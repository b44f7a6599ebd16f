"""One set of cards from several phones' sightings. With no survey each phone has its own world, and cards join them."""

import math
from dataclasses import dataclass, field

from msgspec import structs

from arsses.geometry.fit import rigid_fit
from arsses.geometry.pose import Pose
from arsses.signals.inputs import CardInput, Located

AGREEMENT_M = 0.03  # between two phones' places for one card
AGREEMENT_RAD = 0.2
FRESH_SECONDS = 0.4  # for which a phone's frame counts as the present
STALE_SECONDS = 2.0  # after which a silent phone's cards count as covered
GONE_SECONDS = 10.0  # after which they no longer count, if another phone is watching
_CORNERS = [(x, y, 0.0) for x in (-0.02, 0.02) for y in (-0.02, 0.02)]  # of a typical code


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
    """Each card from the first phone that sees it lie still, so that it does not tremble between two phones' places.

    Otherwise it is as it was seen last, so that a phone with a hand in its way cannot undo a flip.
    """
    cards, ranks = {}, dict[str, float]()
    for witness in witnesses:
        age = time - witness.heard_at
        for text, card in witness.cards.items():
            rank = math.inf if card.seen and card.resting and age < FRESH_SECONDS else witness.seen_at[text]
            if rank > ranks.get(text, -math.inf):
                cards[text], ranks[text] = structs.replace(card, seen=False) if age > STALE_SECONDS else card, rank
    return cards


def _aligned(present: Pose, own: dict[str, CardInput], others: dict[str, CardInput]) -> Pose:
    """`table_from_world`, fitted to the most resting cards that agree on one. The present one wins a tie."""
    pairs = [
        (others[text].place.pose, card.place.pose)
        for text, card in own.items()
        if text in others and card.resting and others[text].resting and card.face_up == others[text].face_up
    ]

    def agreeing(table_from_world: Pose) -> list[tuple[Pose, Pose]]:
        return [pair for pair in pairs if _agree(pair[0], table_from_world @ pair[1])]

    agreed = agreeing(present)
    if 2 * len(agreed) <= len(pairs):
        agreed = max([agreed, *(agreeing(on_table @ in_world.inverse()) for on_table, in_world in pairs[:8])], key=len)
    if not agreed:
        return present
    on_table, in_world = ([pose.apply(at) for pose in poses for at in _CORNERS] for poses in zip(*agreed, strict=True))
    return rigid_fit(in_world, on_table)[0]


def _agree(one: Pose, other: Pose) -> bool:
    return math.dist(one.position, other.position) < AGREEMENT_M and one.angle_to(other) < AGREEMENT_RAD
