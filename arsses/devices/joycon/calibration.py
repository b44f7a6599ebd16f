"""Calibration from flash: the user's if it is believable, else the factory's, else defaults."""

import math
import struct
from dataclasses import dataclass

from arsses.devices.joycon.reports import Pair, unpack_pair
from arsses.geometry.pose import Vec3
from arsses.signals.controller import GRAVITY

Flash = dict[int, int]  # the bytes read so far, by address

BLOCKS = ((0x8010, 22), (0x603D, 18), (0x6086, 18), (0x8026, 26), (0x6020, 24))  # address and length of each read
_STICK_ADDRESSES = {"left": (0x8012, 0x603D), "right": (0x801D, 0x6046)}
_IMU_ADDRESSES = (0x8028, 0x6020)
_STICK_PARAMETERS = 0x6086
_USER_MAGIC = b"\xb2\xa1"
_DEAD_ZONE = 180


@dataclass(frozen=True)
class StickCalibration:
    source: str = "default"
    centre: Pair = (2048, 2048)
    below: Pair = (1200, 1200)  # a middling real span, so that most sticks still reach the edge
    above: Pair = (1200, 1200)
    dead_zone: int = _DEAD_ZONE

    def position(self, raw: Pair) -> tuple[float, float]:
        if raw == (0, 0) or math.dist(raw, self.centre) <= self.dead_zone:
            return (0.0, 0.0)
        x, y = (
            max(-1.0, min(1.0, (value - centre) / (above if value > centre else below)))
            for value, centre, below, above in zip(raw, self.centre, self.below, self.above, strict=True)
        )
        return (x, y)


@dataclass(frozen=True)
class ImuCalibration:
    """Scales are for the default ranges, ±8 g and ±2,000 °/s."""

    source: str
    accel_per_count: Vec3  # m/s²
    gyro_per_count: Vec3  # rad/s
    gyro_offset: Vec3  # counts


def stick_calibration(flash: Flash, side: str) -> StickCalibration:
    dead_zone, _ = unpack_pair(_read(flash, _STICK_PARAMETERS + 3, 3))
    dead_zone = dead_zone if 0 < dead_zone < 500 else _DEAD_ZONE
    for source, block in _candidates(flash, _STICK_ADDRESSES[side], 9):
        first, second, third = (unpack_pair(block[start : start + 3]) for start in (0, 3, 6))
        centre, below, above = (second, third, first) if side == "left" else (first, second, third)
        if all(1000 < value < 3100 for value in centre) and all(500 < span <= 1800 for span in below + above):
            return StickCalibration(source, centre, below, above, dead_zone)
    return StickCalibration(dead_zone=dead_zone)


def imu_calibration(flash: Flash) -> ImuCalibration:
    for source, block in _candidates(flash, _IMU_ADDRESSES, 24):
        origin, accel, offset, gyro = struct.iter_unpack("<3h", block)
        if all(abs(value) < 2000 for value in origin + offset) and all(10_000 < each < 20_000 for each in accel + gyro):
            return _scales(source, origin, accel, offset, gyro)
    return _scales("default", (0,) * 3, (16384,) * 3, (0,) * 3, (13371,) * 3)


def _scales(
    source: str, origin: tuple[int, ...], accel: tuple[int, ...], offset: tuple[int, ...], gyro: tuple[int, ...]
) -> ImuCalibration:
    ax, ay, az = (4 * GRAVITY / (full - zero) for full, zero in zip(accel, origin, strict=True))
    gx, gy, gz = (math.radians(936) / (full - zero) for full, zero in zip(gyro, offset, strict=True))
    return ImuCalibration(source, (ax, ay, az), (gx, gy, gz), (offset[0], offset[1], offset[2]))


def _candidates(flash: Flash, addresses: tuple[int, int], length: int) -> list[tuple[str, bytes]]:
    user, factory = addresses
    found = [("user", _read(flash, user, length))] if _read(flash, user - 2, 2) == _USER_MAGIC else []
    return [*found, ("factory", _read(flash, factory, length))]


def _read(flash: Flash, address: int, length: int) -> bytes:
    """What was never read looks blank."""
    return bytes(flash.get(address + index, 0xFF) for index in range(length))
