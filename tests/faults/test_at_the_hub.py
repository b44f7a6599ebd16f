"""Faults in the middle of an evening, in simulated time. tests/web/test_serve.py kills the real command."""

import asyncio
import time
from datetime import datetime, timedelta
from functools import partial

import msgspec
import pytest

from arsses.devices.joycon.driver import JoyCons
from arsses.hub.keeper import Keeper
from arsses.hub.web import certificate, keeping, network, server
from arsses.hub.web.lobby import Choice
from arsses.hub.web.local import HubJoyCons
from arsses.hub.web.phones import Phones
from arsses.hub.web.server import Hub
from arsses.signals.controller import ControllerState
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import SimJoyCon
from arsses.view.view import Cue
from tests.web.hosting import LOOPBACK
from tests.web.test_evening import SEATED, Party


class Night(Party):
    """The hub's own tick, chores included."""

    def __init__(self, *arguments, **choice):
        super().__init__(*arguments, **choice)
        with network.listen(LOOPBACK, 0) as listener:
            self.hub = Hub(self.evening, None, listener, [LOOPBACK])

    def wait(self, seconds, *present, **state):
        for _ in range(round(30 * seconds)):
            self.now += 1 / 30
            for guest in present:
                guest.device.hear(ControllerState(**state), self.now)
                self.show(guest, SEATED)
            assert self.hub.tick()

    def words(self, seat):
        return " ".join(getattr(row, "text", "") for panel in self.evening.match.peek(seat).hud for row in panel.rows)


@pytest.fixture(autouse=True)
def prompt_disk(monkeypatch):
    """Each write has ended by the next tick."""
    monkeypatch.setattr(server, "Keeper", partial(Keeper, live=False))


def after_a_kill(night):
    night.hub._keeper._writing.take()
    return Party(kept=keeping.read_kept()).evening


def test_a_kill_loses_no_guest_no_start_and_under_a_second_of_play():
    night = Night("cardfighter")
    night.wait(0.1)
    ana = night.admit("Ana")
    night.wait(1 / 30, ana)
    assert after_a_kill(night).lobby.with_key(ana.key).name == "Ana"
    match = night.evening.start()
    night.wait(1 / 30, ana)
    assert after_a_kill(night).match
    for _ in range(9):
        night.wait(0.3, ana)
        assert match.time - after_a_kill(night).match.time < 1.1


def test_on_a_full_disk_the_evening_goes_on_says_so_once_and_catches_up(disk, caplog):
    night = Night("cardfighter")
    ana = night.admit("Ana")
    match = night.evening.start()
    night.wait(2, ana)
    with disk:
        after_a_kill(night)
        disk.fill()
        night.wait(3, ana)
        assert after_a_kill(night).match.time < 2
    assert match.time > 4.9
    night.wait(1.2, ana)
    assert after_a_kill(night).match.time > 5
    told = [message.partition(" Cannot write ")[0] for message in caplog.messages]
    assert told == ["The evening is not being saved.", "The evening is being saved again."]
    assert told[1] in [call.speech for call in night.hub.desk.spectator.calls_after(0)]
    assert list(keeping.evening_file().parent.iterdir()) == [keeping.evening_file()]


def test_a_chore_that_keeps_failing_is_logged_once_and_stops_nothing(caplog):
    night = Night("cardfighter")
    night.hub.chores.insert(0, lambda: 1 / 0)
    ana = night.admit("Ana")
    night.evening.start()
    night.wait(2, ana)
    assert night.evening.match.time > 1.9
    assert after_a_kill(night).match
    assert len(caplog.messages) == 1


def test_a_title_that_was_uninstalled_leaves_its_guests_in_the_lobby():
    night = Night()
    night.admit("Ana")
    night.evening.lobby.choice = Choice("darts")
    keeping.write_kept(night.evening.snapshot())
    later = after_a_kill(night)
    assert (later.title, [guest.name for guest in later.lobby.guests]) == (None, ["Ana"])


def test_a_stalled_phone_lets_go_of_its_trigger_and_the_rest_play_on():
    night = Night("super-lasercon")
    ana, ben = night.admit("Ana"), night.admit("Ben")
    match = night.evening.start()
    night.wait(1, ana, ben, buttons=frozenset({"trigger"}))
    night.wait(2, ben)
    assert not match.state.inputs.players[0].buttons
    assert match.time > 2.9


def test_a_match_does_not_start_itself_without_a_guest_whose_phone_stalls_for_a_moment():
    night = Night("cardfighter")
    night.evening.starts_itself = True
    ana, _ = night.admit("Ana"), night.admit("Ben")
    ana.ready = True
    night.wait(8, ana)
    assert night.evening.match is None
    night.wait(4, ana)
    assert night.evening.match.state.seats == (ana.seat,)


