"""A camera's intrinsics. Pixel (0, 0) is the centre of the first pixel; x is right, y down and z forward."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from arsses.errors import UserError
from arsses.geometry.lens import project_all, unproject_all
from arsses.geometry.pose import Floats

TYPICAL_FOCAL = 0.75  # of the longer side: a 67 degree view, between webcams and phones


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float
    radial: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)
    tangential: tuple[float, float] = (0.0, 0.0)
    fisheye: bool = False  # the radial terms bend the angle (Kannala-Brandt), not its tangent (Brown)
    readout: float | None = None  # seconds from the first row's exposure to the last's, where known

    @classmethod
    def typical(cls, width: int, height: int) -> Camera:
        """A first guess for a camera that was never calibrated."""
        focal = TYPICAL_FOCAL * max(width, height)
        return cls(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2)

    @property
    def matrix(self) -> Floats:
        return np.array([[self.fx, 0.0, self.cx], [0.0, self.fy, self.cy], [0.0, 0.0, 1.0]])

    @cached_property
    def reach(self) -> float:
        """The squared undistorted radius past which the polynomial folds back into the picture."""
        r2 = np.linspace(0.0, math.pi if self.fisheye else 6.0, 600) ** 2
        k1, k2, k3, k4 = self.radial
        rising = 1 + r2 * (3 * k1 + r2 * (5 * k2 + r2 * (7 * k3 + r2 * 9 * k4))) > 0
        return float(r2[np.logical_and.accumulate(rising)][-1])

    @cached_property
    def lens(self) -> Floats:
        """The parameters as the kernels in `geometry.lens` take them."""
        return np.array([self.fx, self.fy, self.cx, self.cy, self.fisheye, *self.radial, *self.tangential, self.reach])

    def project(self, points: ArrayLike) -> Floats:
        """Pixels (..., 2) of camera-frame points (..., 3); NaN for those that the lens cannot see."""
        array = np.ascontiguousarray(points, np.float64)
        return project_all(self.lens, array.reshape(-1, 3)).reshape(*array.shape[:-1], 2)

    def rays(self, pixels: ArrayLike) -> Floats:
        """Unit rays (..., 3) through pixels (..., 2)."""
        array = np.ascontiguousarray(pixels, np.float64)
        return unproject_all(self.lens, array.reshape(-1, 2)).reshape(*array.shape[:-1], 3)

    def mirrored(self) -> Camera:
        """The camera of the same pictures flipped left to right."""
        return replace(self, cx=self.width - 1 - self.cx, tangential=(self.tangential[0], -self.tangential[1]))

    def resized(self, width: int, height: int) -> Camera:
        """The same camera at another resolution of the same shape."""
        across, down = width / self.width, height / self.height
        if not math.isclose(across, down, rel_tol=0.01):
            raise UserError(
                f"The camera was calibrated at {self.width}x{self.height} but the picture is {width}x{height}, "
                "another shape: calibrate it at that size, or leave the camera file out."
            )
        return replace(
            self,
            width=width,
            height=height,
            fx=self.fx * across,
            fy=self.fy * down,
            cx=(self.cx + 0.5) * across - 0.5,
            cy=(self.cy + 0.5) * down - 0.5,
        )
