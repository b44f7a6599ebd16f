"""From light to pixel values: vignetting, flicker, auto-exposure, noise and gamma."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from arsses.jit import kernel
from arsses.signals.frames import Pixels
from arsses.sim.rig import Rig

Singles = NDArray[np.float32]

_FLICKER_HZ = 100.07  # twice the mains, which is never quite in step with the camera
_ADAPTATION_S = 0.6
_AIM = 156.0  # the mean root of the light at which auto-exposure's gain is 1
_NOISE_PIXELS = 1 << 16
_SHOT_VARIANCE, _READ_VARIANCE = 6e-5, 1.5e-6  # at full scale, and in the dark


class Sensor:
    def __init__(self, rig: Rig) -> None:
        camera, flaws = rig.camera, rig.flaws
        self._rig, self._rng = rig, np.random.default_rng([rig.seed, 6])
        # A Gaussian fall-off is one gain for each row times one for each column.
        falloff = math.log(1 - flaws.vignette) / ((camera.width / 2) ** 2 + (camera.height / 2) ** 2)
        self._row_gains = np.exp(falloff * (np.arange(camera.height) - camera.cy) ** 2)
        self._column_gains = np.exp(falloff * (np.arange(camera.width) - camera.cx) ** 2).repeat(4).astype(np.float32)
        grain = self._rng.standard_normal((_NOISE_PIXELS + camera.width, 5), np.float32)
        self._noise = (flaws.noise * (0.95 * grain[:, 4:] + 0.45 * grain[:, :4])).astype(np.float32).ravel()
        self._phase = self._rng.uniform(0, math.tau)
        self._metered: tuple[float, float] | None = None  # when, and the mean then

    def develop(self, root_light: Any, time: float) -> Pixels:
        """RGB and a spare channel, from what `Optics.expose` gives."""
        camera, flaws = self._rig.camera, self._rig.flaws
        row_times = time + self._rig.row_lag(np.arange(camera.height, dtype=float))
        ripple = flaws.flicker * np.sinc(_FLICKER_HZ * flaws.exposure_s) * np.sin(math.tau * _FLICKER_HZ * row_times)
        gains = (self._gain(root_light, time) * (1 + ripple) * self._row_gains / 255**2).astype(np.float32)
        starts = 4 * self._rng.integers(_NOISE_PIXELS, size=camera.height)
        rows = _develop(root_light.reshape(camera.height, -1), gains, self._column_gains, self._noise, starts)
        picture = rows.reshape(camera.height, camera.width, 4)
        return np.asarray(cv2.flip(picture, 1), np.uint8) if flaws.mirrored else picture

    def _gain(self, root_light: Any, time: float) -> float:
        mean = max(float(root_light[::16, ::16, :3].mean()), 20.0)
        then, before = self._metered or (time, mean)
        mean += (before - mean) * math.exp(-abs(time - then) / _ADAPTATION_S)
        self._metered = time, mean
        wander = 1 + self._rig.flaws.drift * math.sin(0.9 * time + self._phase) * math.cos(0.37 * time)
        return _AIM / mean * wander * self._rig.flaws.brightness


@kernel
def _develop(
    roots: Any, row_gains: Singles, column_gains: Singles, noise: Singles, starts: NDArray[np.int64]
) -> Pixels:
    """Single precision and square roots throughout, so that it vectorises."""
    single: Any = np.float32
    shown = np.empty(roots.shape, np.uint8)
    for y in range(len(roots)):
        row, out, grain, gain = roots[y], shown[y], noise[starts[y] :], row_gains[y]
        for x in range(len(row)):
            light = single(row[x]) * single(row[x]) * gain * column_gains[x]
            light += grain[x] * np.sqrt(single(_SHOT_VARIANCE) * light + single(_READ_VARIANCE))
            root = np.sqrt(min(max(light, single(0)), single(1)))
            # Within two grey levels of a gamma of 2.2.
            out[x] = np.int32(single(219) * root + single(36) * np.sqrt(root) + single(0.5))
    return shown
