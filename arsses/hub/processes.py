"""The processes that take slow work off the frame loop. None outlives the program, even one that was killed."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager


def tie_to_parent() -> None:
    """For a pool's `initializer`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then ends its pools
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@contextmanager
def thinking_process() -> Iterator[Executor]:
    """A driver's `thinker`. It starts with the first question."""
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), tie_to_parent)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
