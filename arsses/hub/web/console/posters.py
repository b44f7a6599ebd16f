"""Paints a title's picture from the title itself: its poster, its models or, if it has few, its players."""

import colorsys
import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from msgspec import structs
from PIL import Image

from arsses import folders
from arsses.engine.game import Game
from arsses.engine.party.figures import ANDROID
from arsses.engine.plan import SEAT_COLOURS
from arsses.geometry.camera import Camera
from arsses.geometry.pose import UP, Pose, Vec3, turn_about
from arsses.render.context import headless_context
from arsses.render.model import load_model
from arsses.render.output import write_errors
from arsses.render.renderer import Renderer
from arsses.signals.frames import Frame, Pixels
from arsses.titles.registry import find_title
from arsses.view.hud import Panel, Text
from arsses.view.scene import Burst, Node
from arsses.view.view import View

SIZE = 960, 540
_CAMERA = Camera(*SIZE, 940, 940, SIZE[0] / 2, SIZE[1] / 2)
_STAGE_FROM_CAMERA = Pose.looking((0.0, -3.4, 1.05), (0.0, 0.0, 0.5))
_SPOTS = (0.0, 0.0, 1.25), (-1.0, 0.2, 0.9), (1.0, 0.2, 0.9), (-0.6, -0.6, 0.5), (0.6, -0.6, 0.5)  # x, y, size
_FEWEST_IN_CAST = 3


def paint(name: str, path: Path) -> None:
    title, renderer = find_title(name), _renderer()
    chance = random.Random(name)
    hue = chance.uniform(110, 380) / 360  # any but the yellows, which turn muddy in the shade
    motes = Burst(
        name, -0.9, "rise", position=(0, 2.5, 0), colour=(*_shade(hue, 0.85), 1), radius=2.4, seconds=2, count=18
    )
    if title.poster:
        view = structs.replace(title.poster, bursts=(motes, *title.poster.bursts))
    elif len(set(title.models)) >= _FEWEST_IN_CAST:
        view = View(nodes=tuple(_cast(title)), bursts=(motes,))
    else:
        lettering = Panel("bottom", (Text(title.caption().upper(), 0.2),), backdrop=False)
        view = View(nodes=tuple(_players(title, chance)), bursts=(motes,), hud=(lettering,))
    renderer.preload()  # which forgets the last picture's light
    renderer.draw(view, Frame.from_rgb(0.0, _backdrop(hue)), _CAMERA, _STAGE_FROM_CAMERA, {}, 0.0)
    with write_errors(path), folders.replacing(path) as scratch:
        Image.fromarray(renderer.read()).save(scratch, quality=88)


@cache
def _renderer() -> Renderer:
    return Renderer(headless_context(), multisample=True)


def _cast(title: type[Game]) -> Iterator[Node]:
    """The most elaborate models stand in the middle."""
    cast = sorted(dict.fromkeys(title.models), key=_elaboration, reverse=True)
    for name, (x, y, size) in zip(cast, _SPOTS, strict=False):
        standing, scale = load_model(name).standing(size)
        yield Node(name, name, pose=Pose((x, y, 0.0), turn_about(UP, 0.25 - 0.7 * x)) @ standing, scale=scale)


def _players(title: type[Game], chance: random.Random) -> Iterator[Node]:
    """As many as the title seats, up to five, in their teams' colours or their own."""
    count = min(title.players[1], len(_SPOTS))
    colours = chance.sample(SEAT_COLOURS, len(title.teams) or count)
    for seat in range(count):
        x = (seat - (count - 1) / 2) * 2.4 / count
        pose = Pose((x, 0.5 * abs(x) - 0.3, 0.0), turn_about(UP, chance.uniform(-1.2, 1.2)))
        clip, tint = (
            chance.choice(("move", "move", "attack") if title.runs else ("idle",)),
            colours[seat % len(colours)],
        )
        start = -chance.uniform(0.1, 0.6)
        yield Node(str(seat), ANDROID, pose=pose, scale=1.15 - 0.15 * abs(x), clip=clip, clip_start=start, tint=tint)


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
