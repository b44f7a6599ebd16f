"""Camera files: our own JSON, OpenCV's YAML and ROS's camera_info YAML."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from arsses.devices.text_file import read_text
from arsses.errors import UserError
from arsses.folders import bundled, replacing
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats
from arsses.vision.calibration.refit import ordinary_approximation, pixel_grid, with_distortion_fitted

VERSION = 1
LONGEST_SIDE = 32_768
REFIT_TOLERANCE_PX = 1  # over 95% of the picture
_FISHEYE_MODELS = ("fisheye", "equidistant", "kannala_brandt")
_ORDINARY_MODELS = ("ordinary", "plumb_bob", "rational_polynomial")

Fields = Mapping[str, Any]


def presets() -> list[str]:
    return sorted(path.stem for path in bundled("calibration").glob("*.json"))


def read_camera(path: Path | str) -> Camera:
    """The camera in a file or, where no such file exists, the preset of that name."""
    path = Path(path)
    if not path.exists() and str(path) == path.stem:
        if path.stem.lower() not in presets():
            raise UserError(f"There is no camera file {path}: give its path, or a preset ({', '.join(presets())}).")
        path = bundled("calibration", f"{path.stem.lower()}.json")
    text = read_text(path, "camera file", limit_mb=1)
    try:
        return camera_from_fields(_parse(text))
    except ValueError as error:
        raise UserError(
            f"The camera file {path} {error}: mend it, or make a new one with `arsses calibrate camera`."
        ) from None


def check_replaceable(path: Path) -> None:
    """Refuse, before any work is done, to put a camera file in place of something that is plainly not one."""
    if path.is_dir() or (path.exists() and path.stat().st_size and path.suffix.lower() not in (".json", "")):
        raise UserError(f"{path} exists and is not a JSON camera file: choose another name, such as camera.json.")


def write_camera(path: Path, camera: Camera, **notes: object) -> None:
    """Save a camera, with notes for people such as how it was measured."""
    fields = camera_fields(camera) | notes
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
    with replacing(path) as scratch:
        scratch.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def camera_fields(camera: Camera) -> dict[str, Any]:
    """The JSON object of a camera file."""
    ordinary = ordinary_approximation(camera)
    fields = {
        "version": VERSION,
        "width": camera.width,
        "height": camera.height,
        "matrix": camera.matrix.tolist(),
        "distortion": [*ordinary.radial[:2], *ordinary.tangential, ordinary.radial[2]],
    }
    if ordinary != camera:
        model = "fisheye" if camera.fisheye else "ordinary"
        fields["lens"] = {"model": model, "radial": camera.radial, "tangential": camera.tangential}
    if camera.readout is not None:
        fields["readout"] = camera.readout
    return fields


def camera_from_fields(fields: Fields) -> Camera:
    """The camera in a parsed file. A ValueError's text completes the sentence "The file ..."."""
    fields = {str(name).lower(): value for name, value in fields.items() if value is not None}
    if "version" in fields and _numbers(fields, "version", (1,))[0] > VERSION:
        raise ValueError(f"is version {fields['version']}, from a newer ARsses than this, which reads {VERSION}")
    camera = _pinhole(fields)
    camera = _with_exact_lens(camera, fields["lens"]) if "lens" in fields else _with_distortion(camera, fields)
    if "readout" in fields:
        (readout,) = _numbers(fields, "readout", (1,))
        if not 0 <= readout <= 0.2:
            raise ValueError(f'has a "readout" of {readout:g}, which should be 0 to 0.2 seconds')
        camera = replace(camera, readout=readout)
    return camera


