"""The IMU file: CSV of a camera's motion, on the clock of its video."""

import csv
import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from arsses.devices.text_file import read_text
from arsses.errors import UserError
from arsses.geometry.pose import Floats
from arsses.signals.frames import Frame, ImuSample

COLUMNS = ("time", "gx", "gy", "gz", "ax", "ay", "az")
FASTEST_TURN = 40.0  # rad/s: past the range of phones' and Joy-Cons' gyroscopes
FASTEST_STEADY_TURN = 8.0  # rad/s: over a turn a second, kept up for half the file
LARGEST_READING = 1e4  # no sensor gives this, in any unit that is mistaken for ours
_LATEST_TIME = 1e20  # likewise: today in nanoseconds is less


def read_imu(path: Path | str) -> list[ImuSample]:
    lines = read_text(Path(path), "IMU file", limit_mb=64).splitlines()
    try:
        rows = list(_rows(lines))
        if len(rows) < 2:
            raise ValueError("has fewer than two samples: check that it was written in full")
        _check_units(np.array(rows))
    except csv.Error as error:
        raise UserError(f"The IMU file {path} is not CSV ({error}): check that it is the right file.") from None
    except ValueError as error:
        raise UserError(f"The IMU file {path} {error}.") from None
    return [ImuSample(time, (gx, gy, gz), (ax, ay, az)) for time, gx, gy, gz, ax, ay, az in rows]


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The line number, delimiter and names of the first line that names every column."""
    for number, line in enumerate(lines[:50], 1):
        for delimiter in ",;\t":
            names = [name.strip().lower() for name in next(csv.reader([line], delimiter=delimiter))]
            if set(COLUMNS) <= set(names):
                if twice := [column for column in COLUMNS if names.count(column) > 1]:
                    raise ValueError(f"has two columns named {twice[0]}: keep one")
                return number, delimiter, names
    raise ValueError(f"has no header with the columns {','.join(COLUMNS)}: name them so on its first line")


def _rows(lines: list[str]) -> Iterator[list[float]]:
    header_line, delimiter, names = _header(lines)
    latest = -math.inf
    for number, cells in enumerate(csv.reader(lines[header_line:], delimiter=delimiter), header_line + 1):
        if not "".join(cells).strip() or cells[0].startswith("# "):
            continue
        if "".join(cells[len(names) :]).strip():
            raise ValueError(f"has more values than columns on line {number}: write decimals with a point")
        named = dict(zip(names, cells, strict=False))
        row = [_number(named.get(column, ""), column, number, delimiter) for column in COLUMNS]
        if row[0] < latest:
            raise ValueError(f"goes back in time on line {number}: sort its rows by time")
        if row[0] > latest:
            yield row
        latest = row[0]


def _number(cell: str, column: str, line: int, delimiter: str) -> float:
    try:
        value = float(cell if delimiter == "," else cell.replace(",", "."))
    except ValueError:
        value = math.nan
    if not abs(value) < (_LATEST_TIME if column == "time" else LARGEST_READING):
        raise ValueError(f"has {cell[:30]!r} for {column} on line {line}: put a reading there, or delete the line")
    return value


def _check_units(rows: Floats) -> None:
    step = np.median(np.diff(rows[:, 0]))
    if step >= 0.5:
        raise ValueError(f"has samples {step:g} s apart: give time in seconds, not milliseconds or nanoseconds")
    if abs(farthest := max(rows[0, 0], rows[-1, 0], key=abs)) > 86_400:
        raise ValueError(f"has a time of {farthest:.0f} s: count time in seconds from the video's first frame")
    turn = np.linalg.norm(rows[:, 1:4], axis=1)
    if np.percentile(turn, 99) > FASTEST_TURN or np.median(turn) > FASTEST_STEADY_TURN:
        raise ValueError(f"turns at up to {turn.max():.0f} rad/s, which looks like deg/s: give gx, gy, gz in rad/s")
    gravity = np.median(np.linalg.norm(rows[:, 4:], axis=1))
    if not 6 < gravity < 20:
        raise ValueError(
            f"has a typical acceleration of {gravity:.2g}, not 9.8: give ax, ay, az in m/s², not g, with gravity in"
        )


def with_imu(frames: Iterable[Frame], samples: Sequence[ImuSample]) -> Iterator[Frame]:
    """Give each frame the samples since the previous frame, up to and including its own time."""
    start = 0
    for frame in frames:
        end = bisect_right(samples, frame.time, start, key=lambda sample: sample.time)
        yield replace(frame, imu=tuple(samples[start:end]))
        start = end
