"""A simulated Bluetooth adapter, whose clock moves only when someone sleeps on it."""

from arsses.devices.joycon.bus import Found, Link
from arsses.sim.joycon.controller import SimJoyCon


class SimBus:
    def __init__(self, *joycons: SimJoyCon) -> None:
        self._time = 0.0
        self._plugged: dict[bytes, SimJoyCon] = {}
        self._connections = 0
        for joycon in joycons:
            self.plug(joycon)

    def plug(self, joycon: SimJoyCon) -> None:
        """It starts afresh, under a path that it has not had before."""
        self._connections += 1
        joycon.power_on(self.now())
        self._plugged[b"sim%d" % self._connections] = joycon

    def unplug(self, joycon: SimJoyCon) -> None:
        self._plugged = {path: each for path, each in self._plugged.items() if each is not joycon}

    def now(self) -> float:
        return self._time

    def sleep(self, seconds: float) -> None:
        self._time += seconds

    def find(self) -> list[Found]:
        return [Found(path, joycon.side, "") for path, joycon in self._plugged.items()]

    def open(self, path: bytes) -> Link:
        self.at(path)
        return _SimLink(self, path)

    def at(self, path: bytes) -> SimJoyCon:
        if path not in self._plugged:
            raise OSError("No such device")
        return self._plugged[path]


class _SimLink:
    def __init__(self, bus: SimBus, path: bytes) -> None:
        self._bus, self._path = bus, path

    def read(self) -> bytes:
        return self._bus.at(self._path).read(self._bus.now())

    def write(self, report: bytes) -> None:
        self._bus.at(self._path).write(self._bus.now(), report)

    def close(self) -> None:
        self._path = b""
