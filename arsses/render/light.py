"""The light that makes a model look at home in the camera's picture."""

import numpy as np

from arsses.geometry.pose import Floats, Vec3
from arsses.signals.frames import Pixels

_ADAPTATION = 0.1  # share of the way to the new light that one frame goes, so flicker does not reach the models
_DIMMEST = 0.4  # creatures stay readable in a dark room


class LightMeter:
    def __init__(self) -> None:
        self._average: Floats | None = None

    def measure(self, rgb: Pixels) -> Vec3:
        """The light's linear colour, from the picture's brightness and cast."""
        step = max(1, len(rgb) // 20)
        samples = np.square(rgb[::step, ::step].reshape(-1, 3) / 255.0)
        # Bright things are the likeliest to be white, so they say the most about the light.
        weights = samples.min(axis=1) + 1e-3
        seen = weights @ samples / weights.sum() + 1e-3
        self._average = seen if self._average is None else self._average + (seen - self._average) * _ADAPTATION
        level = float(self._average.mean())
        cast = np.clip(np.sqrt(self._average / level), 0.75, 1.25)
        red, green, blue = (cast * min(_DIMMEST + 1.8 * level, 1.1)).tolist()
        return red, green, blue
