import math

import pytest
from msgspec.structs import replace

from arsses.engine.match import Match
from arsses.engine.scenario import Scenario
from arsses.engine.setup import rectangle
from arsses.engine.simulation import simulate
from arsses.room.room import Object, Room, square
from arsses.titles.robot_arena.rules import RobotArena
from tests.titles.rooms import check_robot_arena, random_room

ROOM = Room(
    outline=square(8),
    objects=(Object("Table", rectangle((3, 3), 1, 1), 0.75), Object("Pillar", rectangle((-3, 3), 1, 1))),
    base=(0, 0),
)


def begun(mode="battle", players=2, **options):
    """Player 1 faces +y, so the stick's axes are the room's. The platforms are taken away."""
    play = Scenario(RobotArena, mode, players, room=ROOM, options=options)
    for seat in range(players):
        play.stand(seat, (seat - 2, -3))
    play.aim(0, (-2, 9, 1))
    play.wait_until(lambda: play.phase == "contest")
    play.pads = play.game.layout.pads
    if mode != "run":
        play.game.layout = replace(play.game.layout, pads=())
    for seat in range(players if mode != "run" else 0):
        put(play, seat, (2 * seat, 0))
    return play


def put(play, seat, place):
    robot = play.game.robots[seat]
    robot.place, robot.velocity = (*place, 0.0)[:3], (0.0, 0.0, 0.0)
    return robot


def punch(play, target, times=1):
    for _ in range(times):
        x, y = target()[:2]
        put(play, 0, (x, y + 0.35))
        play.press()
        play.wait(0.5)


def knock_out(play, seat):
    punch(play, lambda: play.bodies[seat].place, 20)


def test_the_stick_runs_the_robot_the_way_its_player_faces_and_walls_stop_it():
    play = begun()
    play.push((0, 1))
    play.wait(1)
    assert play.game.robots[0].place == pytest.approx((0, 1.4, 0), abs=0.1)
    play.aim(0, (9, -3, 1))
    play.wait(4)
    assert play.game.robots[0].place == pytest.approx((3.9, 1.6, 0), abs=0.25)


def test_a_robot_jumps_up_through_a_generated_platform_and_stands_on_it():
    play = begun()
    play.game.layout = replace(play.game.layout, pads=play.pads)
    robot = put(play, 0, play.pads[0][:2])
    play.press("a")
    play.wait(1)
    assert robot.place == pytest.approx(play.pads[0])


@pytest.mark.parametrize(("x", "jumps", "height"), [(3, 0, 0), (3, 1, 0), (3, 2, 0.75), (-3, 3, 0)])
def test_a_real_table_is_solid_and_takes_two_jumps_and_a_column_is_never_climbed(x, jumps, height):
    play = begun()
    robot = put(play, 0, (x, 2.2))
    play.push((0, 0.5))
    for _ in range(jumps):
        play.press("a")
        play.wait(0.3)
    play.wait(0.8)
    play.push((0, 0))
    play.wait(0.5)
    assert robot.place[2] == height
    assert (robot.place[1] > 2.5) == bool(height)


def test_a_robot_out_of_its_100_life_points_is_dazzled_for_5_seconds_and_recovers_25():
    play = begun()
    victim = play.game.robots[1]
    assert victim.life == 100
    punch(play, lambda: victim.place, 7)
    assert victim.life == 0
    assert "Dazzled" in play.words(1)
    play.wait(1)
    fallen = victim.place
    play.push((1, 0), seat=1)
    play.wait(3.4)
    assert (victim.life, victim.place) == (0, pytest.approx(fallen, abs=0.01))
    play.wait(0.2)
    assert victim.life == 25


@pytest.mark.parametrize(
    ("aside", "height", "hit"), [(0.25, 0, True), (0.32, 0, False), (0, 1.25, True), (0, 1.35, False)]
)
def test_a_hitbox_is_50_cm_across_and_150_high(aside, height, hit):
    play = begun()
    robot = put(play, 0, (-1 + aside, -2))
    robot.yaw = -math.pi / 2
    play.press("b")
    (bolt,) = play.game.bolts
    bolt.place, bolt.velocity = (-1 + aside, -2, height + 0.2), (0, -3, 0)
    play.wait(1)
    assert (play.game.hp[1] < 100) == hit


def test_a_robot_guards_its_player_and_never_hurts_them():
    play = begun()
    put(play, 1, (-1, -2.6))
    put(play, 0, (-1, -1.5)).yaw = -math.pi / 2
    play.press("b")
    play.wait(1)
    punch(play, lambda: (-2, -3))
    assert (play.game.hp, play.game.robots[1].life) == ({0: 100, 1: 100}, 92)


