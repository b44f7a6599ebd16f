"""What is sent to a page to draw."""

import numpy as np
import pytest

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.web.messages import Screen, Viewer, unpack
from arsses.hub.web.scenes import Outlook, Projector, Scene, Studio, filling
from arsses.render.quads import COLUMNS
from arsses.view.hud import Meter, Panel, Text
from arsses.view.scene import Node
from arsses.view.view import View

CAMERA = Camera.typical(1280, 720)
POSE = Pose.looking((0, -3, 1), (0, 0, 0))


@pytest.fixture(scope="module")
def studio():
    return Studio()


def test_what_a_page_has_is_not_sent_again_unless_its_scene_was_lost(studio):
    view = View(nodes=(Node("one", "cinder"),), hud=(Panel("top", (Text("Wave 1"),)),))
    projector, outlook, screen = Projector(studio), Outlook(view, CAMERA, POSE, {}), Screen(800, 400)
    first, body = unpack(projector.scene(outlook, screen), Scene)
    assert body
    assert unpack(projector.scene(outlook, screen, has=first.number), Scene)[1] == b""
    assert unpack(projector.scene(outlook, screen, has=99), Scene)[1] == body


def test_the_sight_stays_on_the_axis_while_the_rest_of_the_hud_avoids_the_controls(studio):
    screen = Screen(400, 800, insets=(0, 50, 0, 30), controls=((0, 550, 400, 770),))

    def quads(panel):
        outlook = Outlook(View(hud=(panel,)), CAMERA, None, {})
        scene, body = unpack(Projector(studio).scene(outlook, screen), Scene)
        if not scene.draws:
            return None
        ends = dict(zip((key for key, _ in scene.sent), np.cumsum([size for _, size in scene.sent]), strict=True))
        key = scene.draws[0].vertices
        return np.frombuffer(body[ends[key] - dict(scene.sent)[key] : ends[key]], "f4").reshape(-1, COLUMNS)

    left, top, right, bottom = quads(Panel("centre", (Meter(1.0),), backdrop=False))[0, :4]
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((200, 400), abs=1)
    assert 500 < quads(Panel("bottom", (Meter(1.0),)))[:, 3].max() < 550
    assert quads(Panel("bottom", (Meter(1.0),), legend=True)) is None


def test_a_screen_of_another_shape_crops_the_picture_evenly():
    point = CAMERA.rays((639.5 + 100, 359.5 - 50))
    assert filling(CAMERA, Screen(720, 1440)).project(point) == pytest.approx((359.5 + 200, 719.5 - 100))


def test_a_viewer_is_sent_the_mesh_for_its_lenses_once(studio):
    screen = Screen(1280, 720, viewer=Viewer((1600, 740), 0.14, 0.06))
    projector, outlook = Projector(studio), Outlook(View(), CAMERA, POSE, {})
    first, _ = unpack(projector.scene(outlook, screen), Scene)
    second, _ = unpack(projector.scene(outlook, screen, has=first.number), Scene)
    assert first.warp in dict(first.sent)
    assert second.warp in second.kept
