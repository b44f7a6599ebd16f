"""Builds a view from things placed in a sport's own coordinates."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from arsses.engine.game import Viewer
from arsses.engine.party.figures import ANDROID
from arsses.engine.tick import player_in
from arsses.geometry.pose import ORIGIN, UP, Pose, Vec3, turn_about
from arsses.room.room import Point
from arsses.titles.sport_club.flight import Flight
from arsses.titles.sport_club.strokes import Timing
from arsses.titles.sport_club.venue import Venue
from arsses.view.hud import Drawing, Meter, Panel, Text
from arsses.view.scene import WHITE, Burst, Colour, Label, Line, Node, Prism, on_head, on_wand
from arsses.view.view import View

GOLD: Colour = (1.0, 0.84, 0.25, 1.0)
GREEN: Colour = (0.4, 1.0, 0.5, 1.0)
GREY: Colour = (0.75, 0.78, 0.82, 1.0)
TIMING, STAND, AIM = "timing", "stand", "aim"  # ids that bots look for
_CLOSING_S = 0.9
_SWING_S = 0.45
_IN_HAND = Pose(rotation=turn_about((0.0, 1.0, 0.0), math.pi / 2))
_IN_SIGHT = Pose((0.36, 0.34, 0.75), turn_about((1.0, 0.0, -0.15), 1.15))

Row = Text | Meter | Drawing


class Stage:
    def __init__(self, viewer: Viewer, venue: Venue, in_room: bool = False) -> None:
        """Furniture hides only what is played `in_room`, and never a ball that comes from beyond the wall."""
        self.in_room = in_room
        self.viewer, self.venue, self.time = viewer, venue, viewer.time
        self.nodes: list[Node] = []
        self.lines: list[Line] = []
        self.labels: list[Label] = []
        self.bursts: list[Burst] = []
        self.prisms: list[Prism] = []
        self.hud: list[Panel] = []

    def put(
        self, name: str, model: str, at: Vec3, size: float, tint: Colour = WHITE, *,
        yaw: float = 0.0, velocity: Vec3 = ORIGIN, shadow: bool = False, glow: float = 0.0,
    ) -> None:  # fmt: skip
        """`size` is in the room's metres."""
        pose = Pose(self.venue.point(at), turn_about(UP, self.venue.yaw + yaw))
        self.nodes.append(
            Node(
                name,
                model,
                pose=pose,
                scale=size,
                velocity=self.venue.vector(velocity),
                tint=tint,
                glow=glow,
                shadow=shadow,
            )
        )

    def line(self, name: str, points: Iterable[Vec3], width: float = 0.03, colour: Colour = WHITE) -> None:
        self.lines.append(Line(name, tuple(map(self.venue.point, points)), width=width, colour=colour))

    def label(self, name: str, text: str, at: Vec3, colour: Colour = WHITE) -> None:
        self.labels.append(Label(name, text, position=self.venue.point(at), height=0.1, colour=colour))

    def fence(self, name: str, outline: Iterable[Point], top: float, colour: Colour = WHITE) -> None:
        corners = tuple(self.venue.point((*corner, 0.0))[:2] for corner in outline)
        self.prisms.append(Prism(name, corners, top=top * self.venue.rise, colour=colour))

    def ball(self, model: str, flight: Flight, time: float, size: float, trail: Colour = WHITE) -> None:
        """A ball with its shadow and a short trail. It stops where it lands."""
        now = min(time, flight.lands) if flight.pull[2] else time
        (x, y, z), velocity = flight.at(now), flight.velocity_at(now) if now == self.time else ORIGIN
        self.put(
            "ball", model, (x, y, max(z, size / 2 / self.venue.rise)), size, velocity=velocity, shadow=True, glow=0.4
        )
        since = max(flight.start, time - 0.22)
        if now > since and any(flight.velocity):
            points = (flight.at(since + (now - since) * step / 5) for step in range(6))
            self.line("trail", points, size * 0.3, (*trail[:3], 0.45))

    def timing(self, timing: Timing, at: Vec3) -> None:
        """A ring that closes on the place where the ball is to be met. Its clip starts at that moment."""
        left = timing.due - self.time
        if left > -timing.window:
            upright = self.venue.pose(Pose(at, turn_about((1.0, 0.0, 0.0), math.pi / 2)))
            size, tint = 0.16 + 0.5 * min(max(left, 0.0), _CLOSING_S), GREEN if left < timing.window / 2 else GOLD
            self.nodes.append(
                Node(TIMING, "ring", pose=upright, scale=size, clip_start=timing.due, tint=tint, glow=1.0, shadow=False)
            )

    def figure(
        self, name: str, at: Point, facing: float, tint: Colour, *,
        height: float = 1.5, moving: bool = False, holding: str = "", swung_at: float = -1.0,
    ) -> None:  # fmt: skip
        pose = self.venue.pose(Pose((*at, 0.0), turn_about(UP, facing + math.pi / 2)))
        self.nodes.append(Node(name, ANDROID, pose=pose, scale=height, clip="move" if moving else "idle", tint=tint))
        if holding:
            hand = pose @ Pose((0.0, -0.19 * height, 0.68 * height), turn_about((0.3, -1.0, 0.0), 0.7))
            self.nodes.append(
                self._swung(Node(f"{name}:holds", holding, pose=hand, scale=0.5 * height, shadow=False), swung_at)
            )

    def hold(self, model: str, length: float, swung_at: float = -1.0) -> None:
        """In the viewer's hand. A pointer lies on the line of sight, so there it is shown low and to one side."""
        seat = self.viewer.seat
        if seat is None or not (wand := player_in(self.viewer.inputs, seat).wand):
            return
        if wand.doubt:
            self.nodes.append(Node("held", model, on_wand(seat), _IN_HAND, length, shadow=False))
        else:
            self.nodes.append(
                self._swung(
                    Node("held", model, on_head(seat), _IN_SIGHT, min(0.45, 0.75 * length), shadow=False), swung_at
                )
            )

    def sparks(self, at: Vec3, start: float, colour: Colour = GOLD) -> None:
        if 0 <= self.time - start < 0.5:
            self.bursts.append(
                Burst("sparks", start, position=self.venue.point(at), colour=colour, radius=0.3, seconds=0.5)
            )

    def board(self, *rows: Row) -> None:
        self.hud.append(Panel("top-left", rows))

    def aside(self, *rows: Row) -> None:
        self.hud.append(Panel("top-right", rows))

    def hint(self, text: str, *rows: Row) -> None:
        self.hud.append(Panel("bottom-left", (*rows, Text(text, 0.036))))

    def view(self) -> View:
        return View(
            nodes=tuple(self.nodes), labels=tuple(self.labels), bursts=tuple(self.bursts), hud=tuple(self.hud),
            prisms=tuple(self.prisms), lines=tuple(self.lines), over_furniture=not self.in_room,
        )  # fmt: skip

    def _swung(self, node: Node, swung_at: float) -> Node:
        if not 0 <= self.time - swung_at < _SWING_S:
            return node
        return replace(node, clip="swing", clip_start=swung_at, once=True)
