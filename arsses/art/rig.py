"""A model: named parts that turn about pivots, and the clips that move them."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from arsses.art.motion import STILL, Clip, Shift, Stance, mix, move
from arsses.art.shapes import NOTHING, Shape, join, rotation
from arsses.geometry.pose import ORIGIN, Vec3

_MIRROR = np.array((1, -1, -1, -1, 1, 1, 1))


class Part(NamedTuple):
    parent: str | None
    pivot: Vec3
    shape: Shape  # like the pivot, in the model's frame at rest


@dataclass
class Model:
    parts: dict[str, Part] = field(default_factory=lambda: {"root": Part(None, ORIGIN, NOTHING)})
    clips: dict[str, Clip] = field(default_factory=dict)

    def part(self, name: str, parent: str, pivot: Vec3, *shapes: Shape) -> None:
        self.parts[name] = Part(parent, pivot, join(shapes))

    def pair(self, name: str, parent: str, pivot: Vec3, *shapes: Shape) -> None:
        """Add NAME_l as given and NAME_r as its mirror image. The parent may be a pair too."""
        for side, sign in (("_l", 1), ("_r", -1)):
            own_parent = parent if parent in self.parts else parent + side
            self.part(name + side, own_parent, (sign * pivot[0], *pivot[1:]), join(shapes).scaled(x=sign))

    def shifts(self, stance: Stance) -> dict[str, Shift]:
        """Every part's shift. Right-hand parts mirror theirs, so the same numbers make the same gesture."""
        shifts = dict.fromkeys(self.parts, STILL)
        for name, shift in stance.items():
            for part in [name] if name in self.parts else [name + "_l", name + "_r"]:
                shifts[part] = shifts[part] + (shift * _MIRROR if part.endswith("_r") else shift)
        return shifts

    def posed(self, stance: Stance) -> Shape:
        shifts = self.shifts(stance)
        shapes = {name: part.shape for name, part in self.parts.items()}
        for name, part in reversed(self.parts.items()):  # children first, each joining its parent
            shift = shifts[name]
            matrix = rotation(shift[:3]).as_matrix() * (1 + shift[6])
            shapes[name] = shapes[name].transformed(matrix, part.pivot).moved(*shift[3:6])
            if part.parent:
                shapes[part.parent] += shapes[name]
        return shapes["root"]

    def grounded(self, stance: Stance) -> Stance:
        """The stance, raised or lowered to lie on the ground and centred over the origin."""
        corners = self.posed(stance).triangles.reshape(-1, 3)
        x, _, z = (corners.min(axis=0) + corners.max(axis=0)) / 2
        return mix((1, stance), (-1, {"root": move(x, corners[:, 1].min(), z)}))


def still(*shapes: Shape) -> Model:
    """A model whose one part is its body."""
    model = Model()
    model.part("body", "root", ORIGIN, *shapes)
    return model
