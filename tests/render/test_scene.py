import math
from typing import get_args, get_type_hints

import numpy as np
import pytest
from msgspec.structs import replace

from arsses import folders
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, turn_about
from arsses.render.context import headless_context
from arsses.render.gl import sources
from arsses.render.renderer import Renderer
from arsses.signals.frames import Frame
from arsses.view.hud import Panel, Text
from arsses.view.scene import Burst, Label, Line, Node, Prism, on_node
from arsses.view.view import View

BROWN = Camera(480, 360, 330, 334, 245.3, 176.1, (-0.28, 0.09, -0.01, 0.0), (0.004, -0.006))
FISHEYE = Camera(480, 360, 135, 136, 238.2, 182.6, (-0.03, 0.004, 0.0, 0.0), fisheye=True)
FOLDING = Camera(480, 360, 400, 400, 239.5, 179.5, (-0.2, 0.0, 0.0, 0.0))
ABOVE = Pose.looking((0.0, -2.0, 2.0), (0.0, 0.0, 0.0))
SQUARE = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))
RED = (1.0, 0.0, 0.0, 1.0)


def facing_the_eye(model, point, scale):
    """A shining node at a point of the camera's frame."""
    turned = Pose.looking((0, 0, 0), tuple(point), up=(0.3, -1, 0.1))
    turned @= Pose(rotation=turn_about((1, 0, 0), math.pi / 2))
    return Node("dot", model, pose=Pose(tuple(point), turned.rotation), scale=scale, flash=1.0, shadow=False)


@pytest.mark.parametrize("camera", [BROWN, FISHEYE], ids=["brown", "fisheye"])
@pytest.mark.parametrize("pixel", [(240, 180), (20, 22), (455, 30), (31, 335), (460, 338), (400, 170)])
def test_a_point_is_drawn_where_the_lens_puts_it(draw, centre_of, square, camera, pixel):
    point = 2 * camera.rays(pixel)
    drawn = draw(View(nodes=(facing_the_eye(square, point, 20 / camera.fx),)), camera=camera, pose=Pose())
    assert centre_of(drawn) == pytest.approx(camera.project(point), abs=0.25)


@pytest.mark.parametrize(
    ("camera", "point"),
    [(FOLDING, (2.1, 0.0, 1.0)), (BROWN, (0.1, 0.1, -1.0)), (FISHEYE, (0.0, 0.01, -1.0))],
    ids=["folded back", "behind", "behind a fisheye"],
)
def test_what_the_lens_cannot_see_is_not_drawn(draw, gltf, camera, point):
    gltf.material["doubleSided"] = True
    assert not draw(View(nodes=(facing_the_eye(gltf.save(), point, 0.3),)), camera=camera, pose=Pose()).any()


@pytest.mark.parametrize("camera", [BROWN, FISHEYE, FOLDING])
def test_a_floor_that_runs_behind_the_viewer_stays_below_the_horizon(draw, camera):
    floor = Prism("floor", tuple((5 * x, 5 * y) for x, y in SQUARE), "zone")
    drawn = draw(View(prisms=(floor,)), camera=camera, pose=Pose.looking((0, 0, 1), (0, 1, 1)))
    assert not drawn[:175].any()
    assert drawn[300:, 100:380].all()


def test_the_picture_comes_back_untouched_with_only_the_hud_when_lost(context, square):
    picture = np.random.default_rng(1).integers(0, 256, (201, 333, 3), np.uint8)
    view = View(nodes=(Node("a", square),), labels=(Label("a", "Hello"),), hud=(Panel("top", (Text("Lost"),)),))
    renderer = Renderer(context)
    renderer.draw(view, Frame.from_rgb(0, picture), Camera.typical(333, 201), None, {}, 0.0)
    changed = (renderer.read() != picture).any(axis=2)
    assert changed[:30].any()
    assert not changed[30:].any()


def test_multisampling_draws_the_same_frame_with_smoother_edges(context, draw, square):
    view = View(nodes=(Node("a", square, pose=Pose(rotation=turn_about((0, 1, 0), 0.3))),))
    plain = draw(view, pose=ABOVE, grey=90)
    renderer = Renderer(context, multisample=True)
    renderer.preload([square])
    frame = Frame.from_rgb(0, np.full((240, 320, 3), 90, np.uint8))
    renderer.draw(view, frame, Camera.typical(320, 240), ABOVE, {}, 0.0)
    assert 0 < np.abs(renderer.read() - plain).mean() < 0.5


