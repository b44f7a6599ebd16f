"""Draws a view for a headset's screen: one picture, two through lenses, or two on black."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import cv2
import moderngl
import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.render.gl import Stream, set_state
from arsses.render.gltf import Singles
from arsses.render.optics import SIDES, Glasses, Lenses, Profile, flat_mesh, glasses_eye, lens_mesh, sweet_spot
from arsses.render.renderer import Renderer
from arsses.signals.frames import Frame, Pixels
from arsses.view.scene import Mount
from arsses.view.view import View


class HeadsetRenderer:
    """Draws as `Renderer` does. With `display`, the context is a window's and the picture goes straight to it."""

    def __init__(
        self, context: moderngl.Context, profile: Profile, screen: tuple[int, int], display: bool = False
    ) -> None:
        self._context, self._profile, self._screen, self._display = context, profile, screen, display
        self._renderer = Renderer(context)
        self.camera_from_glasses = Pose()
        with context:
            self._warp = Stream(context, "warp", place=2, source=2, margin=1)
            self._target = context.screen if display else context.simple_framebuffer(screen)
            self._target.viewport = self._target.scissor = (0, 0, *screen)
            self._warp.set(flip=-1.0 if display else 1.0)

    def preload(self, models: Iterable[str] = ()) -> None:
        self._renderer.preload(models)

    def draw(
        self,
        view: View,
        frame: Frame,
        camera: Camera,
        world_from_camera: Pose | None,
        mounts: Mapping[Mount, Pose],
        time: float,
    ) -> None:
        profile = self._profile
        with self._context:
            self._target.clear(alpha=1.0)
            if isinstance(profile, Glasses):
                for side in SIDES:
                    eye = glasses_eye(profile, self._screen, side)
                    pose = world_from_camera and world_from_camera @ self.camera_from_glasses @ eye.glasses_from_eye
                    self._renderer.draw(view, None, eye.camera, pose, mounts, time, eye.hud_area)
                    self._project(flat_mesh(side / 2, 0.5, 1.0))
            else:
                camera = camera.resized(*frame.size)
                area = sweet_spot(camera) if isinstance(profile, Lenses) else None
                self._renderer.draw(view, frame, camera, world_from_camera, mounts, time, area)
                self._project(_passthrough_mesh(profile, camera, self._screen))

    def read(self) -> Pixels:
        with self._context:
            data = self._target.read((0, 0, *self._screen), components=4)
        rgba = np.frombuffer(data, np.uint8).reshape(*self._screen[::-1], 4)
        return np.asarray(cv2.cvtColor(rgba[::-1] if self._display else rgba, cv2.COLOR_RGBA2RGB), np.uint8)

    def _project(self, mesh: Singles) -> None:
        self._target.use()
        set_state(self._context, test_depth=False)
        self._context.disable(moderngl.BLEND)
        self._renderer.picture.use()
        self._warp.draw(mesh)


@lru_cache(maxsize=2)
def _passthrough_mesh(profile: Profile, camera: Camera, screen: tuple[int, int]) -> Singles:
    if isinstance(profile, Lenses):
        return np.concatenate([lens_mesh(profile, camera, screen, side) for side in SIDES])
    wider = camera.width / camera.height / (screen[0] / screen[1])
    return flat_mesh(0.0, min(wider, 1.0), min(1 / wider, 1.0))
