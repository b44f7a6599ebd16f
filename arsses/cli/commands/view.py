"""`arsses view`"""

from typing import Annotated

import typer

from arsses.cli.app import app, say
from arsses.cli.watching import CameraFile, Display, HeadsetMode, InWindow, Out, RoomFile, Seconds, Source


@app.command()
def view(
    source: Source = "0",
    model: Annotated[str | None, typer.Option(metavar="FILE.glb", help="A glTF model to show instead.")] = None,
    out: Out = None,
    window: InWindow = None,
    marker_size: Annotated[
        float | None, typer.Option(metavar="METRES", help="The codes' side. ARsses knows that of its own.")
    ] = None,
    camera: CameraFile = None,
    room: RoomFile = None,
    headset: HeadsetMode = None,
    display: Display = 0,
    seconds: Seconds = None,
) -> None:
    """Stand a creature on every QR code in sight, and show the tracking's health."""
    from arsses.hub import viewing
    from arsses.hub.headsets import find_headset
    from arsses.hub.setting import Setting

    worn = find_headset(headset) if headset else None
    setting = Setting(source, out, window, camera, seconds, marker_size, room=room, headset=worn, display=display)
    typer.echo(viewing.view(setting, model, say))
    if out:
        typer.echo(f"Saved {out}")
