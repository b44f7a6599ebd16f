"""The watchers' fusion, on silhouettes that are drawn straight into panoramas. Everyone dresses alike."""

import math

import cv2
import numpy as np

from arsses.engine.body import direction_of
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.room.room import Object, Room, square
from arsses.signals.controller import ButtonEdge, ControllerState
from arsses.signals.frames import ImuSample
from arsses.signals.inputs import Located
from arsses.sim.joycon.motions import resting
from arsses.sim.players import Errand, act_out
from arsses.vision.bodies.backdrop import CHANGED, EMPTY
from arsses.vision.bodies.panorama import Panorama
from arsses.vision.bodies.silhouettes import SHADES
from arsses.vision.bodies.watcher import Glimpse
from arsses.world.watchers.field import Field
from arsses.world.watchers.looks import Looks
from arsses.world.watchers.player import Player

ROOM = Room(outline=square(8), base=(0.0, 0.0))
PANORAMAS = [Panorama(Camera.typical(320, 180), Pose.looking((x, -5.5, 2.2), (0, 0, 0.6))) for x in (-4.5, 4.5)]
CROSSING = [
    [Errand(0.5, (2.0, 0.2), 1.6), Errand(4.0, (0.0, 2.0)), Errand(6.5, (0.0, -2.0), 1.8)],
    [Errand(1.0, (-2.0, -0.2), 1.8), Errand(4.5, (0.0, -1.5)), Errand(7.0, (0.3, 2.0), 1.5)],
]


class Watched:
    def __init__(self, starts, scripts, seconds, room=ROOM, cameras=2):
        self.people = act_out(room, starts, scripts, seconds)
        self.motions = dict(enumerate(person.joycon for person in self.people))
        self.field, self.cameras, self.ticks, self.inputs = Field(room), cameras, 0, {}
        self.hidden, self.bibs, self.presses = False, {}, {}

    def until(self, seconds):
        while (time := self.ticks / 15) < seconds:
            for n, motion in self.motions.items():
                samples = tuple(ImuSample(when, *motion(when)) for when in time - np.arange(4, -1, -1) / 75)
                edges = (ButtonEdge(time, self.presses.pop(n), True),) if n in self.presses else ()
                self.inputs[n] = self.field.follow(n, ControllerState(samples=samples, edges=edges), 0.0, time)[0]
            if not self.hidden:
                self.field.see(self.ticks % self.cameras, self._glimpse(PANORAMAS[self.ticks % self.cameras], time))
            self.ticks += 1

    def error(self, n):
        return math.dist(self.inputs[n].head.pose.position[:2], self.people[n].person.route(self.ticks / 15))

    def _glimpse(self, panorama, time):
        x, y, z, ahead, left, top, scale = panorama.layout
        drawn = np.zeros((len(panorama.slopes), len(panorama.bearings)), np.uint8)
        for person in self.people:
            for limb in person.person.capsules(time):
                east, north, up = (np.array([limb.start, limb.end]) - (x, y, z)).T
                metres = np.hypot(east, north)
                ends = scale * np.column_stack([left + ahead - np.arctan2(north, east), top - up / metres])
                width = max(round(2 * limb.start_radius * scale / metres[0]) - 1, 1)
                cv2.line(drawn, *np.rint(ends).astype(int).tolist(), 1, width)
        nearest = min(math.dist(person.person.route(time), (x, y)) for person in self.people)
        drawn[panorama.reaches(self.field.room.objects) < nearest] = 0
        kinds = panorama.kinds(np.full((180, 320), EMPTY, np.uint8))
        kinds[(drawn > 0) & (kinds == EMPTY)] = CHANGED
        bibs = [(number, self.people[n].person.back(time).position) for n, number in self.bibs.items()]
        return Glimpse(time, panorama, kinds, np.dstack([200 - 150 * drawn] * 3), bibs, None)


