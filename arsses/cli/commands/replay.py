"""`arsses replay`"""

from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import AsJson, app, say


@app.command()
def replay(
    journal: Annotated[Path, typer.Argument(help="A file that --journal wrote.")], as_json: AsJson = False
) -> None:
    """Play a match again from its journal, and check that it comes out the same."""
    import msgspec

    from arsses.engine.journal import replay as replay_journal
    from arsses.engine.simulation import Summary
    from arsses.titles.registry import find_title

    match, complete = replay_journal(journal, find_title)
    if not complete:
        say(f"{journal} stops short, as after a crash: replayed as far as {match.time:.1f} s.")
    summary = Summary.of(match)
    typer.echo(msgspec.json.encode(summary) if as_json else summary)
