"""Get a map with no codes in it off to the right start.

Over a short baseline a scene and its inside-out twin explain the features almost equally, and adjustment never
crosses from one to the other. So a young map is adjusted from rival guesses at its depths too, and the best kept.
"""

from dataclasses import replace

import cv2
import numpy as np

from arsses.geometry.lens import FX, unproject_all
from arsses.geometry.pose import Floats
from arsses.vision.mapping.atlas import Records, aim_rays, point_rows
from arsses.vision.mapping.bundle import Bundle
from arsses.vision.motion.shutter import unrolled
from arsses.vision.motion.solver import COVARIANCE, PIXEL, Belief, loosened, solve

FEWEST_SHARED = 20


def best_start(bundle: Bundle) -> Bundle:
    oldest = np.argmin(bundle.bodies["serial"])
    first = bundle.points["host"] == oldest
    if first.sum() < FEWEST_SHARED:
        return bundle.adjust(6)
    unit = np.median(bundle.points["nearness"][first])
    nearness = bundle.adjust(6).points["nearness"][first]
    guesses = [2 * np.median(nearness) - nearness, _from_two_views(bundle, first)]
    rivals = [_rebuilt(bundle, first, guess).adjust(10, patient=True) for guess in guesses if guess is not None]
    best = min([bundle, *rivals], key=lambda rival: rival.cost * (1 if rival is bundle else 1.02))
    # Nothing measures the scale, so hold the first view's typical distance where it was.
    scale, places = np.median(best.points["nearness"][first]) / unit, best.bodies["pose"][:, :3, 3]
    places[:] = places[oldest] + (places - places[oldest]) * scale
    best.points["nearness"] /= scale
    best.points["doubt"] /= scale
    return best


def _pixels(bundle: Bundle, sights: Records) -> Floats:
    return np.array([unrolled(bundle.optics, trace) for trace in np.ascontiguousarray(sights["trace"])]).reshape(-1, 2)


def _from_two_views(bundle: Bundle, first: Records) -> Floats | None:
    """The first keyframe's features' nearness by the essential matrix between it and the newest."""
    sights = bundle.sights[(bundle.sights["keyframe"] == bundle.newest) & first[bundle.sights["point"]]]
    before = bundle.points["ray"][sights["point"]]
    after = unproject_all(bundle.optics, _pixels(bundle, sights))
    if len(sights) < FEWEST_SHARED:
        return None
    flat = before[:, :2] / before[:, 2:], after[:, :2] / after[:, 2:]
    essential, _ = cv2.findEssentialMat(*flat, np.eye(3), cv2.USAC_ACCURATE, 0.999, 1 / bundle.optics[FX])
    if essential is None:
        return None
    *turns, shift = cv2.decomposeEssentialMat(essential[:3])
    turn = max(turns, key=np.trace)
    lever, miss = np.cross(after, shift.ravel()), np.cross(before @ turn.T, after)
    found = (lever * miss).sum(axis=1) / ((lever * lever).sum(axis=1) + 1e-4)
    nearness = np.full(len(bundle.points), np.median(found))
    nearness[sights["point"]] = found
    return np.asarray(nearness[first] / (np.median(found) or 1) * np.median(bundle.points["nearness"][first]))


def _rebuilt(bundle: Bundle, first: Records, nearness: Floats) -> Bundle:
    """A copy with these depths for the first keyframe's features, and every other pose fitted to them."""
    rival = replace(bundle, optics=bundle.optics.copy(), bodies=bundle.bodies.copy(), points=bundle.points.copy())
    points, typical = rival.points, np.median(bundle.points["nearness"][first])
    points["nearness"] = points["guess"] = typical
    points["nearness"][first], points["doubt"] = np.clip(nearness, typical / 5, typical * 5), 0.1 * typical
    aim_rays(rival.optics, rival.bodies, points, np.arange(len(points)))
    for body in rival.free:
        sights = rival.sights[(rival.sights["keyframe"] == body) & first[rival.sights["point"]]]
        rows = point_rows(rival.bodies, points, np.ascontiguousarray(sights["point"]))
        rows[:, PIXEL:COVARIANCE], rows[:, COVARIANCE:] = _pixels(rival, sights), sights["covariance"]
        belief = Belief(rival.bodies["pose"][body].copy(), np.zeros(9), np.diag(np.repeat([1.0, 1.0, 1e4, 1e4], 3)))
        rival.bodies["pose"][body] = solve(rival.optics, belief, loosened(rows, 1.0), slack=27).pose
    return rival
