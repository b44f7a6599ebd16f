"""`arsses titles`"""

import json

import typer

from arsses.cli.app import AsJson, app


@app.command()
def titles(as_json: AsJson = False) -> None:
    """List the games, with their player counts and modes."""
    from arsses.titles.registry import all_titles

    found = all_titles()
    if as_json:
        typer.echo(
            json.dumps([{"name": title.name, "players": title.players, "modes": title.modes} for title in found])
        )
        return
    for title in found:
        fewest, most = title.players
        typer.echo(f"{title.name}\n  {title.summary}\n  Players: {fewest} to {most}. Modes: {', '.join(title.modes)}.")
