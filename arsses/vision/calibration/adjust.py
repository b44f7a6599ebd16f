"""Fitting a lens, and the sheet's pose in every view, to the corners seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.lens import REACH, project_all
from arsses.geometry.pose import Floats

# The terms that all views share. The bows let a paper sheet curl along each of its sides.
FOCAL, CX, CY, ASPECT, K1, K2, K3, K4, P1, P2, BOW_X, BOW_Y = range(12)
_UNSEEN_PX = 1e3
_NUDGE = 1e-6


@dataclass(frozen=True)
class Fit:
    size: tuple[int, int]
    points: Floats  # n x 2, on the sheet
    seen: Floats  # views x n x 2, in pixels
    fisheye: bool
    terms: Floats
    rotations: Floats  # views x 3 x 3, camera from sheet
    positions: Floats  # views x 3
    free: tuple[int, ...] = ()

    @property
    def camera(self) -> Camera:
        focal, cx, cy, aspect, k1, k2, k3, k4, p1, p2 = self.terms[:BOW_X].tolist()
        return Camera(*self.size, focal, focal * (1 + aspect), cx, cy, (k1, k2, k3, k4), (p1, p2), self.fisheye)

    def misses(self) -> Floats:
        """Predicted less seen, views x n x 2."""
        sheet = np.column_stack([self.points, self.points**2 @ self.terms[BOW_X:]])
        in_camera = sheet @ self.rotations.transpose(0, 2, 1) + self.positions[:, None]
        lens = self.camera.lens
        lens[REACH] = np.inf  # the way to a good lens may pass through one that folds
        predicted = project_all(lens, in_camera.reshape(-1, 3)).reshape(self.seen.shape)
        return np.nan_to_num(predicted - self.seen, nan=_UNSEEN_PX)

    def errors_px(self) -> Floats:
        return np.asarray(np.linalg.norm(self.misses(), axis=2))

    def cost(self, outlier_px: float) -> float:
        """The squared error, growing only slowly past `outlier_px`."""
        return float(np.log1p((self.errors_px() / outlier_px) ** 2).sum())

    def only(self, views: Sequence[int]) -> "Fit":
        return replace(self, seen=self.seen[views], rotations=self.rotations[views], positions=self.positions[views])

    def moved(self, shared: Floats, poses: Floats) -> "Fit":
        """After a step in the free terms, and a turn and a shift (views x 6) of each sheet."""
        terms = self.terms.copy()
        terms[list(self.free)] += shared
        turns = np.array([cv2.Rodrigues(turn)[0] for turn in poses[:, :3]], np.float64)
        return replace(self, terms=terms, rotations=turns @ self.rotations, positions=self.positions + poses[:, 3:])


def first_guess(size: tuple[int, int], points: Floats, seen: Floats) -> Fit:
    """The centred, undistorted fisheye that suits the views best. Near its axis any lens is much like one."""

    def guess(focal: float) -> Fit:
        terms = np.zeros(12)
        terms[[FOCAL, CX, CY]] = focal, (size[0] - 1) / 2, (size[1] - 1) / 2
        fit = Fit(size, points, seen, True, terms, np.empty(0), np.empty(0))
        rotations, positions = _poses(points, fit.camera.rays(seen))
        return replace(fit, rotations=rotations, positions=positions)

    guesses = map(guess, max(size) * np.geomspace(0.15, 4, 20))
    return min(guesses, key=lambda fit: float(np.median(fit.errors_px().mean(axis=1))))


def _poses(points: Floats, rays: Floats) -> tuple[Floats, Floats]:
    """Each sheet's pose from its homography to the rays, which unlike pixels may point sideways or behind."""
    flat = np.column_stack([points, np.ones(len(points))])
    off_ray = np.eye(3) - rays[..., :, None] * rays[..., None, :]
    normal = np.einsum("vnik,nj,nl->vijkl", off_ray, flat, flat).reshape(-1, 9, 9)
    homographies = np.linalg.eigh(normal)[1][:, :, 0].reshape(-1, 3, 3)
    facing = np.sign(np.einsum("vij,vi->v", homographies[:, :, 2:], rays.mean(axis=1)))
    left, scales, right = np.linalg.svd(homographies[:, :, :2] * facing[:, None, None], full_matrices=False)
    x, y = (left @ right).transpose(2, 0, 1)
    return np.stack([x, y, np.cross(x, y)], axis=2), homographies[:, :, 2] * (facing / scales.mean(axis=1))[:, None]


def adjusted(fit: Fit, free: Sequence[int], outlier_px: float) -> Fit:
    """The best fit with these terms free and the others zero, by Levenberg-Marquardt."""
    fit = replace(fit, free=tuple(free), terms=fit.terms * np.isin(np.arange(12), free))
    cost, damping = fit.cost(outlier_px), 1e-4
    for _ in range(40):
        normal, gradient = _normal_equations(fit, outlier_px)
        while damping < 1e6:
            damped = normal + np.diag(damping * normal.diagonal() + 1e-12)
            step = np.asarray(np.linalg.solve(damped, -gradient), np.float64)
            trial = fit.moved(step[: len(free)], step[len(free) :].reshape(-1, 6))
            if (trial_cost := trial.cost(outlier_px)) < cost:
                break
            damping *= 10
        else:
            break
        settled = trial_cost > cost * (1 - 1e-4)
        fit, cost, damping = trial, trial_cost, damping / 10
        if settled:
            break
    return fit


def focal_doubt(fit: Fit, noise_px: float) -> float:
    """One standard deviation of the focal length, as a share of it."""
    normal, _ = _normal_equations(fit, np.inf)
    variance = np.linalg.inv(normal + np.diag(1e-12 * normal.diagonal() + 1e-12))[FOCAL, FOCAL]
    return float(noise_px * np.sqrt(abs(variance)) / abs(fit.terms[FOCAL]))


def _normal_equations(fit: Fit, outlier_px: float) -> tuple[Floats, Floats]:
    views, shared = len(fit.seen), len(fit.free)
    misses = fit.misses()
    # A view's pose moves only its own corners, so one nudge of every pose at once gives all their slopes.
    nudged = [fit.moved(nudge[:shared], np.tile(nudge[shared:], (views, 1))) for nudge in np.eye(shared + 6) * _NUDGE]
    slopes = np.stack([each.misses() - misses for each in nudged], axis=3) / _NUDGE
    weights = 1 / (1 + (misses**2).sum(axis=2) / outlier_px**2)
    weighted = (slopes * weights[..., None, None]).reshape(views, -1, shared + 6).transpose(0, 2, 1)
    normal, gradient = np.zeros((shared + 6 * views,) * 2), np.zeros(shared + 6 * views)
    for view in range(views):
        own = np.r_[:shared, shared + 6 * view : shared + 6 * view + 6]
        normal[np.ix_(own, own)] += weighted[view] @ slopes[view].reshape(-1, shared + 6)
        gradient[own] += weighted[view] @ misses[view].ravel()
    return normal, gradient
