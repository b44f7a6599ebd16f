"""One frame's pose and velocity, from everything measured in it and what was expected."""

import math
from typing import NamedTuple

import numpy as np

from arsses.geometry.pose import Floats
from arsses.jit import kernel
from arsses.vision.motion.shutter import delay_of, in_camera, later, project_with_slopes
from arsses.vision.small import (
    add,
    cross,
    dot,
    factorise,
    nudged,
    place_of,
    substitute,
    triple,
    turned,
    unturned,
    whitener,
)

# A row of measurements: the world point, where the camera that fixed its ray stood, the doubt in its nearness,
# the pixel, and the pixel's covariance.
POINT, ORIGIN, NEARNESS_DOUBT, PIXEL, COVARIANCE, COLUMNS = 0, 4, 7, 8, 10, 13
NEAREST = 2.5  # standard deviations by which a point may be nearer than was thought
OUTLIER = 3.0  # standard deviations at which a measurement's weight halves


class Belief(NamedTuple):
    """An expected state, and the information (inverse covariance) of its turn, place, spin and velocity."""

    pose: Floats
    rates: Floats  # spin in the camera's axes, velocity in the world's, angular acceleration in the camera's
    information: Floats


class Solution(NamedTuple):
    step: Floats  # from the belief
    information: Floats
    pose: Floats
    motion: Floats
    errors: Floats  # each measurement's, in standard deviations
    cost: float


@kernel
def motion_of(pose: Floats, rates: Floats) -> Floats:
    motion = rates.copy()
    motion[3], motion[4], motion[5] = unturned(pose, triple(rates, 3))
    return motion


@kernel
def _solve(
    optics: Floats, expected: Floats, rates: Floats, prior: Floats, measured: Floats, start: Floats, slack: float
) -> tuple[Floats, Floats, Floats, Floats, Floats, float]:
    step, errors, row = start.copy(), np.empty(len(measured)), np.empty(12)
    nearer = np.zeros(len(measured))
    settled, place_variance = False, min(4 / prior[3, 3], 0.03**2)
    for iteration in range(16):
        pose, moved = nudged(expected, step), rates.copy()
        information, pull, cost = prior.copy(), np.zeros(12), 0.0
        for a in range(12):
            if a < 6:
                moved[a] += step[6 + a]
            for b in range(12):
                pull[a] -= prior[a, b] * step[b]
            cost -= pull[a] * step[a]
        motion = motion_of(pose, moved)
        for i in range(len(measured)):
            m = measured[i]
            delay, doubt = delay_of(optics, m[PIXEL], m[PIXEL + 1]), m[NEARNESS_DOUBT]
            baseline = unturned(pose, add(triple(m, ORIGIN), place_of(pose), -1.0))
            nearness = m[POINT + 3] + nearer[i]
            point = later(motion, delay, add(in_camera(pose, m), baseline, nearer[i]), nearness)
            u, v, along_u, along_v = project_with_slopes(optics, point)
            # The error is taken at the depth expected, but the slopes at the depth that fits best.
            du, dv = dot(along_u, baseline), dot(along_v, baseline)
            miss_u, miss_v = m[PIXEL] - u + du * nearer[i], m[PIXEL + 1] - v + dv * nearer[i]
            du, dv = du * doubt, dv * doubt
            # Where the camera's own place is in doubt, so is the line along which a wrong depth shifts a point.
            astray = place_variance * doubt**2 * dot(along_u, along_u)
            xx, xy, yy = (
                m[COVARIANCE] + du * du + astray,
                m[COVARIANCE + 1] + du * dv,
                m[COVARIANCE + 2] + dv * dv + astray,
            )
            wa, wb, wc = whitener(xx, xy, yy)
            first, second = wa * miss_u, wb * miss_u + wc * miss_v
            beyond = 0.0
            fitting = doubt * (wa * du * first + (wb * du + wc * dv) * second)
            nearer[i] = min(max(fitting, -m[POINT + 3]), NEAREST * doubt) if math.isfinite(fitting) else 0.0
            if nearer[i] != fitting and doubt:  # no depth explains it, so it is probably on someone who is walking
                miss_u, miss_v = miss_u - du / doubt * nearer[i], miss_v - dv / doubt * nearer[i]
                wa, wb, wc = whitener(m[COVARIANCE] + astray, m[COVARIANCE + 1], m[COVARIANCE + 2] + astray)
                first, second = wa * miss_u, wb * miss_u + wc * miss_v
                beyond = (nearer[i] / doubt) ** 2
            squared = first * first + second * second + beyond
            if not math.isfinite(squared + du + dv):
                errors[i], cost = 1e3, cost + 100
                continue
            errors[i], cost = math.sqrt(squared), cost + OUTLIER**2 * math.log1p(squared / OUTLIER**2)
            weight = 1 / (1 + squared / (1.5 * OUTLIER * slack) ** 2) ** (2 if doubt else 1)
            zero = (0.0, 0.0, 0.0)
            for slope, error in ((add(zero, along_u, wa), first), (add(add(zero, along_u, wb), along_v, wc), second)):
                row[0], row[1], row[2] = cross(slope, point)
                row[3], row[4], row[5] = add(zero, turned(pose, slope), -nearness)
                for a in range(6):
                    row[6 + a] = row[a] * delay
                for a in range(12):
                    pull[a] += weight * row[a] * error
                    for b in range(12):
                        information[a, b] += weight * row[a] * row[b]
        if settled or iteration == 15:
            break
        factor, change = information.copy(), pull.copy()
        factorise(factor)
        substitute(factor, change)
        gain = 0.0
        for a in range(12):
            step[a], gain = step[a] + change[a], gain + change[a] * pull[a]
        settled, slack = slack == 1 and gain < 1, max(1.0, slack / 3)
    return step, information, pose, motion, errors, cost


def solve(optics: Floats, belief: Belief, measured: Floats, start: Floats | None = None, slack: float = 1) -> Solution:
    """`slack` widens the outlier bound at first, for a start that many standard deviations away."""
    return Solution(*_solve(optics, *belief, measured, np.zeros(12) if start is None else start, float(slack)))


def measurements(points: Floats, pixels: Floats, covariances: Floats) -> Floats:
    """Rows for points whose place is certain."""
    rows = np.zeros((len(points), COLUMNS))
    rows[:, POINT : POINT + 3], rows[:, POINT + 3] = points, 1
    rows[:, PIXEL:COVARIANCE], rows[:, COVARIANCE:] = pixels, covariances
    return rows


def loosened(measured: Floats, pixels: float) -> Floats:
    rows = measured.copy()
    rows[:, COVARIANCE::2] += pixels**2
    return rows
