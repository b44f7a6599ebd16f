"""The evening in simulated time, with no sockets."""

import math

import numpy as np
import pytest

from arsses.codes.payload import Kind, Payload
from arsses.devices.joycon.driver import JoyCons
from arsses.engine.state import sealed
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import UP, Pose, rotate, turn_about
from arsses.hub.web import keeping
from arsses.hub.web.evening import Evening
from arsses.hub.web.lobby import Choice
from arsses.hub.web.local import HubJoyCons, HubScreen
from arsses.hub.web.network import ranked
from arsses.hub.web.players import as_blaster
from arsses.hub.web.workers import Sight
from arsses.render.window import Controls
from arsses.room.room import quick_room
from arsses.signals.controller import ButtonEdge, ControllerState
from arsses.signals.frames import Frame, ImuSample
from arsses.signals.inputs import CardInput, Located
from arsses.signals.tracking import Marker, Tracking
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import SimJoyCon
from arsses.view.scene import on_card

CAMERA = Camera.typical(1280, 720)
LOOKING_NORTH = Pose.looking((0, 0, 1.5), (0, 1, 1.5))
SEATED = Pose.looking((0, -0.4, 0.3), (0, 0, 0))
CARDS = {Payload(Kind.FIGHTER, number, "AAAA").text: Pose((0.1 * number, 0, 0)) for number in (1, 2, 3)}
FIRST = next(iter(CARDS))


class Party:
    def __init__(self, title=None, kept=None, **choice):
        self.now = 1000.0
        self.evening = Evening(kept, clock=lambda: self.now)
        self.evening.set_room(quick_room("anchor", 0.15, side=8))
        if title:
            self.evening.choose(Choice(title, **choice))

    def admit(self, name, kind="held"):
        guest = self.evening.admit(name, kind)
        guest.device.heard_at = self.now
        return guest

    def wait(self, seconds, *present):
        for _ in range(round(30 * seconds)):
            self.now += 1 / 30
            for guest in present:
                guest.device.hear(ControllerState(), self.now)
                self.show(guest, SEATED)
            self.evening.tick()

    def show(self, guest, pose, world_from_table=None, **first_card):
        """A frame of the table, from a phone with a world of its own."""
        own = world_from_table or Pose()
        cards = {
            text: CardInput(Located(own @ place, self.now), 0.045, **(first_card if text == FIRST else {}))
            for text, place in CARDS.items()
        }
        self.evening.see(guest, Sight(self.now, CAMERA, own @ pose, (), cards))


def test_a_match_starts_itself_once_everyone_is_ready_and_bots_fill_the_seats():
    party = Party("cardfighter", seats=3)
    party.evening.starts_itself = True
    ana, ben = party.admit("Ana"), party.admit("Ben")
    ana.ready = True
    party.wait(0.2, ana, ben)
    assert party.evening.match is None
    ben.ready = True
    party.wait(1, ana, ben)
    assert [entrant.name for entrant in party.evening.match.state.setup.lobby] == ["Ana", "Ben", "Bot 1"]
    assert party.evening.match.time > 0.5
    assert party.admit("Cy").seat == 2
    assert party.admit("Di").seat is None
    party.evening.dismiss(ana)
    assert party.evening.bot_seats == [0]


def test_each_guest_gets_its_own_seats_view_and_a_fixed_camera_a_spectators():
    party = Party("super-lasercon")
    guests = party.admit("Ana"), party.admit("Ben"), party.admit("Shelf", "camera")
    match = party.evening.start(seed=1)
    party.wait(8, *guests)
    huds = [party.evening.outlook(guest)[0].hud for guest in guests]
    assert huds == [match.peek(seat).hud for seat in (0, 1, None)]
    assert len(set(huds)) == 3


