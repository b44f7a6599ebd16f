"""One connection to one Joy-Con, as a state machine that moves only when stepped."""

import math
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from arsses.devices.joycon import reports, requests
from arsses.devices.joycon.bus import Bus, Found, Link
from arsses.devices.joycon.decoder import Decoder
from arsses.devices.joycon.infrared import Infrared
from arsses.devices.joycon.reports import Subcommand
from arsses.devices.joycon.requests import Request
from arsses.devices.joycon.rumble import BEAT_S, NEUTRAL, STOPS, Rumbler
from arsses.signals.controller import ControllerState

STEP_S = 0.004  # how often to step
SILENCE_S = 3.0  # then it is gone
_RETRY_S = 0.15
_STALLED_S = 0.5  # without usable motion; then another program has changed the mode
_REPORT_S = 0.015
_MOST_READS = 256  # in one step


class Session:
    """The only writer to its controller. One thread steps it; any may call the other methods."""

    def __init__(self, bus: Bus, found: Found, link: Link) -> None:
        self.found = found
        self.decoder = Decoder(found.side)
        self.ready = False  # it has been through the handshake
        self.alive = True
        self.camera: Infrared | None = None
        self._bus, self._link = bus, link
        self._lock = threading.Lock()
        self._rumbler = Rumbler()
        self._queue = deque(requests.handshake())
        self._camera_start: Iterator[Request] | None = None
        self._asking: Request | None = None
        self._asking_for_camera = False
        self._tries = self._counter = self._restores = 0
        self._lights: int | None = None
        self._lights_shown: int | None = None
        self._settling = True  # the IMU's mode and range are changing, so its samples cannot be scaled
        self._written = self._asked = -math.inf
        self._heard = self._healthy = bus.now()

    def take(self) -> ControllerState:
        with self._lock:
            return self.decoder.take(self.alive)

    def rumble(self, cue: str) -> None:
        with self._lock:
            self._rumbler.play(cue)

    def stop_rumble(self) -> None:
        with self._lock:
            self._rumbler.stop()

    def set_lights(self, lamps: int) -> None:
        self._lights = lamps

    def start_camera(self, size: tuple[int, int]) -> Infrared:
        """`camera` goes back to None if it will not start."""
        with self._lock:
            self.camera = Infrared(size)
            self._camera_start = self.camera.start()
            return self.camera

    def stop_camera(self) -> None:
        with self._lock:
            self._stop_camera()

    def step(self) -> None:
        """Read all that is waiting, and write what is due. The lock is never held across the link's calls."""
        try:
            batch: list[bytes] = []
            while len(batch) < _MOST_READS and (data := self._link.read()):
                batch.append(data)
            with self._lock:
                now = self._bus.now()
                answer = self._receive(batch, now)
                self._watch(now)
                due = self._due(now, answer)
            if due:
                self._link.write(due)
        except OSError:
            self.alive = False

    def close(self) -> None:
        """Stop the rumble and let go. Takes about a third of a second, for the thread that steps."""
        self.alive = False
        stops = [(reports.RUMBLE_ONLY, b"")] * (STOPS - len(requests.farewell()))
        with suppress(OSError):
            for kind, body in stops + [request[:2] for request in requests.farewell()]:
                self._bus.sleep(max(0.0, self._written + BEAT_S - self._bus.now()))
                self._link.write(self._output(kind, NEUTRAL, body, self._bus.now()))
        self._link.close()

    def _receive(self, batch: list[bytes], now: float) -> bytes | None:
        """Returns what the camera needs to be told, if anything."""
        answer, before = None, self._heard
        for index, data in enumerate(batch, 1):
            # After a stall the reports come all at once, though they were sent evenly.
            self._heard = max(now - (len(batch) - index) * _REPORT_S, before + (now - before) * index / len(batch))
            self.decoder.received(data, self._heard - STEP_S / 2)  # it came some time since the previous step
            if self._asking and self._tries and self._asking.answered_by(data):
                self._asking = None
            elif self.camera and not self._camera_start:
                answer = self.camera.receive(data, self._heard) or answer
        if self._settling:
            self.decoder.discard_motion()
        return answer

    def _watch(self, now: float) -> None:
        if now - self._heard > SILENCE_S:
            self.alive = False
        if self._asking and self._tries >= self._asking.tries and now - self._asked >= _RETRY_S:
            self._asking = None  # clones leave some requests unanswered, and play all the same
            if self._asking_for_camera:
                self._stop_camera()
        if self._settling:
            if not self._asking and not self._queue:
                self._settling, self.ready, self._healthy = False, self.alive, now
        elif (self.decoder.motion_arrived or -math.inf) > self._healthy and not self.decoder.imu.packed:
            self._healthy, self._restores = self._heard, 0
        elif now - self._healthy > _STALLED_S * 2 ** min(self._restores, 5):  # a clone may have no IMU to restore
            self._queue += requests.stream(reports.MOTION_AND_CAMERA if self.camera else reports.MOTION)
            self._settling, self._lights_shown, self._restores = True, None, self._restores + 1

    def _due(self, now: float, camera_answer: bytes | None) -> bytes | None:
        if now - self._written >= BEAT_S:
            if self._asking is None:
                self._asking, self._tries = self._next_request(), 0
            if self._asking and (not self._tries or now - self._asked >= _RETRY_S):
                self._tries, self._asked = self._tries + 1, now
                return self._output(self._asking.kind, self._rumbler.next_beat(), self._asking.body, now)
            if self._rumbler.busy:
                kind = reports.CAMERA_REQUEST if camera_answer else reports.RUMBLE_ONLY
                return self._output(kind, self._rumbler.next_beat(), camera_answer or b"", now)
        if camera_answer:  # cannot wait for a beat, and so does not count as one
            return self._output(reports.CAMERA_REQUEST, self._rumbler.sounding, camera_answer, self._written)
        return None

    def _next_request(self) -> Request | None:
        self._asking_for_camera = False
        if self._queue:
            return self._queue.popleft()
        if self._lights is not None and self._lights != self._lights_shown:
            self._lights_shown = self._lights
            return requests.command(Subcommand.LIGHTS, self._lights)
        if self._camera_start and (request := next(self._camera_start, None)):
            self._asking_for_camera = True
            return request
        self._camera_start = None
        return None

    def _stop_camera(self) -> None:
        self.camera, self._camera_start, self._asking_for_camera = None, None, False
        self._queue += requests.camera_off()

    def _output(self, kind: int, rumble: bytes, body: bytes, beat_time: float) -> bytes:
        report = reports.output(kind, self._counter, rumble, body)
        self._counter, self._written = self._counter + 1, beat_time
        self.decoder.sent(report)
        return report
