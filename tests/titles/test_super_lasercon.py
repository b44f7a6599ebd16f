import pytest

from arsses.engine.body import apart
from arsses.engine.dice import Dice
from arsses.engine.match import Match
from arsses.engine.scenario import Scenario
from arsses.engine.setup import FIELD, rectangle
from arsses.engine.simulation import simulate
from arsses.room.room import Object, Room, square
from arsses.titles.super_lasercon.content import ITEMS, WEAPONS
from arsses.titles.super_lasercon.rules import SuperLasercon
from arsses.titles.super_lasercon.state import Fighter

WALL = Object("pylon", rectangle((1.5, 0), 0.8, 0.8), 2.0)


def battle(mode="frag", **options):
    """Three players on an empty floor with no Boxes: 1 is three metres ahead of 0, and 2 is far behind."""
    play = Scenario(SuperLasercon, mode, 3, room=Room(outline=square(20), base=(0, 0)), options={"cover": 0, **options})
    play.wait(0.1)
    play.game.next_box = 1e9
    for seat in range(3):
        respawn(play, seat)
    play.wait_until(lambda: play.phase == "battle")
    for seat, place in enumerate([(0, 0), (3, 0), (-8, 0)]):
        play.stand(seat, place)
    play.wait(0.2)
    return play


def respawn(play, seat):
    play.stand(seat, play.game.spawns[play.game.fighters[seat].bound_for])


def arm(play, weapon, ammunition=5):
    play.game.fighters[0].weapon, play.game.fighters[0].ammunition[weapon] = weapon, ammunition


def defeat(play, seat=1):
    play.stand(seat, (3, 0))
    play.wait(2.1)
    play.game.fighters[seat].hp = 1
    play.shoot(0, at=seat)


def blips(play, seat):
    [radar] = [panel.rows[0] for panel in play.view(seat).hud if panel.corner == "top-right"]
    return [mark for mark in radar.marks[5:] if mark.rounding == 1]


def test_everyone_walks_to_a_zone_of_their_own_and_then_a_countdown_starts_the_battle():
    play = Scenario(SuperLasercon, players=3)
    play.wait(6)
    zones = [play.game.fighters[seat].bound_for for seat in range(3)]
    assert (len(play.game.spawns), len(set(zones))) == (4, 3)
    for seat, zone in enumerate(zones):
        assert play.phase == "muster"
        assert f"Go to zone {zone + 1}" in play.words(seat)
        play.walk(seat, to=play.game.spawns[zone])
    assert play.phase == "countdown"
    play.shoot(0, at=1)
    play.wait(4)
    assert play.phase == "battle"
    assert {"Hp 100", "Shield 0"} <= {row.text for row in play.view(1).hud[0].rows}


def test_the_shield_takes_damage_first_and_the_rest_goes_to_hp():
    play = battle()
    play.game.fighters[1].shield = 5
    play.shoot(0, at=1)
    assert (play.game.fighters[1].shield, play.game.fighters[1].hp) == (0, 93)


def test_a_defeated_players_gun_is_dead_until_they_walk_to_their_zone():
    play = battle()
    defeat(play)
    assert play.match.scores == {0: 1, 1: -1, 2: 0}
    assert "Player 1 defeated Player 2" in play.words(2)
    assert "defeated" in [cue.rumble for cue in play.cues(1)]
    play.shoot(1, at=0)
    assert play.game.fighters[0].hp == 100
    play = play.saved_and_reloaded()
    play.walk(1, to=play.game.spawns[play.game.fighters[1].bound_for])
    play.shoot(1, at=0)
    play.shoot(0, at=1)  # too soon: a fresh spawn is safe for a moment
    assert (play.game.fighters[0].hp, play.game.fighters[1].hp) == (88, 100)


def test_frag_ends_on_the_clock_and_survival_with_the_last_one_standing():
    frag, survival = battle(time=30), battle("survival", time=30, lives=2)
    defeat(frag)
    for play in frag, survival:
        play.wait(30)
    assert (frag.outcome.winners, survival.outcome) == ((0,), None)
    for seat in 1, 2:
        defeat(survival, seat)
        respawn(survival, seat)
        survival.wait(0.2)
        defeat(survival, seat)
    assert (survival.outcome.winners, survival.match.scores) == ((0,), {0: 2, 1: 0, 2: 0})


