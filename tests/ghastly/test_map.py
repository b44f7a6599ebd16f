"""The map's rules and Token economy, through the real saves."""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import msgspec
import pytest

from arsses.errors import UserError
from arsses.hub.ghastly.league import Act, League, block
from arsses.store.database import saves_path
from arsses.store.ghastly import ledger
from arsses.titles.ghastly.kinds import KINDS, Member
from arsses.titles.ghastly.world.records import HOUR, Profile, Quest, Realm
from arsses.titles.ghastly.world.things import Moment, quest_of, things_near
from arsses.town.generated import generated_town

ANA, BEN = 1, 2
NOON = 20_000 * 24 * HOUR + 12 * HOUR
town = cache(generated_town)


class Day:
    def __init__(self):
        self.time, self.zone_s = NOON, 0
        self.restart()
        self.league.enrol("ana", "Ana", "Rejkna")
        self.league.enrol("ben", "Ben", "Boolet")

    def restart(self):
        self.league = League(lambda: Moment(self.time, self.zone_s))
        self.league.town = town()

    def all(self, sort):
        places = [(x, y) for x in range(-400, 401, 200) for y in range(-400, 401, 200)]
        if sort in ("red", "wild"):
            places = [haunt.place for haunt in town().haunts_near((0, 0), 300)][::3]
        things = {t for place in places for t in things_near(town(), Realm(), place, Moment(self.time))}
        return sorted((thing for thing in things if thing.sort == sort), key=lambda thing: thing.id)

    def give(self, player=ANA, **fields):
        with ledger(writing=True) as books:
            books.put_profile(player, msgspec.structs.replace(books.profile(player, Profile), **fields))

    def act(self, verb, thing=None, player=ANA, **more):
        if thing:
            self.league.locate(player, thing.place)
        act = Act(self.league.profile(player).serial, verb, thing.id if thing else "", **more)
        return self.league.act(player, act)

    def beat(self, thing, player=ANA, won=True):
        self.league.settle(player, self.act("meet", thing, player), won)

    def tokens(self, player=ANA):
        """Collected far from any Spot."""
        self.league.locate(player, (9e3, 9e3))
        return self.league.look(player).tokens

    def hide(self, stake):
        spot = self.all("shop")[0]
        self.give(tokens=stake)
        self.act("hide", spot, stake=stake, place=spot.place)
        self.league.locate(BEN, spot.place)
        (balloon,) = (pin for pin in self.league.look(BEN).pins if pin.sort == "yellow")
        self.give(BEN, tokens=0)
        return balloon


@pytest.fixture
def day():
    return Day()


def test_place_and_time_decide_what_appears(day):
    habitats = {haunt.place: haunt.habitat for haunt in town().haunts_near((0, 0), 900)}
    by_day = day.all("wild")
    day.time += 12 * HOUR
    by_night = day.all("wild")
    assert {KINDS[thing.ghastly].hours for thing in by_day} == {"any", "day"}
    assert {KINDS[thing.ghastly].hours for thing in by_night} == {"any", "night"}
    assert all(
        KINDS[thing.ghastly].habitat == habitats[thing.place] for thing in by_day if habitats[thing.place] == "park"
    )


def test_a_hint_leads_to_a_ghastly_which_shows_itself_within_reach_and_is_captured_once(day):
    wild = next(thing for thing in day.all("wild") if thing.ghastly != "Rejkna")
    day.league.locate(ANA, (wild.place[0], wild.place[1] - 60))
    look = day.league.look(ANA)
    assert [(pin.ghastly, pin.verb) for pin in look.pins if pin.id == wild.id] == [("", "")]
    assert look.hint
    with pytest.raises(UserError, match="Walk closer"):
        day.league.act(ANA, Act(look.serial, "meet", wild.id))
    encounter = day.act("meet", wild)
    day.league.settle(ANA, encounter, True)
    day.league.settle(ANA, encounter, True)
    assert day.league.profile(ANA).members == (Member("Rejkna", 3), Member(wild.ghastly, 1))
    assert day.act("meet", wild, BEN).brief.quarry == wild.ghastly


def test_a_spot_opens_once_a_day_even_if_the_clock_is_set_back(day):
    def tokens_at_the_spot():
        day.league.locate(ANA, spot.place)
        return day.league.look(ANA).tokens

    spot = day.all("spot")[0]
    first = tokens_at_the_spot()
    assert 5 <= first == tokens_at_the_spot() <= 20
    day.time += 24 * HOUR
    second = tokens_at_the_spot()
    day.time -= 24 * HOUR
    assert first < second == tokens_at_the_spot()
    assert "nothing new appears for 24.0 hours" in day.league.look(ANA).hint


