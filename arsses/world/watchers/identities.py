"""Who is who. Evidence, in log odds, is kept for every pair of body and player, and the best pairing wins.

A body and the controller that it carries swerve together, however the controller is held. The turn between their two
worlds is not known at first, so that evidence is kept for each of a ring of turns; the best one also gives the heading.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.optimize import linear_sum_assignment

from arsses.geometry.pose import Floats
from arsses.world.watchers.body import Body
from arsses.world.watchers.carried import SWERVE_S, Carried
from arsses.world.watchers.player import Player

JUDGE_EVERY_S = 0.2
_TURNS = np.linspace(-math.pi, math.pi, 36, endpoint=False)
_CERTAIN, _SURE, _ENOUGH, _KEPT = 10.0, 6.0, 2.5, 3.0  # the most evidence; to learn from; to name; for staying named
_RULED_OUT = 5.0  # no further, so that two who were mistaken for each other are soon put right
_REFUTED = -2.0
_STRAYED = 0.25  # of the evidence is left when a bib shows that a body has changed hands
_TIED_BIB, _ASSUMED_BIB, _BIB_FADES_S = 7.0, 4.0, 3.0
_SWERVE_M = 0.5  # by which a hand's swerve differs from its body's
_SWEEP_M = 0.8  # the swerve of a hand whose player only turns or takes aim
_WALKING_M_S = 0.7
_OVERLAP = 0.6  # successive swerves share most of their time, and so count for this much
_CROSSING_M = 0.7
_SHARP_M = 0.25  # a body with more doubt wanders by itself, so its movements say less
_ASTRAY_M = 0.3  # how far a body may have left its person before it was found to be nobody
_WARDROBE_S, _FAMILIAR_S = 10.0, 4.0


class Identities:
    def __init__(self) -> None:
        self._evidence: dict[tuple[Body, Player], Floats] = defaultdict(lambda: np.zeros(len(_TURNS)))
        self._time = -math.inf

    def vouch(self, body: Body, player: Player) -> None:
        for (one, other), evidence in self._evidence.items():
            if one is body or other is player:
                evidence[:] = -_RULED_OUT
        self._evidence[body, player][:] = _CERTAIN
        body.bib, body.strayed_at, self._time = None, -math.inf, -math.inf
        player.forget_bib()

    def judge(self, bodies: Sequence[Body], players: Sequence[Player], time: float) -> None:
        """Set each player's `body`, as of `time`."""
        for player in players:
            if player.body and player.body not in bodies:
                player.reckoning.doubt += _ASTRAY_M * player.body.mistaken
                player.body = None
        if time - self._time < JUDGE_EVERY_S - 0.01 or not bodies or not players:
            return
        since, self._time = self._time, time
        for pair in [pair for pair in self._evidence if pair[0] not in bodies or pair[1] not in players]:
            del self._evidence[pair]
        swerves = {body: _swerve(body, time) for body in bodies}
        kept = {body: _sameness(body, since) for body in bodies}
        for player in players:
            felt = player.carried.swerve(time) if player.carried and not player.carried.lying else None
            for body in bodies:
                evidence = self._evidence[body, player]
                evidence *= kept[body]
                evidence += _agreement(body, swerves[body], player, felt) * _sharpness(body)
                evidence[:] = np.maximum(evidence - max(evidence.max() - _CERTAIN, 0), -_RULED_OUT)
            if player.body:
                self._review(player.body, player, since)
            if player.body and player.carried and felt and (seen := swerves[player.body]):
                _steer(player.carried, self._evidence[player.body, player], seen, felt)
        self._blur_crossings(bodies, players)
        self._assign(bodies, players, time)

    def _review(self, body: Body, player: Player, since: float) -> None:
        """Looks are learnt by trusting a pairing, so they must not go on to uphold one that movement has refuted."""
        odds = self._odds(body, player)
        if odds > _SURE:
            _learn(body, player, since)
        elif odds < _REFUTED:
            player.unlearn()

    def _odds(self, body: Body, player: Player) -> float:
        likely = np.ones(len(_TURNS))
        if player.carried and player.carried.oriented:
            likely = 0.01 + np.exp((np.cos(_TURNS - player.carried.heading.turn_rad) - 1) / 0.3**2)
        return math.log(likely @ np.exp(self._evidence[body, player]) / likely.sum())

    def _blur_crossings(self, bodies: Sequence[Body], players: Sequence[Player]) -> None:
        """Two bodies that come this close may have changed places."""
        for one, other in combinations(bodies, 2):
            if math.dist(one.place, other.place) < _CROSSING_M and max(one.speed, other.speed) > _WALKING_M_S / 2:
                for player in players:
                    first, second = self._evidence[one, player], self._evidence[other, player]
                    first[:], second[:] = np.logaddexp(first, second - 4) - 0.02, np.logaddexp(second, first - 4) - 0.02

    def _assign(self, bodies: Sequence[Body], players: Sequence[Player], time: float) -> None:
        tied = {player.tied_bib for player in players}
        hints = np.array([[_looks(body, player, tied, time) for body in bodies] for player in players])
        nearness = np.array([[_nearness(body, player) for body in bodies] for player in players])
        odds = (
            hints
            + nearness
            + [[self._odds(body, player) + _KEPT * (player.body is body) for body in bodies] for player in players]
        )
        table = np.hstack([odds, np.full((len(players),) * 2, _ENOUGH * 1.0)])
        chosen = linear_sum_assignment(table, maximize=True)
        for row, column in zip(*chosen, strict=True):
            player, body = players[row], bodies[column] if column < len(bodies) else None
            if body and player.body is None:
                self._evidence[body, player] += nearness[row, column]
            if player.body and body is None:  # that was someone else, so its place says nothing of theirs
                player.reckoning.place = None
            player.body, player.confusion_m = body, 0.0
            if body:
                barred = table.copy()
                barred[row, column] = -1e3
                rival = linear_sum_assignment(barred, maximize=True)
                margin, instead = table[chosen].sum() - barred[rival].sum(), rival[1][row]
                apart = math.dist(body.place, bodies[instead].place) if instead < len(bodies) else 0.5
                player.confusion_m = apart / math.sqrt(1 + math.exp(min(margin, 50)))


