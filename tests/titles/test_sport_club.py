"""Sport Club's rules, a sport at a time."""

import math

import pytest

from arsses.engine.body import apart, pointing
from arsses.engine.dice import Dice
from arsses.engine.match import Match
from arsses.engine.scenario import Scenario
from arsses.engine.setup import rectangle
from arsses.engine.simulation import simulate
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.web.guests import Device, Look
from arsses.hub.web.players import Blaster
from arsses.room.drawing import with_room
from arsses.room.room import Object, Room, Zone
from arsses.signals.controller import ControllerState
from arsses.signals.frames import ImuSample
from arsses.signals.inputs import Inputs
from arsses.sim.joycon.motions import carried
from arsses.titles.sport_club.archery.range import End
from arsses.titles.sport_club.archery.rules import Archery
from arsses.titles.sport_club.baseball.rules import Baseball
from arsses.titles.sport_club.baseball.score import Tally
from arsses.titles.sport_club.bowling.rules import Bowling
from arsses.titles.sport_club.bowling.score import Card
from arsses.titles.sport_club.flight import Roller
from arsses.titles.sport_club.golf.course import generated
from arsses.titles.sport_club.golf.rules import Golf
from arsses.titles.sport_club.hockey.rink import rink_in
from arsses.titles.sport_club.hockey.rules import Hockey
from arsses.titles.sport_club.strokes import Stroke, speed_for
from arsses.titles.sport_club.tennis.rules import Tennis
from arsses.titles.sport_club.tennis.score import Score

SPORTS = (Tennis, Bowling, Baseball, Golf, Hockey, Archery)
NORTH = math.pi / 2
SOFA = Object("Sofa", rectangle((-1.3, 0.0), 0.9, 2.0), 0.8)
LIVING_ROOM = Room(outline=rectangle((0.0, 0.0), 3.5, 4.0), objects=(SOFA,), base=(0.4, -0.6))


def started(title, mode=None, **settings):
    play = Scenario(title, mode, **settings)
    for seat in play.match.state.seats:
        while seat not in play.game.stands:  # twice, for someone near the furniture
            play.press(seat=seat)
    play.wait(0.1)
    return play


def swing(play, seat=0, heading=NORTH, **stroke):
    play.gesture(Stroke(**stroke).gesture(heading), seat)


def deliver(play, **stroke):
    play.hold("trigger")
    swing(play, **stroke)
    play.hold()
    play.wait(0.15)


def until(play, moment):
    play.wait_until(lambda: play.match.time >= moment - 1 / 60)


def rallying(**settings):
    """A ball is on its way to the player."""
    play = started(Tennis, options={"level": 3}, **settings)
    play.press()
    until(play, play.game.timing.due)
    swing(play, speed=5.0)
    play.wait_until(lambda: play.game.strokes == 2)
    return play


def returned(late=0.0, **stroke):
    play = rallying()
    until(play, play.game.timing.due + late)
    swing(play, **stroke)
    play.wait(0.3)
    return play.game


def test_deuce_needs_two_clear_points():
    score = Score()
    for side in (0, 1) * 3:
        score.award(side)
    calls = [score.called(["Ana", "Ben"])]
    for side in (0, 1, 1):
        assert not score.award(side)
        calls.append(score.called(["Ana", "Ben"]))
    assert calls == ["Deuce", "Advantage Ana", "Deuce", "Advantage Ben"]
    assert score.award(1)
    assert (score.games, score.server) == ([0, 1], 1)


def test_six_all_brings_a_tie_break_to_seven_with_the_serve_changing_every_two_points():
    score = Score(games=[6, 5], points=[0, 3])
    assert not score.over
    score.award(1)
    servers = []
    for side in (0, 1) * 6 + (0, 0):
        assert score.tie_break
        servers.append(score.server)
        score.award(side)
    assert servers[:6] == [0, 1, 1, 0, 0, 1]
    assert (score.over, score.games) == (True, [7, 6])


