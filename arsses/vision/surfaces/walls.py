"""Finds walls: upright planes of points that the walk never crossed, and the planes that anchors hang on."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from arsses.codes.anchors import Anchor
from arsses.geometry.pose import Floats
from arsses.room.anchors import anchor_centre, anchor_normal
from arsses.room.room import Point, Wall
from arsses.vision.surfaces.fitting import ON_SURFACE_M, clusters, fit_plane, sharpest_slab, stands_out, thinned

DEEPEST_FURNITURE_M = 0.75  # of what stands against a wall
_LOWEST_M, _HIGHEST_M = 0.15, 2.2  # clear of the floor and the ceiling
_FEWEST_POINTS = 10
_MOST_PLANES = 14
_SQUARE = math.radians(6)  # walls this near to a right angle are taken to be at one


class Face(NamedTuple):
    """A stretch of upright plane, seen from above."""

    normal: Floats  # towards the walk
    ends: Floats  # two places
    weight: float  # of the evidence for it

    @property
    def along(self) -> Floats:
        return np.array((-self.normal[1], self.normal[0]))

    @property
    def span(self) -> Floats:
        return np.sort(self.ends @ self.along)

    def depths(self, places: Floats) -> Floats:
        """How far in front of it places are."""
        return np.asarray((places[..., :2] - self.ends.mean(axis=0)) @ self.normal)

    def beside(self, places: Floats, margin: float = 0.0) -> Floats:
        """Those places that are level with the stretch."""
        (first, last), along = self.span, places[:, :2] @ self.along
        return np.asarray(places[(along > first - margin) & (along < last + margin)])

    def stretch(self) -> Wall:
        return Wall(*rounded(self.ends))


def rounded(places: Floats) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in (np.round(places, 3) + 0.0).tolist())


def find_walls(points: Floats, walk: Floats, anchors: Sequence[Anchor]) -> list[Face]:
    floor = points[np.abs(points[:, 2]) < ON_SURFACE_M]
    points = thinned(points[(points[:, 2] > _LOWEST_M) & (points[:, 2] < _HIGHEST_M)], 0.08)
    hung = list(_anchor_faces(anchors))
    bearing = _main_bearing(points, hung)
    faces = _merged([_squared(face, bearing) for face in (*_point_faces(points, walk, bearing), *hung)], walk)
    faces = [face for face in faces if not _seen_through(face, points, walk) and not _in_the_open(face, floor)]
    return [face for face in faces if not any(_is_furniture(face, other) for other in faces)]


def _level_normals(bearings: Floats) -> Floats:
    return np.column_stack([np.cos(bearings), np.sin(bearings), np.zeros(len(bearings))])


def _main_bearing(points: Floats, hung: list[Face]) -> float:
    """Most rooms, and what stands in them, are square to one bearing: that along which the points bunch most."""
    places = np.vstack([points[:: len(points) // 3000 + 1, :2], *(face.ends.repeat(5, axis=0) for face in hung)])
    if not len(places):
        return 0.0
    bearings, bunching = np.radians(np.arange(0, 180, 0.2)), []
    for normal in _level_normals(bearings):
        depths = places @ normal[:2]
        counts = np.convolve(np.bincount(((depths - depths.min()) / 0.01).astype(int)), (1, 2, 3, 2, 1))
        bunching.append(counts @ counts)
    return float(bearings[np.reshape(bunching, (2, -1)).sum(axis=0).argmax()])


def _point_faces(points: Floats, walk: Floats, bearing: float) -> Iterator[Face]:
    """Square planes go first, or a slanting one would join a bookcase at one end of a wall to a poster at the other."""
    middle, left = np.append(walk.mean(axis=0), 0), points
    reach = float(np.linalg.norm(points - middle, axis=1).max(initial=1))
    for turns in ((0, 90), range(180)):
        normals = _level_normals(bearing + np.radians(turns))
        for _ in range(_MOST_PLANES):
            normal, offset = sharpest_slab((left - middle)[:: len(left) // 3000 + 1], normals, -reach, reach)
            depths = (left - middle) @ normal - offset
            if not stands_out(depths, _FEWEST_POINTS):
                break
            slab = np.abs(depths) < 2 * ON_SURFACE_M
            normal, offset = fit_plane(left[slab])
            on = np.abs(left @ normal - offset) < ON_SURFACE_M
            if abs(normal[2]) < 0.15:
                yield from _patches(left[on], normal[:2], points, walk)
            left = left[~slab]


def _patches(on: Floats, normal: Floats, points: Floats, walk: Floats) -> Iterator[Face]:
    """The patches of a plane that look like wall: broad and tall, unlike a sofa's back or the edge of another wall."""
    normal = normal / np.linalg.norm(normal)
    along = np.array((-normal[1], normal[0]))
    for group in clusters(on, 0.6, 5):
        patch = on[group]
        places, centre = patch[:, :2] @ along, np.median(patch[:, :2], axis=0)
        first, lower, upper, last = np.percentile(places, (2, 25, 75, 98))
        low, high = np.percentile(patch[:, 2], (10, 90))
        if upper - lower > 0.15 and high - low > 0.3 and high > 1.25:
            ends = patch[:, :2].mean(axis=0) + np.outer(np.array((first, last)) - places.mean(), along)
            nearest = walk[np.linalg.norm(walk - centre, axis=1).argmin()]
            face = Face(normal if (nearest - centre) @ normal > 0 else -normal, ends, len(patch))
            if stands_out(face.depths(face.beside(points[points[:, 2] > low])), _FEWEST_POINTS):
                yield face


