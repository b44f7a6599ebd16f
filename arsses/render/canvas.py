"""The pixels drawn on: the camera's picture goes in, and the finished frame comes out with its edges smoothed."""

import cv2
import moderngl
import numpy as np

from arsses.jit import kernel
from arsses.render.gl import Stream, set_state
from arsses.signals.frames import Pixels


class Canvas:
    """In software, one pass over a 720p target costs a quarter of a frame and multisampling costs all of it.

    So without multisampling the picture is written straight into the target, and models are softened as it is read.
    """

    def __init__(self, context: moderngl.Context, size: tuple[int, int], multisample: bool) -> None:
        self.size = size
        self._context = context
        self._rgba = np.empty((size[1], size[0], 4), np.uint8)
        self._colour = context.texture(size, 4)
        samples = min(4, context.max_samples) if multisample else 0
        depth = context.depth_renderbuffer(size, samples=samples)
        self._depth_alone = context.framebuffer(depth_attachment=depth)
        self._flat = context.framebuffer(self._colour)
        self._backdrop = Stream(context, "picture") if samples else None
        scene_colour = context.renderbuffer(size, samples=samples) if samples else self._colour
        self._scene = context.framebuffer(scene_colour, depth)
        self._owned = [self._depth_alone, self._flat, self._scene, depth, scene_colour, self._colour]

    def show(self, rgb: Pixels) -> None:
        """Start a frame from a picture."""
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
            _soften(self._rgba.view(np.uint32).reshape(rgb.shape[:2]), self._rgba, rgb)
        return rgb

    def release(self) -> None:
        for owned in self._owned:
            owned.release()


@kernel
def _soften(words: np.ndarray, rgba: Pixels, rgb: Pixels) -> None:
    """Blur along the edges in and round whatever lowered the alpha, which evens out their steps."""
    for y in range(2, rgba.shape[0] - 2):
        marks = 255
        for x in range(rgba.shape[1]):
            marks &= (words[y - 1, x] & words[y, x] & words[y + 1, x]) >> 24
        if marks >= 128:
            continue
        for x in range(2, rgba.shape[1] - 2):
            if (words[y, x] & words[y - 1, x] & words[y + 1, x] & words[y, x - 1] & words[y, x + 1]) >> 31:
                continue
            across = down = 0
            for channel in range(3):
                here = np.int32(rgba[y, x, channel])
                across += abs(rgba[y, x - 1, channel] - here) + abs(rgba[y, x + 1, channel] - here)
                down += abs(rgba[y - 1, x, channel] - here) + abs(rgba[y + 1, x, channel] - here)
            if across + down < 24:
                continue
            dx, dy = (1, 0) if down >= across else (0, 1)
            far = 2 if min(across, down) * 3 < max(across, down) else 1  # a shallow edge has long steps
            for channel in range(3):
                along = np.int32(rgba[y - dy, x - dx, channel]) + rgba[y + dy, x + dx, channel]
                beyond = np.int32(rgba[y - far * dy, x - far * dx, channel]) + rgba[y + far * dy, x + far * dx, channel]
                over = np.int32(rgba[y - dx, x - dy, channel]) + rgba[y + dx, x + dy, channel]
                rgb[y, x, channel] = (6 * rgba[y, x, channel] + 2 * along + beyond + 2 * over + 8) >> 4
