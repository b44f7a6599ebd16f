import pytest

from arsses.codes.payload import Kind, Payload
from arsses.engine.match import Match
from arsses.engine.scenario import Scenario
from arsses.engine.simulation import simulate
from arsses.engine.table import VirtualTable, seated_head, text_of
from arsses.geometry.pose import Pose
from arsses.signals.inputs import BestScores, SaveScore
from arsses.titles.cardfighter.cards import CARDS
from arsses.titles.cardfighter.content import FIGHTERS
from arsses.titles.cardfighter.rules import Cardfighter

BRAMBLE, CINDER, GLOOM, BOULDER, VOLT, FROST, SOVEREIGN = EVERY_CARD = [text_of(card) for card in CARDS]


def fight(*cards, mode="quick", **options):
    play = Scenario(Cardfighter, mode, **options)
    play.lay(*cards)
    play.press()
    play.wait_until(lambda: play.game.attack)
    return play


def wait_for_blow(play, late=0.0):
    play.wait_until(lambda: play.game.attack)
    lands = play.game.attack.real_blow.lands
    play.wait_until(lambda: play.match.time >= lands + late - 0.02)


def counter_attack(play, late=0.0):
    """Counter every blow of the next attack, and return the attacker's card."""
    play.wait_until(lambda: play.game.attack)
    card = play.game.attack.card
    while play.game.attack:
        wait_for_blow(play, late)
        play.press()
    return card


def turn_up(play):
    for card in play.game.cards_to_turn_up():
        play.flip(card)


def clear_wave(play):
    turn_up(play)
    play.wait_until(lambda: play.phase == "fight")
    while play.phase == "fight":
        card = counter_attack(play)
        if stance(play, card) == "stunned":
            play.flip(card)
    play.wait(1.3)


def stance(play, card):
    return play.game.foes[card].stance


def sounds(play, seat=0):
    return [cue.sound for cue in play.cues(seat)]


def creatures(play):
    return [node.model for node in play.view().nodes if node.id.startswith("foe:")]


def test_the_screen_teaches_each_step():
    play = Scenario(Cardfighter)
    play.wait(0.1)
    assert "Lay your cards in view" in play.words()
    play.lay(BRAMBLE)
    assert creatures(play) == ["bramble"]
    assert "Tap or press SPACE to fight" in play.words()
    play.press()
    play.wait_until(lambda: play.game.attack)
    assert "as the ring closes" in play.words()
    counter_attack(play)
    assert "Flip its card" in play.words()


def test_a_wave_waits_for_face_up_cards():
    play = Scenario(Cardfighter)
    play.lay(BRAMBLE)
    play.lay(CINDER, face_up=False)
    play.press()
    play.wait(10)
    assert play.phase == "muster"
    assert "face up" in play.words()
    play.flip(CINDER)
    play.press()
    assert play.phase == "herald"


def test_other_codes_are_ignored():
    play = Scenario(Cardfighter)
    play.lay("https://example.org", Payload(Kind.ANCHOR, 1, "TEST").text, Payload(Kind.FIGHTER, 8, "TEST").text)
    play.press()
    assert (play.phase, creatures(play)) == ("muster", [])


def test_the_same_card_from_two_batches_is_two_fighters():
    assert creatures(fight(BRAMBLE, Payload(Kind.FIGHTER, 1, "ZZZZ").text)) == ["bramble", "bramble"]


@pytest.mark.parametrize("card", EVERY_CARD[:6])
def test_countering_stuns_and_a_flip_then_seals(card):
    play = fight(card)
    counter_attack(play)
    assert stance(play, card) == "stunned"
    play.flip(card)
    assert stance(play, card) == "sealed"
    assert sounds(play)[-3:] == ["", "stun", "seal"]
    assert play.game.wounds == 0


def test_every_fighter_has_its_own_rhythm_and_every_minion_its_own_sound():
    assert len({fighter.attacks[0] for fighter in FIGHTERS.values()}) == len(FIGHTERS)
    heard = []
    for card in EVERY_CARD[:6]:
        play = fight(card)
        play.cues()
        wait_for_blow(play)
        heard += set(sounds(play))
    assert len(heard) == len(set(heard)) == 6


def test_a_swing_counters_too():
    play = fight(BRAMBLE)
    wait_for_blow(play)
    play.gesture("swing")
    assert stance(play, BRAMBLE) == "stunned"


@pytest.mark.parametrize(("early_swings", "countered"), [(1, True), (2, False)])
def test_a_backswing_is_forgiven_but_flailing_is_not(early_swings, countered):
    play = fight(BRAMBLE)
    wait_for_blow(play, late=-0.5)
    for _ in range(early_swings):
        play.gesture("swing")
    wait_for_blow(play)
    play.gesture("swing")
    assert (stance(play, BRAMBLE) == "stunned") == countered


