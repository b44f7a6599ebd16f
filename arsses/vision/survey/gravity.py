"""Which way is up, from all that should be level.

A clue is a direction that should be level, divided by its doubt in radians.
"""

import numpy as np

from arsses.geometry.pose import Floats

IMU_DOUBT, ANCHOR_DOUBT, ROLL_DOUBT = 0.008, 0.012, 0.04
USUAL_PITCH, PITCH_DOUBT = -0.25, 0.35  # people look a little down
LEANING = 0.15  # radians past which an anchor is neither on a wall nor lying flat
_VIEWS = 60


def level_with(up: Floats) -> Floats:
    """Two unit rows at right angles to `up` and each other, which make a right-handed frame with it."""
    first = np.linalg.svd(up[None])[2][1]
    return np.array([first, np.cross(up, first) / np.linalg.norm(up)])


def first_clues(cameras: Floats, forces: Floats, anchors: Floats) -> tuple[Floats, Floats]:
    """A rough up and the clues to it, from the poses of cameras and anchors, and the accelerometer if there is one."""
    views = cameras[:: len(cameras) // _VIEWS + 1]
    clues = [views[:, :3, 0] / (ROLL_DOUBT * np.sqrt(len(views) / 4))]  # one hand's tilt is much the same throughout
    sensed = np.einsum("nij,nj->i", cameras[:, :3, :3], forces)
    if np.linalg.norm(sensed) > len(cameras):  # a tenth of gravity: less is a sensor that was mostly silent
        up = sensed / np.linalg.norm(sensed)
        clues.append(level_with(up) / IMU_DOUBT)
    else:
        up = _likeliest_up(views, anchors)
    for right, top, normal in anchors[:, :3, :3].transpose(0, 2, 1):
        if abs(normal @ up) < LEANING:
            clues.append(normal[None] / ANCHOR_DOUBT)
        elif normal @ up > np.cos(LEANING):
            clues.append(np.array([right, top]) / ANCHOR_DOUBT)
    return up, np.vstack([*clues, level_with(up) / LEANING])


def refined(up: Floats, clues: Floats) -> Floats:
    """The direction that best fits the clues, minding less those that disagree."""
    weights = np.ones(len(clues))
    for _ in range(6):
        best = np.linalg.eigh((clues.T * weights) @ clues)[1][:, 0]
        up = best * np.sign(best @ up)
        weights = 1 / (1 + (clues @ up / 2) ** 2)
    return up


def _likeliest_up(views: Floats, anchors: Floats) -> Floats:
    """Of the cameras' own up and the anchors' axes, the one that leaves cameras level and anchors upright or flat."""
    heads = -views[:, :3, 1].mean(axis=0)
    axes = anchors[:, :3, :3].transpose(0, 2, 1).reshape(-1, 3)
    steadiest = np.linalg.eigh(views[:, :3, 0].T @ views[:, :3, 0])[1][:, 0]
    options = np.vstack([heads / np.linalg.norm(heads), steadiest, axes])
    options *= np.where(options @ heads < 0, -1, 1)[:, None]
    rolls = ((options @ views[:, :3, 0].T / ROLL_DOUBT) ** 2).mean(axis=1)
    pitches = ((np.arcsin(np.clip(options @ views[:, :3, 2].T, -1, 1)).mean(axis=1) - USUAL_PITCH) / PITCH_DOUBT) ** 2
    tilts = np.arccos(np.clip(options @ anchors[:, :3, 2].T, -1, 1))
    leans = np.minimum(np.minimum(tilts, abs(tilts - np.pi / 2)) / (LEANING / 3), 2.5) ** 2
    return np.asarray(options[np.argmin(rolls + pitches + leans.sum(axis=1))])
