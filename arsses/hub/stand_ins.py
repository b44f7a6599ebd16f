"""Bots with bodies, in a match that has a camera."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from arsses.engine.body import WALK, Body, apart
from arsses.engine.crowd import Crowd
from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.engine.party.figures import heading
from arsses.geometry.pose import Pose
from arsses.render.window import Controls
from arsses.signals.inputs import PlayerInput, Seat
from arsses.signals.tracking import Tracking
from arsses.world.fusion import CAMERA_SEAT

if TYPE_CHECKING:
    from arsses.sim.playground import Playground

_TURN_RAD_S = math.radians(120)  # any faster blurs the picture
_PITCHES_RAD = (-0.65, -0.1)  # between bare floor and bare wall
_BELIEVED_M, _BELIEVED_SHARE = 0.4, 0.05  # at rest, it goes by where the overlay lies, unless that is far out
_READABLE_M, _GLANCE_RAD = 1.5, 0.04  # the second is for each picture


class StandIns:
    """One in the camera's own seat carries the simulator's camera about. Any other camera carries the bot."""

    def __init__(
        self, match: Match[Game], seats: Sequence[Seat], seed: int, skill: float, playground: "Playground | None"
    ) -> None:
        self._crowd = Crowd(match, [seat for seat in seats if seat != CAMERA_SEAT], seed, skill)
        self._wearer = Crowd(match, [CAMERA_SEAT], seed, skill) if CAMERA_SEAT in seats else None
        self._playground, self._anchors = playground, match.room.anchors
        self._placed = False

    def read(self, tracking: Tracking, controls: Controls) -> dict[Seat, PlayerInput]:
        time, seen = tracking.frame.time, tracking.world_from_camera
        players = self._crowd.play(time)
        if not (self._wearer and (seen or self._placed)):
            return players
        body = self._wearer.bodies[CAMERA_SEAT]
        if seen and not (self._placed and self._playground):
            self._place(body, seen)
        if self._playground and (seen is None or apart(seen.position, body.place) > _BELIEVED_M):
            self._look_for_an_anchor(body)
        else:
            players[CAMERA_SEAT] = structs.replace(self._wearer.play(time)[CAMERA_SEAT], virtual=False)
            if self._playground and seen and not body.route:
                self._playground.take_bearings(seen, _BELIEVED_SHARE)
        if self._playground:
            lowest, highest = _PITCHES_RAD
            head, _ = structs.replace(body, pitch=min(max(body.pitch, lowest), highest)).located(time)
            self._playground.lead(head.pose)
        return players

    def _place(self, body: Body, seen: Pose) -> None:
        body.place = seen.position[:2]
        if self._playground:
            body.yaw, body.turn_rate, body.fastest = heading(seen), _TURN_RAD_S, WALK
            self._playground.take_bearings(seen)
        self._placed = True

    def _look_for_an_anchor(self, body: Body) -> None:
        """As a player does when the overlay is gone, or has slid."""
        corners = (anchor.corners[0] for anchor in self._anchors)
        body.target = min(corners, key=lambda at: abs(apart(at, body.place) - _READABLE_M), default=None)
        body.turn(_GLANCE_RAD)
