"""Follow the map's features from frame to frame, and plant new ones."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arsses.geometry.lens import project
from arsses.geometry.pose import Floats, Indices
from arsses.jit import kernel
from arsses.vision.features.corners import finest_level, new_corners, spread
from arsses.vision.features.flow import flow
from arsses.vision.features.movers import CROWD, Movers
from arsses.vision.features.patches import SCALES, cut_patches, match_patches
from arsses.vision.mapping.atlas import DEAD, FEATURE, Atlas, Records, aim_rays
from arsses.vision.motion.shutter import HEIGHT, WIDTH, expose, exposed_at, project_with_slopes, speeds_of
from arsses.vision.motion.solver import OUTLIER, Belief, Solution, motion_of, solve
from arsses.vision.pyramid import Pyramid
from arsses.vision.small import add, dot, place_of, triple, turned, unturned

MOST_FEATURES = 150
FLOWED = 0.16  # of them the sharpest, and as many more spread about, for the first coarse guess
MOST_MISSES = 6
PROVEN_HITS = 20
SMEAR_DOUBT = 0.035  # of the smear's length
REVIEW_EVERY = 4  # frames


class Matches(NamedTuple):
    ids: Indices
    pixels: Floats
    covariances: Floats

    def where(self, keep: NDArray[np.bool_] | Indices) -> "Matches":
        return Matches(self.ids[keep], self.pixels[keep], self.covariances[keep])


NO_MATCHES = Matches(np.zeros(0, np.int64), np.zeros((0, 2)), np.zeros((0, 3)))


def joined(*parts: Matches) -> Matches:
    return Matches(*map(np.concatenate, zip(NO_MATCHES, *parts, strict=True)))


@kernel
def _in_view(
    optics: Floats, pose: Floats, bodies: Records, points: Records, frame: int
) -> tuple[Indices, Floats, Floats]:
    """The features worth looking for from a pose: their ids, rough pixels and ranks (lowest first)."""
    ids, pixels, ranks = np.empty(len(points), np.int64), np.empty((len(points), 2)), np.empty(len(points))
    count, edge = 0, 0.012 * max(optics[WIDTH], optics[HEIGHT])
    for index in range(len(points)):
        point = points[index]
        if point["kind"] != FEATURE or frame - point["tried"] < 2 ** min(point["misses"], 7) - 1:
            continue
        host = bodies[point["host"]]["pose"]
        first = turned(host, triple(point["ray"], 0))
        now = add(first, add(place_of(host), place_of(pose), -1.0), point["nearness"])
        distance = math.sqrt(dot(now, now))  # as a share of the host's
        facing = dot(first, now) / distance
        if facing < 0.8 or not 0.5 < distance < 2:
            continue
        x, y, z = unturned(pose, now)
        u, v = project(optics, x, y, z)
        if edge < u < optics[WIDTH] - edge and edge < v < optics[HEIGHT] - edge:
            followed = point["misses"] == 0 and point["tried"] == frame - 1
            ranks[count] = point["misses"] + 5 * (1 - facing) + abs(math.log(distance)) - 0.7 * followed
            ranks[count] -= 0.4 * math.log1p(min(point["hits"], 100))
            ids[count], pixels[count, 0], pixels[count, 1], count = index, u, v, count + 1
    return ids[:count], pixels[:count], ranks[:count]


@kernel
def _warps(
    optics: Floats, pose: Floats, motion: Floats, bodies: Records, points: Records, ids: Indices
) -> tuple[Floats, Floats]:
    """How each patch should lie in the picture, if it faces its host; and how far off its nearness may put it."""
    warps, doubts = np.empty((len(ids), 2, 4)), np.empty(len(ids))
    for n in range(len(ids)):
        point = points[ids[n]]
        host, ray = bodies[point["host"]]["pose"], triple(point["ray"], 0)
        baseline = unturned(pose, add(place_of(host), place_of(pose), -1.0))
        seen = add(unturned(pose, turned(host, ray)), baseline, point["nearness"])
        warps[n, 0, 2], warps[n, 1, 2] = exposed_at(optics, motion, seen, point["nearness"])
        _, _, du, dv = project_with_slopes(optics, seen)
        for axis in range(2):
            moved = unturned(pose, turned(host, triple(point["axes"][axis], 0)))
            warps[n, 0, axis], warps[n, 1, axis] = dot(du, moved), dot(dv, moved)
        slant = point["nearness"] * math.sqrt(dot(triple(point["axes"][0], 0), triple(point["axes"][0], 0)))
        warps[n, 0, 3], warps[n, 1, 3] = dot(du, baseline) * slant, dot(dv, baseline) * slant
        doubts[n] = math.hypot(dot(du, baseline), dot(dv, baseline)) * point["doubt"]
    return warps, doubts


@kernel
def _doubt_smears(covariances: Floats, speeds: Floats, points: Records, exposure: float) -> None:
    """A patch and a picture that are smeared differently match a little off, most of all along the smears."""
    for n in range(len(points)):
        for u, v in ((speeds[n, 0], speeds[n, 1]), (points[n]["trace"][1, 0], points[n]["trace"][1, 1])):
            u, v = u * exposure * SMEAR_DOUBT, v * exposure * SMEAR_DOUBT
            across = (u * u + v * v) / 4
            covariances[n, 0] += u * u + across
            covariances[n, 1] += u * v
            covariances[n, 2] += v * v + across


class FeatureFollower:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self.followed = NO_MATCHES
        self.sought = NO_MATCHES.ids
        self.budget = MOST_FEATURES
        self.exposure = 0.0
        self._movers = Movers()
        self._frame = 0
        self._spin = np.zeros(3)

    def glance(
        self, before: Pyramid, pyramid: Pyramid, optics: Floats, belief: Belief, codes: Matches
    ) -> tuple[Solution, Matches]:
        """A first pose, good to a pixel or two, from how the last frame's features and `codes` flowed.

        Also returns the features that agree with it.
        """
        self._movers.carry(before, pyramid)
        last = self.followed.where(self.atlas.points["kind"][self.followed.ids] == FEATURE)
        doubts = last.covariances[:, 0] + last.covariances[:, 2]
        sharpest = np.argsort(doubts, kind="stable")[: np.count_nonzero(doubts < 2 * (_side(optics) / 900) ** 2)]
        count = max(round(FLOWED * self.budget), 12)
        chosen = sharpest[spread(last.pixels[sharpest], last.pixels[:0], 2 * _side(optics), count)]
        chosen = np.union1d(chosen, sharpest[:count])
        last = joined(last.where(chosen), codes)
        guesses = expose(optics, belief.pose, motion_of(belief.pose, belief.rates), self.atlas.rows(last.ids))
        pixels = flow(before, pyramid, last.pixels, guesses)
        noise = 4 * last.covariances + np.array([1.0, 0.0, 1.0]) * (_side(optics) / 1200) ** 2
        flowed = Matches(last.ids, pixels, noise).where(_inside(optics, pixels))
        solution = solve(optics, belief, self.atlas.rows(*flowed), slack=9)
        return solution, flowed.where((solution.errors < OUTLIER) & (self.atlas.points["kind"][flowed.ids] == FEATURE))

    def match(self, pyramid: Pyramid, optics: Floats, guess: Solution, frame: int) -> Matches:
        atlas = self.atlas
        ids, pixels, ranks = _in_view(optics, guess.pose, atlas.bodies, atlas.points[: atlas.used], frame)
        order = np.argsort(ranks, kind="stable")
        if len(self._movers.pixels):
            order = order[~(self._movers.near(pixels[order]) & (atlas.points["hits"][ids[order]] < PROVEN_HITS))]
        ids = ids[order[spread(pixels[order], pixels[:0], _side(optics), self.budget)]]
        warps, doubts = _warps(optics, guess.pose, guess.motion, atlas.bodies, atlas.points, ids)
        points = atlas.points.take(ids)
        # A feature in hand keeps to its best scale, and tries the others now and then.
        astray = (points["tried"] != frame - 1) | (points["misses"] > 0) | (doubts > 3 * points["span"])
        review = astray | ((ids + frame) % REVIEW_EVERY == 0) | (abs(guess.motion[:3] - self._spin).max() > 0.3)
        coarsest = np.where(astray, SCALES - 1, np.minimum(points["scale"] + review, SCALES - 1))
        scales = np.column_stack([coarsest, np.maximum(points["scale"] - review - astray, 0)])
        pixels, covariances, chosen = match_patches(
            pyramid, np.ascontiguousarray(points["span"]), atlas.patches[ids], warps, scales
        )
        atlas.points["scale"][ids], self._spin = chosen, guess.motion[:3]
        self.sought, self._frame = ids, frame
        _doubt_smears(
            covariances, speeds_of(optics, guess.motion, pixels, points["nearness"].copy()), points, self.exposure
        )
        return Matches(ids, pixels, covariances).where(_inside(optics, pixels))

    def keep(self, matches: Matches, sound: Matches, blame: bool) -> None:
        """Remember which of the last matches agreed with the pose. The rest are to `blame` if the picture was fair."""
        points, tried = self.atlas.points, self.sought
        points["tried"][tried] = self._frame
        points["misses"][tried] = np.maximum(points["misses"][tried] + blame, 1)
        points["misses"][sound.ids] = 0
        points["hits"][sound.ids] += 1
        worthless = points["misses"][tried] > np.minimum(1 + points["hits"][tried], MOST_MISSES)
        points["kind"][tried[worthless & (self.atlas.bodies["saved"][points["host"][tried]] == 0)]] = DEAD
        self.followed = sound
        if blame and CROWD <= len(matches.ids) - len(sound.ids) < len(sound.ids) / 2:
            sharp = matches.covariances[:, ::2].sum(axis=1) < 4
            self._movers.note(matches.pixels[sharp & (points["misses"][matches.ids] > 0)])

    def plant(
        self,
        pyramid: Pyramid,
        optics: Floats,
        host: int,
        motion: Floats,
        avoid: list[Floats],
        around: Floats,
        frame: int,
    ) -> None:
        """Add features where the picture has none, guessing nearness from `around`: rows of u, v and nearness."""
        atlas, level = self.atlas, finest_level(*pyramid[0].shape)
        pixels = new_corners(pyramid, self.followed.pixels, avoid, self.budget - len(self.followed.ids))
        pixels = pixels[~self._movers.near(pixels)]
        patches = cut_patches(pyramid, level, pixels)
        unmoved = np.zeros((len(pixels), 2, 4))
        unmoved[:, :, :2], unmoved[:, :, 2] = np.eye(2), pixels
        spans = np.full(len(pixels), 2.0**level)
        found, covariances, scales = match_patches(pyramid, spans, patches, unmoved, np.tile([1, 0], (len(pixels), 1)))
        usable = np.flatnonzero(np.isfinite(found[:, 0]))  # a patch that cannot find itself is mere noise
        ids = atlas.add_points(FEATURE, host, len(usable))
        usable = usable[: len(ids)]
        pixels, covariances = pixels[usable], covariances[usable]
        nearness = nearness_among(around, pixels, 0.05 * _side(optics))
        points = atlas.points
        points["trace"][ids, 0], points["span"][ids], points["tried"][ids] = pixels, 2**level, frame
        points["nearness"][ids] = points["guess"][ids] = nearness
        points["doubt"][ids] = 0.7 * nearness
        atlas.patches[ids], points["scale"][ids] = patches[usable], scales[usable]
        points["trace"][ids, 1] = speeds_of(optics, motion, pixels, nearness)
        aim_rays(optics, atlas.bodies, points, ids)
        self.followed = joined(self.followed, Matches(ids, pixels, covariances))


def _side(optics: Floats) -> float:
    return float(max(optics[WIDTH], optics[HEIGHT]))


def _inside(optics: Floats, pixels: Floats) -> NDArray[np.bool_]:
    u, v = pixels[:, 0], pixels[:, 1]
    return np.asarray((u >= 0) & (u < optics[WIDTH]) & (v >= 0) & (v < optics[HEIGHT]))


def nearness_among(around: Floats, pixels: Floats, blur_px: float) -> Floats:
    """Interpolate between known points, which are rows of u, v and nearness."""
    across, down = pixels[:, :1] - around[:, 0], pixels[:, 1:] - around[:, 1]
    weights = 1 / np.square(across * across + down * down + blur_px**2)
    return np.asarray(np.exp(weights @ np.log(around[:, 2]) / weights.sum(axis=1)))


def nearness_from(pose: Floats, rows: Floats) -> Floats:
    return np.asarray(rows[:, 3] / np.linalg.norm(rows[:, :3] - rows[:, 3:4] * pose[:3, 3], axis=1))
