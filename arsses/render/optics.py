"""What a headset does to a picture: its profile, the mesh that undoes its lenses, and its eyes. No OpenGL."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats, Pose, Vec3
from arsses.render.gltf import Singles
from arsses.render.layout import SMALLEST_IN_A_HEADSET, HudArea, Rect

HUD_DEPTH_M = 1.5  # where the eyes meet on the HUD, and on a single camera's picture
SIDES = (-1, 1)  # the left eye and the right
_SWEET_SPOT = (0.46, 0.36)  # tangents across and down, within which a simple lens is sharp
_GLASSES_HUD = 0.9  # of the display, whose corners are blurred and often cut off
_CELLS = 40

_Side = Annotated[int, Meta(ge=64, le=8192)]
_Angle = Annotated[float, Meta(ge=10, le=80)]
_Spacing = Annotated[float, Meta(ge=0.04, le=0.09)]
_Offset = Annotated[float, Meta(ge=-0.25, le=0.25)]
_Coefficient = Annotated[float, Meta(ge=0, le=2)]


class _Profile(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    version: int = 1
    screen: tuple[_Side, _Side] = (1920, 1080)  # of a video; a display is drawn at its own size
    note: str = ""


class Mono(_Profile, frozen=True, tag="mono"):
    """One picture for both eyes."""


class Lenses(_Profile, frozen=True, kw_only=True, tag="side-by-side"):
    """A screen behind two lenses, described as Cardboard viewers are."""

    screen_width_m: Annotated[float, Meta(ge=0.08, le=0.4)]
    screen_to_lens_m: Annotated[float, Meta(ge=0.02, le=0.2)]
    lens_spacing_m: _Spacing
    view_degrees: tuple[_Angle, _Angle, _Angle, _Angle]  # outward, inward, down and up
    distortion: tuple[_Coefficient, _Coefficient]


class Glasses(_Profile, frozen=True, kw_only=True, tag="see-through"):
    """Their frame is between the eyes: x right, y down, z forward."""

    diagonal_degrees: _Angle
    eye_spacing_m: _Spacing = 0.063
    camera_at_m: tuple[_Offset, _Offset, _Offset] = (0.0, -0.045, 0.04)


Profile = Mono | Lenses | Glasses


class GlassesEye(NamedTuple):
    camera: Camera
    glasses_from_eye: Pose
    hud_area: HudArea


def glasses_eye(glasses: Glasses, screen: tuple[int, int], side: int) -> GlassesEye:
    """Its picture keeps the profile's shape, since glasses stretch each half of any signal over a whole display."""
    width, height = round(glasses.screen[0] / 2 * screen[1] / glasses.screen[1]), screen[1]
    focal = math.hypot(width, height) / 2 / math.tan(math.radians(glasses.diagonal_degrees) / 2)
    offset: Vec3 = (side * glasses.eye_spacing_m / 2, 0.0, 0.0)
    middle = width / 2 - focal * offset[0] / HUD_DEPTH_M
    across, down = _GLASSES_HUD * (width / 2 - abs(middle - width / 2)), _GLASSES_HUD * height / 2
    area = HudArea(Rect(middle - across, height / 2 - down, middle + across, height / 2 + down))
    return GlassesEye(Camera(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2), Pose(offset), area)


def sweet_spot(camera: Camera) -> HudArea:
    """The part of a camera's picture that lenses show sharply."""
    across, down = _SWEET_SPOT[0] * camera.fx, _SWEET_SPOT[1] * camera.fy
    right, bottom = min(camera.cx + across, camera.width), min(camera.cy + down, camera.height)
    return HudArea(Rect(max(camera.cx - across, 0), max(camera.cy - down, 0), right, bottom), SMALLEST_IN_A_HEADSET)


def lens_mesh(lenses: Lenses, camera: Camera, screen: tuple[int, int], side: int) -> Singles:
    """Triangles for warp.vert over one half of the screen, which show the picture at life size through its lens."""
    places = _grid(_CELLS) * (1, 2) + (min(side, 0), -1)
    half_screen_m = lenses.screen_width_m / 2 * np.array((1, screen[1] / screen[0]))
    flat = (places * half_screen_m - (side * lenses.lens_spacing_m / 2, 0)) / lenses.screen_to_lens_m
    r2 = (flat**2).sum(axis=1, keepdims=True)
    tangents = flat * (1 + r2 * (lenses.distortion[0] + r2 * lenses.distortion[1]))
    outward, inward, down, up = np.tan(np.radians(lenses.view_degrees))
    x, y = tangents[:, 0] * side, tangents[:, 1]
    within_lens = np.min([outward - x, inward + x, down - y, up + y], axis=0)
    converged = tangents + np.array((side * lenses.lens_spacing_m / 2 / HUD_DEPTH_M, 0))
    pixels = camera.project(np.column_stack([converged, np.ones(len(places))]))
    rows = np.column_stack([places, (pixels + 0.5) / (camera.width, camera.height), within_lens]).reshape(-1, 3, 5)
    return rows[np.isfinite(rows).all(axis=(1, 2))].reshape(-1, 5).astype(np.float32)


def flat_mesh(centre: float, half_width: float, half_height: float) -> Singles:
    """Triangles for warp.vert that show the whole picture unbent. The screen runs from -1 to 1."""
    corners = _grid(1)
    places = (2 * corners - 1) * (half_width, half_height) + (centre, 0)
    return np.column_stack([places, corners, np.ones(len(corners))]).astype(np.float32)


def _grid(cells: int) -> Floats:
    """The corners of triangles that tile the unit square."""
    origins = np.indices((cells, cells)).reshape(2, -1, 1).transpose(1, 2, 0)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])
    return np.asarray((origins + corners).reshape(-1, 2) / cells, np.float64)
