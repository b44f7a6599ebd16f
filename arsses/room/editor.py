"""The Level Editor, with no device or screen: a front end gives it points on the floor, and shows its view."""

import math
from collections import deque
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec

import shapely

from arsses.errors import UserError
from arsses.geometry.pose import Vec3
from arsses.room import edits
from arsses.room.checks import MOST_CORNERS, check_point
from arsses.room.drawing import middle
from arsses.room.handles import Handle, edge_distance, handles, perimeter, spliced, with_points
from arsses.room.room import COLUMN_TOP_M, Point, Polygon, Room

GRASP_M = 0.3  # how near a point must be to be picked up
SAME_CORNER_M = 0.08  # a press this near the last corner is a repeat; this near the first, it closes the shape
TRACE_STEP_M = 0.2
FARTHEST_AIM_M = 8.0  # beyond it, a degree of tremor moves the cursor by most of a metre
HEIGHT_STEP_M = 0.05
_USUAL_HEIGHT_M = 0.75
_UNDO_STEPS = 1000
_DRAFT = "draft"


class Tool(StrEnum):
    OUTLINE = "Outline"
    OBJECT = "Object"
    BASE = "Base"
    ZONE = "Zone"
    SPAWN = "Spawn point"
    MOVE = "Move"
    REMOVE = "Remove"
    ACCEPT = "Accept"


SHAPE_TOOLS = Tool.OUTLINE, Tool.OBJECT, Tool.ZONE


def aimed_at_floor(origin: Vec3, direction: Vec3) -> Point | None:
    """The cursor of someone who aims; None if they aim too far off. That of someone who walks is where they stand."""
    if direction[2] >= 0 or origin[2] <= 0:
        return None
    steps = -origin[2] / direction[2]
    point = origin[0] + steps * direction[0], origin[1] + steps * direction[1]
    return point if math.dist(point, origin[:2]) <= FARTHEST_AIM_M else None


class _State(NamedTuple):
    room: Room
    drafts: dict[Tool, Polygon]  # each tool keeps its unfinished shape while another is in use
    drawing: Tool  # the shape tool last used


Arguments = ParamSpec("Arguments")


def _step(
    change: Callable[Concatenate["Editor", Arguments], _State],
) -> Callable[Concatenate["Editor", Arguments], bool]:
    """Make a change one step of undo. If it is refused, nothing changes but `message`, and the answer is False."""

    @wraps(change)
    def attempt(editor: "Editor", /, *arguments: Arguments.args, **options: Arguments.kwargs) -> bool:
        try:
            state = change(editor, *arguments, **options)
        except UserError as error:
            editor.message = str(error)
            return False
        editor.message = ""
        if state != editor._state:
            editor._past.append(editor._state)
            editor._future.clear()
            editor._state, editor.held = state, None
        return True

    return attempt


