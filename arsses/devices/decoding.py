"""FFmpeg's decoded pictures, as upright frames."""

import math
from functools import partial

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, Interpolation, VideoReformatter

from arsses.errors import UserError
from arsses.signals.frames import Frame, Pixels

LONGEST_SIDE = 8192
_BYTE_LUMA = ("yuv420p", "yuv422p", "yuv444p", "yuvj420p", "yuvj422p", "yuvj444p", "nv12", "nv21")
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


class Converter:
    """Makes frames of one size, with black at 0 and white at 255, from one video's pictures."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._size: tuple[int, int] | None = None
        self._turn: int | None = None
        # Each keeps its tables between frames. They are two because colour may be asked for on another thread.
        self._to_grey, self._to_rgb = VideoReformatter(), VideoReformatter()

    def frame(self, time: float, picture: av.VideoFrame) -> Frame:
        if self._size is None:
            if max(picture.width, picture.height) > LONGEST_SIDE:
                raise UserError(f"{self._name} is over the limit of {LONGEST_SIDE} pixels a side: scale it down.")
            self._size, self._turn = (picture.width, picture.height), _TURNS.get(picture.rotation % 360)
        if not math.isclose(picture.width / picture.height, self._size[0] / self._size[1], rel_tol=0.02):
            raise UserError(f"{self._name} changes shape at {time:.1f} s: keep the camera one way up while it films.")
        if picture.format.name in _BYTE_LUMA and (picture.width, picture.height) == self._size:
            grey = self._upright(_luma(picture))
        else:
            grey = self._converted(self._to_grey, picture, "gray", self._size)
        return Frame(time, grey, partial(self._converted, self._to_rgb, picture, "rgb24", self._size))

    def _converted(self, tool: VideoReformatter, picture: av.VideoFrame, form: str, size: tuple[int, int]) -> Pixels:
        converted = tool.reformat(
            picture, *size, form, interpolation=Interpolation.BILINEAR, dst_color_range=ColorRange.JPEG, threads=1
        )
        return self._upright(np.asarray(converted.to_ndarray(), np.uint8))

    def _upright(self, pixels: Pixels) -> Pixels:
        return np.ascontiguousarray(pixels if self._turn is None else cv2.rotate(pixels, self._turn), np.uint8)


def _luma(picture: av.VideoFrame) -> Pixels:
    plane = picture.planes[0]
    luma = np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[:, : picture.width]
    if picture.color_range == ColorRange.JPEG or picture.format.name.startswith("yuvj"):
        return luma.copy()  # the decoder predicts later pictures from the original
    gain = 255 / 219
    return np.asarray(cv2.addWeighted(luma, gain, luma, 0, -16 * gain), np.uint8)
