"""Plays cues' sounds."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from arsses.art.sounds import NAMES, RATE
from arsses.render.sdl import pygame
from arsses.render.sound import samples, sounds_of
from arsses.view.view import Cue

_VOICES = 16
_BUFFER_SAMPLES = 512  # 12 ms


class Speaker:
    """With no sound device it is silent."""

    def __init__(self) -> None:
        try:
            with _quiet_stderr():
                pygame.mixer.init(RATE, -16, channels=1, buffer=_BUFFER_SAMPLES, allowedchanges=0)
        except pygame.error:
            self._sounds = {}
        else:
            pygame.mixer.set_num_channels(_VOICES)
            self._sounds = {name: pygame.mixer.Sound(buffer=_pcm(name)) for name in NAMES}

    def play(self, cues: Iterable[Cue]) -> None:
        """Start the cues' sounds and return at once. With every voice busy, the oldest gives way."""
        if self._sounds:
            for name in sounds_of(cues):
                pygame.mixer.find_channel(force=True).play(self._sounds[name])

    def close(self) -> None:
        self._sounds = {}
        pygame.mixer.quit()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _pcm(name: str) -> bytes:
    return (samples(name) * 32767).astype("i2").tobytes()


@contextmanager
def _quiet_stderr() -> Iterator[None]:
    """ALSA prints a page of complaints where there is no sound card."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
