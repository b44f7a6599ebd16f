"""Bots with bodies, in a match that has a camera."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from arsses.engine.body import apart, bearing, pointing
from arsses.engine.crowd import Crowd
from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.geometry.pose import Pose, rotate
from arsses.render.window import Controls
from arsses.signals.inputs import PlayerInput, Seat
from arsses.signals.tracking import Tracking
from arsses.world.fusion import CAMERA_SEAT

if TYPE_CHECKING:
    from arsses.sim.playground import Playground

_GLANCE_S, _WIDEST_GLANCE_RAD = 0.4, 0.6
_LONGEST_STEP_M = 0.35
_HAND_FROM_HEAD_M, _AIMED_AT_M = (0.18, 0.22, 0.3), 0.7


class StandIns:
    """One in the camera's own seat has the camera for a head, and steers it if it is the simulator's."""

    def __init__(
        self, match: Match[Game], seats: Sequence[Seat], seed: int, skill: float, playground: "Playground | None"
    ) -> None:
        self._crowd = Crowd(match, [seat for seat in seats if seat != CAMERA_SEAT], seed, skill)
        self._match, self._seed, self._skill, self._playground = match, seed, skill, playground
        self._takes_camera = CAMERA_SEAT in seats
        self._wearer: Crowd | None = None
        self._glanced_at = -math.inf

    def read(self, tracking: Tracking, controls: Controls) -> dict[Seat, PlayerInput]:
        players = self._crowd.play(tracking.frame.time)
        known = self._match.state.inputs.players.get(CAMERA_SEAT)
        if self._takes_camera and self._wearer is None and known and known.head:  # so that its body starts there
            self._wearer = Crowd(self._match, [CAMERA_SEAT], self._seed, self._skill)
        if self._wearer:
            player = self._wearer.play(tracking.frame.time)[CAMERA_SEAT]
            head, wand = tracking.world_from_camera, player.wand
            wand = structs.replace(wand, pose=_in_hand(wand.pose, head)) if wand and head else None
            players[CAMERA_SEAT] = structs.replace(player, wand=wand, virtual=False)
            if player.head:
                self._turn_the_camera(tracking, player.head.pose)
        return players

    def _turn_the_camera(self, tracking: Tracking, wanted: Pose) -> None:
        time, pose = tracking.frame.time, tracking.world_from_camera
        if not (self._playground and pose) or time < self._glanced_at + _GLANCE_S + 0.05:
            return
        (x, y, z), (a, b, c) = (rotate(each.rotation, (0.0, 0.0, 1.0)) for each in (pose, wanted))
        right = math.remainder(math.atan2(y, x) - math.atan2(b, a), math.tau)
        right, down = min(max(right, -_WIDEST_GLANCE_RAD), _WIDEST_GLANCE_RAD), z - min(c, -0.12)
        self._playground.look(right * tracking.camera.fx, down * tracking.camera.fx, _GLANCE_S)
        self._glanced_at = time
        if self._match.game.runs:
            self._step_towards(self._playground, pose, wanted, math.atan2(y, x) - right)

    def _step_towards(self, playground: "Playground", pose: Pose, wanted: Pose, facing: float) -> None:
        metres = min(apart(pose.position, wanted.position), _LONGEST_STEP_M)
        turn = facing - bearing(pose.position, wanted.position)
        playground.move(metres * math.sin(turn), metres * math.cos(turn), seconds=_GLANCE_S)


def _in_hand(wand: Pose, head: Pose) -> Pose:
    """The bot's wand, moved to a hand below the real camera and still aimed at the same place."""
    hand, target = head.apply(_HAND_FROM_HEAD_M), wand.apply((_AIMED_AT_M, 0.0, 0.0))
    return Pose(hand, pointing(bearing(hand, target), math.atan2(target[2] - hand[2], apart(hand, target))))
