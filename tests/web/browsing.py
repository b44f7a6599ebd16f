"""Headless Chromium as a phone, with a file for its camera."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.web.hosting import until

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium(film, jpegs):
    """The camera plays the pictures forwards and then backwards, for ever."""
    film.write_bytes(b"".join(jpegs + jpegs[::-1]))
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*flags, "--enable-unsafe-swiftshader"])
        yield browser
        browser.close()


class Handset:
    def __init__(self, browser, size=(640, 300), scale=1, permissions=("camera", "accelerometer", "gyroscope")):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            has_touch=True,
            ignore_https_errors=True,
            permissions=permissions,
        )
        self.context.add_init_script("delete Element.prototype.requestFullscreen")  # as on an iPhone
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)
        self.complaints, self.requested = [], []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", self._note)
        self.page.on("request", lambda request: self.requested.append(request.url))
        self._sensors = set()
        self._devtools = self.context.new_cdp_session(self.page)

    def _note(self, message):
        if any(word in message.text for word in ("Content Security", "GL_INVALID", "WebGL:", "/assets/")):
            self.complaints.append(message.text)

    def join(self, address, name="Ana", role="held"):
        self.page.goto(address)
        self.page.fill("#name", name)
        self.page.check(f"[value={role}]", force=True)
        self.page.tap("#start")

    def move(self, gyro=(0, 0, 0), accel=(0, 9.81, 0)):
        """In the device's axes, in rad/s and m/s²."""
        for kind, reading in (("gyroscope", gyro), ("accelerometer", accel), ("linear-acceleration", (0, 0, 0))):
            if kind not in self._sensors:
                self._sensors.add(kind)
                self._devtools.send("Emulation.setSensorOverrideEnabled", {"enabled": True, "type": kind})
            xyz = dict(zip("xyz", reading, strict=True))
            self._devtools.send("Emulation.setSensorOverrideReadings", {"type": kind, "reading": {"xyz": xyz}})

    def until(self, condition, seconds=60):
        return until(condition, seconds, lambda pause: self.page.wait_for_timeout(1000 * pause))

    def shows(self, what):
        self.page.wait_for_selector(f"body[data-showing={what}]", state="attached")

    def close(self):
        self.context.close()