def test_a_game_in_turns_waits_for_a_stalled_phone_by_name():
    night = Night("monster-cards")
    ana, ben = night.admit("Ana"), night.admit("Ben")
    match = night.evening.start()
    night.wait(1, ana, ben)
    night.wait(5, ben)
    assert "Paused Waiting for Ana to reconnect" in night.words(ben.seat)
    night.wait(1.2, ana, ben)
    assert not match.paused


def test_a_phone_that_wakes_is_not_shaken_by_old_cues_and_its_clock_may_have_stood_still():
    def report(**fields):
        return msgspec.json.decode(asyncio.run(phones.report(visit, msgspec.json.encode(fields))))

    night = Night("super-lasercon")
    phones = Phones(night.evening, type("Workers", (), {"ready": True}))
    join = {"token": night.evening.join_token, "visit": "first-load"}
    visit = phones.visit(msgspec.json.decode(phones.join(msgspec.json.encode(join)))["key"] + ".first-load")
    night.evening.start()
    report(offset=night.now - 50)
    visit.guest.device.cues.append((night.now, Cue(rumble="defeated")))
    night.now += 600
    assert report(offset=night.now - 51, edges=[(1, 50.9, "trigger", True)])["cues"] == []
    night.evening.tick()
    assert night.evening.inputs.players[0].pulls[0].time == pytest.approx(night.now - 0.1)


def test_a_hub_that_slept_for_an_hour_plays_none_of_it():
    night = Night("cardfighter")
    ana = night.admit("Ana")
    match = night.evening.start()
    night.wait(1, ana)
    night.now += 3600
    night.wait(1)
    assert (match.paused, ana.seat) == (True, 0)
    night.wait(2, ana)
    assert 1.5 < match.time < 2.5


@pytest.mark.parametrize("hours", [-30, 30])
def test_a_step_of_the_wall_clock_changes_nothing_in_play_and_a_restart_still_finds_the_match(monkeypatch, hours):
    night, wall = Night("cardfighter"), time.time
    ana = night.admit("Ana")
    match = night.evening.start()
    night.wait(1, ana)
    monkeypatch.setattr(time, "time", lambda: wall() + 3600 * hours)
    night.wait(2, ana)
    assert match.time == pytest.approx(3, abs=0.05)
    assert after_a_kill(night).match.time > 1.9


def test_an_evening_that_is_half_a_day_old_is_over(monkeypatch):
    night, wall = Night(), time.time
    night.wait(0.1)
    assert after_a_kill(night).join_token == night.evening.join_token
    monkeypatch.setattr(time, "time", lambda: wall() + 3600 * 13)
    assert after_a_kill(night).join_token != night.evening.join_token


def test_a_certificate_made_while_the_clock_ran_ahead_is_made_again(monkeypatch):
    class Ahead(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=30)

    with monkeypatch.context() as patch:
        patch.setattr(certificate, "datetime", Ahead)
        early = certificate.kept_certificate([LOOPBACK]).read_bytes()
    assert certificate.kept_certificate([LOOPBACK]).read_bytes() != early


def test_a_joycon_that_drops_in_a_rumble_pauses_its_game_and_comes_back_still_to_its_seat():
    def wait(seconds):
        for _ in range(round(30 * seconds)):
            joycons.wait(1 / 30)
            night.wait(1 / 30)

    night, joycon = Night("lasercon"), SimJoyCon()
    with JoyCons(bus := SimBus(joycon)) as joycons:
        night.hub.chores.append(HubJoyCons(night.evening, joycons, live=False).poll)
        wait(2)
        match, (guest,) = night.evening.start(), night.evening.lobby.guests
        guest.device.cues.append((night.now, Cue(rumble="defeated")))
        wait(0.5)
        assert joycon.amplitudes[-1][1]
        bus.unplug(joycon)
        wait(2)
        assert "Paused Reconnect your controller" in night.words(0)
        bus.plug(joycon)
        wait(4)
        assert (night.evening.lobby.guests, guest.seat, match.paused) == ([guest], 0, False)
        assert {amplitude for _, amplitude in joycon.amplitudes} == {0}


def test_a_rumble_that_a_killed_hub_left_on_is_stopped_by_the_next():
    killed = JoyCons(bus := SimBus(joycon := SimJoyCon()))
    killed.wait(2)
    killed.rumble(0, "defeated")
    killed.wait(0.3)
    assert joycon.amplitudes[-1][1]
    with JoyCons(bus) as joycons:
        joycons.wait(0.1)
        assert not joycon.amplitudes[-1][1]
