"""Cameras on the hub itself that watch the field: `arsses serve --watch`."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing

from arsses.devices.addresses import is_live
from arsses.devices.live import LiveSource
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.hub.feed import open_feed
from arsses.hub.joycons import WEBCAM_DELAY_S, ClockGap
from arsses.hub.web.evening import Evening
from arsses.hub.web.watchers import Watchers
from arsses.signals.controller import ControllerState
from arsses.signals.frames import Frame

MOST_OWN_CAMERAS = 4
_KEY = "watcher"
_HOW_TO_PLAY = """Watching the field. Each player with a Joy-Con walks about for a few seconds,
  then points it at the base and presses Home (Capture on a left one). A tap answers.
  If none does, stand alone at the base and click the stick."""


class OwnCamera:
    """It is a guest like a propped phone, so the console shows its health and what it covers."""

    def __init__(
        self, evening: Evening, watchers: Watchers, number: int, camera: Camera | None, delay_s: float
    ) -> None:
        key = f"{_KEY} {number} {evening.host_token}"  # which no phone can know, and so none can take its place
        self.guest = evening.lobby.with_key(key) or evening.admit("Webcam", "camera", key)
        self._evening, self._watchers, self._camera, self._clock = evening, watchers, camera, ClockGap(delay_s)

    def show(self, frame: Frame) -> None:
        if self.guest in self._evening.lobby.guests:
            now = self._evening.clock()
            self._clock.update(frame.time, now)
            self.guest.device.offset = self._clock.ahead_s
            self.guest.device.hear(ControllerState(), now)
            self._watchers.own_frame(self.guest, frame, self._camera)


def start_watching(
    stack: ExitStack, evening: Evening, sources: Sequence[str], show: Callable[[str], None]
) -> Callable[[], None]:
    """Returns the chore that feeds the watchers, phones propped as cameras included."""
    if len(sources) > MOST_OWN_CAMERAS or len(set(sources)) < len(sources):
        raise UserError(f"--watch takes up to {MOST_OWN_CAMERAS} cameras, each once: prop phones for more.")
    if not all(map(is_live, sources)):
        raise UserError("--watch needs a live camera: give its number, such as 0, or a stream's address.")
    if sources and not (evening.room and evening.room.anchors):
        raise UserError(
            "--watch needs a room with anchors: make one with `arsses calibrate room` or `arsses room quick`."
        )
    watchers, cameras = stack.enter_context(closing(Watchers(evening))), dict[LiveSource, OwnCamera]()
    for number, name in enumerate(sources):
        feed = stack.enter_context(open_feed(name, None, (), real_time=True))
        assert isinstance(feed.source, LiveSource)
        feed.outlast_unplugging()
        cameras[feed.source] = OwnCamera(evening, watchers, number, feed.camera, WEBCAM_DELAY_S)
    present = [camera.guest for camera in cameras.values()]
    for guest in [guest for guest in evening.lobby.guests if guest.key.startswith(_KEY) and guest not in present]:
        evening.dismiss(guest)
    if sources:
        show(_HOW_TO_PLAY)

    troubles = dict.fromkeys(cameras, "")

    def chore() -> None:
        watchers.poll()
        for source, camera in cameras.items():
            if frame := source.newest(0):
                camera.show(frame)
            if source.trouble and not troubles[source]:
                show(f"{camera.guest.name}: {source.trouble}")
            troubles[source] = source.trouble

    return chore
