"""Everyone who plays Ghastly at this hub. Each call is one transaction, and positions stay in memory."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from arsses.errors import UserError
from arsses.store.ghastly import ledger
from arsses.store.ghastly_town import saved_town
from arsses.titles.ghastly.world.outlook import Outlook, outlook
from arsses.titles.ghastly.world.records import Profile, Realm
from arsses.titles.ghastly.world.things import Moment
from arsses.titles.ghastly.world.visit import Encounter, Visit, new_profile
from arsses.town.pace import Fix, Pace
from arsses.town.replay import Replay
from arsses.town.town import Place, Position, Town

MOST_PROFILES, MOST_REPLAYS = 500, 8
KEY_DIGITS = 20  # hexadecimal: too many to guess, and few enough to type
VAGUEST_M, STALE_S = 100.0, 60.0
TOO_FAST = "You are moving too fast. Play carries on at walking pace."

Metres = Annotated[float, Meta(ge=-5e7, le=5e7)]


class Act(Struct):
    serial: int  # the profile's, as the player last saw it
    verb: Literal["meet", "buy", "hide", "unhide", "team", "search", "spar"]
    thing: str = ""
    item: str = ""
    stake: int = 0
    place: tuple[Metres, Metres] = (0.0, 0.0)
    team: list[str] = []


def wall_clock() -> Moment:
    return Moment(time.time(), time.localtime().tm_gmtoff)


class League:
    def __init__(self, clock: Callable[[], Moment] = wall_clock) -> None:
        self.clock = clock
        self.news: dict[int, list[str]] = defaultdict(list)  # of what has been saved, until it is taken
        self._fixes: dict[int, Fix] = {}
        self._paces: dict[int, Pace] = defaultdict(Pace)
        self._replays: dict[int, Replay] = {}

    @cached_property
    def town(self) -> Town:
        from arsses.town.generated import generated_town  # shapely is slow to load

        return saved_town() or generated_town()

    def enrol(self, key: str, name: str, starter: str) -> None:
        """The phone makes up the key, so enrolling again after a lost answer finds the same profile."""
        with ledger(writing=True) as books:
            if books.player_with(key) is None:
                if len(books.players()) >= MOST_PROFILES:
                    raise UserError(f"This hub already has {MOST_PROFILES} Boothkaros.")
                books.enrol(key, new_profile(name, starter))

    def player_with(self, key: str) -> int | None:
        with ledger(writing=False) as books:
            return books.player_with(key)

    def profile(self, player: int) -> Profile:
        with ledger(writing=False) as books:
            return books.profile(player, Profile)

    def locate(self, player: int, place: Place, accuracy_m: float = 0.0) -> None:
        now = self.clock().time
        if (last := self._fixes.get(player)) and now < last.time:
            self._paces.pop(player, None)
        if accuracy_m <= VAGUEST_M:
            self._fixes[player] = Fix(now, place, accuracy_m)
            if self.town.real:
                self._paces[player].note(self._fixes[player])

    def follow(self, player: int, fixes: Sequence[Fix]) -> None:
        """A recorded walk stands in for the player's own, until it ends or one with no fixes replaces it."""
        if self._replays.pop(player, None) or fixes:
            self._paces.pop(player, None)
        if fixes:
            if len(self._replays) >= MOST_REPLAYS:
                self.follow(next(iter(self._replays)), ())
            self._replays[player] = Replay(fixes)

    def walk_on(self, player: int, halted: bool) -> bool:
        """Moves the player along their recorded walk, if they have one. Its own times say what is too fast."""
        if replay := self._replays.get(player):
            now = self.clock().time
            for fix in replay.passed(now, halted):
                self._paces[player].note(fix)
            self._fixes[player] = Fix(now, replay.place)
            if replay.over:
                self.follow(player, ())
                self.news[player].append("The recorded walk is over.")
        return replay is not None

    def too_fast(self, player: int) -> bool:
        return self._paces[player].too_fast

    def place(self, player: int) -> Place | None:
        fix = self._fixes.get(player)
        return fix.place if fix and self.clock().time - fix.time <= STALE_S else None

    def look(self, player: int) -> Outlook:
        """Spots open, and income is collected."""
        place = None if self.too_fast(player) else self.place(player)
        with self._visit(player) as visit:
            if place:
                visit.walk_into_spots(place)
            return outlook(visit, place)

    def act(self, player: int, act: Act) -> Encounter | None:
        """An act that has been done already, or that another tab has overtaken, does nothing."""
        if self.too_fast(player):
            raise UserError(TOO_FAST)
        with self._visit(player) as visit:
            if act.serial != visit.profile.serial:
                return None
            visit.profile.serial += 1
            match act.verb:
                case "meet":
                    return visit.meet(act.thing, self._known_place(player))
                case "search":
                    return visit.search_the_room()
                case "spar":
                    return visit.spar()
                case "buy":
                    visit.buy(act.item, act.thing, self._known_place(player))
                case "hide":
                    visit.hide_balloon(act.stake, act.place, self._known_place(player))
                case "unhide":
                    visit.take_down(act.thing)
                case "team":
                    visit.choose_team(act.team)
        return None

    def settle(self, player: int, encounter: Encounter, won: bool) -> None:
        with self._visit(player) as visit:
            visit.settle(encounter, won)

    def _known_place(self, player: int) -> Place:
        if place := self.place(player):
            return place
        raise UserError("Your position is not known: allow location, and go outdoors.")

    @contextmanager
    def _visit(self, player: int) -> Iterator[Visit]:
        """The map changes only with a profile or with news, so a look that finds nothing writes nothing."""
        town = self.town
        with ledger(writing=True) as books:
            profile, realm = books.profile(player, Profile), books.shared(Realm)
            before, visit = msgspec.json.encode(profile), Visit(town, realm, player, profile, self.clock())
            yield visit
            if visit.news or msgspec.json.encode(profile) != before:
                books.put_profile(player, profile)
                books.put_shared(realm)
        self.news[player] += visit.news


def roll() -> dict[int, Profile]:
    with ledger(writing=False) as books:
        return {player: books.profile(player, Profile) for player in books.players()}


def new_key(player: int) -> str:
    """In place of one that was lost, which no longer works."""
    key = secrets.token_hex(KEY_DIGITS // 2)
    with ledger(writing=True) as books:
        if player not in books.players():
            raise UserError(f"There is no player {player}: `arsses ghastly key` lists them.")
        books.rekey(player, key)
    return key


def block(centre: Position, metres: float) -> int:
    """Keep everything out of a circle, in place of any with the same centre; 0 m only lifts that. Returns the count."""
    with ledger(writing=True) as books:
        realm = books.shared(Realm)
        realm.blocked = [each for each in realm.blocked if each[0] != centre] + [(centre, metres)] * (metres > 0)
        books.put_shared(realm)
    return len(realm.blocked)