def test_two_mistimed_serves_lose_the_point():
    play, calls = started(Tennis), []
    for late in (-0.2, 0.25):
        play.wait_until(lambda: play.phase == "serve")
        play.press()
        until(play, play.game.timing.due + late)
        swing(play, speed=10.0)
        play.wait_until(lambda: play.phase == "between_points")
        calls.append(play.game.call)
    assert calls == ["Fault", "Double fault. 0-15"]


def test_timing_steers_a_tennis_ball_and_speed_and_twist_shape_it():
    wing = rallying().game.wing
    early, late = (returned(late).shot for late in (-0.08, 0.08))
    assert wing * early.flight.at(early.ends)[0] < -0.5 < 0.5 < wing * late.flight.at(late.ends)[0]
    assert returned(speed=40.0).shot.flight.velocity[1] > 2 * returned(speed=3.0).shot.flight.velocity[1]
    assert "Topspin" in returned(twist=-9.0 * wing).remark
    assert "Sliced" in returned(twist=9.0 * wing).remark
    assert returned(speed=9.0, wing=-wing).shot.power < returned(speed=9.0, wing=wing).shot.power / 2
    assert returned(-0.5).strokes == 2


def test_a_backswing_gives_way_to_the_stroke_that_follows_it():
    play = rallying()
    wing, due = play.game.wing, play.game.timing.due
    until(play, due - 0.15)
    swing(play, speed=5.0, wing=-wing)
    until(play, due)
    swing(play, speed=9.0, wing=wing)
    assert (play.game.strokes, play.game.shot.power) == (3, Stroke(speed=9.0).power)


def test_two_players_who_stand_apart_see_one_court_between_them():
    play = Scenario(Tennis, players=2)
    for seat, place in enumerate([(-2.0, 0.0), (2.0, 0.0)]):
        play.stand(seat, place)
        play.press(seat=seat)
    one, other = ({node.id: node.pose for node in play.view(seat).nodes} for seat in (0, 1))
    assert (one["court"], one["ball"]) == (other["court"], other["ball"])
    assert one["court"].position[:2] == (0.0, 0.0)


@pytest.mark.parametrize(
    ("balls", "total", "last"),
    [([10] * 12, 300, "XXX"), ([5] * 21, 150, "5/5"), ([9, 0] * 10, 90, "9-"), ([0] * 18 + [10, 0, 10], 20, "X-/")],
)
def test_a_bowling_card_counts_bonuses_through_the_tenth_frame(balls, total, last):
    card = Card()
    for pins in balls:
        assert not card.done
        card.record(pins)
    assert (card.done, card.totals()[-1], "".join(card.marks(9))) == (True, total, last)


def bowl(play, **stroke):
    play.wait_until(lambda: play.phase == "address")
    play.wait(0.1)
    deliver(play, **stroke)
    play.wait_until(lambda: play.phase == "reset")


def test_twelve_balls_hooked_into_the_pocket_score_300():
    play = started(Bowling)
    for _ in range(12):
        bowl(play, speed=9.0, across=0.33, twist=-8.0)
    play.wait(1)
    assert (play.match.scores, play.outcome.winners) == ({0: 300}, (0,))


def test_a_practice_swing_bowls_nothing_and_a_wild_one_finds_the_gutter():
    play = started(Bowling)
    swing(play)
    play.wait(1)
    assert play.phase == "address"
    bowl(play, across=0.7, twist=9.0)
    assert (play.game.call, play.game.cards[0].frames) == ("Gutter", [[0]])


def test_a_held_phone_bowls_although_its_camera_loses_the_room_in_the_swing():
    play, phone, blaster = started(Bowling), Device(), Blaster()
    start, head = play.match.time, play.match.state.inputs.players[0].head.pose

    def arm(time):
        """Lowered, swung forwards, and held out. Its gyro knows nothing of north."""
        down, up = (1 - math.cos(math.pi * min(max((time - at) / long, 0), 1)) for at, long in ((1, 1), (2.2, 0.35)))
        return Pose(rotation=pointing(0.0, 0.8 * (up - down))) @ Pose((0.6, 0.0, 0.0))

    felt = carried(arm)
    for tick in range(200):
        time, held = tick / 60, frozenset({"trigger"} if 50 < tick < 146 else ())
        phone.hear(ControllerState(buttons=held, samples=(ImuSample(time, *felt(time)),)), time)
        phone.see(Look(time, time, Camera.typical(64, 36), None if 1.2 < time < 3 else head))
        play.match.step(Inputs({0: blaster.read(phone, time)}))
    assert (play.phase, play.game.gutter_at) == ("roll", None)
    assert play.match.time - start == pytest.approx(200 / 60)


