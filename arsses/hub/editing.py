"""The Level Editor and Level Control, over a tracked camera's picture."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from arsses.errors import UserError
from arsses.geometry.pose import rotate
from arsses.hub.controllers import Controller
from arsses.hub.feed import SIMULATOR
from arsses.hub.loop import AMBER, GREEN, Overlay, Say
from arsses.hub.player import local_player
from arsses.hub.room_files import room_to_read, room_to_write
from arsses.hub.setting import Setting
from arsses.render.output import write_errors
from arsses.render.window import Controls
from arsses.room.drawing import level_control
from arsses.room.editor import Editor, aimed_at_floor
from arsses.room.editor_view import ButtonNames, editor_view
from arsses.room.room import Point, Room
from arsses.signals.tracking import Tracking
from arsses.store.rooms import read_room, update_room, write_room
from arsses.view.hud import Panel, Text
from arsses.world.fusion import CAMERA_SEAT

UNWATCHED_SECONDS = 10.0
BUTTON_OF_KEY = {
    **dict.fromkeys(("space", "a"), "a"),
    **dict.fromkeys(("return", "enter"), "trigger"),
    "backspace": "b",
    **{key: key for key in ("x", "up", "down", "left", "right")},
}
_NAMES = ButtonNames(
    "Space", "Enter", "Left, right: tool · Backspace: undo · X: redo\nTab: aim or walk · Escape: leave"
)
_SEEKING = Panel("centre", (Text("Show the camera one of the room's anchors", 0.045, AMBER),))


def edit_room(setting: Setting, say: Say) -> Room:
    if not setting.windowed:
        raise UserError("The editor needs a screen: without one, use `arsses room outline`, `object` and the others.")
    original, path = room_to_read(setting.source, setting.room), room_to_write(setting.source, setting.room)
    if original != path:
        write_room(path, *read_room(original))

    def save(room: Room) -> None:
        with write_errors(path):
            update_room(path, room)

    with setting.feed((), needs_room=True) as feed, local_player(CAMERA_SEAT, feed.source.live, hands=False) as person:
        assert feed.room
        editing = Editing(feed.room, save, setting.source == SIMULATOR, person)
        setting.run(feed, editing, "ARsses: Level Editor", math.inf, say, sensed=person.sensed)
    if editing.editor.draft:
        say("The last shape was not closed, so it is not in the room.")
    return editing.editor.room


def check_room(setting: Setting, say: Say) -> str:
    """Run Level Control, and return what it found."""
    with setting.feed((), needs_room=True) as feed:
        assert feed.room
        checking = Checking(feed.room)
        setting.run(feed, checking, "ARsses: Level Control", UNWATCHED_SECONDS, say)
    return checking.summary


class Editing:
    """Every change is saved as it is made. The A key moves a `steered` player, and so marks nothing."""

    models = ()

    def __init__(
        self, room: Room, save: Callable[[Room], None], steered: bool = False, joycon: Controller | None = None
    ) -> None:
        self.editor, self.over = Editor(room), False
        self._save, self._steered, self._joycon = save, steered, joycon
        self._walking = False

    def step(self, tracking: Tracking, controls: Controls) -> Overlay:
        editor, before = self.editor, self.editor.room
        self.over = "escape" in controls.pressed
        taps = self._joycon.read(tracking, Controls())[CAMERA_SEAT].taps if self._joycon else frozenset()
        self._walking ^= "tab" in controls.pressed or "pause" in taps
        cursor = self._cursor(tracking, controls)
        keys = [key for key in controls.pressed if not (self._steered and key == "a")]
        for key in keys + ["space"] * ("left" in controls.clicks):
            if key in BUTTON_OF_KEY:
                editor.press(BUTTON_OF_KEY[key], cursor)
        for tap in sorted(taps):
            editor.press("right" if tap == "y" else tap, cursor)
        if editor.room != before:
            self._save(editor.room)
        view = editor_view(editor, cursor, _NAMES)
        return Overlay(replace(view, time=tracking.frame.time, hud=(*view.hud, self._status(tracking, cursor))), {})

    def _cursor(self, tracking: Tracking, controls: Controls) -> Point | None:
        """Underfoot; or where the mouse points on the floor, or else the middle of the picture."""
        if (pose := tracking.world_from_camera) is None:
            return None
        if self._walking:
            return pose.position[:2]
        x, y, z = tracking.camera.rays(controls.mouse).tolist() if controls.mouse else (0.0, 0.0, 1.0)
        return aimed_at_floor(pose.position, rotate(pose.rotation, (x, y, z)))

    def _status(self, tracking: Tracking, cursor: Point | None) -> Panel:
        if tracking.world_from_camera is None:
            return _SEEKING
        if cursor is None:
            return Panel("right", (Text("Aim at the floor", 0.032, AMBER),))
        return Panel(
            "right", (Text(f"{'Standing' if self._walking else 'Aiming'} at\n{cursor[0]:.2f}, {cursor[1]:.2f}", 0.032),)
        )


class Checking:
    models = ()

    def __init__(self, room: Room) -> None:
        self.over = False
        self._room = room
        self._frames = self._posed = 0
        self._seen: set[str] = set()
        self._warnings: dict[str, None] = {}

    @property
    def summary(self) -> str:
        return "\n".join([f"Found the room in {self._posed} of {self._frames} frames. {self._tally}.", *self._warnings])

    @property
    def _tally(self) -> str:
        seen = sum(anchor.text in self._seen for anchor in self._room.anchors)
        return f"Anchors seen: {seen} of {len(self._room.anchors)}"

    def step(self, tracking: Tracking, controls: Controls) -> Overlay:
        self.over = "escape" in controls.pressed
        self._frames += 1
        self._posed += tracking.world_from_camera is not None
        self._seen.update(marker.text for marker in tracking.markers if marker.seen)
        self._warnings |= dict.fromkeys(tracking.warnings)
        rows = Text("Level Control", 0.045, GREEN), Text(f"The lines should lie on the real room.\n{self._tally}", 0.03)
        hud = (Panel("top-left", rows), *([] if tracking.world_from_camera else [_SEEKING]))
        return Overlay(replace(level_control(self._room), time=tracking.frame.time, hud=hud), {})
