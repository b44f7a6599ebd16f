"""What webcams and streams share: a reading thread whose newest frame wins, and a clock."""

import atexit
import threading
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from arsses.errors import UserError
from arsses.signals.frames import Frame, FrameSource

STALE_S = 0.25  # an older picture is not safe to walk by
GIVE_UP_S = 10.0


class LiveSource:
    """Reads `frames` on a thread and keeps only the newest. `silence` is what to say if they stop coming."""

    live = True

    def __init__(self, frames: Generator[Frame, None, None], silence: str, give_up_s: float = GIVE_UP_S) -> None:
        self._silence, self._give_up_s = silence, give_up_s
        self._changed = threading.Condition()
        self._newest: Frame | None = None
        self._arrived = time.monotonic()
        self._origin: float | None = None
        self._failure: Exception | None = None
        self._closed = False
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
            return replace(frame, time=frame.time - self._origin)
        if self._failure is not None:
            raise self._failure
        if time.monotonic() - self._arrived > self._give_up_s and not self._closed:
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

    def _read(self, frames: Generator[Frame, None, None]) -> None:
        failure: Exception = UserError(self._silence)
        try:
            with closing(frames):
                for frame in frames:
                    with self._changed:
                        if self._closed:
                            return
                        self._newest, self._arrived = frame, time.monotonic()
                        self._changed.notify_all()
        except Exception as error:  # raised again in the consumer's thread
            failure = error
        with self._changed:
            self._failure = failure
            self._changed.notify_all()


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