def test_a_blow_that_is_not_countered_hurts():
    play = fight(BRAMBLE)
    wait_for_blow(play, late=0.35)
    assert play.game.wounds == 1
    assert "Too late" in play.words()
    assert play.view().vignette


@pytest.mark.parametrize("mode", Cardfighter.modes)
def test_a_counter_may_be_sloppy_and_a_tenth_of_a_second_of_camera_delay_late(mode):
    for late in (-0.08, 0.08 + 0.1):
        play = fight(VOLT, mode=mode)
        counter_attack(play, late)
        assert stance(play, VOLT) == "stunned"


def test_an_early_press_loses_the_blow():
    play = fight(BRAMBLE)
    wait_for_blow(play, late=-0.4)
    play.press()
    assert "Too early" in play.words()
    wait_for_blow(play)
    play.press()
    play.wait(0.4)
    assert (stance(play, BRAMBLE), play.game.wounds) == ("fighting", 1)


def test_a_feint_is_harmless_unless_it_is_answered():
    patient, hasty = fight(GLOOM), fight(GLOOM)
    counter_attack(patient)
    hasty.wait(1.2)
    hasty.press()
    counter_attack(hasty)
    assert (patient.game.wounds, hasty.game.wounds) == (0, 1)


@pytest.mark.parametrize("seconds_between", [0.02, 0.1, 0.3, 0.6])
def test_mashing_scores_nothing_and_ends_in_defeat(seconds_between):
    play = fight(*EVERY_CARD)
    while not play.outcome:
        play.press()
        play.wait(seconds_between)
    assert (play.outcome.reason, play.outcome.winners, play.game.score) == ("Defeat", (), 0)


def test_a_stun_wears_off():
    play = fight(BRAMBLE)
    counter_attack(play)
    play.wait(3.9)
    assert stance(play, BRAMBLE) == "stunned"
    play.wait(0.2)
    assert stance(play, BRAMBLE) == "fighting"


@pytest.mark.parametrize("reach", [Scenario.lift, Scenario.cover])
def test_a_card_in_the_air_or_unseen_keeps_its_stun(reach):
    play = fight(BRAMBLE)
    counter_attack(play)
    play.wait(3.8)
    reach(play, BRAMBLE)
    play.wait(3)
    play.flip(BRAMBLE)
    assert (stance(play, BRAMBLE), play.game.wounds) == ("sealed", 0)


def test_covering_never_seals():
    play = fight(BRAMBLE)
    counter_attack(play)
    play.cover(BRAMBLE)
    play.wait(5)
    play.leave_alone(BRAMBLE)
    play.wait(0.5)
    assert stance(play, BRAMBLE) == "fighting"
    play.cover(BRAMBLE)
    play.wait(20)
    assert "seal" not in sounds(play)
    assert play.game.wave_index == 0


def test_any_other_flip_hurts_once_and_must_be_turned_back():
    play = fight(BRAMBLE, CINDER)
    play.flip(CINDER)
    play.wait(10)
    assert (stance(play, CINDER), play.game.wounds, play.game.attack) == ("fighting", 1, None)
    assert "Turn it back" in play.words()
    play.flip(CINDER)
    play.wait(0.1)
    assert play.game.attack


def test_a_sealed_card_may_be_turned_up_early():
    play = fight(BRAMBLE, CINDER)
    play.flip(counter_attack(play))
    play.flip(BRAMBLE)
    assert (stance(play, BRAMBLE), play.game.wounds) == ("sealed", 0)


def test_a_blow_that_could_not_be_seen_does_not_hurt():
    play = fight(BRAMBLE)
    wait_for_blow(play, late=-0.1)
    play.lose_tracking()
    play.wait(5)
    assert play.match.paused
    assert play.game.wounds == 0


def test_a_card_taken_away_is_not_waited_for():
    play = fight(BRAMBLE, CINDER)
    play.flip(counter_attack(play))
    play.take_away(CINDER)
    play.wait(3)
    assert "Keep the cards in view" in play.words()
    play.wait(3.5)
    assert (play.phase, play.game.wounds) == ("respite", 0)


def test_a_card_laid_late_joins_the_wave():
    play = fight(BRAMBLE)
    play.lay(FROST)
    assert creatures(play) == ["bramble", "frost"]


def test_when_cards_are_noticed_does_not_change_the_order_or_the_rhythm_of_attacks():
    def attacks(cards, flip_seconds):
        play, seen = Scenario(Cardfighter, seed=3), []
        for card in cards:
            play.lay(card)
        play.press()
        for _ in cards:
            play.wait_until(lambda: play.game.attack)
            seen.append((play.game.attack.card, play.match.time))
            card = counter_attack(play)
            play.wait(flip_seconds)
            play.flip(card)
        return seen

    assert attacks([BRAMBLE, VOLT, CINDER], 1.2) == attacks([VOLT, CINDER, BRAMBLE], 1.3)


