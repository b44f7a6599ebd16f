"""The kernels of bundle adjustment: the system that one Gauss-Newton step must solve.

Columns are six for each free body, then the optics' terms, then six where fixed bodies' share is thrown away.
"""

import math

import numpy as np

from arsses.geometry.lens import CX, CY, FX, FY
from arsses.geometry.pose import Floats, Vec3
from arsses.jit import kernel
from arsses.vision.features.corners import Indices
from arsses.vision.mapping.atlas import FEATURE, Records
from arsses.vision.motion.shutter import HEIGHT, WIDTH, delay_of, drift, later, project_with_slopes
from arsses.vision.motion.solver import OUTLIER
from arsses.vision.small import add, cross, difference, dot, place_of, product, triple, turned, unturned, whitener

SHUTTER_TERMS, ALL_TERMS = 2, 7  # readout across and down; then focal length, k1, k2, cx and cy
_ZERO = (0.0, 0.0, 0.0)


@kernel
def _optics_slopes(
    optics: Floats, motion: Floats, point: Vec3, nearness: float, du: Vec3, dv: Vec3, u: float, v: float, out: Floats
) -> None:
    """How the pixel (u, v) of a point moves with each of the optics' terms."""
    moving, r2 = drift(motion, point, nearness), (point[0] ** 2 + point[1] ** 2) / (point[2] ** 2 + 1e-12)
    for axis, (slope, offset) in enumerate(((du, u - optics[CX]), (dv, v - optics[CY]))):
        speed, plain = dot(slope, moving), optics[FY if axis else FX] * point[axis] / (point[2] + 1e-12)
        out[axis, 0], out[axis, 1] = speed * (u / optics[WIDTH] - 0.5), speed * (v / optics[HEIGHT] - 0.5)
        out[axis, 2], out[axis, 3], out[axis, 4] = offset, plain * r2, plain * r2 * r2
        out[axis, 5], out[axis, 6] = 1 - axis, axis


@kernel
def _ray_slopes(optics: Floats, host: Records, point: Records, scratch: Floats, out: Floats) -> None:
    """How a feature's ray must swing, for each of the optics' terms, to stay on its pixel."""
    ray = triple(point["ray"], 0)
    _, _, du, dv = project_with_slopes(optics, ray)
    _optics_slopes(
        optics, host["motion"], ray, point["nearness"], du, dv, point["pixel"][0], point["pixel"][1], scratch
    )
    for_u, for_v = cross(dv, ray), cross(ray, du)
    volume = dot(du, for_u)
    for term in range(ALL_TERMS):
        swing = add(add(_ZERO, for_u, -scratch[0, term] / volume), for_v, -scratch[1, term] / volume)
        out[term, 0], out[term, 1], out[term, 2] = turned(host["pose"], swing)