def test_friends_pass_one_headset_round():
    play = started(Bowling, options={"sharing": 2})
    bowl(play, speed=9.0, across=0.33, twist=-8.0)
    play.wait(5)
    assert "Pass the headset to Guest 1" in play.words()
    play.press()
    bowl(play, across=0.7, twist=9.0)
    assert [card.frames for card in play.game.cards] == [[[10]], [[0]]]


def test_a_tournament_of_four_is_two_semi_finals_and_a_final_between_their_winners():
    match, games = Match.start(Archery, "tournament", options={"rounds": 1, "sharing": 4}), {}

    def note(_):
        games[tuple(match.game.field)] = [match.game.total(place) for place in range(len(match.game.field))]

    simulate(match, on_frame=note)
    *semis, final = (field for field in games if field)
    assert sorted(semis[0] + semis[1]) == [0, 1, 2, 3]
    assert [games[semi][semi.index(through)] for semi, through in zip(semis, final, strict=True)] == [
        max(games[semi]) for semi in semis
    ]


@pytest.mark.parametrize("seed", range(3))
def test_nobody_watches_the_computer_play_itself_and_early_tennis_rounds_are_tie_breaks(seed):
    match, lengths = Match.start(Tennis, "tournament", seed=seed, options={"rounds": 1, "level": 3}), {}

    def note(_):
        if match.game.field:
            lengths[tuple(match.game.field)] = match.game.set.length

    summary = simulate(match, seed, skill=0.0, on_frame=note)
    assert [(0 in field, length) for field, length in lengths.items()] == [(True, 0)]
    assert summary.reason.startswith("Knocked out by")


@pytest.mark.parametrize(("title", "far_end"), [(Bowling, "pin:9"), (Golf, "flag"), (Tennis, "player:1")])
def test_a_ground_shrinks_to_end_at_the_wall(title, far_end):
    def ends_at(wall_m):
        play = started(title, room=Room(outline=rectangle((0.0, 0.0), 6.0, 2 * wall_m), base=(0.0, 0.0)))
        return next(node.pose.position[1] for node in play.view().nodes if node.id == far_end)

    wall_m = 0.8 * ends_at(20.0)
    assert 0.8 * wall_m < ends_at(wall_m) < wall_m + 0.3


def test_a_swing_that_meets_nothing_still_shows_and_the_pitcher_winds_up():
    play = started(Baseball)
    play.wait(0.5)
    swing(play)
    clips = {node.id: node.clip for node in play.view().nodes}
    assert (play.phase, clips["held"], clips["pitcher"]) == ("wind_up", "swing", "throw")


def test_a_phone_offers_each_ballplayer_only_the_buttons_of_their_position():
    play = started(Baseball, players=4)
    offered = (play.game.buttons_of(seat, play.phase, play.match.state.setup) for seat in range(4))
    assert [[button.label for button in buttons[:1]] for buttons in offered] == [[], ["Hold the ball"], [], ["Catch"]]


def test_each_baseball_level_gives_up_fewer_runs():
    def runs(level):
        match = Match.start(Baseball, options={"level": level})
        simulate(match, skill=0.6)
        return match.game.total(0)

    easy, middling, hard = map(runs, (1, 2, 3))
    assert easy > middling > hard
    assert easy >= hard + 6


