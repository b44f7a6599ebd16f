import pytest

from arsses.engine.party.overlay import BLINDFOLD
from arsses.titles.hide_and_shoot import HideAndShoot
from tests.titles.on_foot import briefed, cast, is_silent, reach, rumbles

BASE = (0.5, 0.0)


def seeking(phase="seek", **options):
    play = briefed(HideAndShoot, [(4, 0), (8, 0), (4, 4), (-6, 0)], **options)
    seats = cast(play, play.game.seeker)
    reach(play, phase)
    return play, *seats


def test_the_seeker_can_neither_move_nor_look_for_ten_seconds_a_player():
    play, seeker, ana, *_ = seeking("hide", head_start=10)
    play.walk(seeker, to=(5, 0))
    assert "buzz:0.6" in rumbles(play, seeker)
    assert play.view(seeker).vignette == BLINDFOLD != play.view(ana).vignette
    play.wait_until(lambda: play.phase == "seek")
    assert play.match.time == pytest.approx(45)
    play.wait(0.1)
    assert is_silent(play, ana) and play.match.plan().pins == ()


def test_reaching_the_base_makes_a_hider_free_and_a_winner():
    play, _, ana, *_ = seeking()
    play.walk(ana, to=BASE)
    assert (play.game.free, play.game.excluded, play.match.scores[ana]) == ({ana}, {ana}, 1)


def test_waiting_beside_the_base_is_not_hiding():
    play, _, ana, *_ = seeking("hide")
    play.stand(ana, BASE)
    reach(play, "seek")
    assert play.game.free == set()


def test_a_hit_vibrates_both_and_whoever_reaches_the_base_first_wins_the_run():
    play, seeker, ana, ben, _ = seeking()
    play.shoot(seeker, at=ana)
    assert (rumbles(play, seeker), rumbles(play, ana), rumbles(play, ben)) == (["hit"], ["hurt"], [])
    play.wait(0.5)
    play.shoot(seeker, at=ben)
    play = play.saved_and_reloaded()
    play.walk(ana, to=BASE)
    play.walk(seeker, to=BASE)
    assert (play.game.free, play.game.captured, play.game.excluded) == ({ana}, [ben], {ana, ben})


def test_a_shot_from_within_three_metres_of_the_base_does_not_count():
    play, seeker, ana, *_ = seeking()
    play.stand(seeker, (2.9, 0))
    play.shoot(seeker, at=ana)
    assert play.game.running == set()


def test_those_left_at_time_out_are_captured_and_the_first_captured_seeks_next():
    play, seeker, _, ben, _ = seeking(time=30)
    play.shoot(seeker, at=ben)
    play.walk(seeker, to=BASE)
    reach(play, "briefing")
    assert (play.game.news, play.match.scores[seeker], play.game.seeker) == ("0 Free, 3 Captured", 1, ben)


def test_if_all_go_free_the_seeker_stays():
    play, seeker, *hiders = seeking()
    for hider in hiders:
        play.stand(hider, BASE)
    reach(play, "briefing")
    assert (play.game.round, play.game.seeker, play.match.scores[seeker]) == (2, seeker, 0)


def test_out_of_sight_owning_up_to_a_shot_is_not_also_reaching_the_base():
    play, seeker, ana, *_ = seeking()
    play.lose_tracking(ana)
    play.shoot(seeker, at=ana)
    play.press("a", ana)
    assert (play.game.running, play.game.free) == ({ana}, set())
    play.press("a", ana)
    assert play.game.free == {ana}


def test_a_round_is_dealt_again_if_the_seeker_leaves():
    play, seeker, *hiders = seeking()
    play.leave(seeker)
    play.wait(0.1)
    assert play.game.round == 1 and play.game.seeker in hiders


@pytest.mark.parametrize(("facing", "arrow"), [((8, 5, 1.4), "←"), ((8, -5, 1.4), "→"), ((0, 0, 1.4), None)])
def test_a_hider_is_shown_which_way_to_turn_for_the_base(facing, arrow):
    play, _, ana, *_ = seeking()
    play.aim(ana, at=facing)
    assert next((sign for sign in "←→" if sign in play.words(ana)), None) == arrow
