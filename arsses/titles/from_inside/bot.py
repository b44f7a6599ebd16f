"""A computer hero: a thumb for the shadow on a virtual screen, and a hand for whatever has come out of it."""

import math
import random

from arsses.engine.body import apart
from arsses.engine.bots import Move, Senses
from arsses.engine.menu import GOLD
from arsses.engine.stick import towards
from arsses.geometry.pose import Vec3
from arsses.room.room import Point
from arsses.view.scene import Node

_LAND_UNITS = 16 / 1.44  # in one of its model's


class Defender:
    def __init__(self, seed: int, skill: float) -> None:
        self._random, self._skill = random.Random(seed), skill
        self._stone: Point | None = None  # the first that it saw sing after a rest
        self._rested = 0

    def act(self, senses: Senses) -> Move:
        nodes = {node.id: node for node in senses.view.nodes}
        if senses.phase != "struggle":
            self._stone = None
            look = nodes["gress"].pose.position if "gress" in nodes else None
            return Move(frozenset({"trigger"} if senses.time > 1 else ()), aim=look, seconds=1.5)
        stick, seconds = self._thumb(nodes), 0.4 - 0.25 * self._skill
        targets = [at for node in nodes.values() if (at := _weak_spot(node, nodes, seconds)) and senses.sees(at)]
        if not targets:
            foes = (node for node in nodes.values() if node.id.startswith("aggracar") and node.shadow)
            node = next(foes, nodes.get("gress"))
            return Move(aim=node.pose.position if node else None, stick=stick, seconds=seconds)
        target = min(targets, key=lambda at: apart(at, senses.eye))
        x, y, z = (
            axis + self._random.gauss(0, apart(target, senses.eye) * 0.16 * (1.1 - self._skill)) for axis in target
        )
        return Move(aim=(x, y, z), shoot=self._random.random() < 0.6, stick=stick, seconds=seconds)

    def _thumb(self, nodes: dict[str, Node]) -> Point:
        if (land := nodes.get("gress")) is None:
            return 0.0, 0.0

        def on_gress(node: Node, below: float = 0.0) -> Point:
            x, _, z = land.pose.inverse().apply(node.pose.position)
            return x * _LAND_UNITS / land.scale, z * _LAND_UNITS / land.scale - below

        shadow, stones = on_gress(nodes["shadow"]), [node for node in nodes.values() if node.model == "gress_stone"]
        if singing := next((stone for stone in stones if stone.tint == GOLD), None):
            self._stone = on_gress(singing) if self._rested > 1 else self._stone
        self._rested = 0 if singing else self._rested + 1
        goal = on_gress(nodes["goal"], 1.7) if "goal" in nodes else self._stone or shadow
        x, y = towards(shadow, goal, math.pi / 2, 0.8)
        hazards = [on_gress(node) for node in nodes.values() if node.id.startswith("patrol")]
        hazards += [] if "goal" in nodes else [at for at in map(on_gress, stones) if apart(at, goal) > 0.1]
        for at in (at for at in hazards if 0 < apart(at, shadow) < 1.6):
            away_x, away_y = towards(at, shadow, math.pi / 2, 0.01)
            x, y = x + 0.7 * away_x - 0.4 * away_y, y + 0.7 * away_y + 0.4 * away_x
        return x, y


def _weak_spot(node: Node, nodes: dict[str, Node], lead_s: float) -> Vec3 | None:
    kind, _, number = node.id.partition(" ")
    if kind == "dart":
        return node.pose.position
    if kind != "aggracar" or not node.shadow or node.clip == "defeat" or f"shield {number}" in nodes:
        return None
    x, y, z = (at + speed * lead_s / 3 for at, speed in zip(node.pose.position, node.velocity, strict=True))
    return x, y, z + 0.55 * node.scale
