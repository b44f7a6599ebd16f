"""What the tracker knows after one frame."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from arsses.geometry.pose import Floats, Pose
from arsses.signals.frames import Frame

if TYPE_CHECKING:
    from arsses.geometry.camera import Camera


@dataclass(frozen=True)
class Marker:
    """A code that is in sight, or whose place is known.

    Its frame has the origin at the symbol's centre, x to its right, y to its top and z out of the paper.
    """

    text: str
    size: float  # the symbol's side in metres
    world_from_marker: Pose | None  # None while the camera is lost
    corners: Floats | None  # 4 x 2 pixels of the frame as it came in; None when out of the picture
    seen: bool  # its pattern was found in this very frame
    resting: bool  # pinned to the world, rather than being moved


@dataclass(frozen=True)
class Tracking:
    frame: Frame  # flipped back if the camera mirrors; `camera` and the poses belong to this picture
    camera: Camera  # calibrated, or the present estimate
    world_from_camera: Pose | None  # at the middle row's exposure; None when lost
    markers: tuple[Marker, ...] = ()
    mirrored: bool = False
    features: int = 0  # natural features that support the pose
    error_px: float = 0.0  # their median reprojection error, codes included
    warnings: tuple[str, ...] = ()  # for the player: too dark, an anchor was moved