def _parse(text: str) -> Fields:
    try:
        fields = json.loads(text) if text.lstrip().startswith(("{", "[")) else _parse_yaml(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"is not valid JSON at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise ValueError("is nested too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError('should hold "width", "height", "matrix" and "distortion"')
    return fields


def _parse_yaml(text: str) -> object:
    import yaml

    try:
        # OpenCV's "%YAML:1.0" is not YAML. The base loader ignores its tags and leaves every scalar as text.
        return yaml.load(re.sub(r"(?m)^%YAML[: ][0-9.]+", "", text), yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise ValueError("is neither JSON nor YAML" + (f" (see line {mark.line + 1})" if mark else "")) from None


def _name(fields: Fields, *spellings: str) -> str:
    """The spelling that this file uses for a field, else our own."""
    return next((name for name in spellings if name in fields), spellings[0])


def _numbers(fields: Fields, name: str, counts: tuple[int, ...]) -> list[float]:
    """The numbers in a scalar, a list, a list of rows, or a matrix with its values under "data"."""
    if name not in fields:
        raise ValueError(f'has no "{name}"')
    value = fields[name].get("data") if isinstance(fields[name], dict) else fields[name]
    rows = [row if isinstance(row, list) else [row] for row in (value if isinstance(value, list) else [value])]
    if (count := sum(map(len, rows))) not in counts:
        raise ValueError(f'has {count} values in "{name}", where there should be {counts[0]}')
    try:
        numbers = [math.nan if isinstance(cell, bool) else float(cell) for row in rows for cell in row]
    except (TypeError, ValueError, OverflowError):
        numbers = [math.nan]
    if not all(map(math.isfinite, numbers)):
        raise ValueError(f'has something in "{name}" that is not a finite number')
    return numbers


def _side(fields: Fields, side: str) -> int:
    name = _name(fields, side, f"image_{side}")
    (pixels,) = _numbers(fields, name, (1,))
    if not (pixels.is_integer() and 16 <= pixels <= LONGEST_SIDE):
        raise ValueError(f'has a "{name}" of {pixels:g}, which should be 16 to {LONGEST_SIDE} whole pixels')
    return int(pixels)


def _pinhole(fields: Fields) -> Camera:
    width, height = _side(fields, "width"), _side(fields, "height")
    name = _name(fields, "matrix", "camera_matrix", "cameramatrix", "k")
    fx, skew, cx, zero, fy, cy, *last_row = _numbers(fields, name, (9,))
    if zero or last_row != [0, 0, 1] or abs(skew) > 0.005 * abs(fx):
        raise ValueError(f'has a "{name}" that is not [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]')
    if not (0.05 < fx / max(width, height) < 100 and 0.4 < fy / fx < 2.5):
        raise ValueError(f'has focal lengths of {fx:g} and {fy:g} in "{name}", impossible at {width}x{height} pixels')
    if not (0.05 < cx / width < 0.95 and 0.05 < cy / height < 0.95):
        raise ValueError(f'has its centre at ({cx:g}, {cy:g}) in "{name}", far from the middle of {width}x{height}')
    return Camera(width, height, fx, fy, cx, cy)


def _is_fisheye(model: object) -> bool:
    if model not in _FISHEYE_MODELS + _ORDINARY_MODELS:
        raise ValueError(f"has a lens model other than {', '.join(_ORDINARY_MODELS + _FISHEYE_MODELS)}")
    return model in _FISHEYE_MODELS


def _with_exact_lens(camera: Camera, lens: object) -> Camera:
    if not isinstance(lens, dict):
        raise ValueError('has a "lens" without "model", "radial" and "tangential"')
    k1, k2, k3, k4 = _numbers(lens, "radial", (4,))
    p1, p2 = _numbers(lens, "tangential", (2,))
    fisheye = _is_fisheye(lens.get("model"))
    return _plausible(replace(camera, radial=(k1, k2, k3, k4), tangential=(p1, p2), fisheye=fisheye), "lens")


def _with_distortion(camera: Camera, fields: Fields) -> Camera:
    name = _name(fields, "distortion", "distortion_coefficients", "distcoeffs", "dist_coeffs", "d")
    if _is_fisheye(fields.get("distortion_model", "ordinary")) or fields.get("fisheye_model") in (1, "1"):
        k1, k2, k3, k4 = _numbers(fields, name, (4,))
        return _plausible(replace(camera, radial=(k1, k2, k3, k4), fisheye=True), name)
    coefficients = _numbers(fields, name, (5, 0, 4, 8, 12, 14))
    if any(coefficients[5:]):
        return _refitted(camera, np.array(coefficients), name)
    k1, k2, p1, p2, k3 = (coefficients + [0.0] * 5)[:5]
    return _plausible(replace(camera, radial=(k1, k2, k3, 0.0), tangential=(p1, p2)), name)


def _plausible(camera: Camera, name: str) -> Camera:
    """Refuse a lens that does not work even a quarter of the way to the picture's edge."""
    r2 = (min(camera.width, camera.height) / 8 / camera.fx) ** 2
    bend = sum(abs(k) * r2 ** (power + 1) for power, k in enumerate(camera.radial))
    if bend > 0.2 or max(map(abs, camera.tangential)) > 0.2:
        raise ValueError(f'has a "{name}" far stronger than any lens')
    return camera


def _refitted(camera: Camera, coefficients: Floats, name: str) -> Camera:
    """Hold OpenCV's rational, prism or tilted model in whichever of our two follows it more closely."""
    import cv2

    equiangular = replace(camera, fisheye=True)
    rays = equiangular.rays((pixel_grid(camera, 48) - (camera.cx, camera.cy)) * 1.25 + (camera.cx, camera.cy))
    rays = rays[rays[:, 2] > 0.2]
    pixels = np.asarray(cv2.projectPoints(rays, np.zeros(3), np.zeros(3), camera.matrix, coefficients)[0], np.float64)
    pixels = pixels.reshape(-1, 2)
    inside = ((pixels >= 0) & (pixels < (camera.width, camera.height))).all(axis=1)
    rays, pixels = rays[inside], pixels[inside]

    def miss_px(fit: Camera) -> float:
        misses = np.linalg.norm(fit.project(rays) - pixels, axis=1)
        return float(np.percentile(np.nan_to_num(misses, nan=1e6), 95))

    if len(rays) > 50:
        best = min((with_distortion_fitted(model, rays, pixels) for model in (camera, equiangular)), key=miss_px)
        if miss_px(best) <= REFIT_TOLERANCE_PX:
            return best
    raise ValueError(f'has a "{name}" that neither of our lens models follows within {REFIT_TOLERANCE_PX} px')
