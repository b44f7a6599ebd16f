"""How fast everything in a keyframe was moving across the picture, from the frames on either side of it."""

from typing import NamedTuple

import numpy as np

from arsses.geometry.pose import Floats, Indices
from arsses.vision.features.follower import Matches
from arsses.vision.mapping.atlas import FEATURE, Atlas, aim_rays
from arsses.vision.motion.filter import MotionFilter
from arsses.vision.motion.shutter import HEIGHT, READOUT_X, READOUT_Y, WIDTH, expose


class Moment(NamedTuple):
    time: float
    pose: Floats
    motion: Floats
    measured: Matches

    @classmethod
    def of(cls, motion: MotionFilter, measured: Matches) -> "Moment":
        return cls(motion.time, motion.pose, motion.motion, measured)


def trace_keyframe(atlas: Atlas, optics: Floats, slot: int, before: Moment | None, at: Moment, after: Moment) -> None:
    """Complete the traces of the newest keyframe's sights, and of the features planted in it."""
    sights = atlas.sights[len(atlas.sights) - np.count_nonzero(atlas.sights["keyframe"][-1000:] == slot) :]
    points = atlas.points[: atlas.used]
    hosted = np.flatnonzero((points["host"] == slot) & (points["kind"] == FEATURE))
    ids = np.concatenate([sights["point"], hosted])
    pixels = np.vstack([sights["trace"][:, 0], points["trace"][hosted, 0]])
    rows = atlas.rows(ids)
    expected = expose(optics, at.pose, at.motion, rows)
    slopes, spans, surprises = [], [], []
    for moment in filter(None, (after, before)):
        step = expose(optics, moment.pose, moment.motion, rows) - expected
        span = (moment.time - at.time + step @ (optics[[READOUT_X, READOUT_Y]] / optics[[WIDTH, HEIGHT]]))[:, None]
        slopes.append(step / span)
        spans.append(span)
        surprises.append((_pixels_in(moment.measured, ids) - pixels - step) / span)
    bend = 2 * (slopes[0] - slopes[-1]) / (spans[0] - spans[-1]) if before else np.zeros_like(pixels)
    # What was measured overrules the map, wherever it was: in one neighbouring frame or both.
    surprise = np.nansum(surprises, axis=0) / np.maximum(np.isfinite(surprises).sum(axis=0), 1)
    traces = np.nan_to_num(
        np.stack([pixels, slopes[0] - bend * spans[0] / 2 + surprise, bend], axis=1), posinf=0, neginf=0
    )
    sights["trace"], points["trace"][hosted] = traces[: len(sights)], traces[len(sights) :]
    aim_rays(optics, atlas.bodies, atlas.points, hosted)


def _pixels_in(measured: Matches, ids: Indices) -> Floats:
    pixels = np.full((len(ids), 2), np.nan)
    _, wanted, found = np.intersect1d(ids, measured.ids, assume_unique=True, return_indices=True)
    pixels[wanted] = measured.pixels[found]
    return pixels
