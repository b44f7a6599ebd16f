import socketserver
import wave
from contextlib import closing

import av
import numpy as np
import pytest
from PIL import Image

from arsses.devices.sources import open_source
from arsses.errors import UserError
from tests.devices.fakes import noise, picture, serving, write_video


def frames_of(path):
    with closing(open_source(str(path))) as source:
        assert not source.live
        return list(source)


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv", "clip.ts", "12:30 vidéo %d.mov"])
def test_frames_keep_their_own_uneven_times_counted_from_the_first(tmp_path, name):
    times = np.array([5.0, 5.03, 5.1, 5.11, 6.0, 6.04])
    frames = frames_of(write_video(tmp_path / name, noise(6), times))
    assert [frame.time for frame in frames] == pytest.approx(times - 5, abs=1e-3)


def test_a_video_with_no_stamps_still_has_rising_times(tmp_path):
    times = [frame.time for frame in frames_of(write_video(tmp_path / "raw.h264", noise(8)))]
    assert len(times) == 8
    assert times[0] == 0
    assert min(np.diff(times)) > 0


@pytest.mark.parametrize("turn", [90, 180, -90])
def test_a_video_filmed_on_its_side_comes_upright(tmp_path, turn):
    frame = frames_of(write_video(tmp_path / "phone.mp4", [picture()] * 2, turn=turn))[0]
    upright = np.rot90(picture(), turn // 90)
    assert np.median(np.abs(frame.rgb.astype(int) - upright)) < 3
    assert np.mean((frame.grey > 200) == (upright[..., 1] > 200)) > 0.99


@pytest.mark.parametrize(
    ("codec", "form", "full"),
    [
        ("libx264", "yuv444p", False),
        ("libx264", "yuv444p", True),
        ("libx264", "yuv444p10le", False),
        ("libx264", "yuv444p10le", True),
        ("ffv1", "yuv420p", False),
        ("ffv1", "gray", True),
        ("ffv1", "bgr0", True),
        ("mjpeg", "yuvj420p", True),
    ],
)
def test_greys_mean_the_same_in_every_depth_and_range_at_an_odd_size(tmp_path, codec, form, full):
    levels = [0, 40, 128, 220, 255]
    rgb = np.broadcast_to(np.repeat(levels, 13).astype(np.uint8)[None, :, None], (47, 65, 3)).copy()
    frame = frames_of(write_video(tmp_path / "steps.mkv", [rgb] * 2, codec=codec, form=form, full=full))[1]
    assert frame.size == (65, 47)
    assert frame.grey.flags.c_contiguous
    assert frame.grey[23, 6::13].tolist() == pytest.approx(levels, abs=4)
    assert frame.rgb[23, 6::13, 1].tolist() == pytest.approx(levels, abs=4)


@pytest.mark.parametrize(
    ("name", "options"), [("a.mp4", {"movflags": "faststart"}), ("a.mkv", {}), ("a.avi", {})], ids=["mp4", "mkv", "avi"]
)
def test_a_video_cut_in_the_middle_gives_its_frames_and_then_says_so(tmp_path, capfd, name, options):
    path = write_video(tmp_path / name, noise(60), options=options)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    frames = []
    with pytest.raises(UserError, match=r"cut short or damaged after \d"):
        frames.extend(open_source(path))
    assert 15 < len(frames) < 45
    assert capfd.readouterr().err == ""


def write_sound(path):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000))


@pytest.mark.parametrize(
    ("name", "make", "said"),
    [
        ("missing.mp4", lambda path: None, "There is no"),
        ("empty.mp4", lambda path: path.touch(), "is empty"),
        ("notes.txt", lambda path: path.write_text("Shopping list\n" * 2000), "not a video"),
        ("notes.mp4", lambda path: path.write_text("Shopping list\n" * 2000), "not a video"),
        ("notes.h264", lambda path: path.write_text("Shopping list\n" * 2000), "not a video"),
        ("random.avi", lambda path: path.write_bytes(np.stack(noise(9)).tobytes()), "not a video"),
        ("cut.mp4", lambda path: path.write_bytes(write_video(path, noise(20)).read_bytes()[:3000]), "cut short"),
        ("song.wav", write_sound, "not a video"),
        ("photo.png", lambda path: Image.fromarray(picture()).save(path), "not a video"),
        ("photo.jpg", lambda path: Image.fromarray(picture()).save(path), "not a video"),
    ],
)
def test_what_is_not_a_video_gives_one_line_and_no_noise(tmp_path, capfd, name, make, said):
    make(tmp_path / name)
    with pytest.raises(UserError, match=said) as refusal:
        frames_of(tmp_path / name)
    assert name in str(refusal.value)
    assert capfd.readouterr().err == ""


def test_a_file_with_only_sound_is_refused(tmp_path):
    with av.open(str(tmp_path / "song.mp4"), "w") as file:
        stream = file.add_stream("aac", rate=8000, layout="mono")
        sound = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.float32), format="fltp", layout="mono")
        sound.sample_rate = 8000
        file.mux(stream.encode(sound) + stream.encode(None))
    with pytest.raises(UserError, match="no moving picture"):
        open_source(tmp_path / "song.mp4")


@pytest.mark.parametrize(
    ("name", "playlist"),
    [
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nhttp://{}/a.ts\n#EXT-X-ENDLIST\n"),
        ("list.mp4", "ffconcat version 1.0\nfile http://{}/a.mp4\n"),
    ],
)
def test_a_playlist_on_disk_does_not_reach_the_network(tmp_path, name, playlist):
    visits = []

    class Counter(socketserver.BaseRequestHandler):
        def handle(self):
            visits.append(self.client_address)

    with serving(Counter) as host:
        (tmp_path / name).write_text(playlist.format(host))
        with pytest.raises(UserError, match="not a video"):
            frames_of(tmp_path / name)
    assert visits == []
