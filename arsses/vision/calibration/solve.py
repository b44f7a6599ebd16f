"""From views of a chessboard to a camera: choosing the lens model, and judging whether to trust it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats
from arsses.vision.calibration.adjust import (
    ASPECT,
    BOW_X,
    BOW_Y,
    CX,
    CY,
    FOCAL,
    K1,
    K2,
    K3,
    K4,
    P1,
    P2,
    Fit,
    adjusted,
    first_guess,
    focal_doubt,
)
from arsses.vision.calibration.chessboard import Chessboard
from arsses.vision.calibration.refit import pixel_grid
from arsses.vision.calibration.views import covered_cells

FEWEST_VIEWS = 6
LEAST_COVERAGE = 0.3
LEAST_TILT_DEGREES = 15.0  # between two views: sheets that all face one way confuse focal length with distance
MOST_FOCAL_DOUBT = 0.01
MOST_ERROR = 0.0015  # of the picture's longer side: about 2 px at 720p

_ESSENTIAL = (FOCAL, CX, CY, K1)
_OPTIONAL = ((K4,), (K3,), (K2,), (P1, P2), (ASPECT,), (BOW_X, BOW_Y))
# What a choice must save, as a share of the squared error. Neighbouring corners err alike, so a term is charged
# several times what independent noise would justify.
_TERM_PRICE = 0.015
_STEEP_PRICE = 0.1  # more for an ordinary lens's k3, whose seventh power of a tangent soars towards the corners
_FISHEYE_PRICE = 0.1  # every other program reads the ordinary model
_FOLD_PRICE = 0.3  # for a polynomial that turns back before the picture's corners


@dataclass(frozen=True)
class Calibration:
    camera: Camera
    error_px: float  # root mean square, over every corner of the views used
    coverage: float  # the share of the picture that the sheet has visited
    focal_doubt: float  # one standard deviation, as a share of the focal length
    tilt_degrees: float  # the widest angle between two views of the sheet
    views: int
    dropped: tuple[int, ...]  # the indices of views that disagreed with the rest

    @property
    def summary(self) -> str:
        camera = self.camera
        left, right = camera.rays([(0, camera.cy), (camera.width - 1, camera.cy)])
        across = math.degrees(math.acos(left[2]) + math.acos(right[2]))
        return (
            f"{'Fisheye' if camera.fisheye else 'Ordinary'} lens, {camera.width}x{camera.height}, "
            f"{across:.0f} degrees across, focal length {camera.fx:.1f} px. "
            f"Error {self.error_px:.2f} px RMS over {self.views} views; coverage {self.coverage:.0%}."
        )

    @property
    def problem(self) -> str:
        """Why this must not be used, and what to do; empty if it is sound."""
        if self.views < FEWEST_VIEWS:
            return f"Only {self.views} views agree with one another: keep the sheet flat and still, and take more."
        if self.error_px > MOST_ERROR * max(self.camera.width, self.camera.height):
            return (
                f"The views fit no lens ({self.error_px:.1f} px of error): tape the sheet to something flat, "
                "hold it still, and do not zoom."
            )
        if self.tilt_degrees < LEAST_TILT_DEGREES:
            return "The sheet faces the same way in every view: tilt it about 30 degrees left, right, up and down."
        if self.coverage < LEAST_COVERAGE:
            return f"The sheet covers only {self.coverage:.0%} of the picture: bring it closer, and into the corners."
        if self.focal_doubt > MOST_FOCAL_DOUBT:
            return f"The focal length is unsure by {self.focal_doubt:.1%}: add close views with the sheet well tilted."
        return ""


def calibrate(size: tuple[int, int], board: Chessboard, views: Sequence[Floats]) -> Calibration:
    """A sound calibration, or a UserError that says what is lacking."""
    if len(views) < FEWEST_VIEWS:
        raise UserError(
            f"Too few different views of the chessboard ({len(views)}): give at least {FEWEST_VIEWS}, better 15, "
            "moving and tilting it between them."
        )
    calibration = estimate(size, board, views)
    if calibration.problem:
        raise UserError(calibration.problem)
    return calibration


def estimate(size: tuple[int, int], board: Chessboard, views: Sequence[Floats]) -> Calibration:
    """The best calibration that the views allow, sound or not."""
    loose_px = max(size) / 500
    start = first_guess(size, board.points(), np.reshape(views, (len(views), -1, 2)))
    start = adjusted(start, _ESSENTIAL, loose_px)
    models = [_with_every_term(replace(start, fisheye=fisheye), loose_px) for fisheye in (False, True)]
    errors = min(models, key=lambda fit: fit.cost(loose_px)).errors_px()
    view_errors = np.sqrt((errors**2).mean(axis=1))
    kept = np.flatnonzero(view_errors <= max(3 * np.median(view_errors), loose_px / 5)).tolist()
    outlier_px = max(4 * float(np.median(errors)), 0.1)
    fit = min((_simplest(fit.only(kept), outlier_px) for fit in models), key=lambda fit: _price(fit, outlier_px))
    error_px = float(np.sqrt((fit.errors_px() ** 2).mean()))
    normals = fit.rotations[:, :, 2]
    return Calibration(
        camera=fit.camera,
        error_px=error_px,
        coverage=float(covered_cells(size, [views[index] for index in kept]).mean()),
        focal_doubt=focal_doubt(fit, max(error_px, 0.1)),
        tilt_degrees=math.degrees(np.arccos(np.clip(normals @ normals.T, -1, 1).min())),
        views=len(kept),
        dropped=tuple(sorted(set(range(len(views))) - set(kept))),
    )


def _with_every_term(fit: Fit, outlier_px: float) -> Fit:
    # An ordinary lens goes without k4, so that OpenCV's five numbers hold it exactly.
    optional = [term for group in _OPTIONAL for term in group if fit.fisheye or term != K4]
    return adjusted(adjusted(fit, (*_ESSENTIAL, K2), outlier_px), (*_ESSENTIAL, *optional), outlier_px)


def _simplest(fit: Fit, outlier_px: float) -> Fit:
    """Give up each term that does not pay its way: idle terms run wild where the sheet never went."""
    fit = adjusted(fit, fit.free, outlier_px)
    for group in _OPTIONAL:
        if group[0] in fit.free and not (group[0] in (K2, K3) and group[0] + 1 in fit.free):
            simpler = adjusted(fit, [term for term in fit.free if term not in group], outlier_px)
            fit = min(simpler, fit, key=lambda each: _price(each, outlier_px))
    return fit


def _price(fit: Fit, outlier_px: float) -> float:
    corners = pixel_grid(fit.camera, across=2)
    folds = not np.allclose(fit.camera.project(fit.camera.rays(corners)), corners, atol=1)
    model = _FISHEYE_PRICE if fit.fisheye else _STEEP_PRICE * (K3 in fit.free)
    return math.log(fit.cost(outlier_px) + 1e-9) + _TERM_PRICE * len(fit.free) + model + _FOLD_PRICE * folds
