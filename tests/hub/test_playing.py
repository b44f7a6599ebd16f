import pytest

from arsses.engine.body import apart
from arsses.errors import UserError
from arsses.hub.playing import Order, play
from arsses.hub.room_files import SIMULATED_ROOM
from arsses.hub.setting import Setting
from arsses.titles.super_lasercon.content import SPAWN_RADIUS_M
from arsses.titles.super_lasercon.rules import SuperLasercon


def test_bots_fill_the_seats_asked_for_and_a_recording_keeps_their_number(tmp_path):
    video = tmp_path / "match.mp4"
    match = play(Order(SuperLasercon, record=video, players=4), Setting("sim", seconds=0.1), print)
    assert [match.state.inputs.players[seat].virtual for seat in match.state.seats] == [False, True, True, True]
    again = play(Order(SuperLasercon), Setting(str(video), room=SIMULATED_ROOM), print)
    assert again.state.seats == match.state.seats


def test_too_many_players_are_refused_before_a_camera_is_opened():
    with pytest.raises(UserError, match="from 2 to 8"):
        play(Order(SuperLasercon, players=9), Setting("no-such-video.mp4"), print)


def test_in_the_simulator_the_bot_that_wears_the_camera_walks_to_its_spawn_zone():
    match = play(Order(SuperLasercon, players=4), Setting("sim", seconds=2.5), print)
    zone = match.game.spawns[match.game.fighters[0].bound_for]
    assert apart(match.state.inputs.players[0].head.pose.position, zone) < SPAWN_RADIUS_M
