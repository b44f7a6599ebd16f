"""From light to pixel values: vignetting, flicker, auto-exposure, noise and gamma."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arsses.jit import kernel
from arsses.signals.frames import Pixels
from arsses.sim.rig import Rig

_GAMMA = 2.2
_FLICKER_HZ = 100.07  # twice the mains, which is never quite in step with the camera
_ADAPTATION_S = 0.6
_AIM = 122.0  # the mean root of the light that auto-exposure leaves alone
_LEVELS = 1024


class Sensor:
    def __init__(self, rig: Rig) -> None:
        camera, flaws = rig.camera, rig.flaws
        self._rig, self._rng = rig, np.random.default_rng([rig.seed, 6])
        across, down = np.arange(camera.width) - camera.cx, np.arange(camera.height)[:, None] - camera.cy
        off_centre = (across**2 + down**2) / ((camera.width / 2) ** 2 + (camera.height / 2) ** 2)
        self._vignette = np.sqrt(1 - flaws.vignette * np.minimum(off_centre, 1)).astype(np.float32)
        self._noise = self._rng.standard_normal((1 << 18) + camera.width + 2, np.float32)
        self._phase = self._rng.uniform(0, math.tau)
        self._metered: tuple[float, float] | None = None  # when, and the mean then
        light = np.linspace(0, 1, _LEVELS) ** 2
        deviation = flaws.noise * np.sqrt(6e-5 * light + 1.5e-6)  # shot noise and read noise
        shown = [255 * np.maximum(light + step * deviation, 0) ** (1 / _GAMMA) for step in (-1, 0, 1)]
        self._response = np.column_stack([shown[1] + 0.5, (shown[2] - shown[0]) / 2]).astype(np.float32)

    def develop(self, root_light: Any, time: float) -> Pixels:
        camera, flaws = self._rig.camera, self._rig.flaws
        row_times = time + self._rig.row_lag(np.arange(camera.height, dtype=float))
        ripple = flaws.flicker * np.sinc(_FLICKER_HZ * flaws.exposure_s) * np.sin(math.tau * _FLICKER_HZ * row_times)
        gains = np.sqrt(self._gain(root_light, time) * (1 + ripple)) * (_LEVELS - 1) / 255
        starts = self._rng.integers(1 << 18, size=camera.height)
        rgb = _develop(root_light, gains.astype(np.float32), self._vignette, self._response, self._noise, starts)
        return np.ascontiguousarray(rgb[:, ::-1]) if flaws.mirrored else rgb

    def _gain(self, root_light: Any, time: float) -> float:
        mean = max(float(root_light[::16, ::16, :3].mean()), 20.0)
        then, before = self._metered or (time, mean)
        mean += (before - mean) * math.exp(-abs(time - then) / _ADAPTATION_S)
        self._metered = time, mean
        wander = 1 + self._rig.flaws.drift * math.sin(0.9 * time + self._phase) * math.cos(0.37 * time)
        return 1.28 * _AIM / mean * wander * self._rig.flaws.brightness


@kernel
def _develop(
    root_light: Any,
    gains: NDArray[np.float32],
    vignette: NDArray[np.float32],
    response: NDArray[np.float32],
    noise: NDArray[np.float32],
    starts: NDArray[np.int64],
) -> Pixels:
    height, width = vignette.shape
    rgb = np.empty((height, width, 3), np.uint8)
    for y in range(height):
        grain = noise[starts[y] : starts[y] + width]
        for x in range(width):
            gain = gains[y] * vignette[y, x]
            for channel in range(3):
                level = np.uint32(min(np.float32(root_light[y, x, channel]) * gain, np.float32(_LEVELS - 1)))
                rgb[y, x, channel] = min(max(np.int32(response[level, 0] + response[level, 1] * grain[x]), 0), 255)
    return rgb
