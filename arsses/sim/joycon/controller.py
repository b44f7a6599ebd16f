"""One simulated Joy-Con: output reports go in, and input reports come out as time passes."""

import math
import random
import struct
from collections import deque
from dataclasses import dataclass

from arsses.signals.controller import GRAVITY
from arsses.signals.frames import Pixels
from arsses.sim.joycon.camera import SimCamera, checksum
from arsses.sim.joycon.motions import Motion, resting

_TICK_S = 0.005
_FULL, _WITH_CAMERA, _SIMPLE = 0x30, 0x31, 0x3F
# Each key's byte and bit, by the label printed on it.
_KEYS = {
    "right": {"Y": (3, 1), "X": (3, 2), "B": (3, 4), "A": (3, 8), "SR": (3, 0x10), "SL": (3, 0x20), "R": (3, 0x40)}
    | {"ZR": (3, 0x80), "Plus": (4, 2), "Stick": (4, 4), "Home": (4, 0x10)},
    "left": {"Down": (5, 1), "Up": (5, 2), "Right": (5, 4), "Left": (5, 8), "SR": (5, 0x10), "SL": (5, 0x20)}
    | {"L": (5, 0x40), "ZL": (5, 0x80), "Minus": (4, 1), "Stick": (4, 8), "Capture": (4, 0x20)},
}
_CENTRE, _BELOW, _ABOVE = (2130, 1870), (1330, 1080), (1240, 1190)
_ACCEL_ORIGIN, _GYRO_OFFSET = (-150, 90, 310), (24, -41, -13)


@dataclass(frozen=True)
class Quirks:
    loss: float = 0.0  # the share of input reports that never arrive
    write_loss: float = 0.0
    duplicate_replies: bool = False
    uneven_timer: bool = False  # steps of 2 and 4 among the 3s
    jitter_s: float = 0.0  # the mean of the radio's delay
    clock_rate: float = 1.0  # of its crystal, against the host's
    gyro_coefficient: int = 15335
    ignores_range: bool = False  # acknowledges ±16 g and stays at ±8
    placeholder_calibration: bool = False  # a clone's valid magic over nonsense
    no_flash: bool = False  # a clone that never answers a flash read
    claims_pro: bool = False


