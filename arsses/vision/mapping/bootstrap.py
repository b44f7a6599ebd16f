"""Get a map off to the right start.

Over a short baseline a scene and its inside-out twin explain the features almost equally, and so do a lone code's two
planar poses. Adjustment never crosses from one to the other, so a young map is also rebuilt from rival guesses at its
depths, and the best is kept.
"""

import cv2
import numpy as np

from arsses.geometry.lens import FX, unproject_all
from arsses.geometry.pose import Floats
from arsses.vision.mapping.atlas import KEYFRAME, MARKER, Records, aim_rays
from arsses.vision.mapping.bundle import Bundle
from arsses.vision.markers.planar import both_ways
from arsses.vision.small import inverse, length, transformed

FEWEST_SHARED = 20
LEAST_FLOW_PX = 4.0


def best_start(bundle: Bundle) -> Bundle:
    """For a bundle with at most one marker in it."""
    bodies = bundle.bodies
    oldest = int(np.argmin(np.where(bodies["kind"] == KEYFRAME, bodies["time"], np.inf)))
    first = bundle.points["host"] == oldest
    shared = bundle.sights[(bundle.sights["keyframe"] == bundle.newest) & first[bundle.sights["point"]]]
    flows = shared["trace"][:, 0] - bundle.points["trace"][shared["point"], 0]
    if len(shared) < FEWEST_SHARED or np.abs(flows).mean() < LEAST_FLOW_PX / 2:
        return bundle.adjust(10)
    unit = np.median(bundle.points["nearness"][first])
    nearness = bundle.adjust(10).points["nearness"][first]
    guesses = [2 * np.median(nearness) - nearness, _from_two_views(bundle, first, shared)]
    rivals = [_rebuilt(bundle, oldest, guess) for guess in guesses if guess is not None]
    markers = np.flatnonzero(bodies["kind"] == MARKER)
    if len(markers):
        rivals = [_registered(rival, int(markers[0])) for rival in rivals]
    best = min([bundle, *(rival.adjust(10) for rival in rivals)], key=lambda rival: rival.cost - 5 * (rival is bundle))
    if not len(markers):  # nothing measures the scale, so hold the first view's typical distance where it was
        _rescale(best, oldest, np.median(best.points["nearness"][first]) / unit)
    return best


def _rescale(bundle: Bundle, about: int, scale: float) -> None:
    places, natural = bundle.bodies["pose"][:, :3, 3], bundle.points["kind"] != MARKER
    keyframes = bundle.bodies["kind"] == KEYFRAME
    places[keyframes] = places[about] + (places[keyframes] - places[about]) * scale
    for name in ("nearness", "doubt"):
        bundle.points[name][natural] /= scale


def _from_two_views(bundle: Bundle, first: Records, shared: Records) -> Floats | None:
    """The first keyframe's features' nearness by the essential matrix between it and the newest."""
    before, after = bundle.points["ray"][shared["point"]], unproject_all(bundle.optics, bundle.pixels_of(shared))
    flat = before[:, :2] / before[:, 2:], after[:, :2] / after[:, 2:]
    essential, _ = cv2.findEssentialMat(*flat, np.eye(3), cv2.USAC_ACCURATE, 0.999, 1 / bundle.optics[FX])
    if essential is None:
        return None
    one, other, shift = cv2.decomposeEssentialMat(essential[:3])
    turn = one if np.trace(one) > np.trace(other) else other
    lever, miss = np.cross(after, shift.ravel()), np.cross(before @ turn.T, after)
    found = (lever * miss).sum(axis=1) / ((lever * lever).sum(axis=1) + 1e-4)
    nearness = np.full(len(bundle.points), np.median(found))
    nearness[shared["point"]] = found
    return np.asarray(nearness[first] / (np.median(found) or 1) * np.median(bundle.points["nearness"][first]))


def _rebuilt(bundle: Bundle, oldest: int, nearness: Floats) -> Bundle:
    """A copy with these depths for the first keyframe's features, and every other pose fitted to them."""
    rival = bundle.copy()
    points, first, natural = rival.points, rival.points["host"] == oldest, rival.points["kind"] != MARKER
    typical = np.median(points["nearness"][first])
    points["nearness"][natural] = points["guess"][natural] = typical
    points["nearness"][first] = np.clip(nearness, typical / 20, typical * 8)
    points["doubt"][natural] = np.where(first, 0.1, 0.7)[natural] * typical
    aim_rays(rival.optics, rival.bodies, points, np.arange(len(points)))
    for body in np.flatnonzero(rival.bodies["kind"] == KEYFRAME).tolist():
        sights = rival.sights[(rival.sights["keyframe"] == body) & first[rival.sights["point"]]]
        rival.refit(body, sights, 1.0)
    return rival


def _registered(rival: Bundle, marker: int) -> Bundle:
    """Scale a rebuilt map to its marker, and stand the marker in it whichever way all its sights agree with best."""
    bodies, sights = rival.bodies, rival.sights[rival.points["host"][rival.sights["point"]] == marker]
    sights = sights[np.argsort(sights["keyframe"], kind="stable")]
    seers, points = sights["keyframe"][::4], rival.points["ray"][sights["point"][:4]]
    rays = unproject_all(rival.optics, rival.pixels_of(sights)).reshape(-1, 4, 3)
    sharpest = int(np.argmin(sights["covariance"][::4, 0]))
    options, seer = both_ways(points, rays[sharpest]), int(seers[sharpest])
    if not options:
        return rival
    poses = bodies["pose"][seers]
    aims = np.einsum("kij,kj->ki", poses[:, :3, :3], rays.mean(axis=1))
    lever, miss = np.cross(aims, poses[:, :3, 3] - poses[sharpest, :3, 3]), np.cross(aims, aims[sharpest])
    nearness = (lever * miss).sum() / ((lever * lever).sum() + 1e-12)
    _rescale(rival, seer, float(np.clip(nearness * length(options[0][:3, 3]), 0.1, 10)))
    rival.points["guess"] = np.where(rival.points["kind"] == MARKER, 1, np.median(rival.points["nearness"]))

    def misfit(world_from_marker: Floats) -> float:
        seen = np.array([transformed(inverse(pose) @ world_from_marker, points) for pose in bodies["pose"][seers]])
        misses = seen / np.linalg.norm(seen, axis=2, keepdims=True) - rays
        return float(np.square(misses - misses.mean(axis=1, keepdims=True)).sum())

    standing = min((bodies["pose"][seer] @ inverse(option) for option in options), key=misfit)
    if bodies["listed"][marker]:
        bodies["pose"] = bodies["expected"][marker] @ inverse(standing) @ bodies["pose"]
        standing = bodies["expected"][marker]
    bodies["pose"][marker] = standing
    return rival