def test_edges_are_softened_without_multisampling(draw, square):
    node = Node("a", square, pose=Pose(rotation=turn_about((0, 1, 0), 0.3)), flash=1.0, shadow=False)
    drawn = draw(View(nodes=(node,)))[..., 0]
    assert ((drawn > 60) & (drawn < 200)).sum() > 100


def test_things_on_an_unknown_mount_are_skipped(draw, square):
    view = View(
        nodes=(Node("a", square, "card:gone"), Node("b", square, on_node("a"))),
        labels=(Label("a", "Hello", "card:gone"),),
        bursts=(Burst("a", -0.3, mount="card:gone"),),
        prisms=(Prism("a", SQUARE, mount="card:gone"),),
    )
    assert not draw(view).any()


def test_a_node_carries_its_children_on_at_its_velocity(draw, centre_of, square):
    parent = Node("parent", square, "card:a", scale=0.0, velocity=(1.0, 0.0, 0.0))
    child = Node("child", square, on_node("parent"), Pose((0.0, 0.0, 0.5)), scale=0.2, flash=1.0)
    drawn = draw(View(time=10.0, nodes=(parent, child)), mounts={"card:a": Pose((0.25, 0.0, 0.0))}, time=10.5)
    assert centre_of(drawn) == pytest.approx((159.5 + 60, 119.5 - 40), abs=0.6)


def test_light_shadows_and_particles_follow_the_mount_rather_than_the_world(draw):
    view = View(nodes=(Node("a", "bramble", "card:a"),), bursts=(Burst("a", -0.3, "rise", "card:a", radius=1.0),))
    tilt = Pose((1.0, 2.0, 3.0), turn_about((1, 2, 0), 2.0))
    level = draw(view, pose=ABOVE, mounts={"card:a": Pose()}, grey=128)
    tilted = draw(view, pose=tilt @ ABOVE, mounts={"card:a": tilt}, grey=128)
    assert np.abs(level - tilted).mean() < 0.02


def test_a_creature_darkens_the_floor_less_as_it_rises(draw):
    def darkest(height, shadow=True):
        node = Node("a", "boulder", pose=Pose((0.0, 0.0, height)), flash=1.0, shadow=shadow)
        return draw(View(nodes=(node,)), pose=ABOVE, grey=200).min()

    assert darkest(0.2) < darkest(1.5) < darkest(0.2, shadow=False) == 200


def test_a_model_is_lit_to_suit_the_picture_unless_it_glows(draw, square):
    def brightness(grey, glow):
        view = View(nodes=(Node("a", square, tint=(0.7, 0.7, 0.7, 1.0), glow=glow),))
        return [draw(view, grey=grey)[120, 160, 0] for _ in range(30)][-1]

    assert 60 < brightness(20, 0.0) < brightness(200, 0.0) - 40
    assert brightness(20, 1.0) == brightness(200, 1.0)


def test_a_translucent_model_is_blended_once_however_many_layers_it_has(draw):
    node = Node("a", "boulder", tint=(1.0, 1.0, 1.0, 0.5), flash=1.0, shadow=False)
    drawn = draw(View(nodes=(node,)), pose=ABOVE)
    assert np.percentile(drawn[drawn > 0], (50, 99)) == pytest.approx(128, abs=1)


def test_an_occluder_hides_what_is_behind_it_and_is_itself_unseen(draw, square):
    pillar = Prism("pillar", ((0.0, -1.0), (1.0, -1.0), (1.0, -0.8), (0.0, -0.8)), "occluder", bottom=-1.0)
    drawn = draw(View(nodes=(Node("a", square, shadow=False),), prisms=(pillar,)), grey=50)
    assert (drawn[120, 130:155] > 80).all()
    assert (drawn[:, 163:] == 50).all()


def test_a_zone_shows_on_the_occluder_that_it_lies_on(draw):
    zone = Prism("zone", tuple((x / 2, y / 3) for x, y in SQUARE), "zone")
    table = Prism("table", SQUARE, "occluder", bottom=-1.0, top=0.0)
    assert (draw(View(prisms=(zone, table)), pose=ABOVE) == draw(View(prisms=(zone,)), pose=ABOVE)).all()


def test_a_wall_fades_in_as_the_viewer_nears_it(draw):
    view = View(prisms=(Prism("edge", tuple((4 * x, 4 * y) for x, y in SQUARE), within=1.5),))
    far, near, close = (draw(view, pose=Pose.looking((0, y, 1), (0, 9, 1))).mean() for y in (0.0, 2.8, 3.4))
    assert 0 == far < near < close


