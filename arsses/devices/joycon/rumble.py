"""HD rumble: the encoding, the named patterns, and which of them plays."""

import math
from collections import deque
from typing import NamedTuple

BEAT_S = 0.06  # between writes; faster ones are known to drop the link
STOPS = 5  # neutral packets after a pattern, since any one of them can be lost
MOST_PULSES = 16


def encode(high_hz: float, high: float, low_hz: float, low: float) -> bytes:
    """One side's four bytes, from each band's frequency and its amplitude from 0 to 1."""
    word = _pitch(high_hz / 80) << 2 | _loudness(high) << 9 | _pitch(low_hz / 40) << 16 | _loudness(low) << 23
    return (word | 1 << 30).to_bytes(4, "little")


def _pitch(ratio: float) -> int:
    return max(1, min(127, round(32 * math.log2(ratio))))


def _loudness(amplitude: float) -> int:
    if amplitude >= 0.23:
        return round(32 * math.log2(8.7 * min(amplitude, 1.0)))  # more than 1 can damage the actuator
    if amplitude >= 0.117:
        return round(16 * math.log2(17 * amplitude))
    return max(1, min(15, round(4 * math.log2(120 * amplitude)))) if amplitude >= 0.007 else 0


NEUTRAL = encode(320, 0, 160, 0)


class Pattern(NamedTuple):
    rank: int  # a higher one interrupts; any other waits
    score: str  # a character a beat: a digit is ninths of full strength, a dot is silence
    start_hz: float  # of the low band; the high band is an octave up
    end_hz: float


PATTERNS = {
    "buzz": Pattern(0, "6666", 160, 160),
    "boundary": Pattern(0, "9..99.9...9.", 130, 130),
    "tap": Pattern(1, "5.", 220, 220),
    "hit": Pattern(2, "96.", 300, 300),
    "phase": Pattern(3, "3456789..", 110, 260),
    "hurt": Pattern(3, "999..999..", 90, 90),
    "defeated": Pattern(4, "99999998887776655443322.", 220, 55),
    "pulses": Pattern(5, "999......", 170, 170),
}


def beats(cue: str) -> tuple[int, list[bytes]]:
    """The rank and packets of a cue such as "hit", "boundary:0.4" (a strength) or "pulses:3" (a count)."""
    name, _, argument = cue.partition(":")
    if name not in PATTERNS:
        raise ValueError(f"There is no rumble called {name!r}: use one of {', '.join(PATTERNS)}.")
    rank, score, start_hz, end_hz = PATTERNS[name]
    strength = 1.0
    if name == "pulses":
        count = int(argument or 1)
        if not 0 <= count <= MOST_PULSES:
            raise ValueError(f"{cue!r} cannot be counted: ask for 0 to {MOST_PULSES} pulses.")
        score = "...." + score * count  # the silence sets the first pulse apart from whatever it interrupts
    elif argument:
        strength = 0.15 + 0.85 * max(0.0, min(1.0, float(argument)))  # the weakest can still be felt
    packets = []
    for index, mark in enumerate(score):
        hz = start_hz * (end_hz / start_hz) ** (index / len(score))
        amplitude = 0.0 if mark == "." else strength * int(mark) / 9
        packets.append(encode(2 * hz, 0.6 * amplitude, hz, amplitude) if amplitude else NEUTRAL)
    return rank, packets


class Rumbler:
    """Hands out a beat for each write, so a slow link stretches a pattern but never drops a pulse.

    Every pattern ends by itself. To keep one going, ask for it again as often as you like.
    """

    def __init__(self) -> None:
        self.sounding = NEUTRAL
        self._rank = 0
        self._playing: deque[bytes] = deque()
        self._waiting: tuple[int, list[bytes]] | None = None
        self._stops_owed = 0

    @property
    def busy(self) -> bool:
        return bool(self._playing or self._waiting or self._stops_owed)

    def play(self, cue: str) -> None:
        rank, packets = beats(cue)
        if rank > self._rank or not self._playing:
            self._rank, self._playing = rank, deque(packets)
        elif self._waiting is None or rank >= self._waiting[0]:
            self._waiting = rank, packets

    def stop(self) -> None:
        self._playing.clear()
        self._waiting = None

    def next_beat(self) -> bytes:
        if not self._playing and self._waiting:
            self._rank, self._playing, self._waiting = self._waiting[0], deque(self._waiting[1]), None
        self.sounding = self._playing.popleft() if self._playing else NEUTRAL
        self._stops_owed = max(0, self._stops_owed - 1) if self.sounding == NEUTRAL else STOPS
        return self.sounding
