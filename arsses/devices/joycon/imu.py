"""Raw IMU slots to evenly spaced samples in SI units and the common frame."""

import math

from arsses.devices.joycon.calibration import ImuCalibration, imu_calibration
from arsses.devices.joycon.reports import Report, Slot
from arsses.devices.joycon.timeline import Timeline
from arsses.signals.controller import GRAVITY
from arsses.signals.frames import ImuSample

_GYRO_RANGES_DPS = (250, 500, 1000, 2000)
_ACCEL_RANGES_G = (8, 4, 2, 16)
_PROOF_SAMPLES = 100  # no hand holds half or twice gravity steady for half a second without turning
_ROUGH_COUNTS = 4000  # a kink of 280 °/s between neighbouring samples

Values = tuple[float, ...]  # accelerometer then gyro, as in a slot


class Imu:
    def __init__(self) -> None:
        self.timeline = Timeline()
        self.calibration: ImuCalibration = imu_calibration({})
        self.accel_range_g, self.gyro_range_dps = 8, 2000
        self._packing_asked = False
        self._roughness, self._judged = 0.0, 0
        self._doubts = 0
        self._last: Values = ()

    @property
    def packed(self) -> bool:
        """Whether the gyro's bytes are in one of the console's packed formats, and so are not rates."""
        return self._packing_asked or self._roughness > 0.5

    def set_mode(self, mode: int) -> None:
        self._packing_asked = mode > 1
        self._roughness, self._judged = 0.0, 0
        self.accel_range_g, self.gyro_range_dps = 8, 2000
        self.timeline.interrupt()

    def set_ranges(self, gyro_code: int, accel_code: int) -> None:
        if gyro_code < 4 and accel_code < 4:
            self.gyro_range_dps, self.accel_range_g = _GYRO_RANGES_DPS[gyro_code], _ACCEL_RANGES_G[accel_code]

    def samples(self, report: Report, side: str, arrived: float | None) -> list[ImuSample]:
        """What this report adds, oldest first, with lost samples interpolated."""
        if not all(any(slot[:3]) for slot in report.slots):  # off, or still starting up
            self.timeline.interrupt()
            return []
        self._judge_packing(report.slots)
        times, continuous = self.timeline.advance(report.timer, arrived)
        slots = report.slots[:2] if self.packed else report.slots  # an accessory's data can replace the third
        values = [self._scaled(slot, side) for slot in reversed(slots[: len(times)])]
        if not values:
            return []
        if continuous:
            values = _between(self._last, values[0], len(times) - len(values)) + values
        self._last = values[-1]
        self._check_gravity(self._last, len(values))
        return [
            ImuSample(time, (gx, gy, gz), (ax, ay, az))
            for time, (ax, ay, az, gx, gy, gz) in zip(times[-len(values) :], values, strict=True)
        ]

    def _scaled(self, slot: Slot, side: str) -> Values:
        sign = -1.0 if side == "right" else 1.0
        accel = self.accel_range_g / 8
        gyro = 0.0 if self.packed else self.gyro_range_dps / 2000
        ax, ay, az = self.calibration.accel_per_count
        gx, gy, gz = self.calibration.gyro_per_count
        ox, oy, oz = self.calibration.gyro_offset
        return (
            slot[0] * accel * ax,
            slot[1] * accel * ay * sign,
            slot[2] * accel * az * sign,
            (slot[3] - ox) * gyro * gx,
            (slot[4] - oy) * gyro * gy * sign,
            (slot[5] - oz) * gyro * gz * sign,
        )

    def _judge_packing(self, slots: tuple[Slot, ...]) -> None:
        """Packed bytes read as noise, which tells on a mode that we never saw being chosen."""
        kink = max(abs(new - 2 * middle + old) for new, middle, old in zip(*(slot[3:] for slot in slots), strict=True))
        self._judged = min(self._judged + 1, 16)
        self._roughness += ((kink * self.gyro_range_dps / 2000 > _ROUGH_COUNTS) - self._roughness) / self._judged

    def _check_gravity(self, values: Values, count: int) -> None:
        """A unit may acknowledge a range and not use it, and another program may change it."""
        other_g = 8 if self.accel_range_g == 16 else 16
        gravities = math.hypot(*values[:3]) / GRAVITY * other_g / self.accel_range_g
        self._doubts = self._doubts + count if abs(gravities - 1) < 0.2 and math.hypot(*values[3:]) < 2 else 0
        if self._doubts >= _PROOF_SAMPLES:
            self.accel_range_g, self._doubts = other_g, 0


def _between(before: Values, after: Values, count: int) -> list[Values]:
    return [
        tuple(old + (new - old) * (index + 1) / (count + 1) for old, new in zip(before, after, strict=True))
        for index in range(count)
    ]