@pytest.mark.parametrize(
    ("weapon", "place", "aim", "cover", "damage"),
    [
        ("Blaster", (3, 0), 1, (WALL,), 0),
        ("Railgun", (3, 0), 1, (WALL,), 55),
        ("Scatter gun", (3, 0), (3, 0.6, 1.2), (), 40),
        ("Scatter gun", (7, 0), 1, (), 0),
        ("Rocket", (3, 0), (3, 1.2, 0), (), 45),
        ("Rocket", (3, 0), 1, (), 60),
        ("Rocket", (2.5, 0), 1, (WALL,), 0),
    ],
)
def test_each_weapon_has_its_own_way_of_hitting(weapon, place, aim, cover, damage):
    play = battle()
    play.game.pieces = cover
    arm(play, weapon)
    play.stand(1, place)
    play.shoot(0, at=aim)
    assert 100 - play.game.fighters[1].hp == damage


def test_the_rifle_fires_while_held_until_it_is_empty_and_x_changes_weapon():
    play = battle()
    arm(play, "Pulse rifle")
    play.press("x")
    assert "Blaster" in play.words()
    play.press("x")
    assert "Pulse rifle   5" in play.words()
    play.aim(0, at=1)
    play.hold("trigger")
    play.wait(2)
    assert (play.game.fighters[1].hp, play.game.fighters[0].weapon) == (60, "Blaster")


def test_the_four_objects_are_on_the_cross_and_run_out():
    play = battle()
    play.game.fighters[0].items = dict.fromkeys(ITEMS, 1)
    assert not blips(play, 0)
    play.press("up")
    assert len(blips(play, 0)) == 2
    play.press("left")
    play.shoot(1, at=0)
    assert play.game.fighters[0].hp == 100
    play.aim(0, at=(3, 0.5, 0))
    for button in "right", "right", "down":
        play.press(button)
    play.wait(2.5)
    assert play.game.fighters[1].hp == 40
    play.walk(2, to=(0, 0.5))
    assert (play.game.fighters[0].hp, play.game.fighters[2].hp) == (100, 30)


def test_a_box_exposes_its_opener_and_opens_only_by_shooting_the_circles_and_following_the_lines():
    play = battle()
    play.game.boxes = ((0, 4),)
    assert not play.match.plan().pins
    play.walk(0, to=(0, 2.3))
    assert (len(blips(play, 1)), [pin.seat for pin in play.match.plan().pins]) == (1, [0])
    lock = play.game.fighters[0].lock
    for circle in lock.circles:
        play.shoot(0, at=lock.in_room(circle))
    assert lock.shot == 1
    for _ in range(2):
        for step in range(11):
            play.aim(0, at=lock.in_room(lock.on_line(step / 10)))
        play.shoot(0)
    assert (play.game.boxes, blips(play, 1)) == ((), [])
    assert "Found: " in play.words()


def test_boxes_hold_medikits_armor_every_weapon_and_every_object():
    dice, found = Dice.seeded(0), {}
    for _ in range(200):
        fighter = Fighter(hp=60)
        found[fighter.open_box(dice)] = fighter
    assert found.keys() == {"Medikit", "Armor", *WEAPONS, *ITEMS} - {"Blaster"}
    assert (found["Medikit"].hp, found["Armor"].shield, found["Railgun"].ammunition) == (100, 50, {"Railgun": 6})


def test_standing_inside_cover_burns_and_exposes_but_never_on_doubt():
    play = battle()
    play.game.pieces = (WALL,)
    play.doubt(1, 0.5)
    play.stand(1, (1.5, 0))
    play.wait(1)
    assert play.game.fighters[1].hp == 100
    play.doubt(1, 0)
    play.wait(1)
    assert play.game.fighters[1].hp <= 90
    assert blips(play, 0)


def test_a_spectator_sees_no_player():
    play = battle()
    play.shoot(0, at=1)
    assert not (play.view(None).nodes or play.view(None).lines or play.view(None).labels)


@pytest.mark.parametrize("room", [FIELD, Room(outline=square(2)), Room()], ids=["field", "tiny", "undrawn"])
def test_bots_fight_in_any_room_among_cover_that_leaves_the_zones_clear(room):
    match = Match.start(SuperLasercon, players=4, room=room)
    simulate(match, seconds=60)
    game = match.game
    assert any(fighter.defeats for fighter in game.fighters.values())
    assert bool(game.pieces) == (room is FIELD)
    assert all(apart(corner, zone) > 0.6 for piece in game.pieces for corner in piece.perimeter for zone in game.spawns)
    assert "android" in {node.model for node in match.peek(0).nodes}
