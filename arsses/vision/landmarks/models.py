"""Where the landmark models are kept, and how they get there. Only `download` uses the network."""

import hashlib
import importlib.util
import zipfile
from pathlib import Path

import msgspec

from arsses import folders
from arsses.errors import UserError

NO_MEDIAPIPE = "Hands need MediaPipe, which this computer lacks: use a Joy-Con or the mouse, or run `python3 run.py`."
NO_MODELS = "Hands are not followed: run `arsses models` once to get their model."
_TIMEOUT_S = 15
_LARGEST_BYTES = 64_000_000


class Part(msgspec.Struct, frozen=True):
    source: str  # its path in the wheel
    input: tuple[float, float] | None = None  # the mean and deviation of pixels, where the model does not state them


class Bundle(msgspec.Struct, frozen=True):
    file: str
    url: str
    size: int
    sha256: str
    parts: dict[str, Part]


class Wheel(msgspec.Struct, frozen=True):
    requirement: str
    python: str
    platform: str
    sha256: str


class Manifest(msgspec.Struct, frozen=True):
    bundles: dict[str, Bundle]
    wheel: Wheel


def manifest() -> Manifest:
    return msgspec.json.decode(folders.bundled("models", "landmarks.json").read_bytes(), type=Manifest)


def models_folder() -> Path:
    return folders.home() / "landmarks"


def has_mediapipe() -> bool:
    return importlib.util.find_spec("mediapipe") is not None


def installed(kind: str) -> Path:
    """The bundle for "hands" or "bodies". The UserError says how to get it."""
    if not has_mediapipe():
        raise UserError(NO_MEDIAPIPE)
    bundle = manifest().bundles[kind]
    if not is_whole(path := models_folder() / bundle.file, bundle):
        raise UserError(NO_MODELS)
    return path


def is_whole(path: Path, bundle: Bundle) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return set(bundle.parts) <= set(archive.namelist()) and archive.testzip() is None
    except (OSError, zipfile.BadZipFile):
        return False


def keep(bundle: Bundle, content: bytes, folder: Path) -> None:
    try:
        with folders.replacing(folder / bundle.file) as scratch:
            scratch.write_bytes(content)
    except OSError as error:
        raise UserError(f"Cannot write to {folder} ({error.strerror}): set ARSSES_HOME to another folder.") from error


def download(bundle: Bundle) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    instead = "try again, or use `arsses models --build` or `arsses models --from FOLDER`"
    try:
        with urlopen(bundle.url, timeout=_TIMEOUT_S) as response:
            content: bytes = response.read(bundle.size + 1)
    except (OSError, HTTPException) as error:
        raise UserError(f"Cannot download {bundle.file} ({error}): {instead}.") from error
    if hashlib.sha256(content).hexdigest() != bundle.sha256:
        raise UserError(f"The download of {bundle.file} does not match its checksum: {instead}.")
    return content


def read_from(folder: Path, bundle: Bundle) -> bytes:
    """Any release of the bundle will do, so it is checked for its parts rather than against the checksum."""
    path = folder / bundle.file
    if not path.is_file():
        raise UserError(f"There is no {path}: save {bundle.url} in that folder.")
    if path.stat().st_size > _LARGEST_BYTES or not is_whole(path, bundle):
        raise UserError(f"{path} is damaged or is another model: save {bundle.url} over it.")
    return path.read_bytes()
