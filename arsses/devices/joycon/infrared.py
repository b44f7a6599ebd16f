"""The right Joy-Con's infrared camera: starting it, and gathering its fragments into pictures."""

from collections.abc import Iterator

import numpy as np

from arsses.devices.joycon import reports
from arsses.devices.joycon.reports import Subcommand
from arsses.devices.joycon.requests import Request, command
from arsses.signals.frames import Frame

SIZES = {(320, 240): 0x00, (160, 120): 0x50, (80, 60): 0x64, (40, 30): 0x69}  # and each one's register value
_FRAGMENT_PIXELS = 300
_EXPOSURE = round(300 * 31.2)  # 300 µs
_TRIES = 12  # the camera's processor takes a while to boot
_STATUS, _FRAGMENT, _CAMERA_STATUS, _NOTHING_NEW, _MISSED = 0x01, 0x03, 0x13, 0xFF, 0x00


def crc8(data: bytes) -> int:
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc << 1 ^ (0x07 if crc & 0x80 else 0)) & 0xFF
    return crc


def camera_data(report: bytes) -> bytes | None:
    """A report's camera part, if it has one that is intact."""
    if len(report) < reports.LONG_BYTES or report[0] != reports.MOTION_AND_CAMERA:
        return None
    data = report[reports.SHORT_BYTES : reports.LONG_BYTES - 1]
    return data if data[0] in (_NOTHING_NEW, _MISSED) or crc8(data) == report[reports.LONG_BYTES - 1] else None


class Infrared:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.newest: Frame | None = None
        self._count = size[0] * size[1] // _FRAGMENT_PIXELS
        self._version = bytes(4)
        self._fragments: list[bytes] = []
        self._began = 0.0
        self._warmed_up = False
        self._acknowledged = 0

    def start(self) -> Iterator[Request]:
        """Lazy, because a later request echoes the version that an earlier one learns."""
        yield command(Subcommand.REPORT_MODE, reports.MOTION_AND_CAMERA)
        yield command(Subcommand.CAMERA_POWER, 1)
        yield self._await_state(1, 5)
        yield _configure(bytes([0x21, 0, 5]))
        yield self._await_state(5)
        yield _configure(bytes([0x23, 1, 7, self._count - 1]) + self._version, 0x0B)
        yield _await_pictures()
        exposure_low, exposure_high = _EXPOSURE.to_bytes(2, "little")
        yield _registers(
            (0, 0x2E, SIZES[self.size]),
            *((1, 0x30, exposure_low), (1, 0x31, exposure_high), (1, 0x32, 0)),
            *((1, 0x2E, 0x20), (1, 0x2F, 0)),  # gain 2
            *((0, 0x10, 0), (0, 0x0E, 3)),  # lamps and ambient filter on
        )
        yield _await_pictures()
        yield _registers(
            *((0, 0x11, 0x0F), (0, 0x12, 0x10)),  # far and near lamps
            *((0, 0x2D, 0), (1, 0x67, 1)),  # no flip; denoise
            (0, 0x04, 0x2D if self.size == (40, 30) else 0x32),  # update time
            (0, 0x07, 1),  # apply
        )
        yield Request(reports.CAMERA_REQUEST, _ask(3), lambda report: _says(report, _FRAGMENT), _TRIES)

    def receive(self, report: bytes, arrived: float) -> bytes | None:
        """Take in a report, and return the body of the camera request that answers it."""
        if report[0] != reports.MOTION_AND_CAMERA:
            return None
        data = camera_data(report)
        if data and data[0] == _FRAGMENT and data[3] == len(self._fragments):
            self._acknowledged = data[3]
            self._add(data[10 : 10 + _FRAGMENT_PIXELS], arrived)
        elif not data or not (data[0] == _NOTHING_NEW or (data[0] == _FRAGMENT and data[3] == self._acknowledged)):
            return _ask(3, 0, 1, len(self._fragments))
        return _ask(3, 0, 0, 0, self._acknowledged)

    def _add(self, pixels: bytes, arrived: float) -> None:
        self._began = self._began if self._fragments else arrived
        self._fragments.append(pixels)
        if len(self._fragments) < self._count:
            return
        if self._warmed_up:  # the first picture was exposed before the settings applied
            sideways = np.frombuffer(b"".join(self._fragments), np.uint8).reshape(self.size[::-1])
            grey = np.rot90(sideways, -1).copy()
            self.newest = Frame(self._began, grey, lambda: np.dstack([grey] * 3))
        self._warmed_up, self._fragments = True, []

    def _await_state(self, *states: int) -> Request:
        def reached(report: bytes) -> bool:
            if not _says(report, _STATUS):
                return False
            self._version = report[52:56]
            return report[56] in states

        return Request(reports.CAMERA_REQUEST, _ask(1), reached, _TRIES)


def _says(report: bytes, kind: int) -> bool:
    data = camera_data(report)
    return data is not None and data[0] == kind


def _await_pictures() -> Request:
    return Request(
        reports.CAMERA_REQUEST, _ask(3, 2), lambda data: _says(data, _CAMERA_STATUS) and data[51] == 7, _TRIES
    )


def _ask(request: int, *arguments: int) -> bytes:
    covered = bytes(arguments).ljust(36, b"\0")
    return bytes([request, *covered, crc8(covered), 0xFF])


def _configure(settings: bytes, *answers: int) -> Request:
    covered = settings[1:].ljust(36, b"\0")
    request = command(Subcommand.CONFIGURE_CAMERA, settings[0], *covered, crc8(covered))
    return request._replace(
        answered_by=lambda report: request.answered_by(report) and (not answers or report[15] in answers), tries=_TRIES
    )


def _registers(*triples: tuple[int, int, int]) -> Request:
    return _configure(bytes([0x23, 4, len(triples), *(byte for triple in triples for byte in triple)]), 0x13, 0x23)
