"""Recording a run and playing it back: an ordinary video, and beside it a sidecar of all that is not a picture.

The sidecar is JSON lines: a header, then an entry for each picture. It only ever grows, so a crash loses no more
than the writer of the video does.
"""

import queue
import re
import threading
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, Protocol

import msgspec
from msgspec import Struct

from arsses.devices.camera_file import camera_fields, camera_from_fields
from arsses.devices.video_file import VideoFile
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.signals.frames import Frame, ImuSample, Pixels
from arsses.signals.inputs import PlayerInput, Seat

VERSION = 1
BACKLOG_FRAMES = 16
_ABSURD = re.compile(rb"[\[,:]\s*-?(?:\d{10}|[\d.]+[eE]\+?\d)")  # a JSON number that no clock, sensor or pose gives


@dataclass(frozen=True)
class Details:
    """What was being played."""

    title: str = ""
    mode: str = ""
    seed: int = 0
    camera: Camera | None = None
    players: int | None = None  # by default the title's fewest
    options: dict[str, float] | None = None


class Controls(Struct, frozen=True, array_like=True):
    """What the players' controls were from this time on."""

    time: float
    players: dict[Seat, PlayerInput]


class PictureWriter(Protocol):
    def write(self, rgb: Pixels, time: float, /) -> None: ...

    def close(self) -> None: ...


class _Version(Struct):
    version: int


class _Header(_Version):
    title: str = ""
    mode: str = ""
    seed: int = 0
    camera: dict[str, Any] | None = None
    players: int | None = None
    options: dict[str, float] | None = None


class _Entry(Struct, omit_defaults=True):
    time: float
    imu: tuple[ImuSample, ...] = ()
    controls: tuple[Controls, ...] = ()


def sidecar_of(video: Path) -> Path:
    return video.parent / f"{video.name}.jsonl"


class Recorder:
    """Writes on its own thread. `writer` must be writing to `video`, and is closed with the recorder.

    When `live`, a picture that the encoder has no time for is left out, though never its samples or controls, and a
    file that cannot be written is only a `problem` until the recorder is closed.
    """

    def __init__(self, video: Path, writer: PictureWriter, details: Details, live: bool) -> None:
        if video.exists():
            raise UserError(f"{video} exists, and a recording cannot be made twice: choose another name, or delete it.")
        self.dropped = 0
        self._live = live
        self._players: dict[Seat, PlayerInput] = {}
        self._imu: list[ImuSample] = []
        self._controls: list[Controls] = []
        self._held: Frame | None = None
        self._failure: Exception | None = None
        self._backlog: queue.Queue[tuple[Frame, _Entry] | None] = queue.Queue(BACKLOG_FRAMES)
        camera = camera_fields(details.camera) if details.camera else None
        self._video = video
        video.parent.mkdir(parents=True, exist_ok=True)
        sidecar = sidecar_of(video).open("wb", buffering=0)
        _write_line(
            sidecar,
            _Header(VERSION, details.title, details.mode, details.seed, camera, details.players, details.options),
        )
        self._thread = threading.Thread(target=self._write, args=(writer, sidecar), name="recorder", daemon=True)
        self._thread.start()

    @property
    def problem(self) -> str:
        return str(self._failure or "")

    def add(self, frame: Frame, players: Mapping[Seat, PlayerInput] | None = None) -> None:
        """Record a frame, and the controls that the game was given with it."""
        if self._failure is not None and not self._live:
            raise self._failure
        self._imu += frame.imu
        if players is not None and (players != self._players or any(map(_has_events, players.values()))):
            self._players = dict(players)
            self._controls.append(Controls(frame.time, self._players))
        self.dropped += self._held is not None
        self._held = frame
        if not (self._live and self._backlog.full()):
            self._send(frame)

    def close(self) -> None:
        if self._thread.is_alive():
            if self._held is not None:
                self._send(self._held)
            self._backlog.put(None)
            self._thread.join()
            if not self._video.exists():
                sidecar_of(self._video).unlink()
        if self._failure is not None:
            raise self._failure

    def _send(self, frame: Frame) -> None:
        self._backlog.put((frame, _Entry(frame.time, tuple(self._imu), tuple(self._controls))))
        self._held, self._imu, self._controls = None, [], []

    def _write(self, writer: PictureWriter, sidecar: BinaryIO) -> None:
        waiting = iter(self._backlog.get, None)
        try:
            with sidecar, closing(writer):
                start = None
                for frame, entry in waiting:
                    start = frame.time if start is None else start
                    _write_line(sidecar, entry)  # first, so that no picture lacks its entry
                    writer.write(frame.rgb, frame.time - start)
        except Exception as error:  # raised again in the frame loop's thread
            full = isinstance(error, OSError) and UserError(f"Cannot write {sidecar.name} ({error.strerror}).")
            self._failure = full or error
            for _ in waiting:
                pass


