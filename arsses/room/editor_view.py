"""What someone using the Level Editor sees: the room, the shape so far, the cursor and what to do next."""

from typing import NamedTuple

from msgspec.structs import replace

from arsses.room import drawing
from arsses.room.editor import SHAPE_TOOLS, Editor, Tool
from arsses.room.edits import proposal_names
from arsses.room.room import Point, circle
from arsses.view.hud import Panel, Text
from arsses.view.scene import WHITE, Colour, Line
from arsses.view.view import View

_COLOURS = {
    Tool.OUTLINE: drawing.BOUNDARY,
    Tool.OBJECT: drawing.OBJECT,
    Tool.BASE: drawing.BASE,
    Tool.ZONE: drawing.ZONE,
    Tool.SPAWN: drawing.SPAWN,
}
_PROMPTS = {
    Tool.OUTLINE: "Press {use} at each corner of the play area, in order.",
    Tool.OBJECT: "Press {use} at each corner of the furniture, in order.",
    Tool.BASE: "Press {use} where the base is.",
    Tool.ZONE: "Press {use} at each corner of the zone, in order.",
    Tool.SPAWN: "Press {use} wherever a player may start.",
    Tool.MOVE: "Press {use} on a point to pick it up, or on an edge for a new corner.",
    Tool.REMOVE: "Press {use} on a point, or in the middle of a shape.",
    Tool.ACCEPT: "Press {use} on a grey proposal, or {close} to accept them all.",
}
_REFUSAL: Colour = (1.0, 0.55, 0.45, 1.0)
_POST_M = 0.3


class ButtonNames(NamedTuple):
    """What the front end's controls are called."""

    use: str
    close: str
    others: str


JOYCON = ButtonNames("A", "the trigger", "Left, right: tool · B: undo · X: redo")


def editor_view(editor: Editor, cursor: Point | None, names: ButtonNames = JOYCON) -> View:
    view = drawing.level_control(editor.room)
    lines = (*view.lines, *_draft(editor, cursor), *(_cursor(editor, cursor) if cursor else ()))
    return replace(view, lines=lines, hud=_hud(editor, names))


def prompt(editor: Editor, names: ButtonNames = JOYCON) -> str:
    if editor.held:
        return f"Press {names.use} where it should go."
    if editor.tool in SHAPE_TOOLS and len(editor.draft) >= 3:
        return f"{len(editor.draft)} corners. Press {names.use} at the next, or {names.close} to close the shape."
    if editor.tool is Tool.ACCEPT and not proposal_names(editor.room):
        return "No proposals are left. Press left or right for another tool."
    return _PROMPTS[editor.tool].format(use=names.use, close=names.close)


def _hud(editor: Editor, names: ButtonNames) -> tuple[Panel, ...]:
    rows = [Text(editor.tool.value, 0.055, _COLOURS.get(editor.tool, WHITE)), Text(prompt(editor, names), 0.04)]
    if editor.tool is Tool.OBJECT:
        height = "a column" if editor.height is None else f"{editor.height:.2f} m"
        rows.append(Text(f"Height: {height} (up and down change it)", 0.035))
    refusal = [Panel("bottom", (Text(editor.message, 0.04, _REFUSAL),))] if editor.message else []
    return Panel("top", tuple(rows)), Panel("bottom", (Text(names.others, 0.03),)), *refusal


def _post(name: str, place: Point, colour: Colour) -> Line:
    return Line(name, ((*place, 0.0), (*place, _POST_M)), width=0.015, colour=colour)


def _draft(editor: Editor, cursor: Point | None) -> list[Line]:
    corners, colour = editor.draft, _COLOURS[editor.drawing]
    lines = [_post(f"editor:corner:{index}", corner, colour) for index, corner in enumerate(corners)]
    if len(corners) > 1:
        lines.append(Line("editor:draft", tuple((x, y, 0.0) for x, y in corners), width=0.03, colour=colour))
    if corners and cursor and editor.tool in SHAPE_TOOLS:
        ahead = tuple((x, y, 0.0) for x, y in (corners[-1], cursor, corners[0]))
        lines.append(Line("editor:next", ahead, colour=drawing.faded(colour, 0.6)))
    return lines


def _cursor(editor: Editor, cursor: Point) -> list[Line]:
    lines = [drawing.loop("editor:cursor", circle(cursor, 0.1, 16), WHITE), _post("editor:pin", cursor, WHITE)]
    if editor.tool in (Tool.MOVE, Tool.REMOVE) and (handle := editor.handle_near(editor.held or cursor)):
        lines.append(drawing.loop("editor:grasp", circle(handle.point, 0.15, 16), _REFUSAL, width=0.025))
    if editor.held:
        lines.append(Line("editor:carry", ((*editor.held, 0.0), (*cursor, 0.0))))
    return lines