@kernel
def add_sights(
    optics: Floats, terms: int, bodies: Records, columns: Indices, points: Records, sights: Records,
    hessian: Floats, pull: Floats, coupling: Floats, depth: Floats, errors: Floats,
) -> float:  # fmt: skip
    """Sum the sights, which are sorted by point, and return their cost.

    Only one of each pair of off-diagonal entries is filled. `coupling` ties each point's nearness to the columns,
    and `depth` is its own (hessian, pull).
    """
    size, first_term = 12 + terms, len(pull) - 6 - terms
    rows, where = np.zeros((2, 12 + ALL_TERMS)), np.empty(size, np.uint64)
    slopes, swings = np.empty((2, ALL_TERMS)), np.zeros((ALL_TERMS, 3))
    for term in range(terms):
        where[12 + term] = first_term + term
    cost, current = 0.0, -1
    for n in range(len(sights)):
        sight = sights[n]
        index = sight["point"]
        point, body = points[index], bodies[sight["keyframe"]]
        host, nearness, natural = bodies[point["host"]], point["nearness"], point["kind"] == FEATURE
        if index != current:
            current, swings[:] = index, 0
            if natural:
                _ray_slopes(optics, host, point, slopes, swings)
        ray, pose = triple(point["ray"], 0), body["pose"]
        baseline = add(place_of(host["pose"]), place_of(pose), -1.0)
        seen = unturned(pose, add(turned(host["pose"], ray), baseline, nearness))
        at_u, at_v = sight["pixel"][0], sight["pixel"][1]
        seen = later(body["motion"], delay_of(optics, at_u, at_v), seen, nearness, 1.0)
        u, v, du, dv = project_with_slopes(optics, seen)
        wa, wb, wc = whitener(sight["covariance"][0], sight["covariance"][1], sight["covariance"][2])
        first, second = wa * (at_u - u), wb * (at_u - u) + wc * (at_v - v)
        ratio = (first * first + second * second) / OUTLIER**2
        if not math.isfinite(ratio + du[0] + du[1] + du[2]):
            errors[n], cost = 1e3, cost + 100
            continue
        errors[n] = OUTLIER * math.sqrt(ratio)
        # A feature may be a false match. A code is not, so it keeps pulling until a loop closes.
        weight = 1 / (1 + ratio) if natural else 1 / math.sqrt(1 + ratio)
        cost += OUTLIER**2 * (math.log1p(ratio) if natural else 2 * (math.sqrt(1 + ratio) - 1))
        _optics_slopes(optics, body["motion"], seen, nearness, du, dv, at_u, at_v, slopes)
        for a in range(6):
            where[a], where[6 + a] = columns[sight["keyframe"]] + a, columns[point["host"]] + a
        for axis, (of_u, of_v, error) in enumerate(((wa, 0.0, first), (wb, wc, second))):
            row, slope = rows[axis], add(add(_ZERO, du, of_u), dv, of_v)
            in_world = turned(pose, slope)
            row[0], row[1], row[2] = cross(slope, seen)
            row[3], row[4], row[5] = add(_ZERO, in_world, -nearness)
            row[6], row[7], row[8] = cross(ray, unturned(host["pose"], in_world))
            row[9], row[10], row[11] = -row[3], -row[4], -row[5]
            for term in range(terms):
                row[12 + term] = (
                    of_u * slopes[0, term] + of_v * slopes[1, term] + dot(in_world, triple(swings[term], 0))
                )
            by_depth = dot(in_world, baseline) if natural else 0.0
            depth[index, 0] += weight * by_depth * by_depth
            depth[index, 1] += weight * by_depth * error
            for a in range(size):
                pull[where[a]] += weight * row[a] * error
                coupling[index, where[a]] += weight * row[a] * by_depth
        for a in range(size):
            line, upper, lower = hessian[where[a]], weight * rows[0, a], weight * rows[1, a]
            for b in range(a + 1):
                line[where[b]] += upper * rows[0, b] + lower * rows[1, b]
    return cost


@kernel
def add_expectations(bodies: Records, columns: Indices, hessian: Floats, pull: Floats) -> float:
    """Hold anchors to their listed poses, and each keyframe to the one before. Both give way to strong evidence."""
    cost = 0.0
    for index in range(len(bodies)):
        body = bodies[index]
        before = body["previous"]
        if before < 0 and not body["listed"]:
            continue
        expected = body["expected"].copy() if before < 0 else product(bodies[before]["pose"], body["expected"])
        error = difference(body["pose"], expected)
        for part in range(2):
            miss = triple(error, 3 * part)
            ratio = dot(miss, miss) / (OUTLIER * body["doubt"][part]) ** 2
            weight, cost = 1 / (1 + ratio) / body["doubt"][part] ** 2, cost + OUTLIER**2 * math.log1p(ratio)
            for axis in range(3):
                own = columns[index] + 3 * part + axis
                hessian[own, own] += weight
                pull[own] += weight * miss[axis]
                if before < 0:
                    continue
                other = columns[before] + 3 * part
                hessian[other + axis, other + axis] += weight
                for k in range(3):
                    follows = (1.0 if k == axis else 0.0) if part else body["expected"][k, axis]
                    hessian[own, other + k] -= weight * follows
                    pull[other + k] -= weight * follows * miss[axis]
    return cost
