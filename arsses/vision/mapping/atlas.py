"""The map: bodies (keyframes and pinned markers), the points that they host, and sights of points from keyframes.

A feature is a pixel of its host keyframe and a nearness (inverse distance), so it is of use from the moment it is
first seen. A marker's points are fixed in the marker. Slots are reused, so the map's size is bounded.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from arsses.geometry.lens import unproject
from arsses.geometry.pose import Floats, Indices
from arsses.jit import kernel
from arsses.vision.features.patches import SCALES, STORED
from arsses.vision.motion.shutter import project_with_slopes, unrolled
from arsses.vision.motion.solver import COLUMNS, COVARIANCE, NEARNESS_DOUBT, ORIGIN, PIXEL, POINT
from arsses.vision.small import add, cross, dot, place_of, triple, turned

Records = NDArray[Any]
FREE, KEYFRAME, MARKER, FEATURE, DEAD = range(5)  # a DEAD slot is FREE again once nothing names it
MOST_BODIES, MOST_POINTS = 1024, 24_000

BODY = np.dtype(
    [
        ("kind", "i8"),
        ("serial", "i8"),  # rises with each new body
        ("pose", "f8", (4, 4)),
        ("time", "f8"),
        ("saved", "i8"),  # whether it came from a room file, and so never moves
        ("listed", "i8"),  # whether `expected` is an anchor's given pose
        ("previous", "i8"),  # the keyframe before, or -1; then `expected` is this one's pose in that one's frame
        ("expected", "f8", (4, 4)),
        ("doubt", "f8", 2),  # of `expected`: radians and metres
        ("adrift", "f8", 2),  # the doubt in `pose`, against the anchors
    ]
)
POINT_RECORD = np.dtype(
    [
        ("kind", "i8"),
        ("host", "i8"),
        ("trace", "f8", (3, 2)),  # in its host: pixel, speed and acceleration
        ("ray", "f8", 3),
        ("nearness", "f8"),
        ("guess", "f8"),  # the nearness assumed until there is parallax
        ("doubt", "f8"),  # of the nearness
        ("axes", "f8", (2, 3)),  # how the ray swings for one pixel across the host, and one down
        ("span", "f8"),  # the host's pixels in one of its finest patch
        ("scale", "i8"),  # of the patch that last matched best
        ("hits", "i8"),
        ("misses", "i8"),  # in a row
        ("tried", "i8"),  # the frame in which it was last looked for
    ]
)
SIGHT = np.dtype([("keyframe", "i8"), ("point", "i8"), ("trace", "f8", (3, 2)), ("covariance", "f8", 3)])


@kernel
def aim_rays(optics: Floats, bodies: Records, points: Records, ids: Indices) -> None:
    """Work out features' rays again, after their traces or the optics changed."""
    for index in ids:
        point = points[index]
        host = bodies[point["host"]]
        if point["kind"] == FEATURE and not host["saved"]:
            u, v = unrolled(optics, point["trace"])
            ray = unproject(optics, u, v)
            _, _, du, dv = project_with_slopes(optics, ray)
            across, down = cross(dv, ray), cross(ray, du)
            for i in range(3):
                point["ray"][i] = ray[i]
                point["axes"][0, i], point["axes"][1, i] = across[i] / dot(du, across), down[i] / dot(du, across)


@kernel
def point_rows(bodies: Records, points: Records, ids: Indices) -> Floats:
    """The solver's rows for some points, their pixels left for the caller."""
    rows = np.zeros((len(ids), COLUMNS))
    for n in range(len(ids)):
        point, row = points[ids[n]], rows[n]
        pose = bodies[point["host"]]["pose"]
        row[POINT], row[POINT + 1], row[POINT + 2] = add(
            turned(pose, triple(point["ray"], 0)), place_of(pose), point["nearness"]
        )
        row[ORIGIN], row[ORIGIN + 1], row[ORIGIN + 2] = place_of(pose)
        row[POINT + 3], row[NEARNESS_DOUBT] = point["nearness"], point["doubt"]
    return rows


class Atlas:
    def __init__(self) -> None:
        self.bodies: Records = np.zeros(MOST_BODIES, BODY)
        self.points: Records = np.zeros(MOST_POINTS, POINT_RECORD)
        self.patches = np.zeros((MOST_POINTS, SCALES, STORED * STORED), np.uint8)
        self.sights: Records = np.zeros(0, SIGHT)
        self.used = 0  # no point lies at or past this slot
        self._serial = 0

    def keyframes(self) -> Indices:
        """Oldest first."""
        slots = np.flatnonzero(self.bodies["kind"] == KEYFRAME)
        return slots[np.argsort(self.bodies["serial"][slots])]

    def features(self) -> Indices:
        return np.flatnonzero(self.points["kind"][: self.used] == FEATURE)

    def rows(self, ids: Indices, pixels: Floats | float = 0.0, covariances: Floats | float = 0.0) -> Floats:
        rows = point_rows(self.bodies, self.points, ids)
        rows[:, PIXEL:COVARIANCE], rows[:, COVARIANCE:] = pixels, covariances
        return rows

    def add_body(self, kind: int, pose: Floats) -> int:
        slot = int(np.flatnonzero(self.bodies["kind"] == FREE)[0])
        self._serial += 1
        self.bodies[slot] = (kind, self._serial, pose, 0, False, False, -1, 0, 0, 0)
        return slot

    def add_points(self, kind: int, host: int, count: int) -> Indices:
        """Blank points; fewer than asked for when the map is full."""
        ids = np.flatnonzero(self.points["kind"][: self.used + count] == FREE)[:count]
        self.points[ids] = np.array((kind, host, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0), POINT_RECORD)
        self.used = max(self.used, int(ids.max(initial=-1)) + 1)
        return ids

    def add_sights(self, keyframe: int, ids: Indices, pixels: Floats, covariances: Floats) -> None:
        sights = np.zeros(len(ids), SIGHT)
        sights["keyframe"], sights["point"], sights["trace"][:, 0], sights["covariance"] = (
            keyframe,
            ids,
            pixels,
            covariances,
        )
        self.sights = np.concatenate([self.sights, sights])

    def remove_body(self, slot: int) -> None:
        self.bodies["kind"][slot] = DEAD
        self.bodies["previous"][self.bodies["previous"] == slot] = -1
        points = self.points[: self.used]
        points["kind"][(points["host"] == slot) & (points["kind"] != FREE)] = DEAD

    def sweep(self) -> None:
        """Free the dead slots. No adjustment may be under way."""
        kinds = self.points["kind"][: self.used]
        gone = (kinds[self.sights["point"]] == DEAD) | (self.bodies["kind"][self.sights["keyframe"]] == DEAD)
        self.sights = np.compress(~gone, self.sights)
        kinds[kinds == DEAD] = FREE
        self.bodies["kind"][self.bodies["kind"] == DEAD] = FREE