def test_prompt_flips_keep_the_rhythm_from_one_wave_to_the_next():
    def next_attack(flip_seconds):
        play = fight(BRAMBLE)
        counter_attack(play)
        play.wait(flip_seconds)
        play.flip(BRAMBLE)
        play.wait_until(lambda: play.phase == "muster")
        turn_up(play)
        play.wait_until(lambda: play.game.attack)
        return play.match.time

    assert next_attack(1.0) == next_attack(2.3)


def test_combos_multiply_the_score_and_a_wound_ends_them():
    play = fight(FROST, BRAMBLE, mode="campaign")
    counter_attack(play, late=0.05)
    assert play.game.score == 150
    play.flip(BRAMBLE)
    before = play.game.score
    counter_attack(play, late=-0.1)
    assert play.game.score - before == 100 + 100 + 2 * 100
    play.wait_until(lambda: play.game.wounds)
    assert play.game.multiplier == 1


def test_later_waves_stop_taking_turns_and_then_wear_armour():
    play = fight(BRAMBLE, CINDER, mode="campaign")
    clear_wave(play)
    clear_wave(play)
    turn_up(play)
    stunned = counter_attack(play)
    play.wait(1)
    assert stance(play, stunned) == "stunned"
    assert play.game.attack
    play.flip(stunned)
    clear_wave(play)
    turn_up(play)
    assert stance(play, counter_attack(play)) == "fighting"


def test_the_boss_sleeps_on_its_card_until_its_wave():
    play = fight(BRAMBLE, SOVEREIGN)
    assert stance(play, SOVEREIGN) == "asleep"
    clear_wave(play)
    assert counter_attack(play) == SOVEREIGN


def test_without_its_card_the_boss_takes_another_and_moves_if_that_goes():
    play = fight(BRAMBLE, CINDER)
    clear_wave(play)
    play.flip(CINDER)
    assert creatures(play) == ["sovereign"]
    play.take_away(CINDER)
    play.wait(7)
    play.flip(BRAMBLE)
    assert (creatures(play), counter_attack(play)) == (["sovereign"], BRAMBLE)


def test_sealing_the_boss_at_every_stage_wins_and_saves_the_score():
    asked = []
    play = fight(BRAMBLE, answer=lambda request: asked.append(request) or BestScores((request.score, 5), 0))
    clear_wave(play)
    clear_wave(play)
    assert play.outcome is None
    play = play.saved_and_reloaded()
    clear_wave(play)
    assert (play.outcome.reason, play.outcome.winners) == ("Victory", (0,))
    assert asked == [SaveScore("cardfighter", "quick", play.game.score)]
    assert "New best score!" in play.words()
    play.wait(2)
    play.press()
    assert (play.outcome, play.phase, play.game.score) == (None, "muster", 0)


def test_friends_share_the_fight_and_each_has_a_try():
    play = fight(VOLT, players=2)
    play.press(seat=0)
    for _ in range(2):
        wait_for_blow(play)
        play.press(seat=1)
        play.wait(0.17)
        play.press(seat=0)
    assert (stance(play, VOLT), play.game.wounds) == ("stunned", 0)
    assert (sounds(play, 0).count("miss"), sounds(play, 1).count("miss")) == (1, 0)


def test_creatures_face_each_viewer_however_the_card_lies():
    play = Scenario(Cardfighter, players=3)
    play.lay(CINDER)
    card = play.table.cards[CINDER]
    world_from_card = Pose(rotation=(0.0, 0.0, 0.6, 0.8))
    play.table.cards[CINDER] = type(card)(type(card.place)(world_from_card, 0.0), card.size)
    play.wait(0.1)
    for seat in range(3):
        (creature,) = play.view(seat).nodes
        x, y, _ = (world_from_card @ creature.pose).apply((0.0, -0.45, 0.0))
        assert (x, y) == pytest.approx(seated_head(seat).position[:2], abs=1e-6)


@pytest.mark.parametrize("cards", [[card] for card in EVERY_CARD] + [[CINDER, VOLT, FROST, SOVEREIGN]])
def test_a_good_player_wins_the_quick_mode_in_about_half_a_minute_with_any_cards(cards):
    summary = simulate(Match.start(Cardfighter, "quick"), skill=1.0, table=VirtualTable(cards))
    assert summary.winners == (0,)
    assert 20 < summary.seconds < 40


def test_a_clumsy_bot_sometimes_loses():
    def reason(seed):
        match = Match.start(Cardfighter, seed=seed)
        return simulate(match, seed, skill=0.15, table=VirtualTable([VOLT, BOULDER])).reason

    reasons = set()
    for seed in range(20):
        reasons.add(reason(seed))
        if len(reasons) == 2:
            break
    assert reasons == {"Victory", "Defeat"}
