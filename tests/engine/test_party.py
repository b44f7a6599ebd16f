"""The rules that titles played on foot share, told through two small titles."""

import math
from concurrent.futures import Future

import pytest

from arsses.engine.body import RUN, apart
from arsses.engine.bots import Move
from arsses.engine.crowd import Crowd
from arsses.engine.dice import Dice
from arsses.engine.driver import Driver
from arsses.engine.game import Game, Outcome, phase
from arsses.engine.match import Match
from arsses.engine.party.game import DEFEATED, HIT, HURT, ROUNDS, TIME_LIMIT, TOUCH, Party
from arsses.engine.party.wits import Wits
from arsses.engine.party.zones import VirtualZone
from arsses.engine.scenario import Scenario
from arsses.engine.setup import FIELD, Entrant
from arsses.engine.simulation import simulate
from arsses.errors import UserError
from arsses.signals.inputs import Inputs, PlayerInput, Sighted
from arsses.view.view import Cue


class Yard(Party):
    name, summary, players, modes = "yard", "A test.", (2, 8), ("touch", "grab", "shoot", "still")
    options = (*Party.options, ROUNDS, TIME_LIMIT)

    events: tuple[tuple[int, int | None], ...] = ()

    @phase(TIME_LIMIT)
    def play(self, tick):
        if tick.mode == "touch":
            self.events += tuple(self.touches(tick, [0], self.playing))
        elif tick.mode == "grab":
            self.events += tuple(self.grabs(tick, lambda *_: True))
        elif tick.mode == "still":
            self.hold_still([0])
        else:
            for shot in self.shots(tick, self.playing, self.playing):
                self.events += (shot[:2],)
                self.feel(tick, shot.shooter, shot.target, defeated=len(self.events) == 2)
        return self.end_round(tick, "Time") if tick.time_is_up else None

    def hiding(self):
        return [2]

    def shown(self, viewer):
        return [0]

    @classmethod
    def actor(cls, seat, seed, skill=0.5):
        return Tagger(seat, seed, skill)


class Tagger(Wits):
    def act(self, senses):
        if senses.seat == 0:
            return self.chase(next(iter(senses.seen.values()))) if senses.seen else self.roam(senses)
        return self.flee(senses, senses.seen[0]) if 0 in senses.seen else self.hide(senses, [senses.setup.base])


def yard(mode, **more):
    play = Scenario(Yard, mode, players=3, **more)
    for seat, place in enumerate([(0, 0), (3, 0), (-6, 0)]):
        play.stand(seat, place)
    play.wait(5.2)
    for seat in range(3):
        play.cues(seat)
    return play


def test_ranges_meet_once_a_contact_and_only_those_two_feel_it():
    play = yard("touch")
    play.stand(1, (1.25, 0))
    assert play.game.events == ()
    for x in (1.15, 1.25, 1.15):
        play.stand(1, (x, 0))
    assert play.game.events == ((0, 1),)
    assert (play.cues(0), play.cues(1), play.cues(2), play.cues(None)[2:]) == ([TOUCH], [TOUCH], [], [])


def test_doubt_never_captures_and_a_hider_only_feels_a_touch():
    play = yard("touch")
    play.doubt(2, 0.4)
    play.stand(2, (-1, 0))
    assert play.game.events == ()
    play.doubt(2, 0.1)
    assert play.cues(2) == [Cue(rumble="tap")]


@pytest.mark.parametrize("mode", ["touch", "grab"])
@pytest.mark.parametrize(("gap", "touched"), [(0.8, True), (1.3, False)])
def test_out_of_sight_two_triggers_within_a_second_are_a_touch(mode, gap, touched):
    play = yard(mode)
    play.lose_tracking(1)
    play.press(seat=0)
    play.wait(gap)
    play.press(seat=1)
    play.wait(0.3)
    assert ((0, 1) in play.game.events) == touched


