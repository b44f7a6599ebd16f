import math

import msgspec
import pytest

from arsses.room.editor import Editor, Tool, aimed_at_floor
from arsses.room.editor_view import editor_view
from arsses.room.room import Object, Proposals, Room, circle, square
from arsses.view.view import View

ELL = ((0, 0), (6, 0), (6, 2), (3, 2), (3, 4), (0, 4))
TABLE = ((1, 1), (2, 1), (2, 2), (1, 2))


def draw(editor, tool, corners):
    editor.select(tool)
    for corner in corners:
        editor.press("a", corner)


def words(editor):
    return " ".join(row.text for panel in editor_view(editor, (0.0, 0.0)).hud for row in panel.rows)


@pytest.fixture
def editor():
    return Editor(Room(outline=ELL, objects=(Object("Table", TABLE, 0.7),), base=(5, 1)))


def test_walking_the_corners_and_back_to_the_first_makes_the_outline():
    editor = Editor(Room())
    assert "each corner of the play area" in words(editor)
    draw(editor, Tool.OUTLINE, ELL)
    assert "6 corners" in words(editor)
    assert {"editor:draft", "editor:cursor"} <= {line.id for line in editor_view(editor, (1.0, 1.0)).lines}
    editor.press("a", (0.03, -0.02))
    assert (editor.room.outline, editor.draft) == (ELL, ())


def test_aiming_finds_the_floor_but_not_the_horizon(editor):
    assert aimed_at_floor((1, 1, 1.5), (1, 0, -0.5)) == (4, 1)
    assert aimed_at_floor((1, 1, 1.5), (1, 0, -0.01)) is None
    editor.press("a", aimed_at_floor((1, 1, 1.5), (1, 0, 0.2)))
    assert "aim at the floor" in words(editor)


def test_an_object_is_a_column_until_it_is_given_a_height(editor):
    draw(editor, Tool.OBJECT, [(4, 0.2), (5, 0.2), (5, 0.6)])
    editor.press("trigger", None)
    draw(editor, Tool.OBJECT, [(1, 3), (2, 3), (2, 3.5)])
    for button in ("up", "up", "trigger"):
        editor.press(button, None)
    assert [(thing.name, thing.height) for thing in editor.room.objects[1:]] == [("Column 1", None), ("Object 1", 0.8)]


def test_carrying_the_controller_round_an_object_traces_it(editor):
    for place in circle((1.5, 3), 0.6, 200):
        editor.trace(place)
        if len(editor.room.objects) == 2:
            break
    assert editor.room.space.object_distance((1.5, 3)) == pytest.approx(-0.6, abs=0.02)


@pytest.mark.parametrize(
    ("tool", "corners", "message"),
    [
        (Tool.OUTLINE, ((0, 0), (8, 8), (8, 0), (0, 8)), "crosses itself at (4, 4)"),
        (Tool.OUTLINE, ((0, 0), (4, 4)), "needs at least 3"),
        (Tool.OUTLINE, ((0, 0), (1, 1), (2, 2)), "spread its corners out"),
        (Tool.OUTLINE, ((0, 0), (4, 0), (0, 4)), "base at (5, 1) would be outside"),
        (Tool.OBJECT, ((4, 3), (5, 3), (5, 4)), "outside the outline"),
        (Tool.ZONE, ((4, 3), (5, 3), (5, 4)), "outside the outline"),
    ],
)
def test_a_bad_shape_is_explained_and_its_corners_are_kept(editor, tool, corners, message):
    before = editor.room
    draw(editor, tool, corners)
    assert not editor.close()
    assert message in words(editor)
    assert (editor.room, editor.draft) == (before, corners)


def test_a_crossed_outline_can_be_mended_by_moving_a_corner():
    editor = Editor(Room())
    draw(editor, Tool.OUTLINE, [(0, 0), (4, 4), (4, 0), (0, 4)])
    assert not editor.close()
    draw(editor, Tool.MOVE, [(4.1, 4), (2, -2)])
    assert editor.close()
    assert (editor.room.outline, editor.message) == (((0, 0), (2, -2), (4, 0), (0, 4)), "")


def test_the_base_may_be_on_a_table_but_a_spawn_point_may_not(editor):
    draw(editor, Tool.BASE, [(1.5, 1.5), (5, 3)])
    assert (editor.room.base, "outside the outline" in editor.message) == ((1.5, 1.5), True)
    draw(editor, Tool.SPAWN, [(math.nan, 0), (5, 3), (4, 1), (1.5, 1.5)])
    assert (editor.room.spawns, "within Object 'Table'" in editor.message) == (((4, 1),), True)


def test_points_move_and_go_and_an_edge_gives_a_new_corner(editor):
    assert editor.move((5.1, 1), (4, 1))
    assert editor.move((2, 2.1), (2.5, 2.5))
    assert editor.move((3, 0.1), (3, -1))
    assert not editor.move((0, 4), (9, 1))
    assert editor.remove((6, 2))
    assert editor.room.outline == ((0, 0), (3, -1), (6, 0), (3, 2), (3, 4), (0, 4))
    assert (editor.room.base, editor.room.objects[0].perimeter[2]) == ((4, 1), (2.5, 2.5))
    assert editor.remove((1.6, 1.6))
    assert editor.room.objects == ()
    assert not editor.remove((1.6, 1.6))


def test_even_a_small_column_can_be_removed_from_its_middle():
    editor = Editor(Room(objects=(Object("Lamp", square(0.2)),)))
    assert editor.remove((0.01, 0))
    assert editor.room == Room()


def test_changing_tool_keeps_an_unfinished_shape(editor):
    draw(editor, Tool.OBJECT, TABLE[:2])
    draw(editor, Tool.ZONE, TABLE[2:])
    for _ in range(2):
        editor.press("left", None)
    assert (editor.tool, editor.draft) == (Tool.OBJECT, TABLE[:2])


def test_every_step_can_be_undone_and_redone(editor):
    before = editor.room
    draw(editor, Tool.ZONE, TABLE)
    editor.close("Goal")
    draw(editor, Tool.SPAWN, [(4, 1)])
    after = editor.room
    assert [editor.undo(), editor.undo()] == [True, True]
    assert (editor.tool, editor.draft, editor.room) == (Tool.ZONE, TABLE, before)
    assert [editor.undo() for _ in range(5)] == [True] * 4 + [False]
    assert [editor.redo() for _ in range(7)] == [True] * 6 + [False]
    assert editor.room == after
    editor.undo()
    draw(editor, Tool.BASE, [(4, 1)])
    assert not editor.redo()


def test_proposals_are_accepted_one_by_one_or_all_that_fit():
    table, stray = Object("Table 1", TABLE, 0.7), Object("Furniture 1", circle((9, 9), 0.5), 1.0)
    editor = Editor(Room(proposals=Proposals(ELL, (), (table, stray))))
    editor.press("a", (1.5, 1.5))
    assert (editor.room.outline, editor.room.objects) == ((), (table,))
    editor.undo()
    editor.press("trigger", None)
    assert editor.room == Room(outline=ELL, objects=(table,), proposals=Proposals(objects=(stray,)))
    assert not editor.accept()
    assert "outside the outline" in editor.message


def test_the_view_can_be_sent_to_a_page(editor):
    draw(editor, Tool.OBJECT, TABLE)
    view = editor_view(editor, (1.0, 3.0))
    assert msgspec.json.decode(msgspec.json.encode(view), type=View) == view
