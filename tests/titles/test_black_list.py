import pytest

from arsses.titles.black_list import BlackList
from arsses.view.view import Cue
from tests.titles.on_foot import briefed, cast, reach, rumbles

PLACES = [(0, 0), (4, 0), (4, 4), (-6, 0)]


def hunting(**options):
    play = briefed(BlackList, PLACES, **options)
    reach(play, "hunt")
    seats = cast(play, play.game.spy, play.game.marked)
    play.wait(0.5)
    return play, *seats


def take(play, taker, target):
    play.walk(taker, to=target)
    play.press(seat=taker)
    play.wait(0.3)


def test_for_two_minutes_only_the_spy_may_move():
    play = briefed(BlackList, PLACES, head_start=120)
    spy, other, *_ = cast(play, play.game.spy)
    began = reach(play, "scatter")
    play.walk(spy, to=(0, -3))
    play.walk(other, to=(6, 0))
    assert (rumbles(play, spy), set(rumbles(play, other))) == ([], {"buzz:0.6"})
    assert reach(play, "hunt") - began == pytest.approx(120)


def test_the_number_is_pulsed_in_silence_to_the_spy_alone_who_can_have_it_again():
    play, spy, marked, *others = hunting()
    play.wait(1)
    play.press("x", spy)
    assert play.cues(spy) == [Cue(rumble=f"pulses:{marked + 1}")] * 2
    assert f"Take number {marked + 1}" in play.words(spy)
    assert play.match.plan().pins == ()
    for viewer in (marked, *others, None):
        assert play.cues(viewer) == [] and "Take number" not in play.words(viewer)
    assert play.view(marked) == play.view(others[0])


def test_the_spy_cannot_take_anyone_else_and_trying_locks_the_trigger_for_two_seconds():
    play, spy, marked, other, _ = hunting()
    take(play, spy, other)
    play.stand(spy, (3, 0))
    take(play, spy, marked)
    assert play.game.excluded == set()
    play.wait(1.5)
    take(play, spy, marked)
    assert play.game.excluded == {marked}


def test_taking_the_number_player_wins_a_point_and_draws_another_until_one_stands():
    play, spy, *others = hunting()
    for taken in range(3):
        assert play.match.scores[spy] == taken and play.game.marked in set(others) - play.game.excluded
        take(play, spy, play.game.marked)
    assert play.outcome.winners == (spy,)


def test_whoever_takes_the_spy_is_the_spy_with_a_new_number_and_fifteen_seconds_to_get_away():
    play, spy, _, ana, ben = hunting()
    take(play, ana, spy)
    assert (play.game.spy, play.game.excluded) == (ana, {spy})
    play = play.saved_and_reloaded()
    take(play, ben, ana)
    assert play.game.spy == ana
    assert f"pulses:{play.game.marked + 1}" in rumbles(play, ana)
    play.wait(15)
    take(play, ben, ana)
    assert play.game.spy == ben


def test_between_the_spy_and_the_number_player_the_earlier_press_wins():
    play, spy, marked, *_ = hunting()
    play.walk(spy, to=marked)
    play.press(seat=marked)
    take(play, spy, marked)
    assert (play.game.spy, play.game.excluded) == (marked, {spy})


def test_at_time_out_points_decide():
    play, spy, marked, other, _ = hunting(time=30)
    take(play, spy, marked)
    take(play, other, spy)
    play.wait(30)
    assert play.outcome.winners == (spy,)


def test_the_spy_and_the_number_are_drawn_again_when_they_leave():
    play, spy, marked, *others = hunting()
    play.leave(marked)
    assert play.game.marked in others
    play.leave(spy)
    assert {play.game.spy, play.game.marked} == set(others)
