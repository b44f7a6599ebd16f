from collections import Counter

import numpy as np
import pytest

from arsses.art.motion import REST, keyed, move, stance, turn
from arsses.art.picture import draw
from arsses.art.rig import Model
from arsses.art.shapes import blob, box, gem, lathe, limb, plate, rock

RED, BLUE = "#ff0000", "#0000ff"
SOLIDS = {
    "blob": blob(RED, (1, 2, 3), (0.1, 0.2, 0.3)),
    "gem": gem(RED, (1, 2, 3), 0.5),
    "rock": rock(RED, (1, 2, 3), 0.5),
    "lathe from the top down": lathe(RED, (0, 1), (1, 0)),
    "hoop": lathe(RED, (1, 0), (2, 0), (2, 1), (1, 0)),
    "bent limb": limb((RED, BLUE), (0, 0, 0, 0.1), (1, 0, 0, 0.1), (1, 1, 1, 0)),
    "plate": plate(RED, (0, 0), (0, 1), (0.2, 0.2), (1, 0)),
    "mirror image": box(RED, (1, 2, 3), 0.5).scaled(x=-1),
}


def volume(shape):
    return np.linalg.det(shape.triangles).sum() / 6


@pytest.mark.parametrize("name", SOLIDS)
def test_solids_are_closed_and_face_outward(name):
    triangles = [[tuple(corner) for corner in corners] for corners in SOLIDS[name].triangles.round(9)]
    edges = Counter((corners[i - 1], corners[i]) for corners in triangles for i in range(3))
    assert all(edges[end, start] == count for (start, end), count in edges.items())
    assert volume(SOLIDS[name]) > 0


def test_a_box_has_the_size_asked_for():
    assert volume(box(RED, (4, 5, 6), (1, 2, 3))) == pytest.approx(48)


def test_a_pair_makes_mirrored_gestures_and_follows_its_parent():
    model = Model()
    model.pair("arm", "root", (1, 0, 0), box(RED, (2, 0, 0), 0.1))
    posed = model.posed(stance(arm=turn(z=90), root=move(z=5)))
    hands = sorted(hand.mean(axis=(0, 1)).tolist() for hand in np.split(posed.triangles, 2))
    np.testing.assert_allclose(hands, [(-1, 1, 5), (1, 1, 5)], atol=0.03)


def test_a_keyed_clip_passes_through_its_stances():
    clip = keyed((0, REST), (1, stance(head=turn(40))), (3, REST))
    assert [clip.at(time)["head"][0] for time in (0, 0.5, 1, 2, 3)] == [0, 20, 40, 20, 0]


def test_a_picture_shows_only_what_is_in_front_where_solids_cross():
    wall = box(RED, (0, 0, 0), (1, 1, 0.01))
    picture = draw(wall + box(BLUE, (0, 0, 0), (0.8, 0.5, 0.01)).turned(y=-30), turn_degrees=0, tilt_degrees=0)
    blue = np.vstack([o for wash in picture.washes[:-1] if wash.colour[2] > wash.colour[0] for o in wash.outlines])
    assert blue[:, 0].min() == pytest.approx(0.5, abs=0.02)
    assert blue[:, 0].max() == pytest.approx(0.84, abs=0.02)
    assert picture.accent[0] > 0.5
