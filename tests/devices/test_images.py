import numpy as np
import pytest
from PIL import Image

from arsses.devices import images
from arsses.devices.images import read_grey, read_image
from arsses.devices.sources import open_source
from arsses.errors import UserError
from tests.devices.fakes import jpeg, noise, picture


@pytest.mark.parametrize("name", ["photo.jpg", "photo.heic", "写真 [1].png"])
def test_a_photograph_is_turned_upright_once(tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise
    Image.fromarray(picture()).save(tmp_path / name, exif=exif.tobytes())
    upright = np.rot90(picture(), -1)
    assert np.abs(read_image(tmp_path / name).astype(int) - upright).mean() < 8
    assert np.mean((read_grey(tmp_path / name) > 200) == (upright[..., 1] > 200)) > 0.98


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_transparency_lies_on_white(tmp_path, mode):
    ink = np.zeros((8, 8, 4), np.uint8)
    ink[:4, :, 3] = 255
    Image.fromarray(ink).convert(mode).save(tmp_path / "code.png")
    assert read_grey(tmp_path / "code.png")[[0, 7], 0].tolist() == [0, 255]


def test_sixteen_bit_greys_are_scaled_not_clipped(tmp_path):
    Image.fromarray(np.array([[0, 0x4000, 0xFFFF]], np.uint16)).save(tmp_path / "deep.png")
    assert read_image(tmp_path / "deep.png")[0, :, 0].tolist() == [0, 64, 255]


def test_the_content_decides_the_format_not_the_name(tmp_path):
    (tmp_path / "download").write_bytes(jpeg(picture()))
    assert read_image(tmp_path / "download").shape == (48, 64, 3)


@pytest.mark.parametrize(
    ("data", "said"),
    [(None, "cannot be read"), (b"", "is empty"), (b"hello", "not a picture"), (jpeg(noise(1)[0])[:1500], "cut short")],
    ids=["missing", "empty", "text", "truncated"],
)
def test_a_bad_picture_is_named(tmp_path, data, said):
    if data is not None:
        (tmp_path / "a.jpg").write_bytes(data)
    with pytest.raises(UserError, match=f"a.jpg .*{said}"):
        read_image(tmp_path / "a.jpg")


def test_a_picture_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "MOST_MEGAPIXELS", 1)
    Image.new("1", (1500, 1000)).save(tmp_path / "huge.png")
    with pytest.raises(UserError, match="limit of 1 megapixels"):
        read_image(tmp_path / "huge.png")


def test_a_folder_plays_in_natural_order_without_its_clutter(tmp_path):
    for name, level in (("shot10.png", 10), ("Shot2.PNG", 2), ("shot1.png", 1)):
        Image.new("L", (8, 8), level).save(tmp_path / name)
    (tmp_path / "._shot1.png").write_bytes(b"resource fork")
    (tmp_path / "notes.txt").touch()
    assert [(frame.time, frame.grey[0, 0]) for frame in open_source(tmp_path)] == [(0, 1), (1 / 30, 2), (2 / 30, 10)]


def test_a_folder_must_hold_pictures_of_one_size(tmp_path):
    with pytest.raises(UserError, match="holds no pictures"):
        open_source(tmp_path)
    Image.new("L", (8, 8)).save(tmp_path / "1.png")
    Image.new("L", (9, 8)).save(tmp_path / "2.png")
    with pytest.raises(UserError, match=r"2\.png is 9x8"):
        list(open_source(tmp_path))
