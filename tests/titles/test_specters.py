import math

import pytest

from arsses.engine.body import apart, bearing, pointing
from arsses.engine.scenario import Scenario
from arsses.geometry.pose import Pose
from arsses.room.room import Room
from arsses.signals.inputs import BestScores, Gesture, Located, PlayerInput, SaveScore, second
from arsses.titles.specters.blade import BLADE_M, Blade
from arsses.titles.specters.content import KINDS, MODES, SPELLS
from arsses.titles.specters.rules import Specters

DOWNWARD = Gesture("swing", 0.0, 6.0, (0.0, 0.0, -1.0))


def against(*sorts, mode="rite", candles=0, met=False, **options):
    """A verse of just these Specters, once the first has appeared."""
    play = Scenario(Specters, mode, **options)
    play.wait(0.1)
    play.press()
    play.wait_until(lambda: play.phase == "fight")
    play.game.foes, play.game.waiting, play.game.candles = [], list(sorts), candles
    play.game.met = list(KINDS) if met else []
    play.wait_until(lambda: play.game.foes)
    return play, play.game.foes[0]


def within_reach(play, foe):
    play.wait_until(lambda: foe.act not in ("rise", "hit") and apart(play.bodies[0].eye, foe.nucleus) < 1.1)


def slash(play, foe, upright=False, above=0.0):
    within_reach(play, foe)
    play.aim(0, (*foe.nucleus[:2], foe.nucleus[2] + above))
    play.gesture(DOWNWARD) if upright else play.swing(0)


def bolts(play):
    return [foe for foe in play.game.foes if foe.sort == "bolt" and foe.alive]


def test_the_circle_is_two_metres_or_as_much_as_the_floor_allows():
    assert against("wisp")[0].game.radius == 2
    small = Room(outline=((-1.2, -3), (1.2, -3), (1.2, 3), (-1.2, 3)), base=(0.0, 0.0))
    assert against("wisp", room=small)[0].game.radius == pytest.approx(1.2)


def test_a_slash_through_the_nucleus_destroys_and_is_felt():
    play, wisp = against("wisp", "wisp")
    assert KINDS["wisp"].lesson in play.words()
    slash(play, wisp)
    assert not wisp.alive
    assert play.game.score == 100
    assert "hit" in [cue.rumble for cue in play.cues()]


@pytest.mark.parametrize(("doubt", "destroyed"), [(0.0, False), (0.08, True)])
def test_a_slash_through_the_body_alone_does_nothing_unless_the_wand_is_in_doubt(doubt, destroyed):
    play, wisp = against("wisp")
    play.doubt(0, doubt)
    slash(play, wisp, above=0.2)
    assert wisp.alive != destroyed


def test_neither_a_touch_nor_the_trigger_nor_a_slash_from_afar_hurts():
    play, wisp = against("wisp")
    play.wait(1)
    play.swing(0, at=wisp.nucleus)
    within_reach(play, wisp)
    play.shoot(0, at=wisp.nucleus)
    assert wisp.alive


@pytest.mark.parametrize(("rad_s", "head_follows", "cuts"), [(40, False, True), (1, False, False), (5, True, False)])
def test_the_blade_is_swept_between_samples_but_only_a_stroke_of_the_arm_counts(rad_s, head_follows, cuts):
    blade, slash = Blade(), None
    for time in (0.0, 1 / 30):
        turn = pointing(rad_s * (time - 1 / 60), 0.0)
        head = Located(Pose(rotation=turn) if head_follows else Pose(), time)
        slash = blade.follow(PlayerInput(head, Located(Pose(rotation=turn), time)), time, BLADE_M)
    assert bool(slash and slash.cuts((0.9, 0.0, 0.0), 0.05)) == cuts


def test_a_blow_is_announced_then_costs_hp_and_enough_of_them_end_the_rite():
    play, wisp = against("wisp")
    play.wait_until(lambda: wisp.act == "windup")
    assert "warn" in [cue.sound for cue in play.cues()]
    play.wait(1.8)
    assert play.game.hp == 90
    assert play.view().vignette
    play.wait_until(lambda: play.outcome)
    assert not play.outcome.winners


@pytest.mark.parametrize(("mode", "widest"), [("rite", (2.2, math.pi)), ("seated", (0.3, 0.88))])
def test_they_come_from_all_sides_unless_the_knight_is_seated(mode, widest):
    plays = [against("wisp", mode=mode, met=True, seed=seed) for seed in range(10)]
    assert widest[0] < max(abs(play.game.knight.turn_to(foe.nucleus)) for play, foe in plays) <= widest[1]


