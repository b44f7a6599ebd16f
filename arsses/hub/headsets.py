"""Finds a headset's profile, and keeps the eye alignment of see-through glasses."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from arsses.devices.text_file import read_text
from arsses.errors import UserError
from arsses.folders import bundled, home, replacing
from arsses.geometry.pose import UNTURNED, Pose, Quat
from arsses.render.optics import Glasses, Lenses, Mono, Profile

VERSION = 1
_USUAL = {"side-by-side": "cardboard-1", "see-through": "glasses-1080"}


class _Versioned(msgspec.Struct):
    version: int


class _Alignment(_Versioned):
    glasses_from_camera: Quat


@dataclass
class Headset:
    name: str
    profile: Profile
    turn: Quat | None = None  # glasses_from_camera, once the eyes have been aligned

    @property
    def see_through(self) -> bool:
        return isinstance(self.profile, Glasses)

    @property
    def glasses_from_camera(self) -> Pose:
        return Pose(self.profile.camera_at_m, self.turn or UNTURNED) if isinstance(self.profile, Glasses) else Pose()

    @property
    def alignment_file(self) -> Path:
        return home() / "eyes" / f"{self.name}.json"

    def align(self, turn: Quat) -> None:
        self.turn = turn
        with replacing(self.alignment_file) as scratch:
            scratch.write_bytes(msgspec.json.encode(_Alignment(VERSION, turn)))


def find_headset(mode: str) -> Headset:
    """Whatever `--headset` names: a mode, a preset or a profile's file."""
    if mode.lower() == "mono":
        return Headset("mono", Mono(screen=(1280, 720)))
    presets = {path.stem: path for path in sorted(bundled("calibration", "viewers").glob("*.json"))}
    path = presets.get(_USUAL.get(mode.lower(), mode.lower()), Path(mode))
    if path.suffix.lower() != ".json":
        choices = ", ".join(("mono", *_USUAL, *presets))
        raise UserError(f"There is no headset called {mode!r}: choose from {choices}, or give a profile's .json file.")
    headset = Headset(path.stem, _read(path, "headset profile", Lenses | Glasses, "see docs/headset.md"))
    if headset.see_through and headset.alignment_file.exists():
        cure = "delete it to align the eyes afresh"
        headset.turn = _read(headset.alignment_file, "eye alignment", _Alignment, cure).glasses_from_camera
        if not math.isclose(math.hypot(*headset.turn or ()), 1, abs_tol=1e-3):
            raise UserError(f"The eye alignment {headset.alignment_file} holds no rotation: {cure}.")
    return headset


def _read(path: Path, kind: str, shape: Any, cure: str) -> Any:
    text = read_text(path, kind, limit_mb=1)
    try:
        if msgspec.json.decode(text, type=_Versioned, strict=False).version > VERSION:
            raise UserError(f"The {kind} {path} is from a newer ARsses: update ARsses.")
        return msgspec.json.decode(text, type=shape, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"The {kind} {path} is not valid ({error}): {cure}.") from None
