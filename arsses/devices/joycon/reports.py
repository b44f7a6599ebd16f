"""The bytes on the wire. Offsets count the report id as byte 0."""

import struct
from enum import IntEnum
from typing import NamedTuple

COMMAND, RUMBLE_ONLY, CAMERA_REQUEST = 0x01, 0x10, 0x11
REPLY, MOTION, MOTION_AND_CAMERA, SIMPLE = 0x21, 0x30, 0x31, 0x3F
SHORT_BYTES, LONG_BYTES, SIMPLE_BYTES = 49, 362, 12
PLAYER_LIGHTS = (0x01, 0x03, 0x07, 0x0F, 0x09, 0x05, 0x0D, 0x06)

# Bit by bit. The left Joy-Con's arrows are named for the letters in the same places on the right.
_BUTTONS = (
    *("y", "x", "b", "a", "sr", "sl", "shoulder", "trigger"),
    *("pause", "pause", "stick", "stick", "home", "capture", "", ""),
    *("b", "x", "a", "y", "sr", "sl", "shoulder", "trigger"),
)
_SIMPLE_FACE = {"left": ("y", "b", "x", "a"), "right": ("a", "x", "b", "y")}
_SIMPLE_REST = ("sl", "sr", "", "", "pause", "pause", "stick", "stick", "home", "capture", "shoulder", "trigger")

Pair = tuple[int, int]
Slot = tuple[int, ...]  # accelerometer x y z, then gyro x y z, in counts


class Subcommand(IntEnum):
    """All that the driver sends. None of them writes to flash or touches the pairing."""

    DEVICE_INFO = 0x02
    REPORT_MODE = 0x03
    READ_FLASH = 0x10
    CONFIGURE_CAMERA = 0x21
    CAMERA_POWER = 0x22
    LIGHTS = 0x30
    IMU_MODE = 0x40
    IMU_RANGE = 0x41
    ALLOW_RUMBLE = 0x48


class Report(NamedTuple):
    """An input report in any mode but the simple one."""

    timer: int
    battery: float
    charging: bool
    buttons: frozenset[str]
    sticks: dict[str, Pair]  # by side; the absent one is zero
    slots: tuple[Slot, ...]  # newest first; none in a reply


def parse(data: bytes) -> Report | None:
    """None for any other kind of report, or one cut short."""
    if len(data) < SHORT_BYTES or data[0] not in (REPLY, MOTION, MOTION_AND_CAMERA):
        return None
    return Report(
        timer=data[1],
        battery=min(data[2] >> 5, 4) / 4,
        charging=bool(data[2] & 0x10),
        buttons=_named(data[3:6], _BUTTONS),
        sticks={"left": unpack_pair(data[6:9]), "right": unpack_pair(data[9:12])},
        slots=() if data[0] == REPLY else tuple(struct.iter_unpack("<6h", data[13:SHORT_BYTES])),
    )


def simple_buttons(data: bytes, side: str) -> frozenset[str] | None:
    """The buttons in a report of the power-on mode, or None if it is not one."""
    if len(data) < SIMPLE_BYTES or data[0] != SIMPLE:
        return None
    return _named(data[1:3], _SIMPLE_FACE[side] + _SIMPLE_REST)


def reply_to(data: bytes, subcommand: int) -> bytes | None:
    """What follows the acknowledgement, if this report is a successful reply to that subcommand."""
    if len(data) >= SHORT_BYTES and data[0] == REPLY and data[13] & 0x80 and data[14] == subcommand:
        return data[15:SHORT_BYTES]
    return None


def output(kind: int, counter: int, rumble: bytes, body: bytes = b"") -> bytes:
    """The same rumble goes to both sides, since each Joy-Con reads only its own."""
    return (bytes([kind, counter % 16]) + rumble * 2 + body).ljust(SHORT_BYTES, b"\0")


def unpack_pair(packed: bytes) -> Pair:
    both = int.from_bytes(packed, "little")
    return both & 0xFFF, both >> 12


def _named(packed: bytes, names: tuple[str, ...]) -> frozenset[str]:
    bits = int.from_bytes(packed, "little")
    return frozenset(name for bit, name in enumerate(names) if name and bits >> bit & 1) if bits else frozenset()
