"""Bundle adjustment of a copy of part of the map, so that it can run beside the frame loop."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from arsses.geometry.lens import CX, CY, FX, FY, K1, K2
from arsses.geometry.pose import Floats, Indices
from arsses.vision.mapping.atlas import DEAD, FEATURE, MARKER, Atlas, Records, aim_rays, point_rows
from arsses.vision.mapping.normal_equations import (
    ALL_TERMS,
    REPEATED,
    SHUTTER_TERMS,
    add_expectations,
    add_sights,
    add_smoothness,
    triangulate,
)
from arsses.vision.motion.shutter import HEIGHT, READOUT_X, READOUT_Y, WIDTH, unrolled
from arsses.vision.motion.solver import COVARIANCE, OUTLIER, PIXEL, Belief, loosened, solve
from arsses.vision.small import nudged

MOST_WITNESSES = 12  # keyframes outside the window whose sights still count
SETTLED = 40.0  # a step that promises to lower the cost by less is the last
SLACK = 1.5  # the least that the outlier bound is widened by
MOST_ZOOM = math.log(3)  # either way, between an estimated focal length and the typical one
FALSE_SIGHT = 8.0  # standard deviations


@dataclass(frozen=True)
class OpticsPrior:
    """What the optics were before any adjustment, and which of their terms may change."""

    optics: Floats
    calibrated: bool

    @property
    def doubts(self) -> Floats:
        width, height = self.optics[WIDTH], self.optics[HEIGHT]
        shutter = [1e-4, 0.003] if width >= height else [0.006, 0.002]
        lens = [0.07, 0.03, 0.004, 0.002 * width, 0.002 * height]  # tight, as sights share their errors
        return np.array([*shutter, *lens][: SHUTTER_TERMS if self.calibrated else ALL_TERMS])

    def departure(self, optics: Floats) -> Floats:
        change = optics - self.optics
        focal = math.log(optics[FX] / self.optics[FX])
        return np.array([*change[[READOUT_X, READOUT_Y]], focal, *change[[K1, K2, CX, CY]]])[: len(self.doubts)]


@dataclass
class Bundle:
    prior: OpticsPrior
    optics: Floats
    slots: Indices  # where in the atlas each body, point and sight came from
    ids: Indices
    sight_ids: Indices
    bodies: Records
    points: Records
    sights: Records
    free: Indices
    newest: int  # among `bodies`
    cost: float = math.inf
    errors: Floats = field(default_factory=lambda: np.zeros(0))
    _slack: Floats = field(default_factory=lambda: np.zeros(0))
    doubt: tuple[float, float] = (0.0, 0.0)  # of the newest keyframe's pose: radians and metres

    @classmethod
    def of(cls, atlas: Atlas, window: Indices, prior: OpticsPrior, optics: Floats) -> "Bundle":
        """The keyframes in `window`, oldest first, with all that they see."""
        keyframe_of, point_of = atlas.sights["keyframe"], atlas.sights["point"]
        inside = np.zeros(len(atlas.bodies), bool)
        inside[window] = True
        wanted = np.zeros(atlas.used, bool)
        wanted[point_of[inside[keyframe_of]]] = True
        wanted &= atlas.points["kind"][: atlas.used] != DEAD
        ids, relevant = np.flatnonzero(wanted), wanted[point_of]
        shared = np.bincount(keyframe_of[relevant], minlength=len(inside)) * ~inside
        present = inside.copy()
        witnesses = np.argsort(-shared, kind="stable")[:MOST_WITNESSES]
        present[witnesses[shared[witnesses] > 0]] = True
        sight_ids = np.flatnonzero(relevant & present[keyframe_of])
        sight_ids = sight_ids[np.argsort(point_of[sight_ids], kind="stable")]
        present[atlas.points["host"][ids]] = True
        if (before := atlas.bodies["previous"][window[0]]) >= 0:
            present[before] = True
        slots = np.flatnonzero(present)
        local = np.append(np.where(present, np.cumsum(present) - 1, -1), -1)  # the last answers for "no previous"
        bodies, points, sights = atlas.bodies.take(slots), atlas.points.take(ids), atlas.sights.take(sight_ids)
        bodies["previous"] = np.where(inside[slots], local[bodies["previous"]], -1)
        points["host"], sights["keyframe"] = local[points["host"]], local[sights["keyframe"]]
        sights["point"] = (np.cumsum(wanted) - 1)[sights["point"]]
        movable = (inside[slots] | (bodies["kind"] == MARKER)) & (bodies["saved"] == 0)
        if movable.all() and not bodies["listed"].any():
            movable[local[window[0]]] = False  # something must hold the world still
        free = np.flatnonzero(movable)
        return cls(prior, optics.copy(), slots, ids, sight_ids, bodies, points, sights, free, int(local[window[-1]]))

    def copy(self) -> "Bundle":
        return replace(self, optics=self.optics.copy(), bodies=self.bodies.copy(), points=self.points.copy())

    def recent(self, seconds: float) -> list[int]:
        """The unbroken chain of keyframes that leads to the newest, from this long before it."""
        chain, times = [self.newest], self.bodies["time"]
        while (before := self.bodies["previous"][chain[0]]) >= 0 and times[chain[0]] > times[self.newest] - seconds:
            chain.insert(0, int(before))
        return chain

    @property
    def strain(self) -> float:
        """The typical error of the latest sights, in standard deviations."""
        errors = self.errors[np.isin(self.sights["keyframe"], self.recent(0.4))]
        return math.sqrt(np.square(np.minimum(errors, 6)).sum() / (len(errors) + 1))

    @property
    def misfit(self) -> float:
        """The cost of the sights alone. The rest of `cost` favours whatever was believed before."""
        bound, natural = (SLACK * OUTLIER) ** 2, self.points["kind"][self.sights["point"]] == FEATURE
        ratios = self.errors**2 / bound
        return bound * float(np.where(natural, REPEATED * ratios / (1 + ratios), np.log1p(ratios)).sum())

    def pixels_of(self, sights: Records) -> Floats:
        """Without the rolling shutter."""
        traces = np.ascontiguousarray(sights["trace"])
        return np.array([unrolled(self.optics, trace) for trace in traces]).reshape(-1, 2)

    def refit(self, body: int, sights: Records, place_doubt: float) -> None:
        """Fit one keyframe's pose to some of its sights."""
        rows = point_rows(self.bodies, self.points, np.ascontiguousarray(sights["point"]))
        rows[:, PIXEL:COVARIANCE], rows[:, COVARIANCE:] = self.pixels_of(sights), sights["covariance"]
        information = np.diag(np.repeat([1.0, place_doubt**-2, 1e4, 1e4], 3))
        belief = Belief(self.bodies["pose"][body].copy(), np.zeros(9), information)
        self.bodies["pose"][body] = solve(self.optics, belief, loosened(rows, 1.5), slack=81).pose

    def adjust(self, most_steps: int, patient: bool = False) -> "Bundle":
        """Gauss-Newton, with the features' nearness eliminated by Schur's complement.

        Swinging round a lone anchor follows a curved valley, where a good step first lands up the side. So steps are
        only taken back, and damped, after several have failed to improve on the best.
        """
        size = 6 * len(self.free) + len(self.prior.doubts)
        columns = np.full(len(self.bodies), size)
        columns[self.free] = 6 * np.arange(len(self.free))
        probes = np.eye(size + 6)[:size, columns[self.newest] :][:, :6]
        self.cost, damping, failures, best = math.inf, 1e-10, 0, self._state()
        self.errors = np.zeros(len(self.sights))
        self._slack = np.full(len(self.bodies), SLACK)
        for attempt in range(most_steps):
            cost, errors, hessian, pull, coupling, depth = self._linearise(columns, size, patient)
            if (slack := self._slack_for(errors)).max() > 1.5 * self._slack.max() and not attempt:
                self._slack = slack
                continue
            if not math.isfinite(cost):
                break
            failures = 0 if cost <= self.cost else failures + 1
            if not failures:
                self.cost, self.errors, best = cost, errors, self._state()
            elif failures == 3:
                self.optics, self.bodies, self.points = (part.copy() for part in best)
                damping = max(100 * damping, 1e-5)
                continue
            root = np.sqrt(depth[:, 0] * (1 + damping))
            coupling /= root[:, None]
            hessian[np.diag_indices(size)] *= 1 + damping
            pull -= coupling.T @ (depth[:, 1] / root)
            solved = np.linalg.solve(hessian - coupling.T @ coupling, np.column_stack([pull, probes]))
            step, variances = solved[:, 0], np.abs(np.einsum("ij,ij->j", probes, solved[:, 1:]))
            self.doubt = math.sqrt(variances[:3].sum()), math.sqrt(variances[3:].sum())
            self._move(step, (depth[:, 1] / root - coupling @ step) / root, 1 / root)
            if not failures and slack.max() < self._slack.max() / 1.5:
                self._slack, self.cost = slack, math.inf
            elif not failures and step @ pull < (1 if patient else SETTLED):
                return self
        self.optics, self.bodies, self.points = best
        return self

    def _slack_for(self, errors: Floats) -> Floats:
        """A keyframe most of whose sights are far off is itself wrong, and must not dismiss them as outliers."""
        keyframes, count = self.sights["keyframe"], len(self.bodies)
        typical = np.exp(
            np.bincount(keyframes, np.log(errors + 0.5), count) / (np.bincount(keyframes, minlength=count) + 1)
        )
        return np.maximum(0.6 * typical, SLACK)

    def _state(self) -> tuple[Floats, Records, Records]:
        return self.optics.copy(), self.bodies.copy(), self.points.copy()

    def _linearise(
        self, columns: Indices, size: int, whole: bool
    ) -> tuple[float, Floats, Floats, Floats, Floats, Floats]:
        terms, points = len(self.prior.doubts), self.points
        aim_rays(self.optics, self.bodies, points, np.arange(len(points)))
        triangulate(self.optics, self.bodies, points, self.sights)
        hessian, pull, errors = np.zeros((size + 6, size + 6)), np.zeros(size + 6), np.empty(len(self.sights))
        coupling, depth = np.zeros((len(points), size + 6)), np.zeros((len(points), 2))
        cost = add_sights(
            self.optics,
            terms,
            self.bodies,
            columns,
            points,
            self.sights,
            self._slack,
            hessian,
            pull,
            coupling,
            depth,
            errors,
        )
        cost += add_expectations(self.bodies, columns, hessian, pull)
        cost += add_smoothness(self.bodies, columns, hessian, pull)
        hessian, pull = hessian[:size, :size], pull[:size]
        diagonal = hessian.diagonal() + 1e-2
        departure, weights = self.prior.departure(self.optics), self.prior.doubts**-2.0
        if not whole:  # short of a closed loop, more sights are no cure for an error that they all share
            weights[SHUTTER_TERMS:] *= 1 + len(self.sights) / 1000
        diagonal[-terms:] += weights
        pull[-terms:] -= weights * departure
        hessian = hessian + hessian.T
        hessian[np.diag_indices(size)] = diagonal
        miss = points["guess"] - points["nearness"]
        trust = np.where(self.bodies["saved"][points["host"]] == 1, 1e4, 2.0) / points["guess"] ** 2
        depth[:, 0] += trust
        depth[:, 1] += trust * miss
        return cost + weights @ departure**2 + trust @ miss**2, errors, hessian, pull, coupling[:, :size], depth

    def _move(self, step: Floats, nearer: Floats, doubts: Floats) -> None:
        poses, points = self.bodies["pose"], self.points
        for column, body in enumerate(self.free.tolist()):
            poses[body] = nudged(poses[body], step[6 * column : 6 * column + 6])
        natural = points["kind"] == FEATURE
        nearness = np.clip(points["nearness"] + nearer, points["guess"] / 50, points["guess"] * 8)
        points["nearness"], points["doubt"] = np.where(natural, nearness, 1), doubts * natural
        terms = np.zeros(ALL_TERMS)
        terms[: len(self.prior.doubts)] = step[6 * len(self.free) :]
        self.optics[[READOUT_X, READOUT_Y, K1, K2, CX, CY]] += terms[[0, 1, 3, 4, 5, 6]]
        self.optics[[READOUT_X, READOUT_Y]] = np.clip(self.optics[[READOUT_X, READOUT_Y]], -0.045, 0.045)
        zoom = math.log(self.optics[FX] / self.prior.optics[FX])
        self.optics[[FX, FY]] *= math.exp(np.clip(np.clip(terms[2], -0.2, 0.2), -MOST_ZOOM - zoom, MOST_ZOOM - zoom))

    def write_back(self, atlas: Atlas) -> None:
        points = self.points
        atlas.bodies["pose"][self.slots] = self.bodies["pose"]
        # Once parallax has placed a feature, the first guess would only bias the map's scale.
        points["guess"] = np.where(points["doubt"] < 0.15 * points["guess"], points["nearness"], points["guess"])
        for name in ("nearness", "doubt", "guess"):
            atlas.points[name][self.ids] = points[name]
        aim_rays(self.optics, atlas.bodies, atlas.points, self.ids)
        of_point = self.sights["point"]
        false = (self.errors > FALSE_SIGHT) & (points["kind"][of_point] == FEATURE)
        unsound = 3 * np.bincount(of_point, false, len(points)) > np.bincount(of_point, minlength=len(points))
        atlas.points["kind"][self.ids[unsound]] = DEAD
