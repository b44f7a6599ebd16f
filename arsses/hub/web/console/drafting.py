"""The Level Editor, worked from a plan. Each finished step is saved."""

import asyncio
from pathlib import Path

from msgspec import Struct

from arsses.errors import UserError
from arsses.hub.web.console.orders import Edit
from arsses.hub.web.evening import Evening
from arsses.render.output import write_errors
from arsses.room.anchors import anchor_centre, anchor_name
from arsses.room.editor import SHAPE_TOOLS, Editor, Tool
from arsses.room.edits import proposal_names
from arsses.room.room import Point, Polygon, Room
from arsses.store.rooms import update_room, write_room


class Draft(Struct):
    room: Room
    anchors: list[tuple[str, Point]]
    proposals: list[str]
    tool: Tool
    corners: Polygon  # of the shape being drawn


class Drafting:
    def __init__(self, evening: Evening, room_file: Path) -> None:
        self._evening, self._room_file = evening, room_file
        self._editor = Editor(evening.room or Room())
        self._turn = asyncio.Lock()

    @property
    def editor(self) -> Editor:
        """A new one after a survey, whose room has another frame."""
        if not self._turn.locked() and self._editor.room != (room := self._evening.room or Room()):
            self._editor = Editor(room)
        return self._editor

    @property
    def draft(self) -> Draft:
        editor = self.editor
        anchors = [(anchor_name(anchor), anchor_centre(anchor)[:2]) for anchor in editor.room.anchors]
        corners = editor.draft if editor.tool in (*SHAPE_TOOLS, Tool.MOVE, Tool.REMOVE) else ()
        return Draft(editor.room, anchors, proposal_names(editor.room), editor.tool, corners)

    async def edit(self, edit: Edit) -> None:
        editor = self.editor
        async with self._turn:
            before = editor.room
            if not _apply(editor, edit):
                raise UserError(editor.message)
            if editor.room != before:
                await asyncio.to_thread(self._save, editor.room)
                self._evening.set_room(editor.room)

    def _save(self, room: Room) -> None:
        with write_errors(self._room_file):
            if self._room_file.exists():
                update_room(self._room_file, room)
            else:
                write_room(self._room_file, room, {})


def _apply(editor: Editor, edit: Edit) -> bool:
    match edit.step:
        case "select":
            editor.select(edit.tool or editor.tool)
            return True
        case "use":
            editor.height = edit.height
            return editor.use(edit.at)
        case "move":
            return editor.move(edit.at, edit.to)
        case "close":
            editor.height = edit.height
            return editor.close(edit.name)
        case "accept":
            return editor.accept(edit.name)
        case "undo":
            return editor.undo()
        case "redo":
            return editor.redo()
