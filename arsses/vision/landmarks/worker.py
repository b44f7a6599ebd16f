"""A landmark model in a process of its own, where its time, its chatter and its crashes stay."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from arsses.errors import UserError
from arsses.signals.frames import Pixels

T = TypeVar("T")


class Worker(Generic[T]):
    """`load` is a module-level function. It is called in the other process, and what it returns gets each picture."""

    def __init__(self, load: Callable[[Path], Callable[[Pixels], T]], bundle: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C is for the game; this process ends when its input does
        )
        self._send((load, bundle))

    def run(self, picture: Pixels) -> T:
        """Waits without the GIL."""
        assert self._process.stdout
        try:
            self._send(picture)
            result: T = pickle.load(self._process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            raise UserError("The landmark model does not run: get it afresh with `arsses models --force`.") from error
        return result

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # closes the pipes, and waits
            pass

    def _send(self, message: object) -> None:
        assert self._process.stdin
        pickle.dump(message, self._process.stdin)
        self._process.stdin.flush()


def _serve() -> None:
    with os.fdopen(os.dup(1), "wb") as results, suppress(EOFError):
        os.dup2(2, 1)
        load, bundle = pickle.load(sys.stdin.buffer)
        find = load(bundle)
        while True:
            pickle.dump(find(pickle.load(sys.stdin.buffer)), results)
            results.flush()


if __name__ == "__main__":
    _serve()
