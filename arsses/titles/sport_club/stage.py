"""Builds a view from things placed in a sport's own coordinates."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from arsses.engine.body import bearing, pointing
from arsses.engine.game import Viewer
from arsses.engine.staging import arrows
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
KIT = "athlete_kit"
_CLIPS_S = {"swing": 0.6, "throw": 1.6}
_SMALLEST_BALL_RAD = 0.02  # any less is lost in a headset
_HIP, _LIE_RAD, _FOLLOW_S = (0.7, 0.0, 0.0), 0.55, 0.45
_IN_HAND = Pose(rotation=turn_about((0.0, 1.0, 0.0), math.pi / 2))
_BLADE_DOWN = Pose(rotation=turn_about((1.0, 0.0, 0.0), -math.pi / 2)) @ _IN_HAND
_IN_SIGHT = Pose((0.42, 0.42, 0.75), turn_about((1.0, 0.0, -0.15), 1.15))

Row = Text | Meter | Drawing


def dressed(athlete: Node, colour: Colour) -> tuple[Node, Node]:
    return athlete, replace(athlete, id=f"{athlete.id}:kit", model=KIT, tint=colour, shadow=False)


class Stage:
    def __init__(self, viewer: Viewer, venue: Venue, in_room: bool = False) -> None:
        """Furniture hides only what is played `in_room`, and never a ball that comes from beyond the wall."""
        self.in_room = in_room
        self.viewer, self.venue, self.time = viewer, venue, viewer.time
        self.head = None if viewer.seat is None else player_in(viewer.inputs, viewer.seat).head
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
        if self.head:
            size = max(size, _SMALLEST_BALL_RAD * math.dist(self.head.pose.position, self.venue.point((x, y, z))))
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
        self, name: str, model: str, at: Point, facing: float, tint: Colour, *,
        height: float = 1.5, moving: bool = False, clip: str = "swing", since: float = -9.0,
    ) -> None:  # fmt: skip
        """One of the computer's athletes, who plays the `clip` once from `since`."""
        pose = self.venue.pose(Pose((*at, 0.0), turn_about(UP, facing + math.pi / 2)))
        body = Node(name, model, pose=pose, scale=height, clip="move" if moving else "idle")
        self.nodes += dressed(self._playing(body, clip, since), tint)

    def hold(self, model: str, length: float, swung_at: float, tip: Vec3 | None = None) -> None:
        """In the viewer's hand. A pointer has no hand, so it reaches for a `tip`, or shows low and aside."""
        seat = self.viewer.seat
        if seat is None or not (wand := player_in(self.viewer.inputs, seat).wand):
            return
        if wand.doubt:
            self.nodes.append(Node("held", model, on_wand(seat), _IN_HAND, length, shadow=False))
        elif tip:
            self.reach(model, length, swung_at, tip)
        else:
            held = Node("held", model, on_head(seat), _IN_SIGHT, min(0.45, 0.75 * length), shadow=False)
            self.nodes.append(self._playing(held, "swing", swung_at))

    def reach(self, model: str, length: float, swung_at: float, tip: Vec3) -> None:
        """A stick or club with its end at `tip`, and its grip towards the viewer's hip."""
        if self.head:
            end, hip = self.venue.point(tip), self.head.pose.apply(_HIP)
            yaw, through = bearing(hip, end), math.sin(math.pi * min((self.time - swung_at) / _FOLLOW_S, 1.0))
            grip = Pose(end, pointing(yaw, -_LIE_RAD)).apply((-length, 0.0, 0.0))
            pose = Pose(grip, pointing(yaw - 0.6 * through, 0.6 * through - _LIE_RAD)) @ _BLADE_DOWN
            self.nodes.append(Node("held", model, pose=pose, scale=length, shadow=False))

    def sparks(self, at: Vec3, start: float, colour: Colour = GOLD) -> None:
        if 0 <= self.time - start < 0.5:
            self.bursts.append(
                Burst("sparks", start, position=self.venue.point(at), colour=colour, radius=0.3, seconds=0.5)
            )

    def point_at(self, place: Point, name: str, colour: Colour) -> None:
        """An arrow at the edge of the picture, while a place in the room is out of sight."""
        self.hud += arrows(self.head, [((*place, 0.0), name, colour)])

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

    def _playing(self, node: Node, clip: str, since: float) -> Node:
        playing = 0 <= self.time - since < _CLIPS_S[clip]
        return replace(node, clip=clip, clip_start=since, once=True) if playing else node