def test_a_change_of_time_zone_does_not_bring_back_a_ghastly_captured_yesterday(day):
    day.beat(wild := day.all("wild")[0])
    day.zone_s = 13 * HOUR
    day.tokens()
    day.zone_s = 0
    with pytest.raises(UserError, match="gone"):
        day.act("meet", wild)


def test_spirits_offer_three_kinds_of_quest_and_one_a_day(day):
    spirits = day.all("spirit")
    assert {quest_of(each, Moment(NOON)).kind for each in spirits} == {"fight", "balloons", "lone"}
    assert len({quest_of(spirits[0], Moment(NOON + 24 * HOUR * n)).words for n in range(9)}) > 1
    day.act("meet", spirits[0])
    assert day.league.profile(ANA).quests == [quest_of(spirits[0], Moment(NOON))]
    with pytest.raises(UserError, match="tomorrow"):
        day.act("meet", spirits[0])


def test_fighting_five_rejkna_completes_that_quest_even_if_they_get_away(day):
    day.give(quests=[Quest("fight", "Rejkna", 5, 80)])
    day.beat(next(thing for thing in day.all("wild") if thing.ghastly != "Rejkna"))
    for _ in range(5):
        day.time += HOUR
        assert day.tokens() == 0
        day.beat(next(thing for thing in day.all("wild") if thing.ghastly == "Rejkna"), won=False)
    assert (day.tokens(), day.league.profile(ANA).quests) == (80, [])


@pytest.mark.parametrize(("minutes_apart", "reward"), [(14, 80), (16, 0)])
def test_five_balloons_must_be_hit_within_an_hour(day, minutes_apart, reward):
    day.give(quests=[Quest("balloons", "", 5, 80)])
    for index in range(5):
        day.beat(day.all("blue")[index])
        day.time += 60 * minutes_apart
    assert day.tokens() == 5 * 20 + reward


@pytest.mark.parametrize(("team", "reward"), [(["Rejkna"], 250), (["Rejkna", "Morrel"], 0)])
def test_khan_barona_gives_a_prize_and_his_quest_needs_a_team_of_one(day, team, reward):
    while (khan := day.all("great")[0]).ghastly != "Khan Barona":
        day.time += 24 * HOUR
    day.give(boothable={"Rejkna": 9, "Morrel": 1}, quests=[Quest("lone", khan.ghastly, 1, 250)])
    day.act("team", team=team)
    day.beat(khan, won=False)
    day.beat(khan)
    assert (day.tokens(), day.league.profile(ANA).boothable[khan.ghastly]) == (100 + reward, 1)


def test_every_great_spirit_visits_every_lair(day):
    lair = day.all("great")[0]
    days = (things_near(town(), Realm(), lair.place, Moment(NOON + 24 * HOUR * n)) for n in range(60))
    assert len({thing.ghastly for things in days for thing in things if thing.id == lair.id}) == 4


def test_a_red_balloon_goes_to_only_one_of_two_who_shoot_at_once(day):
    red = day.all("red")[0]
    shots = [(player, day.act("meet", red, player), True) for player in (ANA, BEN)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda shot: day.league.settle(*shot), shots))
    assert sorted([day.tokens(ANA), day.tokens(BEN)]) == [0, 150]
    day.time += 48 * HOUR
    with pytest.raises(UserError, match="gone"):
        day.act("meet", red)


def test_a_yellow_balloon_pays_a_quarter_every_four_hours_while_the_hub_is_off(day):
    day.hide(100)
    day.time += 4 * HOUR - 1
    assert day.tokens() == 0
    day.time += 8 * HOUR + 1
    day.restart()
    assert day.tokens() == 75


def test_shooting_a_yellow_balloon_gives_a_quarter_and_stops_it_for_an_hour(day):
    balloon = day.hide(100)
    with pytest.raises(UserError, match="their own"):
        day.act("meet", balloon)
    day.beat(balloon, BEN)
    with pytest.raises(UserError, match="down for an hour"):
        day.act("meet", balloon, BEN)
    day.time += 5 * HOUR - 1
    assert (day.tokens(ANA), day.tokens(BEN)) == (0, 25)
    day.time += 1
    assert day.tokens(ANA) == 25


def test_only_its_owner_takes_a_yellow_balloon_down_and_a_shot_under_way_then_gives_nothing(day):
    balloon = day.hide(100)
    shot = day.act("meet", balloon, BEN)
    with pytest.raises(UserError, match="not your"):
        day.act("unhide", balloon, BEN)
    day.act("unhide", balloon)
    assert day.hide(400).id != balloon.id
    day.league.settle(BEN, shot, True)
    assert (day.tokens(ANA), day.tokens(BEN)) == (0, 0)


