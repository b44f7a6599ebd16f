"""Writes pictures and sounds to an H.264 .mp4 file, each at its own time."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Self

import av
import cv2
import numpy as np

from arsses import folders
from arsses.art.sounds import RATE
from arsses.render.output import check_writable, write_errors
from arsses.render.sound import samples, sounds_of
from arsses.signals.frames import Pixels
from arsses.view.view import Cue

_TICKS_PER_SECOND = 90_000
_BT601, _BT709, _SRGB = 6, 1, 13  # H.273's numbers
_WHOLE = {"movflags": "+faststart"}
_GROWING = {"movflags": "+empty_moov+default_base_moof", "frag_duration": "500000", "flush_packets": "1"}


class VideoWriter:
    """The file appears on closing, whole, with the frames written so far; with none, nothing appears.

    `crf` is x264's quality, from 1 (best) to 51, and `preset` its speed: a slower one gives a smaller file.
    A `growing` file is written in place instead, half a second at a time, so that it survives a crash.
    """

    def __init__(
        self, path: Path, *, sound: bool = False, crf: int = 20, preset: str = "veryfast", growing: bool = False
    ) -> None:
        check_writable(path, ".mp4")
        self.path = path
        self._sound = sound
        # With B-frames, a varying frame rate gives the file a wrong length.
        self._options = {"crf": str(crf), "preset": preset, "bf": "0"}
        self._growing = growing
        if growing:
            self._options["tune"] = "zerolatency"
        self._cleanup = ExitStack()
        self._film: _Film | None = None

    def write(self, rgb: Pixels, time: float, cues: Iterable[Cue] = ()) -> None:
        """Add a picture taken at `time` seconds on any clock, and the sounds that start with it."""
        with self._abandoning_on_failure():
            if self._film is None:
                target = self.path if self._growing else self._cleanup.enter_context(folders.replacing(self.path))
                file = av.open(str(target.absolute()), "w", format="mp4", options=_GROWING if self._growing else _WHOLE)
                self._film = _Film(self._cleanup.enter_context(file), rgb, time, self._options, self._sound)
            self._film.add(rgb, time, cues)

    def close(self) -> None:
        with self._abandoning_on_failure():
            if self._film is not None:
                self._film.finish()
                self._film = None
            self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _abandoning_on_failure(self) -> Iterator[None]:
        """A file that could not be written must not replace an older one. Ctrl-C is no failure."""
        with write_errors(self.path):
            try:
                yield
            except Exception:
                self._film = None
                with self._cleanup:
                    raise


class _Film:
    """The streams of an open file. The first picture sets the size, and time zero."""

    def __init__(
        self, file: av.container.OutputContainer, first: Pixels, start: float, options: dict[str, str], sound: bool
    ) -> None:
        self._file, self._start = file, start
        self._shape = first.shape
        self._stream = file.add_stream("libx264", rate=30, options=options)
        self._stream.height, self._stream.width = (side + side % 2 for side in first.shape[:2])
        self._stream.pix_fmt = "yuv420p"
        codec = self._stream.codec_context
        codec.time_base = self._stream.time_base = Fraction(1, _TICKS_PER_SECOND)
        codec.colorspace, codec.color_primaries, codec.color_trc = _BT601, _BT709, _SRGB
        self._track = _SoundTrack(file) if sound else None
        self._tick = -1
        self._last_step = _TICKS_PER_SECOND // 30

    def add(self, rgb: Pixels, time: float, cues: Iterable[Cue]) -> None:
        tick = max(round((time - self._start) * _TICKS_PER_SECOND), self._tick + 1)
        if tick:
            self._last_step = tick - self._tick
        self._tick = tick
        frame = av.VideoFrame.from_ndarray(self._fitted(rgb), format="rgb24")
        frame.pts, frame.time_base = tick, Fraction(1, _TICKS_PER_SECOND)
        self._mux(frame)
        if self._track:
            self._track.advance(tick / _TICKS_PER_SECOND)
            self._track.start(cues)

    def finish(self) -> None:
        self._mux(None)
        if self._track:
            self._track.finish((self._tick + self._last_step) / _TICKS_PER_SECOND)

    def _mux(self, frame: av.VideoFrame | None) -> None:
        for packet in self._stream.encode(frame):
            packet.duration = self._last_step  # the file keeps only the last packet's; the rest follow from the times
            self._file.mux(packet)

    def _fitted(self, rgb: Pixels) -> Pixels:
        """At the first picture's size, with an odd side padded at its end so that no pixel moves."""
        height, width = self._shape[:2]
        if rgb.shape != self._shape:
            rgb = np.asarray(cv2.resize(rgb, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
        return np.pad(rgb, ((0, height % 2), (0, width % 2), (0, 0)), "edge") if (height | width) % 2 else rgb


class _SoundTrack:
    """Mixes sounds and encodes them in step with the pictures."""

    def __init__(self, file: av.container.OutputContainer) -> None:
        self._file = file
        self._stream = file.add_stream("aac", rate=RATE, layout="mono")
        self._written = 0
        self._ahead = np.zeros(0, np.float32)

    def start(self, cues: Iterable[Cue]) -> None:
        for sound in map(samples, sounds_of(cues)):
            self._extend(len(sound))
            self._ahead[: len(sound)] += sound

    def advance(self, seconds: float) -> None:
        while (count := min(round(seconds * RATE) - self._written, RATE)) > 0:
            self._extend(count)
            frame = av.AudioFrame.from_ndarray(self._ahead[None, :count].clip(-1, 1), format="fltp", layout="mono")
            frame.sample_rate, frame.pts, frame.time_base = RATE, self._written, Fraction(1, RATE)
            self._file.mux(self._stream.encode(frame))
            self._ahead, self._written = self._ahead[count:], self._written + count

    def finish(self, seconds: float) -> None:
        self.advance(seconds)
        self._file.mux(self._stream.encode(None))

    def _extend(self, count: int) -> None:
        if count > len(self._ahead):
            self._ahead = np.pad(self._ahead, (0, count - len(self._ahead)))
