"""The anchors file: `[{"text", "size", "corners"}]`."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from arsses.codes.anchors import Anchor, check_anchors
from arsses.devices.text_file import read_text
from arsses.errors import UserError
from arsses.folders import replacing


def read_anchors(path: Path | str) -> list[Anchor]:
    text = read_text(Path(path), "anchors file", limit_mb=4)
    try:
        anchors = msgspec.json.decode(text, type=list[Anchor], strict=False)
        if not anchors:
            raise ValueError("lists no anchors: add at least one, or leave the file out")
        check_anchors(anchors)
    except (msgspec.DecodeError, RecursionError) as error:
        shape = '[{"text", "size", "corners": four [x, y, z]}]'
        raise UserError(f"The anchors file {path} is malformed ({error}): it should be {shape}.") from None
    except ValueError as error:
        raise UserError(f"The anchors file {path} {error}.") from None
    return anchors


def anchors_json(anchors: Sequence[Anchor]) -> str:
    """The text of an anchors file, on one line."""
    return msgspec.json.format(msgspec.json.encode(anchors), indent=0).decode()


def write_anchors(path: Path, anchors: Sequence[Anchor]) -> None:
    with replacing(path) as scratch:
        scratch.write_text(anchors_json(anchors) + "\n", encoding="utf-8")
