import pypdfium2
import pytest
import zxingcpp

from arsses.codes.payload import Kind, parse


@pytest.fixture
def printed(arsses, tmp_path):
    """Run `arsses print`, and return the payloads on its pages."""

    def run(*arguments):
        result = arsses("print", *arguments, "--out", "print outs/é.pdf")
        assert result.returncode == 0, result.stderr
        pages = pypdfium2.PdfDocument((tmp_path / "print outs/é.pdf").read_bytes())
        images = [page.render(scale=1.5).to_pil() for page in pages]
        return [parse(code.text) for image in images for code in zxingcpp.read_barcodes(image)]

    return run


def test_cardfighter_prints_both_sides_of_seven_cards_in_one_batch(printed):
    payloads = printed("cardfighter", "--paper", "letter")
    sides = {(kind, number) for kind in (Kind.FIGHTER, Kind.FIGHTER_BACK) for number in range(1, 8)}
    assert {(payload.kind, payload.number) for payload in payloads} == sides
    assert len({payload.batch for payload in payloads}) == 1


def test_two_prints_differ_unless_a_batch_is_named(printed):
    first = printed("anchors")
    assert [(payload.kind, payload.number) for payload in first] == [(Kind.ANCHOR, n) for n in range(1, 7)]
    assert not set(first) & set(printed("anchors", "--count", 2))
    assert printed("anchors", "--count", 2, "--batch", first[0].batch.lower()) == first[:2]


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ("chess --out a.pdf", "anchors, bibs or calibration"),
        ("anchors --out a.pdf --count 100", "from 1 to 99"),
        ("calibration --out a.pdf --count 2", "only for anchors"),
        ("anchors --out a.pdf --batch O0", "four characters"),
        ("calibration --out a.pdf --paper a3", "a4 or letter"),
        ("calibration --out notes.txt", "ends in .pdf"),
        ("calibration --out notes.txt/a.pdf", "another place"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(refusal, tmp_path, arguments, cure):
    (tmp_path / "notes.txt").write_text("mine")
    assert cure in refusal("print", *arguments.split())
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert not (tmp_path / "a.pdf").exists()
