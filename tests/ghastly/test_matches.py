"""Captures and battles, through the real input path."""

import math

import msgspec
import pytest

from arsses.engine.body import apart
from arsses.engine.dice import Dice
from arsses.engine.scenario import Scenario
from arsses.room.room import Room
from arsses.titles.ghastly.chase import HEARTS, SECONDS
from arsses.titles.ghastly.duel import MIST, MIST_ROUND, Duel
from arsses.titles.ghastly.kinds import KINDS, Brief, Member
from arsses.titles.ghastly.rules import Ghastly
from arsses.titles.ghastly.techniques import EFFECTS, NUDGE, TECHNIQUES, Technique
from benchmarks.ghastly import win_rates, wins_over_great_spirits

SIX = ("Rejkna", "Boolet", "Morrel", "Kettlin", "Wickit", "Drizzlo")


def briefed(mode, brief, **more):
    play = Scenario(Ghastly, mode, **more)
    play.match.state.setup = msgspec.structs.replace(play.match.state.setup, brief=msgspec.json.encode(brief))
    play.wait(0.1)
    return play


def found(quarry="Rejkna", mode="capture", **upgrades):
    play = briefed(mode, Brief(quarry, **upgrades), room=Room())
    play.aim(0, play.game.chase.goal)
    play.wait(0.1)
    assert play.phase == "pursue"
    return play


def hit_a_point(play):
    chase = play.game.chase
    play.shoot(0, chase.focus(chase.points[0], play.match.time))
    play.wait(0.7)


def test_indoors_the_sparks_lead_across_the_room_to_a_ghastly_that_stays_unseen_until_found():
    play = Scenario(Ghastly, "capture")
    play.wait(0.1)
    chase = play.game.chase
    assert apart(chase.eye, chase.goal) > 4
    assert (play.view().nodes, "sparks" in play.words()) == ((), True)
    for _ in range(12):
        if play.phase == "hunt":
            play.walk(0, chase.clue[:2])
            play.wait(1.5)
    assert play.view().nodes[0].model == KINDS[chase.quarry].model


def test_it_comes_to_a_player_who_stays_put():
    play = Scenario(Ghastly, "capture")
    play.wait(5)
    play.aim(0, play.game.chase.clue)
    assert play.phase == "hunt"
    play.wait(3)
    assert play.phase == "pursue"


def test_hitting_every_focal_point_captures_it_and_each_hit_makes_it_dart():
    play, places = found(), set()
    for left in range(5, 0, -1):
        assert len(play.game.chase.points) == left
        places.add(play.game.chase.goal)
        hit_a_point(play)
    play.wait(2)
    assert (play.outcome.reason, play.outcome.winners, len(places)) == ("Rejkna is yours!", (0,), 5)


def test_a_shot_through_its_body_between_the_points_does_nothing():
    play = found()
    play.shoot(0, play.game.chase.place(play.match.time))
    assert len(play.game.chase.points) == 5


def test_a_late_shot_is_judged_against_where_the_point_was():
    play = found()
    chase = play.game.chase
    play.wait_until(lambda: chase.darts == 2)
    play.aim(0, chase.focus(0, play.match.time))
    play.wait(0.35)
    assert math.dist(chase.place(play.match.time), chase.start) > 0.3
    play.shoot(0, late=0.37)
    assert 0 not in chase.points


def test_it_strikes_back_with_a_sound_and_escapes_when_the_hearts_run_out():
    play = found(charms=1)
    play.wait_until(lambda: play.game.chase.hearts == HEARTS)
    assert "hurt" in [cue.sound for cue in play.cues()]
    play.wait_until(lambda: play.outcome)
    assert (play.outcome.winners, play.game.chase.hearts) == ((), 0)


def test_a_hit_during_the_wind_up_stops_the_strike():
    play = found()
    play.wait_until(lambda: play.game.chase.strikes_at)
    hit_a_point(play)
    play.wait(1.3)
    assert play.game.chase.hearts == HEARTS


def test_a_balloon_never_strikes_but_drifts_off_in_a_minute():
    play = found("blue", "balloon")
    play.wait(SECONDS)
    assert (play.outcome.winners, play.game.chase.hearts) == ((), HEARTS)


