"""pygame, with the settings that must be made before it is imported."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# SDL would take over Joy-Cons and change their report mode.
os.environ["SDL_JOYSTICK_HIDAPI"] = "0"
# A thread cannot hold a GLX context and an EGL one, and the renderer's is EGL.
os.environ["SDL_VIDEO_X11_FORCE_EGL"] = "1"
os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")

import pygame
from pygame._sdl2 import video

__all__ = ["pygame", "video"]