def _has_events(player: PlayerInput) -> bool:
    return bool(player.taps or player.gestures)


def _write_line(file: BinaryIO, value: Struct) -> None:
    file.write(msgspec.json.encode(value, enc_hook=float) + b"\n")  # the hook is for numpy's numbers


class Playback:
    """A recording as a source: its frames have their first times and samples again."""

    live = False

    def __init__(self, video: Path) -> None:
        self._path = video
        self.details, self._entries = _read_sidecar(sidecar_of(video))
        self.controls = [controls for entry in self._entries for controls in entry.controls]
        self._video = VideoFile(video)

    def players_at(self, time: float) -> dict[Seat, PlayerInput]:
        """The controls to give the game with the frame of this time.

        Taps and gestures come once, and include those made during pictures that were left out.
        """
        index = bisect_right(self._entries, time, key=lambda entry: entry.time) - 1
        held = bisect_right(self.controls, time, key=lambda controls: controls.time)
        if not held:
            return {}
        fresh = self._entries[index].controls if index >= 0 else ()
        players = {}
        for seat, player in self.controls[held - 1].players.items():
            inputs = [controls.players[seat] for controls in fresh if seat in controls.players]
            taps = frozenset(button for each in inputs for button in each.taps)
            gestures = tuple(gesture for each in inputs for gesture in each.gestures)
            players[seat] = msgspec.structs.replace(player, taps=taps, gestures=gestures)
        return players

    def __iter__(self) -> Iterator[Frame]:
        for index, frame in enumerate(self._video):
            if (
                index >= len(self._entries)
                or abs(self._entries[index].time - self._entries[0].time - frame.time) > 0.02
            ):
                raise UserError(
                    f"{sidecar_of(self._path)} does not match its video from {frame.time:.2f} s: "
                    "restore the pair, or move it away to play the pictures alone."
                )
            yield replace(frame, time=self._entries[index].time, imu=self._entries[index].imu)

    def close(self) -> None:
        self._video.close()


def details_of(video: Path) -> Details | None:
    """What was being played, if this video is a recording."""
    return _read_sidecar(sidecar_of(video))[0] if video.is_file() and sidecar_of(video).exists() else None


def _read_sidecar(path: Path) -> tuple[Details, list[_Entry]]:
    first, _, rest = path.read_bytes().partition(b"\n")
    try:
        if (version := msgspec.json.decode(first, type=_Version).version) > VERSION:
            raise UserError(f"{path} is a version {version} recording, and this ARsses reads {VERSION}: update ARsses.")
        header = msgspec.json.decode(first, type=_Header)
        camera = camera_from_fields(header.camera) if header.camera else None
        whole_lines = rest[: rest.rfind(b"\n") + 1]  # a crash may have cut the last one short
        if _ABSURD.search(whole_lines):
            raise ValueError("a number is far too large")
        entries = msgspec.json.Decoder(_Entry).decode_lines(whole_lines)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"{path} is damaged ({error}): move it away to play the pictures alone.") from None
    return Details(header.title, header.mode, header.seed, camera, header.players, header.options), entries