class SimJoyCon:
    """Set `held` (labels such as "ZR", "A" or "Minus"), `stick`, `battery` and `motion` at any time."""

    def __init__(
        self,
        side: str = "right",
        number: int = 1,
        motion: Motion = resting,
        quirks: Quirks | None = None,
        picture: Pixels | None = None,
    ) -> None:
        """`number` sets its MAC and its luck. Only one that is given a `picture` has a camera."""
        self.side, self.motion, self.quirks = side, motion, quirks or Quirks()
        self.mac = bytes([2, 0, 0, 0, 0, number])
        self.held: set[str] = set()
        self.stick = (0.0, 0.0)
        self.battery = 4
        self.camera = None if picture is None else SimCamera(picture)
        self.writes: list[tuple[float, bytes]] = []  # every output report that reached it, and when
        self._random = random.Random(number)
        self._flash = self._factory_flash()
        self.power_on(0.0)

    def power_on(self, now: float) -> None:
        self.report_mode, self.imu_mode, self.accel_range_g = _SIMPLE, 0, 8
        self.lights, self.rumble_allowed = 0, False
        self.rumble: list[tuple[float, bytes]] = []  # the four bytes that drove its actuator, and when
        self._tick = math.ceil(now * self.quirks.clock_rate / _TICK_S)
        self._timer_offset = self._blank_reports = 0
        self._replies: deque[bytes] = deque()
        self._in_flight: deque[tuple[float, bytes]] = deque()

    @property
    def amplitudes(self) -> list[tuple[float, int]]:
        """The louder band's amplitude code in each rumble packet: 0 is still, 100 is the safe limit."""
        return [(time, max(word[1] >> 1, (word[3] & 0x3F) << 1 | word[2] >> 7)) for time, word in self.rumble]

    def read(self, now: float) -> bytes:
        """The oldest report that has arrived by `now`, or nothing."""
        while (sent := self._seconds(self._tick)) <= now + 1e-9:
            report = self._next_report()
            if report and self._random.random() >= self.quirks.loss:
                self._in_flight.append((sent + self.quirks.jitter_s * self._random.expovariate(1), report))
            self._tick += self._random.choices((3, 2, 4), (82, 12, 6))[0] if self.quirks.uneven_timer else 3
        return self._in_flight.popleft()[1] if self._in_flight and self._in_flight[0][0] <= now + 1e-9 else b""

    def write(self, now: float, report: bytes) -> None:
        if self._random.random() < self.quirks.write_loss:
            return
        self.writes.append((now, report))
        if self.rumble_allowed:
            self.rumble.append((now, report[2:6] if self.side == "left" else report[6:10]))
        if report[0] == 0x11 and self.camera:
            self.camera.request(report)
        elif report[0] == 0x01 and (answer := self._obey(report)):
            reply = bytes([answer[0], report[10]]) + answer[1:].ljust(33, b"\0")
            self._replies += [reply + bytes([checksum(reply[2:])])] * (2 if self.quirks.duplicate_replies else 1)

    def _obey(self, report: bytes) -> bytes:
        """The acknowledgement and its data."""
        argument = report[11]
        match report[10]:
            case 0x02:
                kind = 3 if self.quirks.claims_pro else {"left": 1, "right": 2}[self.side]
                return bytes([0x82, 4, 7, kind, 2]) + self.mac
            case 0x10:
                address, length = struct.unpack_from("<IB", report, 11)
                return b"" if self.quirks.no_flash else b"\x90" + report[11:16] + self._flash[address:][:length]
            case 0x03:
                self.report_mode = argument
            case 0x21 if self.camera:
                return b"\xa0" + self.camera.configure(report)
            case 0x22 if self.camera:
                self.camera.power(bool(argument))
            case 0x30:
                self.lights = argument
            case 0x40:
                self.imu_mode, self.accel_range_g = argument, 8
                self._timer_offset, self._blank_reports = self._random.randrange(256), 3
            case 0x41:
                self.accel_range_g = 8 if self.quirks.ignores_range else (8, 4, 2, 16)[report[12]]
            case 0x48:
                self.rumble_allowed = bool(argument)
            case _:
                return b"\x80\x03"
        return b"\x80"

    def _next_report(self) -> bytes:
        if self._replies:
            return self._header(0x21, self._tick + 77) + self._replies.popleft()
        if self.report_mode not in (_FULL, _WITH_CAMERA):
            return b""
        blank, self._blank_reports = self._blank_reports or not self.imu_mode, max(0, self._blank_reports - 1)
        slots = bytes(36) if blank else b"".join(self._slot(self._tick - age) for age in range(3))
        report = self._header(self.report_mode, self._tick + self._timer_offset) + slots
        if self.report_mode == _WITH_CAMERA:
            report += self.camera.output() if self.camera else b"\xff".ljust(313, b"\0")
        return report

    def _header(self, kind: int, timer: int) -> bytes:
        header = bytearray([kind, timer % 256, self.battery << 5 | 0x0E]).ljust(13, b"\0")
        for key in self.held:
            byte, bit = _KEYS[self.side][key]
            header[byte] |= bit
        x, y = (
            round(_CENTRE[axis] + tilt * (_ABOVE if tilt > 0 else _BELOW)[axis]) for axis, tilt in enumerate(self.stick)
        )
        start = 6 if self.side == "left" else 9
        header[start : start + 3] = _pack((x, y))
        return bytes(header)

    def _slot(self, tick: int) -> bytes:
        gyro, accel = self.motion(self._seconds(tick))
        signs = (1, 1, 1) if self.side == "left" else (1, -1, -1)
        counts = [
            sign * value / GRAVITY * (16384 - origin) * 2 / self.accel_range_g
            for sign, value, origin in zip(signs, accel, _ACCEL_ORIGIN, strict=True)
        ] + [
            sign * math.degrees(value) * (self.quirks.gyro_coefficient - offset) / 936 + offset
            for sign, value, offset in zip(signs, gyro, _GYRO_OFFSET, strict=True)
        ]
        slot = struct.pack("<6h", *(max(-32768, min(32767, round(count))) for count in counts))
        return slot if self.imu_mode == 1 else slot[:6] + self._random.randbytes(6)

    def _seconds(self, tick: int) -> float:
        return tick * _TICK_S / self.quirks.clock_rate

    def _factory_flash(self) -> bytes:
        imu = struct.pack("<12h", *_ACCEL_ORIGIN, *[16384] * 3, *_GYRO_OFFSET, *[self.quirks.gyro_coefficient] * 3)
        blocks = {0x6020: imu, 0x6086: _pack((0x19, 0x4CD), (174, 0xE14))}
        if self.side == "left":
            blocks[0x603D] = _pack(_ABOVE, _CENTRE, _BELOW)
        else:
            blocks[0x6046] = _pack(_CENTRE, _BELOW, _ABOVE)
        if self.quirks.placeholder_calibration:
            blocks[0x8010] = (b"\xb2\xa1" + _pack((2047, 2047), (2048, 2048), (2048, 2048))) * 2
            blocks[0x8026] = b"\xb2\xa1" + bytes(24)
        flash = bytearray(b"\xff" * 0x9000)
        for address, block in blocks.items():
            flash[address : address + len(block)] = block
        return bytes(flash)


def _pack(*pairs: tuple[int, int]) -> bytes:
    return b"".join(bytes([x & 0xFF, x >> 8 | (y & 0x0F) << 4, y >> 4]) for x, y in pairs)
