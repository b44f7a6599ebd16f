"""Every Joy-Con on a bus: finding them, seating them, and keeping them running."""

import atexit
import math
import signal
import sys
import threading
from collections.abc import Callable
from typing import Self

from arsses.devices.joycon.bus import Bus, Found
from arsses.devices.joycon.reports import PLAYER_LIGHTS
from arsses.devices.joycon.seating import Place, Seating
from arsses.devices.joycon.session import STEP_S, Session
from arsses.errors import UserError
from arsses.signals.controller import ControllerState
from arsses.signals.inputs import Seat

_SCAN_S = 1.0
_UNSEATED = 0xF0  # all four lamps flash
_NO_ADDRESS = ("", "00:00:00:00:00:00", "ff:ff:ff:ff:ff:ff")


class JoyCons:
    """Either `start` its threads, or let `wait` step it, as in simulated time. Close it, or use `with`."""

    def __init__(self, bus: Bus) -> None:
        self.bus = bus
        self.problem = ""  # for the player: why a Joy-Con that is there cannot be used
        self._seating = Seating()
        self._open: dict[bytes, Session] = {}  # by path
        self._known: dict[str, Session] = {}  # by address; the latest session, even if it has ended
        self._lights: dict[Seat, int] = {}
        self._scanned = -math.inf
        self._lock = threading.RLock()
        self._closing = threading.Event()
        self._threads: list[threading.Thread] = []
        self._failure: Exception | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> Self:
        """Run in the background, a thread a controller, until closed or the program ends."""
        atexit.register(self.close)
        _exit_on_signals()
        self._spawn(self._manage)
        return self

    def wait(self, seconds: float) -> None:
        """Let time pass on the bus's clock."""
        end = self.bus.now() + seconds
        while (left := end - self.bus.now()) > 1e-9:
            self.bus.sleep(min(left, STEP_S))
            if not self._threads:
                self._step()

    def poll(self) -> dict[Place, ControllerState]:
        """Each place's state and what happened since the last poll. One that dropped out is listed as such."""
        if self._failure:
            raise self._failure
        return {place: session.take() for place, session in self.sessions().items()}

    def sessions(self) -> dict[Place, Session]:
        with self._lock:
            return dict(sorted((place, self._known[address]) for address, place in self._seating.places.items()))

    @property
    def connecting(self) -> bool:
        with self._lock:
            return not math.isfinite(self._scanned) or any(
                each not in self._known.values() for each in self._open.values()
            )

    def move(self, old: Place, new: Place) -> None:
        """Reseat a controller; `Place(seat, second=True)` makes it that seat's second."""
        with self._lock:
            addresses = {place: address for address, place in self._seating.places.items()}
            self._seating.assign(addresses[old], new)

    def rumble(self, seat: Seat, cue: str) -> None:
        """Play a `Cue.rumble` on the seat's Joy-Cons."""
        for place, session in self.sessions().items():
            if place.seat == seat:
                session.rumble(cue)

    def stop_rumble(self) -> None:
        for session in self.sessions().values():
            session.stop_rumble()

    def set_lights(self, seat: Seat, lamps: int | None) -> None:
        """Bits 0 to 3 light the lamps and bits 4 to 7 flash them. None shows the seat's number again."""
        with self._lock:
            self._lights[seat] = PLAYER_LIGHTS[seat] if lamps is None else lamps & 0xFF

    def close(self) -> None:
        self._closing.set()
        if self._threads:
            for thread in self._threads:  # the first is the one that adds the others
                thread.join(timeout=3)
        else:
            while self._open:
                self._open.popitem()[1].close()
        atexit.unregister(self.close)

    def _step(self) -> None:
        if self._closing.is_set():
            return
        self._scan()
        for session in list(self._open.values()):
            session.step()
            if not session.alive:
                self._drop(session)
        self._seat()

    def _manage(self) -> None:
        while not self._closing.is_set():
            self._scan()
            self._seat()
            self._closing.wait(0.05)

    def _serve(self, session: Session) -> None:
        try:
            while session.alive and not self._closing.is_set():
                session.step()
                self.bus.sleep(STEP_S)
        finally:
            self._drop(session)

    def _spawn(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except Exception as error:  # raised again by `poll`
                self._failure = error

        thread = threading.Thread(target=guarded, name="joy-con", daemon=True)
        self._threads[1:] = [each for each in self._threads[1:] if each.is_alive()]
        self._threads.append(thread)
        thread.start()

    def _scan(self) -> None:
        if self.bus.now() - self._scanned < _SCAN_S:
            return
        problem = ""
        for found in self.bus.find():
            try:
                if found.path not in self._open:
                    self._connect(found)
            except UserError as error:
                problem = str(error)
            except OSError:
                continue  # paired but asleep
        self.problem, self._scanned = problem, self.bus.now()

    def _connect(self, found: Found) -> None:
        session = Session(self.bus, found, self.bus.open(found.path))
        with self._lock:
            self._open[found.path] = session
        if self._threads:
            self._spawn(lambda: self._serve(session))

    def _drop(self, session: Session) -> None:
        session.close()
        with self._lock:
            del self._open[session.found.path]

    def _seat(self) -> None:
        with self._lock:
            for session in self._open.values():
                if session.ready and session.alive and session not in self._known.values():
                    self._known[self._address(session)] = session
            present = {address: session for address, session in self._known.items() if session.alive}
            for address, session in present.items():
                self._seating.admit(address, present)
                place = self._seating.places.get(address)
                session.set_lights(self._lights.get(place.seat, PLAYER_LIGHTS[place.seat]) if place else _UNSEATED)

    def _address(self, session: Session) -> str:
        """The system's record of the MAC comes first, since clones can report one between them, or none."""
        address = session.found.serial or session.decoder.mac
        rival = self._known.get(address)
        if address in _NO_ADDRESS or (rival and rival.alive and not session.found.serial):
            return session.found.path.hex()
        if rival:
            rival.alive = False  # it came back before its old link fell silent
        return address


def _exit_on_signals() -> None:
    """These would otherwise end the program without running its clean-up, leaving the rumble on."""
    if threading.current_thread() is not threading.main_thread():
        return
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
