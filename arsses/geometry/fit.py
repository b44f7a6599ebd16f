"""The rigid motion that best carries one set of points onto another."""

import numpy as np
from numpy.typing import ArrayLike

from arsses.geometry.pose import Pose


def rigid_fit(source: ArrayLike, target: ArrayLike) -> tuple[Pose, float]:
    """`target_from_source` by Kabsch's method, and the worst point's error. The points must not lie in one line."""
    before, after = np.asarray(source), np.asarray(target)
    u, _, vt = np.linalg.svd((after - after.mean(axis=0)).T @ (before - before.mean(axis=0)))
    rotation = u @ np.diag((1, 1, np.linalg.det(u @ vt))) @ vt
    position = after.mean(axis=0) - rotation @ before.mean(axis=0)
    misfit = np.linalg.norm(before @ rotation.T + position - after, axis=1).max()
    return Pose.from_matrix(np.column_stack([rotation, position])), float(misfit)