@pytest.mark.parametrize("change", ["block", "import"])
def test_a_station_and_a_balloon_whose_ground_is_gone_come_home_and_stop_paying(day, change):
    day.beat(day.all("station")[0])
    balloon = day.hide(100)
    day.give(tokens=0)
    if change == "block":
        block(town().origin, 2000)
    else:
        day.league.town = msgspec.structs.replace(town(), tiles={})
    day.league.locate(BEN, balloon.place)
    assert (day.league.look(BEN).pins, day.tokens()) == ([], 100)
    day.time += 24 * HOUR
    look = day.league.look(ANA)
    assert (look.tokens, look.guards, look.balloons) == (100, [], [])


def test_stations_pay_their_number_plus_their_hours_every_four_hours(day):
    first, second = day.all("station")[:2]
    day.beat(first)
    with pytest.raises(UserError, match="already guards"):
        day.act("meet", second)
    day.give(boothable={"Rejkna": 3, "Morrel": 1}, team=["Rejkna", "Morrel"])
    day.time += 1.5 * HOUR
    day.beat(second)
    day.time = NOON + 4 * HOUR
    assert day.tokens() == 2 + 4 + 2
    day.time = NOON
    assert day.tokens() == 8
    day.time = NOON + 8 * HOUR
    day.restart()
    assert day.tokens() == 8 + (2 + 8 + 6)


def test_a_station_is_defended_by_its_holders_ghastly_and_its_loser_keeps_what_was_due(day):
    station = day.all("station")[0]
    too_slow = day.act("meet", station, BEN)
    assert too_slow.brief.teams[1] == (Member(station.ghastly),)
    day.beat(station)
    day.league.settle(BEN, too_slow, True)
    assert day.league.news[BEN] == ["Someone else was quicker."]
    day.time += 5 * HOUR
    brief = day.act("meet", station, BEN).brief
    assert brief.teams[1] == (Member("Rejkna", 3),)
    assert "Ana" not in repr((brief, day.league.look(BEN)))
    day.beat(station, BEN)
    day.time += 4 * HOUR
    assert (day.tokens(ANA), day.tokens(BEN)) == (5, 5)


def test_the_shop_sells_once_however_often_the_order_is_sent_and_gives_no_credit(day):
    shop = day.all("shop")[0]
    day.give(tokens=100)
    day.league.locate(ANA, shop.place)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: day.league.act(ANA, Act(0, "buy", shop.id, "Tonic")), range(4)))
    before = day.league.profile(ANA)
    assert (before.tokens, before.boothable) == (60, {"Rejkna": 4})
    with pytest.raises(UserError, match="takes 80 Tokens"):
        day.act("buy", shop, item="Charm")
    assert day.league.profile(ANA) == before


def test_what_the_shop_sells_has_its_effect(day):
    def wild_in_sight():
        day.league.locate(ANA, shop.place)
        return sum(pin.sort == "wild" for pin in day.league.look(ANA).pins)

    shop = day.all("shop")[0]
    day.give(tokens=500)
    before = wild_in_sight()
    for item in ("Incense", "Charm", "Lens"):
        day.act("buy", shop, item=item)
    brief = day.act("search").brief
    assert (brief.charms, brief.lenses, wild_in_sight() > before) == (1, 1, True)


@pytest.mark.parametrize("team", [[], ["Rejkna", "Rejkna"], ["Khan Barona"]])
def test_a_team_is_made_of_ones_own_ghastlys(day, team):
    with pytest.raises(UserError, match="A team is"):
        day.act("team", team=team)


def test_the_host_can_block_a_place_and_lift_the_block(day):
    spot = day.all("spot")[0]
    block(town().origin.moved(spot.place), 100)
    day.league.locate(ANA, spot.place)
    assert min(math.dist(pin.place, spot.place) for pin in day.league.look(ANA).pins) > 100
    block(town().origin.moved(spot.place), 0)
    assert day.league.look(ANA).tokens


def test_a_key_finds_its_own_profile_another_day_and_the_saves_hold_no_key_or_place(day):
    spot = day.all("spot")[0]
    day.league.locate(ANA, spot.place)
    day.league.look(ANA)
    day.restart()
    day.league.enrol("ana", "Impostor", "Morrel")
    assert [day.league.player_with(key) for key in ("ana", "ben", "")] == [ANA, BEN, None]
    assert (day.league.profile(ANA).name, day.league.place(ANA)) == ("Ana", None)
    saved = saves_path().read_bytes()
    assert not any(secret.encode() in saved for secret in ("ana", spot.id, *map(str, spot.place)))


def test_at_vehicle_speed_the_map_is_bare_and_nothing_can_be_done(day):
    day.league.town = msgspec.structs.replace(town(), real=True)
    spot = day.all("spot")[0]
    for metres in range(-600, 1, 12):
        day.time += 1
        day.league.locate(ANA, (spot.place[0] + metres, spot.place[1]), accuracy_m=10)
    look = day.league.look(ANA)
    assert (look.pins, look.tokens) == ([], 0)
    with pytest.raises(UserError, match="too fast"):
        day.act("spar")
