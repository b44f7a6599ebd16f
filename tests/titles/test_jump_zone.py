import pytest

from arsses.engine.match import Match
from arsses.engine.party.hud import GREEN
from arsses.engine.scenario import Scenario
from arsses.engine.setup import Setup
from arsses.engine.simulation import simulate
from arsses.room.room import Room, square
from arsses.signals.inputs import second
from arsses.store import scores
from arsses.titles.jump_zone.levels import Leg, Pickup, Station, build
from arsses.titles.jump_zone.obstacles import KINDS, Hitbox, Obstacle, opening
from arsses.titles.jump_zone.rules import JumpZone
from tests.titles.rooms import check_jump_zone, random_room

ROOM = Room(outline=square(6), base=(0, 0))


def measured(standing=1.6, ducked=1.2, **keywords):
    play = Scenario(JumpZone, room=ROOM, **keywords)
    play.stand(0, (0, 0), standing)
    play.wait_until(lambda: play.phase == "duck")
    play.stand(0, (0, 0), ducked)
    play.stand(0, (0, 0), standing)
    play.wait(0.7)
    play.gesture("jump")
    play.wait(0.7)
    return play


def facing(*sorts, pickups=(), **keywords):
    """A level along +x, with a 2 m leg for each obstacle; the runner waits before the first."""
    play = measured(**keywords)
    legs = [
        Leg((2.0 * (n % 2), 0.0), (2.0 - 2 * (n % 2), 0.0), n % 2 == 0, [Station(1.0, Obstacle(sort, 0.5), 0.0)])
        for n, sort in enumerate(sorts)
    ]
    legs[0].pickups, play.game.legs, play.game.armed = list(pickups), legs, False
    play.wait(0.1)
    play.walk(0, (0.5, 0), pace=1)
    return play


def cross(play, gesture=None, to=1.6):
    play.walk(0, (0.72, 0), pace=1)
    if gesture:
        play.gesture(gesture)
    play.walk(0, (to, 0), pace=1.2)
    play.wait(0.25)
    return play.game.lives == 5


def test_the_hitbox_is_measured_from_standing_and_ducking():
    play = measured(standing=1.2, ducked=0.95)
    assert play.game.runner.hitbox == Hitbox(1.2, 0.95)
    assert Obstacle("Beam", 1).headroom(play.game.runner.hitbox) == pytest.approx(1.03)
    assert "Walk to the gold ring" in play.words()


@pytest.mark.parametrize("sort", ["Hurdle", "Lava", "Beam", "Cactus", "Gate"])
def test_walking_into_an_obstacle_costs_a_life(sort):
    play = facing(sort)
    assert not cross(play)
    assert "hurt" in [cue.rumble for cue in play.cues()]


@pytest.mark.parametrize(
    ("sort", "gesture", "clears"),
    [("Hurdle", second("lift"), True), ("Hurdle", "jump", True), ("Lava", second("lift"), False),
     ("Lava", "jump", True), ("Lava", second("jump"), True), ("Beam", "jump", False)],
)  # fmt: skip
def test_the_pocket_and_the_ankle_give_jumps_and_leg_lifts(sort, gesture, clears):
    assert cross(facing(sort), gesture) == clears


@pytest.mark.parametrize(("sort", "call"), [("Lava", "Jump!"), ("Beam", "Duck!"), ("Cactus", "← Left!")])
def test_the_moment_to_act_is_called_out(sort, call):
    play = facing(sort)
    play.walk(0, (0.0, 0), pace=1)
    assert call not in play.words()
    play.walk(0, (0.6, 0), pace=1)
    assert call in play.words()


def test_the_head_alone_gives_jumps_and_ducks():
    play = facing("Lava")
    play.walk(0, (0.75, 0))
    for tick in range(8):
        play.stand(0, (0.75, 0), 1.6 + 0.02 * tick)
    assert cross(play)
    play = facing("Beam")
    play.stand(0, (0.5, 0), 1.25)
    assert cross(play)


def test_news_of_a_jump_may_come_a_little_late():
    play = facing("Lava")
    play.walk(0, (0.95, 0))
    play.gesture("jump")
    play.walk(0, (1.5, 0))
    play.wait(0.3)
    assert play.game.lives == 5


def test_nobody_slips_through_between_two_pictures_or_round_the_side():
    for place in (1.4, 0), (0.6, 0.9):
        play = facing("Hurdle")
        play.stand(0, place)
        play.wait(0.3)
        assert play.game.lives == 4