@pytest.mark.parametrize(("before", "after", "runs"), [([1, 2, 3], [1, 2, 3], 1), ([3], [1, 3], 0), ([1], [1, 2], 0)])
def test_a_walk_moves_only_forced_runners_and_scores_with_the_bases_loaded(before, after, runs):
    tally = Tally(runners=before)
    assert [tally.ball() for _ in range(4)][-1] == "Walk"
    assert (tally.runners, tally.runs, tally.balls) == (after, [runs, 0], 0)


def test_a_foul_is_never_the_third_strike_and_the_home_side_wins_as_soon_as_it_leads_at_the_end():
    tally = Tally(length=1, half=1, runs=[1, 0], runners=[2])
    for _ in range(4):
        tally.foul()
    assert (tally.strikes, tally.outs, tally.over) == (2, 0, False)
    tally.hit(4)
    assert (tally.runs, tally.over) == ([1, 2], True)


def batted(late, speed, **settings):
    play = started(Baseball, **settings)
    play.wait_until(lambda: play.phase == "delivered" and play.game.pitch.wide_m == 0)
    until(play, play.game.pitch.due + late)
    swing(play, speed=speed)
    play.wait_until(lambda: play.phase != "delivered")
    return play


def test_a_well_timed_bat_clears_the_fence_an_early_one_is_foul_and_a_late_one_a_strike():
    assert batted(0.0, 10.0).game.hit.bases == 4
    assert batted(-0.17, 10.0).game.hit.call == "Foul"
    assert batted(0.33, 10.0).game.call.startswith("Strike")


def test_running_earns_an_extra_base_where_there_is_room_and_nobody_has_to():
    runner, idler = batted(0.0, 3.0), batted(0.0, 3.0)
    earned = runner.game.hit.bases
    for base in runner.game.diamond[: earned + 1]:
        runner.walk(0, base)
    idler.wait(4)
    assert (idler.game.tally.runners, runner.game.tally.runners) == ([earned], [earned + 1])
    cramped = batted(0.0, 3.0, room=LIVING_ROOM)
    assert (cramped.game.hit.bases, cramped.game.diamond) == (earned, [])


def test_a_pitcher_bends_the_ball_with_the_wrist_and_a_catcher_must_hold_it():
    play = started(Baseball, players=4)
    game = play.game
    assert (game.batter, game.pitcher, game.catcher) == (0, 1, 3)
    for catches in (True, False):
        play.wait_until(lambda: play.phase == "wind_up")
        game.tally.runners = [3]
        play.hold("trigger", seat=1)
        swing(play, 1, game.stands[1].heading, twist=8.0)
        play.hold(seat=1)
        play.wait_until(lambda: play.phase == "delivered")
        until(play, game.pitch.due - (0 if catches else 0.5))
        play.press(seat=3)
        play.wait(0.95)
        assert "Curveball" in play.words()
        assert (game.call, game.tally.runs[0]) == (("Strike 1", 0) if catches else ("Dropped! Ball 1", 1))


def test_holes_get_harder_and_the_caddies_line_always_finishes_them():
    first, last = generated(1, Dice.seeded(0)), generated(10, Dice.seeded(0))
    assert (len(last.spine), len(last.hazards), -last.width) > (len(first.spine), len(first.hazards), -first.width)
    for seed in range(3):
        match = Match.start(Golf, seed=seed, options={"rounds": 18})
        simulate(match, seed, skill=1.0)
        assert max(match.game.cards[0]) <= 2


def test_a_room_course_runs_between_spawn_points_and_its_water_costs_a_stroke():
    pond = Zone("Water", rectangle((1.0, 0.0), 0.6, 0.6))
    room = Room(outline=LIVING_ROOM.outline, zones=(pond,), spawns=((1.0, -1.5), (1.0, 1.5)))
    play = started(Golf, "room", room=room)
    assert next(node for node in play.view().nodes if node.id == "flag").pose.position[:2] == (1.0, 1.5)
    deliver(play, speed=speed_for(play.game.lined_up.power))
    play.wait(3)
    assert (play.game.call, play.game.strokes, play.game.ball.place) == ("In the water", 2, play.game.hole.spine[0])


