"""`arsses serve`"""

from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import Decks, app
from arsses.cli.watching import CameraFile, Display, HeadsetMode


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. By default, all of them.")] = "0.0.0.0",
    port: Annotated[int, typer.Option(help="0 takes any that is free.")] = 8443,
    title: Annotated[str | None, typer.Option(help="Play this as soon as everyone who has joined is ready.")] = None,
    mode: Annotated[str | None, typer.Option(help="By default the title's first.")] = None,
    seats: Annotated[int, typer.Option(help="Add bots until there are this many players.")] = 0,
    room: Annotated[Path | None, typer.Option(metavar="FILE", help="By default the saved room, if any.")] = None,
    certificate: Annotated[Path | None, typer.Option(metavar="FILE.pem", help="Your own, for HTTPS.")] = None,
    key: Annotated[Path | None, typer.Option(metavar="FILE.pem", help="Its key, if that is in another file.")] = None,
    afresh: Annotated[bool, typer.Option("--afresh", help="Forget the last evening's guests and codes.")] = False,
    joycons: Annotated[bool, typer.Option("--joycons", help="Let Joy-Cons paired to this computer join.")] = False,
    source: Annotated[str | None, typer.Option(help="Play in a window too, through this camera.")] = None,
    watch: Annotated[list[str] | None, typer.Option(help="Follow players with this fixed camera. Repeatable.")] = None,
    camera: CameraFile = None,
    headset: HeadsetMode = None,
    display: Display = 0,
    deck: Decks = None,
) -> None:
    """Run the hub, and show the code that phones scan to join."""
    from arsses.errors import UserError
    from arsses.hub.headsets import find_headset
    from arsses.hub.setting import Setting
    from arsses.hub.web import serving

    if source is None and (camera or headset):
        raise UserError("--camera and --headset describe this computer's own camera: give --source too.")
    worn = find_headset(headset) if headset else None
    screen = None if source is None else Setting(source, window=True, camera=camera, headset=worn, display=display)
    devices = joycons, screen, tuple(watch or ()), tuple(deck or ())
    serving.serve(
        serving.Invitation(host, port, title, mode, seats, room, certificate, key, afresh, *devices), typer.echo
    )
