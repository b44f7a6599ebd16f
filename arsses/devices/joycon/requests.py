"""What the driver asks of a controller, and how it knows each answer."""

from collections.abc import Callable
from typing import NamedTuple

from arsses.devices.joycon import reports
from arsses.devices.joycon.calibration import BLOCKS
from arsses.devices.joycon.reports import Subcommand


class Request(NamedTuple):
    kind: int  # the output report's id
    body: bytes  # from byte 10
    answered_by: Callable[[bytes], bool]
    tries: int = 5


def command(subcommand: Subcommand, *arguments: int) -> Request:
    body = bytes([subcommand, *arguments])
    return Request(reports.COMMAND, body, lambda data: reports.reply_to(data, subcommand) is not None)


def read_flash(address: int, length: int) -> Request:
    """Matched by address too: a duplicate of the previous read's reply has the same subcommand."""
    asked = address.to_bytes(4, "little") + bytes([length])
    request = command(Subcommand.READ_FLASH, *asked)
    return request._replace(answered_by=lambda data: request.answered_by(data) and data[15:20] == asked)


def handshake() -> list[Request]:
    """Flash comes last: a clone that ignores those reads must be streaming by then, or it would seem to be gone."""
    return [command(Subcommand.DEVICE_INFO), *stream(reports.MOTION), *(read_flash(*block) for block in BLOCKS)]


def stream(mode: int) -> list[Request]:
    """Plain gyro rates, ±2,000 °/s and ±16 g, and rumble allowed."""
    return [
        command(Subcommand.IMU_MODE, 1),
        command(Subcommand.IMU_RANGE, 3, 3, 1, 1),
        command(Subcommand.ALLOW_RUMBLE, 1),
        command(Subcommand.REPORT_MODE, mode),
    ]


def camera_off() -> list[Request]:
    return [command(Subcommand.CAMERA_POWER, 0), command(Subcommand.REPORT_MODE, reports.MOTION)]


def farewell() -> list[Request]:
    """Back to the power-on state, which spares the battery."""
    return [
        command(Subcommand.CAMERA_POWER, 0),
        command(Subcommand.IMU_MODE, 0),
        command(Subcommand.REPORT_MODE, reports.SIMPLE),
    ]