def test_two_who_dress_alike_and_wear_no_bibs_are_told_apart_by_their_joycons_through_crossings():
    play = Watched([(-2.0, 0.0), (2.0, 0.0)], CROSSING, 20)
    play.until(10)
    assert max(play.error(0), play.error(1)) < 0.2
    play.until(20)
    assert max(play.error(0), play.error(1)) < 0.2
    assert all(player.head.doubt < 0.2 for player in play.inputs.values())


def test_bibs_name_those_who_stand_still_and_someone_with_no_joycon_is_nobody():
    play = Watched([(-1.5, 0.0), (1.5, 1.0), (0.0, -1.5)], [[], [], []], 3)
    del play.motions[2]
    play.field.players[0].number, play.field.players[1].number = 1, 2
    play.until(1.5)
    assert play.inputs[0].head is None
    play.bibs = {0: 1, 1: 2}
    play.until(3)
    assert max(play.error(0), play.error(1)) < 0.2
    assert len(play.field.floor.bodies) == 3


def test_one_press_at_the_base_ties_a_body_and_whichever_bib_it_wears():
    play = Watched([(0.2, 0.0), (2.0, 1.5)], [[], []], 3)
    play.field.players[0].number, play.field.players[1].number = 1, 2
    play.bibs = {0: 2}
    play.until(1)
    assert play.field.tie(0)
    play.until(3)
    assert play.error(0) < 0.2
    assert play.field.players[0].tied_bib == 2
    assert play.inputs[1].head is None


def test_a_mistaken_body_is_given_up_once_its_supposed_player_walks_and_it_does_not():
    script = [Errand(3.0, (-2.0, -2.0), 1.8), Errand(5.5, (-2.5, 2.0), 1.8)]
    play = Watched([(2.0, -2.0), (0.0, 0.0)], [script, []], 9)
    del play.motions[1]
    play.until(1)
    assert play.field.tie(0)
    play.until(2.5)
    assert play.error(0) > 2
    play.until(7)
    assert play.error(0) < 0.3


def test_a_bib_learnt_from_a_mistaken_body_is_unlearnt_unless_a_press_vouched_for_it():
    guessed, vouched = Player(number=1), Player(number=1)
    vouched.forget_bib()
    for player in (guessed, vouched):
        for _ in range(12):
            player.seen_wearing(2, walking=True)
        assert player.tied_bib == 2
        player.unlearn()
    assert (guessed.tied_bib, vouched.tied_bib) == (None, 2)


def test_a_bib_is_on_one_body_at_a_time():
    play = Watched([(-1.5, 0.0), (1.5, 1.0)], [[], []], 4)
    play.field.players[0].number, play.bibs = 1, {1: 1}
    play.until(1.5)
    play.bibs = {0: 1}
    play.until(2.5)
    assert play.error(0) < 0.2


def test_a_press_ties_nobody_when_two_stand_at_the_base():
    play = Watched([(-0.45, 0.0), (0.45, 0.0)], [[], []], 1)
    play.until(1)
    assert not play.field.tie(0)


def test_one_camera_places_someone_behind_a_sofa_by_their_head_and_known_height():
    sofa = Object("Sofa", ((-1.5, -1.0), (1.0, -1.0), (1.0, -0.5), (-1.5, -0.5)), 1.1)
    script = [Errand(0.5, (-2.2, 1.0)), Errand(4.0, (0.3, 0.1))]
    play = Watched([(-2.6, -1.5)], [script], 9, Room(outline=square(8), objects=(sofa,)), cameras=1)
    play.until(9)
    assert play.error(0) < min(0.7, 2 * play.inputs[0].head.doubt)


def test_someone_who_stops_behind_a_pillar_is_kept_there_by_their_joycon():
    pillar = Object("Pillar", ((-1.6, -1.6), (-0.6, -1.6), (-0.6, -1.0), (-1.6, -1.0)))
    script = [Errand(0.0, aim=(0.0, 0.0, 0.0)), Errand(2.0, (-2.5, 1.5)), Errand(4.5, (0.3, 0.5))]
    play = Watched([(-2.5, -1.0)], [script], 14, Room(outline=square(8), objects=(pillar,), base=(0.0, 0.0)), cameras=1)
    play.field.players[0].number, play.bibs = 1, {0: 1}
    play.until(1.8)
    play.presses[0], play.bibs = "home", {}
    play.until(14)
    assert 14 - play.field.players[0].body.seen_at > 5
    assert play.error(0) < play.inputs[0].head.doubt < 1


