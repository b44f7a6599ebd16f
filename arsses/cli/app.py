"""The command tree that the modules in `commands` add to."""

from pathlib import Path
from typing import Annotated

import typer

from arsses.errors import UserError

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
calibrate = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Measure a camera, a printer or a room.")
app.add_typer(calibrate, name="calibrate")

AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
Options = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=NUMBER", help="One of the title's options. May be repeated.")
]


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


def numbers_by_name(settings: list[str] | None) -> dict[str, float]:
    numbers = {}
    for setting in settings or ():
        name, _, number = setting.partition("=")
        try:
            numbers[name.strip().lower()] = float(number)
        except ValueError:
            raise UserError(f"--set cannot be {setting!r}: give a name and a number, such as rounds=2.") from None
    return numbers
