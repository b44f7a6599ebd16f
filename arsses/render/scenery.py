"""Draws what a scene holds besides models: prisms, lines and particles."""

import zlib
from collections.abc import Iterator, Sequence
from typing import TypeVar

import moderngl
import numpy as np

from arsses.geometry.pose import Pose
from arsses.render import shapes
from arsses.render.eye import Eye, packed_lens
from arsses.render.gl import Stream, packed_pose, set_state
from arsses.render.gltf import Singles
from arsses.render.stage import Staged
from arsses.view.scene import Burst, Colour, Line, Prism

MOST_PARTICLES = 2000  # in one burst
_BURST_STYLES = ("sparks", "smoke", "rise", "implode", "confetti")  # numbered as in burst.vert
_ZONE_EDGE = 0.012  # of the zone's longer side

Thing = TypeVar("Thing", Prism, Line, Burst)


class SceneryPainter:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._prism = Stream(context, "prism", position=3, place=2)
        self._line = Stream(context, "line", position=3, direction=3)
        self._burst = Stream(context, "burst")

    def draw_occluders(self, staged: Staged, eye: Eye) -> None:
        set_state(self._context, write_depth=True, write_colour=False)
        self._prism.set(recede=0.005)
        for prism, _ in _placed(staged.view.prisms, "occluder", staged, eye, self._prism):
            self._prism.draw(shapes.solid(prism.outline, prism.bottom, prism.top))
        self._draw_ribbons([line for line in staged.view.lines if line.occluder], staged, eye)

    def draw_zones(self, staged: Staged, eye: Eye) -> None:
        set_state(self._context)
        for zone, eye_from_mount in _placed(staged.view.prisms, "zone", staged, eye, self._prism):
            if len(zone.outline) >= 3:
                self._fill(zone, shapes.cap(zone.outline, zone.bottom), eye_from_mount)
                edge = tuple((x, y, zone.bottom) for x, y in zone.outline + zone.outline[:1])
                width = min(_ZONE_EDGE * float(np.ptp(zone.outline, axis=0).max()), 0.03)
                self._line.set(lens=packed_lens(eye.camera), eye_from_mount=packed_pose(eye_from_mount))
                self._stroke(shapes.ribbon(edge), width, zone.colour, zone.within)

    def draw_lines(self, staged: Staged, eye: Eye) -> None:
        set_state(self._context)
        self._draw_ribbons([line for line in staged.view.lines if not line.occluder], staged, eye)

    def _draw_ribbons(self, lines: Sequence[Line], staged: Staged, eye: Eye) -> None:
        for line, _ in _placed(lines, None, staged, eye, self._line):
            self._stroke(shapes.ribbon(line.points), line.width, line.colour, None)

    def draw_walls(self, staged: Staged, eye: Eye) -> None:
        set_state(self._context)
        for wall, eye_from_mount in _placed(staged.view.prisms, "wall", staged, eye, self._prism):
            self._fill(wall, shapes.sides(wall.outline, wall.bottom, wall.top), eye_from_mount)

    def draw_bursts(self, staged: Staged, eye: Eye) -> None:
        set_state(self._context)
        for burst, _ in _placed(staged.view.bursts, None, staged, eye, self._burst):
            age = (staged.time - burst.start) / max(burst.seconds, 1e-6)
            if age >= 0 and (burst.repeat or age < 1) and burst.count > 0:
                self._burst.set(
                    style=_BURST_STYLES.index(burst.style),
                    seed=zlib.crc32(burst.id.encode()) >> 1,
                    age=age,
                    repeats=float(burst.repeat),
                    origin=burst.position,
                    radius=burst.radius,
                    colour=burst.colour,
                )
                self._burst.generate(6 * min(burst.count, MOST_PARTICLES))

    def _fill(self, prism: Prism, vertices: Singles, eye_from_mount: Pose) -> None:
        if prism.within is not None:  # what has faded away would still cost a pass over its pixels
            triangles = vertices.reshape(-1, 3, 5)
            distances = np.linalg.norm(triangles[..., :3] - eye_from_mount.inverse().position, axis=2)
            vertices = triangles[distances.min(axis=1) < prism.within].reshape(-1, 5)
        grid = float(prism.style == "wall")
        self._prism.set(colour=prism.colour, grid=grid, recede=0.0, within=_fade_distance(prism.within))
        self._prism.draw(vertices)

    def _stroke(self, vertices: Singles, width: float, colour: Colour, within: float | None) -> None:
        self._line.set(width=width, colour=colour, within=_fade_distance(within))
        self._line.draw(vertices, moderngl.TRIANGLE_STRIP)


def _fade_distance(within: float | None) -> float:
    return 1e9 if within is None else max(within, 1e-6)


def _placed(
    things: Sequence[Thing], style: str | None, staged: Staged, eye: Eye, shader: Stream
) -> Iterator[tuple[Thing, Pose]]:
    """Each thing of a style whose mount is known, and its `eye_from_mount`, with the shader aimed there."""
    mount, eye_from_mount = None, Pose()
    for thing in things:
        if thing.mount in staged.mounts and (style is None or getattr(thing, "style", None) == style):
            if thing.mount != mount:
                mount, eye_from_mount = thing.mount, eye.eye_from_world @ staged.mounts[thing.mount]
                shader.set(lens=packed_lens(eye.camera), eye_from_mount=packed_pose(eye_from_mount))
            yield thing, eye_from_mount
