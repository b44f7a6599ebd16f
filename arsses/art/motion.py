"""Stances and the clips that pass between them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from arsses.art.shapes import Floats

Shift = Floats  # how a part leaves its rest: degrees about x, y and z, an offset, and growth. Shifts add.
Stance = dict[str, Shift]  # by the name of a part, or of a pair of parts
STILL: Shift = np.zeros(7)
REST: Stance = {}


def turn(x: float = 0, y: float = 0, z: float = 0) -> Shift:
    """Positive x tips the top forward, y turns to the creature's left, and z lifts the left side."""
    return np.array((x, y, z, 0, 0, 0, 0), float)


def move(x: float = 0, y: float = 0, z: float = 0) -> Shift:
    return np.array((0, 0, 0, x, y, z, 0), float)


def grow(factor: float) -> Shift:
    return np.array((0, 0, 0, 0, 0, 0, factor - 1), float)


def stance(**shifts: Shift) -> Stance:
    return shifts


def mix(*weighted: tuple[float, Stance]) -> Stance:
    mixed: Stance = {}
    for weight, each in weighted:
        for name, shift in each.items():
            mixed[name] = mixed.get(name, STILL) + weight * shift
    return mixed


class Clip(NamedTuple):
    seconds: float
    at: Callable[[float], Stance]


def keyed(*keys: tuple[float, Stance]) -> Clip:
    """Ease from each (seconds, stance) to the next."""
    times = [time for time, _ in keys]

    def at(time: float) -> Stance:
        position = float(np.interp(time, times, range(len(keys))))
        index = min(int(position), len(keys) - 2)
        share = position - index
        eased = share * share * (3 - 2 * share)
        return mix((1 - eased, keys[index][1]), (eased, keys[index + 1][1]))

    return Clip(times[-1], at)


def cycle(seconds: float, sine: Stance, cosine: Stance = REST, about: Stance = REST) -> Clip:
    """A loop that swings both ways by `sine` and, a quarter of a beat apart, by `cosine`."""

    def at(time: float) -> Stance:
        angle = 2 * np.pi * time / seconds
        return mix((1, about), (np.sin(angle), sine), (np.cos(angle), cosine))

    return Clip(seconds, at)


def steady(seconds: float, end: Stance) -> Clip:
    """From rest to `end` at a constant speed: a loop, when that is a whole turn."""
    return Clip(seconds, lambda time: mix((time / seconds, end)))


def walk(degrees: float) -> Stance:
    """One step of a creature with a pair of legs and a pair of arms."""
    leg, arm = turn(degrees), turn(degrees / 2)
    return stance(leg_l=leg, leg_r=-leg, arm_l=-arm, arm_r=arm, body=turn(y=degrees / 5, z=degrees / 8))


def fighting_clips(
    *, sway: Stance, stride: Stance, windup: Stance, strike: Stance, droop: Stance, fallen: Stance, beat: float
) -> dict[str, Clip]:
    """The seven clips of a creature that has a "body" and a "head". It breathes once in `beat` seconds."""
    recoil = mix((1, stance(root=move(z=-0.12), body=turn(-22), head=turn(-20))), (-2, sway))
    dazed = mix((1, droop), (1, stance(body=turn(8), head=turn(-4))))
    reel, nod = stance(body=turn(z=9), head=turn(z=16)), stance(body=turn(6), head=turn(10))
    return {
        "idle": cycle(beat, sway, stance(head=turn(3, 5))),
        "move": cycle(beat / 2, stride, about=stance(body=turn(8))),
        "windup": keyed((0, REST), (0.12, mix((-0.06, windup))), (0.55, mix((0.92, windup))), (1, windup)),
        "attack": keyed((0, windup), (0.125, strike), (0.25, strike), (0.5, REST)),
        "hit": keyed((0, REST), (0.08, recoil), (0.4, REST)),
        "stunned": cycle(1.4, reel, nod, about=dazed),
        "defeat": keyed((0, REST), (0.2, recoil), (0.65, fallen), (0.8, mix((0.93, fallen))), (1, fallen)),
    }
