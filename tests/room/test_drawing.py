import io

import numpy as np
import pytest
import trimesh
from msgspec.structs import replace

from arsses.art.room_export import room_glb
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.render.context import headless_context
from arsses.render.plan import draw_plan
from arsses.render.renderer import Renderer
from arsses.room.drawing import level_control, with_room
from arsses.room.room import Object, Room, Zone, quick_room, square
from arsses.signals.frames import Frame
from arsses.view.scene import Node
from arsses.view.view import View

TABLE = Object("Table", ((-1, 1), (-1, 2), (1, 2), (1, 1)), 0.75)
COLUMN = Object("Pillar", ((2, -1), (3, -1), (3, 0), (2, 0)))
ROOM = replace(
    quick_room("AR1A03K7QX", 0.15, 10), objects=(TABLE, COLUMN), zones=(Zone("Goal", square(2)),), spawns=((-3, 0),)
)


@pytest.fixture(scope="module")
def seen():
    """How much light a title's view, with the room under it, adds to a black picture."""
    renderer = Renderer(headless_context(), multisample=False)

    def run(head, target, *places):
        nodes = tuple(Node("ball", "orb", pose=Pose(place), scale=0.2, shadow=False) for place in places)
        frame = Frame.from_rgb(0.0, np.zeros((120, 160, 3), np.uint8))
        view = with_room(View(nodes=nodes), ROOM, head)
        renderer.draw(view, frame, Camera.typical(160, 120), Pose.looking(head, target), {}, 0.0)
        return int(renderer.read().sum())

    return run


def test_objects_hide_what_is_behind_them_up_to_their_height(seen):
    def shows(place, head=(0, -0.5, 1.2)):
        return seen(head, place, place) > 0

    assert not shows((0, 2.3, 0.1))
    assert shows((0, 2.3, 1.0))
    assert not shows((3.5, -0.5, 1.8))
    assert shows((3.5, -0.5, 4.0))


def test_the_boundary_and_furniture_fade_in_as_the_head_nears_them(seen):
    far, near, nearer = (seen((x, -3, 1.6), (-9, -3, 1.6)) for x in (-3.5, -4.03, -4.3))
    assert 0 == far < near < nearer
    assert seen((-7, -3, 1.6), (0, -3, 1.6)) > 0
    far, near, nearer = (seen((0, y, 1.6), (0, 1.5, 0.4)) for y in (-0.2, 0.1, 0.4))
    assert 0 == far < near < nearer


def test_a_head_within_a_column_is_not_blinded_and_no_head_means_no_warnings():
    assert "room:occluder:Pillar" not in [prism.id for prism in with_room(View(), ROOM, (2.5, -0.5, 1.6)).prisms]
    assert [prism.style for prism in with_room(View(), ROOM, None).prisms] == ["occluder"] * 2


def test_level_control_names_everything():
    texts = {label.text for label in level_control(ROOM).labels}
    assert texts == {"Table\n0.75 m", "Pillar", "Goal", "Base", "Spawn 1", "Anchor 3"}
    assert level_control(Room()) == View()


def test_the_plan_is_to_scale_with_y_up():
    pixels = np.asarray(draw_plan(Room(outline=square(6), objects=(TABLE,))), int)[130:-120]

    def extent(colour):
        rows, columns = np.nonzero(np.abs(pixels - colour).max(axis=2) < 6)
        rows, columns = (np.flatnonzero(np.bincount(each) > 100) for each in (rows, columns))  # lines, not letters
        return np.array([columns.min(), rows.min(), columns.max(), rows.max()])

    outline, table = extent((64, 204, 255)), extent((255, 158, 56))
    metres = (table - np.tile(outline[:2], 2)) * 6 / (outline[2] - outline[0])
    assert metres == pytest.approx((2, 1, 4, 2), abs=0.03)


def test_the_export_holds_solid_objects_in_gltf_axes():
    scene = trimesh.load(io.BytesIO(room_glb(ROOM)), "glb")
    meshes = {node: scene.geometry[scene.graph[node][1]] for node in scene.graph.nodes_geometry}
    assert meshes["object Table"].bounds.tolist() == [[-1, 0, -2], [1, 0.75, -1]]
    assert (meshes["object Table"].volume, meshes["object Pillar"].volume) == pytest.approx((1.5, 2.4))
    for name in ("floor", "zone Goal", "base", "spawn 1", "anchor AR1A03K7QX"):
        assert meshes[name].face_normals[:, 1] == pytest.approx(1)
