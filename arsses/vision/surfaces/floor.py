"""Finds the floor, and tells it from table tops."""

import numpy as np
import shapely
from scipy.spatial import KDTree

from arsses.geometry.pose import Floats
from arsses.vision.surfaces.fitting import ON_SURFACE_M, clusters, fit_plane, sharpest_slab, stands_out, thinned

_MOST_TILT = np.radians(8)
_LEAST_DROP_M, _MOST_DROP_M = 0.8, 2.3  # from the camera: in a child's hand, and held overhead
_TABLE_DROP_M = 1.25  # a plane nearer the camera than this may be furniture, unless it was walked over
_FEWEST_POINTS = 15
_LAYERS = 5
_CLEAR_M, _CLEAR_SHARE = 0.12, 0.2  # of a floor's points have nothing this near to overhead


def lowest_floor(points: Floats, walk: Floats) -> tuple[Floats, float] | None:
    eye = np.median(walk, axis=0)
    points, walk = thinned(points - eye, 0.06), walk - eye
    slopes = np.tan(np.linspace(-_MOST_TILT, _MOST_TILT, 17))
    normals = np.array([(x, y, 1.0) for x in slopes for y in slopes])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    floors, left = [], points[points[:, 2] < 0]
    for _ in range(_LAYERS):
        normal, offset = sharpest_slab(left, normals, -_MOST_DROP_M, -_LEAST_DROP_M)
        slab = np.abs(left @ normal - offset) < 2 * ON_SURFACE_M
        if slab.sum() < _FEWEST_POINTS:
            break
        normal, offset = fit_plane(left[slab])
        normal, offset = (normal, offset) if normal[2] > 0 else (-normal, -offset)
        if normal[2] > np.cos(1.3 * _MOST_TILT) and _is_floor(points, walk, normal, offset):
            floors.append((normal, offset))
        left = left[~slab]
    if not floors:
        return None
    normal, offset = min(floors, key=lambda floor: floor[1])
    return normal, offset + float(normal @ eye)


def _is_floor(points: Floats, walk: Floats, normal: Floats, offset: float) -> bool:
    heights = points @ normal - offset
    if not stands_out(heights, _FEWEST_POINTS):
        return False
    support = points[np.abs(heights) < ON_SURFACE_M, :2]
    # Strays under a floor are scattered; the legs, walls and skirting under a table top are not.
    beneath = points[(heights < -0.15) & (heights > -1.0)]
    structure = sum(len(group) for group in clusters(beneath, 0.2, 5))
    if structure > 0.3 * len(support) or len(beneath) > len(support):
        return False
    if (KDTree(points[heights > 0.3, :2]).query(support)[0] > _CLEAR_M).mean() < _CLEAR_SHARE:
        return False  # a slice through the walls, such as the lowest that the camera saw of them
    breadths = np.sqrt(np.abs(np.linalg.eigvalsh(np.cov(_central(support).T))))
    if breadths[0] < 0.2:  # a row of points along one wall fixes no plane
        return False
    walked_over = shapely.dwithin(shapely.multipoints(support), shapely.points(walk[:, :2]), 0.25).mean() > 0.25
    larger_than_a_table = breadths[0] > 0.35 and breadths[1] > 0.45
    return bool(walked_over or (larger_than_a_table and np.median(walk @ normal) - offset > _TABLE_DROP_M))


def _central(places: Floats) -> Floats:
    """Without the outermost, which may be where the plane happens to cut a far wall."""
    distances = np.linalg.norm(places - np.median(places, axis=0), axis=1)
    return np.asarray(places[distances <= 2.2 * np.median(distances)])
