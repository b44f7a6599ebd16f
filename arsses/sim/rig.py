"""A camera on a path, with the faults of a real one, and its motion sensor."""

import math
from dataclasses import dataclass

import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats, Pose
from arsses.signals.frames import ImuSample
from arsses.sim.paths import Path

READOUT_S = 0.016
IMU_HZ = 200
GRAVITY = 9.81


@dataclass(frozen=True)
class Flaws:
    exposure_s: float = 0.008
    blur_px: float = 0.55  # the lens's Gaussian spread
    noise: float = 1.0  # 1 is about two grey levels in the mid-tones
    brightness: float = 1.0  # of what auto-exposure aims for
    drift: float = 0.1  # the share by which auto-exposure wanders
    vignette: float = 0.25  # the share of light lost in the corners
    glare: float = 0.08  # a lamp's reflection on paper, against the paper's white
    flicker: float = 0.08  # the depth of the lamps' ripple at twice 50 Hz
    mirrored: bool = False
    delay_s: float = 0.0  # from the middle row's exposure to the frame's timestamp
    jitter_s: float = 0.0  # the most by which that delay varies either way
    imu_offset_s: float = 0.0  # how late the motion sensor's timestamps are
    imu_noise: float = 1.0  # 1 is a phone's noise and bias

    @classmethod
    def in_light(cls, light: float) -> "Flaws":
        """What a webcam does at a light level: longer exposures first, then gain, then a darker picture."""
        exposure_s = min(max(cls.exposure_s / math.sqrt(light), 0.002), 0.022)
        gathered = min(light * exposure_s / cls.exposure_s, 1.5)
        flicker = cls.flicker if light <= 1 else 0.0
        return cls(exposure_s, noise=gathered**-0.85, brightness=min(gathered, 1) ** 0.7, flicker=flicker)


def webcam(width: int = 1280, height: int = 720, seed: int = 0, readout_s: float = READOUT_S) -> Camera:
    """A plausible webcam, whose lens varies with the seed."""
    rng, longer = np.random.default_rng([seed, 3]), max(width, height)
    focal, k1 = longer * rng.uniform(0.68, 0.78), rng.uniform(-0.14, 0.04)
    cx, cy = ((np.array([width, height]) - 1) / 2 + longer * rng.uniform(-0.008, 0.008, 2)).tolist()
    p1, p2 = rng.normal(0, 0.0004, 2).tolist()
    return Camera(width, height, focal, focal, cx, cy, (k1, -k1 / 4, 0.0, 0.0), (p1, p2), readout=readout_s)


@dataclass(frozen=True)
class Rig:
    camera: Camera  # its `readout` is the rolling shutter's; None is a global shutter
    path: Path
    flaws: Flaws = Flaws()
    seed: int = 0

    def exposed_at(self, timestamp: float) -> float:
        """When the middle row of the frame with that timestamp was exposed."""
        rng = np.random.default_rng([self.seed, 4, abs(round(timestamp * 1e4))])
        return timestamp - self.flaws.delay_s - self.flaws.jitter_s * rng.uniform(-1, 1)

    def row_lag(self, rows: Floats) -> Floats:
        """How long after the middle row these rows are exposed."""
        return (rows / self.camera.height - 0.5) * (self.camera.readout or 0.0)

    def pixels(self, points: Floats, world_from_camera: Pose) -> Floats:
        camera_from_world = world_from_camera.inverse().matrix()
        return self.camera.project(points @ camera_from_world[:3, :3].T + camera_from_world[:3, 3])


class Imu:
    """A gyroscope and an accelerometer in the camera's axes."""

    def __init__(self, rig: Rig) -> None:
        self._rig, self._next = rig, 0
        self._rng = np.random.default_rng([rig.seed, 5])
        self._bias = self._rng.normal(0, np.repeat([0.004, 0.04], 3))

    def until(self, timestamp: float) -> tuple[ImuSample, ...]:
        """The samples since the last call; after a stall, only the last second's."""
        stop = math.floor(timestamp * IMU_HZ + 1e-6) + 1
        first, self._next = max(self._next, stop - IMU_HZ), max(self._next, stop)
        start = first / IMU_HZ - self._rig.flaws.imu_offset_s
        poses = [self._rig.path(start + step / IMU_HZ).matrix() for step in range(-1, stop - first + 1)]
        return tuple(self._sample((first + i) / IMU_HZ, *poses[i : i + 3]) for i in range(stop - first))

    def _sample(self, time: float, before: Floats, now: Floats, after: Floats) -> ImuSample:
        spin = now[:3, :3].T @ (after - before)[:3, :3] * IMU_HZ / 2
        force = now[:3, :3].T @ ((before - 2 * now + after)[:3, 3] * IMU_HZ**2 + (0, 0, GRAVITY))
        self._bias += self._rng.normal(0, np.repeat([2e-6, 2e-5], 3))
        error = self._bias + self._rng.normal(0, np.repeat([0.003, 0.03], 3))
        reading = np.array([spin[2, 1], spin[0, 2], spin[1, 0], *force]) + error * self._rig.flaws.imu_noise
        gx, gy, gz, ax, ay, az = reading.tolist()
        return ImuSample(time, (gx, gy, gz), (ax, ay, az))
