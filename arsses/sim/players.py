"""People who run about a field with a Joy-Con in the right hand. Their whole play is worked out in advance."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from arsses.geometry.pose import Floats, Vec3
from arsses.room.room import Point, Room
from arsses.signals.controller import GRAVITY
from arsses.sim.figures import Person
from arsses.sim.joycon.motions import Motion, recorded
from arsses.sim.textures import INKS

_STEP_S, _SAMPLE_S = 0.05, 0.005
_PERSONAL_M = 0.85  # nearer than this, people veer away from each other
_TURN_RAD_S = 6.0
_SHIRTS = (INKS[0], INKS[2], INKS[1], INKS[7], INKS[4], INKS[6])  # fewer than a full game, so that some dress alike
_TROUSERS = (INKS[3], INKS[7], (70, 88, 120))


class Errand(NamedTuple):
    """What a player does from `time` until the next errand."""

    time: float
    go: Point | None = None
    pace: float = 1.4  # m/s
    aim: Vec3 | int | None = None  # a place, or another player's chest


@dataclass(frozen=True)
class FieldPlayer:
    person: Person
    joycon: Motion
    pointing: CubicSpline  # the way that the Joy-Con truly points, for scoring


def roaming(room: Room, count: int, seconds: float, seed: int, start_s: float = 0.0) -> list[list[Errand]]:
    """Errands as in a game of tag: walks, dashes, chases past each other, and pauses to shoot at someone or near."""
    rng, spots = np.random.default_rng([seed, 21]), room.space.free_spots(40, 0.4)
    scripts = []
    for player in range(count):
        time, script = start_s + rng.uniform(0, 1), []
        while time < seconds:
            spot = spots[rng.integers(len(spots))]
            if rng.random() < 0.6:
                script.append(Errand(time, spot, rng.choice([1.0, 1.4, 2.0, 2.8])))
            else:
                other = int(player + rng.integers(1, count)) % count
                script.append(Errand(time, aim=other if rng.random() < 0.6 else (*spot, 1.2)))
            time += rng.uniform(1.8, 4.0)
        scripts.append(script)
    return scripts


def act_out(
    room: Room, starts: Sequence[Point], scripts: Sequence[Sequence[Errand]], seconds: float, seed: int = 0
) -> list[FieldPlayer]:
    rng, times = np.random.default_rng([seed, 22]), np.arange(-1, seconds + 1, _STEP_S)
    places, targets = _run(room, starts, scripts, times)
    return [_player(times, places[:, n], targets[:, n], n, rng) for n in range(len(starts))]


def _run(
    room: Room, starts: Sequence[Point], scripts: Sequence[Sequence[Errand]], times: Floats
) -> tuple[Floats, Floats]:
    """Everyone's places, and what they aim at or NaN."""
    place, velocity = np.array(starts, float), np.zeros((len(starts), 2))
    places, targets = np.empty((len(times), *place.shape)), np.full((len(times), len(starts), 3), np.nan)
    doing, routes = [Errand(-math.inf)] * len(starts), [list[Point]() for _ in starts]
    for step, time in enumerate(times):
        wanted = np.zeros_like(place)
        for n, script in enumerate(scripts):
            errand = next((errand for errand in reversed(script) if errand.time <= time), doing[n])
            if errand is not doing[n]:
                path = errand.go and room.space.path(tuple(place[n]), errand.go, 0.35)
                doing[n], routes[n] = errand, list(path or ())[1:]
            while len(routes[n]) > 1 and math.dist(routes[n][0], place[n]) < 0.35:
                del routes[n][0]
            if routes[n] and (gap := math.dist(routes[n][0], place[n])) > 0.05:
                pace = errand.pace if len(routes[n]) > 1 else min(errand.pace, 2 * gap)
                wanted[n] = (routes[n][0] - place[n]) / gap * pace
            if errand.aim is not None:
                targets[step, n] = (*place[errand.aim], 1.2) if isinstance(errand.aim, int) else errand.aim
        apart = place[:, None] - place
        gaps = np.linalg.norm(apart, axis=2, keepdims=True) + 1e-9
        veer = (apart / gaps * np.maximum(_PERSONAL_M - gaps, 0)).sum(1) @ [[1, 0.6], [-0.6, 1]]
        velocity += (wanted + veer * (2 + 4 * np.linalg.norm(wanted, axis=1, keepdims=True)) - velocity) * _STEP_S / 0.3
        for n, ahead in enumerate(place + velocity * _STEP_S):
            if room.space.object_distance(tuple(ahead)) < min(0.22, room.space.object_distance(tuple(place[n]))):
                velocity[n] = 0
        places[step] = place = place + velocity * _STEP_S
    return gaussian_filter1d(places, 2, axis=0, mode="nearest"), targets


