"""Recognise where the camera is, from nothing: ORB features matched against those of remembered keyframes."""

from typing import NamedTuple

import cv2
import numpy as np

from arsses.geometry.lens import FX, unproject_all
from arsses.geometry.pose import Floats
from arsses.signals.frames import Pixels
from arsses.vision.features.corners import finest_level
from arsses.vision.pyramid import Pyramid
from arsses.vision.small import inverse

FEWEST_MATCHES = 12


class Look(NamedTuple):
    """What a picture looks like."""

    pixels: Floats
    descriptors: Pixels


class Place(NamedTuple):
    points: Floats  # in its keyframe's axes, their depths interpolated from the map's
    descriptors: Pixels


def look_of(pyramid: Pyramid) -> Look:
    level = finest_level(*pyramid[0].shape)
    orb = cv2.ORB.create(400, 1.3, 3, edgeThreshold=19, fastThreshold=10)
    keypoints, descriptors = orb.detectAndCompute(pyramid[level], None)
    if not keypoints:
        return Look(np.zeros((0, 2)), np.zeros((0, 32), np.uint8))
    return Look(np.asarray(cv2.KeyPoint.convert(keypoints), np.float64) * 2**level, np.asarray(descriptors, np.uint8))


def likely_poses(optics: Floats, look: Look, places: list[tuple[Floats, Place]], most: int) -> list[Floats]:
    """Rough, unverified world_from_camera poses, from `places` and their keyframes' poses."""
    rays = unproject_all(optics, look.pixels)
    ahead = rays[:, 2] > 0.3
    flat, descriptors = rays[ahead, :2] / rays[ahead, 2:], look.descriptors[ahead]
    if len(flat) < FEWEST_MATCHES:
        return []
    matcher, pairings = cv2.BFMatcher(cv2.NORM_HAMMING), []
    for pose, place in places:
        nearest = matcher.knnMatch(descriptors, place.descriptors, 2)
        pairs = [(a.queryIdx, a.trainIdx) for a, b in nearest if a.distance < min(0.8 * b.distance, 64)]
        if len(pairs) >= FEWEST_MATCHES:
            pairings.append((np.array(pairs), pose, place))
    poses = []
    for matched, pose, place in sorted(pairings, key=lambda pairing: -len(pairing[0]))[:most]:
        found, turn, shift, inliers = cv2.solvePnPRansac(
            place.points[matched[:, 1]], flat[matched[:, 0]], np.eye(3), np.zeros(4),
            iterationsCount=150, reprojectionError=6 / optics[FX], flags=cv2.SOLVEPNP_AP3P,
        )  # fmt: skip
        if found and len(inliers) >= FEWEST_MATCHES:
            seen, known = matched[np.asarray(inliers, np.int64).ravel()].T
            turn, shift = cv2.solvePnPRefineLM(place.points[known], flat[seen], np.eye(3), np.zeros(4), turn, shift)
            camera_from_keyframe = np.eye(4)
            camera_from_keyframe[:3, :3], camera_from_keyframe[:3, 3] = cv2.Rodrigues(turn)[0], shift.ravel()
            if np.isfinite(camera_from_keyframe).all():
                poses.append(pose @ inverse(camera_from_keyframe))
    return poses