def test_a_stalker_gets_behind_and_is_heard_felt_pointed_to_and_slower_to_strike():
    play, stalker = against("stalker")
    play.wait_until(lambda: stalker.act == "windup")
    turn = play.game.knight.turn_to(stalker.nucleus)
    assert abs(turn) > 1.9
    assert ("←" if turn > 0 else "→") + "\nBehind!" in play.words()
    assert ("warn", "pulses:2") in [(cue.sound, cue.rumble) for cue in play.cues()]
    assert stalker.lasts > stalker.kind.windup + 1


def test_they_take_turns_to_strike():
    play, _ = against("wisp", "wisp", "wisp", candles=3)
    for _ in range(100):
        play.wait(0.15)
        assert sum(foe.act == "windup" for foe in play.game.foes) <= 1
    assert play.game.hp < 90


def test_a_banshee_hurls_two_bolts_that_can_be_cut_and_then_comes_close():
    play, banshee = against("banshee")
    play.wait_until(lambda: bolts(play))
    slash(play, bolts(play)[0])
    slash(play, banshee)
    assert not banshee.alive
    assert play.game.hp == 90


def test_a_wardens_guard_passes_only_a_slash_along_its_slit_and_turns_after_a_wound():
    play, warden = against("warden")
    upright = warden.upright
    slash(play, warden, not upright)
    assert warden.lives == 2
    for way, lives in ((upright, 1), (not upright, 0)):
        play.wait(0.7)
        slash(play, warden, way)
        assert warden.lives == lives


def test_a_phantom_blinks_aside_twice():
    play, phantom = against("phantom")
    seen = set()
    while phantom.act != "windup":
        seen.add(round(bearing(play.bodies[0].eye, phantom.nucleus), 1))
        play.wait(0.1)
    assert len(seen) > 1
    assert [cue.sound for cue in play.cues()].count("stun") == 2


def test_a_brood_lets_out_three_spawn():
    play, brood = against("brood")
    slash(play, brood)
    assert [foe.sort for foe in play.game.foes if foe.alive] == ["spawn"] * 3


@pytest.mark.parametrize("spell", SPELLS, ids=lambda spell: spell.name)
def test_each_spell_costs_mp_from_either_joycon_and_fails_without_it(spell):
    for button in (spell.keys[1], second(spell.keys[0])):
        play, _ = against("wisp")
        play.game.hp, play.game.mp = 50, spell.cost - 1
        play.press(button)
        assert "Not enough Mp" in play.words()
        play.wait(1)
        play.press(button)
        assert play.game.mp < 1
        assert play.game.hp == (85 if spell.name == "Mend" else 50)


def test_a_thrust_of_the_second_joycon_halts_them():
    play, wisp = against("wisp")
    play.wait(1.5)
    play.gesture(second("thrust"))
    place = wisp.nucleus
    play.wait(3.9)
    assert wisp.nucleus == place
    play.wait(0.5)
    assert wisp.nucleus != place


def test_a_ward_stops_a_blow():
    play, wisp = against("wisp")
    play.wait_until(lambda: wisp.act == "windup")
    play.press("left")
    play.wait_until(lambda: wisp.act == "attack")
    assert play.game.hp == 100


def test_the_sunblade_reaches_further_and_through_a_guard():
    play, warden = against("warden")
    play.wait_until(lambda: apart(play.bodies[0].eye, warden.nucleus) < 2)
    warden.upright = True
    play.press("right")
    play.swing(0, at=warden.nucleus)
    assert warden.lives == 1


def test_outside_the_circle_the_rite_waits():
    play, _ = against("wisp")
    x, y = play.game.centre
    play.stand(0, (x + 2.3, y))
    play.wait(15)
    assert "Step back" in play.words()
    assert play.game.hp == 100
    assert "boundary" in [cue.rumble for cue in play.cues()]


def test_a_cleared_verse_lights_a_candle_and_heals():
    play, wisp = against("wisp")
    play.game.hp = 50
    slash(play, wisp)
    play.wait_until(lambda: play.phase == "chant")
    assert (play.game.candles, play.game.hp) == (1, 65)


def test_the_king_calls_his_court_and_his_fall_completes_the_rite_and_saves_the_score():
    asked = []
    last = len(MODES["rite"].verses) - 1
    play, king = against("king", candles=last, answer=lambda request: asked.append(request) or BestScores())
    while king.alive:
        play.game.hp = 100
        play.wait(0.7)
        for foe in [foe for foe in play.game.foes if foe.alive and apart(play.bodies[0].eye, foe.nucleus) < 1.1]:
            slash(play, foe, foe.upright)
    play.wait(1.2)
    assert len(play.game.met) > 2
    assert play.outcome.winners == (0,)
    assert asked == [SaveScore("specters", "rite", play.game.score)]
