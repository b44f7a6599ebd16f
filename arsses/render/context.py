"""OpenGL without a window.

Several contexts may share a thread, so each user works inside `with context:`.
"""

import sys
from typing import Any

import moderngl

from arsses.errors import UserError


def headless_context() -> moderngl.Context:
    """A new OpenGL 3.3 context that needs no screen."""
    on_linux = sys.platform == "linux"
    settings: dict[str, Any] = {"backend": "egl"} if on_linux else {}
    try:
        return moderngl.create_context(require=330, standalone=True, **settings)
    except Exception as error:  # glcontext raises the bare class
        cure = "run `sudo apt install libegl1 libgl1 libgl1-mesa-dri`" if on_linux else "update the graphics driver"
        raise UserError(f"OpenGL 3.3 is not available ({' '.join(str(error).split())}): {cure}.") from error
