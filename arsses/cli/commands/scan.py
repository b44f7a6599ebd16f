"""`arsses scan`: read the QR codes in still pictures."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import AsJson, app, say
from arsses.errors import UserError


@app.command()
def scan(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="JPEG, PNG or HEIC files.")],
    as_json: AsJson = False,
) -> None:
    """Read every QR code in some pictures."""
    from arsses.devices.images import read_grey
    from arsses.vision.reading.scan import scan as scan_picture

    failed = False
    for image in images:
        try:
            readings = scan_picture(read_grey(Path(image)))
        except UserError as error:
            say(f"arsses: {_printable(str(error))}")
            failed = True
            continue
        if as_json:
            markers = [{"text": found.text, "corners": found.corners.round(2).tolist()} for found in readings]
            typer.echo(json.dumps({"file": image, "markers": markers}))
        else:
            for text in [found.text for found in readings] or ["(no code read)"]:
                typer.echo(_printable(f"{image}: {text}"))
    if failed:
        raise typer.Exit(1)


def _printable(text: str) -> str:
    """Spell out control characters: anyone can print a code, and a terminal would obey them."""
    harmless = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
    return harmless.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)
