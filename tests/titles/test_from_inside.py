import math

import numpy as np
import pytest

from arsses.codes.tv import TV
from arsses.engine.body import apart
from arsses.engine.match import Match
from arsses.engine.scenario import Scenario
from arsses.engine.setup import rectangle
from arsses.engine.simulation import simulate
from arsses.geometry.pose import Pose, turn_about
from arsses.room.room import Object, Room, square
from arsses.signals.inputs import CardInput, KeepRecords, Located
from arsses.store import scores
from arsses.titles.from_inside.content import ARRIVAL, HOME, KINDS, SENTENCE_S, STAGES
from arsses.titles.from_inside.rules import FromInside
from arsses.titles.from_inside.state import CLEARED
from tests.titles.rooms import check_from_inside, random_room

SOFA = Object("Sofa", rectangle((-1.5, 1.2), 1.4, 0.7), 0.9)
ROOM = Room(outline=square(6), objects=(SOFA,), base=(0, 0))


def begun(stage=0, invaders=()):
    """With only these invaders, and no reinforcements."""
    scores.answer(KeepRecords("from-inside", {CLEARED: stage}))
    play = Scenario(FromInside, room=ROOM, answer=scores.answer, options={"at-once": 1})
    play.wait(0.1)
    play.press()
    play.wait(0.1)
    play.press()
    play.game.waiting, play.game.next_at = list(invaders), 0 if invaders else 1e9
    play.wait(0.1)
    play.game.next_at = 1e9
    return play


def visit(play, place, seconds=0.05):
    play.game.gress.shadow, play.game.gress.caught_at = place, play.game.gress.age
    play.wait(seconds)


def solve(play):
    gress = play.game.gress
    while gress.left:
        visit(play, gress.goal or gress.left[0].place, 0.2)


def shoot(play, target):
    play.wait(0.3)
    play.shoot(0, target.chest)


def test_the_story_is_told_and_the_stick_moves_the_shadow_while_the_aggracar_advance():
    play = Scenario(FromInside, room=ROOM)
    play.wait(0.1)
    play.press()
    play.wait(0.1)
    told = ""
    for _ in range(4):
        told += play.words()
        play.wait(SENTENCE_S)
    assert all(word in told for word in ("Gress", "Aggracar", "sages", "artifact", "shadow"))
    play = begun(invaders=["Trooper"])
    before = play.game.invaders[0].place
    play.push((1, 0))
    play.wait(1)
    assert play.game.gress.shadow == pytest.approx((2.6, ARRIVAL[1]), abs=0.1)
    assert play.game.invaders[0].place != before
    assert {"gress_shadow", "gress_villager", "aggracar_trooper"} <= {
        n.model for n in play.match.broadcast().view.nodes
    }


def test_with_no_tv_a_screen_stands_on_a_wall_and_a_tv_that_is_seen_takes_its_place():
    play = begun()
    assert play.game.screen.centre == pytest.approx((0, 3, 1.35), abs=0.1)
    assert "gress" in {node.id for node in play.view().nodes}
    play.table.cards_at = lambda time: {
        TV: CardInput(Located(Pose((3, 0, 1), turn_about((0, 1, 0), -math.pi / 2)), time), 0.5)
    }
    play.wait(0.1)
    assert (play.game.screen.centre, abs(play.game.screen.yaw)) == ((3, 0, 1), pytest.approx(math.pi))
    assert "gress" not in {node.id for node in play.view().nodes}


@pytest.mark.parametrize("sort", KINDS)
def test_an_aggracar_climbs_out_of_the_picture_with_no_jump_and_then_attacks(sort):
    play = begun(invaders=[sort])
    (invader,), track = play.game.invaders, []
    while play.game.hp == 100:
        track.append((*invader.place, invader.height))
        play.wait(1 / 60)
        assert play.match.time < 40
    assert track[0][1] == pytest.approx(play.game.screen.centre[1])
    assert np.abs(np.diff(track, axis=0)).max() < 0.05
    assert (play.game.hp, invader.height) == (100 - KINDS[sort].damage, pytest.approx(KINDS[sort].height))


def test_the_tv_draws_one_that_is_leaving_where_the_room_sees_it():
    play = begun(invaders=["Trooper"])
    play.wait_until(lambda: play.game.invaders[0].act == "emerge")
    shown = play.match.broadcast()
    on_tv, in_room = (next(n for n in view.nodes if n.id == "aggracar 1") for view in (shown.view, play.view()))
    x, y, z = shown.world_from_camera.inverse().apply(on_tv.pose.position)
    assert play.game.screen.at((9 * shown.focal * x / z, -9 * shown.focal * y / z)) == pytest.approx(
        in_room.pose.position
    )


