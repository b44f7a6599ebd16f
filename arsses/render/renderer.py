"""Draws a view over a camera's picture."""

import string
from collections.abc import Iterable, Mapping

import moderngl
import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, Vec3
from arsses.render.actors import ActorPainter
from arsses.render.canvas import Canvas
from arsses.render.context import is_software
from arsses.render.eye import Eye
from arsses.render.layout import HudArea, Rect, lay_out_hud, lay_out_labels
from arsses.render.light import LightMeter
from arsses.render.model import load_model
from arsses.render.overlay import OverlayPainter
from arsses.render.scenery import SceneryPainter
from arsses.render.stage import Stage, Staged
from arsses.signals.frames import Frame, Pixels
from arsses.view.hud import Panel, Text
from arsses.view.scene import Burst, Label, Line, Mount, Node, Prism
from arsses.view.view import View

_CLIPS_PRELOADED = 16  # of each model
_LIGHT_ON_BLACK: Vec3 = (1.2, 1.2, 1.2)  # on see-through glasses, what is dark is not there


class Renderer:
    """Enters its context by itself. By default it multisamples on a GPU, and softens edges cheaply in software."""

    def __init__(self, context: moderngl.Context, multisample: bool | None = None) -> None:
        self._context = context
        self._stage = Stage()
        self._light = LightMeter()
        with context:
            self._multisample = not is_software(context) if multisample is None else multisample
            self._canvas = Canvas(context, (1, 1), self._multisample)
            self._actors = ActorPainter(context)
            self._scenery = SceneryPainter(context)
            self._overlay = OverlayPainter(context)

    def preload(self, models: Iterable[str] = ()) -> None:
        """Do now what would stall a frame: load these models, make the common glyphs, and compile every shader."""
        names = list(models)
        for model in map(load_model, names):
            for clip in model.clips[:_CLIPS_PRELOADED]:
                model.stance(clip, 0.0)
        # Drivers compile a shader only once it is drawn with, so rehearse everything on a tiny picture.
        frame = Frame.from_rgb(0.0, np.zeros((32, 32, 3), np.uint8))
        self.draw(_rehearsal(names), frame, Camera.typical(32, 32), Pose.looking((0, -3, 1), (0, 0, 0)), {}, 0.0)
        self.read()
        self._light = LightMeter()

    def draw(
        self,
        view: View,
        frame: Frame | None,
        camera: Camera,
        world_from_camera: Pose | None,
        mounts: Mapping[Mount, Pose],
        time: float,
        hud_area: HudArea | None = None,
    ) -> None:
        """Draw the view as it is at `time`, on its own clock. With no pose, only the HUD goes over the picture.

        `mounts` gives world_from_mount. The room is the world, unless it is given too. No frame means black.
        """
        size = frame.size if frame else (camera.width, camera.height)
        if (camera.width, camera.height) != size:
            camera = camera.resized(*size)
        area = hud_area or HudArea(Rect(0, 0, *size))
        with self._context:
            if self._canvas.size != size:
                self._canvas.release()
                self._canvas = Canvas(self._context, size, self._multisample)
            self._canvas.show(frame.rgb if frame else None)
            if world_from_camera is not None:
                staged = self._stage.set(view, mounts, time)
                eye = Eye(camera, world_from_camera.inverse())
                self._canvas.begin_scene()
                self._draw_scene(staged, eye, self._light.measure(frame.rgb) if frame else _LIGHT_ON_BLACK)
                self._canvas.end_scene()
                self._overlay.draw_vignette(view.vignette)
                self._overlay.draw_quads(
                    lay_out_labels(view.labels, staged.mounts, eye, area.smallest_text).quads, size
                )
            self._overlay.draw_quads(lay_out_hud(view.hud, area).quads, size)

    @property
    def picture(self) -> moderngl.Texture:
        """The last frame drawn, for a further pass."""
        return self._canvas.texture

    def read(self) -> Pixels:
        """The last frame drawn, as a new height x width x 3 array of RGB."""
        with self._context:
            return self._canvas.read()

    def _draw_scene(self, staged: Staged, eye: Eye, light: Vec3) -> None:
        self._context.front_face = "cw"  # the target is upside down, in OpenGL's terms
        self._context.depth_func = "<="
        seen = self._actors.see(staged, eye, light)
        self._scenery.draw_occluders(staged, eye)
        self._actors.draw_solid(seen)
        self._scenery.draw_zones(staged, eye)
        self._actors.draw_shadows(seen)
        self._scenery.draw_lines(staged, eye)
        self._actors.draw_translucent(seen)
        self._scenery.draw_walls(staged, eye)
        self._scenery.draw_bursts(staged, eye)


def _rehearsal(models: list[str]) -> View:
    corner = ((2.0, 2.0), (3.0, 2.0), (2.0, 3.0))
    return View(
        nodes=tuple(Node(f"{name} {alpha}", name, tint=(1, 1, 1, alpha)) for name in models for alpha in (1.0, 0.5)),
        labels=(Label("label", "0", meter=1.0),),
        bursts=(Burst("burst", start=-0.2),),
        hud=(Panel("centre", (Text(string.ascii_letters + string.digits + string.punctuation),)),),
        vignette=(1.0, 0.0, 0.0, 1.0),
        prisms=(Prism("occluder", corner, "occluder"), Prism("wall", corner, "wall"), Prism("zone", corner, "zone")),
        lines=(Line("line", ((0.0, 0.0, 0.0), (1.0, 0.0, 0.0))),),
    )
