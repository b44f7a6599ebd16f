"""`arsses calibrate camera`: measure a lens from views of a chessboard."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import calibrate, say
from arsses.errors import UserError


@calibrate.command()
def camera(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="Photographs, folders or videos; or one camera number or stream."),
    ],
    chessboard: Annotated[str, typer.Option(metavar="9x6", help="Inner corners, across and down.")] = "9x6",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The camera file. A live camera is remembered without it.")
    ] = None,
) -> None:
    """Measure a lens from views of the sheet that `arsses print calibration` makes, or of any chessboard."""
    from arsses.devices.addresses import is_live
    from arsses.devices.camera_file import check_replaceable, write_camera
    from arsses.devices.saved_cameras import saved_path
    from arsses.devices.sources import open_source
    from arsses.hub.calibrating import calibrate_files, calibrate_live
    from arsses.vision.calibration.chessboard import Chessboard

    board = Chessboard.parse(chessboard)
    if out is not None:
        check_replaceable(out)
    if any(map(is_live, inputs)):
        if len(inputs) > 1:
            raise UserError("A live camera is calibrated on its own: give only its number or address.")
        with closing(open_source(inputs[0])) as source:
            found = calibrate_live(source, board, say)
    elif out is None:
        raise UserError("A calibration from files needs somewhere to go: add --out camera.json.")
    else:
        found = calibrate_files([Path(name) for name in inputs], board, say)
    typer.echo(found.summary)
    for path in filter(None, (saved_path(inputs[0], (found.camera.width, found.camera.height)), out)):
        write_camera(
            path, found.camera, error_px=round(found.error_px, 3), coverage=round(found.coverage, 2), views=found.views
        )
        typer.echo(f"Saved {path}")