def test_a_zone_fills_a_concave_outline_and_not_its_notch(draw):
    zone = Prism("zone", ((-1, -1), (1, -1), (1, 1), (0, -0.4), (-1, 1)), "zone", colour=RED)
    drawn = draw(View(prisms=(zone,)), pose=Pose.looking((0, 0, 3), (0, 0, 0), up=(0, 1, 0)))
    assert drawn[175, 160, 0] > 50
    assert not drawn[100, 160].any()


@pytest.mark.parametrize("points", [(), ((0.0, 0.0),), ((0.0, 0.0),) * 3, ((0, 0), (1, 1), (1, 0), (0, 1))])
def test_an_outline_that_is_still_being_drawn_does_no_harm(draw, points):
    prisms = tuple(Prism(style, points, style) for style in ("occluder", "wall", "zone"))
    line = Line("line", tuple((x, y, 0.0) for x, y in points))
    assert not draw(View(prisms=prisms, lines=(line,)), pose=ABOVE)[:, :100].any()


@pytest.mark.parametrize(("width", "pixels"), [(0.1, 8.0), (1e-5, 1.6)])
def test_a_line_has_its_width_but_never_vanishes(draw, width, pixels):
    drawn = draw(View(lines=(Line("a", ((-1.0, 0.0, 0.0), (1.0, 0.0, 0.0)), width=width, colour=RED),)))
    assert drawn[:, 160, 0].sum() / 255 == pytest.approx(pixels, abs=0.2)


@pytest.mark.parametrize("style", get_args(get_type_hints(Burst)["style"]))
def test_particles_show_for_their_lifetime_and_depend_only_on_the_time(draw, style):
    burst = Burst("a", start=5.0, style=style, radius=0.7, seconds=2.0)
    before, during, after, again = (draw(View(bursts=(burst,)), time=time) for time in (4.9, 6.0, 7.1, 6.0))
    assert during.any()
    assert (during == again).all()
    assert not before.any()
    assert not after.any()
    assert draw(View(bursts=(replace(burst, repeat=True),)), time=600.0).any()


def test_the_vignette_tints_the_edges_and_spares_the_middle(draw):
    drawn = draw(View(vignette=RED))
    assert drawn[0, 0, 0] > drawn[120, 10, 0] > 50
    assert not drawn[60:180, 80:240].any()


def test_a_label_is_centred_on_its_place(draw, centre_of):
    drawn = draw(View(labels=(Label("a", position=(1.0, 0.0, 0.5), height=0.2, meter=1.0),)))
    assert centre_of(drawn) == pytest.approx((239.5, 79.5), abs=0.5)


def test_a_letter_first_used_mid_game_is_drawn(draw):
    def hud(words):
        return draw(View(hud=(Panel("centre", (Text(words, 0.3),), backdrop=False),)))

    assert hud("Ж").max(axis=2).sum() > 1.5 * hud("I").max(axis=2).sum()


def test_two_contexts_share_a_thread_and_may_nest(draw, square):
    view = View(nodes=(Node("a", square),))
    alone = draw(view)
    other = headless_context()
    with other:
        target = other.simple_framebuffer((1, 1))
        target.clear(0.0, 1.0, 0.0)
        assert (draw(view) == alone).all()
        assert target.read() == b"\x00\xff\x00"


@pytest.mark.parametrize("name", sorted(path.stem for path in folders.bundled("shaders").glob("*.vert")))
def test_every_shader_also_compiles_for_webgl2(context, name):
    with context:
        if "GL_ARB_ES3_compatibility" not in context.extensions:
            pytest.skip("this driver does not compile GLSL ES")
        for defines in ((), ("SKINNED", "TEXTURED")):
            assert context.program(*sources(name, defines, "300 es")).glo


def test_a_model_whose_origin_is_outside_the_picture_still_shows_its_edge_and_its_shadow(draw, square):
    beside = facing_the_eye(square, (4.0, 0.0, 2.0), 8.0)
    assert draw(View(nodes=(beside,)), camera=BROWN, pose=Pose()).any()
    overhead = Node("high", square, pose=Pose((0.0, 0.0, 6.0)), scale=1.0)
    assert draw(View(nodes=(overhead,)), camera=BROWN, pose=ABOVE, grey=200).min() < 200
