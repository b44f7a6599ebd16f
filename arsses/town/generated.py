"""A made-up town, for a hub that has imported none."""

import math
import random

from arsses.town.planning import plan_town
from arsses.town.town import Feature, Ink, Landmark, Place, Position, Town

_BLOCK_M, _BLOCKS = 110, 5  # to each side of the middle
_FIRSTS = ("Lantern", "Whisper", "Crooked", "Midnight", "Moth", "Hollow", "Amber", "Sleepy")
_SECONDS = ("Well", "Arch", "Statue", "Clock", "Fountain", "Steps", "Oak")


def generated_town() -> Town:
    luck, features, landmarks = random.Random(1), [], []
    for line in range(-_BLOCKS, _BLOCKS + 1):
        along = [(line, step / 4) for step in range(-4 * _BLOCKS, 4 * _BLOCKS + 1)]
        for points in (along, [(v, u) for u, v in along]):
            features.append(Feature("street", [[_bent(u, v) for u, v in points]], walkable=True))
    for u in range(-_BLOCKS, _BLOCKS):
        for v in range(-_BLOCKS, _BLOCKS):
            features += _block(u, v, luck)
            if luck.random() < 0.4:
                landmarks.append(Landmark(f"{luck.choice(_FIRSTS)} {luck.choice(_SECONDS)}", _bent(u + 0.3, v)))
    return plan_town(
        Position(0.0, 0.0), features, landmarks, ((-math.inf, -math.inf), (math.inf, math.inf)), real=False
    )


def _bent(u: float, v: float) -> Place:
    """From blocks to metres, with a wave so that no street is straight."""
    return _BLOCK_M * (u + 0.22 * math.sin(0.9 * v) + 0.1 * v), _BLOCK_M * (v + 0.25 * math.sin(0.7 * u + 1))


def _block(u: int, v: int, luck: random.Random) -> list[Feature]:
    def plot(ink: Ink, x: float, y: float, width: float, depth: float) -> Feature:
        corners = ((x, y), (x + width, y), (x + width, y + depth), (x, y + depth))
        return Feature(ink, [[_bent(u + a, v + b) for a, b in corners]], 0.0 if ink == "building" else None)

    def ring(radius: float) -> list[Place]:
        turns = [math.tau * step / 16 for step in range(17)]
        return [_bent(u + 0.5 + radius * math.cos(t), v + 0.5 + 0.85 * radius * math.sin(t)) for t in turns]

    draw = luck.random()
    if draw > 0.3:
        lots = [(0.1 + 0.28 * a, 0.1 + 0.28 * b) for a in range(3) for b in range(3) if (a, b) != (1, 1)]
        return [plot("building", x, y, luck.uniform(0.16, 0.25), luck.uniform(0.16, 0.25)) for x, y in lots]
    park = [plot("green", 0.07, 0.07, 0.86, 0.86), Feature("path", [ring(0.35)], walkable=True)]
    return park + [Feature("water", [ring(0.26)], 3.0)] * (draw < 0.12)
