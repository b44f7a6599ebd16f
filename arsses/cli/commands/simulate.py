"""`arsses simulate`"""

from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import AsJson, Decks, Options, app, numbers_by_name, say


@app.command()
def simulate(
    title: Annotated[str, typer.Argument(help="A name from `arsses titles`.")],
    mode: Annotated[str | None, typer.Option(help="By default the title's first.")] = None,
    players: Annotated[int | None, typer.Option(help="By default the fewest it takes.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same match.")] = 0,
    seconds: Annotated[float, typer.Option(help="Stop after this much game time.")] = 3600.0,
    out: Annotated[Path | None, typer.Option(metavar="FILE.mp4", help="Film the match.")] = None,
    journal: Annotated[Path | None, typer.Option(help="Write a new file for `arsses replay`.")] = None,
    deck: Decks = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play a whole match, with no camera."""
    from contextlib import ExitStack

    import msgspec

    from arsses.engine import simulation
    from arsses.engine.journal import journalling
    from arsses.engine.match import Match
    from arsses.hub.decks import brief_of
    from arsses.titles.registry import find_title

    game = find_title(title)
    match = Match.start(game, mode, players, seed, options=numbers_by_name(options), brief=brief_of(game, deck))
    simulation.require_duration(seconds)  # before a journal is begun
    with ExitStack() as stack:
        on_frame = None
        if out:
            from arsses.hub.filming import filming

            on_frame = stack.enter_context(filming(match, out))
        recorder = stack.enter_context(journalling(journal, match))
        summary = simulation.simulate(match, seed, seconds, journal=recorder, on_frame=on_frame)
    if out:
        say(f"Saved {out}")
    typer.echo(msgspec.json.encode(summary) if as_json else summary)
