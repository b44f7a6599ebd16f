"""A window that shows pictures, and reports the keyboard and mouse."""

import os
import sys
import time
from dataclasses import dataclass
from typing import Self

import cv2

from arsses.errors import UserError
from arsses.render.context import current_context, headless_context, is_software
from arsses.render.sdl import pygame, video
from arsses.signals.frames import Pixels

_BUTTONS = {1: "left", 2: "middle", 3: "right"}
_MOST_OF_DESKTOP = 0.85


@dataclass(frozen=True)
class Controls:
    """The keyboard and mouse since the last poll. Keys have SDL's names: "a", "space", "return", "left shift".

    Whatever went down since then counts as held for this poll, even if it is already up again.
    """

    held: frozenset[str] = frozenset()
    pressed: tuple[str, ...] = ()
    mouse: tuple[float, float] | None = None  # picture pixels; None when off the picture
    buttons: frozenset[str] = frozenset()  # held: "left", "middle", "right"
    clicks: tuple[str, ...] = ()
    wheel: int = 0  # notches away from the user
    quit: bool = False


def has_screen() -> bool:
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))


class BaseWindow:
    """Hidden until it has something to show. `display` counts from 0."""

    def __init__(self, title: str, display: int) -> None:
        try:
            pygame.display.init()
            if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("no screen answers")
            self._desktop = _desktop_size(display)
            self._centred = (pygame.WINDOWPOS_CENTERED | display,) * 2
            self._window = self._open(title)
        except (pygame.error, RuntimeError) as error:
            pygame.display.quit()
            raise UserError(f"Cannot open a window ({error}): run on a desktop, or use --out FILE.mp4.") from error
        pygame.key.stop_text_input()  # or holding a letter opens an accent menu
        self._picture: tuple[int, int] | None = None  # the size of what the pointer points into
        self._held: set[str] = set()
        self._buttons: set[str] = set()
        self._pointer: tuple[int, int] | None = None
        self._refresh_seconds = 1 / (pygame.display.get_desktop_refresh_rates()[display] or 60)
        self._due = 0.0

    def poll(self) -> Controls:
        pressed, clicks, wheel, closing = [], [], 0, False
        for event in pygame.event.get():
            match event.type:
                case pygame.QUIT | pygame.WINDOWCLOSE:
                    closing = True
                case pygame.KEYDOWN if event.key == pygame.K_F11:
                    self._switch_full_screen()
                case pygame.KEYDOWN:
                    pressed.append(pygame.key.name(event.key))
                    self._held.add(pressed[-1])
                case pygame.KEYUP:
                    self._held.discard(pygame.key.name(event.key))
                case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS:
                    clicks.append(_BUTTONS[event.button])
                    self._buttons.add(clicks[-1])
                    self._pointer = event.pos
                case pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                    self._buttons.discard(_BUTTONS[event.button])
                case pygame.MOUSEMOTION:
                    self._pointer = event.pos
                case pygame.WINDOWLEAVE:
                    self._pointer = None
                case pygame.MOUSEWHEEL:
                    wheel += event.y
        held, buttons = frozenset(self._held.union(pressed)), frozenset(self._buttons.union(clicks))
        return Controls(held, tuple(pressed), self._mouse(), buttons, tuple(clicks), wheel, closing)

    def close(self) -> None:
        self._window.destroy()
        pygame.display.quit()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self, title: str) -> pygame.Window:
        raise NotImplementedError

    def _switch_full_screen(self) -> None:
        """F11 was pressed."""

    def _keep_queue_empty(self) -> None:
        """With vsync, pictures that come faster than the screen refreshes queue up in the driver, and each is late."""
        now = time.perf_counter()
        time.sleep(max(self._due - now, 0.0))
        self._due = max(self._due, now - self._refresh_seconds / 2) + self._refresh_seconds

    def _mouse(self) -> tuple[float, float] | None:
        if self._pointer is None or self._picture is None:
            return None
        width, height = self._picture
        shown = _letterbox((width, height), self._window.size)
        if not shown.collidepoint(self._pointer):
            return None
        x, y = self._pointer[0] + 0.5 - shown.left, self._pointer[1] + 0.5 - shown.top
        return x * width / shown.width - 0.5, y * height / shown.height - 0.5