def test_the_earlier_press_takes_even_if_it_arrives_second():
    play = yard("grab")
    play.shoot(2)
    play.walk(0, to=1)
    play.wait(0.3)
    play.shoot(0)
    play.shoot(1, late=0.1)
    play.wait(0.5)
    assert play.game.events == ((2, None), (1, 0))


def test_hitting_being_hit_and_being_defeated_feel_different():
    play = yard("shoot")
    for _ in range(2):
        play.shoot(0, at=1)
        play.shoot(0, at=1)  # still reloading
        play.wait(0.4)
    assert (play.cues(0), play.cues(1)) == ([HIT, HIT], [HURT, DEFEATED])


@pytest.mark.parametrize(("late", "hits"), [(0.4, 1), (0.0, 0)])
def test_a_late_shot_is_judged_against_where_its_target_was(late, hits):
    play = yard("shoot")
    play.aim(0, at=1)
    play.stand(1, (3, 1))
    play.wait(0.2)
    play = play.saved_and_reloaded()
    play.shoot(0, late=late)
    assert len(play.game.events) == hits


@pytest.mark.parametrize(
    ("place", "height", "aim", "doubt", "hits"),
    [
        ((3, 0), 1.6, (3, 0.5, 1.2), 0.0, 0),
        ((3, 0), 1.6, (3, 0.5, 1.2), 0.3, 1),
        ((3, 0), 1.6, (3, 0, 2.1), 0.0, 0),
        ((5.7, 3.9), 1.6, 1, 0.3, 0),  # behind the tree
        ((0, -4.6), 1.6, 1, 0.0, 1),  # standing behind the sofa
        ((0, -4.6), 0.5, (0, -4.6, 0.5), 0.0, 0),  # lying behind it
    ],
)
def test_a_shot_hits_a_body_within_a_cone_unless_something_is_in_the_way(place, height, aim, doubt, hits):
    play = yard("shoot")
    play.stand(1, place, height)
    play.doubt(1, doubt)
    play.wait(0.1)
    play.shoot(0, at=aim)
    assert len(play.game.events) == hits


def test_with_no_places_a_sighted_code_hits_and_a_claim_counts_when_confirmed_in_time():
    play = yard("shoot")
    play.lose_tracking(0)
    play.shoot(0)
    play.wait(3.1)
    play.press("a", seat=1)
    assert play.game.events == ()
    play.shoot(0)
    play.wait(1)
    play.press("a", seat=1)
    play.sight(0, Sighted(2))
    play.shoot(0)
    assert play.game.events == ((0, 1), (0, 2))


def test_out_of_bounds_rumbles_harder_with_distance_then_suspends_and_costs_a_point():
    play = yard("shoot")
    for x in (7.3, 9.5):
        play.stand(0, (x, 0))
        play.wait(0.55)
    assert [cue.rumble for cue in play.cues(0)] == ["boundary:0.4", "boundary:1.0"]
    play.wait(12)
    play.stand(0, (0, 0))
    play.shoot(0, at=1)
    assert (play.game.events, play.match.scores[0]) == ((), -1)
    play.wait(3.1)
    play.shoot(0, at=1)
    assert play.game.events == ((0, 1),)


def test_the_judge_warns_before_suspending_and_never_acts_on_doubt():
    play = yard("still")
    play.doubt(0, 0.3)
    play.stand(0, (0.9, 0))
    play.wait(3)
    assert play.cues(0) == []
    play.doubt(0, 0)
    play.wait(1)
    assert play.cues(0)
    assert not play.game.judge.suspends(0, play.match.time)
    play.wait(1.5)
    assert play.game.judge.suspends(0, play.match.time)


def test_moving_on_the_bench_restarts_the_wait():
    play = yard("shoot")
    play.game.benched[1] = (play.match.time + 4, 4, True)
    play.wait(3)
    play.stand(1, (4, 0))
    play.wait(0.2)
    play.stand(1, (3, 0))
    play.wait(3.5)
    assert "Back in 0:01" in play.words(1)
    play.wait(1)
    assert not play.game.benched


