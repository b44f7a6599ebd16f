"""Puts a room together from boxes and round props, and bakes its light into its textures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from arsses.geometry.pose import Floats
from arsses.signals.frames import Pixels
from arsses.sim.lighting import Lighting
from arsses.sim.solids import Capsule, Mesh, capsule_meshes, lathe
from arsses.sim.textures import Canvas, Colour, Painter

HEADROOM = 1.5  # the brightest linear light that a picture holds; pictures store the root of their share of it
_LARGEST_TEXTURE = 4096
# The outward normal, right and down of each face of a box that can be seen from above.
_FACES = np.array(
    [
        [(0, 0, 1), (1, 0, 0), (0, -1, 0)],
        [(0, -1, 0), (1, 0, 0), (0, 0, -1)],
        [(0, 1, 0), (-1, 0, 0), (0, 0, -1)],
        [(1, 0, 0), (0, 1, 0), (0, 0, -1)],
        [(-1, 0, 0), (0, -1, 0), (0, 0, -1)],
        [(0, 0, -1), (1, 0, 0), (0, 1, 0)],
    ],
    float,
)
TOP, BOTTOM = 0, 5


class Panel(NamedTuple):
    """A lit rectangle."""

    corners: Floats  # top left, top right, bottom left, bottom right
    normal: Floats
    picture: Pixels


class Finish(NamedTuple):
    painter: Painter
    per_metre: float = 220.0
    light_per_metre: float = 20.0  # 0 for something that shines by itself


@dataclass
class Builder:
    rng: np.random.Generator
    boxes: list[Floats] = field(default_factory=list)
    balls: list[tuple[float, ...]] = field(default_factory=list)
    props: list[Mesh] = field(default_factory=list)
    _unlit: list[tuple[Floats, Floats, Finish]] = field(default_factory=list)

    def box(self, one: ArrayLike, other: ArrayLike, finish: Finish, special: dict[int, Finish] | None = None) -> None:
        """An upright box between two corners. `special` finishes some faces differently."""
        low, high = np.minimum(one, other), np.maximum(one, other)
        self.boxes.append(np.concatenate([low, high]))
        for face in range(6 if low[2] > 1.0 else 5):
            self._face(low, high, face, (special or {}).get(face, finish), 1)

    def shell(self, low: ArrayLike, high: ArrayLike, finishes: dict[int, Finish]) -> None:
        """Some faces of a box seen from within."""
        for face, finish in finishes.items():
            self._face(np.asarray(low, float), np.asarray(high, float), face, finish, -1)

    def turned(self, foot: Floats, profile: Sequence[tuple[float, float]], colour: Colour) -> None:
        self.props.append(lathe(foot, profile, colour))
        radius, height = np.max(profile, axis=0)
        # It shades like two balls, one above the other.
        for level in (0.9 * radius, max(height - 0.6 * radius, radius)):
            self.balls.append((foot[0], foot[1], foot[2] + level, radius))

    def rounded(self, capsules: Sequence[Capsule]) -> None:
        self.props.append(capsule_meshes(capsules))

    def _face(self, low: Floats, high: Floats, face: int, finish: Finish, side: int) -> None:
        normal, right, down = _FACES[face]
        half = (high - low) / 2
        steps = np.array([-right - down, right - down, down - right, right + down])
        self._unlit.append(((low + high) / 2 + (side * normal + steps) * half, normal, finish))

    def bake(self, lighting: Lighting) -> list[Panel]:
        return [Panel(*unlit[:2], self._picture(*unlit, lighting)) for unlit in self._unlit]

    def _picture(self, corners: Floats, normal: Floats, finish: Finish, lighting: Lighting) -> Pixels:
        right, down = corners[1] - corners[0], corners[2] - corners[0]
        size = np.linalg.norm([right, down], axis=1)
        per_metre = min(finish.per_metre, _LARGEST_TEXTURE / size.max())
        width, height = (max(2, round(metres * per_metre)) for metres in size)
        paint = finish.painter(Canvas(width, height, per_metre, self.rng))
        if not finish.light_per_metre:
            return paint
        across, along = ((np.arange(count) + 0.5) / count for count in np.ceil(size * finish.light_per_metre))
        points = corners[0] + across[:, None] * right + along[:, None, None] * down
        light = lighting.on(points.reshape(-1, 3), normal, rays=10).reshape(points.shape)
        root = cv2.convertScaleAbs(np.sqrt(cv2.GaussianBlur(light, (5, 5), 1.1) / HEADROOM), alpha=255)
        return np.asarray(cv2.multiply(paint, cv2.resize(root, (width, height)), scale=1 / 255), np.uint8)


def face_towards(direction: ArrayLike) -> int:
    return int(np.argmax(_FACES[:, 0] @ np.asarray(direction)))