def test_a_puck_rebounds_from_furniture_however_fast_it_goes():
    for speed in (2.0, 500.0):
        puck = Roller((0.5, 0.0), (-speed, 0.0))
        while not puck.roll(1 / 60, 0.0, LIVING_ROOM, 0.05):
            pass
        assert (puck.place[0], puck.velocity[0] > 0) == (pytest.approx(-0.8), True)


def test_the_rink_keeps_to_the_free_floor_and_only_a_puck_between_the_posts_scores():
    rink = rink_in(LIVING_ROOM)
    assert all(
        LIVING_ROOM.space.is_free(rink.goal(side, post * rink.half_mouth)) for side in (0, 1) for post in (-1, 1)
    )
    assert rink.scorer(rink.goal(1, out=2.0), rink.goal(1, out=-2.0)) == 0
    assert rink.scorer(rink.goal(1, 0.8, 0.1), rink.goal(1, 0.8, -0.1)) is None


def test_an_attacker_takes_the_puck_and_a_soft_shot_at_the_goalkeeper_is_saved():
    play = started(Hockey)
    play.stand(0, (0.0, -1.2))
    play.aim(0, (0.0, 0.0, 0.0))
    play.wait_until(lambda: play.game.holder == 0)
    play.game.skaters[2].idle_until = math.inf  # the other attacker keeps out of it
    play.game.skaters[2].blade = (1.5, 0.0)
    swing(play, speed=3.0)
    play.wait_until(lambda: play.game.puck.velocity[1] < 0, within=2)
    assert play.game.goals == [0, 0]
    assert apart(play.game.puck.place, play.game.skaters[3].blade) < 0.3


def test_a_goal_leaves_the_puck_in_the_net_and_then_drops_it_nearer_the_side_that_conceded():
    play = started(Hockey)
    play.wait_until(lambda: play.phase == "play")
    rink = rink_in(play.match.room)
    play.game.puck = Roller(rink.goal(1, 0.4, 0.02), (0.0, 5.0))
    play.wait(1)
    assert (play.game.goals, rink.venue.local(play.game.puck.place)[1] > rink.half_length) == ([1, 0], True)
    play.wait(1)
    assert (play.phase, 0 < rink.venue.local(play.game.puck.place)[1] < 1) == ("face_off", True)


@pytest.mark.parametrize(
    ("end", "held_s", "rings"), [(End(5.0), 1.1, {10}), (End(5.0), 0.4, {7, 8, 9}), (End(11.0, 4.0), 1.1, {4, 5})]
)
def test_an_arrow_aimed_at_the_gold_drops_with_a_short_draw_and_with_distance_and_wind(end, held_s, rings):
    play = started(Archery)
    play.game.end = end
    play.aim(0, (0.0, end.distance, 1.3 - 0.16))  # the sight is taken from the eye, which is above the hand
    play.hold("trigger")
    play.wait(held_s)
    play.hold()
    play.wait(1)
    assert play.game.total(0) in rings


def test_someone_too_near_the_furniture_is_shown_a_better_place_and_furniture_hides_no_ball():
    play = Scenario(Tennis, room=LIVING_ROOM)
    play.stand(0, (-0.6, 0.0))
    play.press()
    assert "little room to swing" in play.words()
    play.walk(0, play.view().nodes[0].pose.position[:2])
    play.press()
    play.wait(0.1)
    assert play.phase == "serve"
    assert "occluder" not in {prism.style for prism in with_room(play.view(), LIVING_ROOM, (0.0, 0.0, 1.6)).prisms}


@pytest.mark.parametrize("title", SPORTS, ids=lambda title: title.name)
def test_in_a_small_room_a_precise_player_beats_the_middling_computer_and_far_outdoes_a_sloppy_one(title):
    options = {"level": 2, "rounds": 4 if title.turn_based else 2} | ({"rivals": 1} if title.turn_based else {})

    def margin(skill):
        match = Match.start(title, seed=3, room=LIVING_ROOM, options=options)
        assert simulate(match, 3, skill=skill).finished
        return match.game.total(0) - match.game.total(1)

    assert margin(1.0) >= max(margin(0.0), 0) + 2