class Editor:
    def __init__(self, room: Room) -> None:
        self.tool = Tool.ACCEPT if edits.proposal_names(room) else Tool.OBJECT if room.outline else Tool.OUTLINE
        self.height: float | None = None  # of the next Object
        self.held: Point | None = None  # where the Move tool took hold
        self.message = ""  # why the last action was refused
        self._state = _State(room, {}, self.tool if self.tool in SHAPE_TOOLS else Tool.OUTLINE)
        self._past: deque[_State] = deque(maxlen=_UNDO_STEPS)
        self._future: deque[_State] = deque()

    @property
    def room(self) -> Room:
        """Always sound, and so fit to save."""
        return self._state.room

    @property
    def drawing(self) -> Tool:
        return self._state.drawing

    @property
    def draft(self) -> Polygon:
        """The corners so far of the shape being drawn."""
        return self._state.drafts.get(self.drawing, ())

    def select(self, tool: Tool) -> None:
        self.tool, self.held, self.message = tool, None, ""
        if tool in SHAPE_TOOLS:
            self._state = self._state._replace(drawing=tool)

    def press(self, button: str, cursor: Point | None) -> None:
        """The whole editor on a controller's buttons."""
        match button:
            case "a" if cursor is None:
                self.message = "There is no cursor: aim at the floor nearby, with an anchor in sight."
            case "a" if cursor is not None:
                self.use(cursor)
            case "trigger" if self.tool is Tool.ACCEPT:
                self.accept()
            case "trigger":
                self.close()
            case "b":
                self.undo()
            case "x":
                self.redo()
            case "left" | "right":
                tools = list(Tool)
                self.select(tools[(tools.index(self.tool) + (1 if button == "right" else -1)) % len(tools)])
            case "up" | "down" if self.tool is Tool.OBJECT:
                step = HEIGHT_STEP_M if button == "up" else -HEIGHT_STEP_M
                height = _USUAL_HEIGHT_M if self.height is None else round(self.height + step, 2)
                self.height = height if 0 < height < COLUMN_TOP_M else None

    def use(self, point: Point) -> bool:
        """Apply the present tool at a point."""
        match self.tool:
            case Tool.MOVE if self.held is None:
                self.held, self.message = point, ""
                return True
            case Tool.MOVE if self.held is not None:
                held, self.held = self.held, None
                return self.move(held, point)
            case Tool.REMOVE:
                return self.remove(point)
            case Tool.ACCEPT:
                return self.accept(self._proposal_at(point))
        return self.add(point)

    def trace(self, point: Point) -> bool:
        """Call while a controller is carried round a shape. It drops corners, and closes the shape on its return."""
        if len(self.draft) > 3 and math.dist(point, self.draft[0]) < TRACE_STEP_M:
            return self.close()
        far_enough = not self.draft or math.dist(point, self.draft[-1]) >= TRACE_STEP_M
        return self.tool in SHAPE_TOOLS and far_enough and self.add(point)

    @_step
    def add(self, point: Point) -> _State:
        """Place the base or a spawn point, or add a corner to the shape being drawn."""
        check_point(point)
        if self.tool in (Tool.BASE, Tool.SPAWN):
            place = edits.set_base if self.tool is Tool.BASE else edits.add_spawn
            return self._state._replace(room=place(self.room, point))
        if len(self.draft) >= 3 and math.dist(point, self.draft[0]) < SAME_CORNER_M:
            return self._closed(None)
        if self.draft and math.dist(point, self.draft[-1]) < SAME_CORNER_M:
            raise UserError("That corner is already marked: go on to the next.")
        if len(self.draft) >= MOST_CORNERS:
            raise UserError(f"A room holds {MOST_CORNERS} corners at most: close the shape, or undo some.")
        return self._drafted((*self.draft, point))

    @_step
    def close(self, name: str | None = None) -> _State:
        return self._closed(name)

    @_step
    def move(self, near: Point, to: Point) -> _State:
        """Move the nearest point. Taking hold of an edge instead pulls a new corner out of it."""
        check_point(to)
        if handle := self.handle_near(near):
            return self._with_points(handle, (to,))
        edge = min(handles(self.room), key=lambda each: edge_distance(self.room, each, near), default=None)
        if edge is None or not edge_distance(self.room, edge, near) <= GRASP_M:
            raise UserError("There is nothing there to move: go nearer to a point or an edge.")
        return self._with_points(edge, (edge.point, to))

    @_step
    def remove(self, near: Point) -> _State:
        """Remove the nearest point, or else the Object, zone or proposed Object that is there."""
        if handle := self.handle_near(near):
            return self._with_points(handle, ())
        for shapes in (self.room.objects, self.room.zones, self.room.proposals.objects):
            for shape in shapes:
                if shapely.contains_xy(shapely.Polygon(shape.perimeter), *near):
                    return self._state._replace(room=edits.remove(self.room, shape.name))
        raise UserError("There is nothing there to remove: go nearer to a point, or into a shape.")

    @_step
    def accept(self, name: str | None = None) -> _State:
        """Take up a proposal by name, or all that fit."""
        return self._state._replace(room=edits.accept_all(self.room) if name is None else edits.accept(self.room, name))

    def undo(self) -> bool:
        return self._travel(self._past, self._future, "There is nothing to undo.")

    def redo(self) -> bool:
        return self._travel(self._future, self._past, "There is nothing to redo.")

    def handle_near(self, point: Point) -> Handle | None:
        """What Move or Remove would take hold of. The middle of a small shape stands for all of it."""
        drafted = [Handle(corner, _DRAFT, index) for index, corner in enumerate(self.draft)]
        nearest = min([*drafted, *handles(self.room)], key=lambda each: math.dist(each.point, point), default=None)
        if nearest is None:
            return None
        to_middle = math.dist(nearest.point, middle(perimeter(self.room, nearest))) if nearest.shape is not None else 1
        return nearest if math.dist(nearest.point, point) <= min(GRASP_M, to_middle / 2) else None

    def _travel(self, source: deque[_State], target: deque[_State], otherwise: str) -> bool:
        if not source:
            self.message = otherwise
            return False
        target.append(self._state)
        before, self._state = self._state, source.pop()
        self.select(self.drawing if self._state.drafts != before.drafts or self.tool in SHAPE_TOOLS else self.tool)
        return True

    def _drafted(self, corners: Polygon) -> _State:
        return self._state._replace(drafts=self._state.drafts | {self.drawing: corners})

    def _closed(self, name: str | None) -> _State:
        if self.drawing is Tool.OUTLINE:
            room = edits.set_outline(self.room, self.draft)
        elif self.drawing is Tool.OBJECT:
            room = edits.add_object(self.room, self.draft, name, self.height)
        else:
            room = edits.add_zone(self.room, self.draft, name)
        return self._drafted(())._replace(room=room)

    def _with_points(self, handle: Handle, points: Polygon) -> _State:
        if handle.field == _DRAFT:
            return self._drafted(spliced(self.draft, handle.corner, points))
        return self._state._replace(room=with_points(self.room, handle, points))

    def _proposal_at(self, point: Point) -> str:
        for thing in self.room.proposals.objects:
            if shapely.Polygon(thing.perimeter).distance(shapely.Point(point)) <= GRASP_M:
                return thing.name
        return edits.OUTLINE
