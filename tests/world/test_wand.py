import math

import numpy as np
import pytest

from arsses.geometry.camera import Camera
from arsses.geometry.pose import UNTURNED, UP, Pose, turn_about
from arsses.signals.frames import Frame
from arsses.signals.tracking import Marker, Tracking
from arsses.world.wand.arm import Stance
from arsses.world.wand.grip import GripShape
from arsses.world.wand.heading import Heading
from arsses.world.wand.pointed import BareHand
from arsses.world.wand.sight import Sighting, moved

EYE = (0.0, 0.0, 1.6)
HAND = np.random.default_rng(0).uniform(-0.05, 0.05, (21, 3))


def seen(time, place, turn_rad=0.0, joints=HAND):
    return Sighting(time, moved(joints, Pose(place, turn_about(UP, turn_rad))), EYE)


def test_two_aims_teach_the_drift_so_that_a_third_is_not_needed():
    heading, drift = Heading(), math.radians(0.2)
    for second in range(121):
        heading.advance(second, resting=False)
        error = drift * second - 2 * math.asin(heading.turn[2])
        if second in (0, 60):
            heading.aim(error)
    assert abs(error) < math.radians(1)


def test_the_hands_shape_measures_a_turn_that_the_gyro_missed_but_nonsense_does_not():
    grip = GripShape()
    for _ in range(30):
        assert grip.see(seen(0, (0.4, 0, 1.3)), UNTURNED) is None
    assert grip.see(seen(1, (0.4, 0.1, 1.3), 0.05), UNTURNED)[0] == pytest.approx(0.05, abs=0.002)
    assert grip.see(seen(2, (0.4, 0, 1.3), joints=HAND[::-1]), UNTURNED) is None


@pytest.mark.parametrize(("card_at", "senses"), [((2, 0, 0), ["forehand"]), ((0.45, 0, 1.4), [])])
def test_a_swipe_is_a_swing_unless_the_hand_is_among_the_cards(card_at, senses):
    hand, head, gestures = BareHand(Stance()), Pose.looking(EYE, (1, 0, 1.6)), []
    cards = tuple(Marker("card", 0.04, Pose(card_at) @ Pose((0, y, 0)), None, True, True) for y in (-0.15, 0, 0.15))
    for step, y in enumerate([-0.2, -0.2, -0.1, 0.1, 0.2, 0.2, 0.2]):
        frame = Frame.from_rgb(step / 15, np.zeros((8, 8, 3), np.uint8))
        tracking = Tracking(frame, Camera.typical(8, 8), head, cards)
        gestures += hand.follow(tracking, seen(frame.time, (0.45, y, 1.4))).gestures
    assert [gesture.sense for gesture in gestures] == senses
