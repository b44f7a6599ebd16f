"""The frame loop: pictures go through the tracker to an activity, and its view is drawn over them."""

import signal
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from msgspec import structs

from arsses.devices.live import STALE_S
from arsses.geometry.camera import Camera
from arsses.geometry.history import PoseHistory
from arsses.geometry.pose import Pose
from arsses.hub.aligning import GLASSES
from arsses.hub.compiling import on_compiling
from arsses.hub.feed import Feed
from arsses.hub.outputs import Outputs
from arsses.hub.steering import Steering
from arsses.render.headset import HeadsetRenderer
from arsses.render.window import Controls
from arsses.room.room import Room
from arsses.signals.frames import Frame
from arsses.signals.tracking import Tracking
from arsses.view.hud import Panel, Text
from arsses.view.scene import Colour, Mount, on_head
from arsses.view.view import View
from arsses.vision.tracker import Tracker
from arsses.vision.warm_up import warm_up
from arsses.world.fusion import CAMERA_SEAT

Say = Callable[[str], None]
Sensed = Callable[[Frame], Frame]  # adds what a motion sensor on the camera felt

AMBER: Colour = (1.0, 0.75, 0.3, 1.0)
GREEN: Colour = (0.45, 1.0, 0.6, 1.0)
LOST = "Tracking lost"
WAITING = "Waiting for the camera..."
COMPILING = "Compiling the tracker for this computer. It takes about half a minute, on the first run only."
UNFILMED = "Not saving the video: is the disk full?"
STAND_STILL = "Stand still"
_WORN = (GLASSES, on_head(CAMERA_SEAT))  # mounts that go wherever the camera does
_CAMERA_TO_EYE_S = 0.06  # typical: a webcam's delay, and half a refresh
_BETWEEN_FRAMES_S = 0.004  # that glasses wait for a new picture before they redraw the last view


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
    def __init__(
        self, feed: Feed, outputs: Outputs, say: Say, tracker: Tracker | None = None, sensed: Sensed | None = None
    ) -> None:
        self._feed, self._outputs, self._say, self._tracker = feed, outputs, say, tracker or feed.tracker()
        self._renderer = outputs.renderer
        self._sensed = sensed or (lambda frame: frame)
        # A camera's picture must match its own pose. Only glasses, which show the present, need a prediction.
        self._predicts = bool(outputs.headset and outputs.headset.see_through and outputs.window and feed.source.live)
        self._poses = PoseHistory()
        self._shown: tuple[Tracking, Overlay] | None = None
        self._arrived = 0.0  # when the latest picture did, on the host's clock
        self._steering = (
            Steering(feed.playground, feed.room is not None) if feed.playground and outputs.window else None
        )
        self._stopping = self._was_posed = self._compiling = False

    def run(self, activity: Activity, seconds: float | None = None) -> bool:
        """Until the activity is over, the pictures end or the user leaves; or for `seconds`, and then return True."""
        if self._outputs.window:  # in which someone can see why it waits, and leave
            self._feed.outlast_unplugging()
        self._announce("Getting ready...", self._feed.first)
        with on_compiling(self._explain_the_wait):
            warm_up()
        if self._renderer:
            self._renderer.preload(activity.models)
        latest, start = self._feed.first, None
        wait_s = _BETWEEN_FRAMES_S if self._predicts else STALE_S
        with self._stopping_on_signals():
            for frame in self._feed.frames(self._outputs.window is not None, wait_s):
                if frame is None:
                    self._wait(latest)
                else:
                    self._arrived, controls = time.monotonic(), self._poll()
                    start = frame.time if start is None else start
                    if seconds is not None and frame.time - start >= seconds:
                        return True
                    if self._steering:
                        self._steering.steer(controls)
                    tracking = self._tracker.track(self._sensed(frame))
                    self._show(tracking, activity.step(tracking, controls))
                    latest = tracking.frame
                self._outputs.dismissed |= self._stopping
                if self._stopping or activity.over:
                    break
        return False

    def _wait(self, latest: Frame) -> None:
        if self._predicts and self._shown and time.monotonic() - self._arrived < STALE_S:
            self._draw(*self._shown)
            self._outputs.present(latest.size)
        else:
            self._stopping |= "escape" in self._poll().pressed
            lines = STAND_STILL if self._outputs.headset else "", WAITING, self._feed.trouble
            self._announce("\n".join(filter(None, lines)), latest)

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
            frame = tracking.frame
            self._poses.add(frame.time, tracking.world_from_camera, frame.imu[-1].gyro if frame.imu else None)
            self._shown = tracking, Overlay(view, overlay.mounts)
            self._draw(*self._shown)
            self._outputs.present(frame.size, frame.time, view.cues)

    def _draw(self, tracking: Tracking, overlay: Overlay) -> None:
        pose, (view, mounts), age = tracking.world_from_camera, overlay, 0.0
        if isinstance(self._renderer, HeadsetRenderer) and self._outputs.headset:
            self._renderer.camera_from_glasses = self._outputs.headset.glasses_from_camera.inverse()
        if self._predicts and pose:
            age = time.monotonic() - self._arrived
            if predicted := self._poses.at(tracking.frame.time + min(age, STALE_S) + _CAMERA_TO_EYE_S):
                motion, pose = predicted @ pose.inverse(), predicted
                mounts = {name: motion @ at if name in _WORN else at for name, at in mounts.items()}
        if self._renderer:
            self._renderer.draw(view, tracking.frame, tracking.camera, pose, mounts, view.time + age)

    def _notices(self, tracking: Tracking) -> tuple[Panel, ...]:
        posed = tracking.world_from_camera is not None
        self._was_posed |= posed
        unfilmed = UNFILMED if self._outputs.film and self._outputs.film.problem else ""
        lines = (LOST if self._was_posed and not posed else "", *tracking.warnings, self._feed.advice, unfilmed)
        rows = tuple(Text(line, 0.05 if self._outputs.headset else 0.035, AMBER) for line in lines if line)
        return (*([Panel("bottom-right", rows)] if rows else []), *([self._steering.keys] if self._steering else []))

    def _announce(self, words: str, frame: Frame) -> None:
        """Show the plain picture in the window, with one line over it."""
        if self._renderer and self._outputs.window:
            view = View(hud=(Panel("centre", (Text(words, 0.05),)),))
            self._renderer.draw(view, frame, Camera.typical(*frame.size), None, {}, 0.0)
            self._outputs.present(frame.size)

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
