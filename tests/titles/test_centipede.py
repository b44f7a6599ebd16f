import pytest

from arsses.engine.party.overlay import BLINDFOLD
from arsses.titles.centipede import Centipede, radar_key
from tests.titles.on_foot import briefed, cast, is_silent, phone_buttons, reach, rumbles, volley


def crawling(phase="hunt", **options):
    play = briefed(Centipede, [(0, 0), (1.5, 0), (0, 1.5), (-4, -4)], **options)
    seats = cast(play, *play.game.chain)
    reach(play, phase)
    return play, *seats


def ping(play, seat, other):
    *held, key = radar_key(other).lower().split("+")
    play.hold(*held, seat=seat)
    play.press(key, seat)


def test_seekers_can_neither_move_nor_look_for_ten_seconds_a_player():
    play, head, ana, *_ = crawling("hide", head_start=10)
    play.walk(ana, to=(3, 0))
    play.walk(head, to=(0, -2))
    assert (set(rumbles(play, ana)), rumbles(play, head)) == ({"buzz:0.6"}, [])
    assert play.view(ana).vignette == BLINDFOLD
    assert reach(play, "hunt") == pytest.approx(45)


def test_a_seekers_hit_vibrates_both():
    play, head, ana, *_ = crawling()
    volley(play, ana, head, 1)
    assert (rumbles(play, ana), rumbles(play, head), play.game.life[head]) == (["hit"], ["hurt"], 3)


def test_a_seeker_feels_hears_and_sees_nothing_until_the_fourth_hit_and_then_joins_in_secret():
    play, head, ana, ben, _ = crawling()
    volley(play, head, ana, 3)
    assert play.cues(ana) == [] and play.view(ana) == play.view(ben)
    assert phone_buttons(play, ana) == phone_buttons(play, ben) == {"Fire": "trigger", "I'm hit": "shoulder"}
    assert is_silent(play, head)
    volley(play, head, ana, 1)
    assert (rumbles(play, head), rumbles(play, ana)) == (["hit"], ["defeated"])
    assert (play.game.chain, play.game.life[ana]) == ([head, ana], 4)
    assert "·  Centipede" in play.words(head)
    assert "·  Centipede" not in play.words(ben) + play.words(None)
    assert play.cues(None) == [] and play.match.plan().pins == play.match.plan().areas == ()


@pytest.mark.parametrize(
    ("metres", "felt"), [(6.1, []), (5.9, ["pulses:2"]), (3.9, ["buzz:0.4"]), (1.9, ["buzz:0.7"]), (0.9, ["buzz:1.0"])]
)
def test_the_radar_rumbles_by_distance_for_the_centipede_alone(metres, felt):
    play, head, ana, *_ = crawling()
    play.stand(ana, (metres, 0))
    ping(play, head, ana)
    ping(play, ana, head)
    assert (rumbles(play, head), play.cues(ana)) == (felt, [])
    assert f"Player {ana + 1}: " in play.words(head)


def test_every_player_has_a_radar_key():
    assert list(map(radar_key, range(8))) == ["SL+Y", "A", "B", "X", "Y", "SL+A", "SL+B", "SL+X"]
    play = briefed(Centipede, [(seat / 10, 0) for seat in range(8)])
    reach(play, "hunt")
    for other in sorted(set(range(8)) - set(play.game.chain)):
        ping(play, play.game.chain[0], other)
        assert f"Player {other + 1}: under 1 m" in play.words(play.game.chain[0])


def test_a_defeated_segment_sits_out_three_minutes_and_is_a_seeker_again():
    play, head, ana, ben, _ = crawling(life=1)
    volley(play, head, ana, 1)
    volley(play, ben, ana, 1)
    assert "Back in 3:00" in play.words(ana)
    play = play.saved_and_reloaded()
    play.wait(180)
    volley(play, ana, head, 1)
    assert head not in play.outcome.winners and ana in play.outcome.winners


def test_defeating_the_head_sheds_the_last_to_join_and_restores_the_head():
    play, head, ana, ben, cy = crawling()
    volley(play, head, ana, 4)
    volley(play, head, ben, 4)
    volley(play, cy, head, 4)
    assert (play.game.chain, set(play.game.benched), play.game.life[head]) == ([head, ana], {ben}, 4)
    volley(play, head, cy, 4)
    assert set(play.outcome.winners) == {head, ana, cy}  # the suspended do not stand in the way


def test_a_segment_more_than_two_metres_from_the_head_for_thirty_seconds_is_out():
    play, head, ana, _, cy = crawling(life=1)
    volley(play, head, ana, 1)
    volley(play, head, cy, 1)
    play.wait(29)
    assert play.game.excluded == set() and "Reach the Head within" in play.words(cy)
    play.wait(2)
    assert (play.game.chain, play.game.excluded) == ([head, ana], {cy})


def test_seekers_win_at_time_out():
    play, _, *seekers = crawling(time=30)
    play.wait(30)
    assert play.outcome.winners == tuple(seekers)


def test_the_radars_button_never_owns_up_to_a_shot():
    play, head, ana, *_ = crawling()
    play.lose_tracking(head)
    volley(play, ana, head, 1)
    play.press("a", head)
    assert play.game.life[head] == 4
    play.press("shoulder", head)
    assert play.game.life[head] == 3


def test_a_head_who_leaves_is_followed_by_the_next_in_line_or_else_by_lot():
    play, head, ana, *others = crawling(life=1)
    volley(play, head, ana, 1)
    play.leave(head)
    assert play.game.chain == [ana]
    play.leave(ana)
    play.wait(0.1)
    assert play.phase == "briefing" and play.game.chain[0] in others


def test_a_phone_has_a_radar_button_for_each_seeker_by_name():
    play = briefed(Centipede, [(x, 0) for x in range(-4, 4)])
    head, *seekers = cast(play, *play.game.chain)
    reach(play, "hunt")
    for seeker in seekers:
        play.press(phone_buttons(play, head)[f"Radar: Player {seeker + 1}"], head)
        assert play.game.readings[head][1].startswith(f"Player {seeker + 1}: ")
