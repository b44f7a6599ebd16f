from arsses.engine.body import Body
from arsses.engine.deeds import Carry, Hands, Rob
from arsses.titles.flrag import Flrag, base_of
from tests.titles.on_foot import LAWN, briefed, reach

NOBODY, TEAM_A, TEAM_B = [0, 0, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1]


def raiding(cameras=False, **options):
    play = briefed(Flrag, [(0, seat) for seat in range(4)], **options)
    for seat in range(0 if cameras else 4):
        play.lose_tracking(seat)
    reach(play, "raid")
    return play


def squeeze(play, first, second, gap=0.3):
    for seat in first, second:
        play.hold("sl", "sr", seat=seat)
        play.wait(gap)
        play.hold(seat=seat)
    return list(play.match.scores.values())


def test_each_team_has_a_base_at_its_own_end():
    setup = raiding().match.state.setup
    assert base_of(setup, 0)[0] < -6 and base_of(setup, 1)[0] > 6
    assert all(LAWN.space.is_free(base_of(setup, team)) for team in (0, 1))


def test_the_team_whose_joy_con_is_squeezed_first_scores_and_the_hub_says_so():
    play = raiding()
    assert squeeze(play, 1, 0) == TEAM_B
    assert "Team B scores" in " ".join(cue.speech for cue in play.cues(None))


def test_it_takes_both_buttons_on_both_flags_within_a_second():
    play = raiding()
    assert squeeze(play, 0, 1, gap=1.1) == squeeze(play, 2, 3) == NOBODY
    play.wait(2)
    play.hold("sl", seat=0)
    assert squeeze(play, 1, 1) == NOBODY


def test_b_undoes_a_point_and_the_round_is_played_again():
    play = raiding(rounds=1)
    squeeze(play, 0, 1)
    play.press("b", seat=1)
    reach(play, "raid")
    assert (list(play.match.scores.values()), play.game.round) == (NOBODY, 1)


def test_with_cameras_a_scorer_must_be_in_their_own_base():
    play = raiding(cameras=True)
    assert squeeze(play, 0, 1) == NOBODY
    play.stand(2, base_of(play.match.state.setup, 0))
    assert squeeze(play, 0, 1) == TEAM_A


def test_two_points_of_three_win():
    play = raiding()
    squeeze(play, 0, 1)
    play = play.saved_and_reloaded()
    reach(play, "raid")
    squeeze(play, 0, 1)
    play.wait(8)
    assert play.outcome.winners == (0, 2)


def test_a_teammates_joy_con_takes_over_from_one_that_leaves_and_an_empty_team_loses():
    play = raiding()
    play.leave(0)
    reach(play, "raid")
    assert squeeze(play, 2, 1) == TEAM_A
    play.leave(2)
    assert play.outcome.winners == (1, 3)


def test_a_bot_robbed_of_its_handkerchief_hands_over_the_flag_and_counts_ten():
    hands = Hands({seat: Body((seat / 2, 0.0)) for seat in range(3)}, lambda _: True)
    hands.do(0, [Carry(0, lift=False)], 0.0)
    hands.do(1, [Carry(0)], 0.0)
    hands.do(2, [Rob(1, 10.0)], 0.0)
    assert (hands.carriers, hands.is_stopped(1, 9.9), hands.is_stopped(1, 10.0)) == ({0: 2}, True, False)
