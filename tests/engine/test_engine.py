import random

import pytest
from msgspec import field, msgpack

from arsses.engine.dice import Dice
from arsses.engine.driver import Driver
from arsses.engine.game import Game, Outcome, phase
from arsses.engine.journal import journalling, replay
from arsses.engine.match import Match
from arsses.engine.scenario import Scenario
from arsses.engine.state import sealed, unsealed
from arsses.errors import UserError
from arsses.geometry.pose import Pose
from arsses.signals.inputs import BestScores, Gesture, Inputs, Located, PlayerInput
from arsses.view.view import Cue, View


class Tally(Game):
    """After a second's wait, count presses and swings for a minute. A press is felt only by its maker."""

    name = "tally"
    players = (1, 8)
    modes = ("plain",)
    needs = ("head",)
    keeps_best_scores = True
    presses: dict[int, int] = field(default_factory=dict)
    swing_ages: list[float] = field(default_factory=list)
    words: set[str] = field(default_factory=set)

    @phase(seconds=1)
    def wait(self, tick):
        pass

    @phase(seconds=60)
    def count(self, tick):
        for seat in tick.seats:
            if tick.pressed(seat, "trigger"):
                self.presses[seat] = self.score_of(seat) + 1
                tick.cue(Cue(rumble="hit"), to=[seat])
            self.swing_ages += [tick.time - swing.time for swing in tick.gestures(seat, "swing")]
        return Outcome("Time", (0,)) if tick.time_is_up else None

    def score_of(self, seat):
        return self.presses.get(seat, 0)

    def view(self, viewer):
        return View()


def find(_):
    return Tally


def frame(time, **player):
    return Inputs({0: PlayerInput(head=Located(Pose(), time), **player)})


def counting(**options):
    play = Scenario(Tally, **options)
    play.wait(1)
    return play


def test_phases_run_in_the_order_written_for_as_long_as_declared():
    play = Scenario(Tally)
    play.wait(59 / 60)
    assert play.phase == "wait"
    play.wait(1 / 60)
    assert play.phase == "count"
    play.wait_until(lambda: play.outcome, within=61)
    assert play.match.time == 61


def test_a_secret_cue_reaches_one_seat_once():
    play = counting(players=8)
    play.press(seat=5)
    play.view(5)
    assert [seat for seat in (*range(8), None) if play.cues(seat)] == [5]
    assert play.cues(5) == []


@pytest.mark.parametrize("gaps", [(1 / 15, 1 / 15), (1 / 60, 1 / 15), (0.001, 0.012)])
def test_uneven_frames_neither_lose_nor_repeat_a_press_or_a_gesture(gaps):
    driver, chance = Driver(counting().match), random.Random(1)
    time = began = 5000.0
    driver.advance(time, frame(time))
    for _ in range(40):
        held = frozenset({"trigger"})
        for player in ({"buttons": held}, {"buttons": held}, {}, None, {"taps": held}, None, "swing", None):
            time += 0.03 if player is None else chance.uniform(*gaps)
            fields = {"gestures": (Gesture("swing", time - 0.1),)} if player == "swing" else player or {}
            driver.advance(time, frame(time, **fields))
    assert driver.match.scores == {0: 80}
    assert driver.match.game.swing_ages == pytest.approx([0.115] * 40, abs=0.016)
    assert driver.match.time - 1 == pytest.approx(time - began, abs=2 / 60)


def test_a_long_stall_or_a_clock_that_steps_back_does_not_run_the_match_on():
    driver = Driver(Match.start(Tally))
    for time in (10.0, 500.0, 3.0, 3.1):
        driver.advance(time, frame(time))
    assert driver.match.time == pytest.approx(2 / 60 + 0.25 + 0.1)


def test_the_pause_menu_stops_the_clock_and_its_presses_never_reach_the_rules():
    play = counting()
    play.press("pause")
    play.wait(5)
    assert "> Resume <" in play.words()
    play.press()
    play.wait(1)
    assert (play.match.time, play.match.scores) == (1, {0: 0})
    play.wait(1)
    assert play.match.time == 2


def test_a_match_quit_from_the_menu_comes_back_paused():
    play = counting()
    for button in ("pause", "up", "a"):
        play.press(button)
    assert play.match.quit
    play = play.saved_and_reloaded()
    assert not play.match.quit
    assert "> Resume <" in play.words()


def test_restart_begins_again():
    play = counting()
    for button in ("trigger", "pause", "down", "trigger"):
        play.press(button)
    assert (play.phase, play.match.scores, play.match.paused) == ("wait", {0: 0}, False)


