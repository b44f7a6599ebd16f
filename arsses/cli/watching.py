"""Options of the commands that watch a camera."""

from pathlib import Path
from typing import Annotated

import typer

Source = Annotated[
    str,
    typer.Option(
        "--source", metavar="SOURCE", help="A camera's number, a video, a folder of pictures, a stream or `sim`."
    ),
]
Out = Annotated[Path | None, typer.Option(metavar="FILE.mp4", help="Write what is drawn to a video.")]
InWindow = Annotated[
    bool | None,
    typer.Option("--window/--no-window", help="By default there is one, unless --out films a file or `sim`."),
]
CameraFile = Annotated[
    str | None, typer.Option(metavar="FILE", help="A camera file or preset. By default, the source's saved one.")
]
RoomFile = Annotated[
    Path | None,
    typer.Option("--room", metavar="FILE", help="A room file. By default the saved room, where one is needed."),
]
Seconds = Annotated[float | None, typer.Option(help="Stop after this long.")]
HeadsetMode = Annotated[
    str | None,
    typer.Option(
        "--headset",
        metavar="MODE",
        help="Fill a display: mono, side-by-side, see-through, a preset or a profile's file.",
    ),
]
Display = Annotated[int, typer.Option(metavar="N", help="The display to use, counted from 0.")]
