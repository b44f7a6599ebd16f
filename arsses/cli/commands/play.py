"""`arsses play`"""

from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import Decks, Options, app, numbers_by_name, say
from arsses.cli.watching import CameraFile, Display, HeadsetMode, InWindow, Out, RoomFile, Seconds, Source


@app.command()
def play(
    title: Annotated[str | None, typer.Argument(help="A name from `arsses titles`. With none, a menu opens.")] = None,
    source: Source = "0",
    out: Out = None,
    window: InWindow = None,
    mode: Annotated[str | None, typer.Option(help="By default the title's first.")] = None,
    players: Annotated[int | None, typer.Option(help="You and the bots. By default the title's fewest.")] = None,
    camera: CameraFile = None,
    room: RoomFile = None,
    headset: HeadsetMode = None,
    display: Display = 0,
    left_handed: Annotated[bool, typer.Option("--left-handed", help="The wand is in the left hand.")] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE.mp4", help="Record the camera and the controls, for --source.")
    ] = None,
    journal: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a new file for `arsses replay`.")] = None,
    seed: Annotated[int | None, typer.Option(help="Start a new match with this luck.")] = None,
    seconds: Seconds = None,
    deck: Decks = None,
    options: Options = None,
    tv: Annotated[int | None, typer.Option(metavar="DISPLAY", help="Open From Inside's TV there, from 0.")] = None,
) -> None:
    """Play a title in front of a camera. With no window, a bot presses the buttons."""
    from arsses.engine.simulation import Summary
    from arsses.errors import UserError
    from arsses.hub import choosing, playing
    from arsses.hub.decks import brief_of
    from arsses.hub.headsets import find_headset
    from arsses.hub.setting import Setting
    from arsses.titles.registry import find_title

    worn = find_headset(headset) if headset else None
    setting = Setting(
        source, out, window, camera, seconds, room=room, headset=worn, display=display, left_handed=left_handed, tv=tv
    )
    if title is None:
        if (mode, players, seed, record, journal) != (None,) * 5 or deck or options:
            raise UserError("--mode, --players, --seed, --set, --deck, --record and --journal need a title: name one.")
        choosing.play_from_menu(setting, say)
        return
    game = find_title(title)
    order = playing.Order(game, mode, seed, record, journal, brief_of(game, deck), players, numbers_by_name(options))
    match = playing.play(order, setting, say)
    typer.echo(Summary.of(match))
    for path in filter(None, (out, record, journal)):
        typer.echo(f"Saved {path}")
