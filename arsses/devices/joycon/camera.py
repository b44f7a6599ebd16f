"""The infrared camera as a source of frames."""

from collections.abc import Iterator

from arsses.devices.joycon.driver import JoyCons
from arsses.devices.joycon.infrared import SIZES
from arsses.devices.joycon.seating import Place
from arsses.errors import UserError
from arsses.signals.frames import Frame

_GIVE_UP_S = 20.0  # the largest size takes eight seconds to give its first picture


class InfraredSource:
    """Frames are upright, so a sensor `size` of 160 by 120 gives pictures 120 wide. Times are the bus's."""

    live = True

    def __init__(self, joycons: JoyCons, place: Place, size: tuple[int, int] = (160, 120)) -> None:
        if size not in SIZES:
            raise ValueError(f"The infrared camera's sizes are {list(SIZES)}, not {size}.")
        session = joycons.sessions().get(place)
        if session is None or session.decoder.side != "right":
            raise UserError(f"Player {place.seat + 1} has no infrared camera: connect a right Joy-Con.")
        self._joycons, self._session = joycons, session
        self._camera = session.start_camera(size)
        self._taken: Frame | None = None
        self._delivered = joycons.bus.now()
        self._closed = False

    def newest(self) -> Frame | None:
        """The newest frame not yet taken, without waiting."""
        frame, now = self._camera.newest, self._joycons.bus.now()
        if frame is not self._taken:
            self._taken, self._delivered = frame, now
            return frame
        if not self._session.alive:
            raise UserError("The Joy-Con has disconnected: press a button on it to bring it back.")
        if not self._closed and (self._session.camera is not self._camera or now - self._delivered > _GIVE_UP_S):
            raise UserError("The Joy-Con's infrared camera does not answer: use a genuine right Joy-Con, or a phone.")
        return None

    def __iter__(self) -> Iterator[Frame]:
        while not self._closed:
            if frame := self.newest():
                yield frame
            else:
                self._joycons.wait(0.015)

    def close(self) -> None:
        self._closed = True
        if self._session.camera is self._camera:
            self._session.stop_camera()
