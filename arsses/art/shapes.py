"""Flat-shaded solids. The axes are glTF's: x to the creature's left, y up, z forward."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

from arsses.geometry.pose import ORIGIN, Vec3

Floats = NDArray[np.float64]
Paint = str  # sRGB, as "#rrggbb"
Paints = Paint | tuple[Paint, ...]  # one for the whole solid, or one for each band along it
Joint = tuple[float, float, float, float]  # x, y, z and radius


def glow(paint: Paint) -> Paint:
    """The same colour, shining by itself."""
    return paint + "*"


def glows(paint: Paint) -> bool:
    return paint.endswith("*")


def srgb(paint: Paint) -> Floats:
    return np.asarray(np.frombuffer(bytes.fromhex(paint[1:7]), np.uint8) / 255)


def rotation(degrees: ArrayLike) -> Rotation:
    """Turns about x, then z, then y: pitch and roll a limb, then swing it round."""
    return Rotation.from_euler("xzy", np.asarray(degrees)[..., [0, 2, 1]], degrees=True)


@dataclass(frozen=True)
class Shape:
    triangles: Floats  # (n, 3 corners, 3), anticlockwise from outside
    paints: tuple[Paint, ...]  # one for each triangle

    def __add__(self, other: "Shape") -> "Shape":
        return join((self, other))

    def transformed(self, matrix: Floats, about: ArrayLike = ORIGIN) -> "Shape":
        pivot = np.asarray(about)
        triangles = (self.triangles - pivot) @ matrix.T + pivot
        return Shape(triangles[:, ::-1] if np.linalg.det(matrix) < 0 else triangles, self.paints)

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return Shape(self.triangles + np.array((x, y, z)), self.paints)

    def turned(self, x: float = 0, y: float = 0, z: float = 0, about: Vec3 = ORIGIN) -> "Shape":
        return self.transformed(rotation((x, y, z)).as_matrix(), about)

    def scaled(self, x: float = 1, y: float = 1, z: float = 1, about: Vec3 = ORIGIN) -> "Shape":
        return self.transformed(np.diag((x, y, z)), about)

    def paired(self) -> "Shape":
        """This shape and its mirror image on the creature's other side."""
        return self + self.scaled(x=-1)

    def around(self, count: int) -> "Shape":
        """Copies spaced evenly about the y axis."""
        return join(self.turned(y=360 * i / count) for i in range(count))

    def normals(self) -> Floats:
        areas = _areas(self.triangles)
        return np.asarray(areas / np.linalg.norm(areas, axis=1, keepdims=True))


NOTHING = Shape(np.zeros((0, 3, 3)), ())


def join(shapes: Iterable[Shape]) -> Shape:
    listed = list(shapes)
    return Shape(np.concatenate([s.triangles for s in listed]), tuple(p for s in listed for p in s.paints))


def _areas(triangles: Floats) -> Floats:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def _skin(paints: Paints, rings: Floats, capped: bool = True) -> Shape:
    """The solid whose cross-sections are `rings` (rings, corners, 3). A ring may shrink to a point."""
    bands = (paints,) * (len(rings) - 1) if isinstance(paints, str) else paints
    faces: list[tuple[Paint, ArrayLike]] = []
    for paint, low, high in zip(bands, rings[:-1], rings[1:], strict=True):
        for i in range(len(low)):
            faces += [(paint, (low[i - 1], low[i], high[i])), (paint, (low[i - 1], high[i], high[i - 1]))]
    for i in range(2, rings.shape[1] if capped else 0):
        faces += [(bands[0], rings[0, [0, i, i - 1]]), (bands[-1], rings[-1, [0, i - 1, i]])]
    triangles = np.array([corners for _, corners in faces])
    if np.linalg.det(triangles).sum() < 0:  # a negative volume: it is inside out
        triangles = triangles[:, ::-1]
    kept = np.flatnonzero(np.linalg.norm(_areas(triangles), axis=1) > 1e-9)
    return Shape(triangles[kept], tuple(faces[i][0] for i in kept))


def _circle(sides: int) -> Floats:
    """A unit polygon in the ground plane, with a flat side to the front."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    return np.stack([np.sin(angles), np.zeros(sides), np.cos(angles)], axis=1)


def lathe(paints: Paints, *profile: tuple[float, float], sides: int = 8) -> Shape:
    """A profile of (radius, y) spun about the y axis. One that ends where it began makes a hoop."""
    rings = np.array([_circle(sides) * radius + (0, y, 0) for radius, y in profile])
    return _skin(paints, rings, capped=profile[0] != profile[-1])


def limb(paints: Paints, *joints: Joint, sides: int = 5) -> Shape:
    """A tube through the joints. A radius of zero makes a point: a horn, a claw, a tail."""
    centres, radii = np.array(joints)[:, :3], np.array(joints)[:, 3]
    directions = np.gradient(centres, axis=0)
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    across = np.array((1.0, 0, 0) if abs(directions[0, 0]) < 0.9 else (0, 1.0, 0))
    rings = []
    for centre, radius, along in zip(centres, radii, directions, strict=True):
        across = across - along * (across @ along)  # carried from joint to joint, so the tube never twists
        across /= np.linalg.norm(across)
        rings.append(centre + radius * _circle(sides) @ np.array([across, along, np.cross(across, along)]))
    return _skin(paints, np.array(rings))


def _placed(unit: Shape, at: Vec3, radii: float | Vec3) -> Shape:
    return unit.scaled(*np.broadcast_to(radii, 3)).moved(*at)


def blob(paint: Paint, at: Vec3, radii: float | Vec3, sides: int = 8) -> Shape:
    """An ellipsoid."""
    angles = np.linspace(0, np.pi, sides // 2 + 2)
    return _placed(lathe(paint, *zip(np.sin(angles), -np.cos(angles), strict=True), sides=sides), at, radii)


def gem(paint: Paint, at: Vec3, radii: float | Vec3) -> Shape:
    """An octahedron."""
    return _placed(lathe(paint, (0, -1), (1, 0), (0, 1), sides=4).turned(y=45), at, radii)


def box(paint: Paint, at: Vec3, radii: float | Vec3) -> Shape:
    return _placed(lathe(paint, (2**0.5, -1), (2**0.5, 1), sides=4), at, radii)


def rock(paint: Paint, at: Vec3, radii: float | Vec3) -> Shape:
    """A rough-hewn block, whose dents depend on where it is."""
    corners = _circle(8) * 1.15
    corners = corners + 0.12 * np.sign(corners)
    rings = np.array([corners * r + (0, y, 0) for r, y in ((0.6, -1), (0.88, -0.5), (0.88, 0.5), (0.6, 1))])
    dents = 0.07 * np.sin(np.arange(rings.size) ** 2 * 0.7 + 40 * sum(at)).reshape(rings.shape)
    return _placed(_skin(paint, rings + dents), at, radii)


def plate(paint: Paint, *outline: Sequence[float], thickness: float = 0.016) -> Shape:
    """An extruded outline of (x, y) or roughly coplanar (x, y, z), all in sight of its first point."""
    points = np.array([(*point, 0)[:3] for point in outline], float)
    normal = np.cross(points, np.roll(points, -1, axis=0)).sum(axis=0)
    offset = normal * (thickness / 2 / np.linalg.norm(normal))
    return _skin(paint, np.array([points - offset, points + offset]))
