"""From codes to cards: a card has two codes, and keeps its state while neither can be seen."""

from dataclasses import dataclass

from msgspec import structs

from arsses.codes.payload import Kind, parse
from arsses.codes.tv import TV
from arsses.signals.inputs import CardInput, Located
from arsses.signals.tracking import Marker, Tracking
from arsses.world.television import Television

KEPT_SECONDS = 2.0  # for which a card whose place the tracker no longer knows stays in play
HELD_SECONDS = 0.4  # for which a side must show to count, if the card is not laid down
TURNING_SECONDS = 1.5  # a card lost this soon after it was lifted is probably being turned where it lay
_ONE_SIDED = (Kind.MONSTER_CARD, Kind.TOKEN, Kind.BOARD_TILE, Kind.PLAY_MAT)


@dataclass
class _Card:
    state: CardInput
    placed_at: float  # when the tracker last knew where either side was
    rested: Located | None = None
    other_side_since: float | None = None


class Cards:
    """Follows cards and other game pieces through one camera's frames."""

    def __init__(self) -> None:
        self._cards: dict[str, _Card] = {}
        self._television = Television()

    def see(self, tracking: Tracking) -> dict[str, CardInput]:
        """Every card in play, by the text of its front code; and the TV, once its corners have been seen."""
        time = tracking.frame.time
        sightings = _sightings(tracking)
        for text, now in sightings.items():
            if text in self._cards or now.seen:
                _follow(self._cards.setdefault(text, _Card(now, time)), now, time)
        for text in self._cards.keys() - sightings.keys():
            if time - self._cards[text].placed_at > KEPT_SECONDS:
                del self._cards[text]
            else:
                _miss(self._cards[text])
        tv = self._television.see(tracking)
        return {text: card.state for text, card in self._cards.items()} | ({TV: tv} if tv else {})


def _sightings(tracking: Tracking) -> dict[str, CardInput]:
    """Of a card's two codes, one that is seen outranks one that is only remembered."""
    sightings = {}
    for marker in sorted(tracking.markers, key=_rank):
        payload = parse(marker.text)
        if payload and (payload.other_side or payload.kind in _ONE_SIDED) and marker.world_from_marker:
            place, face_up = Located(marker.world_from_marker, tracking.frame.time), payload == payload.front
            sightings[payload.front.text] = CardInput(place, marker.size, face_up, marker.seen, marker.resting)
    return sightings


def _rank(marker: Marker) -> tuple[bool, bool]:
    return marker.seen, marker.resting


def _follow(card: _Card, now: CardInput, time: float) -> None:
    card.placed_at = time
    if now.face_up != card.state.face_up and not (now.seen and now.resting):
        since = time if card.other_side_since is None else card.other_side_since
        if not now.seen or time - since < HELD_SECONDS:
            _miss(card)
            card.other_side_since = since
            return
    elif not (now.seen or now.resting):
        _miss(card)
        return
    card.state, card.other_side_since = now, None
    if now.resting:
        card.rested = now.place


def _miss(card: _Card) -> None:
    """What stands on a card that is being turned waits on the table, rather than hanging sideways in the air."""
    place = card.state.place
    if card.rested and place.time - card.rested.time < TURNING_SECONDS:
        place = card.rested
    card.state = structs.replace(card.state, place=place, seen=False, resting=False)
    card.other_side_since = None
