"""A computer pilot. It watches its robot, and works the stick and buttons by what its own screen shows."""

import math

from msgspec.structs import replace

from arsses.engine.body import apart
from arsses.engine.bots import Move, Senses
from arsses.engine.party.wits import Wits
from arsses.engine.plan import SEAT_COLOURS
from arsses.engine.stick import towards
from arsses.geometry.pose import Vec3
from arsses.room.room import Point
from arsses.titles.robot_arena.field import awkwardness, way_round
from arsses.view.scene import Node

_WARY_M, _GUARDED_M, _ELBOW_ROOM_M, _REACH_M = 0.9, 1.5, 1.5, 0.42


class Pilot(Wits):
    _was: Vec3 | None = None
    _zone = ""
    _stay_until = 0.0
    _retreat: Point | None = None

    def act(self, senses: Senses) -> Move:
        nodes = {node.id: node for node in senses.view.nodes}
        robot = nodes.pop(f"robot {senses.seat}", None)
        if robot is None:
            return Move(seconds=0.5)
        nodes.pop(f"hitbox {senses.seat}", None)
        place = robot.pose.position
        rivals = [node for node in nodes.values() if node.id.startswith("robot")]
        if senses.mode == "arena":
            rivals = [node for node in rivals if node.model != robot.model]
        threats = [node.pose.position for node in rivals]
        bodies = [node.pose.position for node in nodes.values() if node.id.startswith("hitbox")]
        prey = threats if senses.mode == "arena" else bodies + [at for at in threats if apart(at, place) < 1]
        if senses.mode == "battle":  # the guard comes first
            prey = [at for at in threats if apart(at, senses.place) < _GUARDED_M] or prey
        goal = self._goal_in(senses, nodes, place, prey)
        move = self._drive(senses, place, goal, nodes)
        nearest = min((apart(at, place) for at in prey), default=math.inf)
        if self.dice.random() < 0.3 + 0.5 * self.skill and nearest < 2:
            move = replace(move, taps=move.taps | {"trigger" if nearest < _REACH_M + 0.1 else "b"})
        if any(apart(at, senses.place) < _WARY_M for at in threats) and self.dice.random() < 0.15 * self.skill:
            self._retreat = self._vantage(senses, place, bodies + threats)
        elif awkwardness(senses.room, self._retreat or senses.place, place) > 1.5:
            self._retreat = self._vantage(senses, place, bodies)
        return replace(move, go=self._retreat, pace=0.8)

    def _vantage(self, senses: Senses, robot: Vec3, shunned: list[Vec3]) -> Point | None:
        """The nearest place with a good view of its robot."""
        clear = (at for at in self._places(senses) if all(apart(at, other) > _ELBOW_ROOM_M for other in shunned))
        nearest = sorted(clear, key=lambda at: apart(at, senses.place))
        return next((at for at in nearest if awkwardness(senses.room, at, robot) < 1.5), self._retreat)

    def _goal_in(self, senses: Senses, nodes: dict[str, Node], place: Vec3, prey: list[Vec3]) -> Vec3:
        if ring := nodes.get("ring 0"):
            return ring.pose.position
        zones = [node for node in nodes.values() if node.id.startswith("zone")]
        if wanted := [node for node in zones if node.tint != SEAT_COLOURS[senses.seat]]:
            if senses.time >= self._stay_until:
                self._zone, self._stay_until = self.dice.choice(wanted).id, senses.time + self.dice.uniform(5, 12)
            return nodes[self._zone].pose.position
        target = min(prey, key=lambda at: apart(at, place), default=place)
        return place if apart(target, place) < _REACH_M and abs(target[2] - place[2]) < 0.15 else target

    def _drive(self, senses: Senses, place: Vec3, goal: Vec3, nodes: dict[str, Node]) -> Move:
        far = apart(place, goal)
        stuck, self._was = self._was is not None and far > 0.3 and math.dist(self._was, place) < 0.03, place
        saw = any(node.model == "buzz_saw" and apart(node.pose.position, place) < 0.45 for node in nodes.values())
        climbs = goal[2] > place[2] + 0.05 and far < 0.8
        jumps = stuck or climbs or (saw and place[2] == 0 and self.dice.random() < 0.4 + self.skill)
        via = way_round(senses.room, place, goal)
        if (
            far < 0.3
            and goal[2] < place[2] - 0.2
            and "mine" in nodes
            and nodes["mine"].pose.position[2] > goal[2] + 0.1
        ):
            via = senses.place  # off the platform, to get under it
        stick = towards(place[:2], via, senses.yaw, 0.4 if via == goal[:2] else 0.1)
        taps = frozenset({"a"} if jumps else ())
        return Move(taps, aim=place, stick=stick, seconds=self.dice.uniform(0.28, 0.34) - 0.12 * self.skill)