def test_nobody_is_hurt_where_the_tracker_has_lost_them():
    play = begun()
    play.lose_tracking(1)
    play.wait(1)
    punch(play, lambda: (-1, -3))
    assert play.game.hp[1] == 100


def test_in_battle_a_player_at_0_hp_is_excluded_and_the_last_one_standing_wins():
    play = begun(players=3)
    knock_out(play, 1)
    assert (play.game.hp[1], play.outcome) == (0, None)
    assert "You are out" in play.words(1)
    assert [cue.rumble for cue in play.cues(1)][-2:] == ["hurt", "defeated"]
    assert "robot 1" not in {node.id for node in play.view().nodes}
    knock_out(play, 2)
    assert play.outcome.winners == (0,)


def test_the_longest_possession_controls_a_zone_and_most_zones_win():
    play = begun("zone", time=30)
    first, second, third, *_ = play.game.layout.zones
    play.game.layout = replace(play.game.layout, pads=play.pads)
    put(play, 1, (3, -3))
    for seat, zone, seconds, holder in (
        (0, first, 2, 0),
        (1, first, 1.5, 0),
        (1, first, 1, 1),
        (0, second, 1, 0),
        (1, third, 1, 1),
    ):
        put(play, seat, zone)
        play.wait(seconds)
        put(play, seat, (3.8, seat - 3.8))
        assert play.game.holder(play.game.layout.zones.index(zone)) == holder
    play.wait(25)
    assert (play.outcome.winners, play.match.scores) == ((1,), {0: 1, 1: 2})


def test_in_zone_a_player_at_0_hp_returns_with_all_of_it_after_20_seconds():
    play = begun("zone")
    knock_out(play, 1)
    play = play.saved_and_reloaded()
    play.wait(19)
    assert (play.game.hp[1], play.game.in_play([1])) == (0, [])
    play.wait(1)
    assert (play.game.hp[1], play.game.in_play([1])) == (100, [1])


def test_in_arena_friends_cannot_hurt_each_other_and_win_together_by_defeating_every_enemy():
    play = begun("arena")
    punch(play, lambda: play.game.robots[1].place)
    assert play.game.robots[1].life == 100
    met = set()
    while not play.outcome:
        met |= {enemy.sort for enemy in play.game.enemies}
        play.game.robots[0].life = 100
        punch(play, lambda: play.game.enemies[0].place)
    assert (play.outcome.winners, met) == ((0, 1), {"Mite", "Hornet", "Crusher"})


def test_the_enemies_of_the_arena_defeat_idle_players():
    play = begun("arena")
    play.wait_until(lambda: play.outcome, within=240)
    assert play.outcome.winners == ()


def test_the_course_is_mirrored_through_the_base_and_the_first_through_it_wins():
    play = begun("run")
    ours, theirs = play.game.layout.lanes
    assert [(-x, -y, z) for x, y, z in ours] == list(theirs)
    assert {(-x, -y, z) for x, y, z in play.pads} == set(play.pads)
    assert ours[-1] == (0, 0, 0)
    put(play, 1, (0, 0))
    play.wait(0.1)
    assert play.outcome is None  # no short cuts
    saw = play.game.layout.saws[0]
    put(play, 0, saw.centre)
    play.wait_until(lambda: play.game.robots[0].life == 80, within=3)
    for ring in theirs[1:]:
        put(play, 1, ring)
        play.wait(0.05)
    assert play.outcome.winners == (1,)


def test_a_room_that_is_too_small_says_so():
    assert "too small" in simulate(Match.start(RobotArena, room=Room(outline=square(1.2)))).reason


@pytest.mark.parametrize("seed", range(12))
def test_random_rooms_get_fields_that_bots_can_finish(seed):
    room, mode = random_room(seed), ("battle", "arena", "run")[seed % 3]
    summary = simulate(match := Match.start(RobotArena, mode, seed=seed, room=room), seed, 600)
    assert summary.finished
    assert check_robot_arena(room) == ("too small" not in summary.reason)
    assert all(room.space.inside(robot.place) for robot in match.game.robots.values())


@pytest.mark.parametrize("seed", range(3))
def test_a_robot_starts_where_its_player_can_see_it(seed):
    play = Scenario(RobotArena, seed=seed)
    for seat, robot in play.game.robots.items():
        assert play.match.room.space.sees(play.match.state.inputs.players[seat].head.pose.position, robot.chest)
