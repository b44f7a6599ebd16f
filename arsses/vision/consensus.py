"""Settle one frame's pose when its features and codes may disagree: someone walks by, or a card is moved."""

import math
from typing import NamedTuple

import numpy as np

from arsses.geometry.lens import FX
from arsses.geometry.pose import Floats
from arsses.vision.features.follower import NO_MATCHES, Matches
from arsses.vision.markers.pins import AGREEMENT, Pins, matches_of
from arsses.vision.motion.shutter import expose
from arsses.vision.motion.solver import COVARIANCE, OUTLIER, PIXEL, Belief, Solution, loosened, solve

FEWEST_FEATURES = 8
VOTE = 1 / 3000  # radians of doubt added to every measurement, so that no precise few can outvote the rest


class Consensus(NamedTuple):
    solution: Solution
    sound: Matches  # the patches that agree with it; none if the picture was too blurred for them
    followed: Matches  # those, or failing them the features that the flow kept hold of
    error_px: float  # the median miss of all that agrees


def agree(
    optics: Floats,
    belief: Belief,
    guess: Solution,
    matches: Matches,
    flowed: Matches,
    pins: Pins,
    drift: float,
    adrift: float,
) -> Consensus:
    """First every point has one vote, to find which codes were moved. Then those that were not count in full.

    `drift` is how far the map may have wandered in all, and `adrift` its doubt against the anchors, in radians.
    """
    atlas, vote_px = pins.atlas, VOTE * optics[FX]
    codes = atlas.rows(*matches_of(pins.steady()))

    def vote_of(features: Floats, start: Floats | None, slack: float) -> Solution:
        return solve(optics, belief, loosened(np.vstack([features, codes]), vote_px), start, slack)

    features = atlas.rows(*matches)
    vote = vote_of(features, guess.step, 3)
    sharp = np.count_nonzero(vote.errors[: len(features)] < OUTLIER) >= max(FEWEST_FEATURES, len(flowed.ids) / 4)
    if not sharp:
        flowed = flowed if len(flowed.ids) >= FEWEST_FEATURES else NO_MATCHES
        features = atlas.rows(*flowed)
        vote = vote_of(features, guess.step, 1) if len(features) else vote_of(features, None, 27)
    vote = _reconciled(optics, belief, vote, loosened(features, vote_px), pins)
    doubt = math.sqrt(abs(np.linalg.inv(vote.information)[:3, :3].trace()))
    agreeing = pins.judge(optics, vote, drift, 2 * doubt + 2 * adrift)
    rows = np.vstack([features, atlas.rows(*matches_of(agreeing))])
    solution = solve(optics, belief, rows, vote.step, slack=3)
    misses = np.nan_to_num(_misses(optics, solution, rows)[solution.errors < OUTLIER])
    sound = matches.where(vote.errors[: len(matches.ids)] < 2 * OUTLIER) if sharp else NO_MATCHES
    return Consensus(solution, sound, sound if sharp else flowed, float(np.median(misses)) if len(misses) else 0.0)


def _misses(optics: Floats, solution: Solution, rows: Floats) -> Floats:
    return np.asarray(np.hypot(*(expose(optics, solution.pose, solution.motion, rows) - rows[:, PIXEL:COVARIANCE]).T))


def _reconciled(optics: Floats, belief: Belief, vote: Solution, features: Floats, pins: Pins) -> Solution:
    """A pose that suits every pinned code in sight, if most of the features can live with it; else the vote."""
    codes = loosened(pins.atlas.rows(*matches_of([code for code in pins.pinned() if code.believed])), 0.1)
    if not (_misses(optics, vote, codes) > AGREEMENT * optics[FX] / 2).any():
        return vote
    by_codes = solve(optics, belief, codes, vote.step, slack=81)
    both = solve(optics, belief, np.vstack([features, codes]), by_codes.step, slack=3)
    before, after = (np.count_nonzero(each.errors[: len(features)] < OUTLIER) for each in (vote, both))
    return both if after >= 0.7 * before - 3 and (both.errors[len(features) :] < 3 * OUTLIER).all() else vote