def _learn(body: Body, player: Player, since: float) -> None:
    if body.bib and body.bib[0] > since:
        player.seen_wearing(body.bib[1], walking=body.speed > _WALKING_M_S)
    player.dressed_s = min(player.dressed_s + JUDGE_EVERY_S, _WARDROBE_S)
    player.looks.blend(body.looks, JUDGE_EVERY_S / player.dressed_s)


def _sameness(body: Body, since: float) -> float:
    """The share of the evidence about a body that still holds. With new looks, it has strayed to someone else."""
    likeness = body.looks.likeness(body.glance)
    share = 1.0 if likeness is None else float(np.interp(likeness, (0.3, 0.6), (0.7, 1.0)))
    return share * (_STRAYED if body.strayed_at > since else 1.0)


def _sharpness(body: Body) -> float:
    """How much its movements say. Those of a hidden one are only guessed, or are its controller's own."""
    return min(_SHARP_M / body.doubt, 1.0) ** 2 * (body.time - body.seen_at < JUDGE_EVERY_S)


def _swerve(body: Body, time: float) -> complex | None:
    now, lately, earlier = (body.was_at(time - lag * SWERVE_S) for lag in range(3))
    return None if now is None or lately is None or earlier is None else now - 2 * lately + earlier


def _agreement(body: Body, seen: complex | None, player: Player, felt: complex | None) -> Floats | float:
    """Two that both keep still say nothing, so standing about neither builds an identity nor wears one down."""
    if player.own_head:
        return float(np.interp(math.dist(player.own_head.pose.position[:2], body.place), (0.4, 1.0), (1.5, -1.5)))
    if player.carried is None or player.carried.lying:
        return 0.0
    odds = _gait(body, player.carried)
    if seen is not None and felt is not None:
        misfit = np.abs(seen - felt * np.exp(1j * _TURNS)) ** 2
        # A swerve that only one of them makes must count against the pair.
        by_chance = min(abs(seen) ** 2 / 2 + abs(felt) ** 2, 1.5 * min(abs(seen), abs(felt)) ** 2 + _SWEEP_M**2)
        odds = odds + _OVERLAP * np.log((_SWERVE_M**2 + by_chance) / (_SWERVE_M**2 + misfit))
    return odds


def _gait(body: Body, carried: Carried) -> Floats | float:
    """Walking shakes a controller, which mostly faces the way walked."""
    if body.speed < _WALKING_M_S:
        return -0.4 if body.speed < 0.2 and body.time - carried.stepped_at < 0.3 and carried.effort > 2.5 else 0.0
    aside = cmath.phase(body.velocity / carried.facing) - _TURNS
    return np.asarray(
        0.4 * np.log(0.3 + 2.9 * np.exp(3 * (np.cos(aside) - 1))) + np.interp(carried.effort, (0.4, 1.5), (-1.5, 0.1))
    )


def _looks(body: Body, player: Player, tied: set[int | None], time: float) -> float:
    """What the body's bib and clothes say."""
    odds = 0.0
    if body.bib:
        fresh, number = 0.4 + 0.6 * math.exp((body.bib[0] - time) / _BIB_FADES_S), body.bib[1]
        if player.tied_bib or number in tied:
            odds = _TIED_BIB * fresh * (1 if number == player.tied_bib else -1)
        else:
            odds = _ASSUMED_BIB if number == player.number else -fresh * _ASSUMED_BIB / 2
    likeness = body.looks.likeness(player.looks)
    worst = -5.0 * min(player.dressed_s / _FAMILIAR_S, 1.0)  # clothes that were only glimpsed may be someone else's
    return odds + (0.0 if likeness is None else float(np.interp(likeness, (0.3, 0.8), (worst, 2.0))))


def _nearness(body: Body, player: Player) -> float:
    """Someone who went out of sight comes back about where they were reckoned to be."""
    if player.body or player.reckoning.place is None:
        return 0.0
    spread = player.reckoning.doubt**2 + 0.45**2
    return max(3.5 - math.log(spread) - abs(complex(*body.place) - player.reckoning.place) ** 2 / (2 * spread), -3.0)


def _steer(carried: Carried, evidence: Floats, seen: complex, felt: complex) -> None:
    """Learn the heading from how they move: afresh if it is unknown or plainly wrong, and otherwise by a little."""
    heading, peak = carried.heading, evidence.argmax()
    if evidence[peak] < 1.3 * _SURE:
        return
    present = np.interp(heading.turn_rad, _TURNS, evidence, period=math.tau)
    if evidence[peak] - (present if carried.oriented else evidence.min()) > 1.5 * _SURE:
        heading.guess(math.remainder(_TURNS[peak] - heading.turn_rad, math.tau))
        carried.oriented = True
    elif carried.oriented and min(abs(seen), abs(felt)) > 0.8:
        error = math.remainder(cmath.phase(seen / felt) - heading.turn_rad, math.tau)
        if abs(error) < 0.6:
            heading.correct(error, 1.5 * _SWERVE_M / abs(seen))