def test_a_dropped_seat_waits_and_the_last_one_left_wins():
    play = yard("touch")
    play.unplug(1)
    play.walk(0, to=1)
    assert not play.game.events
    assert not play.match.paused
    play.leave(2)
    play.wait(60)
    assert play.outcome == Outcome("Too few players are left", (0,))


def test_rounds_run_for_the_hosts_time_and_the_plan_shows_only_whom_the_title_allows():
    play = yard("touch", options={"rounds": 2, "time": 30}, lobby=[Entrant("Ana")])
    assert [pin.label for pin in play.match.plan().pins] == ["Ana"]
    play = play.saved_and_reloaded()
    play.wait_until(lambda: play.outcome, within=70)
    assert (play.match.time, play.outcome.winners) == (70, (0, 1, 2))


@pytest.mark.parametrize(
    ("choice", "cure"),
    [
        ({"options": {"speed": 1}}, "choose from range"),
        ({"options": {"rounds": 1.5}}, "whole number from 1 to 9"),
        ({"options": {"range": math.nan}}, "from 0.4 to 1.5"),
        ({"lobby": [Entrant("x" * 99)]}, "up to 24"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cure(choice, cure):
    with pytest.raises(UserError, match=cure):
        Match.start(Yard, **choice)


def test_teams_are_evened_out():
    class Sides(Yard):
        teams = ("Red", "Blue")

    setup = Match.start(Sides, players=4, lobby=[Entrant(), Entrant(team=0)]).state.setup
    assert (setup.team(0), setup.team(1)) == ((1, 2), (0, 3))


def test_bots_keep_to_the_free_floor_at_human_speed_and_catch_each_other():
    match, places = Match.start(Yard, players=4), []
    simulate(match, seconds=40, on_frame=lambda inputs: places.append(inputs.players[0].head.pose.position))
    assert match.game.events
    assert all(map(FIELD.space.is_free, places))
    assert 1 < 30 * max(map(apart, places, places[1:])) <= RUN


def test_bots_fill_empty_seats_and_wait_for_the_only_person():
    class Eager(Yard):
        @classmethod
        def actor(cls, seat, seed, skill=0.5):
            return type("Pauser", (), {"act": lambda *_: Move(taps=frozenset({"pause"}), go=(0, 0))})()

    match = Match.start(Eager)
    crowd, driver = Crowd(match, [1]), Driver(match)
    for frame in range(60):
        driver.advance(frame / 30, Inputs({0: PlayerInput(connected=frame < 30), **crowd.play(frame / 30)}))
    assert (round(match.time), match.state.menu, match.paused) == (1, None, True)


def test_zones_multiply_and_rebound_within_the_room():
    zones = VirtualZone((0, 0), 1).multiplied(3, 4.0, Dice.seeded(1))
    for _ in range(600):
        zones = [zone.moved(FIELD) for zone in zones]
        assert all(FIELD.space.is_free(zone.centre) for zone in zones)
    assert len({zone.centre for zone in zones}) == 3


class Thinker(Game):
    name, summary, players, modes = "thinker", "A test.", (1, 1), ("only",)

    @phase()
    def wait(self, tick):
        answer = tick.think("move", lambda: b"e4")
        return Outcome(answer.decode()) if answer else None

    @staticmethod
    def think(question):
        return question.upper()


def test_slow_work_leaves_the_match_running_and_is_asked_again_after_a_restart():
    future, match = Future(), Match.start(Thinker)
    driver = Driver(match, thinker=type("Pool", (), {"submit": lambda *_: future})())
    present = Inputs({0: PlayerInput()})
    for frame in range(10):
        driver.advance(frame / 60, present)
    resumed = Match.resume(match.snapshot(), lambda _: Thinker)
    future.set_result(b"slow")
    driver.advance(10 / 60, present)
    Driver(resumed).advance(0, present)
    assert (match.state.ticks, match.outcome, resumed.outcome) == (11, Outcome("slow"), Outcome("E4"))
