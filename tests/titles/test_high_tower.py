import pytest

from arsses.room.room import Room, square
from arsses.titles.high_tower import HighTower
from tests.titles.on_foot import briefed, cast, reach, rumbles


def siege(phase="siege", places=((0, 0), (3, 0), (0, 3)), **options):
    play = briefed(HighTower, places, **options)
    seats = cast(play, play.game.tower)
    reach(play, phase)
    return play, *seats


def test_two_minutes_to_scatter_come_before_ten_of_siege():
    play, tower, ana, _ = siege("scatter", head_start=120)
    play.shoot(tower, at=ana)
    play.walk(tower, to=(-1, 0))
    assert (set(rumbles(play, tower)), rumbles(play, ana)) == ({"buzz:0.6"}, [])
    assert reach(play, "siege") == pytest.approx(125)
    assert "10:00" in play.words(ana)


def test_whoever_is_shot_buzzes_and_is_out_of_play_until_five_metres_away():
    play, tower, ana, _ = siege()
    play.shoot(tower, at=ana)
    play.walk(ana, to=tower)
    assert play.game.tower == tower
    play.walk(ana, to=(4.9, 0))
    play.cues(ana)
    play.wait(1)
    assert rumbles(play, ana) == ["buzz"] * 4
    play.stand(ana, (5.1, 0))
    play.wait(1)
    assert "buzz" not in rumbles(play, ana)
    play.walk(ana, to=tower)
    assert play.game.tower == ana


def test_the_tower_stays_put_and_fires_once_a_second():
    play, tower, ana, ben = siege()
    play.shoot(tower, at=ana)
    play.wait(0.9)
    play.shoot(tower, at=ben)
    assert play.game.repelled == {ana}
    play.wait(0.1)
    play.shoot(tower, at=ben)
    assert play.game.repelled == {ana, ben}
    play.walk(tower, to=(-1, 0))
    assert "Go back to your spot" in play.words(tower)


def test_a_touch_swaps_roles_and_the_longest_reign_wins():
    play, tower, ana, ben = siege(time=30)
    play.wait(10)
    play.stand(ana, (1, 0))
    play = play.saved_and_reloaded()
    play.wait(1)
    assert (play.game.tower, play.game.repelled) == (ana, {tower})
    assert "buzz" in rumbles(play, tower)
    play.wait(19)
    assert (play.match.scores, play.outcome.winners) == ({tower: 10, ana: 19, ben: 0}, (ana,))


def test_a_small_room_shortens_the_retreat():
    play, tower, ana, _ = siege(places=((0, 0), (1.5, 0), (0, 1.5)), room=Room(outline=square(5), base=(0, 0)))
    play.shoot(tower, at=ana)
    play.walk(ana, to=(2, 2))
    assert play.game.repelled == set()


def test_out_of_sight_a_player_owns_up_to_a_shot_and_then_says_when_far_enough():
    play, tower, ana, _ = siege()
    play.lose_tracking(ana)
    play.shoot(tower, at=ana)
    play.press("a", ana)
    assert play.game.repelled == {ana}
    play.press("a", ana)
    assert play.game.repelled == set()


def test_a_tower_who_leaves_is_replaced():
    play, tower, *others = siege()
    play.leave(tower)
    assert play.game.tower in others
