"""Poses from flat squares. Every view of one has two, mirror images about the line of sight."""

import math

import cv2
import numpy as np

from arsses.geometry.lens import unproject_all
from arsses.geometry.pose import Floats, Pose
from arsses.vision.markers.alignment import Alignment, side_px
from arsses.vision.markers.code import CORNERS, Code
from arsses.vision.motion.solver import OUTLIER, Belief, Solution, loosened, measurements, solve
from arsses.vision.small import difference, inverse, length, transformed

DECISIVE = 8.0  # a lead in cost (squared standard deviations) that rules the other pose out
UNKNOWN_SPIN = np.zeros(3), 0.4


def pose_of_corners(corners: Floats) -> Floats:
    """world_from_marker that best fits four corners."""
    centre = corners.mean(axis=0)
    left, _, right = np.linalg.svd((corners - centre).T @ CORNERS)
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = left @ np.diag([1, 1, np.linalg.det(left @ right)]) @ right, centre
    return pose


def both_ways(points: Floats, rays: Floats) -> list[Floats]:
    """Rough marker_from_camera poses, worked out in a view aimed at the code so that any lens will do."""
    camera_from_view = Pose.looking((0, 0, 0), tuple(rays.mean(axis=0)), (0, -1, 0)).matrix()
    rays = rays @ camera_from_view[:3, :3]
    _, turns, shifts, _ = cv2.solvePnPGeneric(
        points, rays[:, :2] / rays[:, 2:], np.eye(3), np.zeros(4), flags=cv2.SOLVEPNP_IPPE
    )
    poses = []
    for turn, shift in zip(turns, shifts, strict=True):
        view_from_marker = np.eye(4)
        view_from_marker[:3, :3], view_from_marker[:3, 3] = cv2.Rodrigues(turn)[0], shift.ravel()
        if np.isfinite(view_from_marker).all():
            poses.append(inverse(camera_from_view @ view_from_marker))
    return poses


def _belief(pose: Floats, motion: Floats, spin_doubt: float, speed_doubt: float) -> Belief:
    rates = np.concatenate([motion[:3], pose[:3, :3] @ motion[3:6], motion[6:]])
    return Belief(pose, rates, np.diag(np.repeat([1.0, 1.0, spin_doubt**-2, speed_doubt**-2], 3)))


def apparent_spin(optics: Floats, codes: list[Code]) -> tuple[Floats, float]:
    """The camera's spin and its doubt, if turning is all that moves the codes across the picture."""
    for code in codes:
        if code.found and code.pixel_speed is not None:
            middle = code.found.corners.mean(axis=0)
            now, soon = unproject_all(optics, np.array([middle, middle + code.pixel_speed / 100]))
            spin = np.cross(soon, now) * 100
            return spin, 0.06 + 0.2 * length(spin)
    return UNKNOWN_SPIN


def planar_poses(optics: Floats, motion: Floats, code: Code, found: Alignment) -> list[Solution]:
    """marker_from_camera both ways, the likelier first."""
    rows = measurements(code.points, found.points, found.covariances)
    solutions = [
        solve(optics, _belief(pose, motion, 0.1, 0.05), rows, slack=9)
        for pose in both_ways(code.points, unproject_all(optics, found.points))
    ]
    return sorted(solutions, key=lambda solution: solution.cost)


def locate(
    optics: Floats, placed: list[tuple[Code, Alignment, Floats]], spin: tuple[Floats, float]
) -> tuple[Solution, float] | None:
    """The camera's pose from codes and their world_from_marker, and its doubt in metres.

    The doubt covers any other pose that explains them nearly as well. `spin` comes with its own doubt: a rolling
    shutter skews a code just as a tilt would.
    """
    rows = np.vstack(
        [measurements(transformed(pose, code.points), found.points, found.covariances) for code, found, pose in placed]
    )
    motion = np.array([*spin[0], 0, 0, 0, 0, 0, 0])
    solutions = []
    for code, found, pose in sorted(placed, key=lambda entry: -side_px(entry[1].corners))[:3]:
        for marker_from_camera in both_ways(code.points, unproject_all(optics, found.points)):
            belief = _belief(pose @ marker_from_camera, motion, spin[1], 0.3)
            rough = solve(optics, belief, loosened(rows, 1.0), slack=27)
            agreeing = np.repeat(rough.errors.reshape(-1, 4).max(axis=1) < OUTLIER, 4)
            fine = solve(optics, belief, rows[agreeing], rough.step, slack=27)
            if agreeing.any():
                solutions.append(fine._replace(cost=fine.cost + 100 * float((~agreeing).sum())))
    if not solutions:
        return None
    best = min(solutions, key=lambda solution: solution.cost)
    doubt = math.sqrt(abs(np.linalg.inv(best.information)[3:6, 3:6].trace()))
    rivals = (length(difference(best.pose, other.pose)[3:]) for other in solutions if other.cost < best.cost + DECISIVE)
    return best, max(doubt, *rivals)
