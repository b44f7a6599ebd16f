"""Calibrations kept for webcams and streams, and the choice of camera for a source."""

import re
from fractions import Fraction
from pathlib import Path

from arsses.devices.addresses import camera_number, public_name, scheme_of
from arsses.devices.camera_file import read_camera
from arsses.devices.recording import details_of
from arsses.folders import home
from arsses.geometry.camera import Camera


def saved_path(source: str, size: tuple[int, int]) -> Path | None:
    """Where this webcam's or stream's calibration is kept, for pictures of this shape. None for other sources."""
    if (number := camera_number(source)) is not None:
        # Linux names the model, which outlasts the number when cameras are plugged in another order.
        model = Path(f"/sys/class/video4linux/video{number}/name")
        name = f"webcam {model.read_text('utf-8', 'replace') if model.exists() else number}"
    elif scheme_of(source):
        name = f"stream {public_name(source)}"
    else:
        return None
    shape = Fraction(*size).limit_denominator(16)
    words = re.findall(r"\w+", f"{name} {shape.numerator}x{shape.denominator}".lower())
    return home() / "cameras" / f"{'-'.join(words)}.json"


def camera_for(source: str, size: tuple[int, int], given: Path | str | None = None) -> Camera | None:
    """The calibration at this size: the file or preset given, else the one saved or recorded for the source, if any."""
    if given is not None:
        return read_camera(given).resized(*size)
    if saved := saved_path(source, size):
        return read_camera(saved).resized(*size) if saved.exists() else None
    details = details_of(Path(source))
    return details.camera.resized(*size) if details and details.camera else None