def test_a_cactus_is_stepped_round():
    play = facing("Cactus")
    for place in (0.65, 0.3), (1.35, 0.3), (1.6, 0):
        play.walk(0, place)
    assert (play.game.lives, play.game.passed) == (5, 1)


@pytest.mark.parametrize(("gesture", "times"), [("step", 6), (second("step"), 6), ("jump", 3)])
def test_steps_or_jumps_open_a_gate(gesture, times):
    play = facing("Gate")
    for _ in range(times):
        play.wait(0.7)
        play.gesture(gesture)
    assert cross(play)


@pytest.mark.parametrize("sort", [sort for sort, kind in KINDS.items() if kind.technique == "wait"])
@pytest.mark.parametrize("pace", [1.0, 2.0])
def test_a_trap_is_safe_from_the_moment_its_light_turns_green_and_catches_a_loiterer(sort, pace):
    def green():
        return next(line.colour for line in play.view().lines if line.id == "way") == GREEN

    play = facing(sort)
    play.wait_until(lambda: not green())
    play.wait_until(green)
    play.walk(0, (1.5, 0), pace)
    play.wait(0.3)
    assert play.game.lives == 5
    play = facing(sort)
    play.stand(0, (1, 0))
    play.wait(4)
    assert play.game.lives == 4


def test_a_hit_sends_the_runner_back_to_the_last_checkpoint_until_the_lives_run_out():
    play = facing("Hurdle", "Hurdle", options={"lives": 2})
    cross(play, "jump", to=2)
    play.walk(0, (0.8, 0))
    play.wait(0.3)
    assert (play.game.lives, play.game.leg) == (1, 0)
    play = play.saved_and_reloaded()
    play.walk(0, (1.3, 0))
    play.walk(0, (0, 0))  # nothing is live on the way back
    assert play.outcome is None
    cross(play)
    assert (play.outcome.reason, play.outcome.winners) == ("Out of lives on level 1", ())


def test_pickups_give_points_a_life_and_time_and_high_ones_need_a_jump():
    prizes = [Pickup("coin", 1.0, 1.0, leap=True), *(Pickup(prize, 1.5, 0.5) for prize in ("coin", "heart", "clock"))]
    play = facing("Hurdle", pickups=prizes)
    play.wait(5)
    ticks = play.game.ticks
    cross(play, second("lift"))
    assert (play.game.score, play.game.lives) == (50, 6)
    assert play.game.ticks < ticks


def test_the_best_time_of_a_level_is_kept_between_matches():
    def finish(dawdle):
        play = facing("Hurdle", answer=scores.answer)
        play.wait(dawdle)
        cross(play, "jump", to=2)
        return play.game.ticks / 60, play.words()

    seconds, _ = finish(1)
    _, words = finish(3)
    assert f"Best {seconds:.1f} s" in words
    assert "New best" not in words
    assert "New best" in finish(0)[1]


def test_buttons_stand_in_for_someone_who_cannot_jump_or_duck():
    play = Scenario(JumpZone, room=ROOM)
    play.wait_until(lambda: play.phase == "duck")
    play.press("b")
    play.press("trigger")
    play.wait(0.1)
    assert play.game.level == 1
    assert play.game.record_name(play.match.state.setup).endswith("buttons")


def test_levels_grow_longer_and_harder_and_bring_in_every_kind():
    levels = [build(Setup(ROOM), Hitbox(), 1, level) for level in (1, 4, 8)]
    easy, middling, hard = ([station.obstacle for leg in legs for station in leg.stations] for legs in levels)
    assert len(easy) < len(middling) < len(hard)
    assert easy[0].hardness < middling[0].hardness < hard[0].hardness
    assert {obstacle.sort for obstacle in hard} == set(KINDS)
    assert len(KINDS) >= 8


def test_the_proof_refuses_what_a_body_cannot_pass():
    assert opening(Obstacle("Stomper", 1.0), Hitbox())
    assert opening(Obstacle("Stomper", 2.2), Hitbox()) is None


def test_a_room_that_is_too_small_says_so():
    assert "too small" in simulate(Match.start(JumpZone, room=Room(outline=square(1.5)))).reason


@pytest.mark.parametrize("seed", range(12))
def test_random_rooms_get_clear_levels_that_a_careful_runner_passes_unhurt(seed):
    room = random_room(seed)
    match, falls = Match.start(JumpZone, "course" if seed == 3 else "quick", room=room), set()
    summary = simulate(match, skill=1.0, on_frame=lambda _: falls.add(match.game.fell_at))
    assert summary.winners == (0,) if check_jump_zone(room) else "too small" in summary.reason
    assert len(falls) == 1
