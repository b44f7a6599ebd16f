"""The command tree that the modules in `commands` add to."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
calibrate = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Measure a camera, a printer or a room.")
app.add_typer(calibrate, name="calibrate")

AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]


@app.callback()
def arsses() -> None:
    """Augmented-reality games for a webcam and printed QR cards."""


Decks = Annotated[
    list[Path] | None,
    typer.Option("--deck", metavar="FILE", help="Your own deck; give it again for the second player."),
]


def say(message: str) -> None:
    """Tell the user something, leaving standard output to results."""
    typer.echo(message, err=True)
