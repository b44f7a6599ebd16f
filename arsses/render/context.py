"""OpenGL without a window.

Several contexts may share a thread, so each user works inside `with context:`.
"""

import ctypes
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any, Self

import moderngl

from arsses.errors import UserError

_EGL_DRAW, _EGL_READ = 0x3059, 0x305A


def headless_context() -> moderngl.Context:
    """A new OpenGL 3.3 context that needs no screen."""
    on_linux = sys.platform == "linux"
    try:
        return _EglContext.create() if on_linux else moderngl.create_context(require=330, standalone=True)
    except Exception as error:  # glcontext raises the bare class
        cure = "run `sudo apt install libegl1 libgl1 libgl1-mesa-dri`" if on_linux else "update the graphics driver"
        raise UserError(f"OpenGL 3.3 is not available ({' '.join(str(error).split())}): {cure}.") from error


def current_context() -> moderngl.Context:
    """The context that a window has just made current."""
    moderngl.init_context()
    return moderngl.get_context()


def is_software(context: moderngl.Context) -> bool:
    """Whether the CPU does the drawing, so that every pixel touched has a price."""
    name = context.info["GL_RENDERER"].lower()
    return any(word in name for word in ("llvmpipe", "softpipe", "software", "basic render"))


class _EglContext(moderngl.Context):
    """Hands the thread back to whichever context had it, a window's included. moderngl's EGL backend does not."""

    _restores: list[Callable[[], object]]

    @classmethod
    def create(cls) -> moderngl.Context:
        settings: dict[str, Any] = {"backend": "egl", "libegl": "libEGL.so.1", "libgl": "libGL.so.1"}
        restore = _remember_current()
        context: Any = moderngl.create_context(require=330, standalone=True, **settings)
        restore()
        context.__class__, context._restores = cls, []
        return context  # type: ignore[no-any-return]

    def __enter__(self) -> Self:
        self._restores.append(_remember_current())
        super().__enter__()  # type: ignore[no-untyped-call]
        return self

    def __exit__(self, *_: object) -> None:
        self._restores.pop()()


def _remember_current() -> Callable[[], object]:
    """A call that makes the thread's present context current again. With none, it leaves ours current."""
    egl = _egl()
    surfaces = egl.eglGetCurrentSurface(_EGL_DRAW), egl.eglGetCurrentSurface(_EGL_READ)
    return partial(egl.eglMakeCurrent, egl.eglGetCurrentDisplay(), *surfaces, egl.eglGetCurrentContext())


@cache
def _egl() -> ctypes.CDLL:
    egl = ctypes.CDLL("libEGL.so.1")
    for getter in (egl.eglGetCurrentDisplay, egl.eglGetCurrentSurface, egl.eglGetCurrentContext):
        getter.restype = ctypes.c_void_p
    egl.eglMakeCurrent.argtypes = [ctypes.c_void_p] * 4
    return egl