def _anchor_faces(anchors: Sequence[Anchor]) -> Iterator[Face]:
    for anchor in anchors:
        normal, centre = anchor_normal(anchor), np.array(anchor_centre(anchor))
        if (level := math.hypot(*normal[:2])) > 0.98 and centre[2] > 0.9:  # lower ones may be on furniture
            along = np.array((-normal[1], normal[0])) / level
            yield Face(normal[:2] / level, centre[:2] + np.outer((-1, 1), along) * anchor.size, 2 * _FEWEST_POINTS)


def _squared(face: Face, bearing: float) -> Face:
    """A short face's own bearing is poor, so one that is nearly square to the room is made so."""
    turn = math.remainder(bearing - math.atan2(face.normal[1], face.normal[0]), math.pi / 2)
    if abs(turn) > _SQUARE:
        return face
    rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    middle = face.ends.mean(axis=0)
    return Face(face.normal @ rotation, middle + (face.ends - middle) @ rotation, face.weight)


def _merged(faces: list[Face], walk: Floats) -> list[Face]:
    """Join the patches of each wall, across bare stretches but not across the walk."""
    walls: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.weight):
        for index, wall in enumerate(walls):
            depth = float(wall.depths(face.ends).mean())
            if wall.normal @ face.normal > 0.98 and abs(depth) < 0.12:
                weight, middle = wall.weight + face.weight, wall.ends.mean(axis=0)
                steps = (np.vstack([wall.ends, face.ends]) - middle) @ wall.along
                middle = middle + wall.normal * depth * face.weight / weight
                joined = Face(wall.normal, middle + np.outer((steps.min(), steps.max()), wall.along), weight)
                if not _crossed(joined, walk):
                    walls[index] = joined
                    break
        else:
            walls += [] if _crossed(face, walk) else [face]
    return walls


def _crossed(face: Face, walk: Floats) -> bool:
    return shapely.LineString(face.ends).intersects(trail(walk))


def trail(walk: Floats) -> shapely.LineString:
    return shapely.LineString(np.vstack([walk, walk[-1:]]))  # a line needs two points, even if the camera stood still


def _seen_through(face: Face, points: Floats, walk: Floats) -> bool:
    """Whether much lies close behind it, where nobody walked: then it is a stand, a screen or a person."""
    depths = face.depths(face.beside(points, 0.5))
    behind = np.count_nonzero((depths < -0.2) & (depths > -2.0))
    return bool(behind > face.weight and not (face.depths(face.beside(walk, 0.5)) < 0).any())


def _in_the_open(face: Face, floor: Floats) -> bool:
    """Whether it is a lone anchor with as much floor behind it as in front, as on a stand outdoors."""
    depths = face.depths(face.beside(floor, 2.5))
    front, behind = (np.count_nonzero(np.abs(depths - middle) < 1.5) for middle in (1.7, -1.7))
    return bool(np.ptp(face.span) < 0.5 and behind > max(0.5 * front, 4))


def _is_furniture(face: Face, wall: Face) -> bool:
    """Whether it is the front or the side of a bookcase or the like, which stands against a real wall."""
    depths, alignment = wall.depths(face.ends), face.normal @ wall.normal
    if alignment > 0.9:
        return bool(0.1 < depths.mean() < DEEPEST_FURNITURE_M and len(wall.beside(face.ends, 1.5)))
    return bool(alignment > -0.9 and 0 < depths.mean() < DEEPEST_FURNITURE_M and len(wall.beside(face.ends, -0.4)) == 2)
