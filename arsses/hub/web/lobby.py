"""Who is at the evening, and what they are to play next."""

import secrets
import unicodedata

from msgspec import Struct, field

from arsses.engine.game import Game
from arsses.engine.setup import Entrant
from arsses.errors import UserError
from arsses.hub.web.guests import EYES, HANDS, Guest, Kind
from arsses.hub.web.limits import LONGEST_NAME, MOST_GUESTS, MOST_SEATS
from arsses.room.room import Room
from arsses.titles.registry import find_title

FORGOTTEN_SECONDS = 300.0  # of silence, after which a guest with no seat makes room for another


class Choice(Struct, frozen=True):
    title: str
    mode: str | None = None
    seats: int = 0  # bots fill those that people do not, and always make up the title's fewest
    options: dict[str, float] = {}
    bot_skill: float = 0.5

    @property
    def game(self) -> type[Game]:
        return find_title(self.title)


class Lobby(Struct):
    guests: list[Guest] = field(default_factory=list)  # in the order that they came
    choice: Choice | None = None
    admitted: int = 0

    @property
    def players(self) -> list[Guest]:
        return [guest for guest in self.guests if guest.plays]

    def guest(self, guest_id: int) -> Guest:
        for guest in self.guests:
            if guest.id == guest_id:
                return guest
        raise UserError("That guest has left.")

    def with_key(self, key: str) -> Guest | None:
        return next((guest for guest in self.guests if same_secret(guest.key, key)), None)

    def hand_of(self, guest: Guest) -> Guest | None:
        return next((hand for hand in self.guests if hand.hand_of == guest.id), None)

    def owner_of(self, guest: Guest) -> Guest:
        return guest if guest.hand_of is None else self.guest(guest.hand_of)

    def admit(self, name: str, kind: Kind, key: str = "") -> Guest:
        guest = Guest(self.admitted + 1, key or secrets.token_hex(16), "", "camera")
        if len(self.guests) >= MOST_GUESTS:
            raise UserError(f"The hub is full, with {MOST_GUESTS} devices: ask someone to leave.")
        self.guests.append(guest)
        try:
            self.recast(guest, kind)
        except UserError:
            self.guests.remove(guest)
            raise
        self.admitted += 1
        self.rename(guest, name)
        return guest

    def recast(self, guest: Guest, kind: Kind) -> None:
        """Give a guest another part. A hand goes to the first pair of eyes that has none."""
        if kind == guest.kind:
            return
        free = [other for other in self.players if other is not guest and not self.hand_of(other)]
        eyes = next((other for other in free if other.kind in EYES), None) if kind in HANDS else None
        hands = (other for other in free if other.kind in HANDS and other.seat is None)
        hand = self.hand_of(guest) or next(hands, None) if kind in EYES else None
        if not (guest.plays or kind == "camera" or eyes or hand) and len(self.players) >= MOST_SEATS:
            raise UserError(f"All {MOST_SEATS} seats are taken: join as a fixed camera, or ask someone to leave.")
        self._unpair(guest)
        guest.kind, guest.hand_of = kind, eyes.id if eyes else None
        if hand:
            hand.hand_of = guest.id

    def rename(self, guest: Guest, name: str) -> None:
        """Whatever cannot be printed is dropped, and a name that is taken gets a number."""
        words = "".join(filter(str.isprintable, unicodedata.normalize("NFC", " ".join(name.split()))))
        wanted = words[:LONGEST_NAME].strip() or f"{'Camera' if guest.kind == 'camera' else 'Player'} {guest.id}"
        taken = {other.name for other in self.guests if other is not guest}
        names = (wanted, *(f"{wanted} {number}" for number in range(2, MOST_GUESTS + 2)))
        guest.name = next(free for free in names if free not in taken)

    def remove(self, guest: Guest) -> None:
        self._unpair(guest)
        self.guests.remove(guest)

    def forgotten(self, now: float) -> list[Guest]:
        silent = [guest for guest in self.guests if now - guest.device.heard_at > FORGOTTEN_SECONDS]
        return [guest for guest in silent if self.owner_of(guest).seat is None]

    def starters(self, now: float) -> list[Guest]:
        """Those who would play if the match began now. A locked screen keeps the place of one who was ready."""
        present = [guest for guest in self.players if guest.ready or guest.device.connected(now)]
        if self.choice is None:
            return present
        title = self.choice.game
        first_served = sorted(present, key=lambda guest: "head" in title.needs and guest.kind in HANDS)
        return [guest for guest in present if guest in first_served[: title.players[1]]]

    def spares(self, now: float) -> list[Guest]:
        """In a title for one, the Joy-Cons that have no seat are that player's too: in a pocket, or on an ankle."""
        alone = self.choice and self.choice.game.players[1] == 1 and any(guest.seat == 0 for guest in self.guests)
        idle = (guest for guest in self.players if guest.kind == "joycon" and guest.seat is None)
        return [guest for guest in idle if alone and guest.device.connected(now)]

    def entrants(self, choice: Choice, people: list[Guest]) -> list[Entrant]:
        bots = max(choice.seats, choice.game.players[0]) - len(people)
        return [*(Entrant(guest.name, guest.team) for guest in people), *(Entrant(f"Bot {n + 1}") for n in range(bots))]

    def lacking(self, room: Room | None, now: float) -> list[str]:
        """What stands in the way of starting, a line each."""
        if self.choice is None:
            return ["No title has been chosen."]
        title, people, lines = self.choice.game, self.starters(now), []
        if not people:
            lines.append("Nobody has joined: scan the join code with a phone.")
        elif "head" in title.needs and all(guest.kind in HANDS for guest in people):
            lines.append("This title needs a camera to look through: join with a held phone or a viewer.")
        if "room" in title.needs and not (room and room.anchors) and not all(guest.kind in HANDS for guest in people):
            if title.needs_tracking():
                lines.append("This title needs a room: the host can make one on the console, under Room.")
            elif len(self.entrants(self.choice, people)) > len(people):
                lines.append("Bots need a room: wait for more players, or make one on the console, under Room.")
        blinkered = [guest for guest in people if title.runs and guest.kind == "viewer"]
        return lines + [f"Players run in this title, so {guest.name} must leave the viewer." for guest in blinkered]

    def _unpair(self, guest: Guest) -> None:
        if hand := self.hand_of(guest):
            hand.hand_of = None


def same_secret(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))