def test_a_dropped_phone_keeps_its_seat_and_the_match_waits():
    party = Party("cardfighter")
    ana = party.admit("Ana")
    match = party.evening.start()
    party.wait(1, ana)
    party.wait(5)
    assert match.paused
    party.wait(2, ana)
    assert (ana.seat, match.paused) == (0, False)


def test_the_evening_survives_a_restart(home):
    party = Party("cardfighter")
    ana = party.admit("Ana")
    match = party.evening.start()
    party.wait(2, ana)
    keeping.write_kept(party.evening.snapshot())
    later = Party(kept=keeping.read_kept()).evening
    assert (later.join_token, later.lobby.with_key(ana.key).seat) == (party.evening.join_token, 0)
    assert (later.match.time, later.match.paused) == (match.time, True)


@pytest.mark.parametrize(("content", "cause"), [(b"junk", "damaged"), (sealed({"version": 2}), "newer")])
def test_an_unreadable_evening_is_refused_and_left_alone(content, cause):
    keeping.write_kept(content)
    with pytest.raises(UserError, match=cause):
        keeping.read_kept()
    assert keeping.evening_file().read_bytes() == content


def test_names_are_cut_to_printable_text_and_told_apart():
    party = Party()
    names = [party.admit(name).name for name in ("Ana", " Ana\n", "\x1b[2J\u202e<b>", "", "x" * 99)]
    assert names == ["Ana", "Ana 2", "[2J<b>", "Player 4", "x" * 16]


def test_a_ninth_player_is_refused_until_someone_has_long_been_gone():
    party = Party()
    for _ in range(8):
        party.admit("Ana")
    with pytest.raises(UserError, match="seats are taken"):
        party.admit("Ben")
    party.admit("Shelf", "camera")
    party.now += 301
    party.admit("Ben")
    assert len(party.evening.lobby.players) == 8


def test_a_title_that_needs_a_room_says_so():
    party = Party("super-lasercon")
    party.evening.set_room(None)
    party.admit("Ana")
    with pytest.raises(UserError, match="needs a room"):
        party.evening.start()


def test_two_phones_share_a_table_by_its_cards_alone():
    party = Party("cardfighter")
    ana, ben = party.admit("Ana"), party.admit("Ben")
    bens_world, opposite = Pose((3, -1, 0.5), turn_about((1, 2, 3), 2.0)), Pose.looking((0, 0.4, 0.3), (0, 0, 0))
    party.show(ana, SEATED)
    party.show(ben, opposite, bens_world)
    assert ben.device.look.pose.position == pytest.approx(opposite.position)

    party.now += 0.1
    party.show(ben, opposite, bens_world, face_up=False)
    party.now += 0.1
    party.show(ana, SEATED, seen=False)  # a hand is in her way
    party.evening.tick()
    assert not party.evening.inputs.cards[FIRST].face_up


def test_a_shot_is_aimed_and_timed_as_it_was_at_the_press():
    party = Party("super-lasercon")
    ana, offset, rate = party.admit("Ana"), 900.0, 1.0
    party.evening.start()
    ana.device.offset, end = offset, party.now - offset
    turning_left = as_blaster((0, -rate, 0)), as_blaster((0, -9.81, 0))
    samples = tuple(ImuSample(end - back / 60, *turning_left) for back in range(60, -1, -1))
    party.evening.see(ana, Sight(end - 0.3, CAMERA, LOOKING_NORTH))
    ana.device.hear(ControllerState(edges=(ButtonEdge(end - 0.1, "trigger", True),), samples=samples), party.now)
    party.evening.tick()
    (pull,) = party.evening.inputs.players[0].pulls
    assert pull.time == pytest.approx(party.now - 0.1)
    expected = rotate(turn_about(UP, 0.2 * rate), (0, 1, 0))
    assert rotate(pull.wand.pose.rotation, (1, 0, 0)) == pytest.approx(expected, abs=0.01)


