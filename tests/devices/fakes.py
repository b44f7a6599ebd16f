"""Videos, webcams and network cameras made for the tests."""

import base64
import io
import socketserver
import struct
import threading
import time
from contextlib import contextmanager, suppress
from fractions import Fraction
from http.server import BaseHTTPRequestHandler
from itertools import count

import av
import cv2
import numpy as np
from PIL import Image


def picture(width=64, height=48):
    """Black, with a white top-left quarter and a red bottom-right one."""
    rgb = np.zeros((height, width, 3), np.uint8)
    rgb[: height // 2, : width // 2] = 255
    rgb[height // 2 :, width // 2 :, 0] = 255
    return rgb


def noise(length):
    return list(np.random.default_rng(0).integers(0, 256, (length, 48, 64, 3), np.uint8))


def write_video(path, pictures, times=None, codec="libx264", form="yuv420p", full=False, turn=0, options=None):
    with av.open(f"file:{path}", "w", container_options=options or {}) as file:
        stream = file.add_stream(codec, rate=30)
        stream.height, stream.width = pictures[0].shape[:2]
        stream.pix_fmt = form
        stream.codec_context.color_range = 2 if full else 1
        stream.codec_context.max_b_frames = 0
        stream.codec_context.time_base = Fraction(1, 30 if times is None else 1000)
        if turn:
            stream.set_display_rotation(turn)
        for index, rgb in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(rgb).reformat(format=form, dst_color_range=2 if full else 1)
            frame.pts = index if times is None else round(times[index] * 1000)
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    return path


class FakeCapture:
    """A V4L2 webcam whose picture, in manual mode, is as bright as `light` times the exposure."""

    def __init__(self, frames=10_000, light=1.2, opens=True):
        self.found = {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_AUTO_EXPOSURE: 3, cv2.CAP_PROP_EXPOSURE: 333}
        self.controls = dict(self.found)
        self.frames, self.light, self.opens = frames, light, opens
        self.count, self.released = 0, False

    def isOpened(self):
        return self.opens

    def get(self, control):
        return self.count * 1000 / 30 if control == cv2.CAP_PROP_POS_MSEC else self.controls.get(control, -1)

    def set(self, control, value):
        if control == cv2.CAP_PROP_EXPOSURE and self.controls[cv2.CAP_PROP_AUTO_EXPOSURE] != 1:
            return False
        self.controls[control] = value
        return True

    def read(self):
        time.sleep(0.001)
        if self.count >= self.frames:
            return False, None
        self.count += 1
        manual = self.controls[cv2.CAP_PROP_AUTO_EXPOSURE] == 1
        level = min(self.light * self.controls[cv2.CAP_PROP_EXPOSURE], 255) if manual else 128
        return True, np.full((48, 64, 3), level, np.uint8)

    def release(self):
        self.released = True


@contextmanager
def serving(handler):
    """The host and port of a server on the loopback address."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def jpeg(rgb):
    file = io.BytesIO()
    Image.fromarray(rgb).save(file, "JPEG", quality=92)
    return file.getvalue()


def mjpeg_camera(jpegs, login=None, then_silent_s=0.0, period_s=0.01):
    """Behaves as IP-webcam apps do: a page at /, and the pictures at /video."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if login and self.headers["Authorization"] != f"Basic {base64.b64encode(login.encode()).decode()}":
                return self.reply(401, "WWW-Authenticate", 'Basic realm="camera"')
            if self.path != "/video":
                self.reply(200 if self.path == "/" else 404, "Content-Length", "19")
                return self.wfile.write(b"<html>Camera</html>")
            self.reply(200, "Content-Type", "multipart/x-mixed-replace;boundary=edge")
            with suppress(OSError):
                for data in jpegs:
                    head = f"\r\n--edge\r\nContent-Type: image/jpeg\r\nContent-Length: {len(data)}\r\n\r\n"
                    self.wfile.write(head.encode() + data)
                    time.sleep(period_s)
            return time.sleep(then_silent_s)

        def reply(self, status, header, value):
            self.send_response(status)
            self.send_header(header, value)
            self.end_headers()

        def log_message(self, *_):
            pass

    return Handler


class RtspCamera(socketserver.StreamRequestHandler):
    """Sends `picture()` as H.264 stamped at 10 fps, interleaved on the RTSP connection."""

    SDP = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=camera\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\n"

    def handle(self):
        while request := self.rfile.readline().decode():
            headers = dict(line.decode().strip().split(": ", 1) for line in iter(self.rfile.readline, b"\r\n"))
            body = self.SDP if request.startswith("DESCRIBE") else ""
            reply = f"RTSP/1.0 200 OK\r\nCSeq: {headers['CSeq']}\r\nSession: 1\r\nContent-Length: {len(body)}\r\n"
            self.wfile.write(f"{reply}Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n{body}".encode())
            if request.startswith("PLAY"):
                with suppress(OSError):
                    self.play()
                return

    def play(self):
        encoder = av.CodecContext.create("libx264", "w")
        encoder.width, encoder.height, encoder.pix_fmt, encoder.time_base = 64, 48, "yuv420p", Fraction(1, 10)
        encoder.options = {"tune": "zerolatency"}
        sequence = 0
        for index in count():
            (packet,) = encoder.encode(av.VideoFrame.from_ndarray(picture()))
            units = [unit.rstrip(b"\0") for unit in bytes(packet).split(b"\0\0\1")[1:]]
            for unit in units:
                sequence += 1
                rtp = (
                    struct.pack(">BBHII", 0x80, 96 | (unit is units[-1]) << 7, sequence % 2**16, index * 9000, 1) + unit
                )
                self.wfile.write(struct.pack(">cBH", b"$", 0, len(rtp)) + rtp)
            time.sleep(0.01)
