"""Stands a model on every code in sight, and shows how well they are tracked."""

import math
import zlib
from collections import deque

from arsses.codes.payload import parse
from arsses.geometry.pose import Pose
from arsses.hub.loop import AMBER, GREEN, Overlay, Say, in_room
from arsses.hub.setting import Setting
from arsses.render.model import load_model
from arsses.render.window import Controls
from arsses.room.room import Room
from arsses.signals.tracking import Marker, Tracking
from arsses.titles.cardfighter.cards import CARDS
from arsses.view.hud import Panel, Text
from arsses.view.scene import Colour, Line, Node, facing, on_card
from arsses.view.view import View

UNWATCHED_SECONDS = 10.0
CREATURE_HEIGHT, MODEL_LENGTH = 1.5, 1.5  # in sides of the code
_OUTLINE = ((-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5), (-0.5, 0.5))
_CREATURES = tuple(card.model for card in CARDS)


def view(setting: Setting, model: str | None, say: Say) -> str:
    """Run the viewer, and return a line on what it saw."""
    viewer = Viewer(model)
    with setting.feed(CARDS) as feed:
        viewer.room = feed.room or Room()
        setting.run(feed, viewer, "ARsses: view", UNWATCHED_SECONDS, say)
    return viewer.summary


class Viewer:
    def __init__(self, model: str | None = None) -> None:
        self.models = _CREATURES if model is None else (model,)
        self.over = False
        self.room = Room()
        self._given = None if model is None else load_model(model)
        self._times: deque[float] = deque(maxlen=30)
        self._frames = self._posed = 0
        self._texts: set[str] = set()

    @property
    def summary(self) -> str:
        return f"Saw {_count(len(self._texts), 'code')}, and tracked {self._posed} of {_count(self._frames, 'frame')}."

    def step(self, tracking: Tracking, controls: Controls) -> Overlay:
        self.over = "escape" in controls.pressed
        self._times.append(tracking.frame.time)
        self._frames += 1
        self._posed += tracking.world_from_camera is not None
        self._texts.update(marker.text for marker in tracking.markers if marker.seen)
        mounts, nodes, lines = {}, [], []
        for marker in tracking.markers:
            if (world_from_marker := marker.world_from_marker) and tracking.world_from_camera:
                mounts[on_card(marker.text)] = world_from_marker
                nodes.append(self._figure(marker, world_from_marker.inverse() @ tracking.world_from_camera))
                lines.append(code_outline(marker, GREEN if marker.seen else AMBER))
        view = View(tracking.frame.time, tuple(nodes), hud=self._health(tracking), lines=tuple(lines))
        return Overlay(in_room(view, self.room, tracking), mounts)

    def _figure(self, marker: Marker, marker_from_camera: Pose) -> Node:
        mount = on_card(marker.text)
        if self._given:
            return Node(marker.text, self.models[0], mount, *self._given.standing(MODEL_LENGTH * marker.size))
        payload = parse(marker.text)
        choice = payload.number - 1 if payload else zlib.crc32(marker.text.encode(errors="replace"))
        creature = _CREATURES[choice % len(_CREATURES)]
        return Node(marker.text, creature, mount, facing(marker_from_camera), CREATURE_HEIGHT * marker.size)

    def _health(self, tracking: Tracking) -> tuple[Panel, ...]:
        seen = sum(marker.seen for marker in tracking.markers)
        span, camera = self._times[-1] - self._times[0], tracking.camera
        rate = f", {(len(self._times) - 1) / span:.0f} fps" if span else ""
        degrees = math.degrees(2 * math.atan(camera.width / 2 / camera.fx))
        picture = Text(
            f"{camera.width}x{camera.height}{rate}, {degrees:.0f}° lens{', mirrored' * tracking.mirrored}", 0.03
        )
        if tracking.world_from_camera is None:
            return (Panel("top-left", (Text("Show the camera a QR code", 0.04, AMBER), picture)),)
        state = Text(f"Tracking {_count(seen, 'code')}", 0.04, GREEN if seen else AMBER)
        fit = Text(f"{_count(tracking.features, 'feature')}, error {tracking.error_px:.2f} px", 0.03)
        return (Panel("top-left", (state, fit, picture)),)


def code_outline(marker: Marker, colour: Colour) -> Line:
    points = tuple((x * marker.size, y * marker.size, 0.0) for x, y in _OUTLINE)
    return Line(marker.text, points, on_card(marker.text), marker.size / 40, colour)


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
