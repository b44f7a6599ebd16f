"""What a busy Cardfighter frame costs to draw at 720p. Run `python benchmarks/render.py [PICTURE.png]`.

Times are CPU milliseconds on all threads. "Python" is the same frame with its draw calls left out.
"""

import math
import sys
import time
from unittest import mock

import cv2
import moderngl
import numpy as np

from arsses.geometry.camera import Camera
from arsses.geometry.pose import UP, Pose, turn_about
from arsses.render.context import headless_context
from arsses.render.renderer import Renderer
from arsses.signals.frames import Frame
from arsses.view.hud import Meter, Panel, Text
from arsses.view.scene import Burst, Label, Node, on_card
from arsses.view.view import View

CREATURES = ("bramble", "cinder", "gloom", "boulder", "volt", "frost", "sovereign")
CLIPS = ("idle", "move", "windup", "attack", "hit", "stunned")
STYLES = ("sparks", "smoke", "rise", "implode", "confetti")
GOLD, RED, BLUE = (1.0, 0.8, 0.25, 1.0), (1.0, 0.3, 0.25, 1.0), (0.3, 0.75, 1.0, 1.0)
MOUNTS = {
    on_card(name): Pose((0.07 * (number - 3), 0.13 * (number % 2) - 0.05, 0.0), turn_about(UP, 0.15 * (3 - number)))
    for number, name in enumerate(CREATURES)
}
WORLD_FROM_CAMERA = Pose.looking((0.0, -0.42, 0.33), (0.0, 0.0, 0.03))
FRAMES = 150


def busy_view(now: float, hurt: bool = False) -> View:
    """Seven creatures in rings, 150 particles, and meters and a score that change on every frame."""
    nodes, labels = [], []
    for number, (name, mount) in enumerate(zip(CREATURES, MOUNTS, strict=True)):
        clip = CLIPS[(number + int(now)) % len(CLIPS)]
        nodes.append(Node(name, name, mount, scale=0.075, clip=clip, clip_start=int(now)))
        nodes.append(Node(f"{name} ring", "ring", mount, scale=0.09, tint=(*BLUE[:3], 0.8), glow=1.0, shadow=False))
        labels.append(Label(name, name.title(), mount, (0, 0, 0.105), colour=GOLD, meter=(now / 3 + number / 7) % 1))
    bursts = tuple(
        Burst(style, 0.0, style, mount, (0, 0, 0.03), (GOLD, RED, BLUE)[number % 3], 0.07, count=30, repeat=True)
        for number, (style, mount) in enumerate(zip(STYLES, MOUNTS, strict=False))
    )
    hud = (
        Panel("top-left", (Meter(0.6 + 0.3 * math.sin(now), "Zoë Ångström", RED),)),
        Panel("top-right", (Text(f"{int(now * 900):,}", 0.06, GOLD), Text("Wave 3 of 6", 0.035))),
        Panel("bottom", (Text("Swing when the ring closes, then flip the stunned fighter's card to seal it"),)),
        Panel("top", (Text("Perfect!", 0.09, GOLD),), backdrop=False),
    )
    return View(now, tuple(nodes), tuple(labels), bursts, hud, (1.0, 0.1, 0.1, 0.7) if hurt else None)


def costs_ms(
    renderer: Renderer, frame: Frame, hurt: bool = False, lost: bool = False, read: bool = True
) -> list[float]:
    costs = []
    for number in range(FRAMES):
        now = 1 + number / 30
        view = busy_view(now, hurt)
        focal = 915.0 + number * 1e-3  # as when the tracker is still estimating it
        started = time.process_time()
        camera = Camera(1280, 720, focal, focal, 639.5, 359.5, (-0.12, 0.03, 0.0, 0.0))
        renderer.draw(view, frame, camera, None if lost else WORLD_FROM_CAMERA, MOUNTS, now)
        if read:
            renderer.read()
        costs.append((time.process_time() - started) * 1e3)
    return costs


def main() -> None:
    cv2.setNumThreads(1)
    frame = Frame.from_rgb(0.0, np.full((720, 1280, 3), (150, 125, 100), np.uint8))
    started = time.process_time()
    context = headless_context()
    renderer = Renderer(context, multisample=False)
    renderer.preload([*CREATURES, "ring"])
    with context:
        print(f"{context.info['GL_RENDERER']}: ready in {time.process_time() - started:.2f} s")
    rows = {"draw and read": costs_ms(renderer, frame)}
    if len(sys.argv) > 1:
        cv2.imwrite(sys.argv[1], renderer.read()[..., ::-1])
    rows["with the vignette"] = costs_ms(renderer, frame, hurt=True)
    rows["lost: picture and HUD"] = costs_ms(renderer, frame, lost=True)
    with (
        mock.patch.object(moderngl.VertexArray, "render", lambda *_, **__: None),
        mock.patch.object(moderngl.Framebuffer, "clear", lambda *_: None),
    ):
        rows["Python, and the upload"] = costs_ms(renderer, frame, read=False)
    multisampled = Renderer(context, multisample=True)
    multisampled.preload([*CREATURES, "ring"])
    rows["multisampled"] = costs_ms(multisampled, frame)
    print(f"{'':24}{'first':>8}{'median':>8}{'99th':>8}")
    for name, costs in rows.items():
        print(f"{name:24}{costs[0]:8.1f}{np.median(costs):8.1f}{np.percentile(costs, 99):8.1f}")


if __name__ == "__main__":
    main()
