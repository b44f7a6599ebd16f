"""Films a match on a virtual field. The room is painted from its plan, in place of a camera's picture."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from msgspec.structs import replace

from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.engine.party.figures import android
from arsses.engine.simulation import FRAME_RATE
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, Vec3
from arsses.render.renderer import Renderer
from arsses.room.drawing import with_room
from arsses.room.room import Point, Polygon, Room, square
from arsses.signals.frames import Frame, Pixels
from arsses.signals.inputs import Inputs, Seat
from arsses.view.scene import Label, on_wand
from arsses.view.view import View
from arsses.world.fusion import CAMERA_SEAT, mounts_of

_CAMERA = Camera.typical(1280, 720)
_EASING = 0.35  # of the way to the head's pose each frame, as a neck would
_NEAREST_M, _KERB_M = 0.05, 0.25
_SKY, _HAZE, _GROUND = (120, 160, 205), (205, 215, 222), (104, 122, 96)
_FLOOR, _SEAMS, _WOOD = (168, 162, 150), (146, 140, 130), (176, 136, 100)


class FieldCamera:
    """Through the first player's eyes where a title is seen that way; otherwise from above, with everyone shown."""

    def __init__(self, match: Match[Game]) -> None:
        self._match, self._room = match, match.state.setup.room
        self._first_person = "head" in match.game.needs
        self._pose = None if self._first_person else _from_above(self._room)
        self._before: dict[Seat, Vec3] = {}

    def draw(self, renderer: Renderer, inputs: Inputs, seconds_after_match: float) -> View:
        view = self._match.view(CAMERA_SEAT if self._first_person else None)
        mounts, player = mounts_of(inputs), inputs.players[CAMERA_SEAT]
        if self._first_person and player.head:
            self._pose = (self._pose or player.head.pose).towards(player.head.pose, _EASING)
            self._pose = Pose(player.head.pose.position, self._pose.rotation)
            if player.wand:  # the hand keeps its place in the picture
                mounts[on_wand(CAMERA_SEAT)] = self._pose @ player.head.pose.inverse() @ player.wand.pose
        pose = self._pose or _from_above(self._room)
        view = with_room(self._peopled(view, inputs), self._room, None)
        frame = Frame.from_rgb(view.time, _painted(self._room, pose))
        renderer.draw(view, frame, _CAMERA, pose, mounts, view.time + seconds_after_match)
        return view

    def _peopled(self, view: View, inputs: Inputs) -> View:
        """With a figure for each player whom the title leaves to the camera."""
        nodes, labels, drawn = [], [], {node.id for node in view.nodes}
        for seat, player in inputs.players.items():
            if not player.head or (self._first_person and seat == CAMERA_SEAT):
                continue
            x, y, z = place = player.head.pose.position
            before, self._before[seat] = self._before.get(seat, place), place
            figure = android(seat, player.head.pose, ((x - before[0]) * FRAME_RATE, (y - before[1]) * FRAME_RATE))
            nodes += [] if figure.id in drawn else [figure]
            if not self._first_person:
                name = self._match.state.setup.name_of(seat)
                labels.append(Label(figure.id, name, position=(x, y, z + 0.7), height=0.2, colour=figure.tint))
        return replace(view, nodes=(*view.nodes, *nodes), labels=(*view.labels, *labels))


def _from_above(room: Room) -> Pose:
    corners = np.array(room.outline or square(6))
    (x, y), span = (corners.min(0) + corners.max(0)) / 2, float(np.ptp(corners, axis=0).max()) + 2
    return Pose.looking((x, y - 0.7 * span, 0.6 * span), (x, y - 0.03 * span, 0.0))


def _painted(room: Room, world_from_camera: Pose) -> Pixels:
    camera_from_world = world_from_camera.inverse().matrix()
    sky = np.linspace(_SKY, _HAZE, _CAMERA.height // 2).astype(np.uint8)[:, None]
    picture = np.asarray(cv2.resize(sky, (_CAMERA.width, _CAMERA.height)), np.uint8)

    def fill(corners: Sequence[Vec3], colour: Sequence[float]) -> None:
        points = _in_front((np.array(corners) @ camera_from_world[:3, :3].T + camera_from_world[:3, 3]).tolist())
        if points:
            pixels = [(_CAMERA.cx + _CAMERA.fx * x / z, _CAMERA.cy + _CAMERA.fy * y / z) for x, y, z in points]
            cv2.fillPoly(picture, [np.round(pixels).astype(np.int32)], tuple(colour), cv2.LINE_AA)

    outline, eye = room.outline or square(6), world_from_camera.position
    fill(_level(square(160), 0), _GROUND)
    fill(_level(outline, 0), _FLOOR)
    (left, near), (right, far) = np.min(outline, axis=0), np.max(outline, axis=0)
    for x in np.arange(left, right, 1.0):
        fill(_level(((x - 0.01, near), (x + 0.01, near), (x + 0.01, far), (x - 0.01, far)), 0), _SEAMS)
    for y in np.arange(near, far, 1.0):
        fill(_level(((left, y - 0.01), (right, y - 0.01), (right, y + 0.01), (left, y + 0.01)), 0), _SEAMS)
    for start, end in _edges(outline):
        fill(_upright(start, end, _KERB_M), _HAZE)
    for thing in sorted(room.objects, key=lambda thing: -math.dist(eye[:2], np.mean(thing.perimeter, axis=0))):
        for start, end in sorted(_edges(thing.perimeter), key=lambda edge: -math.dist(eye[:2], np.mean(edge, axis=0))):
            shade = 0.72 + 0.16 * math.cos(2 * math.atan2(end[1] - start[1], end[0] - start[0]) + 0.6)
            fill(_upright(start, end, thing.drawn_height), [shade * part for part in _WOOD])
        if eye[2] > thing.drawn_height:
            fill(_level(thing.perimeter, thing.drawn_height), _WOOD)
    return picture


def _edges(corners: Polygon) -> list[tuple[Point, Point]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def _level(corners: Polygon, height: float) -> list[Vec3]:
    return [(x, y, height) for x, y in corners]


def _upright(start: Point, end: Point, height: float) -> list[Vec3]:
    return [(*start, 0.0), (*end, 0.0), (*end, height), (*start, height)]


def _in_front(points: list[list[float]]) -> list[list[float]]:
    """A polygon in the camera's frame, less what lies behind the lens."""
    kept = []
    for start, end in zip(points, points[1:] + points[:1], strict=True):
        if start[2] >= _NEAREST_M:
            kept.append(start)
        if (start[2] >= _NEAREST_M) != (end[2] >= _NEAREST_M):
            share = (_NEAREST_M - start[2]) / (end[2] - start[2])
            kept.append([a + (b - a) * share for a, b in zip(start, end, strict=True)])
    return kept
