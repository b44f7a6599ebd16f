"""A video file, decoded on the caller's thread as each frame is asked for."""

from collections.abc import Iterator
from pathlib import Path

import av
from av.container import InputContainer

from arsses.devices.decoding import Converter
from arsses.errors import UserError
from arsses.signals.frames import Frame

# Only containers that hold their own pictures: FFmpeg would also render text files and follow playlists.
_CONTAINERS = "mov,matroska,avi,mpegts,mpeg,flv,ogg,asf,gif,ivf,nut,dv,yuv4mpegpipe,h264,hevc,mjpeg,mpjpeg"
_MISSING_END_S = 0.25  # how much sooner than its header says a whole file may end


class VideoFile:
    live = False

    def __init__(self, path: Path) -> None:
        self._path = path
        self._container = _open(path)
        self._stream = self._container.streams.video[0]
        self._stream.thread_count = 1

    @property
    def seconds(self) -> float | None:
        """The length that the file's header gives, if any."""
        return self._container.duration / av.time_base if self._container.duration else None

    def __iter__(self) -> Iterator[Frame]:
        converter = Converter(str(self._path))
        period = 1 / float(self._stream.guessed_rate or 30)
        origin, time = None, None
        try:
            for picture in self._pictures():
                expected = 0.0 if time is None else time + period
                stamp = None if picture.pts is None else picture.time
                if stamp is not None and (origin is None or time is None or stamp - origin <= time):
                    origin = stamp - expected  # the first frame, or a clock that stalled or started again
                time = expected if stamp is None or origin is None else round(stamp - origin, 9)
                yield converter.frame(time, picture)
        except (av.FFmpegError, EOFError):
            where = "before its first frame" if time is None else f"after {time:.2f} s"
            raise UserError(f"{self._path} is cut short or damaged {where}: copy or record it again.") from None
        if time is None:
            raise UserError(f"{self._path} holds no frames: copy or record it again.")

    def _pictures(self) -> Iterator[av.VideoFrame]:
        """Every whole picture, then EOFError if the file should have held more."""
        reached = 0.0
        for packet in self._container.demux():
            if packet.is_corrupt:
                yield from self._stream.decode(None)
                raise EOFError
            if packet.pts is not None and packet.time_base:
                reached = max(reached, float((packet.pts + (packet.duration or 0)) * packet.time_base))
            if packet.stream is self._stream and packet.size:
                yield from self._stream.decode(packet)
        yield from self._stream.decode(None)
        if reached and self.seconds and reached < self.seconds - _MISSING_END_S:
            raise EOFError

    def close(self) -> None:
        self._container.close()


def _open(path: Path) -> InputContainer:
    if path.is_file() and not path.stat().st_size:
        raise UserError(f"{path} is empty: copy or record the video again.")
    options = {"protocol_whitelist": "file", "format_whitelist": _CONTAINERS}
    try:
        container = av.open(f"file:{path}", container_options=options, metadata_errors="replace")
    except PermissionError:
        raise UserError(f"{path} may not be read: check its permissions.") from None
    except av.FFmpegError:
        raise UserError(f"{path} is not a video, or is cut short: give a whole MP4, MOV, MKV, WebM or AVI.") from None
    videos = container.streams.video
    if not videos or av.stream.Disposition.attached_pic in videos[0].disposition:
        container.close()
        raise UserError(f"{path} holds no moving picture: give a video, not a sound file.")
    if videos[0].codec_context is None:
        container.close()
        raise UserError(f"{path} uses a codec that cannot be decoded here: convert it to H.264.")
    return container
