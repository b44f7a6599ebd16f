"""A view, staged and laid out for one phone's screen, as the draw calls that its page makes."""

import math
import string
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, cast

import moderngl
import numpy as np
from msgspec import Struct, structs

from arsses.geometry.camera import Camera
from arsses.geometry.pose import ORIGIN, Pose, Vec3, rotate
from arsses.hub.headsets import find_headset
from arsses.hub.web.messages import Screen, Viewer, pack
from arsses.hub.web.recorder import Blob, Draw, Drift, Recorder, Recording
from arsses.render.actors import ActorPainter, Seen
from arsses.render.eye import Eye
from arsses.render.gl import Stream
from arsses.render.gltf import Singles
from arsses.render.glyphs import atlas
from arsses.render.layout import HudArea, Rect, lay_out_hud, lay_out_labels
from arsses.render.model import load_model
from arsses.render.optics import SIDES, Lenses, lens_mesh, sweet_spot
from arsses.render.overlay import OverlayPainter
from arsses.render.scenery import SceneryPainter
from arsses.render.stage import Stage, Staged
from arsses.view.scene import Mount, Node, on_node
from arsses.view.view import View

AHEAD_SECONDS = 0.15  # to the second stance that a page blends towards; painter.js knows it too
SCENES_REMEMBERED = 8  # by a page, whose blobs need not be sent again
_TURN_RAD = 0.45  # by which a phone may turn before its next scene comes
_CARRIED = Drift(carried=True)


class Outlook(NamedTuple):
    """All that one picture is drawn from."""

    view: View
    camera: Camera
    world_from_camera: Pose | None
    mounts: Mapping[Mount, Pose]
    light: Vec3 = (1.0, 1.0, 1.0)
    carried: frozenset[Mount] = frozenset()  # those that turn with the phone: its own head and wand
    predicted: bool = False  # the page carries it forward over its live picture, rather than showing the frame


class Scene(Struct):
    """Goes before the blobs that are new."""

    number: int
    posed: bool
    predicted: bool
    lens: tuple[float, float, float, float]  # fx, fy, cx and cy on the screen
    draws: list[Draw]
    warp: Blob | None  # triangles that bend the finished picture for a viewer
    kept: list[Blob]  # from the scene that the page said it has
    sent: list[tuple[Blob, int]]  # each with its length in bytes


class Studio:
    """The painters, which every phone shares."""

    def __init__(self) -> None:
        self.recorder = Recorder()
        context = cast(moderngl.Context, self.recorder)
        self._actors, self._scenery = ActorPainter(context), SceneryPainter(context)
        self._overlay = OverlayPainter(context)
        Stream(context, "picture").generate(0)
        Stream(context, "warp", place=2, source=2, margin=1).generate(0)
        self.picture, self.warp = (draw.array for draw in self.recorder.recording.draws)
        for character in string.printable.strip():  # each new glyph has every page fetch the atlas again
            atlas().glyph(character)

    def preload(self, models: Iterable[str]) -> list[str]:
        """Do now what would stall a scene, and return the arrays that a page should fetch before it needs them."""
        nodes = tuple(Node(name, name) for name in models)
        for model in (load_model(node.model) for node in nodes):
            for clip in model.clips:
                model.stance(clip, 0.0)
        outlook = Outlook(View(nodes=nodes), Camera.typical(64, 64), Pose(), {})
        drawn = [draw.array for draw in self.record(outlook, Screen(64, 64), Stage()).draws]
        return list(dict.fromkeys(self.recorder.streams + drawn))

    def record(self, outlook: Outlook, screen: Screen, stage: Stage) -> Recording:
        view, recorder, area = outlook.view, self.recorder, _hud_area(outlook.camera, screen)
        recorder.recording = Recording()
        if outlook.world_from_camera is not None:
            staged = stage.set(view, outlook.mounts, view.time)
            eye = Eye(filling(outlook.camera, screen), outlook.world_from_camera.inverse())
            self._record_scene(outlook, staged, eye)
            recorder.drift = _CARRIED
            self._overlay.draw_vignette(view.vignette)
            self._record_quads(lay_out_labels(view.labels, staged.mounts, eye, area.smallest_text).quads, screen, None)
        hud = tuple(panel for panel in view.hud if not (panel.legend and screen.controls))
        self._record_quads(lay_out_hud(hud, area).quads, screen, _CARRIED)
        return recorder.recording

    def _record_scene(self, outlook: Outlook, staged: Staged, eye: Eye) -> None:
        """The passes of `Renderer`, in parts, so that each draw has its own drift."""
        carried = set(outlook.carried)
        for node in staged.view.nodes:
            if node.mount in carried:
                carried.add(on_node(node.id))
        seen = self._actors.see(staged, eye, outlook.light, _TURN_RAD * outlook.predicted)
        drifts = [(one, self._drift(one, staged.time, carried) if outlook.predicted else None) for one in seen]
        parts = list(_parts(staged, carried)) if outlook.predicted else [(staged, None)]

        def actors(draw: Callable[[list[Seen]], None], order: int = 1) -> None:
            for one, self.recorder.drift in drifts[::order]:
                draw([one])

        def scenery(draw: Callable[[Staged, Eye], None]) -> None:
            for part, self.recorder.drift in parts:
                draw(part, eye)

        scenery(self._scenery.draw_occluders)
        actors(self._actors.draw_solid)
        scenery(self._scenery.draw_zones)
        actors(self._actors.draw_shadows)
        scenery(self._scenery.draw_lines)
        actors(self._actors.draw_translucent, -1)
        scenery(self._scenery.draw_walls)
        scenery(self._scenery.draw_bursts)

    def _drift(self, seen: Seen, now: float, carried: set[Mount]) -> Drift:
        node, model = seen.actor.node, seen.actor.model
        velocity = None if node.velocity == ORIGIN else rotate(seen.eye_from_mount.rotation, node.velocity)
        later = model.stance(node.clip, (now + AHEAD_SECONDS - node.clip_start) * node.clip_speed, node.once)
        palette = self.recorder.recording.blob(later.palette.astype(np.float32).tobytes())
        return Drift(node.mount in carried, velocity, palette=palette)

    def _record_quads(self, quads: Singles, screen: Screen, drift: Drift | None) -> None:
        self.recorder.drift, self.recorder.repeat = drift, 6
        self._overlay.draw_quads(quads, (screen.width, screen.height))
        self.recorder.repeat = 1


