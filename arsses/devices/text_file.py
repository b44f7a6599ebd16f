"""Reading the small text files that describe a camera and its surroundings."""

from pathlib import Path

from arsses.errors import UserError


def read_text(path: Path, kind: str, limit_mb: int) -> str:
    """The text of a file, where `kind` is what it should be, such as "camera file"."""
    try:
        with path.open("rb") as file:
            data = file.read(limit_mb * 2**20 + 1)
    except OSError as error:
        raise UserError(f"The {kind} {path} cannot be read ({error.strerror}): check the path.") from None
    if len(data) > limit_mb * 2**20:
        raise UserError(f"The {kind} {path} is over the limit of {limit_mb} MB: check that it is the right file.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"The {kind} {path} is not UTF-8 text: check the path, or save it as UTF-8.") from None
    if not text.strip():
        raise UserError(f"The {kind} {path} is empty: check that it is the right file.")
    return text
