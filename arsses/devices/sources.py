"""Opening whatever a user names as the source of pictures."""

from pathlib import Path

from arsses.devices.addresses import STREAM_SCHEMES, camera_number, lacks_scheme, scheme_of
from arsses.errors import UserError
from arsses.signals.frames import FrameSource


def open_source(text: str | Path) -> FrameSource:
    """A camera by number, a stream by address, a folder of pictures or a video file. The caller closes it."""
    # Each kind imports its own libraries, so that starting one does not wait for the others'.
    if isinstance(text, str) and (number := camera_number(text)) is not None:
        from arsses.devices.webcam import Webcam

        return Webcam(number)
    if isinstance(text, str) and (scheme := scheme_of(text)):
        from arsses.devices.stream import Stream

        if scheme not in STREAM_SCHEMES:
            raise UserError(f"{scheme}:// addresses are not supported: give an http:// or rtsp:// one, or a path.")
        return Stream(text)
    return _open_path(Path(text))


def _open_path(path: Path) -> FrameSource:
    if path.is_dir():
        from arsses.devices.images import ImageFolder

        return ImageFolder(path)
    if path.exists():
        from arsses.devices.recording import Playback, sidecar_of
        from arsses.devices.video_file import VideoFile

        return Playback(path) if sidecar_of(path).exists() else VideoFile(path)
    if lacks_scheme(str(path)):
        raise UserError("There is no such file: if that is a stream's address, put http:// or rtsp:// before it.")
    raise UserError(f"There is no {path}: give a video, a folder of pictures, a camera number or a stream address.")
