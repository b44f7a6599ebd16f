"""`arsses calibrate room`: survey the anchors, floor, walls and furniture."""

from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import AsJson, calibrate, say
from arsses.cli.watching import CameraFile


@calibrate.command()
def room(
    video: Annotated[str, typer.Argument(help="A walk round the room; or, live, a camera number, a stream or `sim`.")],
    camera: CameraFile = None,
    imu: Annotated[Path | None, typer.Option(metavar="F", help="Gyro and accelerometer samples, as CSV.")] = None,
    marker_size: Annotated[
        float | None, typer.Option(metavar="M", help="The anchors' side in metres, if ARsses did not print them.")
    ] = None,
    eye_height: Annotated[
        float | None, typer.Option(metavar="M", help="The camera's height, in case the floor is not seen.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="F", help="The room file.  [default: the saved room]")] = None,
    seconds: Annotated[float | None, typer.Option(help="Finish a live survey after this long.")] = None,
    as_json: AsJson = False,
) -> None:
    """Survey a room from one slow walk past its anchors."""
    from arsses.devices.anchors_file import anchors_json
    from arsses.hub.room_files import room_to_write
    from arsses.hub.setting import Setting
    from arsses.hub.surveying import calibrate_room
    from arsses.room.summary import summary

    path = room_to_write(video, out)
    found = calibrate_room(
        Setting(video, camera=camera, seconds=seconds, marker_size=marker_size), imu, eye_height, path, say
    )
    typer.echo(anchors_json(found.anchors) if as_json else "\n".join(summary(found)))
    say(f"Saved {path}. Next: `arsses room plan` shows it, and `room accept` or `room edit` gives it an outline.")
