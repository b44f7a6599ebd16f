"""The feature map as a room file holds it: plain arrays, tied to no camera.

It keeps small patches round each feature and ORB descriptors, never a picture of the room.
"""

from collections.abc import Mapping

import numpy as np

from arsses.errors import UserError
from arsses.geometry.pose import Floats
from arsses.vision.features.patches import SCALES, STORED
from arsses.vision.mapping.atlas import FEATURE, KEYFRAME, MARKER, Atlas, Records
from arsses.vision.mapping.mapper import Mapper
from arsses.vision.mapping.places import FEWEST_MATCHES, Place

SavedMap = Mapping[str, Records]
VERSION = 1
MOST_KEYFRAMES, MOST_FEATURES = 400, 12_000
PLACED = 0.1  # the most doubt in a saved feature's nearness, as a share of it
_LARGEST = 1e8
_OF_A_FEATURE: dict[str, tuple[int, ...]] = {
    "host": (),
    "ray": (3,),
    "axes": (2, 3),
    "nearness": (),
    "doubt": (),
    "span": (),
    "hits": (),
}
_SHAPES: dict[str, Mapping[str, tuple[int, ...]]] = {  # the first of each group gives the group's length
    "poses": {"poses": (4, 4)},
    "host": {**_OF_A_FEATURE, "patches": (SCALES, STORED * STORED)},
    "place": {"place": (), "place_points": (3,), "place_descriptors": (32,)},
}


def placed_features(mapper: Mapper) -> Records:
    """The ids of the features whose depth is known, the most often seen first."""
    ids = mapper.atlas.features()
    points = mapper.atlas.points.take(ids)
    sound = (points["doubt"] < PLACED * points["nearness"]) & (points["hits"] >= 4)
    return np.asarray(ids[sound][np.argsort(-points["hits"][sound], kind="stable")][:MOST_FEATURES])


def save(mapper: Mapper, room_from_world: Floats) -> SavedMap:
    atlas, ids = mapper.atlas, placed_features(mapper)
    points = atlas.points.take(ids)
    slots = np.union1d(points["host"], np.array(list(mapper.places), np.int64))
    places = [(np.searchsorted(slots, slot), _off_codes(atlas, slot, place)) for slot, place in mapper.places.items()]
    return {
        "version": np.array([VERSION]),
        "poses": room_from_world @ atlas.bodies["pose"][slots],
        **{name: np.array(points[name]) for name in _OF_A_FEATURE},
        "host": np.searchsorted(slots, points["host"]),
        "patches": atlas.patches[ids],
        "place": np.array([index for index, place in places for _ in place.points], np.int32),
        "place_points": np.vstack([np.zeros((0, 3)), *(place.points for _, place in places)]).astype(np.float32),
        "place_descriptors": np.vstack([np.zeros((0, 32), np.uint8), *(place.descriptors for _, place in places)]),
    }


def _off_codes(atlas: Atlas, slot: int, place: Place) -> Place:
    """Without the descriptors on and round codes, which would outvote the room if one were moved."""
    pose, corners = atlas.bodies["pose"][slot], atlas.points[atlas.points["kind"] == MARKER]
    centres = (atlas.bodies["pose"][corners["host"], :3, 3] - pose[:3, 3]) @ pose[:3, :3]
    rays = place.points / np.linalg.norm(place.points, axis=1, keepdims=True)
    beside = np.linalg.norm(np.cross(rays[:, None], centres), axis=2)
    covered = (beside < 3 * np.linalg.norm(corners["ray"], axis=1)) & (rays @ centres.T > 0)
    return Place(*(part[~covered.any(axis=1)] for part in place))


def restore(saved: SavedMap, mapper: Mapper) -> None:
    _check(saved)
    atlas = mapper.atlas
    slots = np.array([atlas.add_body(KEYFRAME, pose) for pose in saved["poses"]], np.int64)
    atlas.bodies["saved"][slots] = True
    ids = atlas.add_points(FEATURE, 0, len(saved["host"]))
    for name in _OF_A_FEATURE:
        atlas.points[name][ids] = saved[name]
    atlas.points["host"][ids], atlas.points["guess"][ids] = slots[saved["host"]], saved["nearness"]
    atlas.points["tried"][ids], atlas.patches[ids] = -1, saved["patches"]
    for index in np.unique(saved["place"]).tolist():
        if (own := saved["place"] == index).sum() >= FEWEST_MATCHES:
            points, descriptors = saved["place_points"][own], saved["place_descriptors"][own]
            mapper.places[int(slots[index])] = Place(points.astype(np.float64), descriptors)


def _check(saved: SavedMap) -> None:
    """The kernels check no bounds, so nothing unsound may reach them."""
    version = saved.get("version", np.zeros(0)).ravel().tolist()
    if version and isinstance(version[0], int) and version[0] > VERSION:
        raise UserError("The room's map is from a newer ARsses: upgrade to use it.")
    sound = version == [VERSION] and all(
        name in saved
        and saved[name].dtype.kind in "iuf"
        and saved[name].shape == (*saved[first].shape[:1], *shape)
        and saved[name].ndim
        and ((saved[name] > -_LARGEST) & (saved[name] < _LARGEST)).all()
        for first, group in _SHAPES.items()
        for name, shape in group.items()
    )
    sound = sound and saved["patches"].dtype == saved["place_descriptors"].dtype == np.uint8
    sound = sound and len(saved["poses"]) <= MOST_KEYFRAMES and len(saved["host"]) <= MOST_FEATURES
    sound = sound and all((saved[name] > 0).all() for name in ("nearness", "span")) and bool((saved["hits"] >= 0).all())
    if not sound or not all(
        saved[name].dtype.kind == "i" and ((saved[name] >= 0) & (saved[name] < len(saved["poses"]))).all()
        for name in ("host", "place")
    ):
        raise UserError("The room's map is damaged: survey the room again with `arsses calibrate room`.")
