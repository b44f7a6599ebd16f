"""Numba decorators with the project's settings, typed so that callers are still checked."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use, cache on disk, and release the GIL while running.

    Arithmetic keeps its order. Otherwise freshly compiled kernels round differently from cached ones, and the first run
    of a video would not match the second.
    """
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def summing_kernel(function: F) -> F:
    """A kernel whose sums may be reordered, so that they vectorise. Keep it to one plain loop."""
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})(function))
