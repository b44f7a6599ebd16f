"""Paints a title's picture from the title itself: its cast on a stage, or a moment of a match between bots."""

import colorsys
import zlib
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from arsses import folders
from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.engine.simulation import simulate
from arsses.geometry.camera import Camera
from arsses.geometry.pose import UP, Pose, Vec3, turn_about
from arsses.hub.field_film import FieldCamera
from arsses.render.context import headless_context
from arsses.render.model import load_model
from arsses.render.output import write_errors
from arsses.render.renderer import Renderer
from arsses.signals.frames import Frame, Pixels
from arsses.titles.registry import find_title
from arsses.view.scene import Burst, Node
from arsses.view.view import View

SIZE = 960, 540
_CAMERA = Camera(*SIZE, 1050, 1050, SIZE[0] / 2, SIZE[1] / 2)
_STAGE_FROM_CAMERA = Pose.looking((0.0, -3.4, 1.05), (0.0, 0.0, 0.5))
_SPOTS = (0.0, 0.0, 1.25), (-1.0, 0.2, 0.9), (1.0, 0.2, 0.9), (-0.6, -0.6, 0.5), (0.6, -0.6, 0.5)  # x, y, size
_FEWEST_IN_CAST = 3
_PLAYED_SECONDS = 9.0


def paint(name: str, path: Path) -> None:
    title = find_title(name)
    _renderer().preload()  # which forgets the last picture's light
    if len(set(title.models)) < _FEWEST_IN_CAST and "room" in title.needs:
        _draw_match(title)
    else:
        _draw_cast(title)
    with write_errors(path), folders.replacing(path) as scratch:
        Image.fromarray(_renderer().read()).resize(SIZE, Image.Resampling.LANCZOS).save(scratch, quality=88)


@cache
def _renderer() -> Renderer:
    return Renderer(headless_context(), multisample=True)


def _draw_match(title: type[Game]) -> None:
    match, seed = Match.start(title, players=title.players[1]), zlib.crc32(title.name.encode())
    simulate(match, seed, _PLAYED_SECONDS)
    FieldCamera(match).draw(_renderer(), match.state.inputs, 0.0)


def _draw_cast(title: type[Game]) -> None:
    """The most elaborate models stand in the middle."""
    cast = sorted(dict.fromkeys(title.models), key=_elaboration, reverse=True)
    nodes = []
    for name, (x, y, size) in zip(cast, _SPOTS, strict=False):
        standing, scale = load_model(name).standing(size)
        nodes.append(Node(name, name, pose=Pose((x, y, 0.0), turn_about(UP, 0.25 - 0.7 * x)) @ standing, scale=scale))
    hue = (150 + zlib.crc32(title.name.encode()) % 180) / 360  # green to magenta, which the casts stand out from
    motes = Burst(
        "motes", 0.0, "rise", position=(0, 1, 0), colour=(*_shade(hue, 0.85), 1), radius=2.4, seconds=2, count=18
    )
    backdrop = Frame.from_rgb(0.0, _backdrop(hue))
    _renderer().draw(View(nodes=tuple(nodes), bursts=(motes,)), backdrop, _CAMERA, _STAGE_FROM_CAMERA, {}, 0.9)


def _elaboration(name: str) -> tuple[bool, int]:
    model = load_model(name)
    return "attack" in model.clips, sum(len(batch.triangles) for batch in model.batches)


def _shade(hue: float, lightness: float) -> Vec3:
    return colorsys.hls_to_rgb(hue % 1, lightness, 0.7)


def _backdrop(hue: float) -> Pixels:
    """Rays of light behind a round stage."""
    y, x = (np.mgrid[: SIZE[1], : SIZE[0]] - np.array([0.48 * SIZE[1], SIZE[0] / 2])[:, None, None]) / SIZE[1]
    rays = np.clip(8 * np.cos(14 * np.arctan2(y, x)), -1, 1)
    glow = (np.exp(-2.2 * (x * x + y * y)) * (0.93 + 0.07 * rays))[..., None]
    picture = (255 * (glow * _shade(hue, 0.74) + (1 - glow) * _shade(hue + 0.09, 0.24))).astype(np.uint8)
    camera_from_stage = _STAGE_FROM_CAMERA.inverse()
    for radius, height, lightness in ((1.5, -0.09, 0.16), (1.5, 0.0, 0.8), (1.46, 0.0, 0.42), (1.0, 0.0, 0.48)):
        rim = [
            (radius * np.cos(angle), 0.8 * radius * np.sin(angle) - 0.05, height) for angle in np.arange(0, 6.3, 0.05)
        ]
        pixels = _CAMERA.project([camera_from_stage.apply(point) for point in rim])
        colour = [255 * part for part in _shade(hue + 0.05, lightness)]
        cv2.fillPoly(picture, [np.round(16 * pixels).astype(np.int32)], colour, cv2.LINE_AA, shift=4)
    return np.asarray(picture, np.uint8)
