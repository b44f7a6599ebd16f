"""Checks on a file that will be written at the end of a run, made before the run starts."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arsses.errors import UserError


def check_writable(path: Path, *suffixes: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise UserError(f"Cannot write {path}: give a name that ends in {' or '.join(suffixes)}.")
    with write_errors(path):
        if path.is_dir():
            raise UserError(f"Cannot write {path}, which is a folder: choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()


@contextmanager
def write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {path} ({error.strerror}): choose a folder with room and permission.") from error
