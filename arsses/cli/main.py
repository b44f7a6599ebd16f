"""The `arsses` program."""

import importlib
import os
import pkgutil
import signal
import sys

from arsses.cli import commands
from arsses.cli.app import app, say
from arsses.errors import UserError


def load_commands() -> None:
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}")


def main() -> None:
    # Our matrices are small: BLAS threads would only spin, on cores that tracking needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so cameras and saves are closed
    load_commands()
    try:
        app(prog_name="arsses")
    except UserError as error:
        say(f"arsses: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"arsses: {error.filename}: {error.strerror}." if error.filename else f"arsses: {error}")
        sys.exit(1)
