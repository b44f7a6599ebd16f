"""`arsses play`"""

from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import app, say
from arsses.cli.watching import CameraFile, InWindow, Out, RoomFile, Seconds, Source


@app.command()
def play(
    title: Annotated[str, typer.Argument(help="A name from `arsses titles`.")],
    source: Source = "0",
    out: Out = None,
    window: InWindow = None,
    mode: Annotated[str | None, typer.Option(help="By default the title's first.")] = None,
    camera: CameraFile = None,
    room: RoomFile = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE.mp4", help="Record the camera and the controls, for --source.")
    ] = None,
    journal: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a new file for `arsses replay`.")] = None,
    seed: Annotated[int | None, typer.Option(help="Start a new match with this luck.")] = None,
    seconds: Seconds = None,
) -> None:
    """Play a title in front of a camera. With no window, a bot presses the buttons."""
    from arsses.engine.simulation import Summary
    from arsses.hub import playing
    from arsses.hub.setting import Setting
    from arsses.titles.registry import find_title

    order = playing.Order(find_title(title), mode, seed, record, journal)
    match = playing.play(order, Setting(source, out, window, camera, seconds, room=room), say)
    typer.echo(Summary.of(match))
    for path in filter(None, (out, record, journal)):
        typer.echo(f"Saved {path}")
