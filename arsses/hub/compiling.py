"""Noticing that numba is compiling kernels, rather than loading them from its cache."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

from numba.core import event


class _Listener(event.Listener):
    def __init__(self, call: Callable[[], None]) -> None:
        self._call = call

    def on_start(self, _: event.Event) -> None:
        if current_thread() is main_thread():
            self._call()

    def on_end(self, _: event.Event) -> None:
        pass


@contextmanager
def on_compiling(call: Callable[[], None]) -> Iterator[None]:
    """Within the block, make the call each time that the main thread starts to compile a function."""
    with event.install_listener("numba:compile", _Listener(call)):
        yield
