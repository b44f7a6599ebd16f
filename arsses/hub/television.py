"""A title's broadcast in a second window, to be put on a TV."""

from dataclasses import replace

from arsses.codes.tv import ASPECT
from arsses.geometry.camera import Camera
from arsses.hub.contest import Contest
from arsses.hub.loop import Overlay
from arsses.render.context import headless_context
from arsses.render.renderer import Renderer
from arsses.render.window import Controls, SecondWindow
from arsses.signals.frames import Pixels
from arsses.signals.tracking import Tracking
from arsses.view.view import Broadcast

_HEIGHT = 540


def camera_of(broadcast: Broadcast, height: int) -> Camera:
    focal = broadcast.focal * height
    return replace(Camera.typical(round(ASPECT * height), height), fx=focal, fy=focal)


def picture_of(broadcast: Broadcast, renderer: Renderer) -> Pixels:
    view = broadcast.view
    renderer.draw(view, None, camera_of(broadcast, _HEIGHT), broadcast.world_from_camera, {}, view.time)
    return renderer.read()


class Televised:
    """A contest that also keeps the TV's window up to date."""

    def __init__(self, contest: Contest, window: SecondWindow) -> None:
        self.models = contest.models
        self._contest, self._window, self._renderer = contest, window, Renderer(headless_context())
        self._renderer.preload(self.models)

    @property
    def over(self) -> bool:
        return self._contest.over

    def step(self, tracking: Tracking, controls: Controls) -> Overlay:
        overlay = self._contest.step(tracking, controls)
        if broadcast := self._contest.match.broadcast():
            self._window.show(picture_of(broadcast, self._renderer))
        return overlay
