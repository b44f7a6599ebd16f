"""One player's dealings with the map at one moment. What is refused raises `UserError`, and is not to be saved."""

import math
from typing import NamedTuple

from msgspec import Struct

from arsses.errors import UserError
from arsses.titles.ghastly.kinds import COMMON, TEAM, TOP_LEVEL, Brief, Member, of_tier
from arsses.titles.ghastly.world.records import HOUR, PAY_S, Balloon, Profile, Realm, Station
from arsses.titles.ghastly.world.things import (
    REACH_M,
    Moment,
    Thing,
    digest,
    is_open,
    luck,
    open_haunts,
    quest_of,
    things_near,
    wild_kind,
)
from arsses.town.town import Place, Town

STARTERS, STARTING_LEVEL = ("Rejkna", "Boolet", "Morrel"), 3
PRIZES = {"blue": 20, "red": 150, "great": 100}
MOST_QUESTS, MOST_YELLOW, MOST_UPGRADES = 3, 3, 3
LEAST_STAKE, MOST_STAKE = 4, 400
# A Great Spirit's vigour and escort, by the sum of the challengers' tiers. Commons at level 5 win about two in three.
_COURTS = ((0.25, 0), (0.6, 0), (0.9, 0), (0.9, 1), (1.2, 1), (1.2, 2))


class Item(NamedTuple):
    price: int
    words: str


SHOP = {
    "Incense": Item(25, "Draws out many more Ghastlys for an hour"),
    "Tonic": Item(40, "A level for the first Ghastly in your team"),
    "Charm": Item(80, "One more heart in every capture"),
    "Lens": Item(80, "Larger focal points, for good"),
}


class Encounter(Struct, frozen=True):
    """A match that the map has begun. Nothing is saved until it is settled."""

    mode: str
    brief: Brief
    thing: Thing | None = None  # none in a friendly battle
    station: Station | None = None  # as it was when the battle began


def new_profile(name: str, starter: str) -> Profile:
    if starter not in STARTERS:
        raise UserError(f"Jack has only these to give: {', '.join(STARTERS)}.")
    return Profile(name, boothable={starter: STARTING_LEVEL}, team=[starter])


def court_of(great: Thing, team: tuple[Member, ...]) -> tuple[Member, ...]:
    """A Great Spirit holds back against the few, and meets the many with an escort."""
    vigour, escorts = _COURTS[min(sum(member.kind.tier for member in team), len(_COURTS)) - 1]
    escort = luck(great.id).shuffled(of_tier(COMMON))[:escorts]
    return Member(great.ghastly, vigour=vigour), *(Member(kind.name) for kind in escort)


