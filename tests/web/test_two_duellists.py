"""Two phones at one game of Monster Cards, with no sockets or pixels."""

import math

import msgspec
import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, turn_about
from arsses.hub.web.evening import Evening
from arsses.hub.web.lobby import Choice
from arsses.hub.web.messages import Screen
from arsses.hub.web.scenes import filling
from arsses.hub.web.status import status_of
from arsses.hub.web.table import Table
from arsses.hub.web.workers import Sight
from arsses.signals.controller import ButtonEdge, ControllerState
from arsses.signals.inputs import CardInput, Located
from arsses.titles.monster_cards import pointing
from arsses.titles.monster_cards.reading import middle_of
from arsses.titles.monster_cards.rules import MonsterCards
from tests.titles.test_monster_cards_decks import DECK

CAMERA, SCREEN = Camera.typical(1280, 720), Screen(844, 390)
HEADS = Pose.looking((0, -0.4, 0.5), (0, 0, 0)), Pose((3, 1, -2), turn_about((1, 2, 3), 2.0))  # in worlds of their own


class Pair:
    def __init__(self, kind="held", brief=b""):
        self.now, self.heads = 1000.0, HEADS
        self.evening = Evening(clock=lambda: self.now)
        self.evening.briefs[MonsterCards.name] = brief
        self.evening.choose(Choice(MonsterCards.name))
        self.guests = [self.evening.admit(name, kind) for name in ("Ana", "Ben")]
        for guest in self.guests:
            guest.ready, guest.device.screen = True, SCREEN
        self.game = self.evening.start(seed=2).game
        self.wait(1)

    def wait(self, seconds):
        for _ in range(round(30 * seconds)):
            self.now += 1 / 30
            for guest, head in zip(self.guests, self.heads, strict=True):
                guest.device.hear(ControllerState(), self.now)
                self.evening.see(guest, Sight(self.now, CAMERA, head))
            self.evening.tick()

    def press(self, seat, button, at=None):
        self.guests[seat].device.hear(ControllerState(edges=(ButtonEdge(self.now, button, True, at),)), self.now)
        self.wait(0.3)

    def touch(self, seat, step):
        x, y = middle_of(step)[:2] if isinstance(step, int) else pointing.plaques(self.game, seat)[step]
        board = pointing.world_from_board(self.game, self.evening.inputs, seat)
        x, y, z = (self.guests[seat].device.look.pose.inverse() @ board).apply((x, y, 0))
        lens = filling(CAMERA, SCREEN)
        at = 2 * lens.fx * x / z / SCREEN.width, 2 * lens.fy * y / z / SCREEN.height
        assert max(map(abs, at)) < 1, "it is off the screen"
        self.press(seat, "trigger", at)

    def shown(self, seat):
        return msgspec.json.encode(self.evening.outlook(self.guests[seat])[0]).decode()


def test_each_touches_a_board_of_their_own_and_sees_only_their_own_hand():
    pair = Pair()
    first = pair.game.duel.actor
    for seat in (first, 1 - first):
        pair.touch(seat, (2, 60)[seat])
    assert {unit.id: unit.cell for unit in pair.game.duel.units.values()} == {0: 2, 6: 60}
    for seat in (0, 1):
        names = [held.name for held in pair.game.hand_of(seat)]
        assert all(name in pair.shown(seat) and name not in pair.shown(1 - seat) for name in names)
        assert status_of(pair.evening, pair.guests[seat], True, []).advice == ""
    pair.heads = Pose((1, 0, 0)), None  # it stays on the screen, whatever the tracker makes of a bare table
    pair.wait(0.1)
    pair.touch(first, (60, 2)[first])
    pair.wait(2)
    assert "Hp 50  Atk 20" in pair.shown(first)  # though the lens points elsewhere


def test_a_board_stays_put_under_a_glance_and_comes_back_to_a_viewer_in_a_new_world():
    pair = Pair("viewer")
    placed = pair.game.people[0].world_from_board
    pair.heads = HEADS[0] @ Pose(rotation=turn_about((0, 1, 0), 0.4)), Pose()
    pair.wait(3)
    assert pair.game.people[0].world_from_board == placed
    assert pair.game.people[1].world_from_board == pointing.ahead_of(Pose(), 1)


def test_a_touch_on_a_picture_that_has_stalled_chooses_nothing():
    pair = Pair()
    seat = pair.game.duel.actor
    pair.press(seat, "right")
    pair.now += 1
    for guest in pair.guests:
        guest.device.hear(ControllerState(edges=(ButtonEdge(pair.now, "trigger", True, (0.9, 0.9)),)), pair.now)
    pair.evening.tick()
    assert pair.game.duel.units == {}


def test_the_hub_deals_a_players_own_deck():
    pair = Pair(brief=MonsterCards.brief_of([("mine.toml", DECK.replace("Rak'j", "Fourmis"))]))
    assert "Fourmis  50 Hp" in pair.shown(1)


def test_two_phones_agree_where_a_card_lies_though_each_code_alone_is_a_little_askew():
    places = {str(n): Pose((0.15 * (n % 3), 0.25 * (n // 3), 0)) for n in range(9)}
    rng, table = np.random.default_rng(0), Table()
    for phone, world in enumerate(HEADS):
        poses = {text: world @ at @ Pose(rotation=turn_about(rng.normal(size=3), 0.03)) for text, at in places.items()}
        table.see(phone, {text: CardInput(Located(pose, 0), 0.03) for text, pose in poses.items()}, 0.1 * phone, False)
    for text, card in table.seen_by(1).items():
        assert math.dist(card.place.pose.position, table.seen_by(0)[text].place.pose.position) < 0.001
    assert table.cards(0.1) == table.seen_by(0)
