from itertools import combinations
from typing import get_args

import pytest

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.render import quads
from arsses.render.eye import Eye
from arsses.render.layout import SMALLEST_TEXT, HudArea, Rect, lay_out_hud, lay_out_labels
from arsses.view.hud import Corner, Meter, Panel, Text
from arsses.view.scene import ROOM, WHITE, Label

SENTENCE = "Swing when the ring closes, then flip the card to seal the fighter"


def labelled(*labels):
    return lay_out_labels(labels, {ROOM: Pose()}, Eye(Camera.typical(1280, 720), Pose()), SMALLEST_TEXT).rects


def laid_out(hud, width, height, **area):
    return lay_out_hud(hud, HudArea(Rect(0, 0, width, height), **area)).rects


def block(words, widest=1000.0):
    return quads.text(words, 20.0, WHITE, widest, align=0.0, outlined=False)


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280), (640, 480), (500, 500), (3840, 1080), (160, 120)])
def test_a_crowded_hud_fits_any_picture_with_no_panel_on_another(size):
    rows = ((Text(SENTENCE), Meter(0.5, "Health")), (Text("W" * 60, 0.06),))
    rects = laid_out(tuple(Panel(corner, row) for corner in get_args(Corner) for row in rows), *size)
    assert len(rects) == 18
    assert all(min(one.overlap(other)) <= 0 for one, other in combinations(rects, 2))
    assert all(0 <= left < right <= size[0] and 0 <= top < bottom <= size[1] for left, top, right, bottom in rects)


def test_panels_stack_away_from_their_corner_in_order():
    panels = tuple(Panel(corner, (Text("Hello"),)) for corner in ("top-left", "bottom-right") for _ in range(2))
    first, second, lowest, higher = laid_out(panels, 1280, 720)
    assert first.bottom < second.top < higher.bottom < lowest.top
    assert first.left < 20 < 1260 < lowest.right


def test_a_middle_panel_wraps_to_stay_between_the_corners():
    hud = Panel("top", (Text(SENTENCE),)), Panel("top-left", (Meter(1.0),)), Panel("top-right", (Text("100"),))
    left, right, middle = laid_out(hud, 1280, 720)
    assert left.right < middle.left < middle.right < right.left
    assert middle.top == left.top


@pytest.mark.parametrize(("width", "height"), [(375, 700), (760, 350)])
def test_on_a_phone_panels_keep_off_the_controls_at_full_size_and_a_sight_stays_in_the_middle(width, height):
    nav, trigger = Rect(width - 110, 8, width - 10, 52), Rect(width - 118, height - 120, width - 14, height - 16)
    controls = nav, trigger, Rect(14, height - 170, 154, height - 16)
    hud = tuple(Panel(corner, (Text("Hello"),), backdrop=corner != "centre") for corner in get_args(Corner))
    rects = laid_out(hud, width, height, controls=controls)
    assert all(min(rect.overlap(control)) <= 0 for rect in rects for control in controls)
    assert rects[0] == laid_out(hud, width, height)[0]
    assert rects[-1].top + rects[-1].bottom == pytest.approx(height, abs=1)


def test_no_text_is_drawn_smaller_than_its_screen_can_show():
    tiny, least = (
        laid_out((Panel("top", (Text("Hi", size),)),), 1280, 720, smallest_text=0.05) for size in (0.01, 0.05)
    )
    assert tiny == least


def test_text_wraps_into_even_lines_and_loses_no_letter():
    whole = block(SENTENCE)
    wrapped = block(SENTENCE, widest=whole.width - 20)
    assert wrapped.height == 2 * whole.height
    assert wrapped.width < 0.6 * whole.width
    assert len(wrapped.quads) == len(SENTENCE.replace(" ", ""))


def test_an_accent_looks_the_same_however_it_was_typed():
    assert (block("Zoe\u0308").quads == block("Zo\u00eb").quads).all()
    assert block("\u00eb").quads[0, 1] < block("e").quads[0, 1]


@pytest.mark.parametrize("words", ["", " " * 300, "\n\n", "\x00\t\u200b", "龍🐉", "x" * 100_000])
def test_any_text_can_be_laid_out(words):
    assert block(words, widest=200).width <= 200


def test_a_far_label_stays_legible_and_a_near_one_grows():
    (far,), (near,) = (labelled(Label("a", "Gloom", position=(0, 0, distance))) for distance in (50.0, 0.3))
    assert far.bottom - far.top >= SMALLEST_TEXT * 720
    assert near.bottom - near.top == pytest.approx(0.015 * 960 / 0.3)


def test_labels_in_one_place_make_room_for_each_other():
    rects = labelled(*(Label(name, name, position=(0, 0, 1.0)) for name in ("Gloom", "Volt", "Frost", "Cinder")))
    assert all(min(one.overlap(other)) < 1e-6 for one, other in combinations(rects, 2))


def test_a_label_at_the_edge_is_kept_whole_and_one_out_of_sight_is_dropped():
    places = (0.66, 0.37, 1.0), (2.0, 0.0, 1.0), (0.0, 0.0, -1.0)
    (rect,) = labelled(*(Label("a", "Sovereign", position=place) for place in places))
    assert rect.right <= 1280
    assert rect.bottom <= 720
