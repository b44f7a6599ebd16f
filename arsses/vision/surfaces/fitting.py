"""What the surfaces ask of Open3D, made repeatable."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from arsses.geometry.pose import Floats

ON_SURFACE_M = 0.04  # how far a mapped point may lie from its surface


def library() -> Any:
    import open3d  # it takes a second, and some platforms lack it

    return open3d


def _cloud(points: Floats) -> Any:
    return library().geometry.PointCloud(library().utility.Vector3dVector(points))


def fit_plane(points: Floats) -> tuple[Floats, float]:
    """The unit normal and offset of the plane that most of three or more points lie on."""
    library().utility.random.seed(0)
    # Stopping early would make the answer depend on which thread came first.
    (*found, constant), _ = _cloud(points).segment_plane(ON_SURFACE_M, 3, 150, probability=1.0)
    normal, offset = np.array(found), -float(constant)
    for _ in range(2):  # any plane within the tolerance scores alike, so settle on the middle one
        near = points[np.abs(points @ normal - offset) < ON_SURFACE_M]
        normal = np.linalg.eigh(np.cov(near.T))[1][:, 0]
        offset = float(near.mean(axis=0) @ normal)
    return normal, offset


def clusters(points: Floats, reach: float, neighbours: int) -> list[NDArray[np.intp]]:
    """The indices of each dense group of points. Strays belong to none."""
    if not len(points):
        return []
    labels = np.array(_cloud(points).cluster_dbscan(reach, neighbours))
    return [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]


def thinned(points: Floats, spacing: float) -> Floats:
    """One point to a cell, so that a busy poster counts for its area and not for its detail."""
    return points[np.sort(np.unique(np.floor(points / spacing), axis=0, return_index=True)[1])]


def sharpest_slab(points: Floats, normals: Floats, low: float, high: float) -> tuple[Floats, float]:
    """The normal and offset at which a thin slab holds the most points beyond what the slabs beside it hold.

    Walls outnumber floors and floors outnumber walls, so RANSAC is pointed at one slab at a time.
    """
    bins = int((high - low) / ON_SURFACE_M) + 1
    places = np.floor((normals @ points.T - low) / ON_SURFACE_M).astype(int) + 3
    counts = np.array([np.bincount(row[(row >= 0) & (row < bins + 7)], minlength=bins + 7) for row in places])
    slabs = counts[:, :-1] + counts[:, 1:]
    scores = slabs[:, 3:-3] - (slabs[:, :-6] + slabs[:, 6:]) / 2
    normal, place = divmod(int(scores.argmax()), bins)
    return normals[normal], low + (place + 1) * ON_SURFACE_M


def stands_out(distances: Floats, least: int) -> bool:
    """Whether enough points lie on a surface, and far more densely than beside it."""
    gaps = np.abs(distances) / ON_SURFACE_M
    on, beside = np.count_nonzero(gaps < 1), np.count_nonzero((gaps > 2) & (gaps < 5)) / 3
    return bool(on >= max(least, 2.5 * beside))
