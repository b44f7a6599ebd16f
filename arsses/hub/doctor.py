"""Checks of everything that play leans on. Nothing here sends anything over the network."""

import importlib
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Literal, NamedTuple

from arsses import folders
from arsses.errors import UserError

if TYPE_CHECKING:
    from arsses.devices.live import LiveSource

_CAMERA_NUMBERS = range(4)
_WATCH_S, _SLOWEST_FPS = 2.0, 20


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "fault"]  # only a fault stops every title
    words: str  # what was found and, unless it is ok, the cure


def cameras() -> Iterator[Finding]:
    from arsses.devices.webcam import Webcam

    refusals = []
    for number in _CAMERA_NUMBERS:
        try:
            with closing(Webcam(number)) as webcam:
                yield watched(number, webcam)
        except UserError as error:
            refusals.append(str(error))
    if len(refusals) == len(_CAMERA_NUMBERS):
        yield Finding("note", f"{refusals[0]} `--source sim` plays without one.")


def watched(number: int, camera: "LiveSource") -> Finding:
    from arsses.devices.saved_cameras import camera_for

    times, size, deadline = [], (0, 0), time.monotonic() + 2 * _WATCH_S
    for frame in camera.watch(0.5):
        if frame:
            times.append(frame.time)
            size = frame.size
        if time.monotonic() > deadline or (times and times[-1] - times[0] > _WATCH_S):
            break
    if len(times) < 2:
        return Finding("note", f"Camera {number} gives no pictures: close other programs that use it.")
    fps = (len(times) - 1) / (times[-1] - times[0])
    advice = [
        camera.advice,
        "That is slow: add light, or try another USB port." if fps < _SLOWEST_FPS else "",
        "" if camera_for(str(number), size) else f"`arsses calibrate camera {number}` would sharpen its distances.",
    ]
    found = f"Camera {number} gives {size[0]}x{size[1]} at {fps:.0f} frames a second."
    return Finding("note" if any(advice) else "ok", " ".join([found, *filter(None, advice)]))


def opengl() -> Iterator[Finding]:
    from arsses.render.context import headless_context, is_software

    context = headless_context()
    with context:
        name, slow = context.info["GL_RENDERER"], is_software(context)
    context.release()
    cure = f"The processor does the drawing ({name}), which is slower: install the graphics driver, if there is one."
    yield Finding("note", cure) if slow else Finding("ok", name)


def zbar() -> Iterator[Finding]:
    try:
        importlib.import_module("pyzbar.pyzbar")
    except (ImportError, OSError):
        raise UserError(
            "It is missing, so a few damaged codes go unread: run `sudo apt install libzbar0` or `brew install zbar`; "
            "on Windows, install the Visual C++ 2013 redistributable."
        ) from None
    yield Finding("ok", "It gives a second opinion on hard codes.")


def sound() -> Iterator[Finding]:
    from arsses.render.sdl import pygame
    from arsses.render.speaker import Speaker

    with Speaker():
        if not pygame.mixer.get_init():
            raise UserError("No device opens, so play is silent: connect one, and choose it in the sound settings.")
    yield Finding("ok", "A device opens.")


def joycons() -> Iterator[Finding]:
    from arsses.devices.joycon.bus import HidBus
    from arsses.devices.joycon.checkup import check_joycons

    checkups, problem = check_joycons(HidBus())
    for checkup in checkups:
        yield Finding("note" if checkup.advice else "ok", " ".join([f"{checkup}.", *checkup.advice]))
    if problem:
        raise UserError(problem)


def models() -> Iterator[Finding]:
    import numpy as np

    from arsses.geometry.camera import Camera
    from arsses.vision.landmarks.crops import Crop
    from arsses.vision.landmarks.hands import HandFinder
    from arsses.vision.landmarks.models import installed, models_folder

    with closing(HandFinder(installed("hands"))) as finder:
        finder.find(np.zeros((64, 64, 3), np.uint8), Camera.typical(64, 64), Crop((0.0, 0.0, 1.0), 0.5))
    installed("bodies")
    yield Finding("ok", f"They are in {models_folder()}, and the hand model runs.")


def saves() -> Iterator[Finding]:
    from arsses.store.database import saves_path, transaction

    home = folders.home()
    try:
        tempfile.TemporaryFile(
            dir=next(folder for folder in (home, *home.absolute().parents) if folder.exists())
        ).close()
    except OSError as error:
        raise UserError(f"Cannot write to {home} ({error.strerror}): set ARSSES_HOME to another folder.") from error
    with transaction(writing=False) as database:
        if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise UserError(f"{saves_path()} is damaged: restore it, or move it away to start afresh.")
    yield Finding("ok", f"They are kept in {home}.")


def network() -> Iterator[Finding]:
    from arsses.hub.web.network import EVERYWHERE, reachable_hosts

    if (addresses := reachable_hosts(EVERYWHERE)) == ["127.0.0.1"]:
        raise UserError("This computer is on no local network, so phones cannot join: connect to Wi-Fi or a hotspot.")
    yield Finding("ok", f"Phones can look for `arsses serve` at {', '.join(addresses)}, if the firewall allows it.")


CHECKS: dict[str, Callable[[], Iterator[Finding]]] = {
    "Cameras": cameras,
    "OpenGL": opengl,
    "libzbar": zbar,
    "Sound": sound,
    "Joy-Cons": joycons,
    "Models": models,
    "Saves": saves,
    "Network": network,
}
_VITAL = (opengl, saves)


def examine() -> Iterator[tuple[str, Finding]]:
    """A check that fails does not stop the rest."""
    for name, check in CHECKS.items():
        try:
            for finding in check():
                yield name, finding
        except (UserError, ImportError, OSError) as error:
            cure = "" if isinstance(error, UserError) else ": run `python3 run.py` to install what is missing."
            yield name, Finding("fault" if check in _VITAL else "note", f"{error}{cure}")
