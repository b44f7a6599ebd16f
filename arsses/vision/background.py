"""Work done beside the frame loop."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

T = TypeVar("T")


class Background(Generic[T]):
    """One job at a time, on a thread whose heavy calls release the GIL.

    Live, a result is taken when it is ready. On a recording it is waited for, so that it lands at the same frame
    in every run.
    """

    def __init__(self, live: bool) -> None:
        self._live = live
        self._thread = ThreadPoolExecutor(1)
        self._job: Future[T] | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[], T]) -> None:
        self._job = self._thread.submit(work)

    def take(self, wait: bool = False) -> T | None:
        if self._job is None or (self._live and not wait and not self._job.done()):
            return None
        job, self._job = self._job, None
        return job.result()