class Projector:
    """Makes one page's scenes, leaving out the blobs that it has."""

    def __init__(self, studio: Studio) -> None:
        self._studio, self._stage = studio, Stage()
        self._number = 0
        self._blobs_of: dict[int, set[Blob]] = {}
        self._warp, self._warp_for, self._warped_at = b"", tuple[object, ...](), -math.inf

    def scene(self, outlook: Outlook, screen: Screen, has: int = 0) -> bytes:
        recording = self._studio.record(outlook, screen, self._stage)
        camera = filling(outlook.camera, screen)
        warp = recording.blob(self._warp_of(screen.viewer, camera)) if screen.viewer else None
        known = self._blobs_of.get(has, set())
        self._number += 1
        self._blobs_of[self._number] = set(recording.blobs)
        self._blobs_of.pop(self._number - SCENES_REMEMBERED, None)
        new = {key: content for key, content in recording.blobs.items() if key not in known}
        scene = Scene(
            self._number,
            outlook.world_from_camera is not None,
            outlook.predicted,
            (camera.fx, camera.fy, camera.cx, camera.cy),
            recording.draws,
            warp,
            [key for key in recording.blobs if key in known],
            [(key, len(content)) for key, content in new.items()],
        )
        return pack(scene, b"".join(new.values()))

    def _warp_of(self, viewer: Viewer, camera: Camera) -> bytes:
        """It is large, so it is made again only for a real change, and at most once a second."""
        wanted = viewer, camera.width, camera.height, round(20 * math.log(camera.fx))
        if wanted != self._warp_for and time.monotonic() > self._warped_at + 1:
            usual = cast(Lenses, find_headset("side-by-side").profile)
            lenses = structs.replace(usual, screen_width_m=viewer.width_m, lens_spacing_m=viewer.lens_spacing_m)
            self._warp = b"".join(lens_mesh(lenses, camera, viewer.pixels, side).tobytes() for side in SIDES)
            self._warp_for, self._warped_at = wanted, time.monotonic()
        return self._warp


def _parts(staged: Staged, carried: set[Mount]) -> Iterator[tuple[Staged, Drift | None]]:
    """The scenery, in parts that each drift as one."""
    view = staged.view
    for turns in (False, True):
        prisms = tuple(prism for prism in view.prisms if (prism.mount in carried) == turns)
        lines = tuple(line for line in view.lines if (line.mount in carried) == turns)
        yield staged._replace(view=View(prisms=prisms, lines=lines)), _CARRIED if turns else None
    for burst in view.bursts:
        drift = Drift(burst.mount in carried, ageing=1 / max(burst.seconds, 1e-6))
        yield staged._replace(view=View(bursts=(burst,))), drift


def _hud_area(camera: Camera, screen: Screen) -> HudArea:
    """It is centred, as a sight must be."""
    if screen.viewer:
        return sweet_spot(filling(camera, screen))
    across, down = min(max(screen.insets[0::2]), screen.width // 4), min(max(screen.insets[1::2]), screen.height // 4)
    whole = Rect(across, down, screen.width - across, screen.height - down)
    return HudArea(whole, controls=tuple(Rect(*control) for control in screen.controls))


def filling(camera: Camera, screen: Screen) -> Camera:
    """The camera of its picture when that is enlarged to fill the screen, and cropped evenly."""
    scale = max(screen.width / camera.width, screen.height / camera.height)
    return replace(
        camera,
        width=screen.width,
        height=screen.height,
        fx=camera.fx * scale,
        fy=camera.fy * scale,
        cx=(camera.cx - (camera.width - 1) / 2) * scale + (screen.width - 1) / 2,
        cy=(camera.cy - (camera.height - 1) / 2) * scale + (screen.height - 1) / 2,
    )
