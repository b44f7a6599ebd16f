"""A camera on the network, such as a phone with an IP-webcam app."""

import time

import av
from av.container import InputContainer

from arsses.devices.addresses import public_name
from arsses.devices.decoding import Converter
from arsses.devices.live import GIVE_UP_S, CaptureClock, Frames, LiveSource
from arsses.errors import UserError

_UNSTAMPED = ("mpjpeg", "mjpeg", "jpeg_pipe", "h264")  # FFmpeg invents 25 fps for these
_OPTIONS = {
    "protocol_whitelist": "http,https,tcp,tls,rtp,udp",
    "format_whitelist": ",".join((*_UNSTAMPED, "rtsp", "mpegts", "flv", "matroska")),
    "rtsp_transport": "tcp",  # over UDP, Wi-Fi's lost packets smear the picture
    "allowed_media_types": "video",
    "analyzeduration": "100000",  # microseconds; what FFmpeg reads while it guesses is delay
    "fpsprobesize": "0",
}


class Stream(LiveSource):
    def __init__(self, address: str, timeout_s: float = GIVE_UP_S) -> None:
        self._name = f"The stream at {public_name(address)}"
        silence = f"{self._name} stopped: check that the camera is on, awake and on this network."

        def connect() -> Frames:
            return self._frames(self._open(address, timeout_s))

        super().__init__(connect(), silence, timeout_s, reopen=connect)

    def _open(self, address: str, timeout_s: float) -> InputContainer:
        scheme, _, rest = address.partition("://")
        deadline = time.monotonic() + timeout_s
        try:
            container = av.open(
                f"{scheme.lower()}://{rest}", container_options=_OPTIONS, timeout=timeout_s, metadata_errors="replace"
            )
        except av.FFmpegError as error:
            # FFmpeg's own message quotes the address, password included.
            raise UserError(f"{self._name} {_problem(error, timed_out=time.monotonic() >= deadline)}.") from None
        if not container.streams.video or container.streams.video[0].codec_context is None:
            container.close()
            raise UserError(f"{self._name} has no picture that can be decoded: set the camera to MJPEG or H.264.")
        return container

    def _frames(self, container: InputContainer) -> Frames:
        converter, clock = Converter(self._name), CaptureClock()
        stamped = container.format.name not in _UNSTAMPED
        with container:
            video = container.streams.video[0]
            video.thread_count = 1  # each further decoding thread would hold a frame back
            try:
                for packet in container.demux(video):
                    arrived = time.monotonic()
                    try:
                        pictures = video.decode(packet)
                    except av.InvalidDataError:
                        continue  # one damaged picture does not end a game
                    for picture in pictures:
                        stamp = picture.time if stamped and picture.pts is not None else None
                        yield converter.frame(clock.time(arrived, stamp), picture)
            except av.FFmpegError:
                return


def _problem(error: av.FFmpegError, timed_out: bool) -> str:
    if isinstance(error, av.HTTPUnauthorizedError | av.HTTPForbiddenError):
        return "refused the login: put the right name and password before the host, as NAME:PASSWORD@HOST"
    if timed_out or isinstance(error, av.ExitError | OSError):
        return "does not answer: check the address and port, and that the camera is on and on this network"
    return "gives no video at that path: copy the whole address from the camera app, which often ends in /video"
