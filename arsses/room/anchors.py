"""What an anchor is called, where it is and which way it faces."""

import numpy as np

from arsses.codes.anchors import Anchor
from arsses.codes.payload import parse
from arsses.geometry.pose import Floats, Vec3


def anchor_name(anchor: Anchor) -> str:
    return name_of_code(anchor.text)


def name_of_code(text: str) -> str:
    payload = parse(text)
    return f"Anchor {payload.number}" if payload else " ".join(text.split())[:16]


def anchor_centre(anchor: Anchor) -> Vec3:
    x, y, z = (sum(axis) / 4 for axis in zip(*anchor.corners, strict=True))
    return x, y, z


def anchor_normal(anchor: Anchor) -> Floats:
    """The unit vector out of its printed face."""
    top_left, top_right, _, bottom_left = np.array(anchor.corners)
    normal = np.cross(bottom_left - top_left, top_right - top_left)
    return np.asarray(normal / (np.linalg.norm(normal) or 1.0))
