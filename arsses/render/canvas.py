"""The pixels drawn on: the camera's picture goes in, and the finished frame comes out with its edges smoothed."""

from typing import Any

import cv2
import moderngl
import numpy as np
from numpy.typing import NDArray

from arsses.jit import kernel
from arsses.render.gl import Stream, set_state
from arsses.signals.frames import Pixels

Neighbours = tuple[int, int, int, int]  # two on each side of a pixel, in order

_RUN = 32  # pixels checked for marks at once
_FAINTEST_EDGE = 12
_RED_AND_BLUE, _GREEN = 0xFF00FF, 0x00FF00


class Canvas:
    """In software, one pass over a 720p target costs a quarter of a frame and multisampling costs all of it.

    So without multisampling the picture is written straight into the target, and models are softened as it is read.
    """

    def __init__(self, context: moderngl.Context, size: tuple[int, int], multisample: bool) -> None:
        self.size = size
        self._context = context
        self._rgba = np.empty((size[1], size[0], 4), np.uint8)
        self._colour = context.texture(size, 4)
        self._colour.repeat_x = self._colour.repeat_y = False
        samples = min(4, context.max_samples) if multisample else 0
        depth = context.depth_renderbuffer(size, samples=samples)
        self._depth_alone = context.framebuffer(depth_attachment=depth)
        self._flat = context.framebuffer(self._colour)
        self._backdrop = Stream(context, "picture") if samples else None
        scene_colour = context.renderbuffer(size, samples=samples) if samples else self._colour
        self._scene = context.framebuffer(scene_colour, depth)
        self._owned: list[Any] = [self._depth_alone, self._flat, self._scene, depth, scene_colour, self._colour]

    @property
    def texture(self) -> moderngl.Texture:
        return self._colour

    def show(self, rgb: Pixels | None) -> None:
        """Start a frame from a picture, or from black."""
        if rgb is None:
            self._flat.clear(alpha=1.0)
        else:
            self._colour.write(cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA, self._rgba))
        self._flat.use()

    def begin_scene(self) -> None:
        self._depth_alone.clear()
        self._scene.use()
        if self._backdrop:
            set_state(self._context, test_depth=False)
            self._colour.use()
            self._backdrop.generate(3)

    def end_scene(self) -> None:
        if self._backdrop:
            self._context.copy_framebuffer(self._flat, self._scene)
        self._flat.use()

    def read(self) -> Pixels:
        self._flat.read_into(self._rgba, components=4)
        rgb = np.asarray(cv2.cvtColor(self._rgba, cv2.COLOR_RGBA2RGB), np.uint8)
        if not self._backdrop:
            _soften(self._rgba.view(np.uint32).reshape(rgb.shape[:2]), rgb)
        return rgb

    def release(self) -> None:
        for owned in self._owned:
            owned.release()


@kernel
def _soften(words: NDArray[np.uint32], rgb: Pixels) -> None:
    """Smooth the edges in and round whatever lowered the alpha. Each word is a little-endian RGBA pixel."""
    height, width = words.shape
    for y in range(2, height - 2):
        above, row, below = words[y - 1], words[y], words[y + 1]
        for first in range(2, width - 2, _RUN):
            last = min(first + _RUN, width - 2)
            marks = np.uint32(0xFFFFFFFF)
            for near in range(np.uint64(first - 1), np.uint64(last + 1)):  # unsigned, so that it vectorises
                marks = np.uint32(marks & above[near] & row[near] & below[near])
            if marks >> 31:
                continue
            for x in range(first, last):
                if not (row[x] & above[x] & below[x] & row[x - 1] & row[x + 1]) >> 31:
                    across = row[x - 2], row[x - 1], row[x + 1], row[x + 2]
                    word = _softened(row[x], across, (words[y - 2, x], above[x], below[x], words[y + 2, x]))
                    rgb[y, x, 0], rgb[y, x, 1], rgb[y, x, 2] = word & 255, word >> 8 & 255, word >> 16 & 255


@kernel
def _softened(here: int, across: Neighbours, down: Neighbours) -> int:
    """A pixel blurred mostly along its edge, which evens out the steps."""
    change_across = _contrast(here, across[1]) + _contrast(here, across[2])
    change_down = _contrast(here, down[1]) + _contrast(here, down[2])
    if change_across + change_down < _FAINTEST_EDGE:
        return here
    along = across if change_down >= change_across else down
    shallow = min(change_across, change_down) * 3 < max(change_across, change_down)  # so its steps are long
    before, after = (along[0], along[3]) if shallow else (along[1], along[2])
    blurred = 0
    for mask in (_RED_AND_BLUE, _GREEN):
        beside = (across[1] & mask) + (across[2] & mask) + (down[1] & mask) + (down[2] & mask)
        blurred |= (6 * (here & mask) + 2 * beside + (before & mask) + (after & mask)) >> 4 & mask
    return blurred


@kernel
def _contrast(one: int, other: int) -> int:
    return abs((one >> 8 & 255) - (other >> 8 & 255)) + abs((one & 255) - (other & 255))
