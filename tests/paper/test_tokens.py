import pypdfium2

from arsses.paper.pdf import write_pdf
from arsses.titles.hunter_race import TOKENS


def test_the_tokens_sheet_says_to_hide_them_and_not_to_lay_them_out(tmp_path):
    write_pdf(TOKENS, tmp_path / "tokens.pdf", "a4", "AAAA")
    with pypdfium2.PdfDocument(tmp_path / "tokens.pdf") as document:
        words = document[0].get_textpage().get_text_range()
    assert "Hide the token" in words and "cards" not in words
