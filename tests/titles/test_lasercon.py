import pytest

from arsses.engine.party.figures import android
from arsses.engine.setup import FIELD
from arsses.geometry.pose import Pose
from arsses.titles.lasercon import Lasercon
from tests.titles.on_foot import briefed, reach, rumbles, volley


def fighting(mode=None, **options):
    play = briefed(Lasercon, [(0, 0), (4, 0), (0, 4)], mode, **options)
    reach(play, "battle")
    return play


def test_each_hit_takes_one_of_ten_life_points_and_the_three_rumbles_differ():
    play = fighting()
    volley(play, 0, 1, 9)
    assert play.game.life == {0: 10, 1: 1, 2: 10}
    assert play.view(1).vignette and not play.view(2).vignette
    volley(play, 0, 1, 1)
    assert (rumbles(play, 0), rumbles(play, 1)) == (["hit"] * 10, ["hurt"] * 9 + ["defeated"])


def test_an_object_is_a_shelter():
    play = briefed(Lasercon, [(3.8, 0), (3.8, 4.2)], room=FIELD)
    reach(play, "battle")
    volley(play, 0, 1, 1)
    assert play.game.life[1] == 10


def test_the_defeated_sit_out_sixty_seconds_and_then_have_ten_life_points():
    play = fighting()
    volley(play, 0, 1, 10)
    volley(play, 1, 0, 1)
    play = play.saved_and_reloaded()
    play.wait(59)
    assert play.game.life == {0: 10, 1: 0, 2: 10}
    play.wait(1)
    assert play.game.life[1] == 10


def test_moving_while_defeated_starts_the_wait_again():
    play = fighting(life=1, downtime=5)
    volley(play, 0, 1, 1)
    play.wait(3)
    play.walk(1, to=(5, 0))
    play.wait(4)
    assert play.game.life[1] == 0
    play.wait(1.1)
    assert play.game.life[1] == 1


def test_in_frag_a_defeat_wins_a_point_and_loses_one_and_the_clock_ends_it():
    play = fighting(life=1, time=30)
    volley(play, 0, 1, 1)
    play.wait(30)
    assert (play.match.scores, play.outcome.winners) == ({0: 1, 1: -1, 2: 0}, (0,))


@pytest.mark.parametrize(("defeats", "out"), [(2, set()), (3, {1})])
def test_in_survival_three_defeats_put_you_out(defeats, out):
    play = fighting("survival", life=1, downtime=5)
    for _ in range(defeats):
        volley(play, 0, 1, 1)
        play.wait(5)
    assert play.game.excluded == out
    play.leave(2)
    assert (play.outcome and play.outcome.winners) == ((0,) if out else None)


@pytest.mark.parametrize(("doubt", "asked"), [(0.1, 2), (0.0, 0)], ids=["joy-con", "phone"])
def test_a_watched_joy_con_is_asked_to_point_at_the_base_at_the_start_and_on_returning(doubt, asked):
    play = briefed(Lasercon, [(0, 0), (4, 0)], life=1, downtime=5)
    play.doubt(1, doubt)
    play.wait_until(lambda: play.phase == "battle")
    volley(play, 0, 1, 1)
    play.wait(5.1)
    assert sum("press Home" in cue.speech for cue in play.cues(None)) == asked


def test_a_bot_fades_before_it_can_fill_the_picture():
    head = Pose.looking((0, 0, 1.6), (1, 0, 1.6))
    opacities = [android(1, head, (0, 0), eye=(metres, 0, 1.6)).tint[3] for metres in (0.5, 0.9, 1.5)]
    assert opacities == pytest.approx([0, 0.5, 1])


def test_healing_zones_drift_split_and_restore_only_whoever_keeps_up():
    assert fighting().game.zones == []
    play = fighting(healing=3)
    volley(play, 0, 1, 3)
    volley(play, 0, 2, 3)
    play.stand(2, (9, 5))
    for _ in range(8):
        play.stand(1, play.game.zones[0].centre)
        play.wait(1)
    assert (play.game.life[1], play.game.life[2]) == (10, 7)
    play.wait(90)
    assert len({zone.centre for zone in play.game.zones}) == len(play.match.plan().areas) == 3