class Window(BaseWindow):
    """Resizable and letterboxed; F11 switches full screen. It appears with the first picture, at its size."""

    def __init__(self, title: str = "ARsses", display: int = 0) -> None:
        super().__init__(title, display)
        self._texture: video.Texture | None = None
        self._full_screen = False

    def show(self, rgb: Pixels) -> None:
        size = self._picture = rgb.shape[1], rgb.shape[0]
        if self._texture is None:
            self._appear(size)
        if self._texture is None or self._texture.get_rect().size != size:
            self._texture = video.Texture(self._renderer, size, streaming=True)
        self._texture.update(pygame.image.frombuffer(cv2.cvtColor(rgb, cv2.COLOR_RGB2BGRA).data, size, "BGRA"))
        self._renderer.draw_color = (0, 0, 0, 255)
        self._renderer.clear()
        self._texture.draw(dstrect=_letterbox(size, self._renderer.get_viewport().size))
        self._keep_queue_empty()
        self._renderer.present()

    def close(self) -> None:
        self._texture = None
        del self._renderer
        super().close()

    def _open(self, title: str) -> pygame.Window:
        window = pygame.Window(title, resizable=True, hidden=True, allow_high_dpi=True)
        self._renderer = _presenter(window)
        return window

    def _appear(self, size: tuple[int, int]) -> None:
        scale = min(1.0, *(_MOST_OF_DESKTOP * room / side for room, side in zip(self._desktop, size, strict=True)))
        self._window.size = max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
        self._window.position = self._centred
        self._window.show()
        pygame.event.pump()

    def _switch_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()


class SecondWindow(Window):
    """Fills a display of its own, beside a first window that takes the keys and outlives it."""

    def __init__(self, title: str, display: int) -> None:
        super().__init__(title, display)
        self._refresh_seconds, self._fills = 0.0, display > 0  # the first window sets the pace

    def close(self) -> None:
        self._texture = None
        del self._renderer
        self._window.destroy()

    def _appear(self, size: tuple[int, int]) -> None:
        super()._appear(size)
        if self._fills:
            self._switch_full_screen()


class HeadsetWindow(BaseWindow):
    """Fills a display, and is drawn on through its own `context`, so that no picture is read back."""

    def __init__(self, title: str = "ARsses", display: int = 0) -> None:
        super().__init__(title, display)
        self.size = self._window.size
        pygame.mouse.set_visible(False)

    def present(self, picture: tuple[int, int]) -> None:
        """Show what was drawn. The pointer is reported as if a picture of that size filled the display."""
        self._picture = picture
        self._window.flip()
        self.context.finish()  # so that the next pose is taken after this picture has gone, not while it queues
        self._keep_queue_empty()

    def _open(self, title: str) -> pygame.Window:
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, True)
        window = pygame.Window(title, self._desktop, self._centred, opengl=True, fullscreen_desktop=True)
        pygame.event.pump()
        self.context = current_context()
        return window


def _desktop_size(display: int) -> tuple[int, int]:
    sizes = pygame.display.get_desktop_sizes()
    if not 0 <= display < len(sizes):
        pygame.display.quit()
        choices = ", ".join(f"{number} ({width}x{height})" for number, (width, height) in enumerate(sizes))
        raise UserError(f"There is no display {display}: choose from {choices}.")
    return sizes[display]


def _presenter(window: pygame.Window) -> video.Renderer:
    """The GPU scales the picture. Where OpenGL is only emulated, a plain copy to the X server is far quicker."""
    if pygame.display.get_driver() == "x11":
        probe = headless_context()
        with probe:
            emulated = is_software(probe)
        probe.release()
        if emulated:
            os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
            return video.Renderer(window, accelerated=0)
    return video.Renderer(window, vsync=True)


def _letterbox(picture: tuple[int, int], window: tuple[int, int]) -> pygame.Rect:
    return pygame.Rect((0, 0), picture).fit(pygame.Rect((0, 0), window))