def _player(times: Floats, places: Floats, targets: Floats, number: int, rng: np.random.Generator) -> FieldPlayer:
    def eased(values: Floats) -> Floats:
        return np.asarray(gaussian_filter1d(values, 2.5, axis=0, mode="nearest"))

    def wander(size: float, seconds: float) -> Floats:
        noise = gaussian_filter1d(rng.normal(size=len(times)), seconds / _STEP_S)
        return np.asarray(size * noise / noise.std())

    height, velocity = rng.uniform(1.5, 1.9), np.gradient(places, _STEP_S, axis=0)
    speed, aiming = np.linalg.norm(velocity, axis=1), np.isfinite(targets[:, 0])
    way = np.where(aiming[:, None], targets[:, :2] - places, velocity)
    facing = eased(_turning(np.where(aiming | (speed > 0.3), np.arctan2(way[:, 1], way[:, 0]), np.nan), rng))
    gait = np.cumsum(math.pi * (1.3 + 0.45 * speed) * _STEP_S) + rng.uniform(0, math.tau)
    raised, stride = eased(aiming.astype(float)), np.minimum(speed, 1.3)
    swing = stride * np.sin(gait)
    ahead = (0.1 + 0.15 * swing + wander(0.03, 0.5)) * (1 - raised) + 0.31 * height * raised
    right, up = 0.135 * height * (1 - raised) + 0.1 * raised, height * (0.52 + 0.26 * raised)
    hand = np.column_stack([places, up + 0.02 * stride * np.cos(2 * gait)])
    hand[:, :2] += np.column_stack([(turned := (ahead - 1j * right) * np.exp(1j * facing)).real, turned.imag])
    line = np.nan_to_num(targets - hand)
    aside = np.angle((line[:, 0] + 1j * line[:, 1] + 1e-9) * np.exp(-1j * facing)).clip(-0.5, 0.5)
    rise = np.arctan2(line[:, 2], np.hypot(line[:, 0], line[:, 1]))
    carried = np.column_stack([rng.normal(0, 0.3) + wander(0.2, 1), 0.7 - 0.3 * swing + wander(0.2, 1), wander(0.3, 1)])
    angles = carried * (1 - raised[:, None]) + eased(np.column_stack([aside, -rise, 0 * rise]) * aiming[:, None])
    angles += np.column_stack([facing + wander(0.005, 0.06), wander(0.005, 0.06), wander(0.005, 0.06)])
    facing_at, gait_at, hand_at = (CubicSpline(times, values) for values in (facing, gait, hand))
    person = Person(
        CubicSpline(times, places),
        _SHIRTS[number % len(_SHIRTS)],
        height,
        trousers=_TROUSERS[number % len(_TROUSERS)],
        facing=lambda time: float(facing_at(time)),
        right_hand=hand_at,
        gait=lambda time: float(gait_at(time)),
    )
    pointing = CubicSpline(times, Rotation.from_euler("ZYX", angles).apply((1, 0, 0)))
    return FieldPlayer(person, _felt(hand_at, CubicSpline(times, angles), rng), pointing)


def _turning(wanted: Floats, rng: np.random.Generator) -> Floats:
    """Bearings that follow those wanted at a human rate, and hold where they are NaN."""
    bearing, bearings = rng.uniform(0, math.tau), []
    for goal in wanted:
        if math.isfinite(goal):
            bearing += np.clip(math.remainder(goal - bearing, math.tau), -_TURN_RAD_S * _STEP_S, _TURN_RAD_S * _STEP_S)
        bearings.append(bearing)
    return np.array(bearings)


def _felt(hand: CubicSpline, angles: CubicSpline, rng: np.random.Generator) -> Motion:
    """With a Joy-Con's noise, and the bias and scale error that its factory calibration leaves."""
    times = np.arange(hand.x[0], hand.x[-1], _SAMPLE_S)
    before, now, after = (Rotation.from_euler("ZYX", angles(times + lag * _SAMPLE_S / 2)) for lag in (-1, 0, 1))
    gyro = (before.inv() * after).as_rotvec() / _SAMPLE_S * rng.normal(1, 0.003, 3) + rng.normal(0, 0.002, 3)
    accel = now.inv().apply(hand(times, 2) + np.array([0, 0, GRAVITY])) + rng.normal(0, 0.06, 3)
    return recorded(times, gyro + rng.normal(0, 0.003, gyro.shape), accel + rng.normal(0, 0.03, accel.shape))
