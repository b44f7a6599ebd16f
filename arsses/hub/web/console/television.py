"""A title's broadcast, as scenes that the console draws with the phone page's painter."""

from arsses.hub.television import camera_of
from arsses.hub.web.evening import Evening
from arsses.hub.web.messages import Screen
from arsses.hub.web.scenes import Outlook, Projector, Studio

SCREEN = Screen(1280, 720)


class Television:
    def __init__(self, evening: Evening, studio: Studio) -> None:
        self.arrays = {"picture": studio.picture, "warp": studio.warp}
        self._evening, self._projector = evening, Projector(studio)

    def scene(self, has: int) -> bytes:
        """Nothing, while nothing is broadcast. `has` is the number of the page's last scene."""
        broadcast = self._evening.match.broadcast() if self._evening.match else None
        if broadcast is None:
            return b""
        camera = camera_of(broadcast, SCREEN.height)
        return self._projector.scene(Outlook(broadcast.view, camera, broadcast.world_from_camera, {}), SCREEN, has)
