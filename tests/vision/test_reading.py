import json
import sys

import cv2
import numpy as np
import pytest
import segno

from arsses.vision.reading import zbar
from arsses.vision.reading.decode import read_quad, read_quickly
from arsses.vision.reading.scan import scan

SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)
SLANTED = np.array([[70.3, 52.1], [231.6, 70.4], [222.2, 228.8], [58.9, 206.5]])


def symbol(text="card 7", **options):
    return np.array(segno.make_qr(text, encoding="utf-8", boost_error=False, **options).matrix, bool)


def photograph(pattern, corners=SLANTED, side=300, blur=0.6):
    """The pattern with its own corners at these, drawn three times too large and shrunk as a sensor would."""
    paper = np.pad(np.where(pattern, 40, 210).astype(np.uint8), 1, constant_values=210)
    fine = cv2.getPerspectiveTransform(np.float32(SQUARE * len(pattern) + 0.5), np.float32(corners * 3 + 1))
    large = cv2.warpPerspective(paper, fine, (side * 3, side * 3), flags=cv2.INTER_NEAREST, borderValue=210)
    picture = cv2.GaussianBlur(cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA), (0, 0), blur)
    return (picture + np.random.default_rng(0).normal(0, 2, picture.shape)).astype(np.uint8)


def texts(readings):
    return [reading.text for reading in readings]


def read_near(grey):
    return [read_quad(grey, SLANTED + np.array([[4, -3], [2, 5], [-5, 1], [3, 3]]))]


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(
    ("read", "within_px"), [(read_quickly, 1.5), (read_near, 0.8), (zbar.read_with_zbar, 2.5), (scan, 0.25)]
)
def test_corners_and_pattern_are_the_symbols_own_however_it_lies(read, within_px, turns, mirrored):
    if read is zbar.read_with_zbar:
        pytest.importorskip("pyzbar.pyzbar", exc_type=ImportError)
    pattern, corners = symbol(version=2), np.roll(SLANTED[::-1] if mirrored else SLANTED, turns, axis=0)
    (reading,) = read(photograph(pattern, corners))
    assert (reading.text, reading.mirrored) == ("card 7", mirrored)
    assert abs(reading.corners - corners).max() < within_px
    assert np.array_equal(reading.pattern, pattern)


@pytest.mark.parametrize("read", [read_quickly, scan])
def test_the_first_pixels_centre_is_the_origin(read):
    picture = np.pad(np.kron(~symbol(), np.full((4, 4), 255, np.uint8)), 20, constant_values=255)
    assert read(picture)[0].corners == pytest.approx(19.5 + 84 * SQUARE, abs=0.1)


@pytest.mark.parametrize("level", "LMQH")
def test_a_mirror_is_noticed_at_every_error_level_and_mask(level):
    for mask in range(8):
        picture = photograph(symbol(error=level, mask=mask))
        assert [read_quickly(view)[0].mirrored for view in (picture, picture[:, ::-1])] == [False, True]


def test_the_pattern_is_what_was_printed_and_not_what_the_text_would_give():
    pattern = symbol(version=3, error="H", mask=5)
    pattern[14:16, 14:16] ^= True
    for read in (read_quickly, scan):
        assert np.array_equal(read(photograph(pattern))[0].pattern, pattern)


def test_text_is_never_mangled_by_a_guess_at_its_encoding(capfd):
    picture = photograph(symbol("héllo wörld\r\n"))
    assert texts(scan(picture)) == texts(read_near(picture)) == ["héllo wörld\r\n"]
    assert zbar.read_with_zbar(picture) == []
    assert capfd.readouterr().err == ""


def test_a_crop_reads_a_code_too_small_for_a_whole_frame():
    corners = 100 + (SLANTED - 100) * 0.21
    picture = photograph(symbol(), corners)
    assert read_quickly(picture) == []
    assert read_quad(picture, corners + 1).text == "card 7"


