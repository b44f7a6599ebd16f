"""Finds the models by name."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable

from arsses.art import models
from arsses.art.rig import Model


def builders() -> dict[str, Callable[[], Model]]:
    found: dict[str, Callable[[], Model]] = {}
    for info in pkgutil.iter_modules(models.__path__):
        module = importlib.import_module(f"{models.__name__}.{info.name}")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and not name.startswith("_"):
                if name in found:
                    raise ValueError(f"two models are named {name}")
                found[name] = function
    return found
