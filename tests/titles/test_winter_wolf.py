import pytest

from arsses.titles.winter_wolf import WinterWolf
from tests.titles.on_foot import briefed, cast, is_silent, reach, rumbles


def pack(phase="hunt", **options):
    play = briefed(WinterWolf, [(0, 0), (4, 0), (4, 4), (-6, 0)], **options)
    seats = cast(play, play.game.hunters[-1])
    reach(play, phase)
    return play, *seats


def test_the_hunter_is_drawn_by_lot_and_named():
    plays = [briefed(WinterWolf, [(0, 0), (4, 0), (4, 4)], seed=seed) for seed in range(9)]
    assert {play.game.hunters[0] for play in plays} == {0, 1, 2}
    assert f"Player {plays[0].game.hunters[0] + 1} is the Hunter" in plays[0].cues(None)[0].speech


def test_the_hunter_can_neither_move_nor_capture_for_a_minute_and_then_has_five():
    play, wolf, ana, *_ = pack("scatter", head_start=60)
    play.walk(wolf, to=ana)
    assert play.game.captured == set()
    assert "buzz:0.6" in rumbles(play, wolf)
    assert reach(play, "hunt") == pytest.approx(65)
    assert "5:00" in play.words(ana)


def test_a_captured_runner_vibrates_and_must_stand_still():
    play, wolf, ana, ben, _ = pack()
    play.walk(wolf, to=ana)
    assert play.game.captured == {ana}
    assert (rumbles(play, ana), rumbles(play, ben)) == (["tap", "defeated"], [])
    assert [pin.seat for pin in play.match.plan().pins] == [ana]
    play.walk(ana, to=(6, 0))
    assert "Go back to your spot" in play.words(ana)


def test_someone_captured_in_mid_stride_may_pull_up():
    play, _, ana, *_ = pack()
    play.walk(ana, to=(-1.5, 0), pace=3.5)
    play.wait(3)
    assert play.game.captured == {ana} and rumbles(play, ana) == ["tap", "defeated"]


def test_a_friend_frees_a_runner_who_is_then_safe_for_three_seconds():
    play, wolf, ana, ben, _ = pack()
    play.walk(wolf, to=ana)
    play = play.saved_and_reloaded()
    play.stand(ben, (5, 0))
    play.stand(ben, (8, 0))
    play.wait(2.9)
    assert play.game.captured == set()
    assert is_silent(play, ben)
    play.wait(0.2)
    assert play.game.captured == {ana}


def test_capturing_everyone_wins_two_points_each_and_another_hunts_next():
    play, wolf, *runners = pack()
    for runner in runners:
        play.walk(wolf, to=runner)
    play.wait(0.1)
    assert play.match.scores == {wolf: 6} | dict.fromkeys(runners, 0)
    assert play.game.round == 2 and play.game.hunters[-1] != wolf


def test_at_time_out_each_free_runner_scores_the_number_still_free():
    play, wolf, ana, ben, cy = pack(time=30, rounds=1)
    play.walk(wolf, to=ana)
    play.wait(30)
    assert play.match.scores == {wolf: 0, ana: 0, ben: 2, cy: 2}
    assert set(play.outcome.winners) == {ben, cy}


def test_a_round_is_dealt_again_if_the_hunter_leaves():
    play, wolf, *_ = pack(rounds=1)
    play.leave(wolf)
    play.wait(0.1)
    assert (play.phase, play.game.round) == ("briefing", 1)
    assert play.game.hunters[-1] != wolf