def test_the_pointer_destroys_an_aggracar_once_it_is_out_and_a_miss_does_nothing():
    play = begun(invaders=["Trooper"])
    (trooper,) = play.game.invaders
    shoot(play, trooper)
    play.wait_until(lambda: trooper.act == "move")
    play.shoot(0, (2, 2, 1))
    assert trooper.lives == 3
    for _ in range(3):
        shoot(play, trooper)
    assert (trooper.act, play.game.score) == ("defeat", 100)
    assert "hit" in [cue.rumble for cue in play.cues()]


def test_a_leaper_perches_on_the_furniture_and_a_skulker_shelters_behind_it():
    play = begun(invaders=["Leaper"])
    play.wait_until(lambda: play.game.invaders[0].act == "windup")
    assert play.game.invaders[0].place == pytest.approx((-1.5, 1.2, 0.9))
    play = begun(invaders=["Skulker"])
    (skulker,) = play.game.invaders
    play.wait_until(lambda: skulker.act == "move")
    play.wait_until(lambda: skulker.act == "idle")
    shoot(play, skulker)
    assert skulker.lives == 3
    play.wait_until(lambda: skulker.act == "windup")
    shoot(play, skulker)
    assert skulker.lives == 2


@pytest.mark.parametrize("defence", ["shoot", "step aside"])
def test_a_dart_can_be_shot_or_dodged(defence):
    play = begun(invaders=["Stinger"])
    play.wait_until(lambda: play.game.darts)
    play.wait(0.5)
    if defence == "shoot":
        play.shoot(0, play.game.darts[0].place)
    else:
        play.stand(0, (0.6, 0))
    play.wait_until(lambda: not play.game.darts)
    assert play.game.hp == 100


@pytest.mark.parametrize("sort", ["Bulwark", "Warlord"])
def test_a_bulwark_is_open_only_as_it_strikes_and_the_warlord_only_once_gress_is_sealed(sort):
    play = begun(5, [sort])
    (foe,) = play.game.invaders
    play.wait_until(lambda: foe.act == "move")
    shoot(play, foe)
    assert foe.lives == KINDS[sort].lives
    if sort == "Warlord":
        solve(play)
    play.wait_until(lambda: foe.act == "windup")
    shoot(play, foe)
    assert foe.lives == KINDS[sort].lives - 1


@pytest.mark.parametrize("stage", range(len(STAGES)))
def test_each_trouble_can_be_solved_and_the_next_evening_begins_at_the_next_stage(stage):
    play = begun(stage)
    solve(play)
    play.wait(0.1)
    last = stage == len(STAGES) - 1
    assert play.outcome.winners == (0,) if last else STAGES[stage].thanks in play.words()
    later = Scenario(FromInside, room=ROOM, answer=scores.answer)
    later.wait(0.1)
    assert STAGES[stage + (not last)].name in later.words()
    later.press("right")
    assert STAGES[0].name in later.words()


def test_a_fire_needs_water_and_a_patrol_spills_it():
    play = begun(1)
    gress = play.game.gress
    visit(play, gress.things[0].place)
    assert len(gress.left) == 3
    visit(play, HOME, 2.1)
    assert gress.laden
    gress.shadow = gress.patrols()[0]
    play.wait(0.05)
    assert (gress.shadow, gress.laden) == (ARRIVAL, False)


def test_a_wrong_stone_silences_those_already_woken():
    play = begun(3)
    gress = play.game.gress
    visit(play, gress.things[0].place)
    assert len(gress.left) == 3
    visit(play, gress.things[2].place)
    assert len(gress.left) == 4


def test_they_keep_coming_while_gress_is_neglected_until_the_player_falls():
    play = begun(invaders=["Trooper"])
    play.game.invaders, play.game.next_at = [], 0
    play.wait_until(lambda: play.outcome, within=120)
    assert (play.game.hp, play.outcome.winners) == (0, ())
    assert apart(play.game.invaders[0].place, (0, 0)) > 0.9


@pytest.mark.parametrize("seed", range(12))
def test_random_rooms_get_a_screen_and_a_first_stage_that_a_bot_clears(seed):
    room = random_room(seed)
    assert check_from_inside(room)
    simulate(match := Match.start(FromInside, room=room), seed, 45, skill=0.9)
    assert match.game.gress.number
