"""Load the tracker's kernels (compiling them on the first run) before any real frame waits on them."""

import numpy as np

from arsses.codes.patterns import printed_pattern
from arsses.codes.payload import Kind, Payload
from arsses.signals.frames import Frame, ImuSample
from arsses.vision.markers.finder import find_codes
from arsses.vision.motion.shutter import optics_of
from arsses.vision.pyramid import build_pyramid
from arsses.vision.reading.decode import read_quad
from arsses.vision.tracker import Tracker


def warm_up() -> None:
    """Track a few frames of a made-up picture."""
    payload = Payload(Kind.ANCHOR, 1, "AAAA")
    picture = np.kron(np.random.default_rng(0).integers(60, 200, (24, 32), np.uint8), np.ones((10, 10), np.uint8))
    code = np.where(np.pad(printed_pattern(payload), 4), 40, 230).astype(np.uint8)
    picture[40:127, 40:127] = np.kron(code, np.ones((3, 3), np.uint8))
    picture[150:179, 200:229] = code
    tracker = Tracker()
    for index in range(4):
        at_rest = ImuSample(index / 30, (0.0, 0.0, 0.0), (0.0, -9.81, 0.0))
        tracking = tracker.track(Frame(index / 30, picture, lambda: picture, (at_rest,)))
    find_codes(build_pyramid(picture), optics_of(tracking.camera), [], [payload.text], crops=1)
    read_quad(picture, np.array([(200.0, 20.0), (260.0, 20.0), (260.0, 80.0), (200.0, 80.0)]))  # fails, so loads zbar
    tracking.camera.project(tracking.camera.rays((0, 0)))
