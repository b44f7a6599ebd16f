"""Everyone's path through a match, to be played back on the plan once nothing is secret any more."""

import struct
from collections.abc import Iterator

from msgspec import Struct

from arsses.engine.party.trails import Trails
from arsses.engine.tick import TICK_RATE, Tick
from arsses.room.room import Point
from arsses.signals.inputs import Seat

SPEED = 8  # match seconds played back in each second
_KEPT_S, _SEATS, _UNSEEN = 1200, 8, -(2**15)
_SECOND = struct.Struct(f"<{2 * _SEATS}h")  # each seat's x and y in decimetres


class Replay(Struct):
    seconds: bytes = b""  # packed, since the whole state is hashed every second
    ended: float = 0.0

    def follow(self, tick: Tick, trails: Trails) -> None:
        self.ended = tick.time
        if round(tick.time * TICK_RATE) % TICK_RATE == 0:
            fixes = map(trails.now, range(_SEATS))
            axes = (
                max(min(round(10 * fix[axis]), 2**15 - 1), _UNSEEN) if fix else _UNSEEN
                for fix in fixes
                for axis in (0, 1)
            )
            self.seconds = self.seconds[-_KEPT_S * _SECOND.size :] + _SECOND.pack(*axes)

    def places(self, time: float) -> Iterator[tuple[Seat, Point]]:
        """It starts when the match ends, and loops."""
        if not (count := len(self.seconds) // _SECOND.size):
            return
        second, share = divmod((time - self.ended) * SPEED % count, 1)
        now, then = (
            _SECOND.unpack_from(self.seconds, min(int(second) + step, count - 1) * _SECOND.size) for step in (0, 1)
        )
        for seat in range(_SEATS):
            start, end = now[2 * seat : 2 * seat + 2], then[2 * seat : 2 * seat + 2]
            if _UNSEEN not in start + end:
                x, y = ((a + (b - a) * share) / 10 for a, b in zip(start, end, strict=True))
                yield seat, (x, y)
