"""Every sound effect, synthesised from tones and noise."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 44100
Wave = NDArray[np.float64]

# Timbres, as (multiple of the pitch, strength).
Partials = Sequence[tuple[float, float]]
PURE: Partials = ((1, 1), (2, 0.15))
BELL: Partials = ((1, 1), (2, 0.4), (3, 0.15), (4.2, 0.1))
BRASS: Partials = tuple((n, n**-1.2) for n in range(1, 8))
METAL: Partials = ((1, 1), (1.51, 0.7), (2.76, 0.6), (4.07, 0.4), (5.4, 0.25))


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def _tone(hz: float | Sequence[float], seconds: float, partials: Partials = PURE, decay: float = 5) -> Wave:
    """A struck note. Given several pitches, it glides through them."""
    t = _times(seconds)
    pitches = np.log(np.atleast_1d(hz))
    phase = np.cumsum(np.exp(np.interp(t, np.linspace(0, seconds, len(pitches)), pitches))) * (2 * np.pi / RATE)
    wave = np.sum([strength * np.sin(multiple * phase) for multiple, strength in partials], axis=0)
    envelope = np.minimum(1, np.minimum(t / 0.004, (seconds - t) / 0.02)) * np.exp(-decay * t / seconds)
    return np.asarray(wave * envelope)


def _noise(hz: float, seconds: float, loudest_at: float = 0.02) -> Wave:
    """A rush of air about an octave either side of `hz`, peaking that fraction of the way through."""
    t = _times(seconds)
    octaves_off = np.log2((np.fft.rfftfreq(len(t), 1 / RATE) + 1) / hz)
    white = np.fft.rfft(np.random.default_rng(0).standard_normal(len(t)))
    wave = np.fft.irfft(white * np.exp(-(octaves_off**2)), len(t))
    return np.asarray(wave / np.abs(wave).max() * np.interp(t / seconds, (0, loudest_at, 1), (0, 1, 0)) ** 2)


def _mix(*entries: tuple[float, Wave]) -> Wave:
    """Add up waves, each starting at its time in seconds."""
    starts = [round(start * RATE) for start, _ in entries]
    mixed = np.zeros(max(start + len(wave) for start, (_, wave) in zip(starts, entries, strict=True)))
    for start, (_, wave) in zip(starts, entries, strict=True):
        mixed[start : start + len(wave)] += wave
    return mixed


def _tune(semitones: Sequence[int], step: float, ring: float, partials: Partials = BELL, decay: float = 5) -> Wave:
    """Notes counted from middle C, `step` seconds apart, each lasting `ring` seconds."""
    return _mix(*((i * step, _tone(261.63 * 2 ** (n / 12), ring, partials, decay)) for i, n in enumerate(semitones)))


def _flutter(wave: Wave, hz: float) -> Wave:
    return wave * (0.65 + 0.35 * np.sin(2 * np.pi * hz * np.arange(len(wave)) / RATE))


# Each sound's peak level and recipe.
_SOUNDS: dict[str, tuple[float, Callable[[], Wave]]] = {
    "select": (0.3, lambda: _tone(880, 0.07)),
    "confirm": (0.4, lambda: _tune((12, 19), 0.07, 0.2)),
    "back": (0.35, lambda: _tune((12, 5), 0.07, 0.16, PURE)),
    "countdown": (0.45, lambda: _tone(523, 0.2, BELL, 2.5)),
    "go": (0.55, lambda: _tune((19, 24, 28), 0, 0.55, BELL, 3)),
    "summon": (
        0.55,
        lambda: _mix((0, _noise(1500, 0.7, 0.6)), (0.05, 0.5 * _tune((-3, 0, 4, 9, 12, 16, 21), 0.07, 0.45))),
    ),
    "warn": (0.55, lambda: _tune((17, 17), 0.13, 0.1, BRASS, 1)),
    "swing": (0.45, lambda: _mix((0, _noise(2200, 0.16, 0.5)), (0.05, _noise(800, 0.17, 0.3)))),
    "miss": (0.35, lambda: _mix((0, _noise(500, 0.25, 0.3)), (0.03, 0.5 * _tone((330, 220), 0.22)))),
    "parry": (0.75, lambda: _mix((0, _tone(1175, 0.55, METAL, 6)), (0, 2 * _noise(5000, 0.06)))),
    "hit": (0.8, lambda: _mix((0, _tone((320, 110, 70), 0.2)), (0, _noise(1800, 0.12)))),
    "hurt": (0.8, lambda: _mix((0, _flutter(_tone((220, 90, 60), 0.45, BRASS, 3), 30)), (0, 2 * _noise(400, 0.3)))),
    "stun": (0.45, lambda: _flutter(_tone((1200, 1600, 1000, 1400, 850, 1200, 700), 0.7, PURE, 2), 12)),
    "seal": (
        0.75,
        lambda: _mix((0, _tone((1400, 200), 0.25, PURE, 1)), (0.24, 2 * _tone((150, 60), 0.3)),
                     (0.26, 0.6 * _tune((12, 19, 24, 28), 0.04, 0.8))),
    ),
    "wave": (0.6, lambda: _mix((0, _tune((-5, -5), 0.14, 0.12, BRASS, 1)), (0.28, _tune((0, 7), 0, 0.6, BRASS, 2)))),
    "roar": (
        0.85,
        lambda: _flutter(_mix((0, _tone((70, 125, 100, 55), 1.2, BRASS, 1.5)), (0, 3 * _noise(550, 1.2, 0.25))), 27),
    ),
    "victory": (
        0.7,
        lambda: _mix((0, _tune((0, 4, 7, 12, 7), 0.14, 0.16, BRASS, 1)),
                     (0.7, 0.6 * _tune((0, 7, 12, 16), 0.01, 1.1, BRASS, 3))),
    ),
    "defeat": (
        0.6,
        lambda: _mix((0, _tune((3, 2, -1), 0.3, 0.34, BRASS, 2)), (0.9, 0.6 * _tune((-12, -5, 0), 0, 1.1, BRASS, 4))),
    ),
    "laser": (0.4, lambda: _tone((2200, 700, 250), 0.16, BRASS, 3)),
    "blast": (0.85, lambda: _mix((0, _tone((130, 45), 0.7)), (0, 3 * _noise(350, 0.8)))),
    "wail": (0.6, lambda: _flutter(_tone((380, 720, 640, 300), 0.9, PURE, 1), 7)),
    "spell": (0.55, lambda: _mix((0, _noise(4000, 0.5, 0.3)), (0, 0.6 * _tune((7, 14, 19, 26, 31), 0.05, 0.6)))),
    "pock": (0.7, lambda: _mix((0, _tone((620, 380), 0.09, PURE, 7)), (0, 0.6 * _noise(2500, 0.04)))),
    "bounce": (0.4, lambda: _tone((260, 150), 0.09, PURE, 6)),
    "crack": (0.85, lambda: _mix((0, _tone(1250, 0.12, METAL, 12)), (0, 3 * _noise(3000, 0.09)))),
    "roll": (0.5, lambda: _mix((0, _tone((110, 60), 0.15)), (0, _flutter(_noise(140, 1.4, 0.3), 11)))),
    "pins": (
        0.85,
        lambda: _mix((0, 5 * _noise(900, 0.6)),
                     *((0.012 * n**1.6, _tone(700 + 310 * (n * 3 % 5), 0.09, METAL, 9) / (1 + n / 4))
                       for n in range(11))),
    ),
    "twang": (0.55, lambda: _mix((0, _tone((190, 150), 0.3, BRASS, 7)), (0.02, _noise(3500, 0.25, 0.2)))),
    "splash": (0.6, lambda: _mix((0, _tone((200, 700), 0.12)), (0.04, 1.5 * _flutter(_noise(2200, 0.6, 0.1), 17)))),
    "horn": (0.6, lambda: _tune((-10, -7, -3), 0, 1.0, BRASS, 0.8)),
    "cheer": (0.6, lambda: _mix((0, _flutter(_noise(1300, 1.6, 0.25), 9)), (0, 0.2 * _tune((12, 19, 24), 0.1, 0.4)))),
    "chime": (0.4, lambda: _tune((21, 28), 0.11, 0.7)),
}  # fmt: skip
NAMES = tuple(_SOUNDS)


def synthesise(name: str) -> NDArray[np.float32]:
    """Mono samples between -1 and 1, at RATE, for one of NAMES."""
    peak, recipe = _SOUNDS[name]
    wave = recipe()
    return np.asarray(wave * (peak / np.abs(wave).max()), np.float32)
