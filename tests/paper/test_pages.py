import cv2
import numpy as np
import pypdfium2
import pytest
import zxingcpp

from arsses.codes.patterns import printed_pattern
from arsses.codes.payload import Kind, Payload
from arsses.codes.printables import AnchorSheet, Chessboard, FoldCard
from arsses.errors import UserError
from arsses.paper.faces import face_pdf
from arsses.paper.layout import PAPERS, face_of, payload_of, placements
from arsses.paper.pdf import write_pdf
from arsses.titles.cardfighter.cards import CARDS

BATCH = "7KQ2"
PIXELS_PER_MM = 5
EVERYTHING = (*CARDS, AnchorSheet(12), Chessboard())


def rasterise(pdf, grey=True, pixels_per_mm=PIXELS_PER_MM):
    pages = pypdfium2.PdfDocument(pdf)
    return [np.array(page.render(scale=pixels_per_mm * 25.4 / 72, grayscale=grey).to_pil()) for page in pages]


def read(image):
    """Each code's corners in millimetres, by its text."""
    found = {}
    for code in zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCode):
        at = code.position
        corners = [(p.x, p.y) for p in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]
        found[code.text] = np.array(corners) / PIXELS_PER_MM
    return found


def cut_out(pages, placed):
    box = placed.left_mm, placed.top_mm, placed.face.width_mm, placed.face.height_mm
    left, top, width, height = (round(mm * PIXELS_PER_MM) for mm in box)
    face = pages[placed.page][top : top + height, left : left + width]
    return np.ascontiguousarray(face[::-1, ::-1] if placed.upside_down else face)


@pytest.fixture(scope="module", params=PAPERS)
def printed(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("paper") / "all.pdf"
    write_pdf(EVERYTHING, path, request.param, BATCH)
    return request.param, path, rasterise(path)


def test_pages_are_vector_art_that_fits_both_papers_with_a_quarter_inch_margin(printed):
    paper, path, pages = printed
    for page in pypdfium2.PdfDocument(path):
        assert np.multiply(page.get_size(), 25.4 / 72) == pytest.approx(PAPERS[paper], abs=0.01)
        assert not list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    for page in pages:
        from_centre = np.abs(np.argwhere(page < 200) - np.array(page.shape) / 2).max(axis=0) / PIXELS_PER_MM
        assert (from_centre <= np.array((279.4, 210)) / 2 - 6.35).all()


@pytest.mark.parametrize("grey", [False, True])
def test_every_cut_out_face_shows_its_code_upright_and_at_true_size(printed, grey):
    paper, path, _ = printed
    pages = rasterise(path, grey)
    for placed in placements(EVERYTHING[:-1], paper):
        payload = payload_of(placed.printable, placed.side, BATCH)
        found = read(cut_out(pages, placed))
        assert list(found) == [payload.text]
        square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * payload.size * 500
        np.testing.assert_allclose(found[payload.text], square + placed.face.code_centre_mm, atol=0.5)


def test_folding_along_the_dashed_line_puts_the_codes_back_to_back(printed):
    page = printed[2][0]
    beside_the_cards = page[:, round(page.shape[1] / 2 - 97.5 * PIXELS_PER_MM)]
    marks = np.flatnonzero(beside_the_cards < 200) / PIXELS_PER_MM
    fold = marks[np.argmin(np.abs(marks - (marks[0] + 88)))]
    assert marks[-1] - marks[0] == pytest.approx(176, abs=0.5)
    found = read(page)
    for card in CARDS[:3]:
        front = Payload(card.kind, card.number, BATCH)
        folded_back = found[front.other_side.text] * (1, -1) + (0, 2 * fold)
        np.testing.assert_allclose(folded_back[[1, 0, 3, 2]], found[front.text], atol=0.6)


def test_cards_are_light_on_ink(printed):
    assert all(1 - page.mean() / 255 < 0.16 for page in printed[2][:3])


def test_the_ruler_is_100_mm_and_names_the_batch(printed):
    _, path, pages = printed
    for index, page in enumerate(pages[:-1]):
        foot = page[round(page.shape[0] / 2 + 118 * PIXELS_PER_MM) :]
        _, _, boxes, _ = cv2.connectedComponentsWithStats((foot < 200).astype(np.uint8))
        assert boxes[1:, cv2.CC_STAT_WIDTH].max() / PIXELS_PER_MM == pytest.approx(100, abs=0.5)
        words = pypdfium2.PdfDocument(path)[index].get_textpage().get_text_range()
        assert f"arsses calibrate printer {BATCH} MILLIMETRES" in words


def test_the_chessboard_has_9_by_6_corners_25_mm_apart(printed):
    found, corners = cv2.findChessboardCorners(printed[2][-1], (9, 6))
    assert found
    for axis in (0, 1):
        steps = np.linalg.norm(np.diff(corners.reshape(6, 9, 2), axis=axis), axis=2)
        np.testing.assert_allclose(steps / PIXELS_PER_MM, 25, atol=0.25)


WORDY = FoldCard(Kind.FIGHTER, 99, "Zoë (the) <Very> Long \\ Name", "volt", "motto " * 20, "a long tip " * 30, 5)


@pytest.mark.parametrize(
    ("printable", "side", "quiet_modules"),
    [(CARDS[6], "front", 3), (CARDS[6], "back", 3), (WORDY, "front", 3), (AnchorSheet(1), "front", 4)],
)
def test_a_face_holds_the_exact_pattern_without_hairlines_in_a_white_quiet_zone(printable, side, quiet_modules):
    payload, face = payload_of(printable, side, BATCH), face_of(printable)
    (image,) = rasterise(face_pdf(printable, side, BATCH))
    assert np.divide(image.shape, PIXELS_PER_MM) == pytest.approx((face.height_mm, face.width_mm), abs=0.25)

    expected = np.pad(printed_pattern(payload), quiet_modules)
    module_mm = payload.size * 1000 / 21
    corner = np.array(face.code_centre_mm[::-1]) - len(expected) * module_mm / 2
    pixels = np.indices(image.shape).transpose(1, 2, 0)
    modules = np.floor(((pixels + 0.5) / PIXELS_PER_MM - corner) / module_mm).astype(int)
    inside = ((modules >= 0) & (modules < len(expected))).all(axis=2)
    inked = expected[tuple(modules.clip(0, len(expected) - 1).transpose(2, 0, 1))]
    for region, level in ((inside & inked, 0), (inside & ~inked, 255)):
        away_from_edges = cv2.erode(region.astype(np.uint8), np.ones((5, 5))) > 0
        assert set(np.unique(image[away_from_edges])) == {level}


def test_a_card_with_an_unknown_model_is_refused():
    with pytest.raises(UserError, match="'nobody', which is not a bundled model"):
        face_pdf(FoldCard(Kind.FIGHTER, 1, "Nobody", "nobody", "", "", 1), "front", BATCH)
