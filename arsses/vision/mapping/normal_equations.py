"""The kernels of bundle adjustment: the system that one Gauss-Newton step must solve.

Columns are six for each free body, then the optics' terms, then six where fixed bodies' share is thrown away.
The rolling shutter is undone by each pixel's measured speed, which stays right however wrong the map is.
"""

import math

import numpy as np

from arsses.geometry.lens import CX, CY, FX, FY
from arsses.geometry.pose import Floats, Indices, Vec3
from arsses.jit import kernel
from arsses.vision.mapping.atlas import FEATURE, Records
from arsses.vision.motion.shutter import HEIGHT, WIDTH, project_with_slopes, unrolled
from arsses.vision.motion.solver import OUTLIER
from arsses.vision.small import (
    add,
    cross,
    difference,
    dot,
    place_of,
    product,
    triple,
    turned,
    unturned,
    whitener,
)

SHUTTER_TERMS, ALL_TERMS = 2, 7  # readout across and down; then focal length, k1, k2, cx and cy
REPEATED = 0.25  # the weight of a feature's sight, since much of its error is the same from one keyframe to the next
WANDER = 0.03  # m²/s³: how fast the variance of a carried camera's velocity grows
_ZERO = (0.0, 0.0, 0.0)


@kernel
def _optics_slopes(optics: Floats, point: Vec3, trace: Floats, out: Floats) -> None:
    """How the pixel expected of a point moves with each of the optics' terms."""
    r2 = (point[0] ** 2 + point[1] ** 2) / (point[2] ** 2 + 1e-12)
    for axis in range(2):
        plain, speed = optics[FY if axis else FX] * point[axis] / (point[2] + 1e-12), trace[1, axis]
        out[axis, 0], out[axis, 1] = (
            speed * (trace[0, 0] / optics[WIDTH] - 0.5),
            speed * (trace[0, 1] / optics[HEIGHT] - 0.5),
        )
        out[axis, 2], out[axis, 3], out[axis, 4] = (
            trace[0, axis] - optics[CY if axis else CX],
            plain * r2,
            plain * r2 * r2,
        )
        out[axis, 5], out[axis, 6] = 1 - axis, axis


@kernel
def _ray_slopes(optics: Floats, host: Records, point: Records, scratch: Floats, out: Floats) -> None:
    """How a feature's ray must swing, for each of the optics' terms, to stay on its pixel."""
    _optics_slopes(optics, triple(point["ray"], 0), point["trace"], scratch)
    across, down = triple(point["axes"][0], 0), triple(point["axes"][1], 0)
    for term in range(ALL_TERMS):
        swing = add(add(_ZERO, across, -scratch[0, term]), down, -scratch[1, term])
        out[term, 0], out[term, 1], out[term, 2] = turned(host["pose"], swing)


@kernel
def _seen_from(body: Records, host: Records, point: Records) -> tuple[Vec3, Vec3]:
    """The host's place less the keyframe's, and the point in the keyframe's axes."""
    baseline = add(place_of(host["pose"]), place_of(body["pose"]), -1.0)
    return baseline, unturned(
        body["pose"], add(turned(host["pose"], triple(point["ray"], 0)), baseline, float(point["nearness"]))
    )


@kernel
def triangulate(optics: Floats, bodies: Records, points: Records, sights: Records) -> None:
    """Slide the features that are not yet placed along their rays, to fit the poses as they stand.

    Otherwise a feature's error would count against it, when it is only the guess at its depth that is wrong.
    """
    sums = np.zeros((len(points), 2))
    for sight in sights:
        point, body = points[sight["point"]], bodies[sight["keyframe"]]
        if point["doubt"] > 0.03 * point["guess"]:
            baseline, seen = _seen_from(body, bodies[point["host"]], point)
            at_u, at_v = unrolled(optics, sight["trace"])
            u, v, du, dv = project_with_slopes(optics, seen)
            baseline, weight = unturned(body["pose"], baseline), 2 / (sight["covariance"][0] + sight["covariance"][2])
            by_u, by_v = dot(du, baseline), dot(dv, baseline)
            if math.isfinite(by_u):
                sums[sight["point"], 0] += weight * (by_u * by_u + by_v * by_v)
                sums[sight["point"], 1] += weight * (by_u * (at_u - u) + by_v * (at_v - v))
    for index in range(len(points)):
        point = points[index]
        if sums[index, 0] > 0:
            step = sums[index, 1] / (sums[index, 0] + 1 / point["doubt"] ** 2)
            point["nearness"] = min(max(point["nearness"] + step, point["guess"] / 50), point["guess"] * 8)


