"""The processor that runs a right Joy-Con's infrared camera."""

import numpy as np

from arsses.signals.frames import Pixels

_VERSION = bytes([0, 8, 0, 0x1B])
_SHAPES = {0x00: (240, 320), 0x50: (120, 160), 0x64: (60, 80), 0x69: (30, 40)}
_OFF, _STANDBY, _INFRARED = 0, 1, 5


def checksum(data: bytes) -> int:
    """CRC-8 as long division by x⁸ + x² + x + 1."""
    remainder = int.from_bytes(data, "big") << 8
    while remainder.bit_length() > 8:
        remainder ^= 0x107 << remainder.bit_length() - 9
    return remainder


class SimCamera:
    def __init__(self, picture: Pixels) -> None:
        self.picture = picture  # upright and grey, of any size
        self.power(False)

    def power(self, on: bool) -> None:
        self.state = _STANDBY if on else _OFF
        self._last_fragment: int | None = None
        self._registers: dict[tuple[int, int], int] = {}
        self._exposure = b""
        self._sent = -1
        self._pending = b""

    def configure(self, report: bytes) -> bytes:
        """The reply's data, from byte 15."""
        if self.state == _OFF or checksum(report[12:48]) != report[48]:
            return b"\xff"
        if report[11] == 0x21:
            self.state = report[13]
            return b"\x01\x00\x00" + _VERSION + b"\x01"
        if self.state == _INFRARED and report[11:14] == b"\x23\x01\x07" and report[15:19] == _VERSION:
            self._last_fragment = report[14]
            return b"\x0b"
        if self._last_fragment is not None and report[11:13] == b"\x23\x04" and report[13] <= 9:
            for at in range(14, 14 + 3 * report[13], 3):
                self._registers[report[at], report[at + 1]] = report[at + 2]
            return b"\x13"
        return b"\xff"

    def request(self, report: bytes) -> None:
        if self.state == _OFF or checksum(report[11:47]) != report[47]:
            return
        if report[10] == 1:
            self._pending = b"\x01\x00\x00" + _VERSION + bytes([self.state])
        elif self._last_fragment is not None and report[10:12] == b"\x03\x02":
            self._pending = b"\x13\x00\x07"
        elif self._last_fragment is not None and report[10:12] == b"\x03\x00" and self._registers.get((0, 7)):
            following = (report[14] + 1) % (self._last_fragment + 1) if self._exposure else 0
            self._send_fragment(report[13] if report[12] else following)

    def output(self) -> bytes:
        """Bytes 49 to 361 of the next report."""
        data, self._pending = (self._pending or b"\xff").ljust(312, b"\0"), b""
        return data + bytes([checksum(data)])

    def _send_fragment(self, number: int) -> None:
        if not self._exposure or (number == 0 and self._sent != 0):
            self._exposure = self._expose()
        self._sent = number
        self._pending = bytes([3, 0, 7, number]).ljust(10, b"\0") + self._exposure[300 * number : 300 * (number + 1)]

    def _expose(self) -> bytes:
        import cv2

        sideways = np.ascontiguousarray(self.picture.T[::-1])
        pixels = cv2.resize(sideways, _SHAPES[self._registers[0, 0x2E]][::-1], interpolation=cv2.INTER_AREA).tobytes()
        return pixels if self._exposure else bytes(len(pixels))  # the first picture is not usable
