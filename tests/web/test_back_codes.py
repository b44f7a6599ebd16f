"""Spy Behind in real Chromium, with a film of a printed bib for the phone's camera."""

import pytest

from arsses.codes.payload import Kind, Payload
from arsses.hub.web.lobby import Choice
from arsses.hub.web.status import status_of
from arsses.hub.web.workers import Sight
from arsses.signals.controller import ControllerState
from arsses.signals.inputs import Inputs, PlayerInput
from arsses.signals.tracking import Marker
from arsses.sim.artwork import BATCH
from arsses.titles.spy_behind import SpyBehind
from tests.vision.test_tracker import far_bib
from tests.web.browsing import CHROMIUM, Handset, chromium
from tests.web.hosting import jpeg
from tests.web.test_evening import CAMERA, Party

THIRD = Payload(Kind.BIB, 3, BATCH).text


def test_one_bib_that_is_read_makes_every_phone_expect_its_batch():
    party = Party("spy-behind")
    party.evening.see(
        party.admit("Ana"), Sight(party.now, CAMERA, markers=(Marker(THIRD, 0.15, None, None, True, False),))
    )
    assert party.evening.expected == tuple(Payload(Kind.BIB, bib.number, BATCH).text for bib in SpyBehind.printables)
    party.evening.choose(Choice("cardfighter"))
    assert party.evening.expected == ()


def start_the_hunt(hub):
    """Two more join with Joy-Cons, and the time to scatter passes at once."""
    evening = hub.evening
    others = [evening.admit(name, "joycon") for name in ("Ben", "Cai")]
    hub.chores.append(lambda: [guest.device.hear(ControllerState(), evening.clock()) for guest in others])
    hub.chores[-1]()
    evening.lobby.guests[0].ready = True
    match = evening.start()
    while match.state.phase != "stalk":
        match.step(Inputs(dict.fromkeys(range(3), PlayerInput())))


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
def test_with_no_room_a_phone_captures_a_back_code_that_is_too_far_to_read(hub, tmp_path):
    evening = hub.evening
    options = {option.name: option.least for option in SpyBehind.options}
    hub.on_loop(lambda: evening.choose(Choice("spy-behind", options=options)))
    evening.bib_batch = BATCH
    with chromium(tmp_path / "bib.mjpeg", [jpeg(frame.rgb, 90) for frame in far_bib()]) as browser:
        phone = Handset(browser, size=(480, 260))
        phone.join(hub.join_addresses[0])
        phone.until(lambda: evening.lobby.guests and evening.lobby.guests[0].device.look)
        hub.on_loop(lambda: start_the_hunt(hub))
        phone.until(lambda: phone.page.tap("#trigger button") or evening.match.scores[0])
        assert evening.match.scores == {0: 1, 1: 0, 2: 0}
        assert set(evening.match.game.benched) == {0, 2}
        phone.until(lambda: any(call.speech == "Ana captured Cai" for call in hub.desk.spectator.calls_after(0)))
        assert phone.complaints == []


@pytest.mark.parametrize("title", ["spy-behind", "lasercon", "hunter-race"])
def test_phones_need_no_room_unless_bots_play_and_their_own_worlds_place_nobody(title):
    party = Party(title)
    party.evening.set_room(None)
    ana = party.admit("Ana")
    assert "Bots need a room" in party.evening.lacking()[0]
    ben = party.admit("Ben")
    match = party.evening.start()
    party.wait(0.5, ana, ben)
    assert match.time > 0
    assert match.game.trails.latest() == []


def test_a_wand_with_a_seat_of_its_own_is_sent_the_rules_and_then_the_huds_words_and_its_own_buttons():
    party = Party("black-list")
    ana = party.admit("Ana", "wand")
    assert status_of(party.evening, ana, True, []).summary.startswith("Remember your numbers")
    match = party.evening.start()
    party.wait(0.2, ana)
    match.game.spy = 1
    status = status_of(party.evening, ana, True, [])
    assert status.summary.startswith("Stand still. Bot 1 is the Spy")
    assert status.buttons == [("trigger", "Take")]