def test_indoors_it_never_darts_into_furniture_or_out_of_sight():
    play = Scenario(Ghastly, "capture", seed=4)
    play.wait(0.1)
    chase, space = play.game.chase, play.match.room.space
    play.walk(0, chase.goal[:2])
    while not play.outcome:
        play.wait(1)
        assert space.is_free(chase.goal[:2])
        assert space.sees(chase.eye, chase.goal)


def duel_of(ours, theirs, *cells):
    """The first of ours is to act."""
    duel = Duel.between([[Member(name) for name in team] for team in (ours, theirs)], Dice.seeded(1))
    for fighter, cell in zip(duel.fighters, cells, strict=False):
        fighter.cell = cell
    duel.queue = [fighter.id for fighter in duel.fighters if fighter.cell]
    return duel


def face_off(theirs="Morrel"):
    duel = duel_of(["Rejkna"], [theirs], (3, 3), (3, 4))
    return duel, *duel.fighters


def test_there_are_24_ghastlys_and_40_techniques_and_all_are_used():
    assert (len(KINDS), len(TECHNIQUES)) == (24, 40)
    assert {each.name for kind in KINDS.values() for each in kind.techniques} == set(TECHNIQUES)
    assert {each.effect for each in TECHNIQUES.values()} == {"", *EFFECTS}


def test_three_of_six_start_and_speed_sets_the_order():
    duel = Duel.between([[Member(name) for name in SIX]] * 2, Dice.seeded(1))
    assert [len(duel.reserves(side)) for side in (0, 1)] == [3, 3]
    assert [duel.fighters[index].speed for index in duel.queue] == [13, 13, 10, 10, 5, 5]


def test_damage_is_attack_plus_sub_attack_less_defense_and_the_cost_is_energy():
    duel, rejkna, morrel = face_off()
    duel.use(TECHNIQUES["Pounce"], morrel.cell)
    assert morrel.member.energy - morrel.energy == 11 + 9 - 8
    assert rejkna.member.energy - rejkna.energy == 2


def test_damage_is_at_least_one():
    _, rejkna, yggra = face_off("Old Yggra")
    rejkna.effects["weaken"] = 1
    assert rejkna.damage_to(yggra, NUDGE) == 1


def test_a_technique_cannot_spend_the_last_energy():
    duel, rejkna, morrel = face_off()
    rejkna.energy = 2
    assert (duel.targets(TECHNIQUES["Pounce"]), duel.targets(NUDGE)) == ([], [morrel.cell])


@pytest.mark.parametrize(("number", "lands"), [(9, False), (10, True)])
def test_an_effect_lands_when_its_number_exceeds_resilience(number, lands):
    duel, _, morrel = face_off()
    duel.use(Technique("Test", 0, 0, 1, 1, "slow", number), morrel.cell)
    assert morrel.speed == (1 if lands else 5)


def test_each_effect_does_what_it_says():
    def after(effect):
        duel, rejkna, morrel = face_off()
        rejkna.energy, morrel.energy = 20, 30
        duel.use(Technique("Test", 0, 7, 1, 1, effect, 99), morrel.cell)  # 10 damage, unless it is a boon
        duel.end_turn(Dice(0))
        return duel, rejkna, morrel

    assert after("push")[2].cell == (3, 6)
    assert (after("drain")[1].energy, after("mend")[2].energy) == (25, 44)
    assert [after(effect)[2].attack for effect in ("weaken", "fury")] == [5, 13]
    assert [after(effect)[2].defense for effect in ("expose", "guard")] == [4, 12]
    assert (after("haste")[2].speed, after("bind")[0].moves()) == (9, [])
    duel, rejkna, morrel = after("stun")
    assert (duel.actor, morrel.suffers(Technique("Test", 0, 0, 1, 1, "stun", 99))) == (rejkna, False)
    duel, _, morrel = after("burn")
    for _ in range(10):
        duel.end_turn(Dice(0))
    assert morrel.energy == 20 - 3 * 4


def test_ranges_have_a_nearest_a_farthest_a_line_and_a_spread():
    beam = TECHNIQUES["Moonbeam"]
    assert [beam.reaches((0, 0), cell) for cell in ((0, 1), (0, 2), (5, 0), (6, 0), (1, 1))] == [0, 1, 1, 0, 0]
    duel = duel_of(["Thistlepig", "Boolet"], ["Morrel"] * 3, (0, 0), (0, 2), (0, 3), (1, 3), (2, 3))
    assert [blow.cell for blow in duel.use(TECHNIQUES["Needle Rain"], (0, 3))] == [(0, 3), (1, 3)]


