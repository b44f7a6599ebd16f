"""`arsses print`."""

from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import Decks, app, say


@app.command("print")
def print_(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A title, `anchors`, `bibs` or `calibration`.")],
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="Where to save it.")],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper in your printer.")] = "a4",
    count: Annotated[int | None, typer.Option(help="How many anchors, from 1 to 99.  [default: 6]")] = None,
    batch: Annotated[str | None, typer.Option(help="Repeat an earlier print's codes, to replace a lost card.")] = None,
    mode: Annotated[str | None, typer.Option(help="Only what this mode of the title needs.")] = None,
    deck: Decks = None,
) -> None:
    """Make a PDF of a title's cards, of anchors or bibs, or of the calibration sheet."""
    from arsses.codes.payload import new_batch
    from arsses.codes.printables import sheets_named
    from arsses.errors import UserError
    from arsses.paper.pdf import write_pdf

    printables = sheets_named(name.lower(), count)
    if printables is None:
        from arsses.engine.match import Match
        from arsses.hub.decks import brief_of
        from arsses.titles.registry import find_title

        try:
            title = find_title(name)
        except UserError as error:
            raise UserError(f"{error} You can also print anchors, bibs or calibration.") from error
        printables = title.paper(mode and Match.start(title, mode).state.mode, brief_of(title, deck))
    elif mode or deck:
        raise UserError(f"--mode and --deck are only for titles: leave them out to print {name!r}.")
    if not printables:
        say(f"{name} needs nothing printed.")
        return
    batch = new_batch() if batch is None else batch.upper()
    pages = write_pdf(printables, out, paper.lower(), batch)
    say(f"Saved {out}: {pages} page{'s' * (pages > 1)}, batch {batch}. Print it at actual size (100%), on one side.")
