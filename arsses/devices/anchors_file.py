"""The anchors file: `[{"text", "size", "corners"}]`."""

import math
from collections.abc import Sequence
from pathlib import Path

import msgspec

from arsses.codes.anchors import Anchor
from arsses.devices.text_file import read_text
from arsses.errors import UserError
from arsses.folders import replacing

SIZES_M = (0.005, 5.0)


def read_anchors(path: Path | str) -> list[Anchor]:
    text = read_text(Path(path), "anchors file", limit_mb=4)
    try:
        anchors = msgspec.json.decode(text, type=list[Anchor], strict=False)
        _check(anchors)
    except (msgspec.DecodeError, RecursionError) as error:
        shape = '[{"text", "size", "corners": four [x, y, z]}]'
        raise UserError(f"The anchors file {path} is malformed ({error}): it should be {shape}.") from None
    except ValueError as error:
        raise UserError(f"The anchors file {path} {error}.") from None
    return anchors


def _check(anchors: list[Anchor]) -> None:
    if not anchors:
        raise ValueError("lists no anchors: add at least one, or leave the file out")
    texts = set()
    for anchor in anchors:
        if not anchor.text:
            raise ValueError("has an anchor with no text: give the text that its code holds")
        if anchor.text in texts:
            raise ValueError(f"lists {anchor.text!r} twice: give each anchor a code of its own")
        texts.add(anchor.text)
        if not SIZES_M[0] <= anchor.size <= SIZES_M[1]:
            raise ValueError(
                f"gives {anchor.text!r} a size of {anchor.size:g}: write it in metres, {SIZES_M[0]} to {SIZES_M[1]:g}"
            )
        if not anchor.is_square():
            sides = ", ".join(f"{math.dist(anchor.corners[i], anchor.corners[(i + 1) % 4]):.3g}" for i in range(4))
            raise ValueError(
                f"gives {anchor.text!r} corners that are not a {anchor.size:g} m square (sides {sides}): "
                "list them in metres as top left, top right, bottom right, bottom left"
            )


def anchors_json(anchors: Sequence[Anchor]) -> str:
    """The text of an anchors file, on one line."""
    return msgspec.json.format(msgspec.json.encode(anchors), indent=0).decode()


def write_anchors(path: Path, anchors: Sequence[Anchor]) -> None:
    with replacing(path) as scratch:
        scratch.write_text(anchors_json(anchors) + "\n", encoding="utf-8")