def test_a_far_player_whom_one_camera_sees_is_less_surely_placed_than_by_two():
    doubts = []
    for cameras in (1, 2):
        play = Watched([(2.0, 1.0)], [[]], 2, cameras=cameras)
        play.field.players[0].number, play.bibs = 1, {0: 1}
        play.until(2)
        doubts.append(play.inputs[0].head.doubt)
    assert doubts[0] > 0.2 > 0.12 > doubts[1]


def test_a_body_where_nobody_is_neither_flees_nor_hides_inside_a_pillar():
    pillar = Object("Pillar", ((-0.6, 0.25), (0.6, 0.25), (0.6, 1.2), (-0.6, 1.2)))
    play = Watched([(0.0, 0.0)], [[]], 4, Room(outline=square(8), objects=(pillar,)))
    play.until(1.5)
    (body,) = play.field.floor.bodies
    play.people = act_out(ROOM, [(-3.0, -1.0)], [[]], 4)
    for tick in range(1, 30):
        play.until(1.5 + tick / 15)
        assert body.speed < 0.5
        assert play.field.room.space.is_free(body.place)
    assert body not in play.field.floor.bodies


def test_looks_are_as_alike_as_their_least_alike_clothes_whatever_the_head():
    def wearing(*shades):
        return Looks(100.0 * np.eye(SHADES)[list(shades)])

    assert wearing(0, 500, 900).likeness(wearing(1500, 500, 900)) > 0.99
    assert wearing(0, 500, 900).likeness(wearing(0, 1500, 900)) == 0
    assert wearing(0, 500, 900).likeness(Looks()) is None


def test_pointing_at_the_base_sets_the_wand_and_until_then_there_is_none():
    play = Watched([(2.5, 1.0)], [[Errand(0.0, aim=(0.0, 0.0, 0.0)), Errand(3.0, aim=(2.0, -3.0, 1.2))]], 5)
    play.field.players[0].number, play.bibs = 1, {0: 1}
    play.until(2.5)
    assert play.inputs[0].wand is None
    play.presses[0] = "home"
    play.until(5)
    assert np.dot(direction_of(play.inputs[0].wand.pose), play.people[0].pointing(5)) > math.cos(math.radians(3))


def test_out_of_sight_steps_carry_the_place_with_growing_doubt_and_a_joycon_laid_down_keeps_it():
    legs = [Errand(0.0, (3.0, -1.0), 1.2), Errand(5.0, (-2.0, 2.0), 1.2), Errand(10.0, (3.0, 2.0), 1.2)]
    play = Watched([(-2.5, -1.0)], [legs], 40)
    play.until(11.5)
    doubt, last_seen, play.hidden = play.inputs[0].head.doubt, play.people[0].person.route(11.5), True
    play.until(16)
    assert play.error(0) < 0.6 * math.dist(last_seen, (3.0, 2.0))
    assert play.error(0) < 2 * play.inputs[0].head.doubt
    assert play.inputs[0].head.doubt > doubt + 0.5
    play.motions[0] = resting
    play.until(22)
    before = play.inputs[0].head
    play.until(40)
    assert play.inputs[0].head.pose.position == before.pose.position
    assert play.inputs[0].head.doubt == before.doubt


def test_the_watchers_fill_in_for_a_phone_that_loses_its_own_tracking():
    play = Watched([(-1.0, 1.0)], [[Errand(2.5, (1.5, 0.0))]], 6)
    play.motions = {}
    for tenth in range(1, 60):
        play.until(tenth / 10)
        head = play.field.beside(0, Located(Pose((-1.0, 1.0, 1.4)), tenth / 10) if tenth < 20 else None, tenth / 10)
    assert math.dist(head.pose.position[:2], (1.5, 0.0)) < 0.2
