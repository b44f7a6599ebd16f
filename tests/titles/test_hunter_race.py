import pytest
from msgspec.structs import replace

from arsses.engine.party.ground import halves
from arsses.engine.table import text_of
from arsses.room.room import Zone, square
from arsses.titles.hunter_race import TOKENS, HunterRace
from tests.titles.on_foot import LAWN, briefed, phone_buttons, reach, rumbles

ZONES, BASE = [(-5, 0), (5, 0)], (0.5, 0)


def searching(**options):
    play = briefed(HunterRace, ZONES, **options)
    reach(play, "search")
    return play


def test_the_field_is_halved_unless_the_room_has_zones():
    assert [half.space.free_area for half in halves(LAWN, BASE)] == [120, 120]
    zoned = replace(LAWN, zones=(Zone("Den", square(2)), Zone("Hall", square(3))))
    assert [half.outline for half in halves(zoned, BASE)] == [square(2), square(3)]


def test_three_minutes_of_hiding_start_when_each_is_in_their_own_zone():
    play = briefed(HunterRace, [(-5, 0), (-4, 0)], head_start=180)
    play.wait(8)
    assert play.phase == "muster"
    play.stand(1, (5, 0))
    began = reach(play, "stash")
    assert reach(play, "search") - began == pytest.approx(180)


def test_hidden_joy_cons_stay_silent_even_for_the_judge_until_both_buzz():
    play = briefed(HunterRace, ZONES, hint=30)
    reach(play, "stash")
    play.stand(0, (-12, 0))
    play.wait(44)
    assert play.cues(0) == play.cues(1) == []
    assert "Swap Zones, and search" in [cue.speech for cue in play.cues(None)]
    play.wait(4)
    assert rumbles(play, 0) == rumbles(play, 1) == ["buzz"]


def test_only_the_opponents_joy_con_pressed_at_the_base_counts():
    play = searching()
    play.press("a", seat=1)
    play.stand(0, BASE)
    play.press("a", seat=0)
    assert play.match.scores == {0: 0, 1: 0}
    play.press("a", seat=1)
    assert (play.match.scores, play.phase) == ({0: 1, 1: 0}, "briefing")


def test_with_no_cameras_the_press_is_trusted_and_two_rounds_of_three_win():
    play = searching()
    play.lose_tracking(1)
    for _ in range(2):
        reach(play, "search")
        play.press("trigger", seat=0)
        assert play.phase == "search"
        play.press("a", seat=0)
    assert (play.match.scores, play.outcome.winners) == ({0: 0, 1: 2}, (1,))


def test_the_opponents_token_shown_at_the_base_stands_in():
    play = searching()
    play.stand(0, BASE)
    play.lay(text_of(TOKENS[0]))
    assert play.match.scores == {0: 0, 1: 0}
    play.lay(text_of(TOKENS[1]))
    assert play.match.scores == {0: 1, 1: 0}


def test_a_hidden_joy_con_that_loses_its_link_has_not_left():
    play = searching()
    play.unplug(1)
    play.wait(65)
    play.plug_in(1)
    play.stand(0, BASE)
    play.press("a", seat=1)
    assert play.match.scores[0] == 1
    play.leave(1)
    assert play.outcome.winners == (0,)


def test_touching_ones_own_phone_never_hands_over_the_round():
    play = searching()
    play.stand(0, BASE)
    play.press("trigger", 1)
    assert (play.phase, phone_buttons(play, 1)) == ("search", {})
