"""What webcams and streams share: a reading thread whose newest frame wins, and a clock."""

import atexit
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from arsses.errors import UserError
from arsses.signals.frames import Frame, FrameSource

STALE_S = 0.25  # an older picture is not safe to walk by
GIVE_UP_S = 10.0
RETRY_S = 0.5  # between tries to open a camera that was lost

Frames = Generator[Frame, None, None]


class LiveSource:
    """Reads `frames` on a thread and keeps only the newest. `silence` is what to say if they stop coming.

    A `patient` one never gives up: it says what the `trouble` is, and calls `reopen` until there are pictures again.
    """

    live = True

    def __init__(
        self, frames: Frames, silence: str, give_up_s: float = GIVE_UP_S, reopen: Callable[[], Frames] | None = None
    ) -> None:
        self.patient, self.trouble = False, ""
        self._silence, self.give_up_s, self._reopen = silence, give_up_s, reopen
        self._changed = threading.Condition()
        self._newest: Frame | None = None
        self._arrived = time.monotonic()
        self._origin: float | None = None
        self._time, self._size = 0.0, (0, 0)  # of the latest frame
        self._failure: Exception | None = None
        self._closed = self._came_back = False
        self._reader = threading.Thread(target=self._read, args=(frames,), name="camera", daemon=True)
        self._reader.start()
        atexit.register(self.close)  # a webcam keeps its settings unless the reader puts them back

    @property
    def advice(self) -> str:
        """Something to tell the player, once, about getting a better picture; usually empty."""
        return ""

    def newest(self, wait_s: float = STALE_S) -> Frame | None:
        """The newest frame not yet taken, or None if none comes in time. Raises UserError once the camera is gone."""
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._failure or self._closed, wait_s)
            frame, self._newest = self._newest, None
            if frame is not None:
                self._origin = frame.time if self._origin is None else self._origin
                came_back, self._came_back = self._came_back, False
                return replace(frame, time=frame.time - self._origin, after_a_break=came_back)
        if self._failure is not None:
            raise self._failure
        if time.monotonic() - self._arrived > self.give_up_s and not (self._closed or self.patient):
            raise UserError(self._silence)
        return None

    def watch(self, wait_s: float) -> Iterator[Frame | None]:
        while not self._closed:
            yield self.newest(wait_s)

    def __iter__(self) -> Iterator[Frame]:
        return filter(None, self.watch(STALE_S))

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._reader.join(timeout=1.5)  # a reader stuck in the driver tidies up when it returns

    def _read(self, frames: Frames) -> None:
        failure = self._follow(lambda: frames)
        while self.patient and self._reopen and isinstance(failure, UserError):
            with self._changed:
                self.trouble = self.trouble or str(failure)
                if self._changed.wait_for(lambda: self._closed, RETRY_S):
                    return
            failure = self._follow(self._reopen)
        with self._changed:
            self._failure = None if self._closed else failure
            self._changed.notify_all()

    def _follow(self, connect: Callable[[], Frames]) -> Exception:
        """Pass on one connection's frames, on a clock that runs on from the last one's, and return why they ended."""
        shift = None
        try:
            with closing(connect()) as frames:
                for frame in frames:
                    now = time.monotonic()
                    if self.trouble and frame.size != self._size:
                        self.trouble = "The camera's picture has changed size: put it back as it was, or restart."
                        break
                    if shift is None:
                        shift = self._time + max(now - self._arrived, STALE_S) - frame.time if self.trouble else 0.0
                    with self._changed:
                        if self._closed:
                            break
                        self._newest = replace(frame, time=frame.time + shift)
                        self._arrived, self._time, self._size = now, self._newest.time, frame.size
                        self._came_back, self.trouble = self._came_back or bool(self.trouble), ""
                        self._changed.notify_all()
        except Exception as error:  # raised again in the consumer's thread
            return error
        return UserError(self._silence)


class CaptureClock:
    """Rising times from a device's own stamps, which jitter less than arrivals, wherever those are believable."""

    def __init__(self) -> None:
        self._time = 0.0
        self._previous: tuple[float, float | None] | None = None

    def time(self, arrived: float, stamp: float | None) -> float:
        if self._previous is not None:
            previous_arrival, previous_stamp = self._previous
            waited = arrived - previous_arrival
            stamped = 0.0 if stamp is None or previous_stamp is None else stamp - previous_stamp
            self._time += stamped if 0.001 <= stamped < waited + 1 else max(waited, 0.001)
        self._previous = arrived, stamp
        return self._time


def watch(source: FrameSource, wait_s: float = STALE_S) -> Iterator[Frame | None]:
    """Any source's frames, with a None each time a live one leaves its reader waiting, so a window stays alive."""
    return source.watch(wait_s) if isinstance(source, LiveSource) else iter(source)


def paced(frames: Iterable[Frame], longest_wait_s: float = 0.5) -> Iterator[Frame]:
    """A recording's frames, none sooner than its time.

    None is dropped, so a run stays repeatable. A reader that falls far behind is not rushed through what it missed.
    """
    origin = None
    for frame in frames:
        now = time.monotonic()
        if origin is None or now - origin - frame.time > STALE_S:
            origin = now - frame.time
        origin = min(origin, now + longest_wait_s - frame.time)
        time.sleep(max(0.0, origin + frame.time - now))
        yield frame
