"""Makes the pictures of docs/gallery.md.

python -m benchmarks.gallery [titles] [pages]

A bot plays each title in front of the simulator's camera, through the real tracker, and the fullest frame is kept.
The pages are the real ones in headless Chromium, with the demo's table for the phone's camera.
"""

import io
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from arsses.hub.headsets import find_headset
from arsses.hub.outputs import Outputs
from arsses.hub.playing import Order, play
from arsses.hub.setting import Setting
from arsses.hub.web.lobby import Choice
from arsses.hub.web.workers import Workers
from arsses.render.context import headless_context
from arsses.render.headset import HeadsetRenderer
from arsses.render.renderer import Renderer
from arsses.render.stage import Stage
from arsses.titles.registry import find_title
from tests.web.browsing import Handset, chromium
from tests.web.hosting import hosted, table_frames

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
TILE, ACROSS = (480, 270), 3
BETWEEN = {  # the seconds of play to choose a frame from
    "cardfighter": (4, 8), "monster-cards": (8, 10), "ghastly": (3, 9),
    "specters": (5, 9), "super-lasercon": (3, 16), "robot-arena": (2, 9),
    "jump-zone": (5, 14), "from-inside": (4, 9), "archery": (1, 3),
    "tennis": (2, 5), "bowling": (1, 3), "baseball": (1, 4),
}  # fmt: skip
IN_A_VIEWER = "specters"


class Chooser:
    """Stands in for the renderer, and keeps what it was to draw when most was in sight."""

    def __init__(self, since):
        self.chosen, self._since, self._most = None, since, -1

    def preload(self, models):
        pass

    def read(self):
        pass

    def draw(self, view, frame, camera, world_from_camera, mounts, time):
        if world_from_camera is None or frame.time < self._since:
            return
        staged, camera_from_world = Stage().set(view, mounts, time), world_from_camera.inverse()
        worth = 0
        for actor in staged.actors:
            pose = camera_from_world @ staged.mounts[actor.node.mount] @ actor.mount_from_node
            x, y, z = pose.apply((0, 0, actor.node.scale / 2))
            if max(abs(x), 1.8 * abs(y)) < 0.5 * z and actor.node.tint[3] > 0.5:
                worth += 10 if "attack" in actor.model.clips else 1  # a creature, or a prop
        if worth > self._most:
            self._most, self.chosen = worth, (view, frame, camera, world_from_camera, mounts, time)


def drawn(renderer, chosen):
    renderer.preload()  # which forgets the last picture's light
    renderer.draw(*chosen)
    return Image.fromarray(renderer.read())


def titles():
    sheet = Image.new("RGB", (ACROSS * TILE[0], len(BETWEEN) // ACROSS * TILE[1]))
    renderer = Renderer(headless_context(), multisample=True)
    for number, (name, (since, until)) in enumerate(BETWEEN.items()):
        outputs = Outputs()
        outputs.renderer = chooser = Chooser(since)
        play(Order(find_title(name)), Setting("sim", window=False, seconds=until, opened=outputs), print)
        tile = drawn(renderer, chooser.chosen).resize(TILE, Image.Resampling.LANCZOS)
        sheet.paste(tile, (number % ACROSS * TILE[0], number // ACROSS * TILE[1]))
        if name == IN_A_VIEWER:
            lenses = HeadsetRenderer(headless_context(), find_headset("side-by-side").profile, (1920, 1080))
            save(drawn(lenses, chooser.chosen).crop((0, 240, 1920, 840)), "viewer", 1280)
    save(sheet, "titles", sheet.width)


def pages(folder):
    with (
        closing(Workers(1)) as workers,
        hosted(workers) as hub,
        chromium(folder / "film.mjpeg", table_frames()) as browser,
    ):
        console = Handset(browser, size=(1280, 720), permissions=())
        console.page.goto(hub.console_address)
        console.page.focus(".tile[data-title=high-tower]")
        console.until(lambda: not console.page.locator(".tile img:not([src])").count(), 600)
        console.page.evaluate("document.querySelector('[data-title=lasercon]').scrollIntoView()")
        save(Image.open(io.BytesIO(console.page.screenshot(animations="disabled"))), "console", 1100)
        console.close()

        hub.on_loop(lambda: hub.evening.choose(Choice("cardfighter")))
        phone = Handset(browser, size=(760, 350))
        phone.join(hub.join_addresses[0])
        phone.until(lambda: len(hub.evening.inputs.cards) >= 4, 600)
        match = hub.on_loop(hub.evening.start)
        phone.until(lambda: phone.page.tap("#trigger button") or match.game.begun)
        phone.until(lambda: match.game.attack)
        phone.shows("buffered")
        save(Image.open(io.BytesIO(phone.page.screenshot())), "phone", 760)


def save(picture, name, width):
    picture.thumbnail((width, picture.height), Image.Resampling.LANCZOS)
    picture.convert("RGB").save(PICTURES / f"{name}.jpg", quality=76, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARSSES_HOME"] = home
        wanted = sys.argv[1:] or ["titles", "pages"]
        if "titles" in wanted:
            titles()
        if "pages" in wanted:
            pages(Path(home))
