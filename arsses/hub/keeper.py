"""Keeps what is under way on the disk, so that a crash or a power cut loses a moment of it at most."""

import math
from collections.abc import Callable

from arsses.errors import UserError
from arsses.vision.background import Background

KEEP_SECONDS = 1.0


class Keeper:
    """Play never waits for the disk, and never ends for it: a `write` that fails is a `problem`, and is tried again."""

    def __init__(self, snapshot: Callable[[], bytes], write: Callable[[bytes], None], live: bool = True) -> None:
        self.problem = ""
        self._snapshot, self._write = snapshot, write
        self._writing: Background[None] = Background(live)
        self._kept: bytes | None = None
        self._milestone: object = None
        self._looked_at = -math.inf

    def poll(self, now: float, milestone: object) -> None:
        """Keep any change: at once if `milestone` is another than last time, and otherwise once a second."""
        self._writing.take()
        if self._writing.busy or (milestone == self._milestone and abs(now - self._looked_at) < KEEP_SECONDS):
            return
        self._milestone, self._looked_at = milestone, now
        if (snapshot := self._snapshot()) != self._kept:
            self._writing.start(lambda: self._keep(snapshot))

    def close(self) -> None:
        """Keep it one last time."""
        self._writing.take(wait=True)
        self._keep(self._snapshot())

    def _keep(self, snapshot: bytes) -> None:
        try:
            self._write(snapshot)
        except UserError as error:
            self.problem = str(error)
        else:
            self._kept, self.problem = snapshot, ""