def test_a_move_is_orthogonal_steps_over_empty_cells_once_a_turn():
    duel = duel_of(["Morrel"], ["Rejkna"], (0, 0), (0, 1))
    assert duel.moves() == [(1, 0), (1, 1), (2, 0)]
    duel.move((2, 0))
    assert duel.moves() == []
    duel.end_turn(Dice(0))
    assert (0, 4) in duel.moves()


def test_a_reserve_replaces_the_fallen_and_the_last_side_standing_wins():
    duel = duel_of(["Rejkna"], SIX[:4], (3, 3), (3, 4))
    duel.fighters[1].energy = 1
    duel.use(NUDGE, (3, 4))
    duel.end_turn(Dice(0))
    assert [bool(fighter.cell) for fighter in duel.fighters] == [True, False, True, True, True]
    for fighter in duel.fighters[1:]:
        fighter.energy = 0
    assert duel.winners == (0,)


def test_the_mist_ends_a_battle_in_which_nobody_fights():
    duel, rejkna, morrel = face_off()
    while not duel.winners:
        duel.end_turn(Dice(0))
    assert (duel.winners, duel.round) == ((0,), MIST_ROUND + math.ceil(morrel.member.energy / MIST) - 1)
    assert rejkna.energy


def choose(play, item, seat=0):
    play.wait_until(lambda: play.phase == "choose" and play.game.bout.menu)
    while f"> {item}" not in play.words(seat):
        play.press("down", seat)
    play.press("trigger", seat)


def test_two_players_lay_the_board_on_a_table_and_move_by_pointing_and_interchange():
    play = briefed("battle", Brief(teams=(tuple(map(Member, SIX)), (Member("Morrel"),))), players=2)
    play.stand(0, (0.0, 2.6))
    play.shoot(0, (0.0, 3.7, 0.75))
    bout = play.game.bout
    board, rejkna = bout.boards[1], bout.duel.fighters[0]
    assert (board.size, board.world_from_board.position) == (0.6, pytest.approx((0, 3.7, 0.755), abs=0.01))

    choose(play, "Move")
    assert "Interchange" not in play.words(1)
    goal = (rejkna.cell[0], 3)
    play.shoot(1)  # out of turn
    play.shoot(0, board.world_from_board.apply((*board.centre(goal), 0.0)))
    assert rejkna.cell == goal

    choose(play, "Interchange")
    play.press("b")
    choose(play, "Interchange")
    play.press("down")
    play.press("trigger")
    play.wait(1)
    assert (rejkna.cell, bout.duel.board()[goal].member.name, bout.duel.actor.member.name) == (None, "Wickit", "Boolet")


def test_a_touch_on_a_lit_cell_moves_there_and_one_elsewhere_does_nothing():
    play = briefed("battle", Brief(teams=((Member("Rejkna"),), (Member("Morrel"),))), room=Room())
    play.shoot(0)
    board, rejkna = play.game.bout.boards[0], play.game.bout.duel.fighters[0]
    for row, reached in ((5, 1), (3, 3)):
        play.wait(0.1)
        play.aim(0, board.world_from_board.apply((*board.centre((rejkna.cell[0], row)), 0.0)))
        play.hold("touch", "trigger")
        play.wait(0.1)
        play.hold()
        assert (rejkna.cell[1], play.game.bout.picking) == (reached, "")


def test_jack_says_why_an_item_is_dim():
    play = briefed("battle", Brief(teams=((Member("Rejkna"),), (Member("Morrel"),))), room=Room())
    play.shoot(0)
    choose(play, "Pounce")
    assert "Nobody is in its range" in play.words()
    choose(play, "Interchange")
    assert "no reserve" in play.words()


@pytest.mark.parametrize("size", [1, 6])
def test_a_great_spirit_beats_beginners_and_yields_to_trained_common_ghastlys(size):
    assert wins_over_great_spirits(size, 1, games=4) < 0.35 < 0.65 < wins_over_great_spirits(size, 8, games=4)


def test_no_ghastly_rules_its_tier():
    """The benchmark plays enough battles to hold the bounds at 35% and 65%."""
    assert all(0.25 < rate < 0.75 for rate in win_rates(games=4).values())