def test_crops_work_without_zbar(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyzbar.pyzbar", None)
    monkeypatch.setattr(zbar, "_library", zbar._library.__wrapped__)
    assert zbar.read_with_zbar(photograph(symbol())) == []
    assert texts(read_near(photograph(symbol()))) == ["card 7"]


@pytest.mark.parametrize("quad", [SQUARE * 30, SQUARE * 0, SQUARE * np.nan, SQUARE * 50 - 1e6, SLANTED[[0, 2, 1, 3]]])
def test_a_quadrilateral_round_no_code_reads_nothing(quad):
    assert read_quad(photograph(symbol()), quad) is None


def bent(picture):
    y, x = np.mgrid[:300, :300].astype(np.float32)
    return cv2.remap(
        picture, x + 5 * np.sin(x / 45), y + 14 * np.cos((x - 150) / 70), cv2.INTER_LINEAR, borderValue=210
    )


def with_a_corner_covered(picture):
    return cv2.circle(picture, (213, 85), 17, 120, -1)


def in_deep_shadow(picture):
    return (picture * np.interp(np.arange(300), [135, 160], [0.15, 1])).astype(np.uint8)


def out_of_focus(picture):
    return cv2.GaussianBlur(picture, (0, 0), 2.8)


def tiny(picture):
    return cv2.resize(picture, None, fx=0.27, fy=0.27, interpolation=cv2.INTER_AREA)


@pytest.mark.parametrize("spoil", [bent, with_a_corner_covered, in_deep_shadow, out_of_focus, tiny, np.invert])
def test_scan_reads_a_code_that_is(spoil):
    assert texts(scan(spoil(photograph(symbol(version=3, error="M"))))) == ["card 7"]


def test_scan_reads_the_largest_version():
    text = "0123456789" * 600
    assert texts(scan(photograph(symbol(text, version=40), SLANTED * 3, side=900))) == [text]


def test_every_copy_on_a_sheet_is_reported_once():
    sheet = np.tile(photograph(symbol(), SQUARE * 63 + 8, side=80), (6, 7))
    readings = scan(sheet)
    assert texts(readings) == ["card 7"] * 42
    assert len({tuple(reading.corners[0] // 80) for reading in readings}) == 42


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 21), (400, 400)])
def test_nothing_is_read_in_noise_or_a_blank(shape):
    assert scan(np.random.default_rng(1).integers(0, 256, shape, np.uint8)) == []
    assert scan(np.zeros(shape, np.uint8)) == []


def test_real_pictures_give_their_labelled_texts_and_negatives_give_none(shared_data):
    labels = json.loads((shared_data / "qr" / "manifest.json").read_text(encoding="utf-8"))
    for label in (label for label in labels if label["texts"] is not None):
        found = texts(scan(cv2.imread(str(shared_data / "qr" / label["file"]), cv2.IMREAD_GRAYSCALE)))
        assert set(label["texts"]) <= set(found) if label["texts"] else found == [], label["file"]


def test_the_command_prints_a_line_a_picture_and_carries_on_past_a_bad_file(arsses, tmp_path):
    cv2.imwrite(str(tmp_path / "card.png"), photograph(symbol("żółw")))
    cv2.imwrite(str(tmp_path / "blank.png"), np.zeros((50, 50), np.uint8))
    (tmp_path / "notes.png").write_text("not a picture")
    result = arsses("scan", "./card.png", "notes.png", "blank.png", "--json")
    card, blank = map(json.loads, result.stdout.splitlines())
    assert (card["file"], card["markers"][0]["text"]) == ("./card.png", "żółw")
    assert card["markers"][0]["corners"] == pytest.approx(SLANTED, abs=0.3)
    assert blank == {"file": "blank.png", "markers": []}
    assert result.returncode == 1
    (complaint,) = result.stderr.splitlines()
    assert "notes.png" in complaint


def test_a_codes_control_characters_are_spelled_out_for_the_terminal(arsses, tmp_path):
    cv2.imwrite(str(tmp_path / "card.png"), photograph(symbol("é\x1b[2J\n\x9b\u202e")))
    assert arsses("scan", "card.png").stdout == "card.png: é\\x1b[2J\\n\\x9b\\u202e\n"
