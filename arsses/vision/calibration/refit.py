"""Expressing one lens model in the terms of another."""

from dataclasses import replace

import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats

ORDINARY_REACH_RADIANS = np.radians(60)  # five numbers cannot follow a fisheye much further from its axis


def pixel_grid(camera: Camera, across: int = 32) -> Floats:
    """Pixels (n, 2) spread over the whole picture."""
    u, v = np.meshgrid(np.linspace(0, camera.width - 1, across), np.linspace(0, camera.height - 1, across))
    return np.column_stack([u.ravel(), v.ravel()])


def with_distortion_fitted(camera: Camera, rays: Floats, pixels: Floats, terms: int = 4) -> Camera:
    """The camera with the same matrix and model whose distortion best sends these rays to these pixels."""
    pinhole = replace(camera, radial=(0.0, 0.0, 0.0, 0.0), tangential=(0.0, 0.0))
    centre, focal = (camera.cx, camera.cy), (camera.fx, camera.fy)
    straight = (pinhole.project(rays) - centre) / focal
    seen = np.isfinite(straight[:, 0])
    x, y = straight[seen].T
    r2 = x * x + y * y
    # Distortion is linear in its coefficients: a column holds one coefficient's effect on every x, then every y.
    columns = [np.r_[x, y] * np.r_[r2, r2] ** (power + 1) for power in range(terms)]
    columns += [np.r_[2 * x * y, r2 + 2 * y * y], np.r_[r2 + 2 * x * x, 2 * x * y]]
    bend = ((pixels - centre) / focal - straight)[seen].T.ravel()
    *radial, p1, p2 = np.linalg.lstsq(np.column_stack(columns), bend)[0].tolist()
    k1, k2, k3, k4 = radial + [0.0] * (4 - terms)
    return replace(camera, radial=(k1, k2, k3, k4), tangential=(p1, p2))


def ordinary_approximation(camera: Camera) -> Camera:
    """The closest camera that OpenCV's five distortion numbers can describe."""
    if not camera.fisheye and not camera.radial[3]:
        return camera
    rays = camera.rays(pixel_grid(camera, 64))
    rays = rays[rays[:, 2] > np.cos(ORDINARY_REACH_RADIANS)]
    pixels = camera.project(rays)
    seen = np.isfinite(pixels[:, 0])
    return with_distortion_fitted(replace(camera, fisheye=False), rays[seen], pixels[seen], terms=3)