def test_a_press_cannot_be_dated_far_back():
    party = Party("super-lasercon")
    ana = party.admit("Ana")
    party.evening.start()
    ana.device.hear(ControllerState(edges=(ButtonEdge(party.now - 60, "trigger", True),)), party.now)
    party.evening.tick()
    assert party.evening.inputs.players[0].pulls[0].time == party.now - 0.5


def test_a_swing_of_the_phone_is_a_gesture():
    party = Party("cardfighter")
    ana = party.admit("Ana")
    party.evening.start()
    rates = [0.0] * 90 + [12 * math.sin(math.pi * step / 18) for step in range(18)] + [0.0] * 30
    gestures = []
    for rate in rates:
        party.now += 1 / 60
        sample = ImuSample(party.now, (0, 0, rate), (-0.5 * rate**2, 0, 9.81))
        ana.device.hear(ControllerState(samples=(sample,)), party.now)
        party.evening.tick()
        gestures += party.evening.inputs.players[0].gestures
    assert [gesture.name for gesture in gestures] == ["swing"]


@pytest.mark.parametrize(("across", "seat"), [(650, 1), (900, None)])
def test_a_bib_under_the_sight_is_sighted(across, seat):
    party = Party("super-lasercon")
    ana = party.admit("Ana")
    party.evening.start()
    corners = np.array([(-15.0, -15), (15, -15), (15, 15), (-15, 15)]) + np.array((across, 360))
    bib = Marker(Payload(Kind.BIB, 2, "AAAA").text, 0.15, None, corners, seen=True, resting=False)
    party.evening.see(ana, Sight(party.now, CAMERA, None, (bib,)))
    party.evening.tick()
    sighted = party.evening.inputs.players[0].sighted
    assert (sighted and sighted.seat) == seat


def test_a_wand_is_the_hand_of_a_viewer_and_shares_its_seat():
    party = Party("cardfighter")
    wand, ana = party.admit("Wand", "wand"), party.admit("Ana", "viewer")
    assert party.evening.lobby.players == [ana]
    party.evening.start()
    party.show(ana, SEATED)
    level = tuple(ImuSample(party.now - back / 60, (0, 0, 0), (0, 0, 9.81)) for back in range(9, -1, -1))
    wand.device.hear(ControllerState(edges=(ButtonEdge(party.now, "trigger", True),), samples=level), party.now)
    party.evening.tick()
    player = party.evening.inputs.players[0]
    assert player.taps == {"trigger"}
    assert 0.1 < math.dist(player.wand.pose.position, player.head.pose.position) < 1


def test_joycons_and_the_hubs_own_camera_take_seats_beside_phones():
    party = Party("cardfighter")
    party.admit("Ana")
    screen = HubScreen(party.evening, lambda work: work())
    with JoyCons(SimBus(SimJoyCon("right"))) as joycons:
        joycons.wait(3)
        HubJoyCons(party.evening, joycons).poll()
    _, host, joycon = party.evening.lobby.guests
    assert (joycon.kind, joycon.hand_of) == ("joycon", host.id)

    party.show(party.evening.lobby.guests[0], SEATED)
    own = Pose((1, 2, 3), turn_about(UP, 1.0))
    markers = tuple(Marker(text, 0.045, own @ place, None, True, True) for text, place in CARDS.items())
    frame = Frame.from_rgb(5.0, np.zeros((72, 128, 3), np.uint8))
    overlay = screen.step(Tracking(frame, CAMERA, own @ SEATED, markers), Controls())
    assert overlay.mounts[on_card(FIRST)].position == pytest.approx((own @ CARDS[FIRST]).position)
    assert len(party.evening.start().state.seats) == 2


def test_the_join_code_prefers_wifi_to_containers_and_vpns():
    interfaces = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("tun0", "10.8.0.2"), ("eth0", "192.168.0.9")]
    assert ranked([*interfaces, ("wlan0", "192.168.1.5")]) == ["192.168.1.5", "192.168.0.9", "172.17.0.1", "10.8.0.2"]