class Visit:
    def __init__(self, town: Town, realm: Realm, player: int, profile: Profile, clock: Moment) -> None:
        self.town, self.realm, self.player, self.profile = town, realm, player, profile
        self.news: list[str] = []
        realm.advance(clock.time)
        self.ahead_s = realm.time - clock.time  # of a clock that was set back
        # A change of time zone must not bring back yesterday, whose receipts are gone.
        self.now = Moment(realm.time, max(clock.zone_s, math.ceil(profile.day * 24 * HOUR - realm.time)))
        if self.now.day > profile.day:
            profile.day, profile.claims = self.now.day, []
        if income := realm.owed.pop(player, 0):
            self._earn(income, "Your Stations and Balloons paid")
        self._leave_closed_ground()

    @property
    def stations(self) -> dict[str, Station]:
        return {site: each for site, each in self.realm.stations.items() if each.holder == self.player}

    @property
    def balloons(self) -> dict[str, Balloon]:
        return {name: each for name, each in self.realm.balloons.items() if each.owner == self.player}

    def things(self, place: Place) -> list[Thing]:
        incense = self.now.time < self.profile.incense_until
        near = things_near(self.town, self.realm, place, self.now, incense, self.player)
        return [thing for thing in near if not (thing.sort in ("wild", "blue") and self.has_had(thing))]

    def has_had(self, thing: Thing) -> bool:
        return self._receipt(thing) in self.profile.claims

    def obstacle(self, thing: Thing) -> str:
        """Why the player can do nothing with it, even within reach."""
        station, balloon = self.realm.stations.get(thing.id), self.realm.balloons.get(thing.id)
        if self.has_had(thing):
            return "Come back tomorrow."
        if thing.id in self.realm.popped:
            return "Someone else was quicker."
        if thing.sort == "yellow" and not balloon:
            return "Its owner has taken it down."
        if balloon and balloon.owner == self.player:
            return "Nobody can shoot their own Balloon."
        if balloon and self.now.time < balloon.down_until:
            return "It has been shot, and is down for an hour."
        if station and station.holder == self.player:
            return "You hold this Station."
        if thing.sort == "station" and not self._free_guard():
            return "Each Ghastly in your team already guards a Station."
        return ""

    def walk_into_spots(self, place: Place) -> None:
        for thing in self.things(place):
            if thing.sort == "spot" and math.dist(place, thing.place) <= REACH_M and not self.has_had(thing):
                self._claim(thing)
                tokens = luck(thing.id, self.now.day).choice(range(5, 16)) + 5 * bool(thing.name)
                self._earn(tokens, "The Spot held")

    def meet(self, name: str, place: Place) -> Encounter | None:
        """A Spirit gives its Quest. Anything else is a match."""
        thing, team = self._within_reach(name, place), self.profile.members
        if obstacle := self.obstacle(thing):
            raise UserError(obstacle)
        match thing.sort:
            case "spirit":
                self._take_quest(thing)
            case "wild":
                return self._chase(thing)
            case "blue" | "red" | "yellow":
                return Encounter("balloon", Brief(thing.sort, lenses=self.profile.lenses), thing)
            case "station":
                station = self.realm.stations.get(thing.id)
                guard = station.guard if station else Member(thing.ghastly)
                return Encounter("battle", Brief(teams=(team, (guard,)), rival="The Station"), thing, station)
            case "great":
                return Encounter("battle", Brief(teams=(team, court_of(thing, team)), rival=thing.ghastly), thing)
        return None

    def search_the_room(self) -> Encounter:
        name = digest("room", self.now.spell)
        thing = Thing(name, "wild", (0.0, 0.0), ghastly=wild_kind("home", self.now, luck(name)))
        if self.has_had(thing):
            raise UserError("The house is quiet. Search again in half an hour.")
        return self._chase(thing)

    def spar(self) -> Encounter:
        """Matteo's team is as large and as strong as the player's."""
        dice, team = luck(self.now.time), self.profile.members
        rivals = tuple(Member(dice.choice(of_tier(each.kind.tier)).name, each.level) for each in team)
        return Encounter("battle", Brief(teams=(team, rivals)))

    def settle(self, encounter: Encounter, won: bool) -> None:
        """The map may have changed during the match, so everything is checked again."""
        thing = encounter.thing
        if thing is None or not (won or thing.sort == "wild"):
            return
        changed_hands = self.realm.stations.get(thing.id) != encounter.station
        if obstacle := "Someone else was quicker." if changed_hands else self.obstacle(thing):
            self.news.append(obstacle)
        elif thing.sort == "station":
            self._take_station(thing)
        elif thing.sort == "wild":
            self._claim(thing)
            self.news.append(self.profile.welcome(thing.ghastly) if won else f"{thing.ghastly} got away.")
            self._progress("fight", thing.ghastly)
        elif thing.sort == "great":
            self._claim(thing)
            self._earn(PRIZES["great"], f"{thing.ghastly} yields")
            self.news.append(self.profile.welcome(thing.ghastly))
            if len(encounter.brief.teams[0]) == 1:
                self._progress("lone", thing.ghastly)
        else:
            self._pop(thing)

    def buy(self, item: str, shop: str, place: Place) -> None:
        profile, first = self.profile, self.profile.team[0]
        if self._within_reach(shop, place).sort != "shop" or item not in SHOP:
            raise UserError("That is not for sale here.")
        full = {"Charm": profile.charms, "Lens": profile.lenses}.get(item, 0) >= MOST_UPGRADES
        if full or (item == "Tonic" and profile.boothable[first] == TOP_LEVEL):
            raise UserError(f"Another {item} would do nothing more.")
        self._spend(SHOP[item].price)
        profile.charms += item == "Charm"
        profile.lenses += item == "Lens"
        if item == "Incense":
            profile.incense_until = max(profile.incense_until, self.now.time) + HOUR
        self.news.append(profile.welcome(first) if item == "Tonic" else f"{item} bought.")

    def hide_balloon(self, stake: int, pointed_at: Place, place: Place) -> None:
        """It goes to the safe place within reach that is nearest to where the player points."""
        if not LEAST_STAKE <= stake <= MOST_STAKE:
            raise UserError(f"A Yellow Balloon takes {LEAST_STAKE} to {MOST_STAKE} Tokens.")
        if len(self.balloons) >= MOST_YELLOW:
            raise UserError(f"You already have {MOST_YELLOW} Yellow Balloons out: take one down first.")
        if not (haunts := open_haunts(self.town, self.realm, place, REACH_M)):
            raise UserError("There is no safe public place within reach: walk to a path.")
        self._spend(stake)
        nearest = min((each.place for each in haunts), key=lambda each: math.dist(each, pointed_at))
        self.realm.hidden += 1
        name = digest("yellow", self.realm.hidden)
        self.realm.balloons[name] = Balloon(self.player, nearest, stake, self.now.time + PAY_S)
        self.news.append(f"Hidden! It pays you {stake // 4} Tokens every 4 hours.")

    def take_down(self, name: str) -> None:
        """It makes room for another. The stake stays spent, or hiding would cost nothing."""
        if name not in self.balloons:
            raise UserError("That is not your Balloon.")
        del self.realm.balloons[name]
        self.news.append("Your Yellow Balloon is taken down.")

    def choose_team(self, names: list[str]) -> None:
        if not 1 <= len(set(names)) == len(names) <= TEAM or not set(names) <= self.profile.boothable.keys():
            raise UserError(f"A team is 1 to {TEAM} different Ghastlys from your Boothable.")
        self.profile.team = names

    def _leave_closed_ground(self) -> None:
        """What nobody can reach any more must not pay for ever, nor keep a Ghastly on guard."""
        for site, station in self.stations.items():
            if not is_open(self.town, self.realm, station.place, "station"):
                self.realm.hand_over(site, None)
                self.news.append(f"The map has changed, and {station.guard.name} comes home from its Station.")
        for name, balloon in self.balloons.items():
            if not is_open(self.town, self.realm, balloon.place):
                del self.realm.balloons[name]
                self._earn(balloon.stake, "The map has changed, and your Yellow Balloon gives back")

    def _within_reach(self, name: str, place: Place) -> Thing:
        thing = next((thing for thing in self.things(place) if thing.id == name), None)
        if thing is None or math.dist(place, thing.place) > REACH_M:
            raise UserError("Walk closer." if thing else "It has gone.")
        return thing

    def _chase(self, thing: Thing) -> Encounter:
        return Encounter("capture", Brief(thing.ghastly, charms=self.profile.charms, lenses=self.profile.lenses), thing)

    def _take_quest(self, spirit: Thing) -> None:
        """With a full list, the one least advanced makes room."""
        quest, quests = quest_of(spirit, self.now), self.profile.quests
        if any(each.words == quest.words for each in quests):
            raise UserError("You are already on that Quest.")
        if len(quests) == MOST_QUESTS:
            quests.remove(dropped := min(quests, key=lambda each: len(each.times)))
            self.news.append(f"Given up: {dropped.words}.")
        self._claim(spirit)
        quests.append(quest)
        self.news.append(f"New Quest: {quest.words}.")

    def _free_guard(self) -> Member | None:
        posted = {each.guard.name for each in self.stations.values()}
        return next((member for member in self.profile.members if member.name not in posted), None)

    def _take_station(self, thing: Thing) -> None:
        guard = self._free_guard()
        assert guard
        self.realm.hand_over(thing.id, Station(self.player, thing.place, guard, self.now.time))
        self.news.append(f"The Station is yours, and {guard.name} guards it!")

    def _pop(self, thing: Thing) -> None:
        if thing.sort == "yellow":
            balloon = self.realm.balloons[thing.id]
            balloon.down_until, balloon.pays_at = self.now.time + HOUR, balloon.pays_at + HOUR
            self._earn(balloon.stake // 4, "The Balloon held")
        else:
            if thing.sort == "red":
                self.realm.popped = sorted([*self.realm.popped, thing.id])
            self._claim(thing)
            self._earn(PRIZES[thing.sort], "The Balloon held")
        self._progress("balloons", "")

    def _progress(self, kind: str, ghastly: str) -> None:
        for quest in [each for each in self.profile.quests if (each.kind, each.ghastly) == (kind, ghastly)]:
            quest.times = [*quest.steps(self.now.time), self.now.time]
            if len(quest.times) >= quest.goal:
                self.profile.quests.remove(quest)
                self._earn(quest.reward, "Quest complete! The Spirit sends")

    def _receipt(self, thing: Thing) -> str:
        return digest(self.player, self.profile.day, thing.id)

    def _claim(self, thing: Thing) -> None:
        self.profile.claims = sorted([*self.profile.claims, self._receipt(thing)])

    def _earn(self, tokens: int, source: str) -> None:
        self.profile.tokens += tokens
        self.news.append(f"{source} {tokens} Tokens.")

    def _spend(self, tokens: int) -> None:
        if tokens > self.profile.tokens:
            raise UserError(f"That takes {tokens} Tokens, and you have {self.profile.tokens}.")
        self.profile.tokens -= tokens
