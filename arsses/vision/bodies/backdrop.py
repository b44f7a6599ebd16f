"""Background subtraction: what a fixed camera sees when nobody is there, and what differs from that now."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from arsses.geometry.pose import Singles
from arsses.jit import kernel
from arsses.signals.frames import Pixels

EMPTY, SHADED, CHANGED, UNSEEN = 0, 1, 2, 3  # a pixel's kinds. Grey clothes before a grey wall pass for shade
_LEARN_S, _ABSORB_S = 4.0, 20.0  # for slow changes, and for a chair that was moved
_LEAST_NOISE, _SIGMAS = 3.0, 4.0  # grey levels, and how many times its noise a change must be
_DEEPEST_SHADE, _FAINT_SHADE = 0.55, 0.86  # of the brightness
_SETTLED_S = 0.25
_HELD_EDGE = 600.0  # grey levels, for each pixel of a blob's breadth
_UPHEAVAL = 0.55  # of the picture: no crowd changes more


class Backdrop:
    """It needs no empty room to start from: someone who was there at first is found as soon as they move."""

    def __init__(self, first: Pixels) -> None:
        self.changed = 0.0  # the share of the latest picture
        self._model, self._before = first.astype(np.float32), first
        self._noise = np.full(first.shape[:2], _LEAST_NOISE**2, np.float32)
        self._still_s, self._true_s = np.zeros((2, *first.shape[:2]), np.float32)

    def subtract(self, rgb: Pixels, step_s: float, held: Pixels) -> Pixels:
        """Each pixel's kind. Where `held` is set, someone is known to be, and never fades into the background."""
        ratios = (rgb[::6, ::6] + np.float32(8)) / (self._model[::6, ::6] + 8)
        gains = np.median(ratios.reshape(-1, 3), axis=0).astype(np.float32)  # exposure and white balance
        kinds = _compare(rgb, self._before, self._model, gains, self._noise, self._still_s, self._true_s, held, step_s)
        changed = cv2.morphologyEx((kinds == CHANGED).view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        kinds[(kinds == CHANGED) & (cv2.dilate(changed, np.ones((3, 3), np.uint8)) == 0)] = EMPTY
        self._before, self.changed = rgb, float(changed.mean())
        count, blobs = cv2.connectedComponents(((kinds != EMPTY) & (self._still_s > _SETTLED_S)).view(np.uint8))
        _lay_ghosts(rgb, self._model, gains, kinds, held, np.asarray(blobs, np.int32), count)
        if self.changed > _UPHEAVAL:
            self._model[:], kinds[:] = rgb, UNSEEN
        return kinds


@kernel
def _compare(
    rgb: Pixels, before: Pixels, model: Singles, gains: Singles, noise: Singles, still_s: Singles,
    true_s: Singles, held: Pixels, step_s: float,
) -> Pixels:  # fmt: skip
    kinds, share = np.zeros(held.shape, np.uint8), min(step_s / _LEARN_S, 1.0)
    for y in range(held.shape[0]):
        for x in range(held.shape[1]):
            apart = stirred = shared = 0.0
            expected_power = seen_power = 1.0
            for channel in range(3):
                seen, expected = float(rgb[y, x, channel]), min((model[y, x, channel] + 8) * gains[channel] - 8, 255.0)
                apart += (seen - expected) ** 2
                stirred += (seen - float(before[y, x, channel])) ** 2
                shared += seen * expected
                expected_power += expected**2
                seen_power += seen**2
            limit, light = 3 * _SIGMAS**2 * noise[y, x], shared / expected_power
            still_s[y, x] = still_s[y, x] + step_s if stirred < limit and apart > limit else 0.0
            learnt = 0.0
            if apart <= limit:
                learnt = share * (0.1 if held[y, x] else 1.0)
                true_s[y, x] += 0.0 if held[y, x] else step_s
                noise[y, x] = max(noise[y, x] + learnt * (apart / 3 - noise[y, x]), _LEAST_NOISE**2)
            elif _DEEPEST_SHADE < light < 1 and seen_power - light * shared < 0.25 * limit + 0.002 * seen_power:
                kinds[y, x] = SHADED if light < _FAINT_SHADE else EMPTY
            else:
                kinds[y, x] = CHANGED
            if still_s[y, x] > min(true_s[y, x] + 1, _ABSORB_S) and not held[y, x]:  # the longer seen is the room
                learnt, true_s[y, x] = 1.0, 0.0
            for channel in range(3):
                model[y, x, channel] += learnt * (
                    (rgb[y, x, channel] + 8.0) / gains[channel] - 8 - model[y, x, channel]
                )
    return kinds


@kernel
def _lay_ghosts(
    rgb: Pixels, model: Singles, gains: Singles, kinds: Pixels, held: Pixels, blobs: NDArray[np.int32], count: int
) -> None:
    """A blob whose outline is an edge of the model and not of the picture is only the place that someone left.

    Where someone is known to be, that must be plain: one scrap of them taken into the model would draw in the rest.
    """
    height, width = kinds.shape
    edge_now, edge_then = np.zeros(count), np.zeros(count)
    covered = np.zeros(count)
    for y in range(2, height - 2):
        for x in range(2, width - 2):
            if blobs[y, x]:
                covered[blobs[y, x]] += held[y, x]
                for v, u in ((y - 2, x), (y + 2, x), (y, x - 2), (y, x + 2)):
                    if kinds[v, u] == EMPTY:
                        for channel in range(3):
                            edge_now[blobs[y, x]] += math.fabs(float(rgb[y, x, channel]) - float(rgb[v, u, channel]))
                            edge_then[blobs[y, x]] += math.fabs(model[y, x, channel] - model[v, u, channel])
    edge_now += _HELD_EDGE * np.sqrt(covered)
    for y in range(height):
        for x in range(width):
            if edge_then[blobs[y, x]] * gains[1] > 2 * edge_now[blobs[y, x]]:
                kinds[y, x] = EMPTY
                for channel in range(3):
                    model[y, x, channel] = (rgb[y, x, channel] + 8.0) / gains[channel] - 8