@kernel
def add_sights(
    optics: Floats, terms: int, bodies: Records, columns: Indices, points: Records, sights: Records, slack: Floats,
    hessian: Floats, pull: Floats, coupling: Floats, depth: Floats, errors: Floats,
) -> float:  # fmt: skip
    """Sum the sights, which are sorted by point, and return their cost.

    `slack` widens each keyframe's outlier bound. Only one of each pair of off-diagonal entries is filled. `coupling`
    ties each point's nearness to the columns, and `depth` is its own (hessian, pull).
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
            if natural and not host["saved"]:
                _ray_slopes(optics, host, point, slopes, swings)
        ray, pose = triple(point["ray"], 0), body["pose"]
        at_u, at_v = unrolled(optics, sight["trace"])
        baseline, seen = _seen_from(body, host, point)
        u, v, du, dv = project_with_slopes(optics, seen)
        wa, wb, wc = whitener(sight["covariance"][0], sight["covariance"][1], sight["covariance"][2])
        first, second = wa * (at_u - u), wb * (at_u - u) + wc * (at_v - v)
        ratio = (first * first + second * second) / OUTLIER**2
        if not math.isfinite(ratio + du[0] + du[1] + du[2]):
            errors[n], cost = 1e3, cost + 100
            continue
        errors[n] = OUTLIER * math.sqrt(ratio)
        if natural:  # it may be a false match, or on someone walking by, so past a point it counts for nothing
            ratio /= slack[sight["keyframe"]] ** 2
            weight = REPEATED / (1 + ratio) ** 2
            cost += REPEATED * (OUTLIER * slack[sight["keyframe"]]) ** 2 * ratio / (1 + ratio)
        else:  # a code keeps pulling until a loop closes
            weight = 1 / math.sqrt(1 + ratio)
            cost += 2 * OUTLIER**2 * (math.sqrt(1 + ratio) - 1)
        _optics_slopes(optics, seen, sight["trace"], slopes)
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
def add_smoothness(bodies: Records, columns: Indices, hessian: Floats, pull: Floats) -> float:
    """A camera has mass: hold its change of velocity across three keyframes near what was expected."""
    cost = 0.0
    for last in range(len(bodies)):
        middle = bodies[last]["previous"]
        first = bodies[middle]["previous"] if middle >= 0 else -1
        if first < 0:
            continue
        early, late = bodies[middle]["time"] - bodies[first]["time"], bodies[last]["time"] - bodies[middle]["time"]
        terms = ((first, 1 / early), (middle, -1 / early - 1 / late), (last, 1 / late))
        miss = _ZERO
        for index, share in terms:
            miss = add(miss, place_of(bodies[index]["pose"]), -share)
        variance = WANDER * (early + late) / 3
        ratio = dot(miss, miss) / variance / OUTLIER**2
        weight, cost = 1 / math.sqrt(1 + ratio) / variance, cost + OUTLIER**2 * 2 * (math.sqrt(1 + ratio) - 1)
        for axis in range(3):
            for a, (index, share) in enumerate(terms):
                pull[columns[index] + 3 + axis] += weight * share * miss[axis]
                for b in range(a + 1):
                    hessian[columns[index] + 3 + axis, columns[terms[b][0]] + 3 + axis] += weight * share * terms[b][1]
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
            weight = 1 / math.sqrt(1 + ratio) / body["doubt"][part] ** 2
            cost += 2 * OUTLIER**2 * (math.sqrt(1 + ratio) - 1)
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