@pytest.mark.parametrize(
    ("lose", "regain", "advice"),
    [(Scenario.unplug, Scenario.plug_in, "controller"), (Scenario.lose_tracking, Scenario.regain_tracking, "camera")],
)
def test_a_solo_match_pauses_for_its_player_and_a_party_does_not(lose, regain, advice):
    solo, party = counting(), counting(players=3)
    for play in (solo, party):
        lose(play)
        play.wait(10)
    assert advice in solo.words()
    assert solo.match.time <= 1.5
    assert party.match.time > 11
    regain(solo)
    solo.wait(1.1)
    assert not solo.match.paused


def test_a_blink_of_the_tracker_does_not_pause():
    play = counting()
    play.lose_tracking()
    play.wait(0.3)
    play.regain_tracking()
    assert not play.match.paused


def test_results_ignore_a_last_press_and_show_why_a_score_was_not_saved():
    play = counting(players=2, answer=lambda _: BestScores(problem="The disk is full."))
    play.press(seat=1)
    play.wait(60)
    play.press()
    assert play.outcome
    assert "Player 2   1\nPlayer 1   0\nNot saved. The disk is full." in play.words()


def test_dice_follow_splitmix64():
    assert Dice.seeded(0).random() == (0xE220A8397B1DCDAF >> 11) / 2**53


def test_the_hash_ignores_the_order_of_sets_but_not_their_contents():
    first, second = Match.start(Tally), Match.start(Tally)
    first.game.words = set(map(str, range(999))) - set(map(str, range(9, 999)))
    second.game.words = set(map(str, reversed(range(9))))
    assert first.state_hash() == second.state_hash()
    second.game.words.add("more")
    assert first.state_hash() != second.state_hash()


@pytest.mark.parametrize("key", ["version", "title_version"])
def test_a_newer_snapshot_is_refused(key):
    snapshot = msgpack.decode(unsealed(Match.start(Tally).snapshot())) | {key: 99}
    with pytest.raises(UserError, match="newer"):
        Match.resume(sealed(snapshot), find)


def test_a_damaged_snapshot_is_refused():
    whole = Match.start(Tally).snapshot()
    no_such_phase = sealed(msgpack.decode(unsealed(whole).replace(b"wait", b"wa!t")))
    for damaged in (whole[:-9], whole.replace(b"plain", b"plaim"), no_such_phase):
        with pytest.raises(UserError, match="damaged"):
            Match.resume(damaged, find)


def journal_five_seconds(path, meddle=lambda match: None):
    match = counting().match
    with journalling(path, match) as journal:
        driver = Driver(match, journal=journal)
        for index in range(150):
            button = "pause" if index == 100 else "trigger"
            driver.advance(index / 30, frame(index / 30, taps=frozenset([button] * (index % 10 == 0))))
            meddle(match)
    return match


def test_a_journal_replays_exactly_from_mid_match_and_through_a_pause(tmp_path):
    match = journal_five_seconds(tmp_path / "j")
    replayed, complete = replay(tmp_path / "j", find)
    assert complete
    assert replayed.state == match.state


def test_a_journal_cut_short_replays_as_far_as_it_goes(tmp_path):
    journal_five_seconds(tmp_path / "j")
    whole, reached = (tmp_path / "j").read_bytes(), []
    for length in range(len(whole) // 3, len(whole) - 30, 37):
        (tmp_path / "cut").write_bytes(whole[:length])
        match, complete = replay(tmp_path / "cut", find)
        assert not complete
        reached.append(match.time)
    assert reached == sorted(reached)
    assert reached[-1] > 4


def test_a_replay_that_goes_differently_says_so(tmp_path):
    journal_five_seconds(tmp_path / "j", meddle=lambda match: match.game.words.add("unrecorded"))
    with pytest.raises(UserError, match="replays differently"):
        replay(tmp_path / "j", find)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "not an ARsses journal"),
        (b"ARsses journal 2\n", "newer"),
        (b"ARsses journal 1\n", "ends before"),
        (b"ARsses journal 1\nnonsense", "damaged"),
    ],
)
def test_an_unusable_journal_is_refused_and_never_written_over(tmp_path, contents, cause):
    (tmp_path / "j").write_bytes(contents)
    with pytest.raises(UserError, match=cause):
        replay(tmp_path / "j", find)
    with pytest.raises(UserError, match="already exists"):
        journal_five_seconds(tmp_path / "j")
    assert (tmp_path / "j").read_bytes() == contents
