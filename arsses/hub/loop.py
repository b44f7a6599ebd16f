"""The frame loop: pictures go through the tracker to an activity, and its view is drawn over them."""

import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from msgspec import structs

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.compiling import on_compiling
from arsses.hub.feed import Feed
from arsses.hub.outputs import Outputs
from arsses.hub.steering import KEYS, Steering
from arsses.render.context import headless_context
from arsses.render.renderer import Renderer
from arsses.render.window import Controls
from arsses.room.room import Room
from arsses.signals.frames import Frame
from arsses.signals.tracking import Tracking
from arsses.view.hud import Panel, Text
from arsses.view.scene import Colour, Mount
from arsses.view.view import View
from arsses.vision.tracker import Tracker
from arsses.vision.warm_up import warm_up

Say = Callable[[str], None]

AMBER: Colour = (1.0, 0.75, 0.3, 1.0)
GREEN: Colour = (0.45, 1.0, 0.6, 1.0)
LOST = "Tracking lost"
WAITING = "Waiting for the camera..."
COMPILING = "Compiling the tracker for this computer. It takes about half a minute, on the first run only."


class Overlay(NamedTuple):
    view: View
    mounts: Mapping[Mount, Pose]  # world_from_mount


def in_room(view: View, room: Room, tracking: Tracking) -> View:
    """The view hidden by the room's Objects, and with a warning of whatever the camera is near."""
    if not (room.outline or room.objects) or tracking.world_from_camera is None:
        return view
    from arsses.room.drawing import with_room  # shapely, which a game at a table need not wait for

    return with_room(view, room, tracking.world_from_camera.position)


class Activity(Protocol):
    """What is done with a tracked camera: a match, a viewer, a survey."""

    @property
    def models(self) -> tuple[str, ...]:
        """Those to load before the first frame."""

    @property
    def over(self) -> bool: ...

    def step(self, tracking: Tracking, controls: Controls) -> Overlay: ...


class FrameLoop:
    def __init__(self, feed: Feed, outputs: Outputs, say: Say, tracker: Tracker | None = None) -> None:
        self._feed, self._outputs, self._say, self._tracker = feed, outputs, say, tracker or feed.tracker()
        self._renderer = Renderer(headless_context()) if outputs.window or outputs.film else None
        self._steering = Steering(feed.playground) if feed.playground and outputs.window else None
        self._stopping = self._was_posed = self._compiling = False

    def run(self, activity: Activity, seconds: float | None = None) -> bool:
        """Until the activity is over, the pictures end or the user leaves; or for `seconds`, and then return True."""
        self._announce("Getting ready...", self._feed.first)
        with on_compiling(self._explain_the_wait):
            warm_up()
        if self._renderer:
            self._renderer.preload(activity.models)
        latest, start = self._feed.first, None
        with self._stopping_on_signals():
            for frame in self._feed.frames(real_time=self._outputs.window is not None):
                controls = self._poll()
                if frame is None:
                    self._stopping |= "escape" in controls.pressed
                    self._announce(WAITING, latest)
                else:
                    start = frame.time if start is None else start
                    if seconds is not None and frame.time - start >= seconds:
                        return True
                    if self._steering:
                        self._steering.steer(controls)
                    tracking = self._tracker.track(frame)
                    self._show(tracking, activity.step(tracking, controls))
                    latest = tracking.frame
                if self._stopping or activity.over:
                    break
        return False

    def _explain_the_wait(self) -> None:
        if not self._compiling:
            self._compiling = True
            self._say(COMPILING)
        self._announce(COMPILING, self._feed.first)
        self._poll()  # or the desktop takes the window for hung

    def _poll(self) -> Controls:
        controls = self._outputs.poll()
        self._stopping |= controls.quit
        return controls

    def _show(self, tracking: Tracking, overlay: Overlay) -> None:
        if self._renderer:
            view = structs.replace(overlay.view, hud=overlay.view.hud + self._notices(tracking))
            self._renderer.draw(
                view, tracking.frame, tracking.camera, tracking.world_from_camera, overlay.mounts, view.time
            )
            self._outputs.show(self._renderer.read(), tracking.frame.time, view.cues)

    def _notices(self, tracking: Tracking) -> tuple[Panel, ...]:
        posed = tracking.world_from_camera is not None
        self._was_posed |= posed
        lines = (LOST if self._was_posed and not posed else "", *tracking.warnings, self._feed.advice)
        rows = tuple(Text(line, 0.035, AMBER) for line in lines if line)
        return (*([Panel("bottom-right", rows)] if rows else []), *([KEYS] if self._steering else []))

    def _announce(self, words: str, frame: Frame) -> None:
        """Show the plain picture in the window, with one line over it."""
        if self._renderer and self._outputs.window:
            view = View(hud=(Panel("centre", (Text(words, 0.05),)),))
            self._renderer.draw(view, frame, Camera.typical(*frame.size), None, {}, 0.0)
            self._outputs.window.show(self._renderer.read())

    @contextmanager
    def _stopping_on_signals(self) -> Iterator[None]:
        """Ctrl+C lets the frame finish, so that the match, the journal and the videos are left whole."""

        def stop(number: int, _: object) -> None:
            self._stopping = True
            signal.signal(number, before[number])  # a second one is not kept waiting

        before = {int(number): signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
