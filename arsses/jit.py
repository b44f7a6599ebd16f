"""Numba decorators with the project's settings, typed so that callers are still checked."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# Reordered arithmetic lets sums vectorise; NaN and infinity keep their meaning.
_SETTINGS: dict[str, Any] = {"fastmath": {"reassoc", "contract", "arcp", "nsz"}, "error_model": "numpy", "nogil": True}


def kernel(function: F) -> F:
    """Compile on first use, cache on disk, and release the GIL while running."""
    return cast(F, numba.njit(cache=True, **_SETTINGS)(function))
