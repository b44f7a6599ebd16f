import pytest
from msgspec.structs import replace

from arsses.codes.printables import Bib
from arsses.signals.inputs import Sighted
from arsses.titles.spy_behind import SHUTTER_S, SpyBehind
from tests.titles.on_foot import briefed, is_silent, reach, rumbles


def stalking(mode=None, **options):
    play = briefed(SpyBehind, [(0, 0), (4, 0), (-8, 0)], mode, **options)
    reach(play, "stalk")
    return play


def capture(play, spy, target):
    play.sight(spy, Sighted(target))
    play.press(seat=spy)
    play.sight(spy, None)


def test_each_player_has_a_back_code_to_print():
    assert SpyBehind.printables == (Bib(1), Bib(2), Bib(3), Bib(4))


def test_for_a_minute_nothing_can_be_captured_and_those_who_stay_together_are_buzzed():
    play = briefed(SpyBehind, [(0, 0), (2, 0), (-8, 0)], head_start=60)
    began = reach(play, "scatter")
    capture(play, 0, 1)
    play.wait(8)
    assert (set(rumbles(play, 0)), rumbles(play, 2)) == ({"buzz"}, [])
    assert reach(play, "stalk") - began == pytest.approx(60)
    assert play.match.scores[0] == 0


def test_a_capture_wins_a_point_and_suspends_both_for_thirty_seconds_with_no_room_tracking():
    play = stalking()
    for seat in range(3):
        play.lose_tracking(seat)
    capture(play, 0, 1)
    assert (rumbles(play, 0), rumbles(play, 1), rumbles(play, 2)) == (["hit"], ["defeated"], [])
    play.wait(26)
    play = play.saved_and_reloaded()
    for spy, target in (0, 2), (1, 2), (2, 0), (2, 1):
        capture(play, spy, target)
    assert play.match.scores == {0: 1, 1: 0, 2: 0}
    play.wait(4)
    capture(play, 1, 0)
    assert play.match.scores == {0: 1, 1: 1, 2: 0}


def test_a_capture_needs_both_the_code_and_the_trigger():
    play = stalking()
    play.shoot(0, at=1)
    play.wait(SHUTTER_S + 0.5)
    play.sight(0, Sighted(1))
    play.wait(1)
    assert play.match.scores[0] == 0
    play.hold("trigger")
    assert play.match.scores[0] == 1


def test_the_ir_camera_may_take_four_seconds_over_a_press():
    play = stalking()
    play.press()
    play.wait(4)
    play.sight(0, Sighted(1, "back"))
    assert play.match.scores[0] == 1


def test_a_bot_has_no_sheet_and_is_captured_by_aiming_at_its_back():
    play = stalking()
    play._players[1] = replace(play._players[1], virtual=True)
    play.aim(1, at=0)
    play.shoot(0, at=1)
    assert play.match.scores[0] == 0
    assert [node.id for node in play.view(0).nodes] == ["body:1"]
    play.aim(1, at=(9, 0, 1.2))
    play.shoot(0, at=1)
    assert play.match.scores[0] == 1


def test_in_time_most_points_wins_and_a_stalkers_phone_never_gives_them_away():
    play = stalking(time=30)
    capture(play, 1, 0)
    play.wait(29)
    assert is_silent(play, 2)
    assert play.match.plan().pins == ()
    play.wait(1)
    assert play.outcome.winners == (1,)


def test_in_stock_each_capture_costs_a_life_and_the_last_one_left_wins():
    play = stalking("stock", lives=2, suspension=5)
    capture(play, 0, 1)
    assert play.game.lives == {0: 2, 1: 1, 2: 2}
    play.wait(5.1)
    capture(play, 2, 1)
    assert "You are out" in play.words(1)
    play.leave(0)
    assert play.outcome.winners == (2,)
