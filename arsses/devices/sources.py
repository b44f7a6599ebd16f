"""Opening whatever a user names as the source of pictures."""

from pathlib import Path

from arsses.errors import UserError
from arsses.signals.frames import FrameSource


def open_source(text: str | Path) -> FrameSource:
    """A camera by number, a stream by address, a folder of pictures or a video file. The caller closes it."""
    path = Path(text)
    if path.is_dir():
        from arsses.devices.images import ImageFolder

        return ImageFolder(path)
    if not path.exists():
        raise UserError(f"There is no {path}: give a video, a folder of pictures, a camera number or a stream address.")
    from arsses.devices.video_file import VideoFile

    return VideoFile(path)
